"""Turn one file's bytes into its figures. The result depends on nothing else."""

from __future__ import annotations

import codecs
import re
from bisect import bisect_left
from collections import defaultdict
from typing import Any

from pytest_limits.errors import FigureError, SourceError
from pytest_limits.figures import address
from pytest_limits.figures.expression import OPAQUE, Duration, Quantity, leaves, spell
from pytest_limits.figures.figure import Figure
from pytest_limits.figures.names import unit_of
from pytest_limits.figures.value import identity
from pytest_limits.sweep.candidate import MARKER, Candidate, Position, Reading, Term
from pytest_limits.sweep.language import language_of, suffix_of

Record = dict[str, Any]
"""A file's figures and comments, or its error, as plain data for the cache and the workers."""

_CONFLICT = re.compile(rb"^<{7} ", re.MULTILINE)


def record_of(path: str, source: bytes, *, isolated: bool) -> Record:
    language = language_of(path)
    assert language
    try:
        reading = language.read(source, suffix_of(path), isolated=isolated)
        figures = settle(reading)
    except SourceError as error:
        return {"error": _cause(source) or [error.line, str(error)]}
    return {
        "figures": [list(figure[1:]) for figure in figures],
        "comments": [[mark.line, mark.reason] for mark in reading.marks],
    }


def _cause(source: bytes) -> list[int | str] | None:
    """Name the two causes that a parser's own message hides."""
    if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return [0, "the file is saved as UTF-16. Save it as UTF-8"]
    if conflict := _CONFLICT.search(source):
        return [source.count(b"\n", 0, conflict.start()) + 1, "unresolved merge-conflict markers"]
    return None


def settle(reading: Reading) -> list[Figure]:
    covered = _covered(reading)
    figures = []
    for candidate in sorted(reading.candidates, key=_place):
        by_comment: dict[int, list[Term]] = defaultdict(list)
        for term in candidate.terms:
            comments = {covered.get(position, 0) for position in term.value.literals}
            by_comment[min(comments)].append(term)
        for comment, terms in by_comment.items():
            if any(term.counts for term in terms):
                figures.append(_figure(candidate, terms, comment, reading.imports))
    return figures


def _place(candidate: Candidate) -> tuple[Position, str]:
    return min(candidate.terms[0].value.literals), candidate.symbol


def _covered(reading: Reading) -> dict[Position, int]:
    """The line of the comment that covers each literal. Inner comments win over outer ones."""
    if not reading.marks:
        return {}
    terms = (term for candidate in reading.candidates for term in candidate.terms)
    literals = sorted(position for term in terms for position in term.value.literals)
    claims = []
    for mark in reading.marks:
        for start, end in mark.spans:
            if inside := literals[bisect_left(literals, start) : bisect_left(literals, end)]:
                claims.append((inside, mark.line))
                break
    claims.sort(key=lambda claim: -len(claim[0]))
    return {position: line for inside, line in claims for position in inside}


def _figure(
    candidate: Candidate, terms: list[Term], comment: int, imports: dict[str, str]
) -> Figure:
    counted = [term.value for term in terms if term.counts]
    line = min(position for value in counted for position in value.literals)[0]
    text = spell(term.part for term in terms)
    try:
        identity(text)
    except FigureError as error:
        if not comment:
            remedy = f"Simplify it, or mark it with a `{MARKER}: reason` comment"
            raise SourceError(f"{candidate.symbol}: {error}. {remedy}", line) from None
        text = OPAQUE.text
    heads = {name.partition(".")[0] for term in terms for name in term.value.names}
    return Figure(
        path="",
        symbol=candidate.symbol,
        line=line,
        shape=candidate.shape,
        text=text,
        control=candidate.control,
        setting=candidate.setting,
        unit=_unit(candidate, terms),
        sense=candidate.sense,
        harmless=candidate.harmless,
        comment=comment,
        origins=" ".join(f"{head}={imports[head]}" for head in sorted(heads & imports.keys())),
        reads=counted[0].constant if all(value.constant for value in counted) else "",
    )


def _unit(candidate: Candidate, terms: list[Term]) -> str:
    for term in terms:
        expression = term.value.expression
        has_own_unit = isinstance(expression, Duration) or any(
            isinstance(leaf, Quantity) for leaf in leaves(expression)
        )
        if has_own_unit or term.role in ("share", "factor") or "length" in term.role.lower():
            return ""
    name = address.name_of(f":{candidate.symbol}")
    if candidate.unit is not None or name.startswith("len(") or candidate.shape == "slice":
        return candidate.unit or ""
    return unit_of(name.rpartition(".")[2]) or unit_of(candidate.setting)
