"""The constants that a figure names, and the figure with their values filled in."""

import pytest

from pytest_limits.figures.expression import spell_expression
from pytest_limits.figures.figure_lists import names_in
from pytest_limits.figures.filling import value_of, with_values
from pytest_limits.figures.grammar import parse

CONSTANTS = {"BASE": "50", "SUM": "1 + 2", "ZERO": "0", "WAIT": "2min", "SIZE": "10MB"}


def named(name):
    return parse(CONSTANTS[name])[0].expression if name in CONSTANTS else None


def value(*figures):
    return spell_expression(value_of(figures, named))


@pytest.mark.parametrize(
    ("figure", "names"),
    [
        ("B * A + B", ("B", "A")),
        ("ge=-LOW, le=units.HIGH", ("LOW", "units.HIGH")),
        ("(B, timedelta(days=A))", ("B", "A")),
        ("B if large else A", ("B", "A")),
        ("(None, inf, ..., 5, 10MB)", ()),
    ],
)
def test_each_constant_is_named_once_in_its_order(figure, names):
    assert names_in(figure) == names


@pytest.mark.parametrize(
    ("figure", "filled"),
    [
        ("> BASE", "> 50"),
        ("ge=-BASE, le=OTHER", "ge=-50, le=OTHER"),
        ("SUM * BASE", "(1 + 2) * 50"),
        ("(BASE, timedelta(days=BASE))", "(50, timedelta(days=50))"),
        ("BASE if ... else 5", "50 if ... else 5"),
        ("BASE / ZERO", "BASE / ZERO"),
    ],
)
def test_known_constants_are_filled_in_unless_that_leaves_no_figure(figure, filled):
    assert with_values(figure, named) == filled


@pytest.mark.parametrize(
    ("figure", "expected"),
    [
        ("2 * BASE", "100"),
        ("BASE - 50", "0"),
        ("-BASE", "-50"),
        ("BASE / 100", "1 / 2"),
        ("2 * WAIT", "timedelta(seconds=240)"),
        ("2 * SIZE", "2 * 10MB"),
        ("BASE * OTHER", "50 * OTHER"),
        ("BASE / ZERO", "BASE / ZERO"),
        ("2**128 - 1", str(2**128 - 1)),
        ("2**128", hex(2**128)),
    ],
)
def test_a_constants_value_is_folded_where_it_is_a_plain_amount(figure, expected):
    assert value(figure) == expected


def test_a_field_with_bounds_gives_its_default():
    assert value("default=3, ge=1, le=10") == "3"


def test_a_bound_without_a_default_gives_that_bound():
    assert value("max_length=80") == "80"


def test_a_constant_that_is_set_twice_has_each_of_its_values():
    assert value("50", "60", "BASE") == "50 if ... else 60"


def test_a_constant_without_figures_has_no_value():
    assert value_of([], named) is None


def test_a_value_that_would_grow_past_200_characters_keeps_its_names():
    name = "A" * (200 - len("50 * "))
    assert value(f"BASE * {name}") == f"50 * {name}"
    assert value(f"BASE * {name}A") == f"BASE * {name}A"
