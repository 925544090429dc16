"""Match a pasted message with the strings in the source, and a traceback with its lines."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pytest_limits.commands.find.query import Query, plain_words

# A refusal mostly follows its check, and a message is sometimes built just before it.
MAX_LINES_AFTER = 12
MAX_LINES_BEFORE = 4

Pair = tuple[str, str]

_QUOTE = re.compile("[\"'`]")
_NAME = re.compile(r"[A-Za-z]\w*(?:_|[a-z][A-Z])\w+")
_PLACEHOLDER = re.compile(r"\$?\{[^{}]*\}|%(?:\(\w+\))?[-\d.]*[sdrfig]")


class Messages:
    """The pairs of neighbouring words that a query shares with the strings of one file."""

    def __init__(self, query: Query, lines: list[str]) -> None:
        self._wanted, self._lines = set(pairwise(query.words)), lines
        self._by_line: dict[int, set[Pair]] = {}
        lowered = "\n".join(lines).lower()
        if 2 * sum(word in lowered for word in query.words) > len(query.words):
            for number, line in enumerate(lines, 1):
                if shared := self._wanted.intersection(pairwise(_words_in_strings(line))):
                    self._by_line[number] = shared

    def names(self) -> Iterator[tuple[str, float]]:
        """Those that are filled into the message or checked just before it, with its share."""
        nearby = {line for number in self._by_line for line in range(number - 2, number + 3)}
        for line in nearby.intersection(range(1, len(self._lines) + 1)):
            share = self.share_near(line)
            yield from ((name, share) for name in _NAME.findall(self._lines[line - 1]))

    def share_near(self, line: int) -> float:
        """How much of the message stands near this line, from 0 to 1."""
        best: dict[Pair, float] = {}
        for distance in range(-MAX_LINES_BEFORE, MAX_LINES_AFTER + 1) if self._by_line else ():
            reach = 2 * MAX_LINES_AFTER if distance > 0 else MAX_LINES_BEFORE + 1
            for pair in self._by_line.get(line + distance, ()):
                best[pair] = max(1 - abs(distance) / reach, best.get(pair, 0))
        if len(best) < 2:
            return 0  # One pair of words is chance.
        # A log's own prefix must not count much against a long match.
        return sum(best.values()) / (len(best) + 3) * min(1, 0.5 + len(best) / len(self._wanted))


def _words_in_strings(line: str) -> list[str]:
    quote = _QUOTE.search(line)
    if not quote or line.lstrip().startswith(("#", "//", "*")):
        return []
    return plain_words(_PLACEHOLDER.sub(" ", line[quote.start() :]))


def nearness(query: Query, path: str, line: int) -> float:
    """From 0 to 1. A traceback names the ``raise`` or a call's first line, not the figure's own."""
    best = 0.0
    for depth, (written, named_line) in enumerate(query.places):
        if _is_same_file(written, path):
            distance = named_line - line if named_line >= line else 2 * (line - named_line)
            best = max(best, (1 - distance / MAX_LINES_AFTER) / (1 + depth / 4))
    return best


def _is_same_file(written: str, path: str) -> bool:
    """An installed ``/app/acme/a.py`` is also ``src/acme/a.py``."""
    written = "/" + written.replace("\\", "/").removeprefix("./")
    shorter, longer = sorted((written, f"/{path}"), key=len)
    is_installed = path.count("/") > 1 and written.endswith("/" + path.partition("/")[2])
    return longer.endswith(shorter) or is_installed
