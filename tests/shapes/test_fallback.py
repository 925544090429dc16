import pytest

from support import found

MATCHES = [
    (
        'try:\n    WAIT = int(os.getenv("TIMEOUT", "30"))\nexcept ValueError:\n    WAIT = 10',
        ["environment WAIT = 30", "fallback WAIT = fallback=10"],
    ),
    (
        "def f(raw):\n    try:\n        timeout = float(raw)\n    except ValueError:\n"
        "        timeout = 5",
        ["fallback f/timeout = fallback=5"],
    ),
    (
        "def timeout(raw):\n    try:\n        return int(raw)\n    except ValueError:\n"
        "        return 5",
        ["fallback timeout/return = fallback=5"],
    ),
]
NEAR_MISSES = [
    "def f(raw):\n    try:\n        port = int(raw)\n    except ValueError:\n        port = 80",
    "def f(raw):\n    try:\n        timeout = int(raw)\n    except ValueError:\n"
    "        timeout = None",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(source) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(source) == []
