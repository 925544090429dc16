"""What ``init`` guards from where it is run, and what it tells the user."""

import pytest

from pytest_limits.scan.readers.language import Language

LIMIT = "MAX_ROWS = 5\n"


@pytest.fixture
def _no_extras(monkeypatch):
    monkeypatch.setattr(Language, "is_installed", property(lambda self: not self.modules))


def guarded_paths(repo, inventory):
    return [row["path"] for row in repo.json("list", "--file", inventory)["figures"]]


def test_it_says_what_it_wrote_and_what_comes_next(repo):
    repo.write("a.py", f"{LIMIT}TIMEOUT_S = 7\nEXIT_USAGE = 2")
    assert repo.run("init").out.splitlines() == [
        "Wrote limits.toml: 2 entries and 1 exclusion, from 1 file.",
        "No entry needs a reason until it changes.",
        "Check the [sweep] patterns and [NOT_A_LIMIT]: what they leave out is not guarded.",
        "Next: commit it, add `pytest-limits check` to CI, and run `pytest-limits review`.",
    ]
    assert "include" not in repo.data["sweep"]


@pytest.mark.parametrize(
    ("path", "gate"),
    [
        ("test_a.py", "pytest -p limits"), ("tests/test_a.py", "pytest -p limits"),
        ("a_test.py", "pytest -p limits"), ("latest_a.py", "pytest-limits check"),
        ("test_data/a.py", "pytest-limits check"), ("test_a.pyi", "pytest-limits check"),
    ],
)  # fmt: skip
def test_it_advises_pytest_only_if_pytest_has_something_to_collect(repo, path, gate):
    repo.write("a.py", LIMIT)
    repo.write(path, "def test_it(): pass")
    assert f"add `{gate}` to CI" in repo.run("init").out


def test_its_advice_names_an_inventory_that_would_not_be_found(repo):
    repo.write("a.py", LIMIT)
    assert repo.run("init", "--file", "my caps.toml").out.splitlines()[-1] == (
        "Next: commit it, add `pytest-limits check --file 'my caps.toml'` to CI, "
        "and run `pytest-limits review --file 'my caps.toml'`."
    )


def test_it_points_out_constants_in_five_files_or_more_with_the_commonest_first(repo):
    sources = {"MAX_RARE = 5": 4, "MAX_USUAL = 5": 5, "EXIT_USAGE = 2": 6, "get(timeout=5)": 6}
    for number in range(6):
        lines = (line for line, files in sources.items() if number < files)
        repo.write(f"m{number}.py", "\n".join(lines))
    assert repo.run("init").out.splitlines()[3:-1] == [
        "These names repeat. If one is no limit, a single line under [NOT_A_LIMIT] covers it:",
        "  EXIT_USAGE, in 6 files",
        "  MAX_USUAL, in 5 files",
    ]


def test_it_points_out_ten_names_at_most(repo):
    for number in range(5):
        repo.write(f"m{number}.py", "\n".join(f"MAX_{letter} = 5" for letter in "ABCDEFGHIJK"))
    assert repo.run("init").out.count(", in 5 files") == 10


def test_what_it_cannot_adopt_is_reported_and_fails(repo):
    repo.write("a.py", "run()  # NOT_A_LIMIT: covers nothing")
    result = repo.run("init")
    assert result.status == 1
    assert "`pytest-limits review`.\n\na.py:1: stale-exclusion: " in result.out


def test_with_only_tests_there_is_nothing_to_adopt(repo):
    repo.write("tests/test_a.py", LIMIT)
    repo.write("package.json", "{}")
    assert repo.error("init") == (
        f"error: found no source to sweep in {repo.root}. "
        "It leaves out test files, such as tests/test_a.py.\n"
    )
    assert not (repo.root / "limits.toml").exists()


def test_configuration_alone_is_enough(repo):
    repo.adopt("timeout: 30", "app.yaml")
    assert list(repo.entries) == ["app.yaml:timeout"]


@pytest.mark.usefixtures("_no_extras")
def test_if_no_code_can_be_read_it_asks_for_the_extra(repo):
    repo.write("app.yaml", "timeout: 30")
    repo.write("a.ts", "const MAX_ROWS = 5;")
    assert repo.error("init").endswith(" Install the extra pytest-limits[typescript].\n")


@pytest.mark.usefixtures("_no_extras")
def test_code_that_cannot_be_read_is_excluded_so_that_the_gate_passes(repo):
    repo.write("a.ts", "const MAX_ROWS = 5;")
    repo.adopt(LIMIT)
    assert "*.ts" in repo.data["sweep"]["exclude"]


def test_a_broken_link_in_the_inventorys_place_is_not_written_through(repo):
    repo.write("a.py", LIMIT)
    (repo.root / "limits.toml").symlink_to("missing.toml")
    assert repo.run("init").status == 2
    assert not (repo.root / "missing.toml").exists()


@pytest.mark.parametrize(
    ("start", "inventory"), [("repo/web", "../api/limits.toml"), (".", "repo/api/limits.toml")]
)
def test_run_from_beside_it_or_outside_the_repository_it_guards_its_own_folder(
    repo, monkeypatch, start, inventory
):
    for path in ("api/a.py", "web/b.py"):
        repo.write(path, LIMIT)
    repo.commit()
    monkeypatch.chdir(repo.root.parent / start)
    assert repo.run("init", "--file", inventory).status == 0
    assert guarded_paths(repo, inventory) == ["a.py"]


@pytest.mark.parametrize(
    ("pattern", "left"),
    [
        ("/old/", ["../src/old/b.py"]),
        ("src/old/", ["../old/a.py"]),
        ("old/", []),
        ("**/old/b.py", ["../old/a.py"]),
    ],
)
def test_an_exclude_is_meant_from_where_init_is_run(repo, pattern, left):
    for path in ("old/a.py", "src/old/b.py", "ci/c.py"):
        repo.write(path, LIMIT)
    repo.commit()
    assert repo.run("init", "--file", "ci/limits.toml", "--exclude", pattern).status == 0
    assert guarded_paths(repo, "ci/limits.toml") == [*left, "c.py"]


def test_list_before_init_leaves_nothing_behind(repo):
    repo.write("a.py", LIMIT)
    assert "MAX_ROWS = 5" in repo.run("list").out
    assert [path.name for path in repo.root.iterdir()] == ["a.py"]
