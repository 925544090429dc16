"""Procfiles: a command for each kind of process."""

import re
from collections.abc import Iterator

from pytest_limits.scan.readers.config.settings import Budget, Role, Setting
from pytest_limits.scan.readers.texts import Scalar

_PROCESS = re.compile(r"(?m)^[ \t]*+([\w.-]++)[ \t]*+:(.*)")


def settings(file: Scalar, budget: Budget) -> Iterator[Setting]:
    for process in _PROCESS.finditer(file.text):
        yield Setting((process[1],), [file.piece(*process.span(2))], Role.COMMAND)
