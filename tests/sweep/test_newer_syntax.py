import pytest
from hypothesis import given, settings

from programs import programs
from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.python.lowering import parse_newer
from pytest_limits.scan.readers.python.reader import DIALECT, read
from pytest_limits.scan.sites.run import contents_of
from pytest_limits.scan.sites.tree import Tree
from support import swept

NEWER = """
type Name[
    T
] = Annotated[str, Field(max_length=80)]

class Box[T: (int, str) = int]:
    def get[
        U,
    ](self, timeout=30):
        try:
            log(f"{row["text"][:200]} {
                other  # A comment.
            } {"\\n".join(lines[-50:])}")
            run(t"SELECT a FROM {table} LIMIT 500")
        except OSError, ValueError:
            wait(5)  # NOT_A_LIMIT: an example
        return get(timeout=7)
"""


def test_syntax_of_3_12_to_3_14_gives_the_same_figures_on_the_same_lines():
    assert [(each.symbol, each.figure, each.line, bool(each.comment)) for each in swept(NEWER)] == [
        ("Name", "max_length=80", 4, False),
        ("Box.get/timeout", "30", 9, False),
        ("Box.get/lines", "last=50", 11, False),
        ("Box.get/row.text", "first=200", 11, False),
        ("Box.get/run.LIMIT", "500", 14, False),
        ("Box.get/wait", "5", 16, True),
        ("Box.get/get.timeout", "7", 17, False),
    ]


def test_the_command_reads_it_through_a_worker(repo):
    repo.adopt(NEWER)
    assert len(repo.entries) == 6


@pytest.mark.parametrize(
    ("source", "line"), [("A = 1\ndef f(:\n", 2), ("type A = int\n\n\nprint 1\n", 4)]
)
def test_a_real_syntax_error_names_its_line(repo, source, line):
    repo.inventory()
    repo.write("a.py", source)
    assert f"a.py:{line}: syntax error" in repo.error()


@settings(max_examples=40)
@given(programs())
def test_the_libcst_path_and_the_ast_path_agree(source):
    root, text = parse_newer(source, SourceError("unused"))
    lowered = contents_of(Tree(root, text.encode(), DIALECT), [])
    plain = read(source.encode(), ".py", isolated=True)
    assert [each.site for each in lowered.sightings] == [each.site for each in plain.sightings]


@pytest.mark.parametrize(
    "line",
    [
        "lazy import json", "lazy from a import (b, c)", "[*a for a in b]", "{*a for a in b}",
        "{**a for a in b}", "list(*a for a in b)",
    ],
)  # fmt: skip
def test_syntax_of_3_15(line):
    assert [(each.figure, each.line) for each in swept(f"{line}\nMAX_ROWS = 5")] == [("5", 2)]
