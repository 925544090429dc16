"""A shelf of the cache gives back what was put in, and writes little for a small change."""

from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_limits.repository.project import Project
from pytest_limits.scan.cache.folder import Folder
from pytest_limits.scan.cache.shelf import Shelf

MANY = {f"key{number}": b"line %d\n" % number for number in range(100)}


def opened(inputs=None):
    return Shelf(Folder(Project.at(Path("limits.toml"))), "shelf", inputs)


@settings(max_examples=30)
@given(st.lists(st.dictionaries(st.sampled_from([*MANY, "a b", "\n"]), st.booleans()), max_size=6))
def test_the_next_run_finds_the_last_lines(repo, rounds):
    for changes in rounds:
        lines = {key: line for key, line in MANY.items() if key not in changes}
        lines |= {key: b"changed\n" for key, is_kept in changes.items() if is_kept}
        opened().replace(lines)
        assert opened().lines == lines


@pytest.mark.parametrize(("changed", "is_rewritten"), [(1, False), (5, False), (20, True)])
def test_all_is_written_again_only_once_much_differs(repo, changed, is_rewritten):
    opened().replace(MANY)
    before = repo.read(".limits_cache/shelf")
    opened().replace(MANY | dict.fromkeys(list(MANY)[:changed], b"changed\n"))
    assert (repo.read(".limits_cache/shelf") != before) == is_rewritten


def test_changes_do_not_apply_to_what_another_run_has_written_meanwhile(repo):
    opened().replace(MANY)
    slow, other = opened(), dict.fromkeys(MANY, b"other\n")
    opened().replace(other)
    slow.replace(MANY | {"key1": b"changed\n"})
    assert opened().lines == other


def test_neither_file_serves_for_other_inputs(repo):
    opened("one").replace(MANY)
    opened("one").replace(MANY | {"key1": b"changed\n"})
    assert opened("another").lines == {}
