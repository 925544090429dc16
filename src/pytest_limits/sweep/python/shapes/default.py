"""Limit-named parameters, fields, attributes and locals: ``def fetch(url, timeout=30)``."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.figures.expression import OPAQUE, Name
from pytest_limits.figures.names import is_bound, is_limit, is_switched_off_limit, is_time, says
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.keys import is_mapping_figure
from pytest_limits.sweep.python.bindings import Binding
from pytest_limits.sweep.python.evidence import is_used_as_limit
from pytest_limits.sweep.python.module import Function, Module, assigned_name, keyword_of, text_of
from pytest_limits.sweep.python.subjects import names_in
from pytest_limits.sweep.python.values import Read, read
from pytest_limits.sweep.python.walk import descendants

# The field makers whose first argument is the default.
_FIELDS = {"Field", "Query", "Header", "Cookie", "Body", "Form", "ib", "attrib", "PrivateAttr"}
_NUMERIC = {
    "int",
    "float",
    "timedelta",
    "Decimal",
    "PositiveInt",
    "PositiveFloat",
    "NonNegativeInt",
}


def in_binding(module: Module, binding: Binding) -> Iterator[Candidate]:
    if binding.kind != "field" and binding.value not in module.sites:
        return
    node = default_of(module, binding.value)
    is_plain_constant = binding.kind in ("module", "class") and node is binding.value
    if node is None or is_plain_constant:
        return
    value = read(module, node, strings=True)
    if value.expression is OPAQUE:
        return
    if binding.kind == "item":
        if is_mapping_figure([], binding.name, value):
            yield Candidate("mapping", binding.symbol(module), (Term("", value),))
    elif _is_limit_by_use(module, binding, value) or (
        is_default_figure(binding, value) and not _is_counter(module, binding, value)
    ):
        control, setting = control_of(module, binding)
        yield Candidate("default", binding.symbol(module), (Term("", value),), control, setting)


def in_return(module: Module, node: ast.Return) -> Iterator[Candidate]:
    """A function that stands for a limit: ``def max_name_length(self): return 63``."""
    function = module.owner(node)
    if node.value and isinstance(function, Function) and is_bound(function.name):
        value = read(module, node.value)
        if value.is_limit_under(function.name) and value.number not in (0, 1, -1):
            yield Candidate("default", module.inline(node, "return"), (Term("", value),))


def default_of(module: Module, value: ast.expr | None) -> ast.expr | None:
    """The default itself, where ``Field(...)`` or its kin wraps it."""
    if not isinstance(value, ast.Call):
        return value
    callee = module.callee(value)
    if callee in _FIELDS and value.args:
        return value.args[0]
    is_field = callee in _FIELDS or callee.lower().endswith(("field", "column"))
    if is_field or "fields" in module.qualified(value.func).split("."):
        default = keyword_of(value, "default", "load_default", "missing", "default_factory")
        return default.body if isinstance(default, ast.Lambda) else default
    return value


def is_default_figure(binding: Binding, value: Read) -> bool:
    if value.is_off:
        is_field = binding.kind == "field" and not binding.name.startswith("_")
        return (
            is_field and is_switched_off_limit(binding.name) and can_be_number(binding.annotation)
        )
    if binding.kind == "local":
        # A search for a minimum starts at the largest integer.
        if value.is_start or value.expression == Name("sys.maxsize"):
            return False
    elif binding.name == "retries" and binding.kind == "field" and value.number == 0:
        return False
    return value.is_limit_under(binding.name)


def control_of(module: Module, binding: Binding) -> tuple[str, str]:
    """Who may move a default, and through what."""
    if binding.kind == "parameter":
        is_request = module.callee(binding.value or binding.target) in _FIELDS
        return "user" if is_request else "caller", binding.name
    owner = module.owner(binding.statement)
    if binding.kind != "field" or not isinstance(owner, ast.ClassDef):
        return "", ""
    if any(module.qualified(base).endswith("BaseSettings") for base in owner.bases):
        return "operator", _variable(owner, binding).upper()
    return "caller", binding.name


def _variable(settings: ast.ClassDef, binding: Binding) -> str:
    """The environment variable that pydantic-settings reads for a field."""
    if isinstance(binding.value, ast.Call):
        alias = text_of(keyword_of(binding.value, "validation_alias", "alias", "env"))
        if alias:
            return alias
    for node in descendants(settings):
        name = node.arg if isinstance(node, ast.keyword) else assigned_name(node)
        if name == "env_prefix":
            return (text_of(getattr(node, "value", None)) or "") + binding.name
    return binding.name


def can_be_number(annotation: ast.expr | None) -> bool:
    if annotation is None:
        return True
    written = (text_of(node) or "".join(names_in(node)[-1:]) for node in descendants(annotation))
    names = {name for text in written for name in re.findall(r"\w+", text)}
    return bool(names & _NUMERIC) and not names & {"dict", "Dict", "Mapping", "list", "List"}


def _is_limit_by_use(module: Module, binding: Binding, value: Read) -> bool:
    """``def read(self, n=65535)``: a parameter that is no limit by name can be one by use."""
    if binding.kind != "parameter" or (value.number or 0) <= 1 or is_limit(binding.name):
        return False
    function = module.parents[binding.statement]
    is_reader = isinstance(function, Function) and says(function.name, words.READERS)
    if is_reader and binding.name in words.MEASURES:
        return True
    if binding.name == "k" and isinstance(function, Function):
        names = (function.name, *(each.arg for each in function.args.args))
        return any(says(name, words.SEARCHES) for name in names)
    return is_used_as_limit(module, function, binding.name)


def _is_counter(module: Module, binding: Binding, value: Read) -> bool:
    """``attempts = 1`` starts a count if the function goes on to add to it."""
    if value.number != 1 or is_time(binding.name) or not is_limit(binding.name):
        return False
    return any(
        isinstance(node, ast.AugAssign)
        and isinstance(node.op, ast.Add)
        and names_in(node.target)[-1:] == [binding.name]
        for node in module.contents(binding.statement)
    )
