import pytest

from support import found, in_function

MATCHES = [
    ("use(text[:1500])", ["slice f/text = first=1500"]),
    ("use(str(error).strip()[0:200])", ["slice f/error = first=200"]),
    ("use(log[-8000:])", ["slice f/log = last=8000"]),
    ("use(log[-8 * 1024 :])", ["slice f/log = last=8 * 1024"]),
    ("del self.history[:-50]", ["slice f/history = last=50"]),
    ("for each in summary[:2]: pass", ["slice f/summary = first=2"]),
    ('use(f"failed: {response.text[:300]}")', ["slice f/response.text = first=300"]),
    ("use(itertools.islice(rows, 20))", ["slice f/rows = first=20"]),
    ("use(textwrap.shorten(note, width=70))", ["slice f/note = first=70"]),
    ("stream.seek(max(0, size - 4000))", ["slice f/stream = last=4000"]),
    ("use(items[offset : offset + 50])", ["slice f/items = next=50"]),
]
NEAR_MISSES = [
    'use(".".join(str(v) for v in env.version_info[:3]))',
    'use("".join(exts[-2:]) == ".tar.gz")',
    'use(":" in netloc[:8])',
    "year = s[:4]",
    "use(text[1:], text[:-1], rows[:1], rows[::2], rows[7])",
    "use(sha256(data).hexdigest()[:12])",
    "use(str(self.id)[:8], stamp.isoformat()[:19])",
    'use(name[:3] == "SIG")',
    'use(struct.unpack(">I", data[:4]))',
    "host, port = address[:2]",
    "use(sys.version_info[:2])",
    "use(data[16:32])",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(in_function(source)) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(in_function(source)) == []
