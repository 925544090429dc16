"""Which files a sweep lists: by `include`, `exclude`, languages and ignore files."""

import os

import pytest

from pytest_limits.repository.project import Project
from pytest_limits.scan.sweep.files import Scope, includes, listing_of, tree_of
from pytest_limits.scan.sweep.ignoring import excluder

LIMIT = "MAX_ROWS = 5\n"


def swept_paths(repo):
    return sorted({figure["path"] for figure in repo.json("list")["figures"]})


def listing(files, *languages):
    return listing_of(files, Scope(languages=languages), lambda path: files[path].encode())


@pytest.mark.parametrize(
    ("included", "inside", "outside"),
    [
        (".", "src/a.py", "../a.py"),
        ("./", "a.py", "../a.py"),
        ("./src/", "src/deep/a.py", "src2/a.py"),
        ("a.py", "a.py", "src/a.py"),
        ("..", "a.py", "../../a.py"),
        ("..", "../other/a.py", "../../other/a.py"),
        ("../common", "../common/a.py", "common/a.py"),
        ("tool_*.py", "tool_a.py", "a.py"),
        ("apps/*/src", "apps/web/src/a.py", "apps/web/a.py"),
        ("app/[id]", "app/[id]/a.py", "app/i/a.py"),
    ],
)
def test_include_names_a_folder_a_file_or_a_wildcard(included, inside, outside):
    assert includes(included, inside)
    assert not includes(included, outside)


@pytest.mark.parametrize(
    ("patterns", "path", "excluded"),
    [
        (["gen/"], "src/gen/deep/gen/a.py", "src/gen/"),
        (["gen/ "], "gen/a.py", "gen/"),
        (["a.py/"], "a.py", ""),
        (["/gen"], "src/gen/a.py", ""),
        (["src/gen"], "src/gen/a.py", "src/gen/"),
        (["src/gen"], "web/src/gen/a.py", ""),
        (["src/**/a.py"], "src/b/c/a.py", "src/b/c/a.py"),
        (["*.py", "!a.py"], "src/a.py", ""),
        (["!a.py", "*.py"], "src/a.py", "src/a.py"),
        (["*.py", "!/src/a.py"], "src/a.py", ""),
        (["*.py", "!/src"], "src/a.py", "src/a.py"),
        (["*/"], "a.py", ""),
        (["a.py", "", "# A comment."], "a.py", "a.py"),
    ],
)
def test_exclude_takes_the_outermost_match_of_its_last_pattern(patterns, path, excluded):
    match = excluder(patterns)(path)
    assert (match.path if match else "") == excluded


def test_an_exclude_that_is_no_pattern_is_an_error(repo):
    repo.write("a.py", LIMIT)
    repo.inventory('[sweep]\nexclude = ["[z-a]"]')
    assert "[sweep] exclude: '[z-a]' is no valid pattern" in repo.error()


def test_files_are_listed_once_in_order_whatever_the_order_of_the_languages():
    files = dict.fromkeys(["c.py", "b.ts", "a.pyw", "a.rs"], "")
    assert listing(files, "typescript", "python", "python").files == ["a.pyw", "b.ts", "c.py"]


def test_code_that_is_left_unlisted_is_named_but_other_files_only_if_they_hold_a_limit():
    files = {
        "a.ts": "",
        "limit.yaml": "port: 80\ntimeout: 5",
        "harmless.yaml": "port: 80",
        "unsure.yaml": "answer: 42",
        "broken.yaml": "timeout: [5",
        "limit.html": "<input name=a maxlength=80>",
        "harmless.html": "<p>5 rows</p>",
    }
    assert listing(files, "python").unlisted == {
        "typescript": ["a.ts"], "config": ["limit.yaml"], "markup": ["limit.html"],
    }  # fmt: skip


def test_a_component_is_unlisted_typescript_only_if_it_has_a_script():
    files = {"A.vue": "<script>a()</script>", "B.vue": "<p></p>"}
    assert listing(files, "markup").unlisted == {"typescript": ["A.vue"]}
    assert listing(files, "markup", "typescript").unlisted == {}
    assert listing(files, "markup", "typescript").files == ["A.vue", "B.vue"]


@pytest.mark.parametrize("with_git", [True, False])
def test_installed_packages_are_not_swept_even_if_they_are_tracked(repo, with_git):
    repo.inventory('sweep.exclude_if.vendored = ["node_modules/", "site-packages/"]')
    repo.write("venv/pyvenv.cfg", "")
    repo.write("conda/conda-meta/history", "")
    for folder in (".", "venv", "venv/a/b", "conda/bin", "lib/site-packages", "web/node_modules/a"):
        repo.write(f"{folder}/a.py", LIMIT)
    if with_git:
        repo.commit()
    assert swept_paths(repo) == ["a.py"]


