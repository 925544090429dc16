"""No command lets protection go by itself, and `diff` fails on any that goes without a reason."""

import pytest

from tables import edits

DELETED = """
    # a call loses its timeout
      def f(s):
    -     s.get(u, timeout=30)
    +     s.get(u)
    # one of two calls loses it
      def f(s):
          s.get(a, timeout=30)
    -     s.get(b, timeout=30)
    +     s.get(b)
    # a decorator goes from its view
    - @throttle(limit=20)
      def view(request): ...
    # one of two uses goes
      WAIT = 5
      def f(s):
    -     s.get(u, timeout=WAIT)
    +     s.get(u)
      def g(s):
          s.put(u, timeout=WAIT)
    # the last use goes with its function
      MAX_ROWS = 50
    - def f(rows):
    -     return rows[:MAX_ROWS]
    # a constant goes with its guard
    - MAX_ROWS = 50
      def f(rows):
    -     if len(rows) > MAX_ROWS: raise Full
          return rows
    # a nested function stays
    @ a.ts
      export function Page() {
        const save = (text) => {
    -     if (text.length > 5000) throw new Error();
          send(text);
        };
      }
    # a column becomes unbounded
      class Team(Model):
    -     name = CharField(max_length=80)
    +     name = TextField()
    # a key of a schema does
    @ a.ts
      import { z } from "zod";
    - export const Team = z.object({ name: z.string().max(80) });
    + export const Team = z.object({ name: z.string() });
    # an attribute that a framework reads
      class Pages(PageNumberPagination):
    -     max_page_size = 100
          page_query_param = "p"
    # a setting that a framework reads
    @ settings.py
    - DATA_UPLOAD_MAX_MEMORY_SIZE = 100_000
      DEBUG = False
    # a key of a mapping of settings
      REST = {
    -     "PAGE_SIZE": 50,
          "RENDERERS": [],
      }
    # a line of configuration
    @ a.yaml
      upload:
    -   max_files: 20
        folder: in
    # a parameter's default
    - def f(s, timeout=30):
    + def f(s, timeout=None):
          s.get(u, timeout=timeout)
    # the function moves to another file
    - def forward(s):
    -     s.get(u, timeout=30)
    @ b.py
    + def forward(s):
    +     s.get(u)
    # the function is renamed, as its other figure shows
    - def send(s, text):
    -     s.post(text[:4000], timeout=30)
    + def deliver(s, text):
    +     s.post(text[:4000])
    # it is renamed, as only its history shows
    - def send(session, url, text):
    -     return session.post(url, data=text, timeout=30).json()
    + def deliver(session, url, text):
    +     return session.post(url, data=text).json()
    # a ceiling becomes a floor
      SIZE = 80
      def f():
    -     pool(max_size=SIZE)
    +     pool(min_size=SIZE)
    # a local is left, and is no longer applied
      def f(s):
          timeout = 30
    -     s.get(u, timeout=timeout)
    +     s.get(u)
    # a local alias of a constant is left
      WAIT = 30
      def f(s):
          timeout = WAIT
    -     s.get(u, timeout=timeout)
    +     s.get(u)
    # a helper no longer applies what it is handed
      MAX_BODY = 1000
      def check(body, n):
    -     if len(body) > n: raise TooLarge
          return body
      def f(body):
          return check(body, MAX_BODY)
    # an attribute that the constructor is given
      class Queue:
          def __init__(self, depth=100):
              self._depth = depth
          def put(self, item):
    -         if len(self.items) >= self._depth: raise Full
              self.items.append(item)
    # a field of a dataclass that a parameter's type names
      @dataclass
      class Plan:
          quota: int = 500
      def invite(plan: Plan, team):
    -     if len(team) >= plan.quota: raise Full
          return team
    # a key of a YAML file
    @ config.yaml
      upload:
        max_files: 20
    @ a.py
      def f(config, files):
    -     return files[: config["upload"]["max_files"]]
    +     return files
    # a destructured setting
    @ config.ts
      export const config = { maxRows: 500 };
    @ a.ts
      import { config } from "./config";
      export function f(rows) {
        const { maxRows } = config;
    -   return rows.slice(0, maxRows);
    +   return rows;
      }
    # an option that is handed on in an object
    @ a.ts
      function page(rows, { most }) {
    -   return rows.slice(0, most);
    +   return rows;
      }
      const MAX_ROWS = 50;
      export const first = (rows) => page(rows, { most: MAX_ROWS });
    # a property
      class Api:
          @property
          def page_limit(self):
              return 200
          def rows(self):
    -         return query(f"SELECT a FROM b LIMIT {self.page_limit}")
    +         return query("SELECT a FROM b")
    # a semaphore is no longer entered
      class Pool:
          def __init__(self):
              self.gate = asyncio.Semaphore(8)
          async def run(self, job):
    -         async with self.gate:
    -             await job()
    +         await job()
    # a schema of another file no longer parses the request
    @ schemas.ts
      import { z } from "zod";
      export const TeamSchema = z.object({ name: z.string().max(80), motto: z.string().max(200) });
    @ a.ts
      import { TeamSchema } from "./schemas";
      export function create(req) {
    -   return save(TeamSchema.parse(req.body));
    +   return save(req.body);
      }
    # a field no longer has its imported type
    @ kinds.py
      Name = Annotated[str, Field(max_length=80)]
    @ a.py
      from kinds import Name
      class Team(BaseModel):
    -     title: Name
    +     title: str
    # a zone of another file is no longer applied
    @ nginx.conf
      http { limit_req_zone $ip zone=api:1m rate=9r/s; client_max_body_size 2m; }
    @ site.conf
      server {
    -   limit_req zone=api;
        server_name a;
      }
    # one of two settings modules still defines it
    @ site/settings/base.py
      MAX_UPLOAD = 1000
    @ site/settings/live.py
      MAX_UPLOAD = 9000
    @ a.py
      from django.conf import settings
      def f(file):
    -     if file.size > settings.MAX_UPLOAD: raise TooLarge
          return file
"""


