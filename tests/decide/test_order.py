"""The inventory, then the vocabulary, then the rules, then the weights."""

import pytest

from pytest_limits.resolve.decide import wording
from pytest_limits.scan.signs import weights
from pytest_limits.scan.signs.plain_rules import PlainRule
from support import weight_table

SOURCE = """\
    import acme_sdk
    MAX_ROWS = 50
    def f(plan, rows):
        plan.set(flavour=7)
        wire(max_amperage=13)
        acme_sdk.gate("k", 12, 3)
        return rows[0], rows[:2500]
"""


def explained(repo, place):
    return repo.json("explain", place)["sites"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("return min(asked, 200)", "return min(asked, 0)"),
        ("return text[:1500]", "return text[:1]"),
        ("get(timeout=30)", "get(timeout=None)"),
        ("if len(body) > 5000: raise E", "if len(body) > 0: raise E"),
        ("timeout = 30", "timeout = 0"),
    ],
)
def test_a_listed_figure_is_guarded_at_any_value(repo, before, after):
    repo.adopt(f"def f():\n    {before}\n")
    [address] = repo.entries
    repo.replace("a.py", before, after)
    assert repo.findings() == [f"changed {address}"]
    repo.run("update")
    assert repo.findings() == [f"unexplained {address}"]


def test_a_harmless_number_does_not_join_the_entry_at_its_address(repo):
    repo.adopt("def f():\n    if len(body) > 5000: raise E\n")
    repo.replace("a.py", "raise E\n", "raise E\n    if len(body) > 0: send()\n")
    assert repo.findings() == []


def test_add_guards_a_harmless_number_through_changes_and_moves(repo):
    repo.adopt(SOURCE)
    assert repo.run("add", "a.py:4", "--why", "The plan has seven.").status == 0
    assert repo.entries["a.py:f/plan.set.flavour"] == {"figure": "7", "why": "The plan has seven."}
    repo.replace("a.py", "def f", "def g")
    assert "moved a.py:g/plan.set.flavour" in repo.findings()
    assert repo.run("update").status == 0
    repo.replace("a.py", "=7", "=8")
    assert repo.findings() == ["changed a.py:g/plan.set.flavour"]


def test_add_asks_which_of_several_numbers_is_meant(repo):
    repo.adopt("def f():\n    mix(red=7, blue=9)\n")
    assert "a.py:f/mix.blue = 9" in repo.error("add", "a.py:2", "--why", "Because.")
    assert repo.run("add", "a.py:f/mix.blue", "--why", "Because.").status == 0
    assert list(repo.entries) == ["a.py:f/mix.blue"]


def test_add_lifts_the_tools_exclusion_but_not_a_persons(repo):
    repo.adopt("MAIL_PORT = 25\nWEB_PORT = 80\nDB_PORT = 5432  # NOT_A_LIMIT: a port\n")
    repo.replace("limits.toml", 'WEB_PORT" = "a network port', 'WEB_PORT" = "ours')
    assert repo.run("add", "a.py:1", "--why", "Because.").status == 0
    assert list(repo.data["NOT_A_LIMIT"]) == ["a.py:WEB_PORT"]
    assert "under [NOT_A_LIMIT] excludes it" in repo.error("add", "a.py:2", "--why", "Because.")
    assert "comment on line 3" in repo.error("add", "a.py:3", "--why", "Because.")


@pytest.mark.parametrize(
    ("place", "message"),
    [("a.py", "write PATH:LINE"), ("b.py:1", "no such file"), ("a.py:1", "there is no number")],
)
def test_add_names_what_is_wrong_with_a_place(repo, place, message):
    repo.adopt(SOURCE)
    assert message in repo.error("add", place, "--why", "Because.")


