"""One table of examples, run in each language. A rule that drifts apart fails here."""

import pytest

from support import found, in_function

# Python, TypeScript, and the figure that both give. None: both give nothing.
EXAMPLES = [
    ("timeout = 30", "const timeout = 30", "30"),
    ("self.max_retries = 0 if once else 4", "this.maxRetries = once ? 0 : 4", "0 if ... else 4"),
    ("get(url, timeout=30)", "get(url, { timeout: 30 })", "30"),
    ("Pool(max_connections_per_port=9)", "new Pool({ maxConnectionsPerPort: 9 })", "9"),
    ('use({"page_size": 50})', "use({ pageSize: 50 })", "50"),
    ("use(options.timeout or 5)", "use(options.timeout ?? 5)", "5"),
    ('use(config.get("max_rows", 10))', 'use(config.get("maxRows", 10))', "10"),
    ('use(os.getenv("MAX_ROWS", "30"))', 'use(process.env.MAX_ROWS ?? "30")', "30"),
    ("if len(body) > 256_000: raise E", "if (body.length > 256_000) throw e", "> 256_000"),
    ("if not len(body) > 500: raise E", "if (!(body.length > 500)) throw e", "<= 500"),
    ("if 500 < len(body): raise E", "if (500 < body.length) throw e", "> 500"),
    ("if seats > 250: raise E", "if (seats > 250) throw e", "> 250"),
    ("if attempt == 3: raise E", "if (attempt === 3) throw e", "== 3"),
    ("while page <= 50: go()", "while (page <= 50) go()", "<= 50"),
    ("while attempts < 3: go()", "while (attempts < 3) go()", "< 3"),
    ("if time.time() - started > 90: stop()", "if (Date.now() - started > 90) stop()", "> 90"),
    ("use(min(asked, 600))", "use(Math.min(asked, 600))", "ceiling=600"),
    ("send(text[:1500])", "send(text.slice(0, 1500))", "first=1500"),
    ("send(log[-8000:])", "send(log.slice(-8000))", "last=8000"),
    ("send(rows[at : at + 50])", "send(rows.slice(at, at + 50))", "next=50"),
    ("deadline = time.time() + 30", "const deadline = Date.now() + 30", "30"),
    ("draft(0.4 * budget)", "draft(0.4 * budget)", "share=0.4"),
    ("self.timeout += 10", "this.timeout += 10", "plus=10"),
    ("delay *= 2", "delay *= 2", "factor=2"),
    ("sleep(250 * 2**attempt)", "sleep(250 * Math.pow(2, attempt))", "250 * 2**attempt"),
    ("sleep(100)", "await sleep(100)", "100"),
    ("cache.setex(key, 900, value)", "cache.setex(key, 900, value)", "900"),
    ('run("SELECT a FROM b LIMIT 200")', "run(`SELECT a FROM ${b} LIMIT 200`)", "200"),
    ("""run("SET lock_timeout = '2s'")""", """run("SET lock_timeout = '2s'")""", "2s"),
    ('run("{ repos(last: 25) { id } }")', "run(gql`{ repos(last: 25) { id } }`)", "25"),
    ('open("db://h/a?connect_timeout=4")', 'open("db://h/a?connect_timeout=4")', "4"),
    ('open("host=h connect_timeout=4")', 'open("host=h connect_timeout=4")', "4"),
    ('open("Server=h;Connect Timeout=4")', 'open("Server=h;Connect Timeout=4")', "4"),
    ('throttle("100/minute")', 'throttle("100/minute")', "100/minute"),
    ('run(["curl", "--max-time", "30"])', 'run(["curl", "--max-time", "30"])', "30"),
    ("retries = 0", "let retries = 0", None),
    ("retries += 1", "retries += 1", None),
    ("use(rows[3])", "use(rows[3])", None),
    ("if len(rows) > 0: go()", "if (rows.length > 0) go()", None),
    ("if len(parts) < 3: raise E", "if (parts.length < 3) throw e", None),
    ("if response.status >= 500: raise E", "if (response.status >= 500) throw e", None),
    ("use(max(0, n))", "use(Math.max(0, n))", None),
    ("use(digest[:8])", "use(digest.slice(0, 8))", None),
    ("day = int(text[:8])", "const day = parseInt(text.slice(0, 8))", None),
    ("millis = timeout * 1000", "const millis = timeout * 1000", None),
    ("listen(port=8080)", "listen({ port: 8080 })", None),
    ("save(max_permissions=0o640)", "save({ maxPermissions: 0o640 })", None),
    ("get(url, timeout=None)", "get(url, { timeout: null })", None),
    ('run("SELECT a FROM b LIMIT 1")', 'run("SELECT a FROM b LIMIT 1")', None),
    ('get("/a?page=2&v=3")', 'get("/a?page=2&v=3")', None),
]


def figures(source, suffix):
    return [each.partition(" = ")[2] for each in found(source, suffix)]


@pytest.mark.parametrize(("source", "figure"), [(row[0], row[2]) for row in EXAMPLES])
def test_python(source, figure):
    assert figures(in_function(source), ".py") == ([figure] if figure else [])


@pytest.mark.parametrize(("source", "figure"), [(row[1], row[2]) for row in EXAMPLES])
def test_typescript(source, figure):
    assert figures(f"async function f() {{ {source} }}", ".ts") == ([figure] if figure else [])
