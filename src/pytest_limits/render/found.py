"""What ``find`` prints."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pytest_limits.compare.finding import listed
from pytest_limits.compare.selection import Selection
from pytest_limits.inventory.entry import Entry
from pytest_limits.inventory.model import Inventory
from pytest_limits.pages.columns import EFFECTS
from pytest_limits.pages.entry_readings import Readings
from pytest_limits.render.data import dumps, stated
from pytest_limits.render.safety import one_line
from pytest_limits.render.sites import described, fields_of, uses_by_constant
from pytest_limits.render.text import counted
from pytest_limits.search.run import Answer

MAX_SHOWN_IN_FULL = 3
MAX_USES_SHOWN = 5

_WHO = {
    "fixed": "no one, without a change to the code", "operator": "an operator", "user": "a user",
    "caller": "the calling code", "delegated": "a delegate",
}  # fmt: skip


def as_json(answer: Answer, selection: Selection, inventory: Inventory) -> str:
    limits = _limits(answer, selection, inventory)
    return dumps(
        {"limits": limits, "more": answer.more, "unsure": list(map(fields_of, answer.unsure))}
    )


def as_text(answer: Answer, selection: Selection, inventory: Inventory) -> Iterator[str]:
    limits = _limits(answer, selection, inventory)
    for each in limits[:MAX_SHOWN_IN_FULL]:
        yield f"{_place(each)}: {each['reading']}"
        facts = ((name, " ".join(text.split())) for name, text in _facts(each) if text)
        yield from (f"  {name:<12}{text}" for name, text in facts)
        yield ""
    if others := limits[MAX_SHOWN_IN_FULL:]:
        yield "Also:"
        yield from (one_line(f"  {_place(each)}: {each['reading']}") for each in others)
    if answer.more:
        yield f"  and {counted(answer.more, 'more limit')}. Add a word to narrow it down."
    if not limits:
        yield "No entry matches." + " These numbers have none, but may be limits:" * bool(
            answer.unsure
        )
        yield from (f"  {described(each)}" for each in answer.unsure)


def _place(limit: dict[str, Any]) -> str:
    return f"{limit['address']} (line {limit['line']})" if limit["line"] else str(limit["address"])


def _facts(limit: dict[str, Any]) -> Iterator[tuple[str, str]]:
    figure, commit, uses = limit["figure"], limit["last_commit"], limit["uses"]
    yield "Title", limit["title"]
    yield "Figure", listed(figure) if isinstance(figure, list) else figure
    yield "Why", limit["why"] or "No reason is on record."
    yield "Written for", listed(limit["was"])
    who = _WHO.get(limit["control"] or ("" if limit["setting"] else "fixed"), "")
    yield "Moved by", ", with ".join(filter(None, [who, limit["setting"]]))
    yield "Effect", EFFECTS.get(limit["effect"] or "", "")
    yield from (("Applied at", each) for each in uses[:MAX_USES_SHOWN])
    yield "", f"and {len(uses) - MAX_USES_SHOWN:,} more" * bool(uses[MAX_USES_SHOWN:])
    yield from (("Deployed", f"{at['reading']} at {at['address']}") for at in limit["deployed"])
    yield from (("Rule", f"{each['rule']}. {each['why']}") for each in limit["rules"])
    yield "Advice", limit["advice"]
    yield "Changed", "{date} by {author}, in {id}: {subject}".format(**commit) if commit else ""


def _limits(answer: Answer, selection: Selection, inventory: Inventory) -> list[dict[str, Any]]:
    readings, uses = Readings(inventory, selection), uses_by_constant(selection)
    rows = []
    for (address, _, by), commit in answer.limits:
        figures = selection.limits.get(address, [])
        entry = inventory.described(address) or Entry(figure=[each.text for each in figures])
        rules = (each for each in inventory.coupled if address in (each.left, each.right))
        row = {"address": address, "was": [], **entry.model_dump()} | {
            "path": figures[0].path if figures else getattr(entry, "path", None),
            "line": figures[0].line if figures else 0,
            # The source has the value in force, even where its entry is behind.
            "figure": stated([each.text for each in figures]) or entry.figure,
            "reading": readings.in_source(address).text,
            "why": inventory.reason_for(address),
            "uses": uses.get(address, []),
            "deployed": [
                {"address": at.address, "figure": at.text, "reading": value}
                for value, at in readings.deployed(address)
            ],
            "rules": [{"rule": each.stated, "why": each.why} for each in rules],
            "last_commit": commit and commit._asdict(),
            "matched_by": by,
        }
        rows.append(row)
    return rows
