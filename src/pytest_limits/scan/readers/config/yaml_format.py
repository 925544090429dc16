"""YAML, from its parser's events. No tag is constructed, so an unknown one does no harm."""

from __future__ import annotations

import re
from collections.abc import Iterable

import yaml

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.settings import (
    MAX_NESTING,
    MAX_VALUES,
    TOO_DEEP,
    TOO_MANY,
    Node,
    Table,
)
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.spans import Scalar

MAX_LINES_DROPPED = 50

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_NUMBER = re.compile(r"(?<![\w.])\d")


def parse(text: str) -> list[Node]:
    """A template's branches need not add up to valid YAML. A line with no number can then go."""
    plain = without_actions(text)
    lines = plain.split("\n")
    for _ in range(MAX_LINES_DROPPED):
        try:
            return _Builder().documents(yaml.parse("\n".join(lines), _LOADER))
        except yaml.YAMLError as error:
            if "depth" in (getattr(error, "problem", None) or ""):
                raise SourceError(TOO_DEEP) from None
            marks = (getattr(error, name, None) for name in ("problem_mark", "context_mark"))
            places = [mark.line for mark in marks if mark and mark.line < len(lines)]
        spare = (at for at in places if lines[at].strip() and not _NUMBER.search(lines[at]))
        if plain == text or (dropped := next(spare, None)) is None:
            break
        lines[dropped] = ""
    raise SourceError("not valid YAML", places[0] + 1 if places else 0)


def _scalar(event: yaml.ScalarEvent) -> Scalar:
    assert event.start_mark
    line, column = event.start_mark.line + 1, event.start_mark.column
    # The text of a block begins on the line after its | or >.
    is_block = event.style in ("|", ">")
    return Scalar(event.value, line + 1) if is_block else Scalar(event.value, line, column)


class _Builder:
    def __init__(self) -> None:
        self._anchors: dict[str | None, Node] = {}
        self._merged = 0

    def documents(self, events: Iterable[yaml.Event]) -> list[Node]:
        open_nodes: list[tuple[yaml.CollectionStartEvent | None, list[Node]]] = [(None, [])]
        for event in events:
            line = event.start_mark.line + 1 if event.start_mark else 0
            if isinstance(event, yaml.ScalarEvent):
                node: Node = _scalar(event)
                self._anchors[event.anchor] = node
            elif isinstance(event, yaml.AliasEvent):
                # An anchor may come from another file, as in Compose's and GitLab's includes.
                node = self._anchors.get(event.anchor, [])
            elif isinstance(event, yaml.CollectionEndEvent):
                start, items = open_nodes.pop()
                assert start
                node = self._table(items) if isinstance(start, yaml.MappingStartEvent) else items
                self._anchors[start.anchor] = node
            else:
                if isinstance(event, yaml.CollectionStartEvent):
                    open_nodes.append((event, []))
                if len(open_nodes) > MAX_NESTING:
                    raise SourceError(TOO_DEEP, line)
                continue
            open_nodes[-1][1].append(node)
        return open_nodes[0][1]

    def _table(self, items: list[Node]) -> Table:
        """A mapping's own keys win over those that ``<<`` merges into it."""
        keys = [each.text if isinstance(each, Scalar) else "" for each in items[::2]]
        written = list(zip(keys, items[1::2], strict=True))
        pairs = [each for each in written if each[0] != "<<"]
        for merged in (value for key, value in written if key == "<<"):
            for table in merged if isinstance(merged, list) else [merged]:
                more, own = table.pairs if isinstance(table, Table) else [], dict(pairs)
                self._merged += len(more) + len(own)
                if self._merged > MAX_VALUES:
                    raise SourceError(TOO_MANY)
                pairs += [each for each in more if each[0] not in own]
        return Table(pairs)
