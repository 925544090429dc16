"""The rulings in the cache save time, and change no answer."""

import pytest

from pytest_limits.inventory.model import FORMAT, Inventory
from pytest_limits.resolve.decide.remembered import MAX_FILES_DECIDED_AGAIN
from pytest_limits.resolve.run import resolve
from support import resolved

DECIDED = ".limits_cache/decided"


def listed(repo, *options):
    return repo.json("list", *options)["figures"]


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", "timeout=30", "timeout=5"),
        ("a.py", "def f", "\n\ndef f"),
        ("a.py", "timeout=30", "  timeout=30"),
        ("a.py", "text[:CODE]", "CODE"),
        ("lib.py", "max_chars", "color"),
        ("lib.py", "404", "405"),
        ("limits.toml", "[sweep]", '[vocabulary]\nlimit = ["flavour"]\n[sweep]'),
    ],
)
def test_after_an_edit_the_answer_is_that_of_a_run_without_the_cache(repo, path, old, new):
    repo.write("lib.py", "CODE = 404\ndef tidy(max_chars): ...")
    repo.write("b.py", "def g(): mix(flavour=7)")
    repo.adopt("from lib import *\ndef f(): get(timeout=30), tidy(65), send(text[:CODE])")
    before = listed(repo)
    repo.replace(path, old, new)
    assert before != listed(repo) == listed(repo, "--no-cache")
    assert repo.json("check") == repo.json("check", "--no-cache")


@pytest.mark.parametrize(
    ("edited", "is_rewritten"),
    [(1, False), (MAX_FILES_DECIDED_AGAIN, False), (MAX_FILES_DECIDED_AGAIN + 1, True)],
)
def test_the_rulings_are_stored_again_only_once_many_files_differ(repo, edited, is_rewritten):
    paths = [f"m{number}.py" for number in range(MAX_FILES_DECIDED_AGAIN + 2)]
    for path in paths:
        repo.write(path, "get(timeout=30)")
    repo.run("init")
    stored = repo.read(DECIDED)
    for path in paths[:edited]:
        repo.write(path, "get(timeout=5)")
    assert len(repo.findings()) == edited
    assert (repo.read(DECIDED) != stored) == is_rewritten


def test_even_the_rulings_of_one_file_are_stored(repo):
    repo.adopt("MAX_ROWS = 5")
    assert "a.py:MAX_ROWS" in repo.read(DECIDED)


def test_earlier_rulings_serve_only_for_the_same_sweep_and_vocabulary():
    earlier, edited = resolved({"a.py": "bind(port=7)"}), resolved({"a.py": "MAX_A = 7"})
    taught = Inventory(format=FORMAT, vocabulary={"limit": ["port"]})
    assert resolve(earlier.sweep, earlier.inventory, earlier).decisions is earlier.decisions
    assert list(resolve(edited.sweep, earlier.inventory, earlier).in_source) == ["a.py:MAX_A"]
    assert list(resolve(earlier.sweep, taught, earlier).in_source) == ["a.py:<module>/bind.port"]
