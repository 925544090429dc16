import pytest

from support import found

MATCHES = [
    (
        'def f():\n    connect(options=[("max_jobs", 2), ("port", 80)])',
        ["mapping f/options.max_jobs = 2"],
    ),
    ('CAPS = {"max_jobs": 2, "name": 5}', ["mapping CAPS.max_jobs = 2"]),
    ('CONFIG = {"db": {"pool_size": 5}}', ["mapping CONFIG.db.pool_size = 5"]),
    ('TIMEOUTS = {"connect": 3}', ["mapping TIMEOUTS.connect = 3"]),
    ('def f():\n    Client(options={"max_retries": 1})', ["mapping f/options.max_retries = 1"]),
    ('def f():\n    env["OMP_NUM_THREADS"] = "4"', ["mapping f/env.OMP_NUM_THREADS = 4"]),
    ('PLAN_LIMITS = {"free": {"projects": 3}}', ["mapping PLAN_LIMITS.free.projects = 3"]),
    ("TIMEOUTS = dict(connect=3)", ["argument TIMEOUTS/TIMEOUTS.connect = 3"]),
]
NEAR_MISSES = [
    'Field(examples=[{"max_tokens": 4096}])',
    'STATES = [("timeout", 3), ("done", 4)]',
    'PORTS = {"http": 80}',
    'REASONS = {408: "Request Timeout"}',
    'STATUS_CODES = {"timeout": 408}',
    'ORDER = {"app.middleware.TimeoutMiddleware": 350}',
    'stats = {"retries": 0, "current_rpm": 1}',
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(source) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(source) == []
