"""Figures inside strings: SQL's ``LIMIT 200``, a regex's ``{1,64}``, a rate, a command's flag."""

import ast
import re
from collections.abc import Iterator

from pytest_limits.figures import address
from pytest_limits.figures.expression import Expression
from pytest_limits.figures.names import ends_in, says
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import strings, syntax, walk
from pytest_limits.scan.sites.bindings import binding_of, destination, named_symbol, outermost
from pytest_limits.scan.sites.subjects import callee_subject, subject_from, subject_of
from pytest_limits.scan.sites.tree import Tree, remembered
from pytest_limits.scan.sites.value import Candidate, Term, Value, alone, facts_of

# A length bound below this is the form of a code, such as the digits of an IP address.
SHORTEST_CHOSEN_LENGTH = 8

_SHELLS = frozenset("""
    Popen call check_call check_output create_subprocess_shell exec execSync getoutput popen run
    split system
""".split())  # fmt: skip
_COMMANDS = frozenset("args cmd cmdline command script".split())
_FLAG_IN_LINE = re.compile(r"(?<=\s)(--[a-z][\w-]*)[ =](\d[\w.]*)")
_KNOWN = {True: Trait.KNOWN_LIMIT, False: Trait.KNOWN_HARMLESS, None: 0}
_VALIDATORS = frozenset({"pattern", "regex", "re", "match", "compile", "fullmatch"})


def in_text(tree: Tree, node: ast.AST, text: str) -> Iterator[Candidate]:
    whole = tree.parents[node] if type(tree.parents[node]) in walk.FORMATTED else node
    for names, expression, is_limit in strings.embedded_in(text):
        terms = alone(_value(node, expression))
        yield Candidate("string", _symbol(tree, whole, *names), terms, names[-1:], _KNOWN[is_limit])
    for ends in strings.length_bounds(text):
        terms = [Term(role, _value(node, number)) for role, number in ends]
        is_long = max(term.value.number_or_zero for term in terms) >= SHORTEST_CHOSEN_LENGTH
        is_limit = is_long and _validates(tree, whole, text)
        yield Candidate("string", _symbol(tree, whole), terms, [], _KNOWN[is_limit])
    yield from _cuts(tree, node, whole, text)
    for flag, amount in _flags(tree, node, whole, text) if "--" in text else ():
        if number := strings.number_in(amount):
            yield Candidate("string", tree.inline(node, flag), alone(_value(node, number)), [flag])


def _cuts(tree: Tree, node: ast.AST, whole: ast.AST, text: str) -> Iterator[Candidate]:
    """``f"{name:.40}"`` is ``name[:40]``."""
    field = tree.parents[whole]
    is_spec = isinstance(field, ast.FormattedValue) and field.format_spec is whole
    for width in strings.widths_in(f"{{:{text}}}" if is_spec else text):
        symbol = tree.inline(node, subject_of(tree, field, "text") if is_spec else "format")
        yield Candidate(
            "string", symbol, alone(_value(node, width), "first"), [], Trait.KNOWN_LIMIT
        )


def _flags(tree: Tree, node: ast.AST, whole: ast.AST, text: str) -> Iterator[tuple[str, str]]:
    """Each flag and its amount, in ``run("curl --max-time 30")`` or ``["--max-time=30"]``."""
    is_run = tree.callee(tree.parents[outermost(tree, whole)]) in _SHELLS
    if is_run or ends_in(destination(tree, whole), _COMMANDS):
        yield from _FLAG_IN_LINE.findall(text)
    flag, _, amount = text.partition("=")
    if isinstance(tree.parents[node], syntax.TupleOrList) and _is_flag(flag):
        yield flag, amount


def in_command(tree: Tree, value: Value, command: syntax.TupleOrList) -> Iterator[Candidate]:
    """``["curl", "--max-time", "30"]``."""
    if _is_flag(flag := syntax.text_of(_items_before(tree, command).get(value.node))):
        yield Candidate("string", tree.inline(value.node, flag), alone(value), [flag])


@remembered
def _items_before(tree: Tree, command: syntax.TupleOrList) -> dict[ast.AST, ast.AST]:
    return dict(zip(command.elts[1:], command.elts, strict=False))


def _is_flag(text: str) -> bool:
    return text.startswith("--") and address.KEY.fullmatch(text[2:]) is not None


def _value(node: ast.AST, expression: Expression) -> Value:
    return Value(expression, facts_of(expression), node, (node,))


def _validates(tree: Tree, node: ast.AST, pattern: str) -> bool:
    """A pattern that must match a whole value. One that searches a text bounds nothing."""
    goes_to = destination(tree, node)
    is_anchored = pattern.endswith(("$", r"\Z", r"\z")) or goes_to == "fullmatch"
    if goes_to == "compile" and not is_anchored:
        name = destination(tree, tree.parents[outermost(tree, node)])
        is_anchored = f"{name}.fullmatch".encode() in tree.source
    is_pattern = syntax.notes_of(node).is_regex or says(goes_to, _VALIDATORS) or pattern[0] == "^"
    return is_anchored and is_pattern


def _symbol(tree: Tree, node: ast.AST, *names: str) -> str:
    """In ``CODE = re.compile("...")`` the string goes by the name of what is compiled from it."""
    call = tree.holder(outermost(tree, node))
    node = call if tree.callee(call) == "compile" and binding_of(tree, call) else node
    return named_symbol(tree, node, *names) or tree.inline(node, _subject(tree, node, names))


def _subject(tree: Tree, node: ast.AST, names: tuple[str, ...]) -> str:
    top = outermost(tree, node)
    parent, call, goes_to = tree.parents[top], tree.holder(top), destination(tree, node)
    if isinstance(call, ast.Call):
        keyword = [] if parent is call else [syntax.keyword_name(parent)]
        return callee_subject(tree, call, *keyword, *names)
    has_no_key = tree.dialect.is_python or type(parent) is ast.Return
    if names and has_no_key and not binding_of(tree, node):
        goes_to = ""
    return subject_from([goes_to, *names], "pattern" if syntax.notes_of(node).is_regex else "value")
