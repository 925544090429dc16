"""Which side a part of a figure bounds, and whether anyone chose it."""

import pytest

from pytest_limits.figures.direction import directions
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.roles import is_sign_check, roles_in, side_of, values_in
from pytest_limits.figures.traits import Trait

UPPER = "le lt max maxItems exclusiveMaximum ceiling first last length min_items.max"
LOWER = "ge gt min min_length exclusiveMinimum floor max_items.min"


@pytest.mark.parametrize(
    ("roles", "side"), [(UPPER, "upper"), (LOWER, "lower"), ("default share max.plus", None)]
)
def test_the_last_name_of_a_role_gives_its_side(roles, side):
    assert [role for role in roles.split() if side_of(role) != side] == []


@pytest.mark.parametrize(
    ("role", "values"),
    [
        ("ge=", [0, 1]), ("min_length=", [0, 1]), (">= ", [0, 1]), ("< ", [0, 1]),
        ("gt=", [0]), ("exclusiveMinimum=", [0]), ("> ", [0]), ("<= ", [0]), ("le=", [0]),
        ("lt=", [0]), ("max_length=", []), ("== ", []), ("", []),
    ],
)  # fmt: skip
def test_a_bound_that_only_states_a_sign_or_non_emptiness_is_nobodys_choice(role, values):
    parts = {value: parse(f"{role}{value}")[0] for value in (-1, 0, 1, 2, "LOW")}
    assert [value for value, part in parts.items() if is_sign_check(part)] == values


def test_values_leave_out_roles_and_the_sign_checks_beside_them():
    assert values_in(["ge=0, le=10", "> 2 * 10"]) == values_in(["20", "10"])


def test_a_lone_sign_check_keeps_its_value():
    assert values_in(["ge=1"]) == values_in(["1"]) != values_in(["ge=0"])


def test_the_order_of_roles_does_not_matter():
    assert roles_in("le=10, ge=1") == roles_in("ge=2, le=5") == ["ge", "le"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("ge=1, le=5", "ge=1", {"looser"}),
        ("default=3", "default=3, le=5", {"tighter"}),
        ("ceiling=9", "floor=2, ceiling=9", {"tighter"}),
        ("max=5", "items.max=5", {"looser", "tighter"}),
    ],
)
def test_a_bound_that_comes_is_tighter_and_one_that_goes_is_looser(old, new, expected):
    assert directions(old, new, "rows") == expected


@pytest.mark.parametrize(("old", "new"), [("le=5", "default=3, le=5"), ("ceiling=9", "9")])
def test_a_default_that_comes_has_no_direction_and_nor_has_the_clamp_that_it_replaces(old, new):
    assert directions(old, new, "MAX_ROWS") == set()


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("MAX_DELAY", "5", "9", {"looser"}),
        ("WAIT_TIMEOUT", "5", "9", {"looser"}),
        ("TIMEOUT_MS", "5", "9", {"looser"}),
        ("GRACE", "5", "9", {"looser"}),
        ("ATTEMPTS", "5", "9", {"looser"}),
        ("RETRY_DELAY", "5", "9", set()),
        ("MIN_MAX_RATIO", "5", "9", set()),
        ("limits.rows", "5", "9", set()),
        ("min(timeout)", "ceiling=5", "ceiling=9", {"looser"}),
        ("max(timeout)", "floor=5", "floor=9", set()),
        ("MAX_ROWS", "ge=5", "ge=9", {"tighter"}),
        ("rows", "ge=0", "ge=5", {"tighter"}),
        ("rows", "le=5", "share=5", {"looser"}),
        ("rows", ">= 8, <= 20", ">= 8, <= 30", {"looser"}),
        ("TIMEOUT", "90s", "2min", {"looser"}),
        ("TIMEOUT", "90", "2min", set()),
        ("TIMEOUT", "60s", "1min", set()),
        ("TIMEOUT", "5", "-1", set()),
    ],
)
def test_a_role_or_else_the_name_says_which_way_is_looser(name, old, new, expected):
    assert directions(old, new, name) == expected


@pytest.mark.parametrize(
    ("old", "new", "traits", "expected"),
    [
        ("None", "5", Trait.UNLIMITED, {"tighter"}),
        ("5", "None", Trait.UNLIMITED, {"looser"}),
        ("None", "5", Trait.DECLARED, set()),
        ("length=5", "length=9", Trait.EXACT, set()),
        ("length=5", "length=9", Trait.DECLARED, {"looser"}),
    ],
)
def test_a_library_can_say_that_none_is_no_limit_or_a_length_exact(old, new, traits, expected):
    assert directions(old, new, "timeout", traits=traits) == expected
