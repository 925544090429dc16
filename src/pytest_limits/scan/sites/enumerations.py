"""Whether a constant is one of a numbered set, by the constants that stand beside it."""

import ast
from itertools import pairwise

from pytest_limits.scan.sites.subjects import last_name
from pytest_limits.scan.sites.syntax import Assignment, literal_of
from pytest_limits.scan.sites.tree import Tree, remembered

_ENUMS = ("Enum", "Flag", "Choices")
_RUN = 3  # NOT_A_LIMIT: three numbers are the fewest that show a pattern


def is_numbered(tree: Tree, statement: ast.AST) -> bool:
    bases = getattr(tree.owner(statement), "bases", ())
    is_member = any(last_name(tree, base).endswith(_ENUMS) for base in bases)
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
