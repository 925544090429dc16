"""Save one answer of ``review``. The files are read afresh, so edits made meanwhile survive."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pytest_limits.checks.kinds import unexplained
from pytest_limits.commands.review.comments import commented
from pytest_limits.commands.review.excluding import exclude
from pytest_limits.commands.saving import Edited, verdict_once_saved
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import split
from pytest_limits.gate import Survey
from pytest_limits.inventory import editing
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.inventory.entry import Entry
from pytest_limits.repository.writing import Write


class Answer(NamedTuple):
    kind: Literal["why", "same_as", "exclude", "comment", "confirm"]
    text: str


def record(before: Survey, addresses: Sequence[str], answer: Answer) -> Edited:
    """Its changes are what the answer did to other addresses than these."""
    survey, sources, changes = before, dict[str, Write](), list[Change]()
    for address in addresses:
        limit = survey.limits.at(address)
        if not (limit.entry and limit.sites):
            raise LimitsError(f"{address} is no longer in {survey.loaded.name} and in the source")
        if answer.kind == "comment":
            survey = _with_comment(survey, address, answer.text, sources)
        if answer.kind in ("comment", "exclude"):
            survey, more = exclude(survey, limit, answer.text)
            changes += more
        else:
            survey = _with_reason(survey, address, limit.entry, answer)
    if answer.kind not in ("why", "confirm"):
        _refuse_new_findings(before, survey)
    return Edited(survey, changes, list(sources.values()))


def _with_reason(survey: Survey, address: str, entry: Entry, answer: Answer) -> Survey:
    draft = Draft(survey.loaded)
    editing.settle(draft, address, with_reading=answer.kind == "confirm")
    if answer.kind == "why" and entry.was:
        draft.set(address, "why", answer.text)
    elif answer.kind == "why":
        editing.append(draft, address, "why", answer.text)
    elif answer.kind == "same_as":
        is_spent = "why" in entry.model_fields_set and (entry.was or not entry.why)
        outdated = editing.lines_of(draft.values(address), ["why"] if is_spent else [])
        draft.set(address, "same_as", answer.text, instead_of="why" if is_spent else "inherited")
        draft.add_comments(address, [f"# {line}" for line in outdated])
    return survey.with_inventory(draft.finish())


def _with_comment(survey: Survey, address: str, reason: str, sources: dict[str, Write]) -> Survey:
    """``sources`` has the files that earlier comments of this answer have changed."""
    if editing.words_in(Draft(survey.loaded), address):
        raise LimitsError(f"{address} has words that /comment would lose. /not keeps them.")
    path = split(address)[0]
    on_disk = survey.project.read(path)
    write = sources.get(path) or Write(path, on_disk, on_disk or b"")
    sources[path] = write._replace(after=commented(survey, address, write.after, reason))
    return survey.with_source(path, sources[path].after)


def _refuse_new_findings(old: Survey, edited: Survey) -> None:
    """An answer settles a debt. It must not leave more that is wrong, such as a broken marker."""
    before, after = (verdict_once_saved(Edited(survey)).findings for survey in (old, edited))
    known = {(finding.kind, finding.address) for finding in before}
    new = [finding for finding in after if (finding.kind, finding.address) not in known]
    # A debt can pass to an entry that shared the excluded one's reason. That is no worse.
    if len(after) <= len(before):
        new = [finding for finding in new if finding.kind != unexplained.KIND]
    if new:
        raise LimitsError(f"it would fail the gate at {new[0].address}: {new[0].message}")
