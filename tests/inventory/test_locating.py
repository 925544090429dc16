"""Which inventory a command finds, and which files it may read and write from there."""

import os
import stat

import pytest

from pytest_limits.repository.project import Project


@pytest.fixture
def adopted(repo):
    repo.adopt("MAX_A = 1\n")
    return repo


def test_the_nearest_inventory_above_the_working_directory_is_used(adopted, monkeypatch):
    adopted.write("lib/limits.toml", "format = 3\n")
    adopted.write("lib/deep/b.py", "MAX_B = 2\n")
    monkeypatch.chdir("lib/deep")
    assert adopted.findings() == ["appeared deep/b.py:MAX_B"]


@pytest.mark.parametrize(
    ("marker", "status"), [(".git/HEAD", 2), (".git", 2), (".git/notes", 0), (".gitkeep", 0)]
)
def test_the_search_stops_at_the_root_of_a_checkout(adopted, monkeypatch, marker, status):
    adopted.write(f"lib/{marker}", "")
    monkeypatch.chdir("lib")
    result = adopted.run("check")
    assert (result.status, "no limits.toml in" in result.err) == (status, bool(status))


@pytest.mark.parametrize("command", ["check", "update"])
def test_an_inventory_that_is_not_there_is_an_error(adopted, command):
    error = adopted.error(command, "--file", "other.toml")
    assert "other.toml: no such file. `pytest-limits init` writes one." in error


def test_a_broken_link_is_not_passed_over_for_an_inventory_further_up(adopted, monkeypatch):
    adopted.write("lib/b.py", "")
    os.symlink("gone.toml", "lib/limits.toml")
    monkeypatch.chdir("lib")
    assert "limits.toml: no such file" in adopted.error()


def test_a_checkout_inside_another_ends_at_its_own_root(repo, monkeypatch):
    repo.write("notes.txt", "wait = 5")
    repo.commit()
    repo.write("inner/a.py", "")
    repo.write("inner/limits.toml", 'format = 3\n[page]\npath = "../limits.md"\n')
    monkeypatch.chdir("inner")
    assert repo.run("page").status == 0
    repo.git("init", "inner")
    assert "../limits.md: leads outside the repository" in repo.error("page")


@pytest.mark.parametrize(
    ("path", "problem"),
    [
        ("../outside.txt", "../outside.txt: leads outside the repository"),
        ("link.txt", "link.txt: leads outside the repository"),
        ("folder", "folder: is not a regular file"),
        (r"a\u0000b", r"'a\x00b' is not a path"),
    ],
)
def test_a_path_must_lead_to_a_plain_file_in_the_repository(adopted, tmp_path, path, problem):
    (tmp_path / "outside.txt").write_text("5")
    os.symlink("../outside.txt", "link.txt")
    os.mkdir("folder")
    adopted.append(f'[unswept.queue]\nfigure = "5"\npath = "{path}"\ncontains = "5"\nwhy = "Q."\n')
    assert problem in adopted.error()


@pytest.mark.parametrize("path", ["gone.txt", "a.py/below.txt"])
def test_a_file_that_is_not_there_is_a_finding_and_no_error(adopted, path):
    adopted.append(f'[unswept.queue]\nfigure = "5"\npath = "{path}"\ncontains = "5"\nwhy = "Q."\n')
    assert adopted.findings() == ["vanished unswept.queue"]


def test_a_page_is_written_into_folders_that_are_not_there_yet(adopted):
    adopted.append('[page]\npath = "docs/deep/limits.md"\n')
    assert adopted.run("page").status == 0
    assert os.listdir("docs/deep") == ["limits.md"]


@pytest.mark.parametrize("mode", [0o600, 0o755])
def test_a_rewritten_file_keeps_its_mode(adopted, mode):
    os.chmod("limits.toml", mode)
    assert adopted.run("set", "a.py:MAX_A", "--why", "New.").status == 0
    assert stat.S_IMODE(os.stat("limits.toml").st_mode) == mode


def test_a_file_that_would_not_change_is_not_written(adopted):
    os.utime("limits.toml", (0, 0))
    assert adopted.run("update").status == 0
    assert os.stat("limits.toml").st_mtime == 0


def test_if_one_file_cannot_be_written_none_is_and_nothing_is_left_behind(adopted):
    adopted.append('[page]\npath = "a.py/limits.md"\n')
    adopted.run("check")
    before = adopted.read(), sorted(os.listdir())
    error = adopted.error("set", "a.py:MAX_A", "--why", "New.")
    assert "a.py/limits.md: cannot be written" in error
    assert (adopted.read(), sorted(os.listdir())) == before


def test_the_whole_new_text_is_on_the_disk_before_it_replaces_the_old(adopted, monkeypatch):
    synced = []
    old = adopted.read()
    monkeypatch.setattr(
        os,
        "fsync",
        lambda descriptor: synced.append((os.fstat(descriptor).st_size, adopted.read())),
    )
    adopted.run("set", "a.py:MAX_A", "--why", "New.")
    assert synced == [(os.path.getsize("limits.toml"), old)]


@pytest.mark.parametrize("name", [".limits.toml.backup.tmp", ".a.py.0123456789abcdef.tmp"])
def test_a_temporary_file_of_someone_elses_is_left_alone(adopted, name):
    adopted.write(name, "Mine.")
    adopted.run("set", "a.py:MAX_A", "--why", "New.")
    assert adopted.read(name) == "Mine."


@pytest.mark.parametrize(
    ("folder", "path", "from_root"),
    [
        (".", "src/a.py", "src/a.py"),
        (".", "docs/../a.py", "a.py"),
        ("ci", "a.py", "ci/a.py"),
        ("ci", "../src/a.py", "src/a.py"),
    ],
)
def test_a_path_is_given_to_git_from_the_root_and_in_its_plainest_form(
    tmp_path, folder, path, from_root
):
    assert Project(tmp_path / folder / "limits.toml", tmp_path).from_root(path) == from_root
