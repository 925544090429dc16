"""Edits that leave every number as it is: some change what is in force, and some do not."""

from tables import edits


@edits("""
    # the subject loses a division
      def f(size):
    -     if size / 1024 > 500: raise TooLarge
    +     if size > 500: raise TooLarge
    # it gains one, by way of a local
      def f(file):
    -     size = file.size
    +     size = file.size / 1024
          if size > 500: raise TooLarge
    # it loses a step
    @ a.ts
      const MAX_ROWS = 50;
      export function f(rows) {
    -   if (rows.length + 1 > MAX_ROWS) throw new Error();
    +   if (rows.length > MAX_ROWS) throw new Error();
      }
    # a local loses its division on the way
      def f(s, wait_ms=400):
    -     wait = wait_ms / 1000
    +     wait = wait_ms
          s.get(u, timeout=wait)
    # an attribute does
      class Api:
          def __init__(self, wait_ms=400):
    -         self.timeout = wait_ms / 1000
    +         self.timeout = wait_ms
          def get(self, s):
              s.get(u, timeout=self.timeout)
    # the operator alone is turned
      def f(body):
    -     if len(body) > 5000: raise TooLarge
    +     if len(body) <= 5000: raise TooLarge
    # the branches alone are
      def f(body):
    -     if len(body) > 5000: raise TooLarge
    -     return body
    +     if len(body) > 5000: return body
    +     raise TooLarge
    # the guard only warns
      def f(body):
    -     if len(body) > 5000: raise TooLarge
    +     if len(body) > 5000: log.warning("large")
          return body
    # a condition is negated
      def f(user):
    -     max_rows = 9000 if user.is_staff else 100
    +     max_rows = 9000 if not user.is_staff else 100
    # a conditional is written out the wrong way round
      def f(large):
    -     timeout = 300 if large else 30
    +     if large:
    +         timeout = 30
    +     else:
    +         timeout = 300
    # two routes trade their rates
    @ a.ts
    - app.use("/login", rateLimit({ limit: 5 }));
    - app.use("/search", rateLimit({ limit: 500 }));
    + app.use("/login", rateLimit({ limit: 500 }));
    + app.use("/search", rateLimit({ limit: 5 }));
    # two calls trade their timeouts
      def f(s):
    -     s.get(STORE, timeout=3)
    -     s.get(REPORTS, timeout=300)
    +     s.get(STORE, timeout=300)
    +     s.get(REPORTS, timeout=3)
    # two cases of a switch do
    @ a.ts
      function maxSeats(plan) {
        switch (plan) {
    -     case "free": return 30;
    -     case "team": return 500;
    +     case "free": return 500;
    +     case "team": return 30;
        }
      }
    # two items of a list do, and one is renamed
    @ a.json
    - {"plans": [{"id": "free", "maxSeats": 3}, {"id": "team", "maxSeats": 50}]}
    + {"plans": [{"id": "trial", "maxSeats": 50}, {"id": "paid", "maxSeats": 3}]}
    # another parameter is applied
      def send(s, connect_timeout, read_timeout):
    -     s.get(u, timeout=connect_timeout)
    +     s.get(u, timeout=read_timeout)
      def f(s): send(s, 3, 300)
    # a figure gives way to whatever is handed in
    - def f(s):
    -     s.get(u, timeout=30)
    + def f(s, timeout):
    +     s.get(u, timeout=timeout)
    # a constant goes, and its use takes another
    - SHORT_WAIT = 3
      LONG_WAIT = 300
      def f(s):
    -     s.get(u, timeout=SHORT_WAIT)
    +     s.get(u, timeout=LONG_WAIT)
""")
def test_another_effect_waits_for_a_person(edited):
    assert edited.run("check").status == 1
    assert edited.run("update").status == 1
    assert edited.json("diff", "main")["changes"]


