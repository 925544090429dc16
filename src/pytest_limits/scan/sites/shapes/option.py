"""Command-line options of argparse, optparse, click and typer."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import address
from pytest_limits.scan.sites.bindings import Binding, bindings
from pytest_limits.scan.sites.candidate import Candidate, Term
from pytest_limits.scan.sites.fields import opened
from pytest_limits.scan.sites.formulas import read
from pytest_limits.scan.sites.tree import Tree, keyword_of, text_of
from pytest_limits.scan.sites.value import Value

_DECLARERS = frozenset(
    "add_argument add_option addoption option argument Option Arg define".split()
)
_TYPER = ("typer.Option", "typer.Argument")
_RANGES = ("IntRange", "FloatRange", "range")


def find(tree: Tree, value: Value) -> Iterator[Candidate]:
    if tree.once(_mentions_typer):
        yield from _in_parameter(tree, value)
    call = tree.parents[value.node]
    while isinstance(call, ast.keyword) or tree.callee(call) in _RANGES:
        call = tree.parents[call]
    if isinstance(call, ast.Call) and tree.callee(call) in _DECLARERS and (flag := _flag(call)):
        yield _candidate(tree, call, tree.inline(call, flag), flag, keyword_of(call, "default"))


def _mentions_typer(tree: Tree) -> bool:
    return b"typer" in tree.source


def _in_parameter(tree: Tree, value: Value) -> Iterator[Candidate]:
    """Typer declares an option as a parameter's default, or in its annotation."""
    signature = next((at for at in tree.ancestors(value.node) if type(at) is ast.arguments), None)
    for parameter in bindings(tree, signature) if signature else ():
        if call := _typer_call(tree, parameter):
            default = parameter.value
            if call is parameter.value:
                default = keyword_of(call, "default") or next(iter(call.args), None)
            flag = _flag(call)
            flag = flag if flag.startswith("-") else f"--{parameter.name.replace('_', '-')}"
            yield _candidate(tree, call, parameter.symbol(tree), flag, default)


def _typer_call(tree: Tree, parameter: Binding) -> ast.Call | None:
    annotation = parameter.annotation
    extras = annotation.slice if isinstance(annotation, ast.Subscript) else None
    nodes = [parameter.value, *(extras.elts if isinstance(extras, ast.Tuple) else ())]
    found = (each for each in nodes if isinstance(each, ast.Call))
    return next((each for each in found if tree.qualified(each.func) in _TYPER), None)


def _flag(call: ast.Call) -> str:
    """The longest of an option's spellings."""
    first = call.args[0] if call.args else None
    nodes = first.elts if isinstance(first, ast.Tuple | ast.List) else call.args
    texts = (text_of(node) or "" for node in nodes)
    flags = [text for text in texts if address.KEY.fullmatch(text.lstrip("-"))]
    return max(flags, key=lambda flag: (flag.startswith("--"), len(flag)), default="")


def _candidate(
    tree: Tree, call: ast.Call, symbol: str, flag: str, default: ast.expr | None
) -> Candidate:
    bounds = (Term(role, read(tree, node)) for role, node in _bounds(tree, call) if node)
    terms = [term for term in bounds if term.value.claims]
    if default and (value := read(tree, default)).is_stated:
        terms.insert(0, Term("default" if terms else "", value))
    names = [flag, text_of(keyword_of(call, "dest")) or ""]
    return Candidate("option", symbol, terms, names, control="operator", setting=flag)


def _bounds(tree: Tree, call: ast.Call) -> list[tuple[str, ast.expr | None]]:
    kind = keyword_of(call, "type", "choices")
    if not isinstance(kind, ast.Call) or tree.callee(kind) not in _RANGES:
        return [(role, keyword_of(call, role)) for role in ("min", "max")]
    if tree.callee(kind) == "range":
        return list(zip(("ge", "lt") if kind.args[1:] else ("lt",), kind.args, strict=False))
    given = dict(zip(("min", "max"), kind.args, strict=False))
    return [
        (opened(kind, role), given.get(role) or keyword_of(kind, role)) for role in ("min", "max")
    ]
