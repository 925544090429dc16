"""``audit``: every defect, whether or not the gate would ask about it."""

from pytest_limits.defects import unread
from pytest_limits.defects.acceptance import Judged, judged
from pytest_limits.defects.defect import Program
from pytest_limits.defects.run import in_order
from pytest_limits.gate import Survey


def all_defects(survey: Survey) -> list[Judged]:
    dead = unread.defects(Program(survey.project, survey.limits))
    return judged(in_order([*survey.audit.defects, *dead]), survey.limits)
