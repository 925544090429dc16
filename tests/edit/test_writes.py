import errno
import os
import subprocess
import sys

import pytest

from pytest_limits.commands.update import run as update

TOOL = [sys.executable, "-m", "pytest_limits"]


@pytest.fixture
def drifted(repo):
    repo.adopt("MAX_A = 1\nMAX_B = 5\n")
    repo.append('[page]\npath = "limits.md"\n')
    repo.explain()
    repo.run("update")
    repo.write("b.py", "MAX_A = 1")
    repo.replace("a.py", "MAX_A = 1", "")
    return repo


@pytest.mark.parametrize("failing_write", [1, 2])
def test_a_full_disk_changes_no_file(drifted, monkeypatch, failing_write):
    before = drifted.read(), drifted.read("limits.md"), sorted(os.listdir())
    writes = []

    def fsync(descriptor):
        writes.append(descriptor)
        if len(writes) == failing_write:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    assert "No space left" in drifted.error("update")
    assert (drifted.read(), drifted.read("limits.md"), sorted(os.listdir())) == before


def test_a_kill_during_the_write_leaves_the_old_file_and_no_lock(drifted):
    before = drifted.read()
    script = (
        "import os, pytest_limits.cli as c; os.fsync = lambda _: os._exit(9); c.main(['update'])"
    )
    assert subprocess.run([sys.executable, "-c", script]).returncode == 9
    assert drifted.read() == before
    assert drifted.run("update").status == 0


def test_an_edit_made_during_an_update_is_not_overwritten(drifted, monkeypatch):
    reconcile = update.reconcile

    def edit_meanwhile(*arguments):
        drifted.append("# Typed just now.\n")
        return reconcile(*arguments)

    monkeypatch.setattr(update, "reconcile", edit_meanwhile)
    assert "edited meanwhile" in drifted.error("update")
    assert "# Typed just now." in drifted.read()


def test_two_updates_at_once_both_land(drifted):
    drifted.write("a.py", "MAX_C = 1\nMAX_D = 5\n")
    os.remove("b.py")
    moves = [("a.py:MAX_A", "a.py:MAX_C"), ("a.py:MAX_B", "a.py:MAX_D")]
    running = [subprocess.Popen([*TOOL, "update", "--move", *move]) for move in moves]
    assert sorted(each.wait() for each in running) == [0, 1]
    assert [entry["why"] for entry in drifted.entries.values()] == ["Because.", "Because."]


def test_an_inventory_that_is_a_link_stays_one(drifted):
    os.rename("limits.toml", "real.toml")
    os.symlink("real.toml", "limits.toml")
    assert drifted.run("update").status == 0
    assert os.path.islink("limits.toml")


def test_what_a_killed_write_left_is_cleared_away(drifted):
    drifted.write(".limits.toml.0123456789abcdef.tmp", "Half of it.")
    drifted.run("update")
    assert not [each for each in os.listdir() if each.endswith(".tmp")]
