"""An inventory that version 0.1.0 wrote, and its owner then edited, survives an upgrade.

The projects under format1/ are a record of that version: add to them, but never regenerate them.
"""

from collections import defaultdict

import pytest

from released.projects import commented_lines, unpack

# A later version may find more figures, so `appeared` is allowed.
BREAKING = {"changed", "moved", "vanished", "stale-exclusion", "uncoupled"}


@pytest.fixture(params=["web", "worker", "chat"])
def project(repo, request):
    return unpack(repo, f"format1/{request.param}")


def listed(repo, excluded):
    figures = defaultdict(list)
    for row in repo.json("list")["figures"]:
        if row["excluded"] == excluded:
            figures[row["address"]].append(row["figure"])
    return {address: sorted(texts) for address, texts in figures.items()}


def test_every_address_is_listed_with_its_figure_spelled_as_stored(project):
    stored = {
        address: sorted(figure) if isinstance(figure := entry["figure"], list) else [figure]
        for address, entry in project.entries.items()
    }
    figures = listed(project, excluded=False)
    assert stored
    assert {address: figures.get(address) for address in stored} == stored


def test_every_excluded_address_is_listed_as_excluded(project):
    assert project.data["NOT_A_LIMIT"].keys() <= listed(project, excluded=True).keys()


def test_check_finds_nothing_wrong_with_what_is_stored(project):
    assert [each for each in project.findings() if each.split()[0] in BREAKING] == []


def test_update_inherit_turns_it_green_and_keeps_every_word_in_place(project):
    text, before = project.read(), project.data
    # One new figure, so that the file is rewritten even if the sweep finds nothing else.
    added = "src/added.ts" if "languages" in before["sweep"] else "app/added.py"
    project.write(added, "const MAX_ADDED = 7;" if added.endswith(".ts") else "MAX_ADDED = 7")

    assert project.run("update", "--inherit").status == 0
    assert project.run("check").status == 0
    assert project.entries[f"{added}:MAX_ADDED"]["inherited"]

    after = project.data
    for table in ("limits", "unswept"):
        for key, entry in before[table].items():
            assert after[table][key].items() >= entry.items()
            assert after[table][key].get("description") == (entry.get("public") and entry["why"])
    for pattern, reason in before["NOT_A_LIMIT"].items():
        now = after["NOT_A_LIMIT"][pattern]
        assert (now["why"] if "/" in pattern.rpartition(":")[2] else now) == reason
    assert after["format"] > 1
    assert after["coupled"] == before["coupled"]
    assert commented_lines(text)
    assert commented_lines(text) - commented_lines(project.read()) == set()


SETTING = """\
format = 1
[limits."a.py:MAX_PIXELS"]  # See the runbook.
figure = "{}"
control = "operator"
setting = "APP_PIXELS"
why = "A scan must fit in memory."
"""


def test_a_setting_with_no_default_that_is_no_site_now_keeps_its_words_as_unswept(repo):
    repo.write("a.py", 'MAX_PIXELS = int_from_env("APP_PIXELS")\n')
    repo.write("limits.toml", SETTING.format("None"))
    assert repo.run("update", "--inherit").status == 0
    [entry] = repo.data["unswept"].values()
    assert (entry["why"], entry["contains"]) == ("A scan must fit in memory.", "APP_PIXELS")
    assert "# See the runbook." in repo.read()
    assert not repo.entries


@pytest.mark.parametrize(
    ("figure", "source", "kind"),
    [
        ("None", "OTHER = f()", "vanished"),
        ("9", 'MAX_PIXELS = int_from_env("APP_PIXELS")', "vanished"),
        ("9", 'MAX_PIXELS = int(os.getenv("PIXELS", 9))', "unexplained"),
    ],
)
def test_an_upgrade_does_not_approve_a_change_to_a_setting(repo, figure, source, kind):
    repo.write("a.py", f"import os\n{source}\n")
    repo.write("limits.toml", SETTING.format(figure))
    assert repo.run("update", "--inherit").status == 1
    assert repo.findings() == [f"{kind} a.py:MAX_PIXELS"]


@pytest.mark.parametrize("table", ['limits."a.py:MAX_A"', "unswept.a"])
def test_a_description_is_never_replaced_by_the_reason(repo, table):
    repo.write("a.py", "MAX_A = 5\n" if "limits" in table else "")
    keys = 'figure = "5"\nwhy = "Private."\ntitle = "A"\npublic = true\ndescription = "For all."\n'
    repo.write("limits.toml", f"format = 1\n[{table}]\n{keys}")
    assert repo.run("update", "--inherit").status == 0
    assert 'description = "For all."' in repo.read()


def test_one_update_follows_an_inline_exclusion_to_another_file(repo):
    repo.write("b.py", "def f(s):\n    s.get(timeout=5)\n")
    repo.write("limits.toml", 'format = 1\n[NOT_A_LIMIT]\n"a.py:f/s.get.timeout" = "A demo."\n')
    assert repo.run("update", "--inherit").status == 0
    assert repo.data["NOT_A_LIMIT"] == {"b.py:f/s.get.timeout": {"why": "A demo.", "figure": "5"}}
