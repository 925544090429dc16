import pytest

from pytest_limits.resolve.decide.harmless import reason_for
from support import found, resolved

MATCHES = [
    (
        "WAIT_BETWEEN_HOSTS = Duration(minutes=1, seconds=5)",
        ["constant WAIT_BETWEEN_HOSTS = timedelta(minutes=1, seconds=5)"],
    ),
    ("MAX_ROWS = 50", ["constant MAX_ROWS = 50"]),
    ("ANSWER = 42", ["constant ANSWER = 42"]),
    ("_CHUNK: int = 64*1024", ["constant _CHUNK = 64 * 1024"]),
    ("size: Final = 0x400", ["constant size = 0x400"]),
    ("from typing import Final as F\nsize: F[int] = 3", ["constant size = 3"]),
    ("if x:\n    A = 1\nelse:\n    A = 2", ["constant A = 1", "constant A = 2"]),
    ("try:\n    import x\nexcept ImportError:\n    WORKERS = 4", ["constant WORKERS = 4"]),
    ("LOW, HIGH = 5, 90", ["constant LOW = 5", "constant HIGH = 90"]),
    ("FIRST, *_, LAST = 5, 6, 7, 90", ["constant FIRST = 5", "constant LAST = 90"]),
    ("A = B = 7", ["constant A = 7", "constant B = 7"]),
    ("WAIT = 2 * BASE", ["constant WAIT = 2 * BASE"]),
    ("TTL = timedelta(1, hours=2)", ["constant TTL = timedelta(days=1, hours=2)"]),
    (
        "from datetime import timedelta as td\nTTL = td(minutes=5).total_seconds()",
        ["constant TTL = timedelta(minutes=5)"],
    ),
    ("TIMEOUT = (3, 30)", ["constant TIMEOUT = (3, 30)"]),
    ('MAX_BODY = "10MB"', ["constant MAX_BODY = 10MB"]),
    ("MAX_ROWS = None", ["constant MAX_ROWS = None"]),
    ('MAX_ROWS = float("inf")', ["constant MAX_ROWS = inf"]),
    ("MAX_ROWS = sys.maxsize", ["constant MAX_ROWS = sys.maxsize"]),
    ("MAX_ROWS = int(1e6) if big else 10", ["constant MAX_ROWS = 1e6 if ... else 10"]),
    ("timeout = 30", ["constant timeout = 30"]),
    ('MAX_BODY = parse_size("10MB")', ["constant MAX_BODY = 10MB"]),
    ("MAX_ROWS = pow(2, 29)", ["constant MAX_ROWS = 2**29"]),
    ("WAIT = 2 * N_MAX", ["constant WAIT = 2 * N_MAX"]),
]
NEAR_MISSES = [
    'NAME = "30"',
    "DEBUG = True",
    'RULE = "-" * 50',
    'DASH = "-"\nRULE = DASH * 50',
    "CLIENT = None",
    "TIMEOUT_ERROR = None",
    "LIMIT = MAX_ROWS",
    'MAX_BYTES = setting("MB") * 1024 * 1024',
    "max_budget_id: str | None = None",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(source) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(source) == []


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("HTTP_NOT_FOUND = 404", "a status code"),
        ("HTTP_408_REQUEST_TIMEOUT = 408", "a status code"),
        ("EXIT_USAGE = 2", "a process exit code"),
        ("EXIT_OK = 0\nEXIT_USAGE = 2\nEXIT_TIMEOUT = 124", "a process exit code"),
        ("FRAME_SIZE_ERROR = 6", "an error code"),
        ("MAIL_PORT = 25", "a network port"),
        ("MIN_PYTHON_VERSION = 3", "a version number"),
        ("VERIFY_STRICT = 0x20", "a flag or bit mask"),
        ("READABLE = 1 << 2", "a flag or bit mask"),
        ("HOUR = 60 * 60", "a unit conversion"),
        ("BYTES_PER_MB = 10**6", "a unit conversion"),
        ("IV_LEN = 12", "a size fixed by a format"),
        ("AES_BLOCK_SIZE = 16", "a size fixed by a format"),
        ("RED = 0\nGREEN = 1\nBLUE = 2", "a code that names something"),
        ("INK_RED = 1\nINK_GREEN = 2\nINK_BLUE = 3", "a code that names something"),
    ],
)
def test_an_exclusion_says_what_the_constant_seems_to_be(source, reason):
    record = resolved({"a.py": source}).sweep.records["a.py"]
    assert reason_for(record.sites[-1]) == reason