@edits(DELETED)
def test_a_deletion_waits_for_prune_and_diff_waits_for_its_reason(edited):
    assert edited.run("update").status == 1
    assert edited.run("update", "--inherit").status == 1
    assert edited.run("diff", "main", "--fail-on", "unprotected").status == 1
    inventory = edited.read()

    edited.run("update", "--prune")
    assert {finding.split()[0] for finding in edited.findings()} <= {"unexplained"}
    assert edited.run("diff", "main", "--fail-on", "unprotected").status == 1

    edited.write("limits.toml", inventory)
    edited.run("update", "--prune", "--why", "The proxy bounds it.")
    for finding in edited.findings():
        edited.run("set", finding.split()[1], "--confirm")
    assert edited.findings() == []
    assert edited.run("diff", "main", "--fail-on", "unprotected").status == 0


@edits("""
    # it falls back on no timeout
      import requests
      def f():
    -     requests.get(u, timeout=30)
    +     requests.get(u)
    # it falls back on a bounded default
    @ Procfile
    - web: gunicorn shop.wsgi --timeout 10
    + web: gunicorn shop.wsgi
    # a new call is unbounded
      from urllib.request import urlopen
    + def f(): urlopen(u)
    # a caller gives None by position
      def fetch(u, timeout=30): ...
    + def f(): fetch(u, None)
    # a caller gives infinity
      def page(rows, max_rows=30): ...
    + def f(): page(rows, max_rows=math.inf)
    # a caller gives null in an object
    @ a.ts
      function page(rows, { pageSize = 30 }) {}
    + page(rows, { pageSize: null });
    # a caller turns a field off
      @dataclass
      class Policy:
          max_age: int | None = 3600
    + LAX = Policy(max_age=None)
    # a subclass's constructor turns an attribute off
      class Base:
          def __init__(self):
              self.timeout = 30
      class Lax(Base):
          def __init__(self):
              super().__init__()
    +         self.timeout = None
    # another file of configuration turns it off
    @ base.json
      {"api": {"max_rows": 30}}
    @ live.json
    - {"api": {}}
    + {"api": {"max_rows": null}}
    # a new setting says so in a word
    @ a.yaml
      name: a
    + max_rows: unlimited
    # another function takes its figure, and its call stays
      def f(s):
    -     s.get(u, timeout=30)
    +     s.get(u)
    + def g(s):
    +     s.get(v, timeout=30)
""")
def test_a_limit_that_is_off_waits_for_a_reason(edited):
    assert edited.run("update").status == 1
    assert edited.run("diff", "main", "--fail-on", "unprotected").status == 1
    for finding in edited.findings():
        edited.run("set", finding.split()[1], "--why", "It streams for as long as it must.")
    assert edited.findings() == []
    assert edited.run("diff", "main", "--fail-on", "unprotected").status == 0


