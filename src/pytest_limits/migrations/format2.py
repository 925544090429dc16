"""What format 3 asks of entries that formats 1 and 2 did not."""

from collections.abc import Iterator

from pytest_limits.figures.traits import Trait
from pytest_limits.inventory import editing
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.inventory.fields import as_reason
from pytest_limits.match.drift import Drift
from pytest_limits.resolve.debt import Debt
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.new_entry import write_circumstances

_INHERITED = "Inherited: "


def upgrade_entries(limits: Limits, drift: Drift, draft: Draft) -> Iterator[Change]:
    """These change no verdict on the source, so any ``update`` makes them."""
    for old in limits.inventory.limits:
        limit = limits.at(drift.forwarding.get(old, old))
        if not (limit.sites and draft.has(old)):
            continue
        write_circumstances(draft, limit, old)
        if all(site.has(Trait.PASSING) for site in limit.sites) and editing.is_bare_use(draft, old):
            draft.remove(old)
            yield Change("removed", old, "an assignment on the way to a use is no use")


def adopt_debts(limits: Limits, drift: Drift, draft: Draft) -> Iterator[Change]:
    """An unbounded call and a placeholder owed no reason then. Nor did a figure that was gone."""
    for address, limit in limits.by_address.items():
        entry = limit.described
        is_new_debt = (
            limit.debt is Debt.REASON
            and entry
            and (entry.why or "why" not in entry.model_fields_set)
        )
        if is_new_debt and limit.unswept and limit.unswept.why:
            draft.configure(("unswept", address.partition(".")[2]), "inherited", True)
        elif (
            is_new_debt
            and draft.has(address)
            and (limit.said("why") or limit.sites[0].shape == "implicit")
        ):
            draft.set(address, "inherited", True)
    for address in drift.vanished:
        if draft.has(address) and not editing.words_in(draft, address):
            editing.remove(draft, address)
            yield Change("removed", address, "this version finds no figure there")
    yield from _adopt_placeholders(limits, draft)


def _adopt_placeholders(limits: Limits, draft: Draft) -> Iterator[Change]:
    """Exclusions and rules cannot be marked as inherited, so their reason says it."""
    inventory = limits.inventory
    reasons = {pattern: exclusion.why for pattern, exclusion in inventory.exclusions.items()}
    for comment, sites in limits.commented.items():
        reasons = {site.address: comment.reason for site in sites} | reasons
    for pattern, why in reasons.items():
        if why and not as_reason(why):
            figure = (
                inventory.exclusions[pattern].figure if pattern in inventory.exclusions else None
            )
            draft.exclude(
                pattern, {"why": _INHERITED + why, "figure": figure} if figure else _INHERITED + why
            )
            yield Change(
                "changed", pattern, "its reason is a placeholder, and is marked as inherited"
            )
    for index, rule in enumerate(inventory.coupled):
        if rule.why and not as_reason(rule.why):
            draft.configure(("coupled", str(index)), "why", _INHERITED + rule.why)
