"""Run every shape over a Python file."""

from __future__ import annotations

from collections.abc import Iterator

from pytest_limits.sweep.candidate import Candidate, Reading, unclaimed
from pytest_limits.sweep.python.bindings import bindings
from pytest_limits.sweep.python.comments import marks
from pytest_limits.sweep.python.module import Module
from pytest_limits.sweep.python.parsing import parse
from pytest_limits.sweep.python.seeds import sites
from pytest_limits.sweep.python.shapes import BINDING_NODES, ON_BINDING, ON_NODE, constant


def read(source: bytes, suffix: str, isolated: bool) -> Reading:
    tree, text = parse(source, isolated)
    module = Module(tree, text)
    return Reading(candidates(module), marks(text), module.imports)


def candidates(module: Module) -> list[Candidate]:
    return list(unclaimed(_offered(module), module.claimed))


def _offered(module: Module) -> Iterator[Candidate]:
    """Outer nodes go first."""
    nodes = sites(module)
    yield from constant.find_all(module)
    for node in nodes:
        kind = type(node).__name__
        if kind in BINDING_NODES:
            for binding in bindings(module, node):
                for on_binding in ON_BINDING:
                    yield from on_binding(module, binding)
        for on_node in ON_NODE.get(kind, ()):
            yield from on_node(module, node)