@edits("""
    # a whole function
    - def f(s, body):
    -     if len(body) > 5000: raise TooLarge
      def g(s, body):
          return s.get(body)
    # with its constant
    - WAIT = 5
    - def f(s):
    -     s.get(u, timeout=WAIT)
      name = "a"
    # a whole file
    - def f(s):
    -     s.get(u, timeout=30)
    # a nested function
    @ a.ts
      export function Page() {
    -   const save = (text) => { if (text.length > 5000) throw new Error(); };
        return null;
      }
    # a field with its bound
      class Team(Model):
    -     name = CharField(max_length=80)
          motto = TextField()
    # a key of a schema
    @ a.ts
      import { z } from "zod";
    - export const Team = z.object({ id: z.string(), name: z.string().max(80) });
    + export const Team = z.object({ id: z.string() });
    # a constant that nothing read
    - MAX_OLD = 5
      name = "a"
    # a pause
      def f():
    -     time.sleep(5)
          go()
    # a call that had no bound
      import requests
      def f():
    -     requests.get(u)
          go()
""")
def test_what_goes_with_the_code_that_it_bounded_is_free(edited):
    if "Because." not in edited.read():
        assert edited.run("update").status == 0
    assert edited.run("update", "--prune").status == 0
    assert edited.run("diff", "main", "--fail-on", "unprotected").status == 0


GUARD = "def f(body):\n    if len(body) > 5000: raise TooLarge\n    return body\n"
ADDRESS = "a.py:f/len(body)"


@pytest.fixture
def unguarded(repo):
    repo.adopt(GUARD)
    repo.commit()
    repo.write("a.py", "def f(body):\n    return body\n")
    return repo


def test_the_finding_names_the_code_that_is_left_and_the_command(unguarded):
    [finding] = unguarded.json("check")["findings"]
    assert finding["message"] == "> 5000 is no longer in the source, and f is still there."
    assert finding["remedy"].endswith("say why: pytest-limits update --why REASON")


def test_the_reason_is_kept_until_its_file_goes(unguarded):
    assert unguarded.run("update", "--why", "The proxy caps it.").status == 0
    assert unguarded.data["removed"] == {ADDRESS: "The proxy caps it."}
    assert "The proxy caps it." in unguarded.run("diff", "main").out
    unguarded.write("b.py", "MAX_B = 2")
    (unguarded.root / "a.py").unlink()
    assert "The proxy caps it." not in unguarded.run("update").out
    assert "The proxy caps it." in unguarded.run("update", "--prune").out
    assert unguarded.data["removed"] == {}


def test_an_earlier_reason_does_not_cover_a_second_removal(repo):
    repo.adopt(GUARD)
    repo.append(f'[removed]\n"{ADDRESS}" = "For a trial."')
    repo.commit()
    repo.write("a.py", "def f(body):\n    return body\n")
    assert repo.run("update").status == 1
    assert repo.run("diff", "main", "--fail-on", "unprotected").status == 1
    repo.run("update", "--why", "For good.")
    assert repo.data["removed"] == {ADDRESS: "For good. (Earlier: For a trial.)"}


PLACEHOLDERS = ["TODO", "todo: ask the team", "TBD.", "FIXME(later)", "n/a", "...", "?", "REASON"]


@pytest.mark.parametrize("text", PLACEHOLDERS)
def test_a_placeholder_is_no_reason_anywhere(repo, text):
    repo.write("a.py", f"MAX_A = 5\nMAX_B = 6\nMAX_C = 7  # NOT_A_LIMIT: {text}\n")
    repo.inventory(f"""
        limits."a.py:MAX_A" = {{ figure = 5, why = "{text}" }}
        NOT_A_LIMIT = {{ MAX_B = "{text}" }}
        coupled = [{{ left = "a.py:MAX_A", is = "<", right = "a.py:MAX_B", why = "{text}" }}]
    """)
    assert [finding.split()[0] for finding in repo.findings()] == ["unexplained"] * 4
    assert "--why needs" in repo.error("update", "--why", text)
    assert "--why needs" in repo.error("add", "a.py:1", "--why", text)


@pytest.mark.parametrize("text", ["None of our clients sends more.", "Todos are short.", "Why not"])
def test_a_sentence_that_begins_like_one_is_a_reason(repo, text):
    repo.adopt("MAX_A = 5\n")
    repo.explain(text)
    assert repo.findings() == []


def test_saying_why_drops_that_entry_with_its_words_and_no_other(repo):
    repo.write("b.py", "MAX_B = 5")
    repo.adopt("def f(text):\n    send(text[:200])")
    repo.explain("It is short.")
    repo.write("a.py", "def f(text):\n    send(text)")
    repo.write("b.py", "")
    result = repo.run("update", "--why", "The proxy cuts it.")
    assert 'why = "It is short."' in result.out
    assert repo.data["removed"] == {"a.py:f/text": "The proxy cuts it."}
    assert repo.findings() == ["vanished b.py:MAX_B"]
