"""The kinds of file that are no part of the program, as ``[sweep.exclude_if]`` names them."""

from typing import Literal

FileKind = Literal[
    "test", "migration", "vendored", "documentation", "generated", "tooling", "translation", "data"
]
