import os
import shutil

import pytest


def test_staged_ignores_what_is_not_about_to_be_committed(committed):
    committed.write("scratch.py", "MAX_C = 3")
    committed.write("a.py", "MAX_A = 9")
    os.remove("lib/b.py")
    assert committed.run("check", "--staged").status == 0


def test_staged_sees_what_the_work_tree_hides(committed):
    committed.write("a.py", "MAX_A = 9")
    committed.git("add", "a.py")
    committed.run("update")
    committed.run("set", "a.py:MAX_A", "--why", "Because.")
    assert committed.run("check").status == 0
    committed.write("a.py", "MAX_A = 1")
    assert "1 | MAX_A = 9" in committed.run("check", "--staged").out


def test_staged_follows_the_index_that_git_commit_names(committed, monkeypatch):
    shutil.copy(".git/index", ".git/next-index")
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/next-index")
    committed.write("a.py", "MAX_A = 9")
    committed.git("add", "a.py")
    assert committed.run("check", "--staged").status == 1


def test_another_repositorys_index_is_not_ours(committed, monkeypatch, tmp_path):
    (tmp_path / "index").write_text("Some other repository's.")
    monkeypatch.setenv("GIT_INDEX_FILE", str(tmp_path / "index"))
    assert committed.findings() == []


def test_a_sparse_checkout_has_deleted_nothing(committed):
    before = committed.read()
    committed.git("sparse-checkout", "set", "other")
    assert not os.path.exists("lib/b.py")
    assert committed.run("update", "--prune").status == 0
    assert committed.read() == before


def test_a_link_that_is_checked_out_as_text(committed):
    os.symlink("../a.py", "lib/link.py")
    committed.commit()
    os.remove("lib/link.py")
    committed.git("-c", "core.symlinks=false", "checkout", "lib/link.py")
    assert committed.findings() == []


def test_colour_changes_no_diff(committed):
    committed.git("config", "color.ui", "always")
    assert committed.run("diff", "main", "--fail-on", "excluded,narrowed,removed").status == 0


@pytest.mark.parametrize("line", ["foo\\", "[z-a]", "[[:nope:]]", "!"])
def test_without_git_a_line_that_git_accepts_is_no_error(repo, line):
    repo.write("lib/.gitignore", f"{line}\nb.py\n")
    repo.write("lib/b.py", "MAX_B = 2")
    repo.adopt("MAX_A = 1")
    assert list(repo.entries) == ["a.py:MAX_A"]


def test_a_committed_cache_is_not_trusted(committed):
    committed.run("check")
    committed.git("add", "--force", ".limits_cache")
    before = committed.read(".limits_cache/sites")
    committed.write("a.py", "MAX_A = 9")
    assert committed.findings() == ["changed a.py:MAX_A"]
    assert committed.read(".limits_cache/sites") == before
