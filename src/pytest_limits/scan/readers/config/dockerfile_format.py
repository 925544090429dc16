"""Dockerfiles: the variables that an image sets, and the commands that it runs."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pytest_limits.scan.readers.config.commands import words_in
from pytest_limits.scan.readers.config.settings import Node, Table
from pytest_limits.scan.readers.spans import Scalar

_HERE_DOCUMENT = re.compile(r"""(?<![\w<(])<<-?["']?([A-Za-z_]\w*)""")


def parse(text: str) -> list[Node]:
    """``RUN`` only builds the image, and is left out."""
    stages = [("", Table([]))]
    for instruction, *words in _instructions(text):
        name, pairs = instruction.text.upper(), stages[-1][1].pairs
        if name == "FROM":
            is_named = [each.text.upper() for each in words[-2:-1]] == ["AS"]
            stages.append((words[-1].text if is_named else "", Table([])))
        elif name in ("ENV", "ARG") and words and "=" not in words[0].text:
            value = words[0]._replace(text=" ".join(word.text for word in words[1:]))
            pairs.append((name, Table([(words[0].text, value)])))
        elif name in ("ENV", "ARG", "CMD", "ENTRYPOINT", "HEALTHCHECK"):
            pairs.append((name, list[Node](words)))
    return [Table(list(stages))]


def _instructions(text: str) -> Iterator[list[Scalar]]:
    lines: list[str] = []
    here = ""
    for number, line in enumerate([*text.split("\n"), ""], 1):
        if here:
            here = "" if line.strip() == here else here
        elif lines and (not line.strip() or line.lstrip().startswith("#")):
            lines.append("")
        elif not line.lstrip().startswith("#"):
            lines.append(line.rstrip().removesuffix("\\"))
            if not line.rstrip().endswith("\\"):
                joined = "\n".join(lines)
                found = _HERE_DOCUMENT.search(joined)
                here = found[1] if found and re.search(rf"(?m)^[ \t]*{found[1]}$", text) else ""
                if words := words_in(Scalar(joined, number - len(lines) + 1)):
                    yield words
                lines = []
