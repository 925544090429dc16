import pytest

from support import found, in_function

MATCHES = [
    ("self.session.get(url, timeout=30)", ["argument f/session.get.timeout = 30"]),
    ("get(url, timeout=(3, 30))", ["argument f/get.timeout = (3, 30)"]),
    ("deque(maxlen=100)", ["argument f/deque.maxlen = 100"]),
    ("Retry(total=3, retries=1)", ["argument f/Retry.total = 3", "argument f/Retry.retries = 1"]),
    (
        "httpx.Timeout(5, connect=2)",
        ["argument f/httpx.Timeout = 5", "argument f/httpx.Timeout.connect = 2"],
    ),
    (
        "set_cookie(max_age=int(timedelta(days=30).total_seconds()))",
        ["argument f/set_cookie.max_age = timedelta(days=30)"],
    ),
    ("file.read(4096)", ["argument f/file.read = 4096"]),
    ("child.wait(5)", ["argument f/child.wait = 5"]),
    ("asyncio.Semaphore(8)", ["argument f/asyncio.Semaphore = 8"]),
    (
        "resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))",
        ["argument f/resource.setrlimit.RLIMIT_NOFILE = (256, 256)"],
    ),
    ("stop_after_attempt(3)", ["argument f/stop_after_attempt = 3"]),
    ("query.limit(100)", ["argument f/query.limit = 100"]),
    ("for start in range(0, len(rows), 500): pass", ["argument f/range = 500"]),
    ("TTLCache(100, 600)", ["argument f/TTLCache = 100", "argument f/TTLCache = 600"]),
    ("redis.set(k, v, ex=3600)", ["argument f/redis.set.ex = 3600"]),
    ("get(retries_on_error=3)", ["argument f/get.retries_on_error = 3"]),
    ("es.search(size=1000)", ["argument f/es.search.size = 1000"]),
    ("index.search(query, k=8)", ["argument f/index.search.k = 8"]),
]
NEAR_MISSES = [
    "get(retry_on_status_codes=(408, 429))",
    "get(url, timeout=None)",
    "get(url, timeout=WAIT)",
    "warn(message, stacklevel=2)",
    "Response(status_code=404, port=80, indent=2, protocol=4)",
    "round(value, 2)",
    "file.read(4)",
    "file.read(MAX_BYTES + 1)",
    "os.urandom(16)",
    "datetime(2021, 1, 1) + timedelta(days=1)",
    "query.limit(1)",
    "tensor.chunk(2)",
    "recurse(depth=depth + 1)",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(in_function(source)) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(in_function(source)) == []


def test_a_positional_argument_of_a_function_in_the_same_file():
    source = """
        def cut(text, limit, column): ...
        class C:
            def __init__(self, name, timeout): ...
            def send(self, retries): ...
            def f(self):
                cut(a, 300, 7), C("x", 5), self.send(2)
    """
    assert found(source) == [
        "argument C.f/cut.limit = 300",
        "argument C.f/C.timeout = 5",
        "argument C.f/send.retries = 2",
    ]


def test_a_cache_that_can_hold_only_one_result_is_no_limit():
    assert found("@lru_cache(maxsize=1)\ndef f(): ...") == []
    assert found("@lru_cache(maxsize=1)\ndef f(a): ...") == ["argument f/lru_cache.maxsize = 1"]
