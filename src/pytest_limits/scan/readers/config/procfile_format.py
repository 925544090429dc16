"""Procfiles: a command for each kind of process."""

from pytest_limits.scan.readers.config.settings import KeyValues, Node
from pytest_limits.scan.readers.texts import Scalar


def parse(text: str) -> list[Node]:
    processes: list[tuple[str, Node]] = []
    for number, line in enumerate(text.split("\n"), 1):
        name, _, command = line.partition(":")
        if not name.startswith("#"):
            processes.append((name, [Scalar(command, number, len(name) + 1)]))
    return [KeyValues(processes)]
