"""Match a pasted message with the strings in the source, whatever values were filled into it."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from pytest_limits.search.query import Query, plain_words

# A refusal mostly follows its check, and a message is sometimes built just before it.
MAX_LINES_AFTER = 12
MAX_LINES_BEFORE = 4

Pair = tuple[str, str]

_QUOTE = re.compile("[\"'`]")
_NAME = re.compile(r"[A-Za-z]\w*(?:_|[a-z][A-Z])\w+")
_PLACEHOLDER = re.compile(r"\$?\{[^{}]*\}|%(?:\(\w+\))?[-\d.]*[sdrfig]")


class Messages:
    def __init__(self, query: Query, source: str) -> None:
        self._wanted = set(pairwise(query.words))
        self._found: dict[int, set[Pair]] = {}
        lowered = source.lower()
        if 2 * sum(word in lowered for word in query.words) > len(query.words):
            for number, line in enumerate(source.split("\n"), 1):
                if (quote := _QUOTE.search(line)) and not line.lstrip().startswith(
                    ("#", "//", "*")
                ):
                    words = plain_words(_PLACEHOLDER.sub(" ", line[quote.start() :]))
                    if shared := self._wanted.intersection(pairwise(words)):
                        self._found[number] = shared
        self._source = source

    def names(self) -> Iterator[tuple[str, float]]:
        """Those that are filled into the message or checked just before it, with its share."""
        lines = self._source.split("\n") if self._found else []
        for line in {
            at
            for number in self._found
            for at in range(number - 2, number + 3)
            if 0 < at <= len(lines)
        }:
            share = self._share(line)
            yield from ((name, share) for name in _NAME.findall(lines[line - 1]))

    def share_near(self, lines: Iterable[int]) -> float:
        """How much of the message stands near one of these lines, from 0 to 1."""
        return max(map(self._share, lines), default=0) if self._found else 0

    def _share(self, line: int) -> float:
        best: dict[Pair, float] = {}
        for distance in range(-MAX_LINES_BEFORE, MAX_LINES_AFTER + 1):
            nearness = 1 - abs(distance) / (
                2 * MAX_LINES_AFTER if distance > 0 else MAX_LINES_BEFORE + 1
            )
            for pair in self._found.get(line + distance, ()):
                best[pair] = max(nearness, best.get(pair, 0))
        if len(best) < 2:
            return 0  # One pair of words is chance.
        # A log's own prefix must not count much against a long match.
        return sum(best.values()) / (len(best) + 3) * min(1, 0.5 + len(best) / len(self._wanted))