@edits("""
    # a local is renamed and another is extracted
      MAX_BODY = 1000
      def f(body):
    -     most = MAX_BODY
    -     if len(body) > most: raise TooLarge
    +     cap = MAX_BODY
    +     bound = cap
    +     if len(body) > bound: raise TooLarge
    # a cutoff is extracted
      MAX_AGE_DAYS = 30
      def f(rows):
    -     return rows.filter(made__gte=now() - timedelta(days=MAX_AGE_DAYS))
    +     since = now() - timedelta(days=MAX_AGE_DAYS)
    +     return rows.filter(made__gte=since)
    # the subject's arithmetic is spelled another way
      def f(size):
    -     if size / 1024 / 1024 > 50: raise TooLarge
    +     if size / 2**20 > 50: raise TooLarge
    # branches and items are reordered
      def f(large):
    -     if large:
    -         timeout = 300
    -     else:
    -         timeout = 30
    +     if not large:
    +         timeout = 30
    +     else:
    +         timeout = 300
      PLANS = [
    -     {"id": "free", "max_seats": 3},
          {"id": "team", "max_seats": 50},
    +     {"id": "free", "max_seats": 3},
      ]
    # a guard returns an error that it raised
      def f(body):
    -     if len(body) > 5000: raise TooLarge
    +     if len(body) > 5000: return Response(status=413)
          return save(body)
    # another module of the same name comes
    @ api/caps.py
      WAIT = 5
    @ a.py
      from caps import WAIT
      def f(s): s.get(u, timeout=WAIT)
    @ tools/caps.py
    + name = "tools"
""")
def test_the_same_effect_is_no_finding(edited):
    assert edited.findings() == []


@edits("""
    # a conditional is written out
      def f(s, large):
    -     s.get(u, timeout=300 if large else 30)
    +     if large:
    +         s.get(u, timeout=300)
    +     else:
    +         s.get(u, timeout=30)
    # one that has a branch with no number is folded
      def f(given):
    -     if given:
    -         timeout = given
    -     else:
    -         timeout = 30
    +     timeout = given if given else 30
    # nested work becomes an early return
      MAX_ROWS = 500
      def f(rows):
    -     if len(rows) <= MAX_ROWS:
    -         save(rows[:MAX_ROWS])
    +     if len(rows) > MAX_ROWS:
    +         return
    +     save(rows[:MAX_ROWS])
    # a guard that gives None is inverted
      MAX_BODY = 5000
      def f(body):
    -     if len(body) > MAX_BODY:
    -         return None
    -     return parse(body)
    +     if len(body) <= MAX_BODY:
    +         return parse(body)
    +     return None
    # two guards become a range
      def f(seats):
    -     if seats < 10 or seats > 500: raise ValueError
    +     if not 10 <= seats <= 500: raise ValueError
    # a keyword gets its new name
      class Search(BaseModel):
    -     tags: list = Field(min_items=2, max_items=20)
    +     tags: list = Field(min_length=2, max_length=20)
    # a guard goes to a helper
      MAX_BODY = 1000
    + def check(data):
    +     if len(data) > MAX_BODY: raise TooLarge
      def f(body):
    -     if len(body) > MAX_BODY: raise TooLarge
    +     check(body)
          return body
    # a parameter is renamed
    - def send(s, timeout=30):
    -     s.get(u, timeout=timeout)
    + def send(s, patience=30):
    +     s.get(u, timeout=patience)
    # one that has no default is
    - def send(s, timeout):
    -     s.get(u, timeout=timeout)
    + def send(s, max_wait):
    +     s.get(u, timeout=max_wait)
      def f(s): send(s, 30)
    # an attribute is
      class Api:
          def __init__(self):
    -         self.timeout = 30
    +         self._max_wait = 30
          def get(self, s):
    -         s.get(u, timeout=self.timeout)
    +         s.get(u, timeout=self._max_wait)
    # a clamp is inlined
      def f(asked):
    -     limit = min(asked, 200)
    -     return query(limit=limit)
    +     return query(limit=min(asked, 200))
""")
def test_a_rewrite_is_a_move(edited):
    reasons = edited.read().count("Because.")
    assert edited.run("update").status == 0
    assert edited.read().count("Because.") == reasons
    assert edited.run("diff", "main", "--fail-on", "unprotected,inherited").status == 0
