"""Sort the limits of a clean run into groups."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import chain, starmap
from typing import Any

from pytest_limits.defects.defect import Program
from pytest_limits.defects.stored.source import Source
from pytest_limits.defects.stored.stores import Stores
from pytest_limits.figures.address import split
from pytest_limits.figures.figure_lists import names_in
from pytest_limits.gate import Tally, Verdict
from pytest_limits.phrases import grouped
from pytest_limits.recheck.groups import Group, Groups
from pytest_limits.recheck.ties import ALWAYS, COLUMNS, is_code, ties_in
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.link.evaluator import Evaluator
from pytest_limits.resolve.link.names import Target
from pytest_limits.resolve.link.tracked import checksum, checksums
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.sweep.files import reader_of


def groups_of(verdict: Verdict) -> Groups:
    limits = verdict.limits
    has_tables, about_tables = _tables(verdict)
    # Where there are tables, code anywhere may store too much in them.
    columns = [COLUMNS, ALWAYS] if has_tables else [COLUMNS]
    together = chain(ties_in(limits, _words_in_configuration(verdict)), [columns])
    leaders = _leaders(map(checksums, together))

    def by_group(pairs: Iterable[tuple[str, Any]]) -> Mapping[int, list[Any]]:
        return grouped((leaders[checksum(tie)], item) for tie, item in pairs)

    sites = by_group((site.address, site) for site in chain(limits.chosen, limits.passed_over))
    entries, excluded = by_group(limits.inventory.limits.items()), by_group(limits.excluded.items())
    also_consulted = by_group((COLUMNS, topic) for topic in about_tables)
    places = {path: place for place, path in enumerate(limits.sweep.files)}

    def group(leader: int, ties: list[int]) -> Group:
        consulted = checksums([*_consulted_for(sites[leader], limits), *also_consulted[leader]])
        files = sorted({places[site.path] for site in sites[leader]})
        tally = Tally.of(entries[leader], excluded[leader])
        return Group(ties, sorted(consulted), files, len(sites[leader]), tally)

    ties = grouped((leader, tie) for tie, leader in leaders.items())
    return Groups(list(places), list(starmap(group, ties.items())))


def _tables(verdict: Verdict) -> tuple[bool, set[str]]:
    """Whether some class stores text in columns, and the paths and topics that this depends on."""
    program = Program(verdict.project, verdict.limits)
    stores = Stores(Source(program), lambda path: {})
    consulted = program.names.records.consulted_by(lambda: stores.models)
    return bool(stores.models), consulted


def _leaders(together: Iterable[Collection[int]]) -> dict[int, int]:
    """For each tie, one that stands for all that it is joined to, however indirectly."""
    above: dict[int, int] = {}

    def leader_of(tie: int) -> int:
        while (next_up := above.setdefault(tie, tie)) != tie:
            above[tie] = tie = above[next_up]
        return tie

    for first, *others in together:
        leader = leader_of(first)
        for tie in others:
            above[leader_of(tie)] = leader
    return {tie: leader_of(tie) for tie in list(above)}


def _words_in_configuration(verdict: Verdict) -> set[str]:
    """Any variable that a deployment sets is among them."""
    paths = {*verdict.limits.sweep.files, *verdict.consulted}
    texts = map(reader_of(verdict.project), (one for one in paths if not is_code(one)))
    return set(re.findall(r"\w+", b" ".join(texts).decode(errors="replace").upper()))


def _consulted_for(sites: Sequence[ResolvedSite], limits: Limits) -> set[str]:
    guarded = [site for site in sites if site.is_gated and not site.problem]

    def evaluate(evaluator: Evaluator) -> None:
        for site in guarded:
            for name in names_in(site.figure):
                evaluator.value_named(site.path, site.symbol, 0, name)
            for address in site.reads:
                evaluator.value_at(Target(*split(address)))

    return limits.decisions.links.names.records.consulted_by(evaluate, limits.evaluator.afresh())
