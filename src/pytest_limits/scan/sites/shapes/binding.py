"""A value that is given a name: the shapes ``constant``, ``default`` and ``fallback``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.figures.expression import OPAQUE, Conditional, Series, leaves
from pytest_limits.figures.names import ends_in, has_limit_word, says
from pytest_limits.figures.shapes import Shape
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.units import UNIT_FACTORS
from pytest_limits.scan.sites.bindings import Binding, bindings_of, outermost
from pytest_limits.scan.sites.candidate import Candidate, alone
from pytest_limits.scan.sites.enumerations import is_numbered
from pytest_limits.scan.sites.fields import control_of
from pytest_limits.scan.sites.formulas import is_collection, read
from pytest_limits.scan.sites.tree import Function, Tree, assigned_name, text_of
from pytest_limits.scan.sites.value import Value

_PARSERS = {"int", "float", "Decimal", "getint", "getfloat", "loads"}
# `MAX_BODY = parse_size("10MB")` states that size itself.
_MEASURERS = words.SIZE_NAMES | {"duration", "quantity", "relativedelta", "size", "timespan"}


def find(tree: Tree, value: Value) -> Iterator[Candidate]:
    is_repetition = value.facts.has_number and value.facts.names
    if not is_repetition or tree.once(_texts).isdisjoint(value.facts.names):
        yield from (candidate(tree, each, value) for each in bindings_of(tree, value.node))


def in_formula(tree: Tree, value: Value) -> Iterator[Candidate]:
    """A constant that is worked out from other things: ``WORKERS = cpu_count() * 2 + 1``."""
    if not value.facts.has_number or value.number in UNIT_FACTORS:
        return  # `setting("MB") * 1024` holds no choice.
    top = outermost(tree, value.node)
    for each in bindings_of(tree, top):
        if _is_constant(tree, each) and (each.name.isupper() or has_limit_word(each.name)):
            whole = read(tree, top)
            if tree.once(_texts).isdisjoint(whole.facts.names):
                yield candidate(tree, each, whole)


def measured_for(tree: Tree, call: ast.Call) -> Binding | None:
    """The constant in ``MAX_BODY = parse_size("10MB")``, whose figure is the call's argument."""
    if len(call.args) + len(call.keywords) != 1 or not says(tree.callee(call), _MEASURERS):
        return None
    found = (each for each in bindings_of(tree, call) if each.is_named and each.name.isupper())
    return next((each for each in found if has_limit_word(each.name)), None)


def in_return(tree: Tree, value: Value) -> Iterator[Candidate]:
    """A function that stands for a value: ``def max_name_length(self): return 63``."""
    statement = tree.parents[value.node]
    function = tree.owner(statement)
    names = [function.name] if isinstance(function, Function) else []
    symbol = tree.inline(statement, "return")
    traits = Trait.TRIVIAL if value.number in (0, 1, -1) else 0
    if _is_fallback(tree, statement):
        yield Candidate("fallback", symbol, alone(value, "fallback"), names, traits)
    else:
        yield Candidate("default", symbol, alone(value), names, traits)


def candidate(tree: Tree, binding: Binding, value: Value) -> Candidate:
    symbol, names = binding.symbol(tree), _names(tree, binding)
    traits = _traits(tree, binding, value)
    if _is_fallback(tree, binding.statement):
        return Candidate("fallback", symbol, alone(value, "fallback"), names, traits)
    if _is_constant(tree, binding) and not _is_field_call(tree, binding, value):
        return Candidate("constant", symbol, alone(value), names, traits)
    shape: Shape = "mapping" if binding.kind == "item" else "default"
    control, setting = control_of(tree, binding)
    traits |= Trait.WHOLE if getattr(binding.annotation, "id", "") == "int" else 0
    return Candidate(shape, symbol, alone(value), names, traits, control=control, setting=setting)


def _is_field_call(tree: Tree, binding: Binding, value: Value) -> bool:
    """Whether the value is the default in ``size = IntegerField(default=5)``."""
    call = binding.value
    return call is not value.node and isinstance(call, ast.Call) and not measured_for(tree, call)


def _names(tree: Tree, binding: Binding) -> list[str]:
    """A class can say what its members are: ``Timeout.default``, ``Limits.FREE``."""
    owner = tree.owner(binding.statement)
    if binding.is_named and isinstance(owner, ast.ClassDef):
        if binding.name == "default":
            return [owner.name]
        if owner.name.endswith("s") and ends_in(owner.name, words.BOUNDS):
            return [binding.name, owner.name]
    return [binding.name]


def _traits(tree: Tree, binding: Binding, value: Value) -> int:
    if binding.kind == "local":
        numbers = value.facts.numbers
        is_start = bool(numbers) and max(numbers) <= 0 and not binding.name.isupper()
        return Trait.TRIVIAL if is_start else 0
    traits = Trait.NUMBERED if binding.is_named and is_numbered(tree, binding.statement) else 0
    is_upper = binding.name.isupper() or _is_final(tree, binding)
    if binding.kind == "module" and is_upper and _is_plain_number(value):
        return traits | Trait.DECLARED
    return traits


def _is_plain_number(value: Value) -> bool:
    """Not a sequence, a string or the result of a call."""
    expression = value.expression
    branches = expression.items if isinstance(expression, Conditional) else (expression,)
    return (
        value.facts.has_number
        and text_of(value.node) is None
        and not any(isinstance(each, Series) for each in branches)
        and not any(each != OPAQUE and OPAQUE in leaves(each) for each in branches)
    )


def _is_constant(tree: Tree, binding: Binding) -> bool:
    return binding.kind in ("module", "class") or (binding.is_named and _is_final(tree, binding))


def _is_final(tree: Tree, binding: Binding) -> bool:
    annotation = binding.annotation
    bare = annotation.value if isinstance(annotation, ast.Subscript) else annotation
    return bare is not None and tree.qualified(bare).rpartition(".")[2] == "Final"


def _texts(tree: Tree) -> set[str]:
    """The names of strings and lists, which ``*`` repeats."""
    return {
        assigned_name(each)
        for each in tree.statements
        if isinstance(each, ast.Assign | ast.AnnAssign) and each.value and is_collection(each.value)
    }


def _is_fallback(tree: Tree, statement: ast.AST) -> bool:
    """Whether it runs only when parsing has failed: ``except ValueError: timeout = 30``."""
    handler = tree.parents[statement]
    attempt = tree.parents[handler]
    if not isinstance(handler, ast.ExceptHandler) or not isinstance(attempt, ast.Try):
        return False
    return any(tree.callee(node) in _PARSERS for each in attempt.body for node in tree.inside(each))
