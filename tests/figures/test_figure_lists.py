"""Of several figures at one address, the order does not matter and the count does."""

import pytest

from pytest_limits.figures.figure_lists import listed, same_figures, stored, without


@pytest.mark.parametrize(
    ("others", "are_same"),
    [(["5", "1024"], True), (["2**10", "5.0"], True), (["5"], False), (["5", "5", "1024"], False)],
)
def test_lists_agree_by_value_and_count(others, are_same):
    assert same_figures(["5", "1024"], others) is are_same


def test_a_figure_is_taken_out_once_for_each_time_that_it_is_given():
    assert without(["5", "1024", "5", "7"], ["2**10", "5", "9"]) == ["5", "7"]


def test_one_figure_is_stored_alone_and_several_as_a_list():
    assert stored(("5",)) == "5"
    assert stored(("5", "7")) == ["5", "7"]


def test_figures_in_a_line_are_not_joined_as_parts_are():
    assert listed(["ge=1, le=5", "7"]) == "ge=1, le=5; 7"
