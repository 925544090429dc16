"""A value that is given a name: the shapes `constant`, `default` and `fallback`."""

from pytest_limits.figures.traits import Trait
from support import in_function, sites
from tables import examples, facts, names, rules, traits


@examples("""
    class A: n = 7                          → constant A.n = 7
    SIZE = int(7)                           → constant SIZE = 7
    BASE = 7; B = 2 * BASE                  → constant BASE = 7; constant B = 2 * BASE
    BASE = (7, 5); B = BASE                 → constant BASE = (7, 5); constant B = BASE
    class A: N: int = 7                     → constant A.N = 7
    class A: n: int = 7                     → default A.n = 7
    class A: n: typing.Final[int] = 7       → constant A.n = 7
    def f(): n: Final = 7                   → default f/n = 7
    def f(): self.job.n = 7                 → default f/job.n = 7
    def f(): job[key] = 7                   → number f/number = 7
    def f(): [a, b] = 7, 5                  → default f/a = 7; default f/b = 5
    def f(): a, *b, c = 7, 5, d             → default f/a = 7; number f/number = 5
    def f(): a, b, c = *d, 7                → default f/c = 7
    def f(): a, b, c = *d, 7, *e            → number f/number = 7
    def f(a, /, b=7, *, c, d=5): ...        → default f/b = 7; default f/d = 5
    def f(a=7, /, b=5): ...                 → default f/a = 7; default f/b = 5
    use(n := 7)                             → default <module>/n = 7
    for a, n in [(b, 7), (c, 5)]: go()      → default <module>/n = 7; default <module>/n = 5
    def f(): return 7                       → default f/return = 7
""")
def test_where_it_is_named_gives_its_shape_and_its_address(source, expected):
    assert sites(source) == expected


@examples("""
    WORKERS = cores() * 2 + 1           → constant WORKERS = ... * 2 + 1
    WAIT = age.seconds * 7              → constant WAIT = age.seconds * 7
    WAIT = queue.maxsize * 7            → constant WAIT = queue.maxsize * 7
    WAIT = (not quick) * 7              → constant WAIT = ... * 7
    RULE = "-" * 50                     → number RULE/value = 50
    RULE = 50 * "-"                     → number RULE/value = 50
    max_jobs = cores * 2                → constant max_jobs = cores * 2
    jobs = cores * 2                    → number jobs/cores = factor=2
    SIZE = megabytes * 1024             → number SIZE/megabytes = factor=1024
    SIZE = cores * SHARE                → number SIZE/cores = factor=SHARE
    def f(): WORKERS = cores * 2        → number f/cores = factor=2
    ROW = [a]
    ROWS = ROW * n * 2                  → number ROWS/ROW = factor=2
    MAX_BODY = megabytes(7)             → constant MAX_BODY = 7
    MAX_AGE = relativedelta(months=7)   → constant MAX_AGE = 7
    MAX_BODY = megabytes(7, strict)     → argument MAX_BODY/megabytes = 7
    MAX_BODY = megabytes(7, a=b)        → argument MAX_BODY/megabytes = 7
    MAX_BODY = pick(7)                  → argument MAX_BODY/pick = 7
    BODY = megabytes(7)                 → argument BODY/megabytes = 7
    max_body = megabytes(7)             → argument max_body/megabytes = 7
    def f(): MAX_BODY = megabytes(7)    → argument f/megabytes = 7
""")
def test_a_constant_that_is_worked_out_is_one_figure(source, expected):
    assert [site for site in sites(source) if not site.endswith("= ROW")] == expected


@examples("""
    try: go(); n = float(text)
    except ValueError: n = 7        → fallback f/n = fallback=7
    try: return json.loads(text)
    except ValueError: return 7     → fallback f/return = fallback=7
    try: n = ask()
    except OSError: n = 7           → default f/n = 7
    try: n = int(text)
    finally: n = 7                  → default f/n = 7
""")
def test_a_fallback_runs_only_when_parsing_has_failed(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    def f(): n = 0                  → trivial
    def f(): n = -1                 → trivial
    def f(): n = 0 if a else 7      → -
    def f(): n = 1                  → -
    def f(): n = 2 * BASE           → -
    def f(): SIZE = 0               → -
    def f(n=0): ...                 → -
    def f(): n = 1 if a else 0      → trivial
    def f(): max_n = 1 if a else 0  → -
    max_n = {"a": 1 if a else 0}    → -
    def f(): return 0               → trivial
    def f(): return 1               → trivial
    def f(): return -1              → trivial
    def f(): return 2               → -
""")
def test_the_start_of_a_count_and_a_flag_are_harmless(source, expected):
    assert rules(source) == expected


@examples("""
    SIZE = 7                        → declared
    size: Final = 7                 → declared
    SIZE = 7 if a else ask()        → declared
    SIZE = 7 if a else (5, 3)       → -
    SIZE = (7, 5)                   → -
    SIZE = "7"                      → -
    SIZE = ask() * 7                → -
    SIZE = OTHER                    → -
    SIZE = OTHER + 1                → declared
    size = 7                        → -
    class A: SIZE = 7               → -
""")
def test_only_a_plain_upper_case_number_of_a_module_must_be_accounted_for(source, expected):
    assert traits(source, Trait.DECLARED) == expected


@examples("""
    A = 5; B = 6; C = 7; D = 9          → numbered; numbered; numbered; -
    A = 9; B = 5; C = 6; D = 7          → -; numbered; numbered; numbered
    A = 1; B = 2; C = 4; D = 8          → numbered; numbered; numbered; numbered
    A = 2; B = 4; C = 8                 → -; -; -
    A = 1; B = 2; C = 5                 → -; -; -
    A = 7; B = 6; C = 5                 → -; -; -
    A = 5; B = 6                        → -; -
    A = 5; B = 6.0; C = 7               → -; -; -
    class A(Mixin, enum.IntEnum): B = 7 → numbered
    class A(IntFlag): B = 7             → numbered
    class A(IntegerChoices): B = 7      → numbered
    class A(Base): B = 7                → -
""")
def test_constants_that_count_up_or_double_from_one_are_a_numbered_set(source, expected):
    assert traits(source, Trait.NUMBERED) == expected


@examples("""
    class Timeout: default = 7              → Timeout
    class PlanLimits: FREE = 7              → FREE PlanLimits
    class PlanLimit: FREE = 7               → FREE
    class Plans: FREE = 7                   → FREE
    class Limits:
        def f(self, default=7): ...         → default
    default = 7                             → default
    def longest(): return 7                 → longest
""")
def test_a_class_can_say_what_its_members_are(source, expected):
    assert names(source) == expected


@examples("""
    MAX_ROWS: int | None = None                 → constant MAX_ROWS = None
    MAX_ROWS: "Optional[float]" = None          → constant MAX_ROWS = None
    _MAX_ROWS = None                            → constant _MAX_ROWS = None
    max_rows = math.inf                         → constant max_rows = inf
    class A: timeout: PositiveInt = Field(None) → default A.timeout = None
    _max_rows = None                            →
    MAX_ROWS: list[int] = None                  →
    MAX_ROWS: int                               →
    max_rows = ask()                            →
""")
def test_a_limit_that_is_switched_off_is_a_site(source, expected):
    assert sites(source) == expected


@examples("""
    const timeout = null            → constant
    let timeout = null              →
    use({ timeout: null })          → mapping
    use({ name: null })             →
    class A { wait: number = 7 }    → default
""")
def test_in_typescript_neither_state_nor_a_field_is_a_callers_setting(source, expected):
    assert facts(source, "shape", "control", suffix=".ts") == expected
