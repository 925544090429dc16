"""A syntax tree to its sites: spell and place each candidate, and see which comment covers it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import starmap

from pytest_limits.errors import FigureError
from pytest_limits.figures import address, roles
from pytest_limits.figures.expression import OPAQUE, Expression, Part, Series, spell
from pytest_limits.figures.names import is_bound, is_in_bytes, looks_constant, unit_of
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.value import identity
from pytest_limits.phrases import distinct, grouped
from pytest_limits.scan.sites import implicit, messages
from pytest_limits.scan.sites.cases import cases_of
from pytest_limits.scan.sites.definitions import definitions
from pytest_limits.scan.sites.evidence import flow, run
from pytest_limits.scan.sites.intake.definitions import with_settings
from pytest_limits.scan.sites.minor import is_minor
from pytest_limits.scan.sites.offers import offers_in
from pytest_limits.scan.sites.outline import outline_of
from pytest_limits.scan.sites.remarks.run import remarks_on
from pytest_limits.scan.sites.site import Contents, Mark, Position, Sighting, Site, Span
from pytest_limits.scan.sites.tree import Tree, end_of, remembered, start_of
from pytest_limits.scan.sites.value import MAX_REMEMBERED_VALUES, Candidate, Term, Value, nodes_of

# NOT_A_LIMIT: the largest values of the integer types
_TYPE_ENDS = {2**16 - 1} | {2**bits - less for bits in (31, 32, 53, 63, 64) for less in (0, 1)}
_NO_CASES = Trait.TRIVIAL | Trait.MESSAGE | Trait.PASSING
_UNFED = Trait.TRIVIAL | Trait.FOLLOWED
_BOUNDING = Trait.BOUNDED | Trait.OBJECT
_SLIGHT = Trait.MINOR | Trait.TRIVIAL
_CONTINUATION = re.compile(rb"[\x80-\xbf](?<=[\x80-\xff].)")


def contents_of(tree: Tree, marks: list[Mark]) -> Contents:
    offers, defaults = offers_in(tree), list(implicit.defaults_in(tree))
    covered: dict[Position, int] = {}
    if marks:
        numbers = _positions(term for candidate, _ in offers for term in candidate.terms)
        covered = _covered(sorted(numbers + [start_of(call) for _, call in defaults]), marks)
    sightings = []
    for site, call in defaults:
        site = site._replace(comment=covered.get(start_of(call), 0))
        span = _span(tree, start_of(call), end_of(call))
        sightings.append(Sighting(site, [start_of(call)], list, [span]))
    figures = []
    for candidate, value in offers:
        for comment, terms in _by_comment(candidate.terms, covered).items():
            site = _site(tree, candidate, terms, value, comment)
            if site.shape != "number" and not site.has(_NO_CASES):
                figures.append((site.symbol, (len(sightings), terms)))
            evidence = partial(run.evidence_for, tree, site, terms, value)
            spans = [_span_of(tree, term.value) for term in terms]
            # In the figure's order, except that a part on the site's own line goes first.
            if spans[1:]:
                spans.sort(key=lambda span: span.line != site.line)
            sightings.append(
                Sighting(site, _positions(terms), evidence, spans, terms[0].value.node)
            )
    for shared in grouped(figures).values():
        _tell_apart(tree, sightings, dict(shared))
    sightings.sort(key=lambda sighting: (min(sighting.positions), sighting.site.symbol))
    remarks = remarks_on(tree, sightings)
    return Contents(
        sightings, marks, with_settings(tree, definitions(tree)), partial(outline_of, tree), remarks
    )


def _tell_apart(tree: Tree, sightings: list[Sighting], figures: dict[int, list[Term]]) -> None:
    """``figures`` are those of one symbol, by their places among the sightings."""
    texts = {sightings[place].site.figure for place in figures}
    if len(texts) > 1 or " else " in texts.pop():
        for place, cases in zip(figures, cases_of(tree, list(figures.values())), strict=True):
            site = sightings[place].site._replace(cases=cases)
            sightings[place] = sightings[place]._replace(site=site)


def _by_comment(terms: Sequence[Term], covered: dict[Position, int]) -> dict[int, list[Term]]:
    """A comment may cover only some parts of a figure, which then make a site of their own."""
    if terms and not covered:
        return {0: list(terms)}
    lines = (min(covered.get(start, 0) for start in _positions([term])) for term in terms)
    return grouped(zip(lines, terms, strict=True))


def _positions(terms: Iterable[Term]) -> list[Position]:
    return list(map(start_of, nodes_of(terms)))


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
    text, problem = _figure(tuple((role, value.expression) for role, value in terms))
    traits = int(candidate.traits) | _traits(candidate, telling)
    if not traits & Trait.TRIVIAL and is_minor(tree, candidate, telling, value):
        traits |= Trait.MINOR
    is_mention = traits & Trait.READ or (candidate.shape == "number" and value.facts.names)
    if is_mention and not value.source and messages.is_in_message(tree, value.node):
        traits |= Trait.MESSAGE
    return Site(
        symbol=candidate.symbol,
        line=min(_positions(telling))[0],
        shape=candidate.shape,
        figure=text,
        traits=traits,
        names=distinct(candidate.names) or (),
        names_read=distinct(_constants(terms)) or (),
        call=candidate.call,
        aliases=candidate.aliases or (),
        unit=_unit(candidate, terms),
        sense=candidate.sense,
        control=candidate.control,
        setting=candidate.setting,
        feeds=() if traits & _UNFED else flow.fed_by(tree, value),
        comment=comment,
        problem=problem,
        notation=candidate.notation,
        scale=candidate.scale,
        held_as=candidate.held_as,
        part_of=candidate.part_of if _bounds_its_object(candidate, traits) else "",
        subject=candidate.subject,
        stops=candidate.stops,
        intake=candidate.intake,
    )


@lru_cache(MAX_REMEMBERED_VALUES)
def _figure(parts: tuple[tuple[str, Expression], ...]) -> tuple[str, str]:
    """Its text, or else why no inventory could hold that."""
    text = spell(starmap(Part, parts))
    try:
        identity(text)
    except FigureError as error:
        return OPAQUE.text, str(error)
    return text, ""


def _bounds_its_object(candidate: Candidate, traits: int) -> bool:
    is_bound = candidate.shape != "schema" or traits & _BOUNDING
    return bool(is_bound) and not traits & _SLIGHT


def _constants(terms: list[Term]) -> Iterator[str]:
    for _, value in terms:
        is_plain = value.source or value.constant
        yield from value.facts.names if is_plain else filter(looks_constant, value.facts.names)


def _traits(candidate: Candidate, telling: list[Term]) -> int:
    values = [term.value for term in telling if not term.value.is_off]
    if not values:
        return Trait.OFF
    traits = 0
    if candidate.shape in ("schema", "option"):
        bounded = Trait.BOUNDED if any(roles.side_of(term.role) for term in telling) else 0
        traits = Trait.TRIVIAL if telling[0].is_sign_check else bounded
    if any(value.is_chosen for value in values):
        return traits | _of_choice([term.value for term in telling], candidate.names)
    if not all(value.is_stated for value in values):
        return traits | Trait.COMPUTED
    return traits if candidate.traits & Trait.DECLARED else traits | Trait.READ


def _of_choice(values: list[Value], names: Sequence[str]) -> int:
    if set(values[0].facts.numbers) == {0, 1} and not any(map(is_bound, names)):
        return Trait.TRIVIAL  # `1 if done else 0` is a flag.
    is_small = all(value.facts.numbers and max(value.facts.numbers) <= 1 for value in values)
    small = Trait.SMALL if is_small else 0
    return small | Trait.TECHNICAL if all(map(_is_technical, values)) else small


def _is_technical(value: Value) -> bool:
    written = getattr(value.expression, "text", "").lower()
    is_bits = written.startswith(("0x", "0o", "0b"))
    return is_bits or isinstance(value.expression, Series) or value.number in _TYPE_ENDS


def _unit(candidate: Candidate, terms: list[Term]) -> str:
    if any(map(_needs_no_unit, terms)):
        return ""
    if candidate.unit is not None:
        return candidate.unit
    if (name := address.name_of(f":{candidate.symbol}")).startswith("len("):
        return ""
    names = name.rpartition(".")[2], candidate.setting
    if stated := unit_of(names[0]) or unit_of(names[1]):
        return stated
    is_size = all(
        term.value.number and any(is_in_bytes(name, term.value.number) for name in names)
        for term in terms
    )
    return "bytes" if is_size else ""


def _needs_no_unit(term: Term) -> bool:
    """A ratio has none, and ``max_length=9``, ``"10MB"`` and a ``timedelta`` state their own."""
    is_ratio = term.role in ("share", "factor", "divisor")
    return is_ratio or term.value.facts.has_unit or "length" in term.role.lower()


def _span_of(tree: Tree, value: Value) -> Span:
    """All of ``-(1 + 2) * 60``, but only its numbers if it opens on a line above them."""
    if value.claims == (value.node,):
        return _span(tree, start_of(value.node), end_of(value.node))
    opens_above = start_of(value.node)[0] < min(map(start_of, value.nodes))[0]
    nodes = value.nodes if opens_above else (value.node, *value.claims)
    return _span(tree, min(map(start_of, nodes)), max(map(end_of, nodes)))


def _span(tree: Tree, start: Position, end: Position) -> Span:
    """Counted in characters, as an editor counts."""
    (line, column), (end_line, end_column) = start, end
    if extra := _continuation_bytes(tree):
        # Decoding the line up to each number would take quadratic time in a minified file.
        first, last = tree.line_starts[line], tree.line_starts[end_line]
        column -= bisect_left(extra, first + column) - bisect_left(extra, first)
        end_column -= bisect_left(extra, last + end_column) - bisect_left(extra, last)
    return Span(line, column + 1, end_line, end_column + 1)


@remembered
def _continuation_bytes(tree: Tree) -> list[int]:
    """The offset of every byte that is not the first of its character."""
    matches = () if tree.source.isascii() else _CONTINUATION.finditer(tree.source)
    return [match.start() for match in matches]
