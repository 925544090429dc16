"""Text beside a limit, or another limit's reason, that states another amount than the code."""

import re
from collections.abc import Iterator
from fractions import Fraction

from pytest_limits.defects.defect import Defect, DefectPlace, Program
from pytest_limits.figures.address import name_of
from pytest_limits.figures.mentions import Mention, mentions_in
from pytest_limits.figures.units import UNITS
from pytest_limits.pages.claims import Fact, scales
from pytest_limits.phrases import grouped
from pytest_limits.resolve.site import ResolvedSite

# A month of 31 days, or a megabyte of 1,000 KiB, is close enough for a comment.
TOLERANCE = Fraction("0.05")

QUOTED = re.compile(
    r"\b([A-Z][A-Z\d]*+(?:_[A-Z\d]++)++)`?(?: \(| is | of | = |, which is )(?=`?\d)"
)


def defects(program: Program) -> Iterator[Defect]:
    for site, remark in program.remarks("comment", "docstring", "help", "message"):
        if is_misstated(remark.text, site, program, is_guard=remark.kind == "message"):
            place = DefectPlace(site.address, site.path, remark.line, remark.text, remark.text)
            yield misstatement(f"The {remark.kind}", place, program.place(site))
    yield from _in_reasons(program)


def misstatement(speaker: str, text: DefectPlace, code: DefectPlace) -> Defect:
    message = (
        f"{speaker} says {text.reading}, but the code has {code.reading}. "
        "Anyone who trusts the text will expect the wrong limit."
    )
    return Defect("misstated", [text, code], message, "Correct whichever of the two is wrong.")


def is_misstated(
    text: str, site: ResolvedSite, program: Program, *, is_guard: bool = False
) -> bool:
    """False if some reading of the text agrees with the code, or the two cannot be compared."""
    facts = program.facts(site)
    if site.subject or not facts or re.match(r"(?:factor|divisor|share)=", site.figure):
        return False
    if not (mentions := mentions_in(text)):
        return False
    values = [value for fact in facts for value in _values(mentions[0], fact)]
    # The 5 of `5 * 1024` may be what a setting counts.
    operands = [one.number for one in mentions_in(site.figure.replace("*", " "))]
    number = mentions[0].number
    if number in operands and (site.scale or not mentions[0].units):
        return False
    return bool(values) and not any(_agrees(number, *pair, is_guard=is_guard) for pair in values)


def _values(mention: Mention, fact: Fact) -> Iterator[tuple[Fraction, Fact]]:
    """What the mention may be worth. A figure with no unit may be in any of its kind."""
    possible = scales(mention, fact)
    if not fact.unit:
        kin = ((own, unit) for own in mention.units for unit in UNITS.values())
        possible += (own.size / unit.size for own, unit in kin if own.dimension == unit.dimension)
    elif not mention.units and fact.unit.dimension == "time" and not fact.written.isdigit():
        possible += (unit.size for unit in UNITS.values() if unit.dimension == "time")
    return ((mention.number * scale, fact) for scale in possible)


def _agrees(number: Fraction, value: Fraction, fact: Fact, *, is_guard: bool) -> bool:
    """A guard's ``> 899`` is "900 or more"."""
    is_converted = value != number
    slack = abs(fact.value) * TOLERANCE if is_converted else 1 if is_guard else 0
    return abs(value - fact.value) <= slack


def _in_reasons(program: Program) -> Iterator[Defect]:
    """As in "Twice MAX_ROWS (500)"."""
    by_name = grouped((name_of(site.address), site) for site in program.guarded if not site.is_use)
    for limit in program.limits.in_source.values():
        why = limit.said("why")
        for quoted in QUOTED.finditer(why):
            sites, stated = by_name[quoted[1]], mentions_in(why[quoted.end() :])[:1]
            is_other = sites and limit.address not in (site.address for site in sites)
            said = "".join(mention.written for mention in stated)
            if is_other and all(is_misstated(said, site, program) for site in sites):
                place = program.place(limit.sites[0])._replace(figure=said, reading=said)
                speaker = f"About {quoted[1]}, the reason for {limit.address}"
                yield misstatement(speaker, place, program.place(sites[0]))
