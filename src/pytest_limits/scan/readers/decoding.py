"""A swept file's lines as a person reads them."""

import re
from importlib.util import decode_source

from pytest_limits.scan.readers.language import PYTHON, language_of


def lines_of_source(path: str, source: bytes) -> list[str]:
    """Only Python can name its own encoding. The sweep has shown that the file is in it."""
    is_python = language_of(path) is PYTHON
    text = decode_source(source) if is_python else source.decode("utf-8-sig", "replace")
    return re.split(r"\r\n?|\n", text.removesuffix("\n").removesuffix("\r")) if text else []
