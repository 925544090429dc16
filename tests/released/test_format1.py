"""An inventory that version 0.1.0 wrote, and its owner then edited, survives an upgrade.

The projects under format1/ are a record of that version: add to them, but never regenerate them.
"""

import re
from collections import defaultdict
from pathlib import Path

import pytest

PROJECTS = Path(__file__).parent / "format1"
# A later version may find more figures, so `appeared` is allowed.
BREAKING = {"changed", "moved", "vanished", "stale-exclusion", "uncoupled"}


@pytest.fixture(params=["web", "worker", "chat"])
def project(repo, request):
    folder = PROJECTS / request.param
    for file in folder.rglob("*.txt"):
        repo.write(file.relative_to(folder).with_suffix(""), file.read_bytes())
    return repo


def listed(repo, excluded):
    figures = defaultdict(list)
    for row in repo.json("list")["figures"]:
        if row["excluded"] == excluded:
            figures[row["address"]].append(row["figure"])
    return {address: sorted(texts) for address, texts in figures.items()}


def commented_lines(text):
    """Each line that has a comment, with its table. A comment above a header belongs to it."""
    found, table, above = set(), "", []
    for line in text.splitlines():
        if line.startswith("#"):
            above.append(line)
            continue
        if line.startswith("["):
            table = line
        found |= {(table, each) for each in above}
        above = []
        if comment := re.search(r"\s# .*", line):
            found.add((table, line.partition(" = ")[0], comment[0]))
    return found | {(table, each) for each in above}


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
    assert after["format"] == 3
    assert after["coupled"] == before["coupled"]
    assert commented_lines(text)
    assert commented_lines(text) - commented_lines(project.read()) == set()
