import pytest

from support import swept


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
