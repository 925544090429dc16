import pytest

from support import found, swept

MATCHES = [
    ('WAIT = int(os.getenv("ACME_TIMEOUT", "30"))', ["environment WAIT = 30"]),
    ('FAN = int(os.getenv("FAN", "3"))', ["environment FAN = 3"]),
    (
        'def f():\n    return float(os.environ.get("ACME_TIMEOUT") or 2.5)',
        ["environment f/ACME_TIMEOUT = 2.5"],
    ),
    ('def f():\n    timeout = int(os.getenv("X", 30))', ["environment f/X = 30"]),
    ('def f():\n    return os.getenv("ACME_MAX_ROWS")', ["environment f/ACME_MAX_ROWS = None"]),
    ('from os import getenv as g\nMAX_BODY = g("BODY", "10MB")', ["environment MAX_BODY = 10MB"]),
    ('MAX_ROWS = env.int("ROWS", default=5)', ["environment MAX_ROWS = 5"]),
    (
        'MAX_BYTES = int(os.getenv("MAX_MB", "10")) * 1024 * 1024',
        ["environment MAX_BYTES = 10 * 1024 * 1024"],
    ),
]
NEAR_MISSES = [
    'def f():\n    return int(os.getenv("PORT", "8000"))',
    'DEBUG = os.getenv("DEBUG", "0") == "1"',
    'HOME = os.getenv("HOME")',
    'WAIT = int(os.getenv("ACME_TIMEOUT", DEFAULT_WAIT))',
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(source) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(source) == []


def test_the_variable_is_the_setting():
    [figure] = swept('WAIT = int(os.getenv("ACME_TIMEOUT_S", "30"))')
    assert (figure.control, figure.setting, figure.unit) == ("operator", "ACME_TIMEOUT_S", "s")


@pytest.mark.parametrize(("name", "unit"), [("max_bytes", "bytes"), ("largest", "")])
def test_a_product_is_not_in_the_variables_unit(name, unit):
    [figure] = swept(f'def f():\n    {name} = int(os.getenv("MAX_MB", "10")) * 1024**2')
    assert figure.unit == unit
