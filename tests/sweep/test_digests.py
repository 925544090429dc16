"""A record's two digests: one of what a verdict depends on, and one of its layout too."""

import pytest

from pytest_limits.scan.sweep.recording import record_of

EXCLUDED = "  # NOT_A_LIMIT: a test"

# Each is a file before an edit and after it.
ONLY_MOVED = [
    ("MAX_A = 5", "\n\n# A comment.\nMAX_A   =   5"),
    ("def f(): get(timeout=5)", "def f():\n    get(\n        timeout=5,\n    )"),
    (f"MAX_A = 5{EXCLUDED}", f"\n\nMAX_A = 5{EXCLUDED}"),
    (f"def f(): get(timeout=WAIT){EXCLUDED}", f"\ndef f(): get(timeout=WAIT){EXCLUDED}"),
]
MEANT = [
    ("MAX_A = 5", "MAX_A = 6"),
    ("def f(): get(timeout=5)", "def f(): get(timeout=6)"),
    ("def f(): get(timeout=5)", "def f(): put(timeout=5)"),
    ("def f(): get(timeout=5)", "def f(): get(timeout=5), get(timeout=5)"),
    ("def f(): get(timeout=5)", f"def f(): get(timeout=5){EXCLUDED}"),
    (f"MAX_A = 5{EXCLUDED}", "MAX_A = 5  # NOT_A_LIMIT:"),
    (f"MAX_A = 5{EXCLUDED}\nMAX_B = 5", f"MAX_A = 5\nMAX_B = 5{EXCLUDED}"),
    ("a = b", f"a = b{EXCLUDED}"),
    ("def f():\n    if n > 70: draw()", "def f():\n    if n > 70: return"),
    ("MAX_A = 5", "MAX_B = 5"),
    ("MAX_A = 5", "MAX_A = 5\nclass Pool:\n    SIZE = 8"),
    ("from a import SIZE", "from b import SIZE"),
    ("from a import *", "from b import *"),
    ("def cut(text, width): ...", "def cut(text, max_chars): ..."),
    ("class Pool(Base): ...", "class Pool(Other): ..."),
    ("settings = Settings()", "settings = Other()"),
    ("def env(a, b): return os.getenv(a, b)", "def env(a, b): return os.getenv('X_' + a, b)"),
    ("def f(): get(timeout=WAIT)", "def f(): get(timeout=DELAY)"),
    ("def f(): get(timeout=WAIT)", "def f(): get(colour=WAIT)"),
    ("def f(): get(timeout=WAIT)", "def f(): get()"),
]


def changed_digests(before, after):
    old, new = (record_of("a.py", text.encode(), isolated=False) for text in (before, after))
    return [name for name in ("meaning", "version") if getattr(old, name) != getattr(new, name)]


@pytest.mark.parametrize(("before", "after"), ONLY_MOVED)
def test_layout_changes_only_the_version(before, after):
    assert changed_digests(before, after) == ["version"]


@pytest.mark.parametrize(("before", "after"), MEANT)
def test_anything_else_changes_both(before, after):
    assert changed_digests(before, after) == ["meaning", "version"]


def test_a_record_gives_back_the_lines_that_its_digests_leave_out():
    source = f"\nMAX_A = 5\nMAX_B = 6{EXCLUDED}\n# NOT_A_LIMIT: another\nMAX_C = 7"
    record = record_of("a.py", source.encode(), isolated=False)
    assert record.comments == [(3, "a test"), (4, "another")]
    assert [(site.line, site.comment) for site in record.sites] == [(2, 0), (3, 3), (5, 4)]
