"""The shape `argument`: its address, and what the table of libraries says of it."""

from pytest_limits.figures.traits import Trait
from support import in_function, sites
from tables import every_site, examples, facts, names, rules, sightings, traits


@examples("""
    a.b.c.send(wait=7)                      → argument f/c.send.wait = 7
    (lambda: go)()(7)                       → argument f/call = 7
    setrlimit(resource.nofile, (7, 9))      → argument f/setrlimit.nofile = (7, 9)
    setrlimit(7, both)                      → argument f/setrlimit = 7
    caps = dict(jobs=7)                     → argument f/caps.jobs = 7
    caps = dict(7)                          → argument f/dict = 7
    dict(jobs=7)                            → argument f/dict.jobs = 7
    def cut(size, /, text): ...
    cut(7, text)                            → argument f/cut.size = 7
    def cut(text, size): ...
    cut(text, 7)                            → argument f/cut.size = 7
    def cut(text, *sizes): ...
    cut(text, 7)                            → argument f/cut = 7
    def cut(text, size): ...
    cut(*texts, 7)                          → argument f/cut = 7
    def cut(text, size): ...
    other.cut(text, 7)                      → argument f/other.cut = 7
""")
def test_it_is_addressed_by_its_callee_and_its_parameter(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    def f(): cut(7)                 → f/cut.size
    def f(cut): cut(7)              → f/cut
    def f(*, cut): cut(7)           → f/cut
""")
def test_a_parameter_hides_a_function_of_the_same_name(source, expected):
    assert facts(f"def cut(size): ...\n{source}", "symbol") == expected


@examples("""
    def f(): most = signal(7)               → f/most
    def f(): most = signal(7, strict)       →
    def f(): most = signal(strict, 7)       →
    def f(): most = signal(size=7)          →
    def f(): most = signal(*given, 7)       →
    def f(): setrlimit(nofile, 7)           → f/setrlimit
""")
def test_an_entry_may_hold_it_under_another_address(source, expected):
    [site] = every_site(source)
    assert list(site.aliases) == expected


@examples("""
    wait = Tunable("pause", default=7)      → wait pause
    caps = dict(jobs=7)                     → jobs caps
    caps = make(jobs=7)                     → jobs
    deque(rows, 7)                          → maxlen
    deque(rows, size, 7)                    → -
""")
def test_the_names_that_it_goes_by(source, expected):
    assert names(in_function(source)) == expected


@examples("""
    send(a, 7)                      → send 1
    a.b.send(wait=7)                → a.b.send wait
    make().send(7)                  → ?.send 0
    super().send(7)                 → super.send 0
    Base.__init__(self, 7)          → Base.__init__ 0
    base.__init__(a, 7)             → base.__init__ 1
    Base.__init__(self, wait=7)     → Base.__init__ wait
    send(a, *b, 7)                  → send -1
    send(*a, 7, b)                  → send -2
""")
def test_linking_is_told_the_callee_and_the_place(source, expected):
    [sighting] = sightings(source)
    assert ["{} {}".format(*sighting.site.call)] == expected


@examples("""
    read("wait", 7)             → wait 0 f/wait
    read(7, "WAIT")             → WAIT 1 f/WAIT
    read(7, name="WAIT")        → WAIT name f/WAIT
    read(7, "wait")             → 0
    read("a b", 7)              → 0
""")
def test_linking_is_told_of_a_string_that_may_name_a_setting(source, expected):
    [sighting] = sightings(in_function(source))
    assert ["{2} {3} {4}".format(*sighting.site.call).strip()] == expected


@examples("""
    deque(rows, 7)                          → known_limit
    deque(rows, 0)                          → -
    deque(rows, maxlen=0)                   → known_limit
    deque(7)                                → -
    frame.rolling(min_periods=7)            → known_harmless
    import queue
    worker.join(7)                          → known_limit
    worker.join(7)                          → -
    import queue
    join(7)                                 → -
    @lru_cache(7)
    def f(a): ...                           → known_limit
    @lru_cache(7)
    def f(): ...                            → known_harmless
    @cache_page(7)
    def f(): ...                            → known_limit
    cached = lru_cache(7)                   → known_limit
    parseInt(7, radix)                      → -
""")
def test_a_library_says_which_arguments_are_limits(source, expected):
    assert rules(source) == expected


@examples("""
    redis.set(k, v, "ex", 7)        → s
    redis.set(k, v, "NX", 7)        → -
    redis.set(7, v, "EX")           → -
""")
def test_a_marker_before_a_number_gives_its_unit(source, expected):
    assert facts(source, "unit", suffix=".ts") == expected


@examples("""
    cursor.fetchmany(7)             → rows
    sys.setrecursionlimit(7)        → -
    csv.field_size_limit(7)         → chars
    send(wait_ms=7)                 → ms
""")
def test_a_count_has_a_unit_only_in_a_noun_that_names_use_too(source, expected):
    assert facts(source, "unit") == expected


@examples("""
    asyncio.Queue(7)                    → off_at_zero off_at_minus_one
    signal.alarm(7)                     → off_at_zero
    deque(rows, 7)                      → unlimited
    httpx.get(url, timeout=7)           → unlimited defaulted
    httpx.Timeout(connect=7)            → unlimited
    create_engine(url, pool_size=7)     → off_at_zero
    subprocess.run(a, timeout=7)        → unlimited
    aiohttp.ClientSession(timeout=7)    → -
    cursor.fetchmany(7)                 → -
""")
def test_a_library_says_which_values_turn_a_limit_off(source, expected):
    ways_off = Trait.UNLIMITED | Trait.DEFAULTED | Trait.OFF_AT_ZERO | Trait.OFF_AT_MINUS_ONE
    assert traits(source, ways_off) == expected


def test_an_attribute_of_a_jsx_element_is_a_mapping():
    assert facts("<List most={7} />; list(7)", "shape", suffix=".tsx") == ["mapping", "argument"]
