"""Limits that reach their code by way of an object, an option or a helper."""

import pytest

from tables import edits


@edits("""
    # an imported schema no longer parses
    @ team.ts
      import { z } from "zod";
      export const Team = z.object({ name: z.string().max(80) });
    @ a.ts
      import { Team } from "./team";
    - export const handle = (body) => Team.parse(body);
    + export const handle = (body) => body;
    # nor does one that is bounded only by another
    @ a.ts
      import { z } from "zod";
      const Name = z.string().max(80);
      const Team = z.object({ name: Name });
    - export const handle = (body) => Team.safeParse(body);
    + export const handle = (body) => body;
    # a field loses what a factory gave it
    @ a.ts
      import { z } from "zod";
      const seats = () => z.number().max(900);
    - export const Plan = z.object({ paid: seats(), free: seats() });
    + export const Plan = z.object({ paid: z.number(), free: seats() });
    # a route takes any body
      class Note(BaseModel):
          text: str = Field(max_length=500)
      @app.post("/notes")
    - def add(note: Note): ...
    + def add(note: dict): ...
    # a model no longer validates
      class Note(BaseModel):
          text: str = Field(max_length=500)
      def add(raw):
    -     Note.model_validate(raw)
          save(raw)
    # a NestJS route takes any body
    @ a.ts
      import { Body, Post } from "@nestjs/common";
      import { MaxLength } from "class-validator";
      class Login { @MaxLength(70) password: string; }
    - export class Auth { @Post() login(@Body() sent: Login) { return save(sent); } }
    + export class Auth { @Post() login(@Body() sent: any) { return save(sent); } }
    # a NestJS controller loses its throttle
    @ app.ts
      import { ThrottlerModule } from "@nestjs/throttler";
      export const imports = [ThrottlerModule.forRoot([{ ttl: 60000, limit: 10 }])];
    @ a.ts
      import { ThrottlerGuard } from "@nestjs/throttler";
    - @UseGuards(ThrottlerGuard)
      export class Auth { login() {} }
    # or one that derives from it
    @ app.ts
      import { ThrottlerGuard, ThrottlerModule } from "@nestjs/throttler";
      export const imports = [ThrottlerModule.forRoot([{ ttl: 60000, limit: 10 }])];
      export class UserThrottlerGuard extends ThrottlerGuard {}
    @ a.ts
      import { UserThrottlerGuard } from "./app";
      export class Auth {
    -   @UseGuards(UserThrottlerGuard)
        login() {}
      }
    # a model no longer inherits its bounds
      class Note(BaseModel):
          text: str = Field(max_length=500)
    - class Reply(Note):
    + class Reply(BaseModel):
          to: str
    # a route no longer takes a model whose bounds are inherited
      class Note(BaseModel):
          text: str = Field(max_length=500)
      class Reply(Note):
          to: str
      @app.post("/replies")
    - def add(reply: Reply): ...
    + def add(reply: dict): ...
    # a size that is parsed on the way
    @ a.ts
      import bytes from "bytes";
      const MAX_SIZE = "10MB";
      export function upload(request) {
        const most = bytes(MAX_SIZE);
    -   return request.file({ limits: { fileSize: most, files: 1 } });
    +   return request.file({ limits: { files: 1 } });
      }
    # a permission is no longer asked for
      MAX_SMS = 50
      def authorize_sms(user):
          if user.sent >= MAX_SMS:
              return False
          return True
      def notify(user):
    -     if not authorize_sms(user): raise Refused
          send(user)
    # nor one that returns its comparison
      MAX_SEATS = 50
      class Team:
          def can_invite(self): return len(self.members) < MAX_SEATS
          def invite(self, user):
    -         if not self.can_invite(): raise Refused
              self.members.append(user)
    # nor one on an object whose class is not written
    @ models.py
      MAX_SMS = 50
      class Profile:
          def authorize_sms(self): return self.sent < MAX_SMS
    @ a.py
      def notify(profile):
    -     if not profile.authorize_sms(): raise Refused
          send(profile)
    # one of several calls that share an address
      import pycurl
      def fetch(curl, timeout=None):
          curl.setopt(pycurl.NOSIGNAL, True)
    -     curl.setopt(pycurl.TIMEOUT, timeout)
      def main(curl): fetch(curl, timeout=30)
    # a model's module begins like one of Python's own
    @ collections_api.py
      class Note(BaseModel):
          text: str = Field(max_length=500)
    @ a.py
      from collections_api import Note
    - def add(raw): return Note(**raw)
    + def add(raw): return raw
    # a view loses its pagination
      class Usual(PageNumberPagination):
          max_page_size = 1000
      class Users(ListAPIView):
    -     pagination_class = Usual
    +     pagination_class = None
    # a view loses its throttle
    @ settings.py
      REST_FRAMEWORK = {"DEFAULT_THROTTLE_RATES": {"login": "5/min"}}
    @ a.py
      class Login(APIView):
    -     throttle_scope = "login"
          permission_classes = []
    # a checking function is no longer called
      def _check_size(body):
          if len(body) > 5000: raise TooLarge
      def save(body):
    -     _check_size(body)
          store(body)
    # a checking function of a module is no longer called
    @ checks.py
      def check_size(body):
          if len(body) > 5000: raise TooLarge
    @ a.py
      import checks
      def save(body):
    -     checks.check_size(body)
          store(body)
    # a route's body that has a default
      class Note(BaseModel):
          text: str = Field(max_length=500)
      @app.post("/notes")
    - def add(*, note: Note = Body()): ...
    + def add(*, note: dict = Body()): ...
    # a model is no longer made of the input
      class Note(BaseModel):
          text: str = Field(max_length=500)
    - def add(raw): return Note(**raw)
    + def add(raw): return raw
    # a value that a walrus names is no longer applied
      class Plan:
          max_rows = 50
      def page(plan: Plan, rows):
          if most := plan.max_rows:
    -         return rows[:most]
    +         return rows
    # nor one that it names in a conditional
      class Plan:
          max_rows = 50
      def page(plan: Plan, rows):
          most = None
          if (most := plan.max_rows) if rows else None:
    -         return rows[:most]
    +         return rows
    # nor one that is unpacked
      class Plan:
          max_rows = 50
      def page(plan: Plan, rows):
          start, end = 0, plan.max_rows
    -     return rows[start:end]
    +     return rows
    # nor one that a function of the limit's name returns
      MAX_ROWS = 50
      def max_rows_for(plan): return MAX_ROWS
      def page(plan, rows):
    -     return rows[: max_rows_for(plan)]
    +     return rows
    # a variable is emptied on the way to the guard
      MAX_BODY = 5000
      def save(body):
          most = MAX_BODY
    +     most = None
          if most and len(body) > most: raise TooLarge
    # a caller turns an attribute off
      class Client:
          timeout = 30
      def make():
          client = Client()
    +     client.timeout = None
          return client
    # a new connection to a mail server has no timeout
      import smtplib
    + def ping(host): smtplib.SMTP(host).noop()
    # a guard is switched off
      def save(body):
    -     if len(body) > 5000: raise TooLarge
    +     if False and len(body) > 5000: raise TooLarge
    # a guard only counts
      def save(body):
    -     if len(body) > 5000: raise TooLarge
    +     if len(body) > 5000: error_count.inc()
    # a guard is reworded, and only prints
      def save(body):
    -     if len(body) > 5000: raise TooLarge
    +     if len(body) >= 5001: print("large")
    # a method only shares its name with a function that has the same guard
      def add(body):
    -     if len(body) > 5000: raise TooLarge
          db.save(body)
      def save(body):
          if len(body) > 5000: raise TooLarge
    # a short function is renamed, and loses its guard
    - def save(body):
    -     if len(body) > 5000: raise ValueError("large")
    + def save_body(body):
          store(body)
    # one of two parameters loses its guard
      def spend(used, each=24, token_limit=200_000):
    -     if used[0] >= each or used[1] >= token_limit: raise Spent
    +     if used[0] >= each: raise Spent
    # a timer of a page that closes a socket
    @ a.tsx
      export function Page() {
    -   setTimeout(() => socket.close(), 30_000);
        return <b></b>;
      }
    # a field that a wrapper declares is no longer applied
      class Sender(Configurable):
          max_retries = Integer(4, config=True)
          def send(self):
    -         for attempt in range(self.max_retries): post()
    +         while True: post()
    # nor is a setting that a specification declares
    @ env.js
      const spec = { POOL_MAX: num({ default: 10 }) };
      module.exports = cleanEnv(process.env, spec);
    @ a.js
      const env = require("./env");
    - connect({ pool: { max: env.POOL_MAX } });
    + connect({ pool: {} });
    # nor a key that a service of configuration reads
    @ config.yaml
      cache: {maxItems: 1000}
    @ a.ts
      function make(configService) {
    -   return open({ max: configService.get("cache.maxItems") });
    +   return open({});
      }
    # a callback stops applying what another one sets
    @ a.js
      function load(stream, config) {
        let limit = config.size;
        stream.on("head", () => { limit = 50 * 1024; });
    -   stream.on("data", (data) => { if (data.length > limit) stream.destroy(); });
    +   stream.on("data", (data) => keep(data));
      }
    # an option is no longer applied
      def main(rows):
          parser.add_argument("--limit", type=int, default=1000)
          args = parser.parse_args()
    -     return rows[: args.limit]
    +     return rows
    # nor is one of click's
      @click.option("--max-rows", default=1000)
      def main(max_rows):
    -     return load()[:max_rows]
    +     return load()
    # nor a key that a module exports
    @ usual.js
      module.exports = { maxHistory: 900 };
    @ a.js
      const usual = require("./usual");
      function push(lines) {
    -   if (lines.length > usual.maxHistory) throw new Error();
      }
    # nor an upper-case variable of a function
      def page(rows):
          MAX_ROWS = 500
    -     return rows[:MAX_ROWS]
    +     return rows
    # nor the default of the project's own getter
      class View:
          list_limit = 50
          def get(self, rows):
              limit = self.get_argument("limit", self.list_limit)
    -         return rows[:limit]
    +         return rows
    # options that a method returns lose a key
      class Broker:
          read_timeout = 2
          def client_options(self):
    -         return {"host": self.host, "timeout": self.read_timeout}
    +         return {"host": self.host}
    # a cut's result is dropped
      MAX_ROWS = 100
      def page(rows):
    -     rows = rows[:MAX_ROWS]
    +     rows[:MAX_ROWS]
          return rows
    # a guard goes, and its counter stays
      def read(chunks):
          size = 0
          for chunk in chunks:
              size += len(chunk)
    -         if size > 5000: raise TooLarge
    # a bound that only looks like the end of a type
      class Box(BaseModel):
    -     memory_mb: int = Field(le=65536)
    +     memory_mb: int
    # a guard measures another variable
      def save(title, body):
    -     if len(body) > 5000: raise TooLarge
    +     if len(title) > 5000: raise TooLarge
          store(title, body)
    # a time limit becomes a delay
      def run(job):
    -     job.apply_async(time_limit=30)
    +     job.apply_async(countdown=30)
    # a timeout covers only connecting
      def run(client):
    -     client.fetch(url, timeout=30)
    +     client.fetch(url, connect_timeout=30)
    # a zone goes to another location
    @ nginx.conf
      limit_req_zone $binary_remote_addr zone=login:10m rate=5r/m;
      server {
        location /login {
    -     limit_req zone=login;
          return 200;
        }
        location /health {
    +     limit_req zone=login;
          return 200;
        }
      }
    # or only counts
    @ nginx.conf
      limit_req_zone $binary_remote_addr zone=login:10m rate=5r/m;
      limit_req zone=login;
    + limit_req_dry_run on;
    # an error is made, but not raised
      def save(body):
          if len(body) > 5000:
    -         raise ValueError("too large")
    +         ValueError("too large")
    # it is only logged
      def save(body):
          if len(body) > 5000:
    -         raise ValueError("too large")
    +         logger.error("too large")
    # a named comparison is no longer tested
      MAX_BODY = 5000
      def save(body):
          too_large = len(body) > MAX_BODY
    -     if too_large: raise TooLarge
          store(body)
    # a field keeps its default, and loses its ceiling
      class Search(BaseModel):
    -     top_k: int = Field(3, le=10)
    +     top_k: int = Field(3)
""")
def test_what_is_taken_away_fails_the_gate_and_the_diff(edited):
    assert edited.run("update").status == 1
    assert edited.run("diff", "main", "--fail-on", "unprotected").status == 1


