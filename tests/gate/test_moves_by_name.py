"""Where a figure is taken to have gone, how sure the gate is, and what it only suspects."""

import re

import pytest


def place(repo, *figures):
    """Let the source hold only these, each given as "a.py:Client.send=5"."""
    for file in repo.root.rglob("*.py"):
        file.unlink()
    sources = {}
    for figure in figures:
        path, scope, timeouts = re.split("[:=]", figure)
        owner, _, function = scope.rpartition(".")
        calls = "; ".join(f"get(timeout={timeout})" for timeout in timeouts.split(","))
        definition = f"class {owner}:\n    " * bool(owner) + f"def {function}(): {calls}\n"
        sources[path] = sources.get(path, "") + definition
    for path, source in sources.items():
        repo.write(path, source)


def outcome(repo, before, after):
    place(repo, *before)
    assert repo.run("init").status == 0
    place(repo, *after)
    return sorted(
        f"{row['moved_from'] or row['kind']} {row['address']}".replace("/get.timeout", "")
        for row in repo.json("check")["findings"]
    )


@pytest.mark.parametrize(
    ("nearer", "farther"),
    [
        ("elsewhere/api.py:Client.send", "pkg/apis.py:Client.send"),
        ("pkg/elsewhere.py:Client.send", "pkg/api.py:Client.sends"),
        ("pkg/api.py:Client.forward_it", "pkgs/apis.py:Client.send"),
        ("elsewhere/other.py:Client.send", "pkg/api.py:Clients.send"),
        ("pkg/api.py:Other.forward_it", "pkg/apis.py:Clients.send"),
        ("pkg/other.py:Other.forward_it", "pkgs/api.py:Clients.send"),
    ],
)
def test_a_figure_goes_to_the_nearer_place_however_alike_the_other_is_spelled(
    repo, nearer, farther
):
    old = "pkg/api.py:Client.send"
    found = outcome(repo, [f"{old}=5"], [f"{nearer}=5", f"{farther}=5"])
    assert found == [f"appeared {farther}", f"{old} {nearer}"]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        pytest.param(
            ["a.py:load=5", "a.py:send=5"],
            ["a.py:a_send=5", "a.py:b_load=5"],
            ["a.py:load a.py:b_load", "a.py:send a.py:a_send"],
            id="likeness of names decides among equally near places",
        ),
        pytest.param(
            ["a.py:f=5", "a.py:g=9"],
            ["a.py:f=9", "a.py:g=5"],
            ["changed a.py:f", "changed a.py:g"],
            id="a swap is two changes",
        ),
        pytest.param(
            ["a.py:f=5"],
            ["a.py:f=9", "a.py:g=5"],
            ["appeared a.py:g", "changed a.py:f"],
            id="a changed address gives nothing away",
        ),
        pytest.param(
            ["a.py:f=5", "a.py:g=9"],
            ["a.py:g=5"],
            ["changed a.py:g", "vanished a.py:f"],
            id="a changed address takes nothing in",
        ),
        pytest.param(
            ["a.py:f=5,7"],
            ["a.py:f=9", "a.py:g=5", "a.py:h=7"],
            ["a.py:f a.py:g", "appeared a.py:h", "changed a.py:f"],
            id="an address gives away only as many as it is short of",
        ),
        pytest.param(
            ["a.py:f=9", "a.py:g=5", "a.py:h=7"],
            ["a.py:f=5,7"],
            ["a.py:g a.py:f", "changed a.py:f", "vanished a.py:h"],
            id="an address takes in only as many as it has more",
        ),
        pytest.param(
            ["a.py:load=5,7"],
            ["a.py:loads=5", "a.py:g=5", "a.py:h=7"],
            ["a.py:load a.py:h", "a.py:load a.py:loads", "appeared a.py:g"],
            id="a figure leaves once",
        ),
        pytest.param(
            ["a.py:loads=5", "a.py:g=5", "a.py:h=7"],
            ["a.py:load=5,7"],
            ["a.py:h a.py:load", "a.py:loads a.py:load", "vanished a.py:g"],
            id="a figure arrives once",
        ),
        pytest.param(
            ["a.py:f=5"],
            ["a.py:f=9", "b.py:f=5"],
            ["appeared b.py:f", "changed a.py:f"],
            id="a changed address gives nothing to its namesake",
        ),
        pytest.param(
            ["a.py:load=5", "a.py:load2=5"],
            ["a.py:g=5", "a.py:load=9"],
            ["a.py:load2 a.py:g", "changed a.py:load"],
            id="a changed address does not stand in the way of a move",
        ),
    ],
)
def test_lost_figures_are_paired_with_gained_ones(repo, before, after, expected):
    assert outcome(repo, before, after) == expected


@pytest.mark.parametrize(("others", "heir"), [(18, "b_load"), (19, "a_send")])
def test_among_very_many_equal_figures_order_decides(repo, others, heir):
    before = ["a.py:load=5", "a.py:send=5", *(f"a.py:x{at}=5" for at in range(others))]
    after = ["a.py:a_send=5", "a.py:b_load=5", *(f"a.py:y{at}=5" for at in range(others))]
    assert f"a.py:load a.py:{heir}" in outcome(repo, before, after)


