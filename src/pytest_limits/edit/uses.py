"""Write the entries for the uses of one constant, and touch nothing else."""

from __future__ import annotations

from pytest_limits.compare.selection import select
from pytest_limits.edit import entries
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.load import Loaded
from pytest_limits.scan.sweep.run import Sweep


def with_uses(loaded: Loaded, swept: Sweep, constant: str) -> Loaded:
    selection, draft = select(swept, loaded.inventory), Draft(loaded)
    for address, figures in selection.limits.items():
        is_its_use = all(each.is_use and constant in each.reads for each in figures)
        if is_its_use and not draft.has(address):
            draft.add(address, entries.new_entry(figures, selection))
    return draft.finish()
