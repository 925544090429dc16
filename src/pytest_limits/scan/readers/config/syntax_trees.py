"""Parse a shell script or Terraform with tree-sitter."""

import re
import time
from collections.abc import Callable
from functools import cache

from tree_sitter import Language, Node, Parser

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.texts import Scalar

# Real files take a twentieth of this. Recovering from some errors takes quadratic time.
MAX_SECONDS_PER_STRETCH = 0.5
STRETCH_BYTES = 64 * 1024
_CHUNK_BYTES = 128  # NOT_A_LIMIT: how often the clock is read
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")


def parse(text: str, grammar: Callable[[], object]) -> Node:
    """One letter stands for each character that is not ASCII, so a byte's offset is the text's."""
    source = _NOT_ASCII.sub("x", text).encode()
    since, next_stretch, is_stuck = time.thread_time(), STRETCH_BYTES, False

    def read(offset: int, _: object) -> bytes:
        nonlocal since, next_stretch, is_stuck
        is_stuck = is_stuck or time.thread_time() - since > MAX_SECONDS_PER_STRETCH
        if offset >= next_stretch:
            since, next_stretch = time.thread_time(), offset + STRETCH_BYTES
        return b"" if is_stuck else source[offset : offset + _CHUNK_BYTES]

    root = _parser(grammar).parse(read).root_node
    if is_stuck:
        raise SourceError("it is too involved to parse. Simplify it, or add it to [sweep] exclude")
    return root


def written(node: Node, file: Scalar) -> Scalar:
    return file.piece(node.start_byte, node.end_byte)


@cache
def _parser(grammar: Callable[[], object]) -> Parser:
    return Parser(Language(grammar()))
