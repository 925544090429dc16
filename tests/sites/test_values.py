"""How the value of an expression is read and spelled as a figure."""

import pytest

from pytest_limits.figures.traits import Trait
from tables import every_site, examples, facts, rules, traits


@examples("""
    7 + 5 - 3                           → 7 + 5 - 3
    7 * 5 / 3 // 2 % 9                  → 7 * 5 / 3 // 2 % 9
    7 << 5 >> 3                         → 7 << 5 >> 3
    7 & 5 | 3 ^ 2                       → 7 & 5 | 3 ^ 2
    -7 * +5 * ~3                        → -7 * +5 * ~3
    0XFF + 1_000 + 1.50 + 1E3           → 0XFF + 1_000 + 1.50 + 1E3
    pow(2, 7) * 5                       → 2**7 * 5
    pow(2, 7, mod)                      → 2; 7
    round(7.5) * 5                      → 7.5 * 5
    int("7") * 5                        → 7 * 5
    float(" 7.5e3 ")                    → 7.5e3
    7 * int("-5")                       → 7 * -5
    "1_000"                             → 1_000
    "7 MB"                              → 7 MB
    "7 apples"                          →
    cast(int, 7) * 5                    → 7 * 5
    int(7, base=base) * 5               → 7; factor=5
    (7 if a else 5) * 3                 → (7 if ... else 5) * 3
    7 if a else 5 if b else size        → 7 if ... else 5 if ... else ...
    7 if a else None                    → 7 if ... else None
    7 if a else True                    → 7 if ... else ...
    7 if a else math.inf                → 7 if ... else inf
    7 if a else float("inf")            → 7 if ... else inf
    7 if a else size * 5                → 7 if ... else ...; factor=5
    7 if a else make().SIZE             → 7 if ... else ...
    a if 7 else b                       → 7
    [7, size, 5]                        → (7, ..., 5)
    (7, (5, size))                      → (7, (5, ...))
    (7, ())                             → (7, ...)
    (7, ("a", 5))                       → 7; 5
    7 * limits.BASE                     → 7 * limits.BASE
    sys.maxsize - 7                     → sys.maxsize - 7
    7 @ 5                               → 7; 5
    (not 7) * 5                         → 7; factor=5
    b"-" * 7                            → 7
    True                                →
    7j                                  →
""")
def test_arithmetic_on_numbers_and_constants_is_one_figure(source, expected):
    assert facts(f"use(n={source})", "figure") == expected


@examples("""
    timedelta(1, 2, 3)                  → timedelta(days=1, seconds=2, microseconds=3)
    timedelta(hours=7) * 2              → timedelta(hours=7) * 2
    pendulum.duration(hours=7)          → timedelta(hours=7)
    pd.Timedelta(hours=7)               → timedelta(hours=7)
    Duration(7)                         → 7
    Duration(years=7)                   → 7
    shift(hours=7)                      → 7
    timedelta(hours=7).total_seconds()  → timedelta(hours=7)
    timedelta(hours=7).seconds          → timedelta(hours=7)
    timedelta(hours=7).days * 5         → timedelta(hours=7); factor=5
    timedelta(hours=0).seconds          → timedelta(hours=0)
    timedelta(hours=24).seconds         → timedelta(hours=24) % timedelta(days=1)
    timedelta(hours=-1).seconds         → timedelta(hours=-1) % timedelta(days=1)
    TTL.seconds * 7                     → TTL % timedelta(days=1) * 7
    TTL.total_seconds()                 → TTL
    TTL.total_seconds() * 7             → TTL * 7
    age.seconds * 7                     → factor=7
""")
def test_a_duration_is_spelled_as_a_timedelta(source, expected):
    assert facts(f"use(n={source})", "figure") == expected


@examples("""
    1 << 20                 → 1 << 20
    1 << 40                 → 256
    1 << 31                 → -2147483648
    1 << 32                 → 1
    256 >> 33               → 128
    2**32 | 0               → 0
    2**32 + 5 & 7           → 2**32 + 5 & 7
    5 ^ 2**32 + 3           → 6
    5 | 2**32 + 3           → 7
    1 | 64                  → 1 | 64
    2**40 * 2               → 2**40 * 2
    1n << 40n               → 1 << 40
    0x10n                   → 0x10
    1 << BITS               → 1 << BITS
    BITS << 40              → BITS << 40
    parseInt("7", 10) * 5   → 7 * 5; 10
""")
def test_javascripts_bitwise_operators_wrap_at_32_bits(source, expected):
    assert facts(f"use({source})", "figure", suffix=".ts") == expected


