"""When a ``same_as`` holds."""

import pytest


def claim(repo, copy, original):
    """Adopts both lines, and says that the first is the same as the second."""
    repo.write("b.py", original)
    repo.adopt(copy)
    own, target = sorted(repo.entries)
    repo.write("limits.toml", repo.read().replace("inherited = true", f'same_as = "{target}"', 1))
    return own


@pytest.mark.parametrize(
    ("copy", "original", "holds"),
    [
        ("5", "Field(5, le=9)", True),
        ("9", "Field(5, le=9)", False),
        ("9", "Field(ge=5, le=9)", True),
        ("7", "Field(ge=5, le=9)", False),
        ("Field(le=9)", "9", True),
        ("Field(le=9)", "Field(5, le=9)", True),
        ("Field(lt=9)", "Field(5, le=9)", True),
        ("Field(lt=5)", "Field(5, le=9)", False),
        ("Field(le=5)", "Field(ge=5, le=9)", False),
        ("Field(ge=5, le=9)", "Field(ge=5, le=9)", True),
        ("Field(ge=9, le=5)", "Field(ge=5, le=9)", False),
        ("Field(ge=0, le=9)", "9", True),
        ("Field(ge=2, le=9)", "9", False),
        ("1", "Field(ge=1, le=9)", False),
        ("None", "None", True),
        ("None", "9", False),
        ("9", "None", False),
        ("2 * sdk.BASE", "2 * sdk.BASE", True),
        ("2 * sdk.BASE", "3 * sdk.BASE", False),
    ],
)
def test_a_bound_is_compared_with_bounds_and_a_default_with_the_default(
    repo, copy, original, holds
):
    own = claim(repo, f"MAX_A = {copy}", f"MAX_B = {original}")
    assert repo.findings() == ([] if holds else [f"uncoupled {own}"])


@pytest.mark.parametrize(
    ("copy", "original", "holds"),
    [
        ("TIMEOUT_MS = 5000", "TIMEOUT_S = 5", True),
        ("TIMEOUT = 5", "TIMEOUT_S = 5", True),
        ("MAX_CHARS = 5", "MAX_BYTES = 5", False),
        ("HOUR = 3600\nTTL = 2 * HOUR", "TTL = 7200", True),
        ("HOUR = 3600\nTTL = 2 * HOUR", "from sdk import HOUR\nTTL = 2 * HOUR", False),
        ("from sdk import HOUR\nTTL = 2 * HOUR", "HOUR = 3600\nTTL = 2 * HOUR", False),
        ("get(timeout=5), get(timeout=9)", "get(timeout=9), get(timeout=5)", True),
        ("get(timeout=5), get(timeout=9)", "TIMEOUT = 5", False),
        ("TIMEOUT = 5", "get(timeout=5), get(timeout=9)", False),
    ],
)
def test_units_convert_and_each_of_several_figures_counts(repo, copy, original, holds):
    own = claim(repo, copy, original)
    assert repo.findings() == ([] if holds else [f"uncoupled {own}"])


def test_the_finding_gives_both_figures_with_their_units(repo):
    claim(repo, "TIMEOUT_MS = 5", "TIMEOUT_S = 5")
    [finding] = repo.json("check")["findings"]
    assert (
        finding["message"] == "Its `same_as` is b.py:TIMEOUT_S, but this is 5 ms and that is 5 s."
    )


def test_an_original_that_has_vanished_is_one_finding(repo):
    claim(repo, "MAX_A = 5", "MAX_B = 5")
    repo.write("b.py", "")
    assert repo.findings() == ["vanished b.py:MAX_B"]


def test_a_check_of_sign_that_stands_alone_is_compared_like_any_number(repo):
    repo.write("a.py", "MAX_A = 5\ndef f(): assert n > 0")
    repo.inventory("""
        limits."a.py:MAX_A" = { figure = 5, why = "Because." }
        limits."a.py:f/n" = { figure = "> 0", same_as = "a.py:MAX_A" }
    """)
    assert repo.findings() == ["uncoupled a.py:f/n"]
