"""Run every shape over a Python file."""

from __future__ import annotations

from pytest_limits.sweep.candidate import Candidate, Reading
from pytest_limits.sweep.python.bindings import bindings
from pytest_limits.sweep.python.comments import marks
from pytest_limits.sweep.python.module import Module
from pytest_limits.sweep.python.parsing import parse
from pytest_limits.sweep.python.shapes import BINDING_NODES, ON_BINDING, ON_NODE, constant
from pytest_limits.sweep.python.values import Read


def read(source: bytes, suffix: str, isolated: bool) -> Reading:
    tree, text = parse(source, isolated)
    module = Module(tree, text)
    return Reading(candidates(module), marks(text), module.imports)


def candidates(module: Module) -> list[Candidate]:
    """Outer nodes go first, and a literal belongs to the first shape that claims it."""
    found = [each for each in constant.find_all(module) if _claim(module, each)]
    for node in module.parents:
        kind = type(node).__name__
        if kind in BINDING_NODES:
            for binding in bindings(module, node):
                for on_binding in ON_BINDING:
                    found += [each for each in on_binding(module, binding) if _claim(module, each)]
        for on_node in ON_NODE.get(kind, ()):
            found += [each for each in on_node(module, node) if _claim(module, each)]
    return [each for each in found if each.symbol]


def _claim(module: Module, candidate: Candidate) -> bool:
    values = [term.value for term in candidate.terms if isinstance(term.value, Read)]
    claims = [node for value in values for node in value.claims]
    # Chained constants share their value, and several figures can stand in one string.
    if candidate.shape not in ("constant", "string") and not module.claimed.isdisjoint(claims):
        return False
    module.claimed.update(claims)
    return any(term.counts for term in candidate.terms)
