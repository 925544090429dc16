import pytest

from support import found, in_function

MATCHES = [
    ('db.execute("SELECT * FROM jobs LIMIT 200")', ["string f/db.execute.LIMIT = 200"]),
    ('query = f"select a from {table} order by a limit 50"', ["string f/query.LIMIT = 50"]),
    ('db.execute("PRAGMA busy_timeout=5000")', ["string f/db.execute.busy_timeout = 5000"]),
    ('re.fullmatch(r"[a-z]{1,64}", name)', ["string f/re.fullmatch = min=1, max=64"]),
    ('limiter.limit("100/minute")', ["string f/limiter.limit = 100/minute"]),
    ('shared("5 per hour; 1/second")', ["string f/shared = (5 per hour, 1/second)"]),
    ('run(["curl", "--max-time", "30"])', ["string f/--max-time = 30"]),
    ('run(["curl", "--max-time=30"])', ["string f/--max-time = 30"]),
    ('get(f"{base}/jobs?per_page=100&v=2")', ["string f/get.per_page = 100"]),
]
NEAR_MISSES = [
    '"""Returns SELECT a FROM b LIMIT 10."""',
    'db.execute("SELECT 1 FROM jobs LIMIT 1")',
    'log("the limit 200 was reached")',
    're.fullmatch(r"[0-9a-f]{64}", digest)',
    're.fullmatch(r"\\d{1,3}", octet)',
    're.sub(r"\\n{3,12}", "", text)',
    'run(["serve", "--port", "8080"])',
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(in_function(source)) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(in_function(source)) == []
