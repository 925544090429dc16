"""What happened to the limits: the merge base's entries against the work tree's figures."""

from collections.abc import Iterator

from pytest_limits.commands.diff.difference import KINDS, LimitChange, LimitKind, UnsureChange
from pytest_limits.figures.address import split
from pytest_limits.figures.figure_lists import without
from pytest_limits.figures.units import units_differ
from pytest_limits.inventory.entry import Unswept
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.inventory.model import Inventory
from pytest_limits.match.changes import setting_change
from pytest_limits.match.drift import Drift
from pytest_limits.match.run import match_sites
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import SitesByAddress, by_address, figures_of


def limit_changes(before: Inventory, limits: Limits, drift: Drift) -> Iterator[LimitChange]:
    yield from _moved(before, limits, drift)
    for limit in map(limits.at, drift.gained):
        if not limit.was_watched:  # Until it has an entry, it is listed as unsure.
            yield _added_or_changed(before, limit, limits, drift)
    yield from _removed(before, limits, drift)
    yield from _changed_meanings(before, limits, drift)
    for name in before.unswept.keys() | limits.inventory.unswept.keys():
        yield from _unswept(name, before.unswept.get(name), limits.inventory.unswept.get(name))


def _moved(before: Inventory, limits: Limits, drift: Drift) -> Iterator[LimitChange]:
    for old, new, figures, _ in drift.moves:
        # One that has changed as well is listed for that.
        if new in before.limits or new not in drift.lost:
            units = before.limits[old].unit, limits.unit_of(limits.at(new).sites[0])
            kind: LimitKind = "changed" if units_differ(*units) else "moved"
            why = limits.at(new).reason or before.reason_for(old)
            yield LimitChange(kind, new, figures, figures, units, why, moved_from=old)


def _added_or_changed(before: Inventory, limit: Limit, limits: Limits, drift: Drift) -> LimitChange:
    address, unit = limit.address, limits.unit_of(limit.sites[0])
    origin = address if address in before.limits else drift.origins.get(address, "")
    old_unit = before.limits[origin].unit if origin else ""
    lost, gained = drift.lost.get(address, ()), drift.gained[address]
    directions = drift.directions.get(address, frozenset())
    if not origin and address in before.watched:
        lost = without(
            before.watched[address], [*gained, *figures_of(limits.unsure.get(address, ()))]
        )
    if units_differ(old_unit, unit):
        directions = frozenset()
    kind = KINDS[min(directions)] if len(directions) == 1 else "changed" if lost else "added"
    units = old_unit or unit, unit
    change = LimitChange(kind, address, lost, gained, units, limit.reason, directions)
    is_new = limit.reason != before.reason_for(origin)
    return change._replace(moved_from="" if origin == address else origin, is_reason_new=is_new)


def _removed(before: Inventory, limits: Limits, drift: Drift) -> Iterator[LimitChange]:
    """To a reviewer, a limit that is now excluded is one that is gone."""
    removed = {old: list(drift.lost[old]) for old in drift.lost if old not in drift.gained}
    for address, sites in drift.now_excluded.items():
        is_whole = address not in limits.in_source
        figures = before.limits[address].figure if is_whole else figures_of(sites)
        removed.setdefault(address, []).extend(figures)
    for address, figures in removed.items():
        unit = before.limits[address].unit
        yield LimitChange("removed", address, figures, (), (unit, unit), before.reason_for(address))


def _changed_meanings(before: Inventory, limits: Limits, drift: Drift) -> Iterator[LimitChange]:
    for address, recast in drift.recast.items():
        limit = limits.at(address)
        yield LimitChange("changed", address, [recast.was], [recast.now], why=limit.reason)
    for old, entry in before.limits.items():
        limit = limits.at(drift.forwarding.get(old, old))
        if limit.sites and (change := setting_change(entry, limit)):
            olds, news = ([f"set by {name or 'nothing'}"] for name in change)
            yield LimitChange("changed", limit.address, olds, news, why=limit.reason)
        units = entry.unit, limits.at(old).said("unit")
        if units_differ(*units) and old not in drift.gained:
            yield LimitChange("changed", old, entry.figure, limit.figures, units, limit.reason)


def _unswept(name: str, old: Unswept | None, new: Unswept | None) -> Iterator[LimitChange]:
    address = UNSWEPT + name
    if old and new:
        olds, news = [old.figure], [new.figure]
        if new.contains and (old.contains, old.path) != (new.contains, new.path):
            olds, news = ([f"{row.figure} (`{row.contains}` in {row.path})"] for row in (old, new))
        if olds != news or units_differ(old.unit, new.unit):
            units, is_new = (old.unit, new.unit), old.why != new.why
            yield LimitChange("changed", address, olds, news, units, new.why, is_reason_new=is_new)
    elif new:
        units = new.unit, new.unit
        yield LimitChange("added", address, (), [new.figure], units, new.why, is_reason_new=True)
    elif old:
        yield LimitChange("removed", address, [old.figure], (), (old.unit, old.unit), old.why)


def unsure_changes(before: Limits, after: Limits) -> Iterator[UnsureChange]:
    """A site that has only moved, or only become unsure, is no change."""
    changed = (limit for limit in after.in_source.values() if limit.was_watched)
    unsure = after.unsure | {limit.address: list(limit.sites) for limit in changed}
    fresh = match_sites(before.unsure, unsure).gained
    paths = {split(address)[0] for address in fresh}
    olds, news = _all_sites(before, paths), _all_sites(after, paths)
    for address in fresh:
        sites, earlier = unsure[address], figures_of(olds.get(address, ()))
        if figures := without(figures_of(sites), earlier):
            line = next(site.line for site in sites if site.figure in figures)
            yield UnsureChange(address, line, without(earlier, figures_of(news[address])), figures)


def _all_sites(limits: Limits, paths: set[str]) -> SitesByAddress:
    return by_address(site for path in paths for site in limits.sites_in(path))
