import pytest

from support import found, swept

MATCHES = [
    ("def f(parallel_uploads=3): ...", ["default f/parallel_uploads = 3"]),
    ("def f(older_than=30): ...", ["default f/older_than = 30"]),
    (
        "def f():\n    timeout = timedelta(minutes=5).seconds",
        ["default f/timeout = timedelta(minutes=5)"],
    ),
    ("def f(retry_multiplier=1.5): ...", ["default f/retry_multiplier = 1.5"]),
    ("def f(url, timeout=30): ...", ["default f/timeout = 30"]),
    ("def f(*, retries: int = 1): ...", ["default f/retries = 1"]),
    ("def read(self, n=65535): ...", ["default read/n = 65535"]),
    (
        "def f(text, width=68):\n    return text if len(text) <= width else text[:width]",
        ["default f/width = 68"],
    ),
    ("class C:\n    max_rows: int = 5", ["default C.max_rows = 5"]),
    ("class C:\n    timeout: float = field(default=2.5)", ["default C.timeout = 2.5"]),
    ("class C:\n    max_rows: int | None = None", ["default C.max_rows = None"]),
    (
        "class C:\n    def __init__(self):\n        self.slice_seconds = 300",
        ["default C.__init__/slice_seconds = 300"],
    ),
    (
        "def f():\n    batch_size = 100 if fast else 10",
        ["default f/batch_size = 100 if ... else 10"],
    ),
    (
        'def f():\n    for key, limit in (("name", 160), ("note", 2000)): ...',
        ["default f/limit = 160", "default f/limit = 2000"],
    ),
    ("def max_name_length():\n    return 63", ["default max_name_length/return = 63"]),
    ("def search(query, k=4): ...", ["default search/k = 4"]),
    ("def f(persist=24 * 3600): ...", ["default f/persist = 24 * 3600"]),
    ("def f(similarity_top_k=4): ...", ["default f/similarity_top_k = 4"]),
]
NEAR_MISSES = [
    "def f(retry_on_status=(502, 503), min_width=160): ...",
    "def f(buckets=(5, 3600)): ...",
    "def cluster(points, k=4): ...",
    "def f():\n    one_day = 86400",
    "def f():\n    max_age = 24 * 3600 * TTL_DAYS",
    "def f(timeout=None): ...",
    "def f(port=8080, indent=2, status=200, mode=0o644): ...",
    "def f(timeout=DEFAULT_TIMEOUT): ...",
    "def f():\n    retries = 0",
    "def f():\n    attempts = 1\n    attempts += 1",
    "def f():\n    min_cost = sys.maxsize",
    "def f():\n    header_size = 12",
    "def f():\n    page_num = 1",
    "def f(request):\n    timeout = request.timeout * 1000",
    "class C:\n    retry_policy: Policy | None = None",
    "class C:\n    prompt_tokens: int = 10",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(source) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(source) == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("def f(timeout_ms=30): ...", ("caller", "timeout_ms", "ms")),
        ("def f(limit: int = Query(10)): ...", ("user", "limit", "")),
        (
            "class S(BaseSettings):\n"
            "    model_config = SettingsConfigDict(env_prefix='acme_')\n"
            "    max_bytes: int = 5",
            ("operator", "ACME_MAX_BYTES", "bytes"),
        ),
        ("def f():\n    max_rows = 5", ("", "", "rows")),
    ],
)
def test_says_who_may_move_it(source, expected):
    [figure] = swept(source)
    assert (figure.control, figure.setting, figure.unit) == expected
