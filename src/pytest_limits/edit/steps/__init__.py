"""The steps of ``update``, one to a module. Each edits a draft, and says what it did."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from pytest_limits.compare.selection import Selection
from pytest_limits.inventory.draft import Draft
from pytest_limits.inventory.model import Inventory
from pytest_limits.repository.project import Project


@dataclass(frozen=True)
class Options:
    prune: bool = False
    inherit: bool = False
    moves: Sequence[Sequence[str]] = ()


@dataclass(frozen=True)
class Step:
    project: Project
    options: Options
    selection: Selection
    inventory: Inventory
    """As the step found it."""
    draft: Draft