def test_pythons_do_not_wrap():
    assert facts("use(1 << 40)", "figure") == ["1 << 40"]


@pytest.mark.parametrize(
    ("written", "figure"),
    [("0x10", "16"), ("1.50", "1.5"), ("1e400", "1e999"), (hex(2**1023), hex(2**1023))],
    ids=["whole", "fraction", "infinite", "huge"],
)
def test_a_number_in_an_f_string_is_spelled_alike_on_every_python(written, figure):
    assert facts(f'use(f"{{go({written})}}")', "figure") == [figure]


def test_a_value_that_no_inventory_could_hold_is_opaque_and_says_why():
    [site] = every_site("use(1 / 0)")
    assert (site.figure, "zero" in site.problem) == ("...", True)


@examples("""
    MAX_ROWS                → read
    MAX_ROWS + 1            → read
    MAX_ROWS - 1            → read
    MAX_ROWS + 2            → -
    MAX_ROWS * 2 + 1        → -
    MAX_ROWS * PAGES        → read
    TTL_DAYS * 24 * 3600    → read
    TTL_DAYS * 24 * 7       → -
    TIMEOUT * 1000          → read
    TIMEOUT * 60            → -
    SPAN * 1000             → -
    units.HOURS * 24        → -
    sys.maxsize             → technical
    0xFF                    → technical
    0O17                    → technical
    0b11                    → technical
    (7, 5)                  → technical
    65535                   → technical
    65536                   → -
    2**31 - 1               → technical
    2**32                   → technical
    2**53 - 1               → technical
    2**63                   → technical
    2**64 - 1               → technical
    1                       → small
    0x1                     → small technical
    0.5 if a else 1         → small
    0.5 if a else 2         → -
    2 * BASE                → -
    timedelta(days=n * 7)   → -
""")
def test_what_a_value_shows_of_itself(source, expected):
    among = Trait.READ | Trait.SMALL | Trait.TECHNICAL
    assert traits(f"use(n={source})", among) == expected


@examples("""
    WORKERS = cores * 2         → computed
    WORKERS = CORES * 2         → -
    MAX_ROWS = None             → off
    SIZE = OTHER                → read
    SIZE = OTHER + 1            → -
    n = Field(ge=LEAST, le=cores * 2) → computed
""")
def test_a_value_that_is_known_only_at_run_time_is_computed(source, expected):
    assert traits(source, Trait.COMPUTED | Trait.OFF | Trait.READ) == expected


@examples("""
    n = Field(ge=0, le=0x10)        → bounded technical
    n = Field(0x10, le=9)           → bounded
    n = Field(0.5, le=9)            → bounded
    n = Field(0.5, le=1)            → bounded small
    n = Field(7, le=MOST)           → bounded
    n = Field(ge=LEAST, le=MOST)    → read bounded
""")
def test_a_figure_has_a_trait_only_if_all_its_chosen_parts_do(source, expected):
    among = Trait.READ | Trait.BOUNDED | Trait.SMALL | Trait.TECHNICAL
    assert traits(source, among) == expected


@examples("""
    wait_ms = 7                         → ms
    CAPS = {"wait_ms": 7}               → ms
    wait_ms = timedelta(days=7)         → -
    size_kb = "7MB"                     → -
    use(wait_ms + 7)                    → ms
    use(wait_ms * 7)                    → -
    use(wait_ms * 0.5)                  → -
    use(wait_ms / 7)                    → -
    use(job.rows.wait + 7)              → -
    use(len(job.rows) + 7)              → -
    rows = Field(le=7)                  → rows
    rows = Field(max_length=7)          → -
    rows = Field(le=9, max_length=7)    → -
    S = {"rows": {"maxLength": 7}}      → -
""")
def test_the_name_gives_the_unit_unless_the_figure_needs_none(source, expected):
    assert facts(source, "unit") == expected


def test_a_choice_between_zero_and_one_is_a_flag():
    assert rules("use(1 if done else 0, 2 if done else 0)") == ["trivial", "-"]
