"""Rewrite modules as they are imported, in memory alone, so that their limits can be loosened.

``len(body) > MAX_BODY`` becomes ``len(body) > __loosened__((7,), MAX_BODY)``. 7 is its patch.
"""

import ast
import builtins
import os
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType
from typing import Any

from pytest_limits.probing.inside.job import Job, Reporter, Stretch

_CALL = "__loosened__"
_LEADING_NUMBER = re.compile(r"\d+(?:\.\d+)?")


class Switchboard:
    """Which limits are loosened now, and which patches the code has come to."""

    def __init__(self, job: Job, report: Reporter) -> None:
        self._job, self._report = job, report
        self.loosened = set(job.loosened)
        self.reached: set[int] = set()
        self._told: set[tuple[str, bool]] = set()
        self._patches: dict[str, dict[Any, list[int]]] = defaultdict(lambda: defaultdict(list))
        for index, patch in enumerate(job.patches):
            self._patches[patch.path][patch.position].append(index)
        self._sources = {path: Path(job.folder, path).read_bytes() for path in self._patches}
        self._real = {os.path.realpath(Path(job.folder, path)): path for path in self._patches}
        self._modules: dict[str, list[str]] = defaultdict(list)
        for path in self._patches:
            for name in _names_of(Path(job.folder, path)):
                self._modules[name].append(path)

    def value(self, indexes: tuple[int, ...], value: Any) -> Any:
        """An expression that several limits come to is stretched only once."""
        looser = value
        for index in indexes:
            limit, _, _, stretch = self._job.patches[index]
            if index not in self.reached:
                self.reached.add(index)
                self._report("reached", limit, index)
            if limit in self.loosened:
                own = stretched(value, stretch)
                looser = own if looser is value else looser
                is_amount = own is not value or type(value) in (int, float)
                if (event := (limit, is_amount)) not in self._told:
                    self._told.add(event)
                    self._report("stretched", *event)
        return looser

    def install(self) -> None:
        """Every finder ends in this loader, whatever the layout or the kind of install."""
        for module in list(sys.modules.values()):
            if path := self._real.get(os.path.realpath(vars(module).get("__file__") or ".")):
                self._report("untouched", path, "its file is imported as Python starts")
        if path := self._real.get(os.path.realpath(sys.argv[0])):
            self._report("untouched", path, "a test runs its file as a script, and not by import")
        original = SourceFileLoader.get_code

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            if not (path := self._own_path(loader, name)):
                return original(loader, name)
            module = _Rewriter(self._patches[path]).visit(ast.parse(self._sources[path]))
            return compile(
                ast.fix_missing_locations(module), loader.path, "exec", dont_inherit=True
            )

        setattr(builtins, _CALL, self.value)
        SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]

    def _own_path(self, loader: SourceFileLoader, module: str) -> str:
        """The project's file that this is, or is a link to, or an installed copy of.

        It asks nothing of the system that an import does not, since some suites forbid that.
        """
        if path := self._real.get(os.path.normpath(loader.path)):
            return path
        for path in self._modules.get(module, ()):
            if loader.get_data(loader.path) == self._sources[path]:
                return path
            self._report("untouched", path, "the tests import another copy of its file")
        return ""


def _names_of(file: Path) -> Iterator[str]:
    """Those that a file may be imported by: from each folder above it that is no package."""
    module = file.parent if file.name == "__init__.py" else file.with_suffix("")
    for folder in module.parents:
        if not (folder / "__init__.py").exists():
            yield ".".join(module.relative_to(folder).parts)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, patches: dict[Any, list[int]]) -> None:
        self._patches = dict(patches)

    def visit(self, node: ast.AST) -> Any:
        indexes = self._patches.pop(position_of(node), []) if isinstance(node, ast.expr) else []
        rewritten: Any = self.generic_visit(node)
        if not indexes:
            return rewritten
        patches = ast.Tuple([ast.Constant(index) for index in indexes], ast.Load())
        call = ast.Call(ast.Name(_CALL, ast.Load()), [patches, rewritten], [])
        return ast.copy_location(call, node)


def position_of(node: ast.expr) -> tuple[int, int, int, int]:
    return node.lineno, node.col_offset, node.end_lineno or 0, node.end_col_offset or 0


def stretched(value: Any, stretch: Stretch) -> Any:
    """The very same object, if it is no amount that can be made looser."""
    if type(value) in (tuple, list):
        items = [stretched(item, stretch) for item in value]
        return value if items == list(value) else type(value)(items)
    if isinstance(value, str) and (found := _LEADING_NUMBER.match(value)):
        number = stretched(Decimal(found[0]), stretch)
        return value if str(number) == found[0] else f"{number}{value[found.end() :]}"
    if isinstance(value, timedelta):
        seconds = stretched(value.total_seconds(), stretch)
        return value if seconds == value.total_seconds() else timedelta(seconds=seconds)
    if isinstance(value, bool) or not isinstance(value, int | float | Decimal):
        return value
    looser = value * stretch.factor
    if value <= 0 and stretch.zero_becomes:
        looser = value * (1 - stretch.factor) + stretch.zero_becomes  # A ceiling of -18 rises too.
    if 0 < value <= stretch.short_wait:
        looser = min(looser, value + int(stretch.short_wait))
    elif value < 0 and not stretch.factor:
        looser = value * 2  # NOT_A_LIMIT: a floor below zero goes further down
    return value if looser == value else looser
