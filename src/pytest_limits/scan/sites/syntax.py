"""Small questions about one node, which need nothing else of its file."""

import ast
from typing import NamedTuple, TypeGuard, TypeVar

_Node = TypeVar("_Node", bound=ast.AST)
Function = ast.FunctionDef | ast.AsyncFunctionDef
TupleOrList = ast.Tuple | ast.List
Assignment = ast.Assign | ast.AnnAssign
Ordering = ast.Lt | ast.LtE | ast.Gt | ast.GtE


class Notes(NamedTuple):
    """What a reader knows that ``ast`` has no field for. The defaults hold throughout Python."""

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
    unpacks: tuple[tuple[str, str], ...] = ()
    """An ``Assign``'s variables, each with its key: ``const { size: n } = page``."""
    default_in: ast.AST | None = None
    """What is unpacked, for the ``NamedExpr`` that stands for ``const { size = 9 } = page``."""
    nullish: tuple[int, ...] = ()
    """Which of a ``BoolOp``'s operators were written ``??``."""


_NO_NOTES = Notes()


def with_notes(node: _Node, notes: Notes) -> _Node:
    vars(node)["notes"] = notes
    return node


def notes_of(node: ast.AST) -> Notes:
    return getattr(node, "notes", _NO_NOTES)


def name_of(node: ast.AST | None) -> str:
    """The ``b`` of ``b`` or ``a.b``, and "" for any other node."""
    return node.id if type(node) is ast.Name else getattr(node, "attr", "")


def keyword_name(node: ast.AST) -> str:
    """The ``size`` of the keyword ``size=5``, and "" for any other node."""
    return (node.arg or "") if type(node) is ast.keyword else ""


def local_name(alias: ast.alias) -> str:
    return alias.asname or alias.name


def bound_name(node: ast.AST) -> str:
    """The name of a parameter, or of a variable where it is assigned to. Otherwise ""."""
    if type(node) is ast.Name:
        return node.id if type(node.ctx) is ast.Store else ""
    return node.arg if type(node) is ast.arg else ""


def is_assigned_to(node: ast.AST) -> bool:
    return type(getattr(node, "ctx", None)) is ast.Store


def literal_of(node: ast.AST | None) -> object:
    """A literal's value. Any other node stands for itself, and so equals no value."""
    return node.value if type(node) is ast.Constant else node


def is_number(node: ast.AST) -> bool:
    return type(literal_of(node)) in (int, float)


def is_text(node: ast.AST | None) -> bool:
    return type(literal_of(node)) is str


def text_of(node: ast.AST | None) -> str:
    return node.value if type(node) is ast.Constant and type(node.value) is str else ""


def is_operation(node: ast.AST | None, operator: type[ast.operator]) -> TypeGuard[ast.BinOp]:
    return type(node) is ast.BinOp and type(node.op) is operator


def items_of(node: ast.AST | None) -> list[ast.expr]:
    return node.elts if isinstance(node, TupleOrList) else []


def first_argument(node: ast.AST) -> ast.expr | None:
    return node.args[0] if type(node) is ast.Call and node.args else None


def keyword_of(call: ast.AST | None, *names: str) -> ast.expr | None:
    keywords = call.keywords if type(call) is ast.Call else ()
    return next((keyword.value for keyword in keywords if keyword.arg in names), None)


def keywords_of(call: ast.Call) -> list[tuple[str, ast.expr]]:
    """Each name and value. The name of ``**options`` is ""."""
    return [(keyword_name(keyword), keyword.value) for keyword in call.keywords]
