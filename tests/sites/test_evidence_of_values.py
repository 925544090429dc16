"""Evidence from a number itself, and from the names that go with it.

The weights are keyed by these strings, so a change to any of them needs new training.
"""

from tables import evidence, examples


def details(source, *kinds):
    return [piece.partition(":")[2] for piece in evidence(source, *kinds)]


@examples("""
    -7          → all-ones; none; negative
    0           → few; none; 0
    0.0009      → fine; fraction; tiny
    0.001       → fine; fraction; fraction
    0.05        → twentieths; fraction; fraction
    1           → few; one; 1+
    1.5         → twentieths; few; 1+
    2           → few; few; 2+
    4           → few; few; 3+
    5           → times-5; round; 5+
    9           → uneven; uneven; 5+
    10          → times-10; round; 10+
    16          → power-of-two; uneven; 10+
    17          → uneven; uneven; 17+
    33          → uneven; uneven; 33+
    65          → times-5; round; 65+
    120         → times-60; round; 100+
    300         → times-100; round; 200+
    600         → times-100; round; 600+
    1000        → times-1000; round; 1000+
    3072        → times-1024; uneven; 1000+
    18_000      → times-3600; round; 10000+
    172_800     → times-86400; round; 100000+
    11 * 2**20  → times-1048576; uneven; 10000000+
    10**10      → times-1000; round; 10000000000+
    (2, -9)     → uneven; none; negative
    2 * BASE    →
""")
def test_its_roundness_its_scale_and_its_size(source, expected):
    assert details(f"use({source})", "round", "scale", "size") == expected


@examples("""
    60          → factor:unit-factor; value.in:60:argument; value:60
    1 / 3       → value.in:0.3333333333:argument; value:0.3333333333
    10**10      →
    -(10**10)   →
""")
def test_its_exact_value_counts_unless_it_is_huge(source, expected):
    assert evidence(f"use({source})", "value", "value.in", "factor") == expected


@examples("""
    7                       →
    0XE                     → 0x
    0o7 + 0b1               → 0b; 0o; with+
    1_0.5E3                 → with.; with_; withe
    2 * BASE                → with*; with-names
    -7                      → unary
    (7, 7)                  → series; series-of-2
    (7, 7, 7, 7, 7, 7)      → series; series-of-5
    timedelta(7)            → duration
    "7"                     → string
    "7sec"                  → quantity; string
""")
def test_how_it_is_written(source, expected):
    assert details(f"use({source})", "written") == expected
    assert details(f"use({source})", "written.in") == sorted(f"{how}:argument" for how in expected)


def test_a_figure_of_several_parts_is_weighed_by_its_largest():
    kinds = ("form", "language", "size.in", "round.in", "round.size", "written.in")
    assert evidence("-50 < n < 7", *kinds) == [
        "form:guard-above",
        "language:python:guard-above",
        "round.in:times-10:guard-above",
        "round.size:times-10:negative",
        "size.in:negative:guard-above",
        "written.in:range:guard-above",
        "written.in:unary:guard-above",
    ]


@examples("""
    n < 7           → guard-below
    n <= 7          → guard-below
    n >= 7          → guard-above
    n == 7          → guard-equal
    n != 7          → guard-equal
    n + 7           → number-sum
    n - 7           → number-sum
    n * 7           → number-factor
    n % 7           → number
    n[:7]           → slice-end
    n[-7:]          → slice-end
    Field(le=7)     → schema
""")
def test_its_form_is_its_shape_and_any_role_that_matters(source, expected):
    assert details(source, "form") == expected


@examples("""
    use(maxRetries=7)       → case:lower:argument; ending:max_retries; first:max; last:retries
                            → length:2:named; name:max; name:retry; whole:max_retries:named
    _Rows = 7               → case:title:constant; last:rows; length:1:named; name:row
                            → whole:rows:named
    A_B_C_ROWS_E = 7        → case:upper:constant; ending:row_e; first:a; last:e; length:4:named
                            → name:a; name:b; name:c; name:e; name:row; whole:a_b_c_rows_e:named
    rows > 7                → case:lower:guard-above; last:rows; length:1:guard-above; name:row
                            → whole:rows:guard-above
    use(7)                  → nameless:argument
    _ = 7                   →
""")
def test_the_words_of_its_nearest_name(source, expected):
    kinds = ("case", "ending", "first", "last", "length", "name", "nameless", "whole")
    assert evidence(source, *kinds) == expected


@examples("""
    use(max_wait=7)     → class.in:ceiling:argument; class.in:limit:argument; class.in:time:argument
                        → class:ceiling:named; class:limit:named; class:time:named
                        → ending.class:ceiling:time; last.class:time:named; last.in:wait:named
                        → name.in:max:named; name.in:wait:named
    use(cats_wait=7)    → class.in:time:argument; class:time:named; ending.class:other:time
                        → last.class:time:named; last.in:wait:named
                        → name.in:cat:named; name.in:wait:named
    use(months=7)       → class.in:plural:argument; class.in:unit:argument; class:plural:named
                        → class:unit:named; last.in:months:named; name.in:month:named
""")
def test_the_kinds_of_those_words(source, expected):
    kinds = ("class", "class.in", "ending.class", "last.class", "last.in", "name.in")
    assert evidence(source, *kinds) == expected


@examples("""
    cats        → cat
    ids         → ids
    entries     → entry
    sha256      → sha
    a_7         → a
    glass       → glass
    status      → status
    axis        → axis
""")
def test_a_word_counts_in_the_singular_and_without_digits(source, expected):
    assert details(f"use({source}=7)", "name") == expected


def test_its_other_names_count_for_less():
    found = evidence("wait = {'cat': 7}", "name", "also", "also.class")
    assert found == ["also.class:time:mapping", "also:wait", "name:cat"]


@examples("""
    use(go(wait=60))        → class.scale:time:round:argument; class.scale:time:unit-factor:argument
                            → path.scale:keyword:round; path.scale:keyword>call:round
    min_a = {"wait": {"a": 7}}  → class.scale:time:uneven:mapping
                            → path.scale:value:uneven; path.scale:value>value:uneven
    use(wait=2 * BASE)      →
""")
def test_its_scale_is_crossed_with_its_two_nearest_names_and_uses(source, expected):
    assert evidence(source, "class.scale", "path.scale") == expected


@examples("""
    SIZE = 0x1          → declared:constant; small:constant; technical:constant
    SIZE = n * 2        → computed:constant; declared:constant
    A = 5; B = 6; C = 7 → declared:constant; numbered:constant
    Field(le=7)         → bounded:schema
    sleep(7)            → known_limit:pause
    rows[7]             →
""")
def test_the_traits_that_count(source, expected):
    assert details(source, "trait") == expected
