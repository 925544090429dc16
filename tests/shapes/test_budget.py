import pytest

from support import found, in_function

MATCHES = [
    ("self.timeout += 30", ["budget f/timeout = plus=30"]),
    ("MAX_ROWS *= 100", ["budget f/MAX_ROWS = factor=100"]),
    ("deadline = time.monotonic() + 30", ["budget f/deadline = 30"]),
    ("cutoff = datetime.now() - timedelta(days=30)", ["budget f/cutoff = timedelta(days=30)"]),
    ("draft(budget * 0.4)", ["budget f/budget = share=0.4"]),
    ("run(timeout=timeout + 10)", ["budget f/timeout = plus=10"]),
    ("use(remaining - 60)", ["budget f/remaining = minus=60"]),
    ("use(wall_seconds / 4)", ["budget f/wall_seconds = divisor=4"]),
    ("get(timeout=base + 5)", ["budget f/base = plus=5"]),
    ("while time.time() < start_time + 3: pass", ["budget f/start_time = plus=3"]),
    ("use(token_limit=window - 256)", ["budget f/window = minus=256"]),
]
NEAR_MISSES = [
    "retries += 1; timeout /= 1000; offset += 4",
    "use(timeout * 1000, time.time() * 1e9, budget / 60)",
    "use(offset + 4, width * 0.5)",
    "use((old_delay + new_delay) / 2)",
    "use(max_retries + 1)",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(in_function(source)) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(in_function(source)) == []
