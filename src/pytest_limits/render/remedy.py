"""The exact next step for each finding, for a reader who has never heard of this tool."""

from __future__ import annotations

import shlex

from pytest_limits.compare.finding import Finding
from pytest_limits.compare.worth import stated_reads
from pytest_limits.edit.entries import new_entry
from pytest_limits.gate import Verdict
from pytest_limits.inventory.tables import entry_text
from pytest_limits.scan.readers.marks import comment_for


def remedy(finding: Finding, verdict: Verdict, command: str) -> str:
    """``command`` is how to run ``update`` on this inventory."""
    name, update = verdict.loaded.name, f"`{command}`"
    place = f"{name}:{verdict.loaded.line_of(finding.key)}" if finding.key else name
    match finding.kind, finding.subject:
        case "appeared", "language":
            return (
                f'List "{finding.other}" under [sweep] languages, as {update} does, or exclude '
                "those files."
            )
        case "changed", "exclusion":
            return f"Run {update} to write the figure that it covers now."
        case "changed", "unswept":
            return f"Correct `figure` or `contains` in {place}."
        case "stale-exclusion", "exclude":
            return f"Correct it, or run {update} to follow it or drop it."
        case "unexplained", "was":
            return _confirm(finding, verdict, command, place)
        case "appeared", _:
            return _renamed(finding, command) + _add(finding, verdict, update)
        case "changed", _:
            return _changed(finding, verdict, update)
        case "moved", _:
            return f"Run {update}. The reason moves with it."
        case "vanished", "unswept":
            return f"Correct the entry in {place}, or run `{command} --prune` if the limit is gone."
        case "vanished", _ if (
            stated_reads(verdict.loaded.inventory.limits[finding.address])
            and not verdict.loaded.inventory.limits[finding.address].why
        ):
            return f"If the limit is meant to go from here, run {update}."
        case "vanished", _:
            return _renamed(finding, command) + (
                f"If the limit is meant to go, run `{command} --prune` to drop its entry."
            )
        case "unexplained", "entry":
            review = command.replace("update", "review", 1)
            write = f"Write the reason as `why` in {place}, or run `{review}`."
            return f"{_renamed(finding, command)}{write}\n{_not_a_limit(finding)}"
        case "unexplained", "comment":
            return "Write the reason after the colon: `NOT_A_LIMIT: what this number is`."
        case "unexplained", _:
            return f"Write the reason in {place}."
        case "stale-exclusion", _ if finding.other:
            entry = f"{name}:{verdict.loaded.line_of(('limits', finding.other))}"
            return f"Keep one: delete or narrow the exclusion, or delete the entry in {entry}."
        case "stale-exclusion", "comment":
            return "Delete the comment, or move it beside the number that it is about."
        case "stale-exclusion", _:
            return f"Correct it, or run `{command} --prune` to drop it."
        case "stale-page", "marker":
            return "Correct it, or take it out."
        case "stale-page", "markers":
            return f"Add those two lines to it, once, or name another file in {place}."
        case "uncoupled", "bound":
            return "Set a value that the program accepts, or widen its bound."
        case "uncoupled", "rule":
            return f"Change a figure so that the rule holds, or correct the rule in {place}."
        case "uncoupled", _:
            return f"Correct the figure or `same_as`, or give the entry in {place} its own `why`."
    return f"Run {update} to write it again."


def _add(finding: Finding, verdict: Verdict, update: str) -> str:
    if finding.address in verdict.selection.optional or all(at.is_use for at in finding.figures):
        return f"Run {update} to record it. It needs no reason."
    if all(figure.harmless_as for figure in finding.figures):
        what = finding.figures[0].harmless_as
        return (
            f"It seems to be no limit: {what}. Run {update} to exclude it.\n"
            f"If it is one, run: pytest-limits add {_argument(finding.address)} --why REASON"
        )
    values = new_entry(finding.figures, verdict.selection) | {"why": ""}
    entry = entry_text(finding.address, values)
    return (
        f"Add this to {verdict.loaded.name}, or run {update}, and fill in `why`:\n"
        + "".join(f"    {line}\n" for line in entry.splitlines())
        + _not_a_limit(finding)
    )


def _changed(finding: Finding, verdict: Verdict, update: str) -> str:
    inventory = verdict.loaded.inventory
    figures = verdict.selection.limits[finding.address]
    if all(each.is_use for each in figures) and len(finding.old) != len(finding.new):
        return f"If the change is meant, run {update}."
    if why := inventory.reason_for(finding.address):
        return (
            f"The reason on record: {' '.join(why.split())}\n"
            f"If the change is meant, run {update}, and then confirm or rewrite that reason."
        )
    owes = finding.address not in verdict.selection.optional
    then = f" and write its `why` in {verdict.loaded.name}" if owes else ""
    return f"If the change is meant, run {update}{then}."


def _confirm(finding: Finding, verdict: Verdict, command: str, place: str) -> str:
    why = " ".join(verdict.loaded.inventory.reason_for(finding.address).split())
    confirm = f"{command.replace('update', 'set', 1)} {_argument(finding.address)} --confirm"
    reading = " ".join(verdict.loaded.inventory.limits[finding.address].reading.split())
    return (f"Its reading on record: {reading}\n" if reading else "") + (
        f"The reason on record: {why or 'none'}\n"
        f"If it still holds, delete `was` in {place}, or run: {confirm}\n"
        "If not, rewrite it as well."
    )


def _not_a_limit(finding: Finding) -> str:
    figure = finding.figures[0]
    if comment := comment_for(figure.path, figure.shape, figure.harmless_as or "what it is"):
        return f"If it is no limit, put `{comment}` beside it instead."
    return "If it is no limit, list its address under [NOT_A_LIMIT] instead, with what it is."


def _renamed(finding: Finding, command: str) -> str:
    if not finding.other:
        return ""
    old, new = finding.other, finding.address
    question = f"If it is {old} under a new name"
    if finding.kind == "vanished":
        old, new, question = new, old, f"If it has become {old}"
    return f"{question}, run: {command} --move {_argument(old)} {_argument(new)}\n"


def _argument(address: str) -> str:
    return shlex.quote(f"./{address}" if address.startswith("-") else address)
