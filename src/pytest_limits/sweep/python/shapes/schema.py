"""Bounds that a validation or database library enforces, and the default beside them."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import address
from pytest_limits.sweep.candidate import Candidate, Term, bound
from pytest_limits.sweep.python.bindings import Binding
from pytest_limits.sweep.python.module import Module, keyword_of
from pytest_limits.sweep.python.shapes.default import control_of, default_of, is_default_figure
from pytest_limits.sweep.python.subjects import callee_subject, key_of
from pytest_limits.sweep.python.values import read

_BOUNDS = frozenset("""
    ge gt le lt min_length max_length min_items max_items min_value max_value max_digits
""".split())  # fmt: skip
_TAKE_BOUNDS = frozenset("""
    Body Cookie File Form Header Meta Path Query StringConstraints conbytes condecimal confloat
    confrozenset conint conlist conset constr
""".split())  # fmt: skip
_COLUMNS = "String Unicode Text UnicodeText VARCHAR NVARCHAR CHAR VARBINARY LargeBinary".split()
# The role of each positional argument, by the name of the callee.
_POSITIONAL = {
    **{name: (name.lower(),) for name in ("Ge", "Gt", "Le", "Lt")},
    "Interval": (),
    "Len": ("min_length", "max_length"),
    "MinLen": ("min_length",),
    "MaxLen": ("max_length",),
    "Length": ("min", "max"),
    "Range": ("min", "max"),
    "NumberRange": ("min", "max"),
    "MinLengthValidator": ("min_length",),
    "MaxLengthValidator": ("max_length",),
    "MinValueValidator": ("ge",),
    "MaxValueValidator": ("le",),
    "DecimalValidator": ("max_digits",),
    **dict.fromkeys(_COLUMNS, ("length",)),
    **dict.fromkeys(("Numeric", "NUMERIC", "DECIMAL"), ("max_digits",)),
}
_ATTRS = {
    "ge": "ge",
    "gt": "gt",
    "le": "le",
    "lt": "lt",
    "min_len": "min_length",
    "max_len": "max_length",
}
_ALIASES = {"limit_value", "precision"}
_TRANSPARENT = {"Annotated", "Optional", "Union", "Mapped", "Final", "Required", "NotRequired"}
_COLUMN_MAKERS = {"Column", "mapped_column"}


def in_binding(module: Module, binding: Binding) -> Iterator[Candidate]:
    if binding.kind == "item" or module.sites.isdisjoint((binding.annotation, binding.value)):
        return
    terms = [
        term
        for node in (binding.annotation, binding.value)
        if node
        for term in _terms(module, node)
    ]
    if not terms:
        return
    control = setting = ""
    if default := default_of(module, binding.value) or _annotated_default(module, binding):
        value = read(module, default)
        is_bounded = any(term.counts for term in terms)
        if is_default_figure(binding, value) or (is_bounded and value.is_chosen):
            terms.insert(0, Term("default", value))
            control, setting = control_of(module, binding)
    yield Candidate("schema", binding.symbol(module), tuple(terms), control, setting)


def in_call(module: Module, call: ast.Call) -> Iterator[Candidate]:
    """A bound that no name holds, as in a ``Table`` or a call of ``create_model``."""
    if _own_terms(module, call, "") or module.callee(call) in _COLUMN_MAKERS:
        parent = module.parents[call]
        holder = module.parents[parent] if isinstance(parent, ast.Tuple) else parent
        name = (
            holder.arg if isinstance(holder, ast.keyword) else key_of(next(iter(call.args), None))
        )
        subject = address.subject([name]) if name else callee_subject(call)
        yield Candidate("schema", module.inline(call, subject), tuple(_terms(module, call)))


def _annotated_default(module: Module, binding: Binding) -> ast.expr | None:
    annotation = binding.annotation
    if isinstance(annotation, ast.Subscript) and isinstance(annotation.slice, ast.Tuple):
        calls = (each for each in annotation.slice.elts if isinstance(each, ast.Call))
        return next(filter(None, (keyword_of(call, "default") for call in calls)), None)
    return None


def _terms(module: Module, root: ast.expr) -> Iterator[Term]:
    """Every bound in a field's declaration. Those of a container's items say so in their role."""
    stack: list[tuple[ast.AST, str]] = [(root, "")]
    while stack:
        node, prefix = stack.pop()
        inner: list[tuple[ast.AST, str]] = []
        match node:
            case _ if node not in module.sites:
                continue
            case ast.Call() if _is_declaration(module, node):
                yield from _own_terms(module, node, prefix)
                inner = [(each, prefix) for each in (node.func, *node.args)]
                for keyword in node.keywords:
                    is_item = keyword.arg in ("child", "base_field", "member_validator")
                    inner.append((keyword.value, f"{prefix}items." if is_item else prefix))
            case ast.Subscript(value, index):
                is_same = module.qualified(value).rpartition(".")[2] in _TRANSPARENT
                inner = [(index, prefix if is_same else f"{prefix}items.")]
            case ast.Tuple(items) | ast.List(items):
                inner = [(each, prefix) for each in items]
            case ast.BinOp(left, ast.BitOr(), right):
                inner = [(left, prefix), (right, prefix)]
            case ast.Attribute(value):
                inner = [(value, prefix)]
        stack += reversed(inner)


def _is_declaration(module: Module, call: ast.Call) -> bool:
    """Whether a call is part of one field, and not a whole table or model with many."""
    callee = module.callee(call)
    return (
        callee.endswith(("Field", "field", "Validator"))
        or callee in {"ib", "attrib", "with_variant", "optional", "and_", "And", "deep_iterable"}
        or callee in _COLUMN_MAKERS | _TAKE_BOUNDS
        or callee in _POSITIONAL
        or callee in _ATTRS
        or keyword_of(call, "validate", "validators", "length") is not None
        or "fields" in module.qualified(call.func).split(".")
    )


def _own_terms(module: Module, call: ast.Call, prefix: str) -> list[Term]:
    callee = module.callee(call)
    roles = _roles(module, call, callee)
    if roles is None:
        return []
    given = list(zip(roles, call.args, strict=False))
    for keyword in call.keywords:
        if keyword.arg in _ALIASES and roles:
            given.append((roles[0], keyword.value))
        elif keyword.arg and (keyword.arg in _BOUNDS or keyword.arg in roles):
            given.append((keyword.arg, keyword.value))
    terms = (bound(prefix + role, read(module, node)) for role, node in given)
    return [term for term in terms if term.value.has_number or term.value.constant]


def _roles(module: Module, call: ast.Call, callee: str) -> tuple[str, ...] | None:
    """The roles of a call's positional arguments, or None if it declares no bounds."""
    if callee in _POSITIONAL:
        is_ambiguous = callee in ("Text", "Range", "Length", "String", "Len")
        if is_ambiguous and not _is_from_library(module, call):
            return None
        return _POSITIONAL[callee]
    if callee in _ATTRS:
        return (_ATTRS[callee],) if "validators" in module.qualified(call.func) else None
    if callee.endswith("Field") or callee in _TAKE_BOUNDS:
        return ()
    if keyword_of(call, "length") and module.callee(module.parents[call]) in _COLUMN_MAKERS:
        return ("length",)
    return () if keyword_of(call, "ge", "gt", "le", "lt") else None


def _is_from_library(module: Module, call: ast.Call) -> bool:
    libraries = {
        "sqlalchemy",
        "sqlmodel",
        "marshmallow",
        "annotated_types",
        "wtforms",
        "voluptuous",
    }
    homes = libraries | {"db", "sa", "validate", "validators"}
    in_column = module.callee(module.parents[call]) in _COLUMN_MAKERS
    return in_column or not homes.isdisjoint(module.qualified(call.func).split("."))
