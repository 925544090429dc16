"""A site's line, its place in the file's order, and the comment that covers it."""

import pytest

from pytest_limits.errors import SourceError
from pytest_limits.scan.sweep.recording import record_of
from support import resolved
from tables import examples, sightings


@examples("""
    n = Field(
        le=9,
        order=5,
        default=7,
    )                           → 2: default=7, le=9; 3: 5
    n = Field(
        ge=0,
        le=9,
    )                           → 3: ge=0, le=9
""")
def test_a_site_stands_on_the_line_of_its_first_chosen_number(source, expected):
    assert [f"{seen.site.line}: {seen.site.figure}" for seen in sightings(source)] == expected


def test_a_value_that_opens_on_the_line_of_its_first_number_is_spanned_whole():
    [seen] = sightings("n = -(1 +\n2) * 60")
    assert seen.spans == [(1, 5, 2, 8)]


def test_a_default_is_spanned_with_its_change_of_unit():
    [seen] = sightings("n = int(getenv('MB', 5)) * 1024")
    assert seen.spans == [(1, 22, 1, 32)]


@examples("""
    n = Field(
        ge=2,  # NOT_A_LIMIT: a pair
        le=9,
    )                           → ge=2 under 2; le=9 under 0
    # NOT_A_LIMIT: outer
    use(
        7,  # NOT_A_LIMIT: inner
        9,
    )                           → 7 under 3; 9 under 1
    use(
        7,  # NOT_A_LIMIT: inner
        9,
    )  # NOT_A_LIMIT: outer     → 7 under 2; 9 under 4
""")
def test_the_innermost_comment_covers_each_part(source, expected):
    covered = [f"{seen.site.figure} under {seen.site.comment}" for seen in sightings(source)]
    assert covered == expected


def test_a_record_gives_back_the_sites_that_it_was_made_of():
    source = "SIZE = 7\n\nn = 0\nuse(wait=5)\nrows[9]  # NOT_A_LIMIT: fixed\n"
    record = resolved({"a.py": source}).sweep.records["a.py"]
    places = [(site.figure, site.line, site.comment) for site in record.sites]
    assert places == [("7", 1, 0), ("0", 3, 0), ("5", 4, 0), ("9", 5, 5)]
    assert record.sites[2].call.slot == "wait"
    assert list(record.named_figures) == ["SIZE", "n"]


@pytest.mark.parametrize(("levels", "is_refused"), [(900, False), (1100, True)])
def test_code_that_nests_too_deep_is_refused_though_it_holds_no_number(levels, is_refused):
    record = record_of("a.py", b"n = a" + b" + a" * levels, isolated=True)
    assert isinstance(record, SourceError) == is_refused
