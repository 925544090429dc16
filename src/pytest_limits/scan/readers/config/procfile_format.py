"""Procfiles: a command for each kind of process."""

from __future__ import annotations

from pytest_limits.scan.readers.config.settings import Node, Scalar, Table


def parse(text: str) -> list[Node]:
    lines = (line.partition(":") for line in text.split("\n"))
    processes = ((name, Scalar(command, at)) for at, (name, _, command) in enumerate(lines, 1))
    return [Table([(name, [command]) for name, command in processes if not name.startswith("#")])]
