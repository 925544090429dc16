"""Which numbers the gate looks at, and the inventory's last word on each."""

import pytest

UNSTATABLE = "2 ** 2 ** 99"


def excluded(repo):
    rows = repo.json("list")["figures"]
    return [f"{row['address']} {row['figure']}" for row in rows if row["excluded"]]


@pytest.mark.parametrize(
    ("line", "inventory", "decision", "first"),
    [
        ("MAX_A = 5", "", "limit", "Its name says that it is a limit."),
        ("MAX_A = 5", 'limits."a.py:MAX_A".figure = 5', "limit", "It has an entry"),
        ("PORT = 25", "", "harmless", "An upper-case constant needs an exclusion"),
        ("PORT = 25", 'limits."a.py:PORT".figure = 25', "limit", "It has an entry"),
        ("port = 25", 'limits."a.py:old".figure = 25', "harmless", "The code around it scores"),
        ("bind(port=MAX_B)", "", "limit", "It applies a limit that is defined elsewhere."),
        (
            "MAX_A = 5  # NOT_A_LIMIT: a test",
            'NOT_A_LIMIT.MAX_A = "a test"',
            "harmless",
            "The NOT_A_LIMIT comment",
        ),
        (
            "MAX_A = 5  # NOT_A_LIMIT: a test",
            'sweep.skip_shapes = ["constant"]',
            "harmless",
            "The inventory skips",
        ),
    ],
)
def test_the_first_standing_that_fits_is_the_one(repo, line, inventory, decision, first):
    repo.write("a.py", f"{line}\nMAX_B = 9")
    repo.inventory(inventory)
    [site] = repo.json("explain", "a.py:1")["sites"]
    assert (site["decision"], site["because"][0][: len(first)]) == (decision, first)


def test_an_unsure_constant_stays_unsure_until_a_person_rewords_its_reason(repo):
    repo.adopt("SPICE = 30")
    assert repo.data["NOT_A_LIMIT"] == {"a.py:SPICE": "too little sign that it is a limit"}
    assert repo.listed("--unsure") == ["a.py:SPICE"]
    repo.replace("limits.toml", "too little sign that it is a limit", "a recipe")
    assert repo.listed("--unsure") == []


def test_an_exclusion_with_no_reason_still_overrules(repo):
    repo.write("a.py", "MAX_A = 5")
    repo.inventory('NOT_A_LIMIT.MAX_A = ""')
    assert repo.json("explain", "a.py:1")["sites"][0]["decision"] == "harmless"


def test_a_clean_run_counts_what_is_excluded_and_not_what_is_skipped(repo):
    repo.write("a.py", "MAX_A = 5\nPORT = 25\nMAX_B = 9  # NOT_A_LIMIT: a test\nsleep(30)")
    repo.inventory("""
        sweep.skip_shapes = ["pause"]
        NOT_A_LIMIT.PORT = "a port"
        limits."a.py:MAX_A" = { figure = 5, why = "Because." }
    """)
    assert ", 2 excluded, " in repo.run("check").out


def test_an_entry_whose_shape_is_skipped_is_no_longer_swept(repo):
    repo.adopt("sleep(30)")
    repo.replace("limits.toml", "[sweep]", '[sweep]\nskip_shapes = ["pause"]')
    [finding] = repo.json("check")["findings"]
    assert finding["message"].startswith("30 is no longer swept")


@pytest.mark.parametrize(
    ("pattern", "symbols"),
    [
        ("a.py:Pool.MAX_A", ["Pool.MAX_A"]),
        ("Pool.MAX_A", ["Pool.MAX_A"]),
        ("MAX_A", ["MAX_A", "Pool.MAX_A"]),
        ("get.timeout", ["f/get.timeout"]),
        ("a.py:MAX_*", ["MAX_A"]),
        ("*.py:MAX_A", ["MAX_A"]),
        ("*_A", ["MAX_A", "Pool.MAX_A"]),
        ("*timeout", ["f/get.timeout"]),
        ("b.py:MAX_*", []),
        ("MAX_?", []),
        ("MAX", []),
    ],
)
@pytest.mark.parametrize("others", [0, 40])
def test_a_pattern_covers_the_same_however_many_others_there_are(repo, pattern, symbols, others):
    repo.write("a.py", "MAX_A = 5\nclass Pool:\n MAX_A = 5\ndef f(): get(timeout=5)")
    patterns = [pattern, *(f"X{number:03}*" for number in range(others))]
    repo.inventory("".join(f'NOT_A_LIMIT."{text}" = "a test"\n' for text in patterns))
    assert excluded(repo) == [f"a.py:{symbol} 5" for symbol in symbols]