def test_the_vocabulary_outranks_rules_and_weights_but_not_an_entry(repo):
    repo.adopt(SOURCE)
    repo.append("""
        [vocabulary]
        limit = ["flavours"]
        harmless = ["amperage"]
        [vocabulary.calls]
        "acme_sdk.gate" = ["key", "max_hits", "port"]
    """)
    repo.replace("a.py", "    return", "    fuse(max_amperage=3)\n    return")
    assert repo.findings() == [
        "appeared a.py:f/plan.set.flavour",
        "appeared a.py:f/acme_sdk.gate.max_hits",
    ]
    assert explained(repo, "a.py:5")[0]["decision"] == "limit"
    assert explained(repo, "a.py:7")[0]["because"] == [
        'The vocabulary lists "amperage" under harmless.'
    ]


def test_an_exclusion_of_a_harmless_number_is_not_stale(repo):
    repo.adopt("MAX_ROWS = 5\ndef f():\n    a(port=80)  # NOT_A_LIMIT: a port\n    b(port=81)\n")
    repo.append('[NOT_A_LIMIT]\n"a.py:f/b.port" = { why = "a port", figure = 81 }')
    assert repo.findings() == []


def test_update_excludes_a_harmless_constant_and_asks_nothing(repo):
    repo.adopt("MAX_ROWS = 5\n")
    repo.write("b.py", "MAIL_PORT = 25\n")
    assert repo.findings() == ["appeared b.py:MAIL_PORT"]
    assert repo.run("update").status == 0
    assert repo.data["NOT_A_LIMIT"] == {"b.py:MAIL_PORT": "a network port"}


@pytest.mark.parametrize(
    "use", ["get(timeout=CODE)", "time.sleep(CODE)", "Field(le=CODE)", "send(text[:CODE])"]
)
def test_a_constant_that_is_used_as_a_limit_is_never_excluded(repo, use):
    repo.write("b.py", f"from a import CODE\ndef f():\n    {use}\n")
    repo.adopt("CODE = 404\n")
    assert "a.py:CODE" in repo.entries


def test_explain_gives_each_site_on_a_line_with_its_reasons(repo):
    repo.adopt(SOURCE)
    index, cut = explained(repo, "a.py:7")
    assert (index["decision"], index["because"]) == ("harmless", [PlainRule.TRIVIAL.sentence])
    assert (cut["address"], cut["figure"], cut["decision"]) == (
        "a.py:f/rows",
        "first=2500",
        "limit",
    )
    assert cut["because"][0] == "It has an entry, so it is guarded at any value."
    assert "The code around it scores" in repo.run("explain", "a.py:7").out
    assert "There is no number" in repo.run("explain", "a.py:1").out


def test_every_weight_can_be_put_into_words():
    names = [each for each in weight_table() if not each.startswith("threshold:")]
    assert all("{" not in wording.in_words(each) for each in names)


def test_every_row_of_the_table_is_found_and_nothing_else():
    table = weight_table()
    assert {evidence: weights.weight_of(evidence) for evidence in table} == table
    assert weights.score(["", "name", "name:", "name:timeoutx", "zzz"]) == 0


@pytest.fixture
def doubtful(monkeypatch):
    """Whatever the weights are asked about is unsure."""
    monkeypatch.setattr(weights, "decision_for", lambda total: "unsure")


def test_unsure_sites_are_listed_and_shown_in_a_diff(repo, doubtful):
    repo.adopt("MAX_ROWS = 5\ndef f():\n    mix(red=7)\n    mix(green=8)\n")
    repo.commit()
    repo.replace("a.py", "red=7", "red=70, blue=9")
    repo.write("b.py", "SPICE = 3\n")
    listed = [each["address"] for each in repo.json("list", "--unsure")["figures"]]
    assert listed == ["a.py:f/mix.blue", "a.py:f/mix.green", "b.py:SPICE"]
    assert [
        (at["address"], at["old"], at["new"]) for at in repo.json("diff", "main")["unsure"]
    ] == [
        ("a.py:f/mix.blue", None, "9"),
        ("a.py:f/mix.red", "7", "70"),
        ("b.py:SPICE", None, "3"),
    ]
    assert "a.py:f/mix.red: 7 to 70" in repo.run("diff", "main").out
