"""Names that look like a numeric constant, but that the file itself shows to be none."""

from __future__ import annotations

import ast
import re

from pytest_limits.figures.names import has_limit_word, looks_constant
from pytest_limits.scan.sites.tree import Function, Tree, assigned_name
from pytest_limits.scan.sites.walk import descendants

_MAY_BE_NUMBER = re.compile(r"\d|^[-+]?inf", re.IGNORECASE)


def is_no_number(tree: Tree, name: ast.Name) -> bool:
    """Most upper-case names hold only text, so a read of one could be linked to no figure."""
    return name.id in tree.once(_without_numbers) or _is_shadowed(tree, name)


def _without_numbers(tree: Tree) -> set[str]:
    found, others = {"TYPE_CHECKING"}, set[str]()
    for statement in tree.statements:
        if looks_constant(name := assigned_name(statement)) and name not in tree.imports:
            value = getattr(statement, "value", None)
            is_plain = (
                value
                and not has_limit_word(name)
                and not any(map(_may_be_figure, descendants(value)))
            )
            (found if is_plain and tree.parents[statement] is tree.root else others).add(name)
    return found - others - tree.once(_rebound)


def _may_be_figure(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        if not isinstance(text := node.value, str):
            return True
        # `getenv("MAX_ROWS")` is a figure with no digit.
        return bool(_MAY_BE_NUMBER.search(text)) or (text.isupper() and has_limit_word(text))
    name = getattr(node, "id", None) or getattr(node, "attr", "")
    return looks_constant(name) or has_limit_word(name) or name in ("inf", "Infinity")


def _is_shadowed(tree: Tree, name: ast.Name) -> bool:
    """Whether a function has a parameter or a variable with the name of a module's constant."""
    if name.id not in tree.once(_rebound):
        return False
    is_module_wide = name.id in tree.imports or name.id in tree.once(_module_names)
    return is_module_wide and tree.is_local(name, name.id)


def _module_names(tree: Tree) -> set[str]:
    return set(map(assigned_name, tree.root.body))


def _rebound(tree: Tree) -> set[str]:
    """The names that may be bound inside a function. Looking inside each one would be slow."""
    names = (each for each in tree.leaves if type(each) is ast.Name and each.col_offset)
    stored = {each.id for each in names if type(each.ctx) is ast.Store}
    functions = (each.args for each in tree.statements if isinstance(each, Function))
    return stored | {at.arg for each in functions for at in (*each.args, *each.kwonlyargs)}