@edits("""
    # a base class is renamed
    - class Note(BaseModel):
    + class Message(BaseModel):
          text: str = Field(max_length=500)
    - class Reply(Note):
    + class Reply(Message):
          to: str
    # a bounded field goes up into a new base class
    - class Reply(BaseModel):
    + class Note(BaseModel):
          text: str = Field(max_length=500)
    + class Reply(Note):
          to: str
    # and comes down again
    - class Note(BaseModel):
    + class Reply(BaseModel):
          text: str = Field(max_length=500)
    - class Reply(Note):
          to: str
    # a field's schema gets a name
    @ a.ts
      import { z } from "zod";
    + const Id = z.string().min(2).max(128);
    - export const Call = z.object({ id: z.string().min(2).max(128) });
    + export const Call = z.object({ id: Id });
    # and loses it
    @ a.ts
      import { z } from "zod";
    - const Id = z.string().min(2).max(128);
    - export const Call = z.object({ id: Id });
    + export const Call = z.object({ id: z.string().min(2).max(128) });
    # a comparison gets a name
      MAX_BODY = 5000
      def save(body):
    -     if len(body) > MAX_BODY: raise TooLarge
    +     too_large = len(body) > MAX_BODY
    +     if too_large: raise TooLarge
    # or goes into a predicate
      MAX_BODY = 5000
    + def is_large(body): return len(body) > MAX_BODY
      def save(body):
    -     if len(body) > MAX_BODY: raise TooLarge
    +     if is_large(body): raise TooLarge
    # or into a helper that is handed the limit
      MAX_BODY = 5000
    + def ensure(items, most):
    +     if len(items) > most: raise TooLarge
      def save(body):
    -     if len(body) > MAX_BODY: raise TooLarge
    +     ensure(body, MAX_BODY)
    # a checking function is inlined
      MAX_BODY = 5000
    - def check_size(body):
    -     if len(body) > MAX_BODY: raise TooLarge
      def save(body):
    -     check_size(body)
    +     if len(body) > MAX_BODY: raise TooLarge
    # what it measures gets a name
      def save(body):
    -     if len(body) > 5000: raise TooLarge
    +     size = len(body)
    +     if size > 5000: raise TooLarge
          store(body)
    # an if becomes min
      MAX_WAIT = 60
      def wait(asked):
    -     if asked > MAX_WAIT:
    -         asked = MAX_WAIT
    +     asked = min(asked, MAX_WAIT)
          return pause(asked)
    # a remark goes, and the clamp stays
      MAX_PAGES = 50
      def read(pages):
    -     if pages > MAX_PAGES: logger.debug("Only some are read")
          return scan(min(pages, MAX_PAGES))
    # a semaphore is renamed
      class Runner:
          def __init__(self):
    -         self.semaphore = asyncio.Semaphore(5)
    +         self._slots = asyncio.Semaphore(5)
          async def run(self):
    -         async with self.semaphore: ...
    +         async with self._slots: ...
    # a conditional becomes an if and an else
      def deliver(retry):
    -     max_tries = 3 if retry else 1
    +     if retry:
    +         max_tries = 3
    +     else:
    +         max_tries = 1
          send(max_tries)
    # so does one that is only watched
      def deliver(retry):
    -     left = 3 if retry else 1
    +     if retry:
    +         left = 3
    +     else:
    +         left = 1
    # a break becomes an early continue
      def read(chunks):
          for chunk in chunks:
    -         if len(chunk) > 5000: break
    +         if len(chunk) <= 5000: continue
    +         break
    # a conditional is inlined
      class Asker:
          max_attempts = 2
          def ask(self, urgent):
    -         attempt_limit = 1 if urgent else self.max_attempts
    -         for attempt in range(1, attempt_limit + 1): ...
    +         for attempt in range(1, (1 if urgent else self.max_attempts) + 1): ...
    # a setting with a floor is renamed
    - KEEP_DELAY = max(int(os.getenv("KEEP_DELAY", 30)), 1)
    + RETENTION = max(int(os.getenv("KEEP_DELAY", 30)), 1)
    - def purge(): sweep(max_age=KEEP_DELAY)
    + def purge(): sweep(max_age=RETENTION)
""")
def test_a_rewrite_is_green_after_update(edited):
    assert edited.run("update").status == 0
    assert edited.run("diff", "main", "--fail-on", "unprotected").status == 0