@pytest.mark.parametrize(
    ("pattern", "figure", "count"),
    [
        ("a.py:f/get.timeout", "5", 1),
        ("a.py:f/get.timeout", "[5, 5.0]", 2),
        ("a.py:f/get.*", "5", 3),
        ("f/get.timeout", "5", 3),
        ("get.timeout", "5", 3),
    ],
)
def test_only_an_exact_inline_address_counts_its_figures(repo, pattern, figure, count):
    repo.write("a.py", "def f(): get(timeout=9), get(timeout=5), get(timeout=5), get(timeout=5)")
    repo.inventory(f'NOT_A_LIMIT."{pattern}" = {{ why = "a test", figure = {figure} }}')
    assert excluded(repo) == ["a.py:f/get.timeout 5"] * count


@pytest.mark.parametrize("pattern", ["bind.port", "*.py:f/bind.port", "a.py:f/*"])
def test_a_pattern_that_matches_only_a_harmless_number_is_not_stale(repo, pattern):
    repo.write("a.py", "def f(): bind(port=80)")
    repo.inventory(f'NOT_A_LIMIT."{pattern}" = "a port"')
    assert repo.findings() == []


def test_an_exclusion_of_another_figure_does_not_make_a_harmless_number_a_limit(repo):
    repo.write("a.py", "def f(): bind(port=80)")
    repo.inventory('NOT_A_LIMIT."a.py:f/bind.port" = { why = "a port", figure = 81 }')
    assert repo.findings() == ["stale-exclusion a.py:f/bind.port"]


def test_a_pattern_that_covers_a_limit_lists_no_harmless_number_beside_it(repo):
    repo.write("a.py", "def f(): get(timeout=5, port=80)\ndef g(): bind(port=81)")
    repo.inventory('NOT_A_LIMIT = { "a.py:f/*" = "a test", "a.py:g/*" = "a port" }')
    assert excluded(repo) == ["a.py:f/get.timeout 5", "a.py:g/bind.port 81"]


def test_nor_does_a_comment(repo):
    repo.adopt("def f():\n get(timeout=5, port=80)  # NOT_A_LIMIT: a test")
    assert excluded(repo) == ["a.py:f/get.timeout 5"]


@pytest.mark.parametrize(
    ("definition", "expected"),
    [
        ("MAX_A = 25", ["a.py:MAX_A", "a.py:f/bind.port"]),
        ("MAX_A = 25  # NOT_A_LIMIT: a test", ["a.py:MAX_A"]),
        ("PORT = 25", ["a.py:PORT"]),
    ],
)
def test_a_harmless_read_is_a_use_only_of_a_guarded_constant(repo, definition, expected):
    repo.write("a.py", f"{definition}\ndef f(): bind(port={definition.split()[0]})")
    repo.inventory()
    assert repo.listed() == expected


def test_a_figure_that_cannot_be_stated_is_an_error_only_if_it_is_a_limit(repo):
    repo.adopt(f"MAX_A = 5\nMASK = {UNSTATABLE}")
    repo.write("b.py", f"MASK = {UNSTATABLE}")
    assert repo.findings() == ["appeared b.py:MASK"]
    repo.write("b.py", f"\nMAX_B = {UNSTATABLE}\nMAX_C = {UNSTATABLE}")
    error = repo.error()
    assert "b.py:2: MAX_B: " in error
    assert "b.py:3: MAX_C: " in error
    assert "Simplify it, or mark it with a `NOT_A_LIMIT: reason` comment" in error


def test_a_constant_that_takes_a_listed_figures_place_is_a_limit_whatever_its_name(repo):
    repo.write("a.py", "PORT = 25\nCOLOR = 7\ndef f(): bind(port=PORT)\ndef g(): get(timeout=25)")
    repo.inventory('limits."a.py:f/bind.port" = { figure = 25, why = "Because." }')
    [port], [color] = (repo.json("explain", f"a.py:{line}")["sites"] for line in (1, 2))
    assert port["because"] == ["It is a new constant, and is read where a listed figure stood."]
    assert (port["decision"], color["decision"]) == ("limit", "harmless")


@pytest.mark.parametrize(
    ("source", "exclusion"),
    [
        ("PORT = 25\ndef f(): bind(port=25), bind(port=PORT)", ""),
        ("PORT = 25\ndef f(): listen(port=PORT)", ""),
        ("HOUR = 3600\ndef f(): bind(port=HOUR)", ""),
        ("PORT = 25\nNEW = 1\ndef f(): bind(port=PORT + NEW)", 'NOT_A_LIMIT."a.py:PORT" = "ours"'),
    ],
)
def test_unless_that_figure_is_still_there_or_it_is_a_unit_or_excluded(repo, source, exclusion):
    repo.write("a.py", source)
    repo.inventory(f'limits."a.py:f/bind.port" = {{ figure = 25, why = "So." }}\n{exclusion}')
    assert repo.json("list")["figures"][0]["decision"] == "harmless"


def test_a_constant_is_not_excluded_while_one_of_its_values_is_a_limit(repo):
    repo.adopt("MAX_A = 5")
    repo.write("b.py", "if is_closed:\n MAX_PORT = 0\nelse:\n MAX_PORT = Field(le=900)")
    assert repo.run("update").status == 1
    assert repo.entries["b.py:MAX_PORT"]["figure"] == ["0", "le=900"]
