"""What a file shows of its constants: which hold no number, and which are of a numbered set."""

import ast
import re
from itertools import pairwise
from typing import Any

from pytest_limits.figures.names import has_limit_word, looks_constant
from pytest_limits.scan.sites import subjects, walk
from pytest_limits.scan.sites.syntax import Assignment, Function, bound_name, literal_of, name_of
from pytest_limits.scan.sites.tree import Tree, assigned_name, remembered

_MAY_BE_NUMBER = re.compile(r"\d|^[-+]?inf", re.IGNORECASE)
_ENUMS = ("Enum", "Flag", "Choices")
_RUN = 3  # NOT_A_LIMIT: three numbers are the fewest that show a pattern


def is_no_number(tree: Tree, name: ast.Name) -> bool:
    """Whether it holds only text, as most upper-case names do, or a local one shadows it."""
    if not _is_rebound(tree, name.id):
        return name.id in _without_numbers(tree)
    is_module_wide = name.id in tree.imports or name.id in tree.module_variables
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
    return not any(map(_may_be_figure, walk.descendants(statement.value)))


def _may_be_figure(node: ast.AST) -> bool:
    if isinstance(node, ast.Constant):
        if not isinstance(text := node.value, str):
            return True
        # `getenv("MAX_ROWS")` is a figure with no digit.
        return bool(_MAY_BE_NUMBER.search(text)) or (text.isupper() and has_limit_word(text))
    name = name_of(node)
    return looks_constant(name) or has_limit_word(name) or name in ("inf", "Infinity")


@remembered
def _is_rebound(tree: Tree, name: str) -> bool:
    """Whether it may be bound inside a function. Looking inside each one would be slow."""
    indented = (node for node in tree.named[name] if node.col_offset)
    return name in _parameters(tree) or any(map(bound_name, indented))


@remembered
def _parameters(tree: Tree) -> set[str]:
    signatures = (node.args for node in tree.statements if isinstance(node, Function))
    return {arg.arg for signature in signatures for arg in signature.args + signature.kwonlyargs}


def is_numbered(tree: Tree, statement: ast.AST) -> bool:
    bases = getattr(tree.owner(statement), "bases", ())
    is_member = any(subjects.last_name(tree, base).endswith(_ENUMS) for base in bases)
    return is_member or statement in _in_runs(tree)


@remembered
def whole_numbers(tree: Tree) -> dict[ast.AST, int]:
    """The statements that give a name a whole number, in order."""
    assignments = (node for node in tree.statements if isinstance(node, Assignment))
    return {node: number for node in assignments if type(number := literal_of(node.value)) is int}


@remembered
def _in_runs(tree: Tree) -> set[ast.AST]:
    """The statements whose numbers count up by one, or double from 1, 2 and 4."""
    statements, numbers = list(whole_numbers(tree)), list(whole_numbers(tree).values())
    members: set[ast.AST] = set()
    for start in range(len(numbers) - _RUN + 1):
        may_double = numbers[start] == 1 or statements[start] in members
        steps = list(pairwise(numbers[start : start + _RUN]))
        counts_up = all(after - before == 1 for before, after in steps)
        if counts_up or (may_double and all(after == 2 * before > 0 for before, after in steps)):
            members.update(statements[start : start + _RUN])
    return members
