"""Pick out the nodes from which a site can grow, and give each to the first shape that takes it."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator
from typing import Any

from pytest_limits.figures.names import has_limit_word, is_switched_off_limit
from pytest_limits.scan.sites.bindings import bindings, destination
from pytest_limits.scan.sites.candidate import Candidate
from pytest_limits.scan.sites.extent import whole_value
from pytest_limits.scan.sites.fields import can_be_number, default_of
from pytest_limits.scan.sites.formulas import constant_read, read
from pytest_limits.scan.sites.notes import notes_of
from pytest_limits.scan.sites.shapes import lookup, string
from pytest_limits.scan.sites.shapes.finders import finders
from pytest_limits.scan.sites.strings import may_hold_figure, number_in
from pytest_limits.scan.sites.subjects import key_of
from pytest_limits.scan.sites.tree import Tree, assigned_name
from pytest_limits.scan.sites.value import Value

Offer = tuple[Candidate, Value]
"""A candidate, and the value that led to it."""


def candidates(tree: Tree) -> Iterator[Offer]:
    """Each number belongs to exactly one, except in ``A = B = 7`` and inside a string."""
    atoms = [atom for leaf in tree.leaves if (atom := _atom(tree, leaf))]
    atoms += _switched_off(tree)
    atoms.sort(key=lambda atom: (atom.lineno, atom.col_offset))
    in_arithmetic = []
    for atom in atoms:
        if atom in tree.claimed:
            continue
        if isinstance(text := getattr(atom, "value", None), str):
            yield from _in_string(tree, atom, text)
            if atom in tree.claimed or not number_in(text):
                continue
        node = whole_value(tree, atom)
        if type(tree.parents[node]) is ast.BinOp:
            # These wait, since the 1024 in `1024 * int(getenv("KB", 5))` is part of the default.
            in_arithmetic.append((atom, node))
        else:
            yield from _offered(tree, atom, node)
    for atom, node in in_arithmetic:
        if atom not in tree.claimed:
            yield from _offered(tree, atom, node)


def _atom(tree: Tree, leaf: Any) -> Any:
    """A number, a string that may hold one, a read of a constant, or None under a limit's name."""
    parent = tree.parents[leaf]
    if type(leaf) is not ast.Constant:
        return constant_read(tree, leaf)
    if type(leaf.value) is str:
        is_key = type(parent) in (ast.Call, ast.Subscript) and leaf.value.isupper()
        is_docstring = type(parent) is ast.Expr
        return leaf if is_key or (not is_docstring and may_hold_figure(leaf.value)) else None
    if leaf.value is None:
        is_option = type(parent) is ast.Dict and not tree.dialect.has_keywords
        name = key_of(tree.key_for(parent, leaf)) if is_option else getattr(parent, "arg", None)  # type: ignore[arg-type]
        return leaf if name and type(parent) is not ast.arg and has_limit_word(name) else None
    return leaf if type(leaf.value) in (int, float) else None


def _switched_off(tree: Tree) -> Iterator[ast.expr]:
    """``MAX_ROWS = None`` has no digit to give it away."""
    for statement in tree.statements:
        is_variable = notes_of(statement).is_variable
        if is_switched_off_limit(name := assigned_name(statement)) and not is_variable:
            is_private_state = name.startswith("_") and not name.isupper()
            for each in () if is_private_state else bindings(tree, statement):
                default = default_of(tree, each.value)
                if default and read(tree, default).is_off and can_be_number(tree, each.annotation):
                    tree.adopt(statement)
                    yield default


def _in_string(tree: Tree, node: ast.Constant, text: str) -> Iterator[Offer]:
    found = list(string.in_text(tree, node, text))
    if found and number_in(text) and _is_named_limit(tree, node):
        return  # In `rate_limit="5/minute"` the name gives the better address.
    if text.isupper() and is_switched_off_limit(text):
        found += lookup.without_default(tree, node)
    tree.claimed.update([node] if found else [])
    yield from ((each, each.terms[0].value) for each in found)


def _is_named_limit(tree: Tree, node: ast.Constant) -> bool:
    parent = tree.parents[node]
    is_argument = isinstance(parent, ast.Call) and node is parent.args[0]
    return not is_argument and has_limit_word(destination(tree, node))


def _offered(tree: Tree, atom: ast.AST, node: ast.AST) -> Iterable[Offer]:
    value = read(tree, node)
    if not value.claims and value.is_off:
        value = value._replace(claims=(atom,))
    elif atom not in value.claims or not tree.claimed.isdisjoint(value.claims):
        value = read(tree, atom)
    for find in finders(tree, tree.parents[value.node]):
        taken = [each for each in find(tree, value) if _takes(tree, each, atom)]
        if taken:
            for term in taken[0].terms:
                tree.claimed.update(term.value.claims)
            return [(each, value) for each in taken]
    return ()


def _takes(tree: Tree, candidate: Candidate, atom: ast.AST) -> bool:
    """Whether a candidate holds this atom, and none that another site has."""
    claims = [node for term in candidate.terms for node in term.value.claims or [term.value.node]]
    return atom in claims and tree.claimed.isdisjoint(claims)