@pytest.mark.parametrize("folder", [".", "service"])
def test_a_project_that_is_its_own_environment_is_swept(repo, monkeypatch, folder):
    repo.commit()
    repo.write(f"{folder}/limits.toml", "format = 3")
    repo.write(f"{folder}/pyvenv.cfg", "")
    repo.write(f"{folder}/a.py", LIMIT)
    monkeypatch.chdir(folder)
    assert swept_paths(repo) == ["a.py"]


def test_an_inventory_in_a_folder_sweeps_that_folder_alone(repo, monkeypatch):
    repo.commit()
    repo.write("service/limits.toml", "format = 3")
    for path in ("a.py", "service/b.py", "service2/c.py"):
        repo.write(path, LIMIT)
    monkeypatch.chdir("service")
    assert swept_paths(repo) == ["b.py"]


def test_the_inventory_is_no_configuration_even_behind_a_link(repo):
    inventory = 'format = 3\nsweep.languages = ["config"]\nunswept.a.figure = "5s"'
    repo.write("caps.toml", inventory)
    repo.write("copy.toml", inventory)
    os.symlink("caps.toml", "limits.toml")
    assert repo.findings() == ["appeared copy.toml:unswept.a.figure", "unexplained unswept.a"]


def test_without_git_an_ignore_file_speaks_for_its_own_folder_and_those_below(repo):
    repo.inventory()
    repo.write(".gitignore", "\ufeffout.py\n")
    repo.write("pkg/.gitignore", "/local.py\n")
    for path in ("local.py", "pkg/local.py", "pkg/deep/local.py", "pkg/deep/out.py"):
        repo.write(path, LIMIT)
    assert swept_paths(repo) == ["local.py", "pkg/deep/local.py"]


def test_as_in_git_an_ignore_file_that_is_a_link_says_nothing(repo):
    repo.inventory()
    repo.write("a.py", LIMIT)
    repo.write("patterns", "a.py\n")
    os.symlink("patterns", ".gitignore")
    assert swept_paths(repo) == ["a.py"]


def test_a_link_to_a_file_that_is_not_swept_is_swept_under_its_own_name(repo):
    repo.inventory()
    repo.write("bin/tool", LIMIT)
    os.symlink("bin/tool", "tool.py")
    repo.commit()
    assert swept_paths(repo) == ["tool.py"]


def test_a_link_to_a_folder_is_no_file_whatever_its_name(repo):
    repo.inventory()
    repo.write("lib/a.py", LIMIT)
    os.symlink("lib", "chart.py")
    assert swept_paths(repo) == ["lib/a.py"]


def test_a_tracked_folder_that_became_a_file_holds_nothing(repo):
    repo.inventory()
    repo.write("a.py", LIMIT)
    repo.write("lib/b.py", LIMIT)
    repo.commit()
    os.remove("lib/b.py")
    os.rmdir("lib")
    repo.write("lib", "")
    assert swept_paths(repo) == ["a.py"]


@pytest.mark.parametrize("path", ["a\\b.py", "a\tb.py", " a.py"])
def test_a_name_that_no_address_can_hold_is_an_error(repo, path):
    repo.inventory()
    repo.write(path, LIMIT)
    assert "has a name that an address cannot hold" in repo.error()


def test_a_file_may_hold_8_mib(repo):
    repo.inventory('[sweep]\nlanguages = ["markup"]')
    repo.write("a.html", b" " * (8 * 1024**2))
    assert repo.findings() == []


def test_a_file_that_is_put_back_into_a_sparse_checkout_is_read_as_it_stands(repo):
    repo.write("lib/b.py", LIMIT)
    repo.adopt("")
    repo.commit()
    repo.git("update-index", "--skip-worktree", "lib/b.py")
    repo.write("lib/b.py", "MAX_ROWS = 6")
    assert repo.findings() == ["changed lib/b.py:MAX_ROWS"]


def test_every_include_must_lie_inside_the_repository(repo):
    repo.write("a.py", LIMIT)
    repo.inventory('[sweep]\ninclude = [".", "../other"]')
    assert "../other: leads outside the repository" in repo.error()


def test_without_git_a_folder_that_is_ignored_or_installed_is_not_even_entered(repo):
    repo.write(".gitignore", "out/\n")
    for path in ("a.py", "out/a.py", "node_modules/a.js", "venv/pyvenv.cfg", "other/.git"):
        repo.write(path, "")
    assert sorted(tree_of(Project.at(repo.root / "limits.toml"))) == [".gitignore", "a.py"]
