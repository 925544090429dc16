"""Only a real answer settles what an entry owes."""

import json

import pytest

A = "a.py:MAX_A"


@pytest.mark.parametrize("keys", [{"confirm": "false"}, {"why": "Old. "}, {"why": "  "}])
def test_set_takes_no_empty_or_repeated_answer(repo, keys):
    repo.write("a.py", "MAX_A = 7")
    repo.inventory(f'[limits."{A}"]\nfigure = 7\nwas = 5\nwhy = "Old."')
    repo.write("../rows.json", json.dumps([{"address": A} | keys]))
    repo.run("set", "--from", "../rows.json")
    assert repo.entries[A]["was"] == 5


def test_add_does_not_vouch_for_the_wording_of_another_figure(repo):
    repo.write("a.py", "MAX_A = 7")
    repo.inventory(f'[limits."{A}"]\nfigure = 5\nreading = "five"\nwhy = "Old."')
    repo.run("add", "a.py:1", "--why", "New.")
    assert repo.findings() == [f"unexplained {A}"]


def test_a_reason_for_an_unswept_limit_ends_its_inheritance_and_quotes_the_one_before(repo):
    repo.adopt("MAX_A = 7")
    repo.append("[unswept.queue]\nfigure = 5\ninherited = true")
    repo.run("set", "unswept.queue", "--why", "First.")
    assert repo.data["unswept"]["queue"] == {"figure": 5, "why": "First."}
    assert 'before: why = "First."' in repo.run("set", "unswept.queue", "--why", "Second.").out


@pytest.mark.parametrize(("stated", "findings"), [("inf", []), ("-inf", [f"changed {A}"])])
def test_infinity_has_a_sign(repo, stated, findings):
    repo.write("a.py", "MAX_A = float('inf')")
    repo.inventory(f'[limits."{A}"]\nfigure = {stated}\nwhy = "No cap."')
    assert repo.findings() == findings
