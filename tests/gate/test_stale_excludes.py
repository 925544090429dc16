"""An anchored `exclude` must match something, and follows its files if they have moved."""

import json

import pytest


def stale(repo, pattern, files, inventory=""):
    for path in ("a.py", *files):
        repo.write(path, "")
    repo.inventory(f"sweep.exclude = [{json.dumps(pattern)}]\n{inventory}")
    findings = repo.json("check")["findings"]
    return [finding["message"] for finding in findings if finding["address"] == pattern]


@pytest.mark.parametrize(
    "pattern",
    [
        *("/pkg", "/pkg/", "pkg/made", "/pkg/made/", "/pkg/made/ ", "/pkg/made/one.py"),
        *("/pkg/*/one.py", "/pkg/made/*.py", "/pkg/made/on?.py", "/pkg/made/[no]ne.py", "/*/made/"),
        r"/pkg/made/one\.py",
    ],
)
def test_one_that_matches_a_file_or_a_folder_is_in_order(repo, pattern):
    assert stale(repo, pattern, ["pkg/made/one.py", "pkg/other.txt"]) == []


@pytest.mark.parametrize(
    "pattern", ["gone", "gone/", "gone/ ", "*.gone", "**/gone/x", "!/gone/x", "# see docs/gone"]
)
def test_one_that_is_not_anchored_need_not_match(repo, pattern):
    assert stale(repo, pattern, []) == []


@pytest.mark.parametrize(
    ("pattern", "files", "heir"),
    [
        ("/made/", ["src/made/one.py"], "/src/made/"),
        ("pkg/made", ["lib/made/one.py"], "/lib/made"),
        ("/pkg/one.py", ["lib/one.py"], "/lib/one.py"),
        ("/pkg/made/*.py", ["src/pkg/made/one.py"], "/src/pkg/made/*.py"),
        ("/pkg/made/*.py", ["pkg/made/one.txt", "lib/made/one.py"], "/lib/made/*.py"),
        ("/pkg/made/", ["src/pkg/made/one.py", "lib/made/one.py"], "/src/pkg/made/"),
        ("/old/made/", ["made/one.py"], "/made/"),
    ],
)
def test_it_is_followed_to_the_one_place_that_ends_most_like_it(repo, pattern, files, heir):
    message = f"This `exclude` pattern matches no file. It seems to have become {heir}."
    assert stale(repo, pattern, files) == [message]
    assert repo.run("update").status == 0
    assert repo.data["sweep"]["exclude"] == [heir]


@pytest.mark.parametrize(
    ("pattern", "files"),
    [
        ("/made/", []),
        ("/made/", ["src/homemade/one.py"]),
        ("/made/", ["src/made/one.py", "lib/made/one.py"]),
        ("/made/*.py", ["src/made/one.txt"]),
        ("/*.gone", ["src/one.gone"]),
    ],
)
def test_it_is_not_followed_on_a_guess(repo, pattern, files):
    assert stale(repo, pattern, files) == ["This `exclude` pattern matches no file."]


@pytest.mark.parametrize(
    "inventory",
    [
        'limits."src/made/one.py:MAX_A" = { figure = 5, why = "A." }',
        'NOT_A_LIMIT."src/made/one.py:ANSWER" = "the answer"',
    ],
)
def test_it_is_not_followed_to_a_place_that_was_guarded(repo, inventory):
    assert stale(repo, "/made/", ["src/made/one.py"], inventory) == [
        "This `exclude` pattern matches no file."
    ]
