"""What does a limit owe? Every command has its answer from here."""

from enum import Enum, auto

from pytest_limits.figures.address import is_inline, subject_names
from pytest_limits.figures.names import says
from pytest_limits.figures.shapes import SHAPES
from pytest_limits.inventory.entry import Entry, Unswept
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.patterns import AddressPatterns

_PAUSES = frozenset({"sleep", "delay"})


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


def was_worth_a_reason(address: str, entry: Entry, inventory: Inventory) -> bool:
    """For a figure that is gone. Its shape has gone with it, so its entry has to show that."""
    optional = set(inventory.sweep.reason_optional)
    is_pause = is_inline(address) and says(subject_names(address)[-1], _PAUSES)
    if (is_pause and "pause" in optional) or AddressPatterns(optional - {*SHAPES}).matching(
        address
    ):
        return False
    original = inventory.limits.get(entry.same_as or "", entry)
    return bool(original.is_answered or original.reads or "why" in original.model_fields_set)