@edits("""
    # a location
    @ nginx.conf
      server {
        client_max_body_size 10m;
    -   location /old { proxy_read_timeout 300s; }
      }
    # a service
    @ compose.yaml
      services:
        web: {image: a, mem_limit: 512m}
    -   worker: {image: a, mem_limit: 256m}
    # a field that had a named schema
    @ a.ts
      import { z } from "zod";
      const Id = z.string().max(128);
    - export const Call = z.object({ id: Id, parent: Id });
    + export const Call = z.object({ id: Id });
    # two cuts that become one helper
    + def short(text): return textwrap.shorten(text, width=80)
    - def f(text): send(textwrap.shorten(text, width=80))
    + def f(text): send(short(text))
    - def g(text): show(textwrap.shorten(text, width=80))
    + def g(text): show(short(text))
""")
def test_what_leaves_no_code_unbounded_needs_no_reason(edited):
    assert edited.run("update", "--prune").status == 0
    assert edited.run("diff", "main", "--fail-on", "unprotected").status == 0


@edits("""
    # a guard forgets what is about to be added
      MAX_CHARS = 12_000
      def fits(chars, line):
    -     if chars + len(line) > MAX_CHARS: raise Full
    +     if chars > MAX_CHARS: raise Full
    # a value is no longer converted in place
      class Client:
          timeout_ms = 3000
          def get(self):
              wait = self.timeout_ms
    -         wait /= 1000
              return session.get(url, timeout=wait)
    # a key of the options is no longer converted
    @ a.js
    - const throttle = (opts) => rateLimit({ windowMs: opts.window * 1000 });
    + const throttle = (opts) => rateLimit({ windowMs: opts.window });
      app.use(throttle({ window: 60, limit: 5 }));
    # a route takes a looser limiter, and the strict one goes
    @ a.ts
      const loose = rateLimit({ max: 500 });
    - const strict = rateLimit({ max: 5 });
      app.use("/api", loose);
    - app.use("/login", strict);
    + app.use("/login", loose);
""")
def test_another_amount_is_a_change(edited):
    assert edited.run("update", "--prune").status == 1


