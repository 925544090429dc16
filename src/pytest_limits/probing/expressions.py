"""Find the expressions of a Python file that a site's spans stand for."""

import ast
from functools import cached_property
from importlib.util import decode_source
from itertools import islice

from pytest_limits.probing.inside.rewriting import position_of
from pytest_limits.scan.sites.site import Span
from pytest_limits.scan.sites.tree import dotted

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_ASSIGNMENTS = (ast.Assign, ast.AnnAssign, ast.AugAssign)


class CannotLoosen(Exception):
    """Its text is the cause."""


class PythonFile:
    def __init__(self, source: bytes) -> None:
        try:
            self._module = ast.parse(source)
        except (SyntaxError, ValueError, RecursionError):
            raise CannotLoosen("this Python cannot read its file") from None
        self._lines = decode_source(source).split("\n")

    def at(self, span: Span) -> list[ast.expr]:
        """The expression that a span covers, if it is one that a call can stand in for."""
        start, end = self._offset(*span[:2]), self._offset(*span[2:])
        found = self._values.get((span.line, start, span.end_line, end))
        return [found] if found else []

    def reads_for(self, span: Span, names: tuple[str, ...]) -> list[ast.expr]:
        """Where these names are read within it, or else for a variable of its function."""
        holders: list[ast.AST] = [*self.at(span)]
        functions = (node for node in ast.walk(self._module) if isinstance(node, _FUNCTIONS))
        around = (node for node in functions if node.lineno <= span.line <= (node.end_lineno or 0))
        lines = (node for function in islice(around, 1) for node in ast.walk(function))
        assignments = [node for node in lines if isinstance(node, _ASSIGNMENTS)]
        for group in (holders, assignments):
            nodes = (node for holder in group for node in ast.walk(holder))
            reads = (node for node in nodes if isinstance(node, ast.Name | ast.Attribute))
            if found := [
                one for one in reads if type(one.ctx) is ast.Load and dotted(one) in names
            ]:
                return list(found)
        return []

    def _offset(self, line: int, column: int) -> int:
        """A span counts characters from 1, and ``ast`` counts bytes from 0."""
        return len(self._lines[line - 1][: column - 1].encode())

    @cached_property
    def _values(self) -> dict[tuple[int, int, int, int], ast.expr]:
        found: dict[tuple[int, int, int, int], ast.expr] = {}
        waiting = list[ast.AST]([self._module])
        while waiting:
            node = waiting.pop()
            if isinstance(node, ast.expr):
                found.setdefault(position_of(node), node)
            if not isinstance(node, ast.pattern | ast.JoinedStr):
                waiting += ast.iter_child_nodes(node)
            elif isinstance(node, ast.JoinedStr):
                waiting += (part.value for part in node.values if type(part) is ast.FormattedValue)
        return found
