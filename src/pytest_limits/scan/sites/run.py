"""A syntax tree to its sites: spell each candidate, and see which comment covers it."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from pytest_limits.errors import FigureError
from pytest_limits.figures import address
from pytest_limits.figures.expression import OPAQUE, Duration, Quantity, Series, leaves, spell
from pytest_limits.figures.names import is_bound, looks_constant, unit_of
from pytest_limits.figures.roles import side_of
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import identity
from pytest_limits.scan.sites.atoms import candidates
from pytest_limits.scan.sites.candidate import Candidate, Term
from pytest_limits.scan.sites.definitions import definitions
from pytest_limits.scan.sites.evidence import flow
from pytest_limits.scan.sites.evidence.run import evidence_for
from pytest_limits.scan.sites.implicit import defaults_in
from pytest_limits.scan.sites.messages import is_in_message
from pytest_limits.scan.sites.site import Contents, Mark, Position, Sighting, Site
from pytest_limits.scan.sites.spans import span_around, span_of
from pytest_limits.scan.sites.tree import Tree, start_of
from pytest_limits.scan.sites.value import Value

# NOT_A_LIMIT: the largest values of the integer types
_TYPE_ENDS = {2**16 - 1} | {2**bits - less for bits in (31, 32, 53, 63, 64) for less in (0, 1)}


def contents_of(tree: Tree, marks: list[Mark]) -> Contents:
    offers, defaults = list(candidates(tree)), list(defaults_in(tree))
    covered: dict[Position, int] = {}
    if marks:
        numbers = _positions([term for candidate, _ in offers for term in candidate.terms])
        covered = _covered(sorted(numbers + [start_of(call) for _, call in defaults]), marks)
    sightings = []
    for site, call in defaults:
        site = site._replace(comment=covered.get(start_of(call), 0))
        sightings.append(Sighting(site, [start_of(call)], list, [span_around(tree, [call])]))
    for candidate, value in offers:
        for comment, terms in _by_comment(candidate.terms, covered).items():
            sightings.append(_sighting(tree, candidate, terms, value, comment))
    sightings.sort(key=lambda sighting: (min(sighting.positions), sighting.site.symbol))
    return Contents(sightings, marks, definitions(tree))


def _by_comment(terms: Sequence[Term], covered: dict[Position, int]) -> dict[int, list[Term]]:
    """A comment may cover only some parts of a figure, which then make a site of their own."""
    groups = defaultdict(list)
    for term in terms:
        comment = min(covered.get(start, 0) for start in _positions([term])) if covered else 0
        groups[comment].append(term)
    return groups


def _sighting(
    tree: Tree, candidate: Candidate, terms: list[Term], value: Value, comment: int
) -> Sighting:
    site = _site(tree, candidate, terms, value, comment)
    spans = [span_of(tree, term.value) for term in terms]
    spans.sort(key=lambda span: span.line != site.line)
    return Sighting(site, _positions(terms), partial(evidence_for, tree, site, terms, value), spans)


def _positions(terms: Sequence[Term]) -> list[Position]:
    return [start_of(node) for term in terms for node in term.value.nodes]


def _covered(numbers: list[Position], marks: list[Mark]) -> dict[Position, int]:
    """The line of the comment that covers each number. Inner comments win over outer ones."""
    claims = []
    for mark in marks:
        for start, end in mark.spans:
            if inside := numbers[bisect_left(numbers, start) : bisect_left(numbers, end)]:
                claims.append((inside, mark.line))
                break
    claims.sort(key=lambda claim: -len(claim[0]))
    return {position: line for inside, line in claims for position in inside}


def _site(tree: Tree, candidate: Candidate, terms: list[Term], value: Value, comment: int) -> Site:
    telling = [term for term in terms if not term.is_sign_check] or terms
    text, problem = _spelled(terms)
    constants = [
        name
        for term in terms
        for name in term.value.facts.names
        if looks_constant(name) or term.value.constant
    ]
    traits = candidate.traits | _traits(candidate, telling)
    if traits & Trait.READ and is_in_message(tree, value.node):
        traits |= Trait.MESSAGE
    return Site(
        symbol=candidate.symbol,
        line=min(_positions(telling))[0],
        shape=candidate.shape,
        figure=text,
        traits=int(traits),
        names=list(dict.fromkeys(filter(None, candidate.names))) if any(candidate.names) else (),
        constants=list(dict.fromkeys(constants)) if constants else (),
        call=candidate.call,
        aliases=candidate.aliases or (),
        unit=_unit(candidate, terms),
        sense=candidate.sense,
        control=candidate.control,
        setting=candidate.setting,
        feeds=() if traits & Trait.TRIVIAL else flow.fed_by(tree, value),
        comment=comment,
        problem=problem,
        scale=candidate.scale,
    )


def _spelled(terms: list[Term]) -> tuple[str, str]:
    """The figure's text and, if no inventory could hold that, why."""
    text = spell(term.part for term in terms)
    try:
        identity(text)
    except FigureError as error:
        return OPAQUE.text, str(error)
    return text, ""


def _traits(candidate: Candidate, telling: list[Term]) -> int:
    values = [term.value for term in telling]
    if all(value.is_off for value in values):
        return Trait.OFF
    traits = _of_bounds(telling) if candidate.shape in ("schema", "option") else 0
    if any(value.is_chosen for value in values):
        is_small = all(value.facts.numbers and max(value.facts.numbers) <= 1 for value in values)
        if set(values[0].facts.numbers) == {0, 1} and not any(map(is_bound, candidate.names)):
            return traits | Trait.TRIVIAL  # `1 if done else 0` is a flag.
        is_technical = all(map(_is_technical, values))
        return traits | Trait.SMALL * is_small | Trait.TECHNICAL * is_technical
    if all(value.is_stated or value.is_off for value in values):
        return traits if candidate.traits & Trait.DECLARED else traits | Trait.READ
    return traits | Trait.COMPUTED


def _is_technical(value: Value) -> bool:
    written = getattr(value.expression, "text", "").lower()
    is_bits = written.startswith(("0x", "0o", "0b"))
    return is_bits or isinstance(value.expression, Series) or value.number in _TYPE_ENDS


def _of_bounds(telling: list[Term]) -> int:
    if telling[0].is_sign_check:
        return Trait.TRIVIAL
    return Trait.BOUNDED if any(side_of(term.role) for term in telling) else 0


def _unit(candidate: Candidate, terms: list[Term]) -> str:
    for term in terms:
        expression = term.value.expression
        has_own_unit = isinstance(expression, Duration) or any(
            isinstance(leaf, Quantity) for leaf in leaves(expression)
        )
        if (
            has_own_unit
            or term.role in ("share", "factor", "divisor")
            or "length" in term.role.lower()
        ):
            return ""
    name = address.name_of(f":{candidate.symbol}")
    if candidate.unit is not None or name.startswith("len("):
        return candidate.unit or ""
    return unit_of(name.rpartition(".")[2]) or unit_of(candidate.setting)
