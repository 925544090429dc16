"""Take a limit out of the gate on a person's word, and with it the uses that only apply it."""

from collections.abc import Sequence

from pytest_limits.commands.uses import write_links
from pytest_limits.figures.figure_lists import stored, without
from pytest_limits.gate import Survey
from pytest_limits.inventory import editing
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.resolve.exclusions import needs_a_figure
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import ResolvedSite, SitesByAddress, by_address, figures_of


def exclude(survey: Survey, limit: Limit, reason: str) -> tuple[Survey, list[Change]]:
    """``limit`` is as it was before any comment that now covers it.

    ``get(timeout=WAIT)`` is a limit by itself once WAIT is none, so it is excluded as well. A use
    that is harmless by itself only loses its entry.
    """
    draft, uses = Draft(survey.loaded), _uses_of_only(limit, survey.limits)
    words = {address: _unlist(draft, address, sites) for address, sites in uses.items()}
    comments = _unlist(draft, limit.address, limit.sites)
    if limit.address in survey.limits.in_source:
        _write(draft, limit.sites, reason, comments)
    survey = survey.with_inventory(draft.finish())

    draft, changes = Draft(survey.loaded), []
    for address, sites in uses.items():
        guarded = {site.key for site in survey.limits.at(address).sites}
        if words[address] or any(site.key in guarded for site in sites):
            _write(draft, sites, reason, words[address])
            changes.append(Change("excluded", address, f"it only applies {limit.address}"))
    survey = survey.with_inventory(draft.finish())
    return _with_links_of(limit.read_at, survey), changes


def _uses_of_only(constant: Limit, limits: Limits) -> SitesByAddress:
    """The sites that apply this constant and no other, less those that a person holds a limit."""
    others = limits.in_source.keys() - {constant.address}
    uses = by_address(site for site in constant.applied_by if others.isdisjoint(site.reads))
    return {address: sites for address, sites in uses.items() if not _is_own(limits.at(address))}


def _is_own(limit: Limit) -> bool:
    return limit.is_use and bool(limit.said("why") or limit.said("public"))


def _unlist(draft: Draft, address: str, sites: Sequence[ResolvedSite]) -> list[str]:
    """Take figures out of an entry. If the entry then goes, this returns its words as comments."""
    if not draft.has(address):
        return []
    remaining = without(editing.entry_in(draft, address).figure, figures_of(sites))
    if remaining and sites[0].is_use:
        draft.set(address, "figure", stored(remaining))
        return []
    lines = "\n".join(editing.words_in(draft, address)).splitlines()
    editing.remove(draft, address)
    return [line if line.startswith("#") else f"# {line}" for line in lines]


def _write(draft: Draft, sites: Sequence[ResolvedSite], reason: str, comments: list[str]) -> None:
    """An exclusion that is at this address already keeps its words and its figures."""
    address, figures = sites[0].address, figures_of(sites)
    if earlier := draft.before.exclusions.get(address):
        reason = earlier.why if reason in earlier.why else f"{earlier.why}; {reason}"
        figures = [*(earlier.figure or ()), *figures]
    table = {"why": reason, "figure": stored(figures)}
    states_figure = needs_a_figure(address) or sites[0].is_use
    draft.exclude(address, table if states_figure else reason, comments)


def _with_links_of(readers: Sequence[str], survey: Survey) -> Survey:
    """What still reads the constant, as ``2 * WAIT`` does, must now record its value."""
    draft = Draft(survey.loaded)
    for reader in map(survey.limits.at, readers):
        if reader.entry and reader.sites:
            write_links(draft, reader, ("reads", "same_as") if reader.is_use else ("reads",))
    return survey.with_inventory(draft.finish())
