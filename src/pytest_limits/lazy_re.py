"""Patterns that are compiled when they are first used.

A short run uses few of them, and compiling the others would be a tenth of its time. Use
this for large patterns in modules that every run imports. Call a pattern's own methods, since
the functions of ``re`` do not accept one.
"""

import re
from typing import Any, AnyStr, cast


def compile(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    return cast("re.Pattern[AnyStr]", _Waiting(pattern, flags))


class _Waiting:
    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        setattr(self, name, method := getattr(re.compile(self.pattern, self._flags), name))
        return method
