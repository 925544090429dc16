"""Names that look like a numeric constant, but that the file itself shows to be none."""

import ast
import re
from typing import Any

from pytest_limits.figures.names import has_limit_word, looks_constant
from pytest_limits.scan.sites.syntax import Function, bound_name, name_of
from pytest_limits.scan.sites.tree import Tree, assigned_name, remembered
from pytest_limits.scan.sites.walk import descendants

_MAY_BE_NUMBER = re.compile(r"\d|^[-+]?inf", re.IGNORECASE)


def is_no_number(tree: Tree, name: ast.Name) -> bool:
    """Whether it holds only text, as most upper-case names do, or a local one shadows it."""
    if name.id not in _rebound(tree):
        return name.id in _without_numbers(tree)
    is_module_wide = name.id in tree.imports or name.id in _module_names(tree)
    return is_module_wide and tree.is_local(name, name.id)


@remembered
def _without_numbers(tree: Tree) -> set[str]:
    plain, others = {"TYPE_CHECKING"}, set[str]()
    for statement in tree.statements:
        if looks_constant(name := assigned_name(statement)) and name not in tree.imports:
            (plain if _is_plain_text(tree, statement, name) else others).add(name)
    return plain - others


def _is_plain_text(tree: Tree, statement: Any, name: str) -> bool:
    """``GREETING = "hello"``, at the top of the module."""
    if not statement.value or has_limit_word(name) or tree.parents[statement] is not tree.root:
        return False
    return not any(map(_may_be_figure, descendants(statement.value)))


def _may_be_figure(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        if not isinstance(text := node.value, str):
            return True
        # `getenv("MAX_ROWS")` is a figure with no digit.
        return bool(_MAY_BE_NUMBER.search(text)) or (text.isupper() and has_limit_word(text))
    name = name_of(node)
    return looks_constant(name) or has_limit_word(name) or name in ("inf", "Infinity")


@remembered
def _module_names(tree: Tree) -> set[str]:
    return set(map(assigned_name, tree.root.body))


@remembered
def _rebound(tree: Tree) -> set[str]:
    """The names that may be bound inside a function. Looking inside each one would be slow."""
    indented = [leaf for leaf in tree.leaves if type(leaf) is ast.Name and leaf.col_offset]
    signatures = (node.args for node in tree.statements if isinstance(node, Function))
    parameters = [arg for signature in signatures for arg in signature.args + signature.kwonlyargs]
    return set(map(bound_name, [*indented, *parameters]))
