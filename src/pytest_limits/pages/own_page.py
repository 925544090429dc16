"""What is wrong in the tables of a team's own documents."""

import re
from collections.abc import Iterator

from pytest_limits.pages.naming import NamedLimits, is_address
from pytest_limits.pages.own_rows import Subject, amount_cells, subject_of, untruths
from pytest_limits.pages.own_tables import rows_in
from pytest_limits.pages.state import Problem
from pytest_limits.repository.project import Project
from pytest_limits.resolve.limit import Limits

_CONSTANT = re.compile(rb"[A-Z][A-Z\d_]+")
_COMMENT = re.compile(rb"(?m)(?<!\S)(?:#|//).*")


class OwnTables:
    def __init__(self, project: Project, limits: Limits) -> None:
        self._project, self._limits, self._names = project, limits, NamedLimits(limits)
        self._unread = iter(limits.sweep.files)
        self._spelled: set[bytes] = set()

    def problems_in(self, path: str, text: str) -> Iterator[Problem]:
        for row in rows_in(text):
            if (subject := subject_of(row, self._names)) and amount_cells(row, subject):
                is_known = all(subject.named.values())
                messages = untruths(row, subject, self._limits) if is_known else self._gone(subject)
                yield from (Problem(path, row.line, message) for message in messages)

    def _gone(self, subject: Subject) -> Iterator[str]:
        for name, limits in subject.named.items():
            if not limits and (is_address(name) or not self._is_in_the_source(name)):
                message = f"This row states an amount for {name}, but there is no such limit."
                others = self._names.elsewhere(name)
                hint = f"Did you mean {others[0]}?" if len(others) == 1 else ""
                yield f"{message} {hint or 'If it is set elsewhere, list it under [unswept].'}"

    def _is_in_the_source(self, name: str) -> bool:
        """A setting that the code reads in some way of its own has no entry, and is not gone."""
        while name.encode() not in self._spelled:
            if (path := next(self._unread, None)) is None:
                return False
            code = _COMMENT.sub(b"", self._project.read(path) or b"")
            self._spelled.update(_CONSTANT.findall(code))
        return True
