"""The rulings in the cache save time, and change no answer."""

import pytest

from pytest_limits.inventory.model import FORMAT, Inventory
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.link.run import Links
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


@pytest.fixture
def worked_on(monkeypatch):
    """The files that were linked, and those that were decided."""
    linked, decided = [], []
    for owner, name, paths in ((Links, "_link", linked), (Decisions, "_notable", decided)):

        def spy(self, path, real=getattr(owner, name), paths=paths):  # noqa: B008
            paths.append(path)
            return real(self, path)

        monkeypatch.setattr(owner, name, spy)
    return linked, decided


PROGRAM = {
    "caps.py": "MAX_ROWS = 50\nMAX_PAGES = 9",
    "rows.py": "from caps import MAX_ROWS\ndef f(): send(rows[:MAX_ROWS])",
    "pages.py": "from caps import MAX_PAGES\ndef f(): send(pages[:MAX_PAGES])",
    "tools.py": "class Tool:\n    def tidy(self, max_chars): ...",
    "caller.py": "def f(tool): tool.tidy(65)",
}


@pytest.mark.parametrize(
    ("path", "added", "linked", "decided"),
    [
        ("caller.py", "get(timeout=5)", "caller.py", "caller.py"),
        ("rows.py", "import os", "rows.py", "rows.py"),
        ("rows.py", "def g(): send(more[:MAX_ROWS])", "rows.py", "caps.py rows.py"),
        ("caps.py", "MAX_JOBS = 4", "caps.py pages.py rows.py", "caps.py"),
        ("tools.py", "def tidy(): ...", "caller.py tools.py", "tools.py"),
        ("new.py", "class New:\n    def tidy(self, colour): ...", *["caller.py new.py"] * 2),
        ("new.py", "class New:\n    def sweep(self, colour): ...", "new.py", "new.py"),
    ],
)
def test_an_edit_links_and_decides_only_what_depends_on_it(
    repo, worked_on, path, added, linked, decided
):
    for name, source in PROGRAM.items():
        repo.write(name, source)
    repo.run("init")
    for paths in worked_on:
        paths.clear()
    repo.write(path, f"{PROGRAM.get(path, '')}\n{added}")
    repo.run("list")
    assert [sorted(paths) for paths in worked_on] == [linked.split(), decided.split()]


def test_even_the_rulings_of_one_file_are_stored(repo):
    repo.adopt("MAX_ROWS = 5")
    assert "a.py:MAX_ROWS" in repo.read(DECIDED)


def test_earlier_rulings_serve_only_for_the_same_sweep_and_vocabulary():
    earlier, edited = resolved({"a.py": "bind(port=7)"}), resolved({"a.py": "MAX_A = 7"})
    taught = Inventory(format=FORMAT, vocabulary={"limit": ["port"]})
    assert resolve(earlier.sweep, earlier.inventory, earlier).decisions is earlier.decisions
    assert list(resolve(edited.sweep, earlier.inventory, earlier).in_source) == ["a.py:MAX_A"]
    assert list(resolve(earlier.sweep, taught, earlier).in_source) == ["a.py:<module>/bind.port"]
