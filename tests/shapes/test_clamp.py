import pytest

from support import found, in_function

MATCHES = [
    ("use(min(t, 600))", ["clamp f/min(t) = ceiling=600"]),
    (
        "use(max(0.1, min(60, remaining)))",
        ["clamp f/max(remaining) = floor=0.1", "clamp f/min(remaining) = ceiling=60"],
    ),
    ("use(min(len(jobs), 4))", ["clamp f/min(len(jobs)) = ceiling=4"]),
    ("use(np.clip(gain, 2, 8))", ["clamp f/clip(gain) = floor=2, ceiling=8"]),
    ("timeout = max(1, asked)", ["clamp f/max(asked) = floor=1"]),
]
NEAR_MISSES = [
    "use(min(100, done / total * 100))",
    "use(max(0, n))",
    "use(max(1, n))",
    "use(min(1.0, p))",
    "use(max(norm, 1e-12))",
    "use(min(percent, 100))",
    "use(min(3, 4))",
    "use(min(n, MAX_ROWS))",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(in_function(source)) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(in_function(source)) == []
