"""INI, as uWSGI, supervisor, MySQL and PHP write it."""

import re
from collections.abc import Iterator

from pytest_limits.scan.readers.config import lines_format
from pytest_limits.scan.readers.config.settings import Budget, InvalidSyntaxError, Setting
from pytest_limits.scan.readers.config.templating import masked
from pytest_limits.scan.readers.texts import Scalar, line_at

# A value with no key, or a section that is not closed.
_BROKEN = re.compile(r"(?m)^(?:=|\[[^\]\n]*+$)")


def settings(file: Scalar, budget: Budget) -> Iterator[Setting]:
    if broken := _BROKEN.search(masked(file.text)):
        raise InvalidSyntaxError("not valid INI", line_at(file.text, broken.start()))
    return lines_format.settings(file, budget)
