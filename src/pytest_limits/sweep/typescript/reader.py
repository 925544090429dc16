"""Run every shape over a TypeScript or JavaScript file."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator

from pytest_limits.sweep.candidate import Candidate, Reading, unclaimed
from pytest_limits.sweep.typescript.comments import marks
from pytest_limits.sweep.typescript.module import Module
from pytest_limits.sweep.typescript.parsing import parse
from pytest_limits.sweep.typescript.shapes import ON_NODE, constant


def read(source: bytes, suffix: str, isolated: bool) -> Reading:
    source = source.removeprefix(codecs.BOM_UTF8)
    module = Module(parse(source, suffix), source)
    candidates = list(unclaimed(_offered(module), module.claimed))
    return Reading(candidates, list(marks(module)), dict(_imports(module)))


def _offered(module: Module) -> Iterator[Candidate]:
    yield from constant.find_all(module)
    for node in module.parents:
        for shape in ON_NODE.get(node.type, ()):
            yield from shape(module, node)


def _imports(module: Module) -> Iterator[tuple[str, str]]:
    for node in module.parents:
        if node.type == "import_specifier":
            statement = next(
                each for each in module.ancestors(node) if each.type == "import_statement"
            )
            path = module.string(statement.child_by_field_name("source")) or ""
            # A package's files cannot be told from its name, so any constant so named may be meant.
            home = path.rpartition("/")[2].partition(".")[0] if path.startswith(".") else ""
            name = module.name_of(node)
            alias = module.text(node.child_by_field_name("alias")) or name
            home = re.sub(r"[\s=]", "_", home)
            yield alias, f"{'' if home == 'index' else home}.{name}"
