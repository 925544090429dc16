import pytest

from support import found, in_function

MATCHES = [
    ('use(parse_integer(request, "timeout", 10))', ["lookup f/request.timeout = 10"]),
    ('use(settings.get("wall_seconds", 600))', ["lookup f/settings.wall_seconds = 600"]),
    ('max_rows = payload.get("n", 5)', ["lookup f/payload.n = 5"]),
    ('use(getattr(client, "timeout", 5))', ["lookup f/client.timeout = 5"]),
    ("use(self.timeout or 0.5)", ["lookup f/timeout = 0.5"]),
    ('use(conf.getint("pool", "max_overflow", fallback=10))', ["lookup f/conf.max_overflow = 10"]),
    ('kwargs.setdefault("timeout", 30)', ["lookup f/kwargs.timeout = 30"]),
    ('use(options.get("max_retries", 0))', ["lookup f/options.max_retries = 0"]),
    ('use(cfg.get("timeout", 5) * 60)', ["lookup f/cfg.timeout = 5 * 60"]),
]
NEAR_MISSES = [
    "use(ports.get(scheme, 80))",
    'use(usage.get("max_tokens", 0))',
    'use(response.get("status", 200))',
    "use(count or 1)",
    'metrics.incr("retries", 1)',
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(in_function(source)) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(in_function(source)) == []
