"""Save one answer of ``review``. The files are read afresh, so edits made meanwhile survive."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from pytest_limits.compare.excluded import is_inline_address
from pytest_limits.edit import entries
from pytest_limits.edit.comments import commented
from pytest_limits.edit.saving import save_with_pages
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import split
from pytest_limits.gate import Verdict, judge, survey
from pytest_limits.inventory.draft import Draft
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import Write, locked
from pytest_limits.resolve.site import Figure
from pytest_limits.scan.sweep.run import SweepOptions, with_file


@dataclass(frozen=True)
class Answer:
    kind: Literal["why", "same_as", "exclude", "comment", "confirm"]
    text: str


def record(
    project: Project, how: SweepOptions, addresses: Sequence[str], answer: Answer
) -> Verdict:
    with locked(project):
        loaded, selection = survey(project, how)
        draft, swept = Draft(loaded), selection.sweep
        sources: dict[str, Write] = {}
        for address in addresses:
            if not draft.has(address) or address not in selection.limits:
                raise LimitsError(f"{address} is no longer in {loaded.name} and in the source")
            _edit(draft, selection.limits[address], answer)
            if answer.kind == "comment":
                path = split(address)[0]
                before = sources[path].before if path in sources else project.read(path)
                content = sources[path].after if path in sources else before or b""
                after = commented(address, content, answer.text, swept, loaded.inventory)
                sources[path] = Write(path, before, after)
                swept = with_file(swept, path, sources[path].after)
        return save_with_pages(loaded, judge(project, draft.finish(), swept), *sources.values())


def _edit(draft: Draft, figures: list[Figure], answer: Answer) -> None:
    address = figures[0].address
    is_doubted = "was" in draft.values(address)
    # A new reason does not answer for the author's wording of the old figure.
    if is_doubted and (answer.kind == "confirm" or not draft.values(address).get("reading")):
        draft.unset(address, "was")
    if answer.kind == "confirm":
        return
    if answer.kind == "why" and is_doubted:
        draft.set(address, "why", answer.text)
    elif answer.kind == "why":
        entries.explain(draft, address, answer.text)
    elif answer.kind == "same_as":
        values = draft.values(address)
        is_blank = "why" in values and not values["why"].strip()
        draft.set(address, "same_as", answer.text, instead_of="why" if is_blank else "inherited")
    else:
        words = entries.words_in(draft, address)
        if words and answer.kind == "comment":
            raise LimitsError(
                f"the entry of {address} holds words that /comment would lose; /not keeps them"
            )
        entries.remove(draft, address)
        if answer.kind == "exclude":
            comments = [line if line.startswith("#") else f"# {line}" for line in words]
            stated = {"why": answer.text, "figure": entries.figure_value(figures)}
            draft.exclude(address, stated if is_inline_address(address) else answer.text, comments)
