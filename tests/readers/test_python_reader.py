"""What a comment covers in Python, and syntax that is newer than the running Python."""

import ast

import pytest

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.language import NeedsIsolationError, read
from pytest_limits.scan.readers.python.lowering import parse_newer
from support import swept

MARK = "# NOT_A_LIMIT: x"


@pytest.mark.parametrize(
    ("source", "excluded"),
    [
        (f"{MARK}\nA = 2; B = 3", "2"),
        (f"A = 2\n{MARK}\nB = 3", "3"),
        (f"A = 2\n{MARK}", ""),
        (f"A = 2\nB = 3  {MARK}\nC = 4", "3"),
        (f"{MARK}\nMAX_A: int = 2", "2"),
        (f"{MARK}\nA = f(timeout=2, b=lambda: g(timeout=3))", "2 3"),
        (f"{MARK}\nmatch: int = f(timeout=2)", "2"),
        (f"{MARK}\nmatch = lambda: f(timeout=2)", "2"),
        (f"{MARK}\ncase.run = lambda: f(timeout=2)", "2"),
        (f"{MARK}\nwith f(timeout=2): g(timeout=3)", "2"),
        (f"{MARK}\nwhile f(timeout=2): g(timeout=3)", "2"),
        (f"{MARK}\nasync def f(timeout: int = 2): g(timeout=3)", "2"),
        (f"{MARK}\ntry: f(timeout=2)\nfinally: pass", ""),
        (f"try: pass\n{MARK}\nfinally: f(timeout=2)", ""),
        (f"if a: pass\n{MARK}\nelse: f(timeout=2)", ""),
        (f"f(\n  timeout=2\n  {MARK}\n  , retries=3\n)", "3"),
        (f"f(  {MARK}\n  timeout=2,\n  retries=3,\n), g(ttl=4)", "2 3"),
        (f"f(\n  g(timeout=2),\n  g(retries=3)  {MARK}\n)", "3"),
        (f"f(\n  g(timeout=2) + g(retries=3, a=b)  {MARK}\n)", "2 3"),
        (f"def f(timeout=2):\n  pass\nif a: g(retries=3)  {MARK}", "3"),
        (f"f(\n  timeout=2,\n  {MARK}\n  a=g(b, retries=3),\n  ttl=4,\n)", "3"),
        (f"f(\n  timeout=2,\n  a=g(retries=3, ttl=4),  {MARK}\n)", "3 4"),
        (f"f(timeout=2, a=g(  {MARK}\n  retries=3,\n  ttl=4), b=g(timeout=5))", "3 4"),
        (f"f(g(\n  retries=3  {MARK}\n) + h(timeout=5))", "3"),
        (f"if (\n  len(a) > 100\n  {MARK}\n  and len(b) > 200\n): raise E", "> 200"),
        (f"if (\n  len(a) > 100 and\n  len(b) > 200  {MARK}\n): raise E", "> 200"),
        (f"A = 2; s = '''\n{MARK}\n'''", ""),
    ],
)
def test_a_comment_covers_one_statement_header_or_item(source, excluded):
    assert " ".join(site.figure for site in swept(source) if site.comment) == excluded


def test_a_parser_that_could_crash_runs_only_in_a_worker():
    with pytest.raises(NeedsIsolationError):
        read("a.py", b"def (", isolated=False)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("a = 1\nb = = 2\nc = 3\n", 2),
        ("a = 1\nif b\n    c\n", 2),
        ("type A[T] = B\n\n\nb = = 2", 4),
    ],
)
def test_a_syntax_error_is_placed_where_the_parser_that_got_further_stopped(source, line):
    with pytest.raises(SourceError, match="syntax error") as refusal:
        read("a.py", source.encode(), isolated=True)
    assert refusal.value.line == line


def lowered(source):
    return parse_newer(source, SourceError("unused"))[0]


@pytest.mark.parametrize(
    "source",
    [
        'f"{a}"', 'f"a{{b}}{c}\\n"', 'rf"\\n{a}"', 'f"{a:>{b}.2f}"', '"a" f"b{c}" "d" "e"',
        'f"{a}" ""', "f'''{a}\"'''", '(f"{a}").b', '"a" "b"', "[a for a in b]",
        "try: a\nexcept A: b\nexcept (B, C): c\nexcept: d", "class A(B):\n  def f(a): ...",
    ],
)  # fmt: skip
def test_lowering_leaves_older_syntax_as_it_is(source):
    assert ast.dump(lowered(source)) == ast.dump(ast.parse(source))


@pytest.mark.parametrize(
    ("newer", "older"),
    [
        ("type A[T] = B", "A = B"),
        ("def f[T](a): ...", "def f(a): ..."),
        ("try: a\nexcept* A, B: b", "try: a\nexcept* (A, B): b"),
        ('t"a{b}"', 'f"a{b}"'),
        ("lazy from a import b as c", "from a import b as c"),
        ("lazy import a as b", "import a as b"),
        ("[*a for a in b]", "[a for a in b]"),
    ],
)
def test_newer_syntax_is_read_as_its_nearest_older_form(newer, older):
    assert ast.dump(lowered(newer)) == ast.dump(ast.parse(older))


@pytest.mark.parametrize(
    "statement",
    [
        "type A = (\n  B\n)",
        "try: a\nexcept (\n  A, B\n): b",
        'f"""{a =\n}"""',
        '(f"{a}"\n  f"{b[:50]}")',
    ],
)
def test_lowering_keeps_what_follows_on_its_line(statement):
    last = lowered(f"{statement}\nMAX_A = 5").body[-1]
    assert last.lineno == statement.count("\n") + 2
