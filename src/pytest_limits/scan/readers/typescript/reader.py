"""Read a TypeScript or JavaScript file."""

import codecs

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.language import NeedsIsolationError
from pytest_limits.scan.readers.typescript.comments import marks
from pytest_limits.scan.readers.typescript.parsing import parse
from pytest_limits.scan.readers.typescript.statements import Statements
from pytest_limits.scan.sites.dialect import Dialect
from pytest_limits.scan.sites.lines import every_line
from pytest_limits.scan.sites.run import contents_of
from pytest_limits.scan.sites.site import Contents
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.walk import TOO_DEEP

_CONVERSIONS = "BigInt Number ceil floor parseFloat parseInt round trunc".split()
_WRAPPERS = "String abs entries from keys max min stringify values".split()
DIALECT = Dialect(
    "typescript",
    receivers=frozenset({"this"}),
    conversions=frozenset([*_CONVERSIONS, "ms"]),
    wrappers=frozenset([*_CONVERSIONS, *_WRAPPERS]),
    tidiers=frozenset("""
        concat filter join map replace replaceAll reverse slice sort split toLowerCase toReversed
        toSorted toString toUpperCase trim trimEnd trimStart
    """.split()),
    lines_to_walk=every_line,
    has_keywords=False,
    wraps_at_32_bits=True,
    names_deadlines=False,
    may_be_minified=True,
)  # fmt: skip


def read(source: bytes, suffix: str, isolated: bool) -> Contents:
    source = source.removeprefix(codecs.BOM_UTF8)
    root = parse(source, suffix)
    try:
        module = Statements(source).module(root)
    except RecursionError:
        # A worker allows deeper recursion than pytest's process should.
        raise SourceError(TOO_DEEP) if isolated else NeedsIsolationError from None
    return contents_of(Tree(module, source, DIALECT), list(marks(root, source)))
