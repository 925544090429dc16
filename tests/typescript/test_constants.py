import pytest

from support import found

MATCHES = [
    ("const MAX_ROWS = 50;", ["constant MAX_ROWS = 50"]),
    ("export const MAX_BODY_BYTES = 1_048_576;", ["constant MAX_BODY_BYTES = 1_048_576"]),
    ("export const TTL_MS: number = 15 * 60 * 1000;", ["constant TTL_MS = 15 * 60 * 1000"]),
    ("export const PAGE = 100 as const;", ["constant PAGE = 100"]),
    ("const MAX_COST = 1_000_000_000_000n;", ["constant MAX_COST = 1_000_000_000_000"]),
    (
        "const NOTABLE = 0.01, OTHER = 2 ** 10;",
        ["constant NOTABLE = 0.01", "constant OTHER = 2**10"],
    ),
    ("const maxRows = 5 satisfies number", ["constant maxRows = 5"]),
    ("const MAX_ROWS = Infinity;", ["constant MAX_ROWS = inf"]),
    ('const MAX_BODY = "10mb";', ["constant MAX_BODY = 10mb"]),
    ("namespace N { export const MAX_A = 5 }", ["constant N.MAX_A = 5"]),
    (
        "export const CAPS = Object.freeze({ maxToolCalls: 25, port: 3, wall: { "
        "timeoutMs: 300_000 } } as const);",
        ["mapping CAPS.maxToolCalls = 25", "mapping CAPS.wall.timeoutMs = 300_000"],
    ),
]
NEAR_MISSES = [
    'const NAME = "30";',
    'const LABEL = "v" + 2;',
    "const answer = 42;",
    "let timeout = null;",
    "const LIMIT = MAX_ROWS;",
    "enum Why { Done = 1, Timeout = 2 }",
    "type Size = 1 | 2; interface A { maxRows: 5 }",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(source, ".ts") == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(source, ".ts") == []


def test_a_row_limit_after_the_last_substitution_of_a_query():
    source = "function f() { run(`select * from a ${filter}\n  limit 500\n`) }"
    assert found(source, ".ts") == ["string f/run.LIMIT = 500"]
