"""Figures that must keep an order: one field's bounds, and the pairs that libraries define."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import permutations, product

from pytest_limits.amounts.measures import Measure, measures
from pytest_limits.defects.defect import Defect, Program
from pytest_limits.defects.joins import JOINS, Pair, in_one_call
from pytest_limits.figures.roles import side_of
from pytest_limits.figures.units import unit_named
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.libraries.table import defect_table


def defects(program: Program) -> Iterator[Defect]:
    for site in program.guarded:
        if site.shape in ("schema", "option") and "," in site.figure:
            yield from _within_one_field(site, program)

    symbols = [(site.symbol.lower(), site) for site in program.guarded]

    @cache
    def ending_in(endings: str) -> list[ResolvedSite]:
        wanted = tuple(endings.lower().split())
        return [site for symbol, site in symbols if symbol.endswith(wanted)]

    for pair in _pairs():
        for inner, outer in _joined(pair, ending_in, program):
            yield from _out_of_order(pair, inner, outer, program)


def ties(site: ResolvedSite) -> Iterator[str]:
    """What it shares with any figure in code that it may be paired with."""
    if (symbol := site.symbol.lower()).endswith(_endings_in_code()):
        for index, pair in enumerate(_pairs()):
            if symbol.endswith(_endings_in_code(index)):
                yield f"pair {index} {'' if pair.joined == 'project' else site.path}"


@cache
def _pairs() -> list[Pair]:
    return [Pair(**row) for row in defect_table()["pairs"]]


@cache
def _endings_in_code(index: int | None = None) -> tuple[str, ...]:
    """Of one pair, or of all. A handler's own limit and an event stand in configuration."""
    endings: list[str] = []
    for pair in _pairs() if index is None else [_pairs()[index]]:
        sides = {"event": [], "handler": [pair.inner]}.get(pair.joined, [pair.inner, pair.outer])
        endings += " ".join([*sides, *pair.times]).lower().split()
    return tuple(endings)


def _within_one_field(site: ResolvedSite, program: Program) -> Iterator[Defect]:
    known = [part for part in measures(site, program.limits) if part.value is not None]
    for low, high in permutations(known, 2):
        sides = side_of(low.part.role) or low.part.role, side_of(high.part.role) or high.part.role
        is_ordered = sides in (("lower", "upper"), ("default", "upper"), ("lower", "default"))
        if is_ordered and _is_above(low, high):
            first, second = (f"{one.part.role}={one.shown}" for one in (low, high))
            meets = (
                "It refuses its own default." if "default" in sides else "It refuses all values."
            )
            message, remedy = (
                f"{first} conflicts with {second}. {meets}",
                "Change one of the two.",
            )
            yield Defect("impossible", [program.place(site)], message, remedy)


def _is_above(low: Measure, high: Measure) -> bool:
    """A default of 0 or -1 mostly stands for "not set"."""
    if any(one.part.role == "default" and (one.value or 0) <= 0 for one in (low, high)):
        return False
    subjects = {_bounded_by(one.part.role) for one in (low, high)}
    is_exclusive = any(one.part.role in ("gt", "lt") for one in (low, high))
    is_above = (low.value or 0) > (high.value or 0) or (is_exclusive and low.value == high.value)
    return len(subjects) == 1 and low.unit == high.unit and is_above


def _bounded_by(role: str) -> str:
    """Empty for the value itself, and "length" for ``max_length``."""
    return re.sub(r"(?i)m(?:in|ax)(?:imum)?|value|default|exclusive|\b[gl][et]\b|_", "", role)


_Sites = Callable[[str], Sequence[ResolvedSite]]


def _joined(pair: Pair, ending_in: _Sites, program: Program) -> Iterator[tuple[ResolvedSite, ...]]:
    if pair.joined == "block":
        yield from _in_one_block(pair, ending_in, program)
        return
    outers = ending_in(pair.outer) if ending_in(pair.inner) else ()
    if pair.joined == "project":  # Of several settings, the widest may be the one in force.
        outers = sorted(outers, key=lambda site: _amount(site, pair, program)[0])[-1:]
    for inner, outer in product(ending_in(pair.inner), outers):
        if JOINS[pair.joined](pair, inner, outer, program):
            yield inner, outer


def _in_one_block(
    pair: Pair, ending_in: _Sites, program: Program
) -> Iterator[tuple[ResolvedSite, ...]]:
    """One of the two may be no limit itself, as a container's request is not."""
    for low, high in zip(pair.inner.lower().split(), pair.outer.lower().split(), strict=True):
        for outer in ending_in(high):
            block = outer.symbol.lower().removesuffix(high)
            inners = _members(program.limits, outer.path, block, low)
            # Two calls in one function share their addresses, and which goes with which is unknown.
            if len(inners) == len(program.limits.at(outer.address).sites) == 1:
                yield inners[0], outer


def _members(limits: Limits, path: str, block: str, name: str) -> list[ResolvedSite]:
    linked = limits.decisions.links.of(path).sites
    symbols = [site.symbol for site in linked if _is_member(site.symbol, block, name)]
    guarded = [site for one in sorted({*symbols}) for site in limits.at(f"{path}:{one}").sites]
    if len(guarded) == len(symbols):
        return guarded
    # This is slow, since deciding a whole file links every file that reads it.
    return [
        site for site in limits.sites_in(path) if site.symbol in symbols and not site.is_excluded
    ]


def _is_member(symbol: str, block: str, name: str) -> bool:
    """A flag stands further down, in the block's command."""
    start, rest = symbol.lower()[: len(block)], symbol.lower()[len(block) :]
    return start == block and (rest.endswith(name) if name.startswith("--") else rest == name)


def _out_of_order(
    pair: Pair, inner: ResolvedSite, outer: ResolvedSite, program: Program
) -> Iterator[Defect]:
    (low, kind), (high, other_kind) = (_amount(site, pair, program) for site in (inner, outer))
    places, total = [program.place(inner), program.place(outer)], ""
    for ending, extra in pair.times.items():
        kin = (site for site in program.guarded if site.symbol.endswith(f".{ending}"))
        if factor := next((site for site in kin if in_one_call(inner, site, program)), None):
            count = _amount(factor, pair, program)[0] + extra
            low, total = low * count, f" {count} times"
            places.append(program.place(factor))
    if kind == other_kind and low > high > 0:
        message = (
            f"{inner.symbol} is {places[0].reading}{total}, but {outer.symbol} is only "
            f"{places[1].reading}. {pair.meets}"
        )
        yield Defect(pair.kind, places, message, "Lower the first, or raise the second.")


def _amount(site: ResolvedSite, pair: Pair, program: Program) -> tuple[Fraction, str]:
    """In the base unit of its dimension, and that dimension. Zero if it is not one number."""
    facts = program.facts(site)
    if len(facts) != 1:
        return Fraction(), ""
    unit = facts[0].unit or unit_named(pair.unit)
    return facts[0].value * unit.size, unit.dimension
