"""Files of environment variables."""

import io
from collections.abc import Iterator

from dotenv.parser import parse_stream

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.settings import KeyValues, Node
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.texts import Scalar


def parse(text: str) -> list[Node]:
    return [KeyValues(list(variables_in(without_actions(text))))]


def variables_in(text: str) -> Iterator[tuple[str, Scalar]]:
    for key, value, (written, line), is_error in parse_stream(io.StringIO(text)):
        line += written.count("\n", 0, len(written) - len(written.lstrip()))
        if is_error:
            raise SourceError("not of the form NAME=value", line)
        if key and value is not None:
            yield key, Scalar(value, line, written.lstrip().find("=") + 1)
