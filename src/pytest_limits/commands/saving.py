"""Write an edited inventory together with its pages."""

from collections.abc import Mapping
from dataclasses import replace

from pytest_limits.errors import LimitsError
from pytest_limits.gate import Survey, Verdict, judge
from pytest_limits.pages.state import UNMARKED
from pytest_limits.repository.writing import Write, save


def verdict_once_saved(survey: Survey, moved: Mapping[str, str] = {}) -> Verdict:
    """What will still be wrong when the pages are written too."""
    pages = survey.page_files(moved)
    if pages.unmarked:
        raise LimitsError(f"{pages.unmarked[0]}: {UNMARKED}")
    return replace(judge(survey, pages._replace(outdated=[])), pages=pages)


def save_all(on_disk: bytes, verdict: Verdict, *sources: Write) -> Verdict:
    """``on_disk`` is the inventory as it was read. If that has changed, nothing is written."""
    inventory = Write(verdict.loaded.name, on_disk, verdict.loaded.content)
    save(verdict.project, [inventory, *sources, *verdict.pages.outdated])
    return verdict
