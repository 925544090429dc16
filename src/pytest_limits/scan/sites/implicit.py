"""Limits with no number in the source: the default that a library applies when none is given."""

import ast
from collections.abc import Iterator

from pytest_limits.figures import names, units
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.libraries.calls import KnownCall, calls_with_defaults
from pytest_limits.scan.sites import calls, lines
from pytest_limits.scan.sites.bindings import symbol_of
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.subjects import callee_subject, key_of
from pytest_limits.scan.sites.tree import Tree, dotted
from pytest_limits.scan.sites.walk import walk


def defaults_in(tree: Tree) -> Iterator[tuple[Site, ast.Call]]:
    for call in _calls(tree):
        row = calls.known(tree, call)
        if row and _is_from(tree, call, row) and (given := _given(tree, call, row)) is not None:
            if _is_turned_off(call, row):
                yield _site(tree, call, row, row.main, "None")._replace(shape="argument"), call
            is_decided_elsewhere = any(word.encode() in tree.source for word in row.unless.split())
            for name, default in row.defaults.items():
                if name not in given and not is_decided_elsewhere:
                    yield _site(tree, call, row, name, default), call


def _is_from(tree: Tree, call: ast.Call, row: KnownCall) -> bool:
    """Whether its first name is imported from that library, and not a variable named like it."""
    first = dotted(call.func).partition(".")[0]
    modules = (alias for node, alias in tree.imported if isinstance(node, ast.Import))
    packages = (module.name.partition(".")[0] for module in modules if not module.asname)
    is_imported = first in tree.imports or first in packages
    return is_imported and tree.qualified(call.func).partition(".")[0] in row.modules


def _is_turned_off(call: ast.Call, row: KnownCall) -> bool:
    """``ClientTimeout(total=None)``. Under the keyword ``timeout``, None is a site already."""
    given = calls.argument_for(call, row, row.main) if row.main else None
    is_none = isinstance(given, ast.Constant) and given.value is None
    return is_none and (given in call.args or not names.has_limit_word(row.main))


def _calls(tree: Tree) -> list[ast.Call]:
    """Most of them stand on lines that hold no number, which the tree has not walked."""
    offsets: list[int] = []
    for callee in calls_with_defaults(tree.dialect.name, frozenset(tree.libraries)):
        for name in _spellings(tree, callee):
            offsets += lines.occurrences(tree.source, name.encode(), 0, len(tree.source))
    if not offsets:
        return []
    marked = lines.marked(lines.lines_at(tree.source, sorted(offsets)), len(tree.line_starts))
    parents = {leaf: tree.parents[leaf] for leaf in walk(tree.root, marked, tree.parents)}
    return [call for leaf, call in parents.items() if type(call) is ast.Call and call.func is leaf]


def _spellings(tree: Tree, callee: str) -> set[str]:
    """``requests.get`` as it is, as an imported name, and under each alias of its module."""
    module, _, name = callee.rpartition(".")
    spellings = {callee}
    for alias, full in tree.imports.items():
        if f".{full}".endswith(f".{callee}"):
            spellings.add(alias)
        if module and full.endswith(module):
            spellings.add(f"{alias}.{name}")
    return spellings


def _given(tree: Tree, call: ast.Call, row: KnownCall) -> set[str] | None:
    """The parameters that a call gives. None where ``**options`` or the like could give any."""
    if not tree.dialect.is_python:
        options = [argument for argument in call.args if isinstance(argument, ast.Dict)]
        keys = {key_of(key) for mapping in options for key in mapping.keys}
        return None if len(options) < len(call.args) or "" in keys else keys
    slots = dict(calls.slots(call))
    is_open = "" in slots or ast.Starred in map(type, call.args)
    return None if is_open else set(map(row.parameter, slots))


def _site(tree: Tree, call: ast.Call, row: KnownCall, name: str, text: str) -> Site:
    """It has the address that the argument would have, so giving one is a change of figure."""
    unit = row.limits[name]
    symbol = tree.inline(call, callee_subject(tree, call, name))
    if name == "max_length":
        text, symbol, unit = f"{name}={text}", symbol_of(tree, call, callee_subject(tree, call)), ""
    traits = Trait.KNOWN_LIMIT | (Trait.UNLIMITED if text == "None" else 0)
    unit = unit if unit in units.UNITS and not text.endswith("B") else ""
    return Site(symbol, call.lineno, "implicit", text, int(traits), [name], unit=unit)
