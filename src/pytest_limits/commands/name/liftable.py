"""Whether a figure can become a module constant with no change in behaviour, and where it goes."""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Iterator, Set

from pytest_limits.errors import LimitsError
from pytest_limits.figures.expression import spell_expression
from pytest_limits.figures.value import fold
from pytest_limits.scan.sites.atoms import candidates
from pytest_limits.scan.sites.site import Position
from pytest_limits.scan.sites.tree import Tree, assigned_name, dotted
from pytest_limits.scan.sites.value import Value

_STATIC = (
    ast.Constant, ast.BinOp, ast.UnaryOp, ast.Tuple, ast.Name, ast.Attribute, ast.Call,
    ast.keyword, ast.operator, ast.unaryop, ast.Load,
)  # fmt: skip
_UNCHANGING = frozenset("""
    datetime.timedelta decimal.Decimal float int math.ceil math.floor math.inf round str sys.maxsize
""".split())  # fmt: skip
_FIRST_LINES = re.compile(rb"#!|#.*coding[:=]")
# NOT_A_LIMIT: PEP 8's blank lines around a definition
_AROUND_DEFINITIONS = 2


def liftable(tree: Tree, positions: Set[Position], name: str) -> tuple[list[ast.expr], int]:
    """The expressions to replace, and how many top-level statements precede the constant."""
    if not (name.isidentifier() and name.isupper()) or name.startswith("__"):
        raise LimitsError(f"{name} is not a constant's name. Use upper case, as in MAX_ROWS")
    nodes = _expressions(tree, positions)
    bound = Counter(_bound_names(tree.root))
    used = {node.id for node in ast.walk(tree.root) if isinstance(node, ast.Name)}
    if name in used.union(bound):
        raise LimitsError(f"{name} is already in use in this file")
    if "*" in bound:
        raise LimitsError(f"the file has an `import *`, which may bring its own {name}")
    place = _place(tree, nodes)
    fixed = _fixed_names(tree.root.body[:place], bound)
    for node in ast.walk(nodes[0]):
        if problem := _why_not_constant(tree, node, fixed):
            raise LimitsError(problem)
    return nodes, place


def _fixed_names(above: list[ast.stmt], bound: Counter[str]) -> set[str]:
    """Built-ins, and names that are bound once, above. One under `try` or `if` may never be."""
    certain = (statement for statement in above if not isinstance(statement, ast.If | ast.Try))
    once = {name for statement in certain for name in _bound_names(statement) if bound[name] == 1}
    return once | set(dir(builtins)).difference(bound)


def _why_not_constant(tree: Tree, node: ast.AST, fixed: set[str]) -> str:
    match node:
        case ast.Attribute() if tree.qualified(node) not in _UNCHANGING:
            return f"it reads {dotted(node)}, which can change after this file is imported"
        case ast.Call(function) if tree.qualified(function) not in _UNCHANGING:
            return f"it calls {dotted(function)}, which would then run at import"
        case ast.Name(name) if name not in fixed:
            return f"it reads {name}, which is not fixed at the top of the file"
    is_static = isinstance(node, _STATIC)
    return "" if is_static else "it is a list, which could be mutated, or it depends on a condition"


def _expressions(tree: Tree, positions: Set[Position]) -> list[ast.expr]:
    values = list(_values_at(tree, positions))
    if len({fold(value.expression) for value in values}) != 1:
        numbers = ", ".join(spell_expression(value.expression) for value in values) or "none"
        raise LimitsError(f"one name needs exactly one number, and it has {numbers}")
    nodes = [value.node for value in values if isinstance(value.node, ast.expr)]
    if len(set(map(ast.dump, nodes))) > 1:
        raise LimitsError("its number is spelled in several ways, which may differ in type")
    return nodes


def _values_at(tree: Tree, positions: Set[Position]) -> Iterator[Value]:
    for term in (term for candidate, _ in candidates(tree) for term in candidate.terms):
        own = {(node.lineno, node.col_offset) for node in term.value.claims}  # type: ignore[attr-defined]
        if own <= positions and term.value.facts.has_number and not term.is_sign_check:
            yield term.value


def _bound_names(root: ast.AST) -> Iterator[str]:
    for node in ast.walk(root):
        match node:
            case ast.Name(name, ast.Store() | ast.Del()) | ast.arg(name):
                yield name
            case ast.alias(name, alias):
                yield alias or name.partition(".")[0]
            case ast.Global(names) | ast.Nonlocal(names):
                yield from names
            case _ if isinstance(defined := getattr(node, "name", None), str):
                yield defined


def _place(tree: Tree, nodes: list[ast.expr]) -> int:
    """After the file's opening run of imports and constants, but before the figure's first use."""
    first = min((node.lineno, node.col_offset) for node in nodes)
    for index, statement in enumerate(tree.root.body):
        is_docstring = index == 0 and ast.get_docstring(tree.root) is not None
        is_opening = is_docstring or _is_import(statement) or assigned_name(statement)
        if not is_opening or (statement.end_lineno, statement.end_col_offset) > first:
            break
    return index


def _is_import(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If | ast.Try):
        return _is_import(statement.body[0])
    return isinstance(statement, ast.Import | ast.ImportFrom)


def constant_line(tree: Tree, place: int) -> tuple[int, int, int]:
    """How many lines precede the constant, and how many blank ones to add before and after it."""
    body = tree.root.body
    following = body[place]
    start = min(node.lineno for node in (following, *getattr(following, "decorator_list", ())))
    if place:
        line = body[place - 1].end_lineno or 0
        if line >= start:
            raise LimitsError("its statement shares a line with the one before it")
        return line, int(not assigned_name(body[place - 1]).isupper()), 0
    line = start - 1
    lines = tree.source.split(b"\n")
    while line and lines[line - 1].startswith(b"#") and not _FIRST_LINES.match(lines[line - 1]):
        line -= 1
    return line, 0, _AROUND_DEFINITIONS
