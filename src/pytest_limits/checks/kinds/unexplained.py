"""Something that waits for a person's word."""

from collections.abc import Iterator

from pytest_limits.checks.finding import (
    Comparison,
    Finding,
    Kind,
    Location,
    argument,
    if_no_limit,
    if_unbounded,
)
from pytest_limits.figures.figure_lists import listed
from pytest_limits.inventory.entry import TWO_VERSIONS, Entry
from pytest_limits.inventory.fields import UNSWEPT, as_reason
from pytest_limits.inventory.model import EXCLUSIONS
from pytest_limits.match.circumstances import STOPPING
from pytest_limits.phrases import squeezed
from pytest_limits.resolve.debt import Debt
from pytest_limits.resolve.limit import Limit

KIND = Kind(
    "unexplained",
    title="An entry or exclusion lacks its reason",
    when="A reason is missing or needs confirming, or a merge has left a dispute",
    advice="Write the reason.",
)


def findings(comparison: Comparison) -> Iterator[Finding]:
    for limit in comparison.limits.by_address.values():
        if limit.entry and limit.debt is Debt.CONFIRMATION:
            yield _unconfirmed(comparison, limit, limit.entry)
        elif limit.described and limit.debt is Debt.REASON:
            yield _without_reason(comparison, limit)
    yield from _exclusions_and_rules(comparison)
    yield from _disputes(comparison)


def _without_reason(comparison: Comparison, limit: Limit) -> Finding:
    address, message = (
        limit.address,
        f"{listed(limit.stated)} has an entry, but no reason.{if_unbounded(limit)}",
    )
    if placeholder := limit.said("why"):
        message = (
            f'{listed(limit.stated)} has an entry, but "{squeezed(placeholder)}" is not a reason.'
        )
    if limit.unswept:
        return _in_table(comparison, address, message, "unswept", address.removeprefix(UNSWEPT))
    entry, review = comparison.line_of("limits", address), comparison.command("review")
    step = f"Write the reason as `why` in {entry}, or run `{review}`."
    remedy = f"{comparison.if_renamed(address)}{step}\n{if_no_limit(limit.sites[0])}"
    return Finding(KIND, address, Location.of(limit.sites[0]), message, remedy)


def _unconfirmed(comparison: Comparison, limit: Limit, entry: Entry) -> Finding:
    words = "reason and reading were" if entry.reading else "reason was"
    now = ", on ".join(filter(None, map(listed, (entry.figure, entry.subject))))
    if any(STOPPING in was for was in entry.was):
        now += f"{STOPPING} {' and '.join(entry.stops)}" if entry.stops else ", stopping nothing"
    message = f"Its {words} written for {listed(entry.was)}, not {now}."
    if entry.was == [TWO_VERSIONS]:
        message = "Both sides of a merge changed this entry's text. It now has both versions."
    elif not (limit.reason or entry.reading):
        message = f"It was {listed(entry.was)}, and is now {now}."
        confirm = comparison.command("set", argument(limit.address), "--confirm")
        remedy = f"If that is meant, run: {confirm}"
        return Finding(KIND, limit.address, Location.of(limit.sites[0]), message, remedy)
    rewrite = comparison.command("set", argument(limit.address), "--why", "REASON")
    reading = f"Its reading on record: {squeezed(entry.reading)}\n" if entry.reading else ""
    remedy = (
        f"{reading}The reason on record: {squeezed(limit.reason) or 'none'}\n"
        f"If it still holds, delete `was` in {comparison.line_of('limits', limit.address)}, "
        f"or run: {comparison.command('set', argument(limit.address), '--confirm')}\n"
        f"If it does not, run: {rewrite}"
    )
    return Finding(KIND, limit.address, Location.of(limit.sites[0]), message, remedy)


def _exclusions_and_rules(comparison: Comparison) -> Iterator[Finding]:
    for pattern, exclusion in comparison.limits.inventory.exclusions.items():
        if not as_reason(exclusion.why):
            message = "This exclusion gives no reason."
            yield _in_table(comparison, pattern, message, EXCLUSIONS, pattern)
    for comment, sites in comparison.limits.commented.items():
        is_answered = comment.reason and sites and all(site.excluded_by for site in sites)
        if not (as_reason(comment.reason) or is_answered):
            address = sites[0].address if sites else comment.path
            message = "This NOT_A_LIMIT comment gives no reason."
            remedy = "Write the reason after the colon: `NOT_A_LIMIT: what this number is`."
            yield Finding(KIND, address, Location(comment.path, comment.line), message, remedy)

    for index, rule in enumerate(comparison.limits.inventory.coupled):
        if not as_reason(rule.why):
            message = f"The rule {rule.stated} gives no reason."
            yield _in_table(comparison, rule.addresses[0], message, "coupled", str(index))


def _disputes(comparison: Comparison) -> Iterator[Finding]:
    for index, dispute in enumerate(comparison.limits.inventory.disputed):
        ours, theirs = (squeezed(side) or "nothing" for side in (dispute.ours, dispute.theirs))
        message = f"Both sides of a merge changed this. One had {ours}, and the other {theirs}."
        key = "disputed", str(index)
        remedy = (
            f"Give that key the right value, then delete the table in {comparison.line_of(*key)}."
        )
        yield Finding(KIND, dispute.at, comparison.in_inventory(*key), message, remedy)


def _in_table(comparison: Comparison, address: str, message: str, *key: str) -> Finding:
    remedy = f"Write the reason in {comparison.line_of(*key)}."
    return Finding(KIND, address, comparison.in_inventory(*key), message, remedy)
