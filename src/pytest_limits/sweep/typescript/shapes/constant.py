"""Constants of a module or a class: ``export const MAX_ROWS = 50``."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.figures.names import is_bound
from pytest_limits.sweep.candidate import Candidate, Term, Value
from pytest_limits.sweep.constants import is_constant_figure
from pytest_limits.sweep.harmless import Reason, reasons
from pytest_limits.sweep.typescript.module import FIELDS, Module
from pytest_limits.sweep.typescript.subjects import named_symbol, value_of
from pytest_limits.sweep.typescript.values import read


def find_all(module: Module) -> Iterator[Candidate]:
    groups: dict[str, list[tuple[Node, str, Value]]] = defaultdict(list)
    for node in module.parents:
        if (symbol := named_symbol(module, node)) and (value := _value(module, node)):
            groups[symbol.rpartition(".")[0]].append((node, symbol, value))
    for group in groups.values():
        judged = reasons([(module.name_of(node), value) for node, _, value in group])
        for (node, symbol, value), reason in zip(group, judged, strict=True):
            counts = node.type not in FIELDS or reason in ("", Reason.CONVERSION)
            yield Candidate("constant", symbol, (Term("", value, counts),), harmless=reason)


def _value(module: Module, node: Node) -> Value | None:
    name, written = module.name_of(node), value_of(node)
    is_static = any(each.type == "static" for each in node.children)
    if not written or (node.type in FIELDS and not is_static and not name.isupper()):
        return None
    if node.type == "enum_assignment":
        value = read(module, written)
        enum = module.name_of(module.parents[module.parents[node]])
        return value if is_bound(enum) and value.is_chosen else None
    # `let timeout = null` is state that has not been set yet.
    is_const = node.type in FIELDS or module.text(module.parents[node]).startswith("const")
    for strings in (False, True):
        value = read(module, written, strings=strings)
        if is_constant_figure(name, value, is_declared=name.isupper() and not strings):
            is_start = not is_const and not name.isupper() and (value.is_off or value.number == 0)
            return None if is_start else value
    return None
