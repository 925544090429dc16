"""Read a Python file."""

from pytest_limits.scan.readers.python.comments import marks
from pytest_limits.scan.readers.python.parsing import parse
from pytest_limits.scan.sites.dialect import Dialect
from pytest_limits.scan.sites.lines import lines_with_sites
from pytest_limits.scan.sites.run import contents_of
from pytest_limits.scan.sites.site import Contents
from pytest_limits.scan.sites.tree import Tree

DIALECT = Dialect(
    "python",
    receivers=frozenset({"self", "cls"}),
    conversions=frozenset("int float str Decimal round ceil floor".split()),
    wrappers=frozenset("""
        abs bytes ceil dict dumps enumerate float floor fromkeys int iter join len list max min repr
        reversed round set sorted str sum tuple
    """.split()),
    tidiers=frozenset("""
        copy decode encode format items keys lower lstrip replace rstrip split splitlines strip
        total_seconds upper values
    """.split()),
    lines_to_walk=lines_with_sites,
    getters=frozenset({"get", "pop"}),
)  # fmt: skip


def read(source: bytes, suffix: str, isolated: bool) -> Contents:
    root, text = parse(source, isolated)
    return contents_of(Tree(root, text.encode(errors="replace"), DIALECT), marks(text))
