"""Limits that are guarded, but are not worth a reason: nobody would have one to give."""

import ast
import re
from collections.abc import Sequence

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, says
from pytest_limits.scan.sites import subjects, syntax
from pytest_limits.scan.sites.tree import Tree, remembered
from pytest_limits.scan.sites.value import Candidate, Term, Value, magnitude

# NOT_A_LIMIT: the sizes of the integer types, from 16 bits up
_TYPE_SIZES = {2**bits for bits in (15, 16, 31, 32, 53, 63, 64)}
_USER_INTERFACE = re.compile(
    rb"""</\w+>|\s/>|\b(?:document|window)\.\w|\bdefine(?:\w*Component|Props|Emits)\b|\$refs\b"""
    rb"""|["'](?:react|preact|vue|svelte|solid-js|@angular/|@vueuse/)"""
)
_SIZES = words.SIZE_UNITS | {"len", "length", "size"}
_TIMERS = frozenset({"setTimeout", "timer", "delay"})
_EFFECTS = frozenset("""
    animate animation debounce debounced fade snackbar throttled toast tooltip transition
""".split())  # fmt: skip
# A timer that does one of these gives up on something, or tries it again.
_CONSEQUENCES = words.ATTEMPTS | frozenset("""
    abort cancel disconnect error expire fetch kill logout poll reconnect refetch refresh reject
    socket terminate
""".split())  # fmt: skip


def is_minor(tree: Tree, candidate: Candidate, terms: Sequence[Term], value: Value) -> bool:
    """``terms`` are the parts of its figure that are no checks of sign."""
    if candidate.shape in ("schema", "guard", "clamp", "option") and all(map(_is_type_end, terms)):
        is_size = ends_in(candidate.symbol, _SIZES) or candidate.symbol.endswith(")")
        return not is_size
    if candidate.shape == "schema":
        return all("length" in term.role for term in terms) and _has_fixed_values(
            tree, candidate, value
        )
    return _is_user_interface(tree) and _is_timer(tree, candidate, value)


def _is_type_end(term: Term) -> bool:
    """``le=65535``, ``lt=65536`` and ``ge=-32768``. Somebody has chosen ``le=65536``."""
    number = term.value.number_or_zero
    is_last = magnitude(number) + 1 in _TYPE_SIZES or -number in _TYPE_SIZES
    is_first_beyond = number in _TYPE_SIZES and term.role in ("lt", "<", ">=")
    return (is_last or is_first_beyond) and "length" not in term.role.lower()


def _has_fixed_values(tree: Tree, candidate: Candidate, value: Value) -> bool:
    """A column whose values the program makes: one of a few choices, or a checksum."""
    has_choices = syntax.keyword_of(tree.holder(value.node), "choices", "choices_enum")
    return bool(has_choices) or any(ends_in(name, words.CHECKSUMS) for name in candidate.names)


@remembered
def _is_user_interface(tree: Tree) -> bool:
    return not tree.dialect.is_python and bool(_USER_INTERFACE.search(tree.source))


def _is_timer(tree: Tree, candidate: Candidate, value: Value) -> bool:
    """``setTimeout(() => setCopied(false), 3000)``, a debounce, or how long a toast stays."""
    if candidate.shape not in ("argument", "mapping", "constant", "default"):
        return False
    if says(candidate.symbol.rpartition("/")[2], _EFFECTS):
        return not says(candidate.symbol.rpartition(".")[2], words.MAXIMA)
    call = tree.holder(value.node)
    if not isinstance(call, ast.Call) or tree.callee(call) not in _TIMERS:
        return False
    nodes = tree.inside(call)
    names = (
        subjects.last_name(tree, node) for node in nodes if type(node) in (ast.Name, ast.Attribute)
    )
    return ast.Raise not in map(type, nodes) and not any(
        says(name, _CONSEQUENCES) for name in names
    )
