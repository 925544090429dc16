"""Sort the limits of a clean run into groups."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain, starmap

from pytest_limits.defects import pairs
from pytest_limits.defects.defect import Program
from pytest_limits.defects.stored.source import Source
from pytest_limits.defects.stored.stores import Stores
from pytest_limits.figures.address import split
from pytest_limits.figures.figure_lists import names_in
from pytest_limits.gate import Verdict
from pytest_limits.phrases import grouped
from pytest_limits.recheck.groups import Checksum, Group, Groups
from pytest_limits.recheck.snapshot import is_code
from pytest_limits.recheck.ties import ALWAYS, COLUMNS, ties_in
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

    def leader_of(tie: str) -> Checksum:
        return leaders[checksum(tie)]

    everything = chain(limits.chosen, limits.passed_over)
    sites = grouped((leader_of(site.address), site) for site in everything)
    places = {path: place for place, path in enumerate(limits.sweep.files)}

    def group(leader: Checksum, ties: list[Checksum]) -> Group:
        topics = _behind_the_values(sites[leader], limits)
        topics |= about_tables if leader == leader_of(COLUMNS) else set()
        files = sorted({places[site.path] for site in sites[leader]})
        return Group(ties, sorted(checksums(topics)), files, len(sites[leader]))

    ties = grouped((leader, tie) for tie, leader in leaders.items())
    return Groups(list(places), list(starmap(group, ties.items())))


def _tables(verdict: Verdict) -> tuple[bool, set[str]]:
    """Whether some class stores text in columns, and the paths and topics that this depends on."""
    program = Program(verdict.project, verdict.limits)
    stores = Stores(Source(program), lambda path: {})
    consulted = program.names.records.consulted_by(lambda: stores.models)
    return bool(stores.models), consulted


def _leaders(together: Iterable[Collection[Checksum]]) -> dict[Checksum, Checksum]:
    """For each tie, one that stands for all that it is joined to. This is union-find."""
    parents: dict[Checksum, Checksum] = {}

    def root_of(tie: Checksum) -> Checksum:
        while (parent := parents.setdefault(tie, tie)) != tie:
            parents[tie] = parents[parent]
            tie = parent
        return tie

    for first, *others in together:
        root = root_of(first)
        for tie in others:
            parents[root_of(tie)] = root
    return {tie: root_of(tie) for tie in list(parents)}


def _words_in_configuration(verdict: Verdict) -> set[str]:
    """Any variable that a deployment sets is among them."""
    paths = {*verdict.limits.sweep.files, *verdict.texts_read}
    texts = map(reader_of(verdict.project), (one for one in paths if not is_code(one)))
    return set(re.findall(r"\w+", b" ".join(texts).decode(errors="replace").upper()))


def _behind_the_values(sites: Sequence[ResolvedSite], limits: Limits) -> set[str]:
    """The paths and topics that are consulted to work out what these figures are worth."""
    measured = [site for site in sites if site.is_gated or (site.reads and any(pairs.ties(site)))]

    def evaluate(evaluator: Evaluator) -> None:
        for site in measured:
            for name in () if site.problem else names_in(site.figure):
                evaluator.value_named(site.path, site.symbol, 0, name)
            for address in site.reads:
                evaluator.value_at(Target(*split(address)))

    records = limits.decisions.links.names.records
    return records.consulted_by(evaluate, limits.evaluator.afresh()) if measured else set()