def test_the_reason_stays_where_a_figure_remains_and_goes_with_the_one_that_left(repo):
    place(repo, "a.py:f=5,7")
    repo.run("init")
    repo.explain()
    place(repo, "a.py:f=5", "a.py:g=7")
    assert repo.run("update").status == 0
    assert {address: entry["why"] for address, entry in repo.entries.items()} == {
        "a.py:f/get.timeout": "Because.",
        "a.py:g/get.timeout": "Because.",
    }


def test_after_a_split_a_rule_follows_the_first_place(repo):
    place(repo, "a.py:f=5,7")
    repo.run("init")
    address = "a.py:f/get.timeout"
    repo.append(f'[[coupled]]\nleft = "{address}"\nis = "=="\nright = "{address}"\nwhy = "A."')
    place(repo, "a.py:g=7", "a.py:h=5")
    repo.run("update")
    assert repo.data["coupled"][0]["left"] == "a.py:g/get.timeout"


FIELD = "class {}:\n    max_rows: int = 50"
CALL = "def {}(): get(timeout=5)"


@pytest.mark.parametrize(
    ("before", "path", "after", "is_certain"),
    [
        (CALL.format("f"), "b.py", CALL.format("f"), True),
        (CALL.format("f"), "a.py", CALL.format("g"), True),
        (CALL.format("f"), "b.py", CALL.format("g"), False),
        (FIELD.format("A"), "b.py", FIELD.format("A"), True),
        (FIELD.format("A"), "a.py", FIELD.format("B"), True),
        (FIELD.format("A"), "b.py", FIELD.format("B"), False),
        ("MAX_ROWS = 50", "b.py", "class B:\n    MAX_ROWS = 50", True),
        ("class A:\n    MAX_ROWS = 50", "b.py", "MAX_ROWS = 50", True),
    ],
)
def test_a_move_is_only_likely_if_both_file_and_scope_differ(repo, before, path, after, is_certain):
    repo.adopt(before)
    repo.explain()
    [old] = repo.entries
    repo.write("a.py", "")
    repo.write(path, after)
    repo.run("update")
    [entry] = repo.entries.values()
    assert (entry["why"], entry.get("was")) == ("Because.", None if is_certain else old)


def test_configuration_that_keeps_its_keys_in_another_file_has_certainly_moved(repo):
    repo.adopt("db:\n  timeout: 30\n", "a.yaml")
    repo.explain()
    (repo.root / "a.yaml").rename("b.yaml")
    assert repo.run("update").status == 0


def suggested(repo):
    remedies = (finding["remedy"] for finding in repo.json("check")["findings"])
    return sorted(re.findall(r"update --move (.*)", "\n".join(remedies)))


CLUES = [
    ("a.py", "class Plan:\n    MAX_JOBS = 50\n", "Plan.MAX_JOBS"),
    ("a.py", "MAX_FILES = 50\n", "MAX_FILES"),
    ("c.py", "class Plan:\n    MAX_ROWS = 60\n", "Plan.MAX_ROWS"),
    ("a.py", "class Tier:\n    MAX_ROWS = 70\n", "Tier.MAX_ROWS"),
    ("b.py", "MAX_PAGES = 50\n", "MAX_PAGES"),
]


@pytest.mark.parametrize("strongest", range(len(CLUES)))
def test_a_vanished_entry_is_offered_only_its_likeliest_heir(repo, strongest):
    repo.adopt("class Plan:\n    MAX_ROWS = 50\n")
    sources = {"a.py": "MAX_UNRELATED = 9\n"}
    for path, source, _ in reversed(CLUES[strongest:]):
        sources[path] = sources.get(path, "") + source
    for path, source in sources.items():
        repo.write(path, source)
    path, _, symbol = CLUES[strongest]
    assert suggested(repo) == [f"a.py:Plan.MAX_ROWS {path}:{symbol}"] * 2


def test_a_figure_that_shares_nothing_with_a_vanished_one_is_not_offered(repo):
    repo.adopt("MAX_ROWS = 50")
    repo.write("a.py", "MAX_JOBS = 9")
    assert suggested(repo) == []


def test_a_new_figure_is_offered_to_one_vanished_entry(repo):
    repo.write("b.py", "MAX_PAGES = 50")
    repo.adopt("MAX_ROWS = 50")
    repo.write("b.py", "")
    repo.write("a.py", "MAX_JOBS = 50")
    assert suggested(repo) == ["a.py:MAX_ROWS a.py:MAX_JOBS"] * 2


def test_the_offer_stands_after_update_until_the_new_entry_has_a_reason(repo):
    repo.adopt("MAX_ROWS = 50")
    repo.explain()
    repo.write("a.py", "MAX_JOBS = 50")
    repo.run("update")
    assert suggested(repo) == ["a.py:MAX_ROWS a.py:MAX_JOBS"] * 2
    repo.run("set", "a.py:MAX_JOBS", "--why", "Its own.")
    assert suggested(repo) == []
