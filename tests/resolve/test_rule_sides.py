"""The amounts that a ``[[coupled]]`` rule compares."""

import pytest

HINT = " (KB, MB and GB count in thousands; KiB, MiB and GiB in 1,024s)"


def problem(repo, source, rule):
    """What is wrong with a rule between two symbols of a.py, or None."""
    left, relation, right = rule.split()
    repo.adopt(source)
    repo.append(f"""
        [[coupled]]
        left = "a.py:{left}"
        is = "{relation}"
        right = "a.py:{right}"
        why = "So."
    """)
    messages = [finding["message"] for finding in repo.json("check")["findings"]]
    assert len(messages) <= 1
    return messages[0].partition(": ")[2].removesuffix(" Its reason: So.") if messages else None


@pytest.mark.parametrize(
    ("source", "side", "expected"),
    [
        ("PORT = 25", "PORT", "25 > 50 is false."),
        ("def f(): bind(port=25), paint(color=7)", "f/bind.port", "25 > 50 is false."),
        ("def f(): bind(port=80), paint(color=7)", "f/bind.port", None),
        ("def f(): get(ttl=80), get(ttl=25)", "f/get.ttl", "25 > 50 is false."),
        ("def f():\n if n > 0: send()\n if n > 500: raise E", "f/n", None),
        ("def f():\n if n > 0: send()\n assert n > 500  # NOT_A_LIMIT: a test", "f/n", None),
    ],
)
def test_a_side_is_its_limits_or_else_what_is_excluded_or_harmless(repo, source, side, expected):
    assert problem(repo, f"MAX_B = 50\n{source}", f"{side} > MAX_B") == expected


@pytest.mark.parametrize(
    ("name", "relation", "expected"),
    [
        ("TIMEOUT_S", "==", None),
        ("TIMEOUT_S", "<=", "one side is 30 s, so give a.py:MAX_B a unit too."),
        ("MAX_KIB", "<=", "one side is 30 KiB, so give a.py:MAX_B a unit too."),
        ("MAX_BYTES", "<=", None),
        ("MAX_CHARS", "<=", None),
    ],
)
def test_an_order_against_a_time_or_a_multiple_of_bytes_needs_units(repo, name, relation, expected):
    assert problem(repo, f"{name} = 30\nMAX_B = 30", f"{name} {relation} MAX_B") == expected


@pytest.mark.parametrize(
    ("relation", "expected"), [("<", None), (">", "30 s > no limit is false.")]
)
def test_infinity_is_above_a_value_in_any_unit(repo, relation, expected):
    source = "TIMEOUT_S = 30\nMAX_B = float('inf')"
    assert problem(repo, source, f"TIMEOUT_S {relation} MAX_B") == expected


@pytest.mark.parametrize(
    ("left", "right", "hint"),
    [
        ("KB", "KiB", HINT),
        ("MiB", "MB", HINT),
        ("GB", "bytes", HINT),
        ("MB", "MB", ""),
        ("KiB", "MiB", ""),
    ],
)
def test_decimal_sizes_are_explained_where_they_meet_another_unit(repo, left, right, hint):
    first, second = f"MAX_A_{left.upper()}", f"MAX_B_{right.upper()}"
    told = problem(repo, f"{first} = 2\n{second} = 3", f"{first} == {second}")
    assert told == f"2 {left} == 3 {right} is false{hint}."


def test_the_side_that_is_no_number_is_the_one_that_is_named(repo):
    assert problem(repo, "MAX_A = None\nMAX_B = 5", "MAX_A == MAX_B") == "None is not one number."


def test_a_duration_carries_its_own_unit(repo):
    source = "TTL = timedelta(minutes=2)\nTIMEOUT_MS = 120_000"
    assert problem(repo, source, "TTL == TIMEOUT_MS") is None


def test_an_entrys_unit_outranks_that_of_the_name(repo):
    assert problem(repo, "TTL_MS = 2\nTIMEOUT_S = 120", "TTL_MS == TIMEOUT_S")
    repo.replace("limits.toml", 'unit = "ms"', 'unit = "minutes"')
    assert "uncoupled a.py:TTL_MS" not in repo.findings()


def test_constants_that_are_made_of_each_other_are_no_number(repo):
    source = "MAX_A = 2 * MAX_B\nMAX_B = 2 * MAX_C\nMAX_C = 2 * MAX_B\nMAX_D = 5"
    assert problem(repo, source, "MAX_A == MAX_D") == "2 * MAX_B is not one number."


def test_such_a_circle_does_not_hang_the_search_for_deployed_values(repo):
    repo.write("a.env", "JOBS=3")
    source = """
        MAX_A = 2 * MAX_B + MAX_D
        MAX_B = 2 * MAX_C
        MAX_C = 2 * MAX_B
        MAX_D = int(os.getenv("JOBS", 2))
    """
    assert problem(repo, source, "MAX_A == MAX_D").endswith("is not one number.")
    repo.write("b.env", "JOBS=4")
    [broken] = repo.json("doctor", "--env-file", "b.env")["broken_rules"]
    assert broken.endswith("is not one number.")
