import pytest

from pytest_limits.figures.direction import directions


@pytest.mark.parametrize(
    ("name", "old", "new", "sense", "expected"),
    [
        ("MAX_ROWS", "50", "80", "", {"looser"}),
        ("get.timeout", "30", "5", "", {"tighter"}),
        ("MIN_LENGTH", "8", "12", "", {"tighter"}),
        ("MAX_ROWS", "None", "5", "", set()),
        ("MAX_ROWS", "inf", "5", "", {"tighter"}),
        ("k", "le=10", "lt=10", "", {"tighter"}),
        ("k", "ge=1", "ge=1, le=5", "", {"tighter"}),
        ("k", "ge=2, le=10", "ge=3, le=20", "", {"looser", "tighter"}),
        ("text", "first=100", "first=200", "", {"looser"}),
        ("len(a)", "> 100", "> 200", "refuses", {"looser"}),
        ("len(a)", "> 100", ">= 100", "refuses", {"tighter"}),
        ("len(a)", "< 8", "< 12", "refuses", {"tighter"}),
        ("attempts", "< 3", "< 5", "admits", {"looser"}),
        ("len(a)", "> 100", "> 200", "", set()),
        ("max(asked)", "floor=5", "floor=9", "", {"tighter"}),
        ("MAX_JOBS", "floor=5", "floor=9", "", set()),
        ("WORKERS", "5", "floor=5", "", set()),
        ("POLL_INTERVAL", "1", "2", "", set()),
        ("RATE_LIMIT_WINDOW", "1", "2", "", set()),
        ("MAX_ROWS", "5", "0", "", set()),
        ("MAX_ROWS", "2 * A", "3 * A", "", set()),
        ("k", "default=3, le=10", "default=4, le=10", "", set()),
    ],
)
def test_a_direction_is_given_only_where_it_is_certain(name, old, new, sense, expected):
    assert directions(old, new, name, sense) == expected
