"""The syntax of the few files that hold inputs or columns, parsed when it is first asked for."""

import ast
import weakref
from functools import cache

from pytest_limits.defects.defect import Program
from pytest_limits.figures.value import amount_of
from pytest_limits.resolve.link.names import Target, only
from pytest_limits.scan.sites import syntax
from pytest_limits.scan.sites.tree import assigned_name, dotted


class Source:
    def __init__(self, program: Program) -> None:
        # The caches below are cycles, and must not keep every limit alive after `update` moves on.
        self.program: Program = weakref.proxy(program)
        self.names, self.records = program.names, program.limits.sweep.records
        self.members, self.named = cache(self._members), cache(self._named)
        self.unparsed = cache(ast.unparse)

    def module(self, path: str) -> ast.Module:
        return self.program.module(path)

    def _named(self, path: str, written: str) -> Target | None:
        """The one definition that a dotted name leads to."""
        return None if "?" in written else only(self.names.resolve(path, "", written))

    def is_class(self, target: Target) -> bool:
        return target.symbol in self.records[target.path].definitions.classes

    def definition(self, target: Target) -> ast.ClassDef | syntax.Function | None:
        found = None
        body = self.module(target.path).body
        for name in target.symbol.split("."):
            defined = (line for line in body if isinstance(line, ast.ClassDef | syntax.Function))
            found = next((line for line in defined if line.name == name), None)
            body = found.body if found else []
        return found

    def bases(self, target: Target) -> list[str]:
        """Of its whole lineage, with their imports spelled out."""
        return [
            self.names.qualified(path, base)
            for path, symbol in self.names.lineage(target)
            for base in self.records[path].definitions.classes.get(symbol, ())
        ]

    def _members(self, target: Target) -> dict[str, tuple[Target, ast.stmt]]:
        """Each attribute and method, with the class that defines it."""
        return {
            assigned_name(line) or getattr(line, "name", ""): (owner, line)
            for owner in reversed(self.names.lineage(target))
            for line in getattr(self.definition(owner), "body", ())
        }

    def number(self, path: str, node: ast.AST | None) -> int | None:
        """A literal, or a constant. None if it is neither."""
        if type(value := syntax.literal_of(node)) is int:
            return value
        named = node and self.named(path, dotted(node))
        figure = named and self.program.limits.evaluator.value_at(named)
        amount = amount_of(figure) if figure else None
        return int(amount.value) if amount else None
