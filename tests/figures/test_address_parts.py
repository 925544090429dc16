"""The parts of an address, and the patterns that match one."""

import pytest

from pytest_limits.figures import address


@pytest.mark.parametrize(
    ("whole", "scope", "name", "is_inline"),
    [
        ("src/a.py:MAX_ROWS", "", "MAX_ROWS", False),
        ("src/a.py:Pool.Idle.SIZE", "Pool.Idle", "SIZE", False),
        ("a.py:Client.fetch/session.get.timeout", "Client.fetch", "session.get.timeout", True),
        ("a:b/c.py:MAX_ROWS", "", "MAX_ROWS", False),
    ],
)
def test_an_address_has_a_scope_and_a_name(whole, scope, name, is_inline):
    assert address.scope_of(whole) == scope
    assert address.name_of(whole) == name
    assert address.is_inline(whole) is is_inline


def test_a_subject_is_the_nearest_three_names():
    assert address.subject(["app", "client", "session", "timeout"]) == "client.session.timeout"
    assert address.subject([]) == "value"


def test_the_names_of_a_subject_are_those_inside_its_brackets():
    assert address.subject_names("a.py:f/min(len(request.body))") == ["request", "body"]


@pytest.mark.parametrize(
    "typed", ["src/tools.py:A", " ./src/tools.py:A ", r".\src\tools.py:A", "src\tools.py:A"]
)
def test_an_address_may_be_typed_as_a_path_is(typed):
    assert address.normalised(typed) == "src/tools.py:A"


@pytest.mark.parametrize(
    ("pattern", "matches"),
    [
        ("src/[id]/a.py:Pool.SIZE", True), ("src/[id]/*:Pool.*", True), ("*:*", True),
        ("Pool.SIZE", True), ("SIZE", True), ("SI*", True), ("Pool.*", True),
        ("Pool", False), ("size", False), ("si*", False), ("S?Z*", False), ("[S]IZ*", False),
        ("a.py:Pool.SIZE", False), ("src/[id]/a.py:SIZE", False), ("src/*", False),
    ],
)  # fmt: skip
def test_a_pattern_is_an_address_or_a_name_and_its_only_wildcard_is_a_star(pattern, matches):
    assert address.matches(pattern, "src/[id]/a.py:Pool.SIZE") is matches
