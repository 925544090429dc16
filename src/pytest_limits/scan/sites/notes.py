"""What a reader knows of a node that Python's ``ast`` has no field for."""

import ast
from typing import NamedTuple, TypeVar

_Node = TypeVar("_Node", bound=ast.AST)


class Notes(NamedTuple):
    """The defaults hold for every node of a Python file."""

    is_counting_loop: bool = False
    """A ``While`` that was written ``for (let i = 0; i < 3; i++)``."""
    is_lambda: bool = False
    """A ``FunctionDef`` whose body is one expression: ``(n) => n <= 30``."""
    is_variable: bool = False
    """An ``Assign`` that is meant to change: ``let rows = 0``, but not ``let MAX_ROWS = 9``."""
    is_big_integer: bool = False
    """A ``BinOp`` that does not wrap at 32 bits: ``1n << 40n``."""
    is_regex: bool = False
    """A ``Constant`` that was written ``/a{1,9}/``."""
    has_true_positions: bool = False
    """A ``JoinedStr`` in which each piece has its own line and column."""
    spelling: str = ""
    """A ``Constant``'s number as Python would write it: ``10`` for ``10n``."""


_NO_NOTES = Notes()


def with_notes(node: _Node, notes: Notes) -> _Node:
    vars(node)["notes"] = notes
    return node


def notes_of(node: ast.AST) -> Notes:
    return getattr(node, "notes", _NO_NOTES)
