"""What is read from git, in the states that a checkout can be in."""

import os
import shutil
import subprocess

import pytest

QUEUE = '[unswept.queue]\nfigure = "5"\npath = "queue.rb"\ncontains = "5"\nwhy = "Queue."\n'


def staged_findings(repo):
    findings = repo.json("check", "--staged")["findings"]
    return [f"{finding['kind']} {finding['address']}" for finding in findings]


def test_staged_needs_a_repository(repo):
    repo.adopt("MAX_A = 1\n")
    assert "--staged needs a git repository" in repo.error("check", "--staged")


def test_a_checkout_is_read_from_the_disk_where_git_is_not_installed(committed, monkeypatch):
    committed.write("a.py", "MAX_A = 9\n")
    monkeypatch.setenv("PATH", "")
    assert committed.findings() == ["changed a.py:MAX_A"]


def test_a_failure_of_git_is_an_error_and_not_an_empty_repository(committed):
    committed.write(".git/index", "Damaged.")
    assert "git ls-files failed: " in committed.error()


@pytest.mark.parametrize("variable", ["GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE"])
def test_the_hook_of_another_repository_does_not_redirect_git(
    committed, monkeypatch, tmp_path, variable
):
    committed.write("new.py", "MAX_C = 3\n")
    monkeypatch.setenv(variable, str(tmp_path / "other"))
    assert committed.findings() == ["appeared new.py:MAX_C"]


def test_a_file_monitor_that_the_repository_names_is_not_run(committed, tmp_path):
    committed.git("config", "core.fsmonitor", f"touch '{tmp_path}/ran' #")
    assert staged_findings(committed) == []
    assert not (tmp_path / "ran").exists()


def test_one_persons_own_ignore_file_hides_nothing(committed):
    committed.write("new.py", "MAX_C = 3\n")
    committed.write(".git/info/exclude", "new.py\n")
    assert committed.findings() == ["appeared new.py:MAX_C"]


def test_in_a_worktree_staged_follows_the_index_that_git_commit_names(
    committed, monkeypatch, tmp_path
):
    committed.git("worktree", "add", "../second")
    index = committed.root / ".git/worktrees/second/index"
    monkeypatch.setenv("GIT_INDEX_FILE", str(shutil.copy(index, index.with_name("next-index"))))
    (tmp_path / "second/a.py").write_text("MAX_A = 9\n")
    committed.git("-C", "../second", "add", "a.py")
    monkeypatch.chdir(tmp_path / "second")
    assert staged_findings(committed) == ["changed a.py:MAX_A"]


@pytest.mark.parametrize("option", ["--assume-unchanged", "--skip-worktree"])
def test_staged_ignores_an_edit_that_git_was_told_not_to_see(committed, option):
    committed.git("update-index", option, "a.py")
    committed.write("a.py", "MAX_A = 99\n")
    assert staged_findings(committed) == []


def test_staged_does_not_count_a_file_that_was_never_added(committed):
    committed.append(QUEUE)
    committed.commit()
    committed.write("queue.rb", "5")
    assert staged_findings(committed) == ["vanished unswept.queue"]


def test_staged_reads_a_file_in_git_that_the_work_tree_has_lost(committed):
    committed.write("queue.rb", "5")
    committed.append(QUEUE)
    committed.commit()
    os.remove("queue.rb")
    assert (staged_findings(committed), committed.findings()) == ([], ["vanished unswept.queue"])


def test_staged_does_not_take_a_link_or_a_submodule_for_source(committed):
    os.symlink("../a.py", "lib/link.py")
    committed.commit()
    os.remove("lib/link.py")
    committed.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},module.py")
    assert staged_findings(committed) == []


def test_an_untracked_file_is_no_link_whatever_its_name(committed):
    committed.write("120000 copy.py", "MAX_C = 3\n")
    assert committed.findings() == ["appeared 120000 copy.py:MAX_C"]


def test_content_that_git_lacks_is_an_error(committed):
    committed.git("update-index", "--add", "--cacheinfo", f"100644,{'1' * 40},absent.py")
    assert "git lacks the content of a file" in committed.error("check", "--staged")


def test_nothing_is_staged_while_a_conflict_is_open(committed):
    for branch in ("theirs", "ours"):
        committed.git("checkout", "-b", branch, "main")
        committed.write("notes.txt", branch)
        committed.commit()
    with pytest.raises(subprocess.CalledProcessError):
        committed.git("merge", "theirs")
    assert "notes.txt is not merged yet" in committed.error("check", "--staged")
    assert committed.findings() == []


@pytest.mark.parametrize(
    ("is_sparse", "options", "status"), [(False, [], 2), (False, ["--staged"], 0), (True, [], 0)]
)
def test_an_included_folder_that_only_git_has_counts_unless_it_was_deleted(
    repo, is_sparse, options, status
):
    repo.write("lib/b.py", "")
    repo.inventory('[sweep]\ninclude = ["lib"]\n')
    repo.commit()
    if is_sparse:
        repo.git("sparse-checkout", "set", "other")
    else:
        shutil.rmtree("lib")
    assert repo.run("check", *options).status == status


def test_the_rest_of_the_environment_reaches_git(committed, monkeypatch, tmp_path):
    monkeypatch.setenv("GIT_OBJECT_DIRECTORY", str(shutil.move(".git/objects", tmp_path)))
    os.remove("a.py")
    assert staged_findings(committed) == []
