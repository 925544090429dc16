import subprocess
import sys

import pytest

LIMIT = "MAX_ROWS = 5\n"


def swept_paths(repo):
    return sorted({each["path"] for each in repo.json("list")["figures"]})


@pytest.mark.parametrize("with_git", [True, False])
def test_only_the_trees_own_ignore_files_hide_code(repo, with_git):
    if with_git:
        repo.commit()
        repo.write(".git/info/exclude", "mine.py\n")
    repo.inventory()
    repo.write(".gitignore", "out/\n*_gen.py\n")
    repo.write("pkg/.gitignore", "!kept_gen.py\nlocal.py\n")
    repo.write("env/pyvenv.cfg", "")
    repo.write("nested/a.py", LIMIT)
    repo.git("init", "nested")
    swept = ["local.py", "mine.py", "pkg/kept_gen.py"]
    for path in [
        *swept,
        "out/a.py",
        "a_gen.py",
        "pkg/local.py",
        "env/bin/a.py",
        "node_modules/a.py",
    ]:
        repo.write(path, LIMIT)
    assert swept_paths(repo) == swept


def test_a_tracked_file_is_swept_even_if_ignored_and_a_deleted_one_is_not(repo):
    repo.inventory()
    repo.write("a.py", LIMIT)
    repo.write("b.py", LIMIT)
    repo.commit()
    repo.write(".gitignore", "a.py\n")
    (repo.root / "b.py").unlink()
    assert swept_paths(repo) == ["a.py"]


def test_include_exclude_and_skip_shapes(repo):
    repo.inventory(r"""
        [sweep]
        include = ["src/", "tool.py"]
        exclude = ['src\gen\']
        skip_shapes = ["pause"]
    """)
    for path in ("src/a.py", "src/gen/b.py", "tool.py", "other.py"):
        repo.write(path, LIMIT)
    repo.write("src/sleepy.py", "time.sleep(1)")
    assert swept_paths(repo) == ["src/a.py", "tool.py"]


@pytest.mark.parametrize(
    "patterns",
    [
        ["gen/**", "!gen/keep.py"],
        ["gen/", "!gen/keep.py"],
        ["gen/**/"],
        ["gen/*", "!gen/deep/"],
        ["*", "!*/", "!keep.py"],
        ["deep", "!/gen/deep/"],
        ["/a.py", "**/deep/*.py"],
    ],
)
def test_exclude_means_what_it_means_to_git(repo, patterns):
    repo.commit()
    for path in ("a.py", "keep.py", "gen/a.py", "gen/keep.py", "gen/deep/a.py", "x/deep/keep.py"):
        repo.write(path, LIMIT)
    repo.inventory(f"[sweep]\nexclude = {patterns}")
    kept = repo.git("ls-files", "--others", *(f"--exclude={each}" for each in patterns), "*.py")
    assert swept_paths(repo) == kept.split()


def test_an_include_whose_files_are_all_deleted_is_an_error(repo):
    repo.write("src/a.py", LIMIT)
    repo.inventory('[sweep]\ninclude = ["src"]')
    repo.commit()
    (repo.root / "src").rename(repo.root / "lib")
    assert 'include "src" matches no' in repo.error("update")


def test_paths_are_relative_to_the_inventory_from_any_folder(repo, monkeypatch):
    repo.commit()
    repo.write("service/limits.toml", 'format = 3\n[sweep]\ninclude = [".", "../common"]')
    for path in ("service/app/a.py", "common/b.py", "elsewhere/c.py"):
        repo.write(path, LIMIT)
    monkeypatch.chdir(repo.root / "service/app")
    assert swept_paths(repo) == ["../common/b.py", "app/a.py"]


def test_the_search_for_an_inventory_stops_at_the_repository(repo):
    repo.commit()
    repo.write("../limits.toml", "format = 3")
    assert "pytest-limits init" in repo.error()


def test_an_include_that_matches_nothing_is_an_error(repo):
    repo.write("a.py", LIMIT)
    repo.inventory('[sweep]\ninclude = [".", "scr"]')
    assert 'include "scr" matches no python source' in repo.error()


@pytest.mark.parametrize(
    "content",
    [
        b"\xef\xbb\xbfMAX_ROWS = 5\n",
        "# -*- coding: latin-1 -*-\né = 'é'; MAX_ROWS = 5\n".encode("latin-1"),
        b"if x:\r\n\tMAX_ROWS = 5\r\n",
        b"x = 1\rMAX_ROWS = 5\r",
        b"\x0c\nx = '\x0c\xe2\x80\xa8'\nMAX_ROWS = 5",
        b"x = '\\d'\nMAX_ROWS = 5\n",
    ],
)
def test_ordinary_files_give_the_ordinary_result(repo, content):
    repo.adopt(content)
    assert repo.entries["a.py:MAX_ROWS"]["figure"] == "5"


def test_unusual_names(repo):
    path = "my app/[v1]: größe.py"
    repo.adopt("def größe(timeout=5): ...", path)
    repo.replace(path, "5", "6")
    assert repo.findings() == [f"changed {path}:größe/timeout"]


def test_swept_code_is_never_imported(repo):
    for name in ("tomllib.py", "json.py", "libcst.py"):
        repo.write(name, "type A = int\nopen('ran', 'w')\n")
    done = subprocess.run([sys.executable, "-m", "pytest_limits", "init"], capture_output=True)
    assert done.returncode == 0
    assert not (repo.root / "ran").exists()
