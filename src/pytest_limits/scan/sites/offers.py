"""All the candidates of a file: its numbers and constants, and then whatever applies a name."""

import ast
from collections.abc import Container

from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import atoms, holding
from pytest_limits.scan.sites.applications import applications
from pytest_limits.scan.sites.atoms import Offer
from pytest_limits.scan.sites.intake.run import with_intakes
from pytest_limits.scan.sites.object_uses import uses_of_objects
from pytest_limits.scan.sites.objects import object_around
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Candidate, Value


def offers_in(tree: Tree) -> list[Offer]:
    written = with_intakes(tree, list(atoms.candidates(tree)))
    applied = list(applications(tree, written))
    sources = {value.source for _, value in applied}
    attributes = {name.rpartition(".")[2] for _, value in applied for name in value.facts.names}
    offers = []
    for candidate, value in (*written, *applied):
        name, whole = holding.held_as(tree, candidate, value), object_around(tree, candidate, value)
        is_read_here = value.constant and "." in name and name.rpartition(".")[2] in attributes
        followed = value.claims if is_read_here else sources
        is_passing = not value.source and _is_passing(tree, candidate, value, followed)
        if value.is_off and not candidate.call:
            candidate = candidate._replace(call=holding.as_argument(tree, value))
        if name or whole or is_passing:
            traits = candidate.traits | (Trait.PASSING if is_passing else 0)
            candidate = candidate._replace(held_as=name, part_of=whole, traits=traits)
        offers.append((candidate, value))
    objects = {candidate.part_of for candidate, _ in offers} - {""}
    return [*offers, *uses_of_objects(tree, objects)]


def _is_passing(
    tree: Tree, candidate: Candidate, value: Value, followed: Container[ast.AST | None]
) -> bool:
    """The ``MAX`` of ``size = MAX``, if it is seen to be applied later. If not, it is a use."""
    if not any(claim in followed for claim in value.claims) or candidate.control == "operator":
        return False
    if candidate.shape == "default":
        return holding.only_hands_on(tree, value.node)
    return candidate.shape in ("lookup", "budget", "number")