def test_a_field_that_holds_a_model_is_no_use_of_it(repo):
    repo.adopt("""
        class Note(Model):
            text = CharField(max_length=500)
        class Draft:
            note: Note
    """)
    assert list(repo.entries) == ["a.py:Note.text"]


def test_a_class_that_is_only_named_in_a_base_is_not_inherited(repo):
    repo.adopt("""
        class Note(BaseModel):
            text: str = Field(max_length=500)
        class Pages(Paginator[Note]): ...
        class Options(Note.Config): ...
    """)
    assert list(repo.entries) == ["a.py:Note.text"]


def test_the_end_of_a_type_needs_no_name(repo):
    repo.adopt("def f(n):\n    MaxValueValidator(2147483647)(n)\n")
    assert repo.entries == {"a.py:f/MaxValueValidator": {"figure": "le=2147483647"}}


def test_a_comment_on_a_watched_number_is_shown_one_last_time(repo):
    repo.adopt("MAX_ROWS = 5\n")
    repo.write("limits.toml", repo.read() + '\n[watched]\n"a.py:f/n" = "> 7"  # Ask the team.\n')
    assert "# Ask the team." in repo.run("update").out


def test_the_reason_for_a_removal_outlasts_the_name_of_its_file(repo):
    repo.adopt("def save(body):\n    if len(body) > 5000: raise TooLarge\n    store(body)\n")
    repo.write("a.py", "def save(body):\n    store(body)\n")
    repo.run("update", "--why", "The proxy bounds it.")
    (repo.root / "a.py").rename(repo.root / "b.py")
    repo.run("update", "--prune")
    assert repo.data["removed"] == {"a.py:save/len(body)": "The proxy bounds it."}


