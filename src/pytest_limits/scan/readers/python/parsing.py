"""Parse Python source of any supported version into the running version's ``ast``."""

import ast
from importlib.util import decode_source

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.language import NeedsIsolationError
from pytest_limits.scan.readers.python.native import parse_text as parse_text


def parse(source: bytes, isolated: bool) -> tuple[ast.Module, str]:
    """Return the tree, and the text that its positions refer to."""
    try:
        text = decode_source(source)
    except (SyntaxError, ValueError, LookupError) as error:
        raise SourceError(f"cannot be decoded: {error}") from None
    try:
        return parse_text(text), text
    except SyntaxError as error:
        refusal = SourceError(f"syntax error: {error.msg}", error.lineno or 0)
    if not isolated:
        raise NeedsIsolationError
    from pytest_limits.scan.readers.python.lowering import parse_newer

    return parse_newer(text, refusal)
