"""A run that has a cache says what one without it says."""

import os

import pytest

LIMIT = "MAX_B = 2\n"


def findings_with_and_without_the_cache(repo):
    assert repo.run("check") == repo.run("check", "--no-cache")
    return repo.findings()


@pytest.mark.parametrize(
    ("path", "before", "after", "finding"),
    [
        ("b_test.py", f"{LIMIT}def test_b(): ...", LIMIT, "appeared b_test.py:MAX_B"),
        ("migrations/b.py", f"{LIMIT}def upgrade(): ...", LIMIT, "appeared migrations/b.py:MAX_B"),
        ("vendor/b.py", f"{LIMIT}# Copyright", LIMIT, "appeared vendor/b.py:MAX_B"),
        ("b.yaml", "port: 80", "timeout: 80", "appeared b.yaml"),
        ("b.html", "<input name=b>", "<input name=b maxlength=80>", "appeared b.html"),
    ],
)
def test_a_file_that_was_left_out_for_its_content_is_judged_again(
    repo, path, before, after, finding
):
    repo.inventory("""
        [sweep.exclude_if]
        test = ["*_test.py"]
        migration = ["migrations/"]
        vendored = ["vendor/"]
    """)
    repo.write("a.py", "")
    repo.write("a_test.py", "def test_a(): ...")
    repo.write(path, before)
    assert findings_with_and_without_the_cache(repo) == []
    repo.write(path, after)
    assert findings_with_and_without_the_cache(repo) == [finding]


def test_a_file_that_is_no_source_can_change_what_is_swept(repo):
    repo.inventory('[sweep.exclude_if]\nvendored = ["vendor/"]')
    repo.write("a.py", "")
    repo.write("vendor/b.py", LIMIT)
    repo.write("vendor/LICENSE", "")
    assert findings_with_and_without_the_cache(repo) == []
    os.remove("vendor/LICENSE")
    assert findings_with_and_without_the_cache(repo) == ["appeared vendor/b.py:MAX_B"]


@pytest.mark.parametrize(
    "narrowing",
    ['include = ["a.py"]', 'exclude = ["b_test.py"]', 'exclude_if = { test = ["*_test.py"] }'],
)
def test_a_wider_sweep_of_the_same_tree_is_listed_again(repo, narrowing):
    repo.inventory(f"[sweep]\n{narrowing}")
    repo.write("a.py", "")
    repo.write("b_test.py", f"{LIMIT}def test_b(): ...")
    assert findings_with_and_without_the_cache(repo) == []
    repo.inventory()
    assert findings_with_and_without_the_cache(repo) == ["appeared b_test.py:MAX_B"]


def test_a_listing_that_is_recalled_still_names_the_languages_left_out(repo):
    repo.inventory()
    repo.write("a.py", "")
    repo.write("b.ts", "")
    assert repo.findings() == repo.findings() == ["appeared b.ts"]


def test_the_same_bytes_are_read_once_for_each_format_and_reported_at_each_path(repo):
    repo.inventory('[sweep]\nlanguages = ["python", "config"]')
    for path in ("a.py", "b.py", "c.ini"):
        repo.write(path, "MAX_ROWS = int(2)\nTIMEOUT = 5")
    assert findings_with_and_without_the_cache(repo) == [
        "appeared a.py:MAX_ROWS", "appeared a.py:TIMEOUT",
        "appeared b.py:MAX_ROWS", "appeared b.py:TIMEOUT",
        "appeared c.ini:MAX_ROWS", "appeared c.ini:TIMEOUT",
    ]  # fmt: skip


def test_a_component_is_read_again_once_its_script_is_to_be_read_too(repo):
    repo.write("A.vue", "<script>const MAX_A = 5</script>")
    repo.inventory('[sweep]\nlanguages = ["markup"]')
    assert repo.findings() == ["appeared A.vue"]
    repo.inventory('[sweep]\nlanguages = ["markup", "typescript"]')
    assert findings_with_and_without_the_cache(repo) == ["appeared A.vue:MAX_A"]


def test_a_finding_follows_its_figure_to_a_new_line(repo):
    repo.inventory()
    repo.write("a.py", "MAX_A = 1")
    assert "1 | MAX_A = 1" in repo.run("check").out
    repo.write("a.py", "\n\nMAX_A = 1")
    assert "3 | MAX_A = 1" in repo.run("check").out


def test_a_file_that_cannot_be_read_is_an_error_every_time(repo):
    repo.adopt("MAX_A = 1")
    assert repo.run("check").status == 0
    repo.write("b.py", b"\xff")
    assert repo.error() == repo.error()
