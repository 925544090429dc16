"""Figures inside strings: SQL's ``LIMIT 200``, a regex's ``{1,64}``, a rate, a command's flag."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from pytest_limits.figures import address
from pytest_limits.figures.expression import Expression
from pytest_limits.figures.names import says
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.bindings import binding_of, destination, outermost
from pytest_limits.scan.sites.candidate import Candidate, Term, alone
from pytest_limits.scan.sites.notes import notes_of
from pytest_limits.scan.sites.strings import embedded_in, length_bounds, number_in
from pytest_limits.scan.sites.subjects import callee_subject
from pytest_limits.scan.sites.tree import Tree, text_of
from pytest_limits.scan.sites.value import Value, facts_of
from pytest_limits.scan.sites.walk import FORMATTED

# A length bound below this is the form of a code, such as the digits of an IP address.
SHORTEST_CHOSEN_LENGTH = 8

_SHELLS = frozenset("""
    Popen call check_call check_output create_subprocess_shell exec execSync getoutput popen run
    split system
""".split())  # fmt: skip
_FLAG_IN_LINE = re.compile(r"(?<=\s)(--[a-z][\w-]*)[ =](\d[\w.]*)")
_VALIDATORS = frozenset({"pattern", "regex", "re", "match", "compile", "fullmatch"})


def in_text(tree: Tree, node: ast.Constant, text: str) -> Iterator[Candidate]:
    whole = tree.parents[node] if type(tree.parents[node]) in FORMATTED else node
    for names, expression, is_limit in embedded_in(text):
        traits = {True: Trait.KNOWN_LIMIT, False: Trait.KNOWN_HARMLESS, None: 0}[is_limit]
        terms = alone(_value(node, expression))
        yield Candidate("string", _symbol(tree, whole, *names), terms, names[-1:], traits)
    for ends in length_bounds(text):
        terms = [Term(role, _value(node, number)) for role, number in ends]
        is_long = max(term.value.number or 0 for term in terms) >= SHORTEST_CHOSEN_LENGTH
        is_bound = is_long and _validates(tree, whole, text)
        traits = Trait.KNOWN_LIMIT if is_bound else Trait.KNOWN_HARMLESS
        yield Candidate("string", _symbol(tree, whole), terms, [], traits)
    if "--" in text and tree.callee(tree.parents[outermost(tree, whole)]) in _SHELLS:
        for name, amount in _FLAG_IN_LINE.findall(text):
            if number := number_in(amount):
                terms = alone(_value(node, number))
                yield Candidate("string", tree.inline(node, name), terms, [name])
    flag, _, written = text.partition("=")
    is_listed = isinstance(tree.parents[node], ast.List | ast.Tuple)
    if is_listed and _is_flag(flag) and (number := number_in(written)):
        yield Candidate("string", tree.inline(node, flag), alone(_value(node, number)), [flag])


def in_command(tree: Tree, value: Value) -> Iterator[Candidate]:
    """``["curl", "--max-time", "30"]``."""
    before = tree.once(_items_before)
    if value.node not in before:
        items = tree.parents[value.node].elts  # type: ignore[attr-defined]
        before.update(zip(items, [None, *items], strict=False))
    if _is_flag(flag := text_of(before[value.node]) or ""):
        yield Candidate("string", tree.inline(value.node, flag), alone(value), [flag])


def _items_before(tree: Tree) -> dict[ast.AST, ast.AST | None]:
    return {}


def _is_flag(text: str) -> bool:
    return text.startswith("--") and address.KEY.fullmatch(text[2:]) is not None


def _value(node: ast.Constant, expression: Expression) -> Value:
    return Value(expression, facts_of(expression), node, (node,))


def _validates(tree: Tree, node: ast.AST, pattern: str) -> bool:
    """A pattern that must match a whole value. One that searches a text bounds nothing."""
    goes_to = destination(tree, node)
    is_anchored = pattern.endswith(("$", r"\Z", r"\z")) or goes_to == "fullmatch"
    if goes_to == "compile" and not is_anchored:
        name = destination(tree, tree.parents[outermost(tree, node)])
        is_anchored = f"{name}.fullmatch".encode() in tree.source
    return is_anchored and (
        notes_of(node).is_regex or says(goes_to, _VALIDATORS) or pattern[0] == "^"
    )


def _symbol(tree: Tree, node: ast.AST, *names: str) -> str:
    holder = tree.parents[outermost(tree, node)]
    call = tree.parents[holder] if isinstance(holder, ast.keyword) else holder
    node = call if tree.callee(call) == "compile" and binding_of(tree, call) else node
    binding = binding_of(tree, node)
    if binding and binding.is_named:
        return ".".join([binding.symbol(tree), *names])
    if isinstance(call, ast.Call) and not binding:
        keyword = [holder.arg or ""] if isinstance(holder, ast.keyword) else []
        return tree.inline(node, callee_subject(tree, call, *keyword, *names))
    is_unnamed = names and not binding and (tree.dialect.has_keywords or type(holder) is ast.Return)
    spelled = [each for each in ("" if is_unnamed else destination(tree, node), *names) if each]
    return tree.inline(
        node, address.subject(spelled, "pattern" if notes_of(node).is_regex else "value")
    )
