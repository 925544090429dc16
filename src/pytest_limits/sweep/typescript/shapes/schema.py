"""Literal bounds in a zod chain, and the default beside them: ``z.number().min(1).max(10)``."""

from __future__ import annotations

from collections.abc import Iterator

from tree_sitter import Node

from pytest_limits.figures import address
from pytest_limits.sweep.candidate import Candidate, Term, bound
from pytest_limits.sweep.typescript.module import FUNCTIONS, Module, arguments, receiver_of
from pytest_limits.sweep.typescript.subjects import callee, named_symbol, names_in
from pytest_limits.sweep.typescript.values import read

_ROLES = {
    "min": "min", "max": "max", "gt": "gt", "gte": "ge", "lt": "lt", "lte": "le",
    "length": "length", "size": "length", "minLength": "min_length", "maxLength": "max_length",
}  # fmt: skip
_DEFAULTS = ("default", "prefault", "catch")
_CONTAINERS = ("array", "record", "set", "map", "tuple")
_LIBRARIES = ("z", "zod", "yup", "Joi", "v")
_NOT_SCHEMAS = ("Math", "_", "d3", "moment", "Decimal", "BigNumber")


def in_chain(module: Module, call: Node) -> Iterator[Candidate]:
    """Reads a chain from its last call, so one that spans lines is still one figure."""
    parent = module.parents[call]
    if parent.type == "member_expression" and module.parents[parent].type == "call_expression":
        return
    chain, node = [], call
    while node.type == "call_expression" and (receiver := receiver_of(node)):
        if given := arguments(node):
            chain.append((callee(module, node), given))
        node = receiver
    root = (names_in(module, node) or [""])[0]
    if not any(name in _ROLES or name in _DEFAULTS for name, _ in chain) or not _is_schema(
        root, chain
    ):
        return
    symbol, prefix = _place(module, call)
    values = [(name, read(module, given[0])) for name, given in reversed(chain)]
    bounds = (bound(prefix + _ROLES[name], value) for name, value in values if name in _ROLES)
    terms = [term for term in bounds if term.value.has_number or term.value.constant]
    is_bounded = any(term.counts for term in terms)
    for name, value in values:
        is_limit = value.is_limit_under(address.name_of(f":{symbol}"))
        if name in _DEFAULTS and (is_limit or (is_bounded and value.is_chosen)):
            terms.insert(0, Term(prefix + ("fallback" if name == "catch" else "default"), value))
    yield Candidate("schema", symbol, tuple(terms))


def _is_schema(root: str, chain: list[tuple[str, list[Node]]]) -> bool:
    """A chain from a library, or from a schema that is named like a type."""
    if root in _LIBRARIES:
        return True
    has_bound = any(name in ("min", "max") and len(given) <= 2 for name, given in chain)
    is_named = root[:1].isupper() or root.lower().endswith("schema")
    return is_named and root not in _NOT_SCHEMAS and (has_bound or chain[0][0] == "default")


def _place(module: Module, call: Node) -> tuple[str, str]:
    """The symbol that the keys above lead to, and a prefix if this bounds a container's items."""
    keys: list[str] = []
    prefix = ""
    for node in module.ancestors(call):
        if node.type == "pair":
            keys.insert(0, module.name_of(node))
        elif node.type == "arguments" and not keys:
            prefix += "items." * (callee(module, module.parents[node]) in _CONTAINERS)
        elif symbol := named_symbol(module, node):
            return ".".join(filter(None, [symbol, *keys])), prefix
        elif node.type == "variable_declarator" or node.type in FUNCTIONS - {"arrow_function"}:
            keys.insert(0, module.name_of(node) if node.type == "variable_declarator" else "")
            break
        elif node.type == "statement_block":
            break
    return module.inline(call, address.subject(list(filter(None, keys)), "schema")), prefix
