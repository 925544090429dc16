"""Dockerfiles: the variables that an image sets, and the commands that it runs."""

import re
from collections.abc import Iterator

from pytest_limits.scan.readers.config.commands import words_in
from pytest_limits.scan.readers.config.settings import KeyValues, Node
from pytest_limits.scan.readers.texts import Scalar

_HERE_DOCUMENT = re.compile(r"""(?<![\w<(])<<-?["']?([A-Za-z_]\w*)""")


def parse(text: str) -> list[Node]:
    """``RUN`` only builds the image, and is left out."""
    stages = [("", KeyValues([]))]
    for instruction, *words in filter(None, map(words_in, _instructions(text))):
        name, pairs = instruction.text.upper(), stages[-1][1].pairs
        if name == "FROM":
            is_named = words[1:] and words[-2].text.upper() == "AS"
            stages.append((words[-1].text if is_named else "", KeyValues([])))
        elif name in ("ENV", "ARG") and words and "=" not in words[0].text:
            # `ENV A 1` is a key with its value, and `ENV A=1 B=2` a list of assignments.
            value = words[0]._replace(text=" ".join(word.text for word in words[1:]))
            pairs.append((name, KeyValues([(words[0].text, value)])))
        elif name in ("ENV", "ARG", "CMD", "ENTRYPOINT", "HEALTHCHECK"):
            pairs.append((name, list[Node](words)))
    return [KeyValues(list(stages))]


def _instructions(text: str) -> Iterator[Scalar]:
    """Each with the lines that a backslash joins to it, and without its here-document."""
    lines: list[str] = []
    terminator = ""
    for number, line in enumerate(text.split("\n"), 1):
        if terminator:
            terminator = "" if line.strip() == terminator else terminator
        elif line.lstrip()[:1] in ("", "#"):
            lines.append("")
        else:
            lines.append(line.rstrip().removesuffix("\\"))
            if not line.rstrip().endswith("\\"):
                instruction = Scalar("\n".join(lines), number - len(lines) + 1)
                yield instruction
                lines, terminator = [], _terminator(instruction.text, text)
    yield Scalar("\n".join(lines), number - len(lines) + 1)  # The last line can end in a backslash.


def _terminator(instruction: str, text: str) -> str:
    """The ``END`` of ``RUN <<END``, if the file has such a line."""
    opening = _HERE_DOCUMENT.search(instruction)
    return opening[1] if opening and re.search(rf"(?m)^[ \t]*{opening[1]}$", text) else ""
