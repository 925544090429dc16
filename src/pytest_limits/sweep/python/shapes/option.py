"""Command-line options of argparse, optparse, click and typer."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import address
from pytest_limits.sweep.candidate import Candidate, Term, bound
from pytest_limits.sweep.python.bindings import Binding
from pytest_limits.sweep.python.module import Module, keyword_of, text_of
from pytest_limits.sweep.python.values import read

_DECLARERS = {
    "add_argument",
    "add_option",
    "addoption",
    "option",
    "argument",
    "Option",
    "Arg",
    "define",
}
_TYPER = ("typer.Option", "typer.Argument")


def in_call(module: Module, call: ast.Call) -> Iterator[Candidate]:
    if module.callee(call) in _DECLARERS and (flag := _flag(call)):
        terms = _terms(module, call, flag, keyword_of(call, "default"))
        yield Candidate("option", module.inline(call, flag), terms, "operator", flag)


def in_binding(module: Module, binding: Binding) -> Iterator[Candidate]:
    """Typer declares an option as a parameter's default, or in its annotation."""
    annotation = binding.annotation
    if binding.kind != "parameter":
        return
    extras = annotation.slice if isinstance(annotation, ast.Subscript) else None
    for call in [binding.value, *(extras.elts if isinstance(extras, ast.Tuple) else ())]:
        if isinstance(call, ast.Call) and module.qualified(call.func) in _TYPER:
            default = binding.value
            if call is binding.value:
                default = keyword_of(call, "default") or next(iter(call.args), None)
            flag = _flag(call)
            flag = flag if flag.startswith("-") else f"--{binding.name.replace('_', '-')}"
            terms = _terms(module, call, binding.name, default)
            yield Candidate("option", binding.symbol(module), terms, "operator", flag)


def _flag(call: ast.Call) -> str:
    """The longest of an option's spellings."""
    first = call.args[0] if call.args else None
    nodes = first.elts if isinstance(first, ast.Tuple | ast.List) else call.args
    texts = (text_of(node) or "" for node in nodes)
    flags = [text for text in texts if address.KEY.fullmatch(text.lstrip("-"))]
    return max(flags, key=lambda flag: (flag.startswith("--"), len(flag)), default="")


def _terms(module: Module, call: ast.Call, name: str, default: ast.expr | None) -> tuple[Term, ...]:
    bounds = [bound(role, read(module, node)) for role, node in _bounds(module, call) if node]
    terms = [term for term in bounds if term.value.has_number or term.value.constant]
    if default:
        value = read(module, default, strings=True)
        is_limit = any(map(value.is_limit_under, (name, text_of(keyword_of(call, "dest")) or "")))
        if is_limit or (value.is_chosen and any(term.counts for term in terms)):
            terms.insert(0, Term("default" if terms else "", value))
    return tuple(terms)


def _bounds(module: Module, call: ast.Call) -> list[tuple[str, ast.expr | None]]:
    kind = keyword_of(call, "type", "choices")
    given: dict[str, ast.expr] = {}
    if isinstance(kind, ast.Call) and module.callee(kind) in ("IntRange", "FloatRange"):
        given, call = dict(zip(("min", "max"), kind.args, strict=False)), kind
    choices = keyword_of(call, "choices")
    if isinstance(choices, ast.Call) and module.callee(choices) == "range":
        roles = ("ge", "lt") if len(choices.args) > 1 else ("lt",)
        return list(zip(roles, choices.args, strict=False))
    return [(role, given.get(role) or keyword_of(call, role)) for role in ("min", "max")]
