import pytest

from support import found, in_function

MATCHES = [
    ("for attempt in range(3): pass", ["retry f/attempt = 3"]),
    ("for attempt in range(1, 4): pass", ["retry f/attempt = >= 1, < 4"]),
    ("for _ in range(50):\n    if ready(): break", ["retry f/attempts = 50"]),
    ("for delay in (1, 2, 4): pass", ["retry f/delay = (1, 2, 4)"]),
    ("delay *= 2", ["retry f/delay = factor=2"]),
    ("time.sleep(0.5 * 2**attempt)", ["retry f/backoff = 0.5 * 2**attempt"]),
]
NEAR_MISSES = [
    "for _ in range(3): draw()",
    "for i in range(8):\n    if bits[i]: return i",
    "timeout *= 1000",
    "area = 2**n",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(in_function(source)) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(in_function(source)) == []
