"""Run every check for defects."""

from collections.abc import Sequence

from pytest_limits.defects import (
    documented,
    misstated,
    pairs,
    unapplied,
    unread,
    uploads,
    wrong_unit,
)
from pytest_limits.defects.defect import Defect, Program
from pytest_limits.defects.stored import run as stored
from pytest_limits.repository.project import Project
from pytest_limits.resolve.limit import Limits

_CHECKS = (stored, uploads, unapplied, misstated, documented, wrong_unit, pairs)


def gated_defects(project: Project, limits: Limits) -> list[Defect]:
    """The defects that the gate goes by."""
    program = Program(project, limits)
    found = (defect for check in _CHECKS for defect in check.defects(program))
    unique = {(defect.kind, *defect.addresses, *defect.figures): defect for defect in found}
    return in_order(list(unique.values()))


def unread_constants(project: Project, limits: Limits) -> list[Defect]:
    """The defects that only ``audit`` shows. Finding them reads every file, tests too."""
    return list(unread.defects(Program(project, limits)))


def in_order(defects: Sequence[Defect]) -> list[Defect]:
    return sorted(defects, key=lambda one: [(place.path, place.line) for place in one.places])
