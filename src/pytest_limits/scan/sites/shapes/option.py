"""Command-line options of argparse, optparse, click and typer."""

import ast
from collections.abc import Iterator

from pytest_limits.figures import address
from pytest_limits.scan.sites import formulas
from pytest_limits.scan.sites.bindings import Binding, bindings
from pytest_limits.scan.sites.fields import annotated_calls, opened
from pytest_limits.scan.sites.syntax import TupleOrList, first_argument, keyword_of, text_of
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Candidate, Term, Value

_DECLARERS = set("add_argument add_option addoption option argument Option Arg define".split())
_TYPER = ("typer.Option", "typer.Argument")
_RANGES = ("IntRange", "FloatRange", "range")


def find(tree: Tree, value: Value, call: ast.AST) -> Iterator[Candidate]:
    if tree.has_text("typer"):
        yield from _in_parameter(tree, value)
    while tree.callee(call) in _RANGES:
        call = tree.holder(call)
    if isinstance(call, ast.Call) and tree.callee(call) in _DECLARERS and (flag := _flag(call)):
        yield _candidate(tree, call, tree.inline(call, flag), flag, keyword_of(call, "default"))


def _in_parameter(tree: Tree, value: Value) -> Iterator[Candidate]:
    """Typer declares an option as a parameter's default, or in its annotation."""
    signature = next(tree.enclosing(value.node, ast.arguments), None)
    for parameter in bindings(tree, signature) if signature else ():
        if call := _typer_call(tree, parameter):
            wrapped = keyword_of(call, "default") or first_argument(call)
            default = wrapped if call is parameter.value else parameter.value
            flag = _flag(call)
            flag = flag if flag.startswith("-") else f"--{parameter.name.replace('_', '-')}"
            yield _candidate(tree, call, parameter.symbol(tree), flag, default)


def _typer_call(tree: Tree, parameter: Binding) -> ast.Call | None:
    for call in (parameter.value, *annotated_calls(parameter.annotation)):
        if isinstance(call, ast.Call) and tree.qualified(call.func) in _TYPER:
            return call
    return None


def _flag(call: ast.Call) -> str:
    """The longest of an option's spellings."""
    first = first_argument(call)
    texts = map(text_of, first.elts if isinstance(first, TupleOrList) else call.args)
    flags = [text for text in texts if address.KEY.fullmatch(text.lstrip("-"))]
    return max(flags, key=lambda flag: (flag.startswith("--"), len(flag)), default="")


def _candidate(
    tree: Tree, call: ast.Call, symbol: str, flag: str, default: ast.expr | None
) -> Candidate:
    terms = formulas.written_terms(tree, _bounds(tree, call))
    if default and (value := formulas.read(tree, default)).is_stated:
        terms.insert(0, Term("default" if terms else "", value))
    names = [flag, text_of(keyword_of(call, "dest"))]
    return Candidate("option", symbol, terms, names, control="operator", setting=flag)


def _bounds(tree: Tree, call: ast.Call) -> list[tuple[str, ast.expr | None]]:
    kind = keyword_of(call, "type", "choices")
    if not isinstance(kind, ast.Call) or tree.callee(kind) not in _RANGES:
        return [(role, keyword_of(call, role)) for role in ("min", "max")]
    if tree.callee(kind) == "range":
        return list(zip(("ge", "lt") if kind.args[1:] else ("lt",), kind.args, strict=False))
    given = dict(zip(("min", "max"), kind.args, strict=False))
    return [(opened(kind, end), given.get(end, keyword_of(kind, end))) for end in ("min", "max")]
