"""Which names are reads of a constant, and which of those only mention it."""

from pytest_limits.figures.traits import Trait
from tables import every_site, examples, facts, sightings, traits


def reads(source, suffix=".py"):
    return [site.figure for site in every_site(source, suffix) if site.has(Trait.READ)]


@examples("""
    use(limits.SIZE)                            → limits.SIZE
    use(CAPS["jobs"].most)                      → CAPS.jobs.most
    use(limits.CAPS.jobs)                       → limits.CAPS.jobs
    use(rows[SIZE])                             → SIZE
    use(CAPS[key])                              →
    use(CAPS["jobs"][key])                      →
    use(CAPS["a-b"])                            →
    use(make().SIZE)                            →
    use(make().CAPS.jobs)                       →
    use(SIZE())                                 →
    use(CAPS.copy())                            →
    use(app.env.SIZE)                           →
    use(N)                                      →
    limits.SIZE = size                          →
    del SIZE                                    →
    if TYPE_CHECKING: go()                      →
    max_rows = 7; use(max_rows)                 → max_rows
    from caps import max_rows; use(max_rows)    → max_rows
    from caps import a as max_n; use(max_n)     → max_n
    from caps import MaxRows; use(MaxRows)      →
    rows = 7; use(rows)                         →
    max_rows = 7; use(job.max_rows)             →
    max_rows = 7
    def f(max_rows): use(max_rows)              →
    max_rows = 7
    def f(): use(max_rows)                      → max_rows
    max_rows = 7; go(lambda max_rows: use(max_rows)) →
    use(queue.maxsize)                          →
""")
def test_a_read_is_of_an_upper_case_name_or_of_a_modules_own_limit(source, expected):
    assert reads(source) == expected


@examples("""
    NAME = "a"; use(NAME)                           →
    NAME = join("a", other); use(NAME)              →
    NAME = "max rows"; use(NAME)                    →
    NAME = getenv("HOME"); use(NAME)                →
    NAME = "a1"; use(NAME)                          → NAME
    NAME = "-Infinity"; use(NAME)                   → NAME
    NAME = math.inf; use(NAME)                      → NAME
    NAME = None; use(NAME)                          → NAME
    NAME = job.timeout; use(NAME)                   → NAME
    NAME = make().OTHER; use(NAME)                  → NAME
    NAME = getenv("MAX_ROWS"); use(NAME)            → NAME
    NAME: int; use(NAME)                            → NAME
    MAX_NAME = "a"; use(MAX_NAME)                   → MAX_NAME
    NAME = "a"
    NAME = 7
    use(NAME)                                       → NAME
    from caps import NAME
    NAME = "a"
    use(NAME)                                       → NAME
    if a:
      NAME = "a"
    use(NAME)                                       → NAME
""")
def test_a_name_that_can_hold_only_text_is_no_read(source, expected):
    assert reads(source) == expected


@examples("""
    SIZE = 7
    def f(SIZE): use(SIZE)                          →
    SIZE = 7
    def f(*, SIZE): use(SIZE)                       →
    from caps import SIZE
    def f(): SIZE = ask(); use(SIZE)                →
    SIZE = 7
    def f(SIZE): ...
    def g(): use(SIZE)                              → SIZE
    def f(): SIZE = 7; use(SIZE)                    → SIZE
""")
def test_a_local_hides_the_modules_constant(source, expected):
    assert reads(source) == expected


@examples("""
    use(2 * BASE + BASE + extra.SIZE)   → BASE extra.SIZE
    max_n = a; use(max_n)               → max_n
    WORKERS = cores * 2 * BASE          → BASE
    use(sys.maxsize)                    → -
""")
def test_a_site_lists_each_constant_in_its_text_once(source, expected):
    assert [" ".join(seen.site.names_read) or "-" for seen in sightings(source)] == expected


def test_the_largest_integer_has_one_spelling():
    assert facts("import sys as system\nuse(system.maxsize)", "figure") == ["sys.maxsize"]


@examples(r"""
    log.info(text, CAP)                         → message
    _(text, most=CAP)                           → message
    print([{a: ("b", -CAP)}])                   → message
    print(str(CAP))                             → message
    print(size + CAP)                           → message
    print(size * CAP)                           → message
    print(str(size + CAP))                      → message
    self.logger.note(CAP)                       → message
    problem = SizeError(CAP)                    → message
    warn_with = SizeWarning(CAP)                → message
    raise TooLarge(CAP)                         → message
    raise CAP                                   → message
    use(f"at most {CAP}")                       → message
    use(f"the limit {CAP}")                     → message
    use(f"LIMIT {rows}{CAP}")                   → message
    use(f"{CAP} LIMIT ")                        → message
    use("at most %d" % CAP)                     → message
    use("at most " + str(CAP))                  → message
    use(head + "at most " + str(CAP))           → message
    use(f"{head} at most " + str(CAP))          → message
    use("at most {}".format(CAP))               → message
    use(", ".join([CAP]))                       → message
    use(CAP)                                    → -
    print(7)                                    → -
    print(use(CAP))                             → -
    print(text[:CAP])                           → -
    print(size > CAP)                           → -
    print("-" * CAP)                            → -
    raise task.retry(countdown=CAP)             → -
    use(f"{query} LIMIT {CAP}")                 → -
    use(f"select a from b limit {CAP}")         → -
    use(f"now() - INTERVAL '{CAP} days'")       → -
    use(f"SET wait = '{CAP}'")                  → -
    use(f"SET wait TO {CAP}")                   → -
    use(f"/jobs?size={CAP}")                    → -
    use(f"curl --max-time {CAP}")               → -
    use(f"a{{1,{CAP}}}")                        → -
    use(f"jobs(first: {CAP})")                  → -
    use("a LIMIT %d OFFSET b" % CAP)            → -
    use("a LIMIT {n} OFFSET b".format(n=CAP))   → -
    use(head + " LIMIT " + str(CAP))            → -
""")
def test_a_constant_in_a_message_is_only_mentioned(source, expected):
    assert traits(source, Trait.MESSAGE) == expected


@examples("""
    wait = 7; get(url, timeout=wait)        → get timeout
    wait = 7; a(b(c(wait)))                 → b c
    wait = 7; min(wait, left, True)         → left min
    wait = 7; pick(wait, left)              → pick
    wait = 7; max(wait, left)               → left max
    wait = 7; waiter(); job.waits()         → -
    wait = 0; get(url, timeout=wait)        → -
    job.wait = 7; get(url, timeout=wait)    → -
""")
def test_a_local_records_the_names_that_it_is_then_used_with(source, expected):
    site, *_ = every_site(f"def f(): {source}\ndef g(): other(wait)")
    assert [" ".join(site.feeds) or "-"] == expected


def test_a_name_of_the_module_records_none():
    assert not every_site("wait = 7\nget(url, timeout=wait)")[0].feeds
