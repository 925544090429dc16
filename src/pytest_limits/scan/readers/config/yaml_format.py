"""YAML, from its parser's events. No tag is constructed, so an unknown one does no harm."""

import re
from collections.abc import Iterable
from typing import Any

import yaml

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config import settings
from pytest_limits.scan.readers.config.settings import MAX_NESTING, MAX_VALUES, KeyValues, Node
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.texts import Scalar

MAX_LINES_DROPPED = 50

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NO_NUMBER = re.compile(r"(?!.*(?<![\w.])\d)\s*\S")  # A line with text on it, but no number.


def parse(text: str) -> list[Node]:
    """A template's branches need not add up to valid YAML. A line with no number can then go."""
    plain = without_actions(text)
    lines = plain.split("\n")
    for _ in range(MAX_LINES_DROPPED):
        try:
            return _Builder().documents(yaml.parse("\n".join(lines), _LOADER))
        except yaml.YAMLError as error:
            if "depth" in str(getattr(error, "problem", "")):
                raise SourceError(settings.TOO_DEEP) from None  # No one line is to blame.
            marks = getattr(error, "problem_mark", None), getattr(error, "context_mark", None)
        blamed = [mark.line for mark in filter(None, marks) if mark.line < len(lines)]
        spare = [index for index in blamed if _NO_NUMBER.match(lines[index])]
        if plain == text or not spare:
            break
        lines[spare[0]] = ""
    raise SourceError("not valid YAML", blamed[0] + 1 if blamed else 0)


class _Builder:
    def __init__(self) -> None:
        self._anchors: dict[str | None, Node] = {}
        self._merged = 0

    def documents(self, events: Iterable[Any]) -> list[Node]:
        open_nodes: list[tuple[Any, list[Node]]] = [(None, [])]
        for event in events:
            line, column = event.start_mark.line + 1, event.start_mark.column
            if isinstance(event, yaml.ScalarEvent):
                # The text of a block begins on the line after its | or >.
                position = (line + 1, 0) if event.style in ("|", ">") else (line, column)
                node: Node = Scalar(event.value, *position)
                self._anchors[event.anchor] = node
            elif isinstance(event, yaml.AliasEvent):
                # An anchor may come from another file, as in Compose's and GitLab's includes.
                node = self._anchors.get(event.anchor, [])
            elif isinstance(event, yaml.CollectionEndEvent):
                start, items = open_nodes.pop()
                node = self._table(items) if isinstance(start, yaml.MappingStartEvent) else items
                self._anchors[start.anchor] = node
            else:
                if isinstance(event, yaml.CollectionStartEvent):
                    open_nodes.append((event, []))
                if len(open_nodes) > MAX_NESTING:
                    raise SourceError(settings.TOO_DEEP, line)
                continue
            open_nodes[-1][1].append(node)
        return open_nodes[0][1]

    def _table(self, items: list[Node]) -> KeyValues:
        """A mapping's own keys win over those that ``<<`` merges into it."""
        pairs: list[tuple[str, Node]] = []
        merged: list[Node] = []
        for key, value in zip(map(settings.text_in, items[::2]), items[1::2], strict=True):
            if key == "<<":
                merged += value if isinstance(value, list) else [value]
            else:
                pairs.append((key, value))
        for table in merged:
            more, own = table.pairs if isinstance(table, KeyValues) else [], dict(pairs)
            self._merged += len(more) + len(own)
            if self._merged > MAX_VALUES:
                raise SourceError(settings.TOO_MANY)
            pairs += [(key, value) for key, value in more if key not in own]
        return KeyValues(pairs)
