"""Whether a constant is one of a numbered set, by the constants that stand beside it."""

from __future__ import annotations

import ast
from itertools import pairwise

from pytest_limits.scan.sites.subjects import last_name
from pytest_limits.scan.sites.tree import Tree

_ENUMS = ("Enum", "Flag", "Choices")
_RUN = 3  # NOT_A_LIMIT: three numbers are the fewest that show a pattern


def is_numbered(tree: Tree, statement: ast.AST) -> bool:
    owner = tree.owner(statement)
    if isinstance(owner, ast.ClassDef) and any(
        last_name(tree, base).endswith(_ENUMS) for base in owner.bases
    ):
        return True
    return statement in tree.once(Neighbours).in_runs


class Neighbours:
    def __init__(self, tree: Tree) -> None:
        self.numbers: dict[ast.AST, int] = {
            each: each.value.value
            for each in tree.statements
            if isinstance(each, ast.Assign | ast.AnnAssign)
            and isinstance(each.value, ast.Constant)
            and type(each.value.value) is int
        }
        """The statements that give a name a whole number, in order."""
        self.order = list(self.numbers)
        self.places = {each: at for at, each in enumerate(self.order)}
        self.in_runs: set[ast.AST] = set()
        """Those that count up by one, or double from 1, 2 and 4."""
        for start in range(len(self.order) - _RUN + 1):
            run = self.order[start : start + _RUN]
            steps = list(pairwise(self.numbers[each] for each in run))
            may_double = self.numbers[run[0]] == 1 or run[0] in self.in_runs
            if all(b - a == 1 for a, b in steps) or (
                may_double and all(b == 2 * a > 0 for a, b in steps)
            ):
                self.in_runs.update(run)
