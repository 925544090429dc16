"""What a limit owes, and what its entry is first written with."""

import pytest


@pytest.mark.parametrize(
    ("optional", "owing"),
    [
        ("[]", ["MAX_A", "f/sleep", "g/get.timeout"]),
        ('["pause"]', ["MAX_A", "g/get.timeout"]),
        ('["a.py:g/*"]', ["MAX_A", "f/sleep"]),
        ('["pause", "a.py:MAX_A"]', ["g/get.timeout"]),
    ],
)
def test_reason_optional_takes_shapes_and_patterns(repo, optional, owing):
    repo.write("a.py", "MAX_A = 5\ndef f(): sleep(30)\ndef g(): get(timeout=5)")
    repo.inventory(f"sweep.reason_optional = {optional}")
    repo.run("update")
    assert repo.findings() == [f"unexplained a.py:{symbol}" for symbol in owing]


def test_the_name_of_a_shape_is_no_pattern(repo):
    repo.write("a.py", "def f(pause=30): ...")
    repo.inventory('sweep.reason_optional = ["pause"]\nlimits."a.py:f/pause".figure = 30')
    assert repo.findings() == ["unexplained a.py:f/pause"]


def test_an_address_is_optional_only_if_each_of_its_shapes_is(repo):
    repo.adopt("import requests\ndef f(): requests.get(a), requests.get(b, timeout=5)")
    repo.replace("limits.toml", "inherited = true", "")
    assert repo.findings() == ["unexplained a.py:f/requests.get.timeout"]


@pytest.mark.parametrize(
    ("line", "owes"),
    [
        ("sleep(30)", False),
        ("get(timeout=MAX_A)", False),
        ("get(timeout=30)", True),
        ("get(timeout=MAX_A), get(timeout=30)", True),
    ],
)
def test_a_new_figure_owes_a_reason_unless_it_is_optional_or_only_a_use(repo, line, owes):
    repo.adopt("MAX_A = 5\n")
    repo.write("a.py", f"MAX_A = 5\ndef f(): {line}")
    [finding] = repo.json("check")["findings"]
    assert ("It needs no reason." not in finding["remedy"]) == owes
    assert repo.run("update").status == owes


@pytest.mark.parametrize(
    ("original", "expected"),
    [(', why = "Because."', []), (", inherited = true", []), ("", ["unexplained a.py:MAX_A"])],
)
def test_restating_an_optional_limit_shares_its_reason_or_its_backlog(repo, original, expected):
    repo.write("a.py", "MAX_A = 5\ndef f(): sleep(5)")
    repo.inventory(f"""
        sweep.reason_optional = ["pause"]
        limits."a.py:f/sleep" = {{ figure = 5{original} }}
        limits."a.py:MAX_A" = {{ figure = 5, same_as = "a.py:f/sleep" }}
    """)
    assert repo.findings() == expected


def test_a_missing_reason_is_owed_once_by_the_entry_that_others_restate(repo):
    repo.write("a.py", "MAX_A = 5\nMAX_B = 5")
    repo.inventory("""
        limits."a.py:MAX_A" = { figure = 5 }
        limits."a.py:MAX_B" = { figure = 5, same_as = "a.py:MAX_A" }
    """)
    assert repo.findings() == ["unexplained a.py:MAX_A"]


@pytest.mark.parametrize(
    ("address", "keys", "is_inherited"),
    [
        ("a.py:MAX_C", "inherited = true", True),
        ("a.py:MAX_C", 'same_as = "a.py:MAX_A"', True),
        ("a.py:MAX_C", 'same_as = "a.py:MAX_B"', False),
        ("a.py:MAX_C", 'same_as = "a.py:MAX_A", why = "Its own."', False),
        ("a.py:MAX_C", 'why = ""', False),
        ("a.py:MAX_C", 'same_as = "a.py:GONE"', False),
        ("unswept.queue", "inherited = true", True),
        ("unswept.queue", 'inherited = true, why = "Its own."', False),
        ("unswept.queue", 'why = ""', False),
    ],
)
def test_a_limit_is_inherited_while_it_or_its_original_waits_for_a_reason(
    repo, address, keys, is_inherited
):
    repo.write("a.py", "MAX_A = 5\nMAX_B = 5\n")
    repo.inventory("""
        limits."a.py:MAX_A" = { figure = 5, inherited = true }
        limits."a.py:MAX_B" = { figure = 5, why = "Because." }
    """)
    repo.commit()
    repo.write("a.py", "MAX_A = 5\nMAX_B = 5\nMAX_C = 5\n")
    key = f'limits."{address}"' if ":" in address else address
    repo.append(f'{key} = {{ figure = "5", {keys} }}')
    assert repo.run("diff", "main", "--fail-on", "inherited").status == is_inherited


def test_an_unswept_limit_owes_a_reason_like_any_other(repo):
    repo.adopt("MAX_A = 5")
    repo.append('[unswept.queue]\nfigure = "500"')
    [finding] = repo.json("check")["findings"]
    assert finding["address"] == "unswept.queue"
    assert finding["message"] == "500 has an entry, but no reason."


@pytest.mark.parametrize("keys", ['why = ""', 'why = "Because.", was = 4'])
def test_an_entry_whose_figure_is_gone_owes_nothing_more_and_stays_on_the_page(repo, keys):
    repo.write("a.py", "")
    repo.inventory(f'limits."a.py:MAX_A" = {{ figure = 5, {keys} }}')
    assert repo.findings() == ["vanished a.py:MAX_A"]
    assert "MAX_A" in repo.run("page").out
