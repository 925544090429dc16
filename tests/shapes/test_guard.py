import pytest

from support import found, in_function, swept

MATCHES = [
    ("if not len(body) > 500: raise E", ["guard f/len(body) = <= 500"]),
    ("if (n := len(body)) > 500: raise E", ["guard f/n = > 500"]),
    ("n = len(body)\nif n > 500: raise E", ["guard f/n = > 500"]),
    ("if len(name) not in range(1, 65): raise E", ["guard f/len(name) = >= 1, < 65"]),
    ("while safety_counter < 100: pass", ["guard f/safety_counter = < 100"]),
    ("if len(body) > 256_000: raise E", ["guard f/len(body) = > 256_000"]),
    ("if 256 < len(self.body.encode()): raise E", ["guard f/len(body) = > 256"]),
    ("if not 8 <= n <= 2400: raise E", ["guard f/n = >= 8, <= 2400"]),
    ("if len(password) < 8: raise E", ["guard f/len(password) = < 8"]),
    ('if len(tags) > 2: raise E("at most 2 tags")', ["guard f/len(tags) = > 2"]),
    ("if path.stat().st_size > 8 * 1024**2: pass", ["guard f/path.stat.st_size = > 8 * 1024**2"]),
    ("if elapsed >= 2: pass", ["guard f/elapsed = >= 2"]),
    ("if time.monotonic() - started > 1: pass", ["guard f/started = > 1"]),
    ("left = deadline - time.time()\nif left < 20: pass", ["guard f/left = < 20"]),
    ("if now - seen > timedelta(days=3): pass", ["guard f/seen = > timedelta(days=3)"]),
    ("while attempts < 3: pass", ["guard f/attempts = < 3"]),
    ("if attempt == 4: raise E", ["guard f/attempt = == 4"]),
    ('if job["timeout"] > 86400: pass', ["guard f/job.timeout = > 86400"]),
    ("if len(rows) > 2 * MAX_ROWS: pass", ["guard f/len(rows) = > 2 * MAX_ROWS"]),
    ('if len(args) > 50: raise E("too many")', ["guard f/len(args) = > 50"]),
    ("if len(items) == 100: flush()", ["guard f/len(items) = == 100"]),
    ("if (now - created).days > 30: pass", ["guard f/created.days = > 30"]),
]
NEAR_MISSES = [
    "n = len(text)\nif n < 240: write_short(n)",
    "if status not in range(200, 300): raise E",
    "n = len(parts)\nif n < 3: raise E",
    "if len(digest) == 64: pass",
    "if len(rows) > 0 or len(rows) > 1: pass",
    "if len(parts) < 3: raise E",
    "if len(pair) == 2: pass",
    "if len(cells) >= 5: use(cells[4])",
    "if len(buffer) < 12: return",
    "if response.status_code >= 500: raise E",
    "if sys.version_info >= (3, 12): pass",
    'if int(lib.__version__.split(".")[0]) >= 26: pass',
    "if c < 0x21 or ord(c) > 126: raise E",
    "if not 0 <= port <= 65535: raise E",
    "if not 0 <= probability <= 1: raise E",
    "if offset + 4 > len(data): raise E",
    "if abs(a - b) > 1e-12: raise E",
    "if len(rows) > MAX_ROWS - 1: raise E",
    "if seconds < 60: return seconds\nreturn seconds // 60",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(in_function(source)) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(in_function(source)) == []


@pytest.mark.parametrize(
    ("source", "sense"),
    [
        ("if len(a) > 500: raise E", "refuses"),
        ("if not len(a) <= 500: raise E", "refuses"),
        ("if not (a and len(a) <= 500): raise E", "admits"),
        ("assert len(a) <= 500", "admits"),
        ("if len(a) > 500: note()", ""),
    ],
)
def test_says_which_side_is_refused_only_where_the_code_shows_it(source, sense):
    assert swept(in_function(source))[0].sense == sense
