"""The running Python's own parser."""

import ast
import warnings

from pytest_limits.errors import SourceError
from pytest_limits.scan.sites.walk import TOO_DEEP


def parse_text(text: str) -> ast.Module:
    try:
        # An invalid escape is the swept code's own business, even under -W error.
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (RecursionError, MemoryError):
        raise SourceError(TOO_DEEP) from None
    except ValueError as error:
        raise SourceError(f"syntax error: {error}") from None
