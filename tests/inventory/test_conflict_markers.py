"""Reading the two sides, and the base, out of git's conflict markers."""

import pytest

from pytest_limits.repository.conflicts import side_of, without_moot_conflicts

PLAIN = "<<<<<<< HEAD\nours\n=======\ntheirs\n>>>>>>> topic\n"
DIFF3 = "<<<<<<< HEAD\nours\n||||||| 1a2b\nbase\n=======\ntheirs\n>>>>>>> topic\n"


@pytest.mark.parametrize(
    ("text", "sides"),
    [
        (f"a\n{PLAIN}z\n", ["a\nours\nz\n", "a\ntheirs\nz\n", None]),
        (DIFF3 + DIFF3, ["ours\nours\n", "theirs\ntheirs\n", "base\nbase\n"]),
        (DIFF3 + PLAIN, ["ours\nours\n", "theirs\ntheirs\n", None]),
        (DIFF3.replace("\n", "\r\n"), ["ours\r\n", "theirs\r\n", "base\r\n"]),
        ("<<<<<<<\n=======\ntheirs\n>>>>>>>", ["", "theirs\n", None]),
        ("No conflict.\n", [None, None, None]),
        ("A heading\n=======\n", [None, None, None]),
        (f"# {PLAIN}", [None, None, None]),
        (f"<{PLAIN}", [None, None, None]),
        (PLAIN.replace("=======", "========"), [None, None, None]),
    ],
)
def test_a_side_is_known_only_if_every_conflict_shows_it(text, sides):
    assert [side_of(text, side) for side in ("ours", "theirs", "base")] == sides


@pytest.mark.parametrize("conflict", [PLAIN, DIFF3])
def test_only_a_conflict_whose_sides_agree_is_dissolved(conflict):
    moot = conflict.replace("theirs", "ours")
    assert without_moot_conflicts(f"a\n{moot}b\n{conflict}") == f"a\nours\nb\n{conflict}"
