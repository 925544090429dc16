"""Constants of a module or a class: ``MAX_ROWS = 50``."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.figures.expression import OPAQUE
from pytest_limits.figures.names import ends_in, is_bound, is_limit, says
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.constants import is_constant_figure
from pytest_limits.sweep.harmless import Reason, reasons
from pytest_limits.sweep.keys import is_table_name
from pytest_limits.sweep.python.bindings import Binding, bindings
from pytest_limits.sweep.python.module import Module, assigned_name
from pytest_limits.sweep.python.shapes.default import can_be_number
from pytest_limits.sweep.python.shapes.fallback import is_fallback
from pytest_limits.sweep.python.subjects import names_in
from pytest_limits.sweep.python.values import Read, is_collection, read

_ENUMS = ("Enum", "Flag", "Choices")


def find_all(module: Module) -> Iterator[Candidate]:
    """Constants are judged beside their neighbours, so this shape reads the whole file at once."""
    groups: dict[ast.AST, list[tuple[Binding, Read]]] = defaultdict(list)
    texts: set[str] = set()
    for node in module.statements:
        if (type(node) is not ast.Assign and type(node) is not ast.AnnAssign) or not node.value:
            continue
        if is_collection(node.value):
            texts.add(assigned_name(node))
        for binding in bindings(module, node) if node in module.sites else ():
            value = _value(module, binding)
            if value and (value.constant or texts.isdisjoint(value.names)):
                groups[module.owner(node)].append((binding, value))
    for owner, group in groups.items():
        judged = reasons([(binding.name, value) for binding, value in group])
        for (binding, value), reason in zip(group, judged, strict=True):
            # A class's harmless constants pass unremarked, but for units: their uses are figures.
            counts = binding.kind == "module" or reason in ("", Reason.CONVERSION)
            if _is_enum(owner) and not _is_table(owner):
                counts = counts and is_bound(binding.name) and not _is_numbered(group)
            elif _holds_states(owner):
                counts = counts and says(binding.name, words.EXTREMES)
            terms = (Term("", value, counts),)
            yield Candidate("constant", binding.symbol(module), terms, harmless=reason)


def _value(module: Module, binding: Binding) -> Read | None:
    is_final = binding.annotation is not None and _is_final(module, binding.annotation)
    if binding.value is None or not binding.is_named:
        return None
    if (binding.kind == "field" and not is_final) or is_fallback(module, binding.statement):
        return None
    name, owner = binding.name, module.owner(binding.statement)
    if isinstance(owner, ast.ClassDef) and (name == "default" or _is_table(owner)):
        name = owner.name
    is_declared = binding.name.isupper() or is_final
    written = binding.value
    if is_limit(name) and binding.name.isupper():
        written = _argument_of_wrapper(module, written) or written
    for strings in (False, True):
        value = read(module, written, strings=strings)
        if value.is_off and not (is_final or can_be_number(binding.annotation)):
            return None
        if value.expression is not OPAQUE and is_constant_figure(
            name, value, is_declared=is_declared and not strings
        ):
            return value
    return None


def _argument_of_wrapper(module: Module, value: ast.expr) -> ast.expr | None:
    """The figure in ``MAX_BODY = parse_size("10MB")`` or ``MAX_AGE = relativedelta(months=6)``."""
    if not isinstance(value, ast.Call) or not says(module.callee(value), words.MEASURERS):
        return None
    given = [*value.args, *(keyword.value for keyword in value.keywords)]
    is_read_already = read(module, value).expression is not OPAQUE
    return given[0] if len(given) == 1 and not is_read_already else None


def _is_table(owner: ast.AST) -> bool:
    """Every number of ``class Limits`` is one."""
    if not isinstance(owner, ast.ClassDef) or not is_table_name(owner.name):
        return False
    return owner.name.endswith("s") or (_is_enum(owner) and owner.name.endswith("Limit"))


def _is_final(module: Module, annotation: ast.expr) -> bool:
    bare = annotation.value if isinstance(annotation, ast.Subscript) else annotation
    return module.qualified(bare).rpartition(".")[2] == "Final"


def _holds_states(owner: ast.AST) -> bool:
    """``class ProcessStates`` is an enumeration, whatever it derives from."""
    return (
        isinstance(owner, ast.ClassDef)
        and owner.name.endswith("s")
        and ends_in(owner.name, words.CODE_TABLES)
    )


def _is_enum(owner: ast.AST) -> bool:
    bases = owner.bases if isinstance(owner, ast.ClassDef) else []
    return any(name.endswith(_ENUMS) for base in bases for name in names_in(base)[-1:])


def _is_numbered(members: list[tuple[Binding, Read]]) -> bool:
    """An enumeration of limits says so in most of its names. Any other one only counts."""
    return sum(is_bound(binding.name) for binding, _ in members) * 2 <= len(members)
