"""What a limit reads as, once its entry and its source are put together."""

import pytest

from pages.tables import column, public_page, take_stock
from support import in_function

PUBLIC = {"title": "It", "public": True, "why": "Because."}


def listed_readings(repo):
    return {row["address"]: row["reading"] for row in repo.json("list")["figures"]}


@pytest.mark.parametrize(
    ("code", "entry", "expected"),
    [
        ("if size > 50: raise E", {"figure": "> 50"}, "at most 50"),
        ("if size > 50: warn()", {"figure": "> 50"}, "over 50"),
        ("if size > 50: warn()", {"figure": "> 50", "effect": "reject"}, "at most 50"),
        ("if size > 50: warn()", {"figure": "> 50", "effect": "clamp"}, "over 50"),
        ("if size < 50: warn()", {"figure": "< 50", "effect": "reject"}, "under 50"),
        ("assert size > 50", {"figure": "> 50", "effect": "reject"}, "above 50"),
        ("pass", {"figure": "> 50", "effect": "reject", "unit": "rows"}, "at most 50 rows"),
    ],
)
def test_the_effect_says_which_side_is_refused_only_where_the_code_does_not(
    repo, code, entry, expected
):
    take_stock(repo, in_function(code), {"f/size": PUBLIC | entry})
    assert column("Value", public_page(repo)) == [expected]


@pytest.mark.parametrize(
    ("source", "figures", "expected"),
    [
        ("if size > 50: raise E", ["> 50", "> 50"], "at most 50"),
        (
            "if size > 50: raise E\nif size > 20: warn()",
            ["> 20", "> 50"],
            "over 20 in one place, at most 50 in another",
        ),
        (
            "if size > 50: raise E\nif size >= 20: warn()",
            ["> 50", ">= 30"],
            "at most 50 in one place, 30 or more in another",
        ),
        ("pass", ["> 1", "> 2", "> 3"], "over 1; over 2; over 3 (in 3 places)"),
    ],
)
def test_each_figure_at_an_address_reads_by_its_own_site(repo, source, figures, expected):
    take_stock(repo, in_function(source), {"f/size": PUBLIC | {"figure": figures}})
    assert column("Value", public_page(repo)) == [expected]


def test_the_unit_is_the_entrys_and_the_sources_only_while_there_is_no_entry(repo):
    entries = {"STATED_MS": {"figure": 120, "unit": "s"}, "UNSTATED_MS": {"figure": 120}}
    take_stock(repo, "STATED_MS = 120\nUNSTATED_MS = 120\nNEW_MS = 120", entries)
    assert listed_readings(repo) == {
        "a.py:STATED_MS": "2 minutes", "a.py:UNSTATED_MS": "120", "a.py:NEW_MS": "120 ms",
    }  # fmt: skip


def test_a_use_takes_its_constants_unit_and_a_restatement_does_not(repo):
    entries = {
        "WAIT": {"figure": 120, "unit": "s"},
        "f/get.timeout": {"figure": "WAIT", "same_as": "a.py:WAIT"},
        "MAX_SPELL": {"figure": 120, "same_as": "a.py:WAIT"},
    }
    take_stock(repo, "WAIT = 120\nMAX_SPELL = 120\ndef f(): get(timeout=WAIT)", entries)
    readings = listed_readings(repo)
    assert (readings["a.py:f/get.timeout"], readings["a.py:MAX_SPELL"]) == ("2 minutes", "120")


def test_a_share_of_a_processor_reads_in_cores_with_or_without_an_entry(repo):
    repo.write("pod.yaml", "resources:\n  limits:\n    cpu: 500m\n")
    repo.inventory('[sweep]\nlanguages = ["config"]')
    assert listed_readings(repo) == {"pod.yaml:resources.limits.cpu": "0.5 cores"}
    repo.append('[limits."pod.yaml:resources.limits.cpu"]\nfigure = "500m"')
    assert listed_readings(repo) == {"pod.yaml:resources.limits.cpu": "0.5 cores"}


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ({"figure": "120", "unit": "s"}, "2 minutes"),
        ({"figure": "about ten", "unit": "seats"}, "about ten seats"),
        ({"figure": "unlimited"}, "unlimited"),
        ({"figure": "120", "reading": "a short while"}, "a short while"),
    ],
)
def test_an_unswept_figure_is_put_into_words_unless_it_is_free_text(repo, entry, expected):
    take_stock(repo, "", unswept={"plan": PUBLIC | entry})
    assert column("Value", public_page(repo)) == [expected]


@pytest.mark.parametrize(
    ("source", "expected"),
    [("MAX_WAIT = 60", "a moment"), ("MAX_WAIT = 120", "2 minutes")],
)
def test_find_gives_the_authors_reading_unless_the_source_has_another_figure(
    repo, source, expected
):
    take_stock(repo, source, {"MAX_WAIT": {"figure": 60, "unit": "s", "reading": "a moment"}})
    [limit] = repo.json("find", "MAX_WAIT")["limits"]
    assert limit["reading"] == expected


def test_find_reads_an_unswept_figure_from_its_entry(repo):
    take_stock(repo, "", unswept={"queue": {"figure": 120, "unit": "s", "why": "Because."}})
    assert [limit["reading"] for limit in repo.json("find", "queue")["limits"]] == ["2 minutes"]
