import pytest

from support import found, in_function

MATCHES = [
    ("time.sleep(0.5)", ["pause f/time.sleep = 0.5"]),
    ("asyncio.sleep(delay=2)", ["pause f/asyncio.sleep = 2"]),
    ("sleep(random.uniform(1, 3))", ["pause f/sleep = min=1, max=3"]),
    ("delay = random.uniform(1, 8)", ["pause f/delay = min=1, max=8"]),
]
NEAR_MISSES = [
    "asyncio.sleep(0)",
    "time.sleep(delay)",
    "time.sleep(POLL_INTERVAL)",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(in_function(source)) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(in_function(source)) == []
