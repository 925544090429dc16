"""What does a limit owe? Every command has its answer from here."""

from enum import Enum, auto

from pytest_limits.inventory.entry import Entry, Unswept


class Debt(Enum):
    CONFIRMATION = auto()
    """Its reason was written for something else, which ``was`` names. This fails the gate."""
    REASON = auto()
    """It has none. This fails the gate too."""
    BACKLOG = auto()
    """It has none, but is inherited, and so can wait."""


def debt_of(
    entry: Entry | Unswept | None, *, needs_reason: bool, restates_a_free_limit: bool = False
) -> Debt | None:
    """A ``same_as`` stands for a reason, unless its target is ``reason_optional`` and has none."""
    if entry is None:
        return Debt.REASON if needs_reason else None
    if entry.was:
        return Debt.CONFIRMATION
    if entry.reason or not needs_reason or (entry.same_as and not restates_a_free_limit):
        return None
    return Debt.BACKLOG if entry.inherited else Debt.REASON
