"""A run that follows another gives the verdict that it would give alone."""

import pytest

FILES = {
    "a.py": "MAX_A = 5\n",
    "a.md": "At most <!-- limits:figure a.py:MAX_A -->5<!-- limits:end -->.\n",
    "q.rb": "wait 30\n",
    "empty.tf": "",
}


@pytest.fixture
def clean(repo):
    for path, content in FILES.items():
        repo.write(path, content)
    repo.inventory("""
        page.documents = ["a.md"]
        limits."a.py:MAX_A" = { figure = 5, why = "A." }
        unswept.queue = { figure = 30, path = "q.rb", contains = "wait 30", why = "B." }
        unswept.empty = { figure = 1, path = "empty.tf", why = "C." }
        unswept.nowhere = { figure = 2, why = "D." }
    """)
    return repo


def test_a_clean_report_is_repeated(clean):
    first = clean.run("check")
    assert first.status == 0
    assert clean.run("check") == first


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("a.py", "5", "6"),
        ("a.md", "5", "6"),
        ("q.rb", "30", "60"),
        ("limits.toml", '"A."', '""'),
    ],
)
def test_an_edit_to_any_input_fails_every_later_run(clean, path, old, new):
    assert clean.run("check").status == 0
    clean.replace(path, old, new)
    uncached = clean.run("check", "--no-cache")
    assert uncached.status == 1
    assert [clean.run("check"), clean.run("check")] == [uncached, uncached]


def test_an_empty_file_is_not_taken_for_a_missing_one(clean):
    clean.write(".gitignore", "empty.tf\n")
    assert clean.run("check").status == 0
    (clean.root / "empty.tf").unlink()
    assert clean.run("check").status == 1


def test_no_cache_leaves_no_trace(clean):
    assert clean.run("check", "--no-cache").status == 0
    assert not (clean.root / ".limits_cache").exists()


def test_a_read_that_moves_below_a_prefix_is_of_another_variable(repo):
    source = 'import environ\nenv = environ.Env()\n%s\nenv.prefix = "APP_"\n%s\n'
    read = 'MAX_JOBS = env.int("MAX_JOBS", default=4)'
    repo.adopt(source % (read, ""))
    assert repo.run("check").status == 0
    repo.write("a.py", source % ("", read))
    assert repo.run("check") == repo.run("check", "--no-cache")
    assert repo.findings() == ["changed a.py:MAX_JOBS"]
