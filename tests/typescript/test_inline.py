import pytest

from support import found

MATCHES = [
    ("function f({ pageSize: n = 30, port: p = 80 }) {}", ["default f/pageSize = 30"]),
    ("function f() { timeoutMs += 500; retries += 1 }", ["budget f/timeoutMs = plus=500"]),
    ("function f() { if (!(body.length > 500)) throw e }", ["guard f/body.length = <= 500"]),
    ("function f(url: string, timeoutMs = 30_000) {}", ["default f/timeoutMs = 30_000"]),
    ("const f = ({ retries = 3 } = {}) => {};", ["default f/retries = 3"]),
    (
        "class C { #maxSize = 1024; constructor() { this.ttlMs = 5 } }",
        ["default C.#maxSize = 1024", "default C.constructor/ttlMs = 5"],
    ),
    ("const WAIT = Number(process.env.ACME_TIMEOUT ?? 30);", ["environment WAIT = 30"]),
    (
        'function f() { return parseInt(process.env.MAX_ROWS || "30", 10) }',
        ["environment f/MAX_ROWS = 30"],
    ),
    ("function f(options) { use(options.timeout ?? 5) }", ["lookup f/options.timeout = 5"]),
    (
        'function f() { return text.slice(0, 200) + log.slice(-50).join("") }',
        ["slice f/text = first=200", "slice f/log = last=50"],
    ),
    (
        "function f() { if (body.length > 256_000) throw new Error() }",
        ["guard f/body.length = > 256_000"],
    ),
    ("function f() { if (Date.now() - started >= 2000) stop() }", ["guard f/started = >= 2000"]),
    (
        "function f() { for (let attempt = 1; attempt <= 3; attempt++) {} }",
        ["guard f/attempt = <= 3"],
    ),
    ("function f() { return Math.min(timeout, 600) }", ["clamp f/min(timeout) = ceiling=600"]),
    ("function f() { setTimeout(() => abort(), 5000) }", ["argument f/setTimeout = 5000"]),
    (
        "const f = () => new Promise((resolve) => setTimeout(resolve, 100));",
        ["pause f/setTimeout = 100"],
    ),
    (
        "function f() { fetch(url, { signal: AbortSignal.timeout(10_000) }) }",
        ["argument f/AbortSignal.timeout = 10_000"],
    ),
    ("function f() { axios.get(url, { timeout: 3000 }) }", ["mapping f/axios.get.timeout = 3000"]),
    ("function f() { return Date.now() + 30_000 }", ["budget f/deadline = 30_000"]),
    ("function f() { wait(250 * 2 ** attempt) }", ["retry f/backoff = 250 * 2**attempt"]),
    ("function f() { db.all(`SELECT * FROM ${t} LIMIT 200`) }", ["string f/db.all.LIMIT = 200"]),
    (
        "const F = () => <input maxLength={160} tabIndex={2} />;",
        ["mapping F/input.maxLength = 160"],
    ),
    ('const MAX_ROWS = envInt("MAX_ROWS", 10);', ["environment MAX_ROWS = 10"]),
    (
        "const MAX_BYTES = Number(process.env.MB ?? 10) * 1024 * 1024;",
        ["environment MAX_BYTES = 10 * 1024 * 1024"],
    ),
    ('function f() { config.get("timeoutMs", 10) }', ["lookup f/config.timeoutMs = 10"]),
    (
        "function f() { for (let i = 0; i < 3; i++) { try { return go() } catch {} } }",
        ["guard f/attempts = < 3"],
    ),
    ("function f() { db.findMany({ take: 100 }) }", ["mapping f/db.findMany.take = 100"]),
    ("function f() { use(clamp(asked, 2, 100)) }", ["clamp f/clamp(asked) = floor=2, ceiling=100"]),
    ("class C { get maxSize() { return 10 } }", ["default C.maxSize/return = 10"]),
]
NEAR_MISSES = [
    "const F = () => <Box maxWidth={600} />;",
    "function f() { return Math.min(100, (a / b) * 100) }",
    "function f(port = 8080) { let retries = 0 }",
    "function f() { return hash.slice(0, 8) + date.toISOString().slice(0, 10) + s.slice(1) }",
    "function f() { return Math.random().toString(36).slice(-8) }",
    "function f() { if (parts.length < 3 || response.status >= 500 || rows.length > 0) throw e }",
    "function f() { setTimeout(run, 0); return Math.max(0, n) }",
    "function f() { box.style.left = Math.max(12, box.left) }",
    'function f() { n.toLocaleString("en", { maximumFractionDigits: 2 }) }',
    "const F = () => <p style={{ maxWidth: 600 }} />;",
    "function f(n) { return n < 1024 ? n : n / 1024 }",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(source, ".tsx") == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(source, ".tsx") == []