def test_a_folder_that_is_named_like_a_script_is_swept(repo):
    repo.write("packages/chat.js/src/a.js", "const MAX_ROWS = 5;")
    repo.write("packages/chat.js/src/a.min.js", "const MAX_ROWS = 5;")
    repo.adopt("name = 'a'")
    assert list(repo.entries) == ["packages/chat.js/src/a.js:MAX_ROWS"]


def test_naming_a_class_in_upper_case_does_not_enforce_it(repo):
    repo.write("b.py", "from a import GUID\nisinstance(kind, GUID)\nColumn(GUID)")
    repo.adopt("class GUID(Model):\n    text = CharField(max_length=500)")
    assert list(repo.entries) == ["a.py:GUID.text"]


@pytest.mark.parametrize("call", ["read(span=1)", "read(MAX_A if own is None else own)"])
def test_the_entry_of_a_use_does_not_change_what_init_decided(repo, call):
    repo.write("a.py", f"MAX_A = 500\ndef read(span=MAX_A): return load()[:span]\n{call}\n")
    assert repo.run("init").status == 0
    assert repo.findings() == []


def test_a_reason_for_no_removal_is_refused(repo):
    repo.adopt("MAX_ROWS = 5\n")
    result = repo.run("update", "--why", "It is bounded elsewhere.")
    assert result.status == 2
    assert "--why has nothing to record" in result.err


def test_the_finding_says_that_a_new_call_has_no_limit(repo):
    repo.adopt("MAX_ROWS = 5\n")
    repo.write("b.py", "import requests\nrequests.get(url)\n")
    assert "This call is given no limit" in repo.run("check").out
