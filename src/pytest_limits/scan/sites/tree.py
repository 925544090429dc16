"""One parsed file, and the questions that shapes ask about it.

The nodes are Python's own ``ast``, into which the readers of other languages translate.
"""

from __future__ import annotations

import ast
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import Any, TypeVar

from pytest_limits.figures import address
from pytest_limits.figures.names import has_limit_word, looks_constant
from pytest_limits.scan.sites import lines
from pytest_limits.scan.sites.dialect import Dialect
from pytest_limits.scan.sites.site import Position
from pytest_limits.scan.sites.walk import FUNCTIONS, Parents, descendants, walk

# How often a name is looked for in its function or class. More would add little, and take long.
MAX_MENTIONS = 12

_Result = TypeVar("_Result")
Function = ast.FunctionDef | ast.AsyncFunctionDef
_WITHOUT_STATEMENTS = {ast.AnnAssign, ast.Assign, ast.Expr, ast.Import, ast.ImportFrom, *FUNCTIONS}
_TELLING_NAME = re.compile(r"(?:^|\.)[\w-]{2,}$")
_SCOPES = (*FUNCTIONS, ast.ClassDef, ast.Module)

start_of: Callable[[ast.AST], Position] = attrgetter("lineno", "col_offset")


class Tree:
    def __init__(self, root: ast.Module, source: bytes, dialect: Dialect) -> None:
        self.root, self.source, self.dialect = root, source, dialect
        self.is_ascii = source.isascii()
        self.parents = Parents({root: root})
        self.statements = self._statements()
        """Those outside functions."""
        self.quiet_constants = self._quiet_constants()
        """The module's limit-named variables that are not in upper case, such as ``maxRows``."""
        self._marked = dialect.lines_to_walk(source, self.quiet_constants)
        self.leaves = walk(root, self._marked, self.parents)
        self.claimed: set[ast.AST] = set()
        """The literals and names that already belong to a site."""
        # Answers that other modules work out, kept so that long expressions take linear time.
        self.written: dict[ast.AST, bool] = {}
        self.series: dict[ast.AST, bool] = {}
        self.outermost: dict[ast.AST, ast.AST] = {}
        self._worked_out: dict[object, Any] = {}
        self._scopes: dict[ast.AST, list[str]] = {root: []}
        self._contents: dict[ast.AST, list[ast.AST]] = {}
        self._mentions: dict[tuple[str, ast.AST], list[ast.AST]] = {}
        self._words: dict[ast.AST, dict[str | None, list[ast.AST]]] = {}
        self._keys: dict[ast.Dict, dict[ast.AST, ast.expr | None]] = {}

    def _statements(self) -> list[ast.AST]:
        found = []
        stack: list[ast.AST] = [self.root]
        while stack:
            found.append(node := stack.pop())
            if type(node) not in _WITHOUT_STATEMENTS:
                for block in ("finalbody", "orelse", "handlers", "cases", "body"):
                    if children := getattr(node, block, None):
                        self.parents.update(dict.fromkeys(children, node))
                        stack += children[::-1]
        return found[1:]

    def _quiet_constants(self) -> set[str]:
        names = []
        for node in self.root.body:
            if type(node) is ast.ImportFrom:
                names += [alias.asname or alias.name for alias in node.names]
            elif type(node) is ast.Assign or type(node) is ast.AnnAssign:
                names.append(assigned_name(node))
        return {
            name
            for name in names
            if not name[:1].isupper() and not looks_constant(name) and has_limit_word(name)
        }

    def once(self, work: Callable[[Tree], _Result]) -> _Result:
        """The result of a question about the whole file, which is worked out on first use."""
        if work not in self._worked_out:
            self._worked_out[work] = work(self)
        result: _Result = self._worked_out[work]
        return result

    @cached_property
    def line_starts(self) -> list[int]:
        """The offset of each line, from 1, and then that of the end."""
        return [0, 0, *accumulate(len(line) + 1 for line in self.source.split(b"\n"))]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node is not self.root:
            node = self.parents[node]
            yield node

    def owner(self, node: ast.AST) -> ast.AST:
        """The nearest function, class or module around a node."""
        node = self.parents[node]
        while not isinstance(node, _SCOPES):
            node = self.parents[node]
        return node

    def is_named(self, statement: ast.AST) -> bool:
        """Whether a statement binds a name of a module or a class, and not a local one."""
        return not isinstance(self.owner(statement), FUNCTIONS)

    def is_local(self, node: ast.AST, name: str) -> bool:
        """Whether a function around a node has a parameter or a variable of this name."""
        return any(
            each.arg == name
            if isinstance(each, ast.arg)
            else isinstance(each, ast.Name) and each.id == name and type(each.ctx) is ast.Store
            for function in self.ancestors(node)
            if isinstance(function, FUNCTIONS)
            for each in self.inside(function)
        )

    def inside(self, node: ast.AST) -> list[ast.AST]:
        if node not in self._contents:
            self._contents[node] = descendants(node)
        return self._contents[node]

    def adopt(self, node: ast.AST) -> None:
        """Note the parents inside a node that the walk has skipped."""
        for parent in self.inside(node):
            self.parents.update(dict.fromkeys(ast.iter_child_nodes(parent), parent))

    def mentions(self, word: str, within: ast.AST) -> list[ast.AST]:
        """The first few names, attributes or whole numbers in a definition that are this word."""
        if self.dialect.may_be_minified:
            # Its lines can be so long that walking those with the word would take quadratic time.
            return self._by_word(within).get(word, [])[:MAX_MENTIONS]
        if (word, within) not in self._mentions:
            starts = self.line_starts
            first, last = (
                getattr(within, "lineno", 1),
                getattr(within, "end_lineno", len(starts) - 2),
            )
            offsets = lines.words_at(self.source, word.encode(), starts[first], starts[last + 1])
            marked = bytearray(last + 1)
            for line in lines.lines_at(self.source, offsets, starts[first], first):
                marked[line] = 1
            found = [each for each in walk(within, marked, self.parents) if _word(each) == word]
            found.sort(key=lambda each: (each.lineno, each.col_offset))
            self._mentions[word, within] = found[:MAX_MENTIONS]
        return self._mentions[word, within]

    def _by_word(self, within: ast.AST) -> dict[str | None, list[ast.AST]]:
        if within not in self._words:
            found = self._words[within] = defaultdict(list)
            leaves = walk(within, self._marked, self.parents)
            for leaf in sorted(leaves, key=lambda each: (each.lineno, each.col_offset)):
                found[_word(leaf)].append(leaf)
        return self._words[within]

    def scope(self, node: ast.AST) -> list[str]:
        """The definitions around a node and, outside functions, the name it is assigned to."""
        unknown = []
        while (node := self.parents[node]) not in self._scopes:
            unknown.append(node)
        names = self._scopes[node]
        for each in reversed(unknown):
            if isinstance(each, Function | ast.ClassDef):
                names = [*names, each.name] if each.name else names
            elif (name := assigned_name(each)) and self.is_named(each):
                names = [*names, name]
            self._scopes[each] = names
        return names

    def inline(self, node: ast.AST, subject: str) -> str:
        return address.inline(self.scope(node), subject)

    def key_for(self, mapping: ast.Dict, value: ast.AST) -> ast.expr | None:
        if mapping not in self._keys:
            self._keys[mapping] = dict(zip(mapping.values, mapping.keys, strict=True))
        return self._keys[mapping].get(value)

    @cached_property
    def import_statements(self) -> list[ast.Import | ast.ImportFrom]:
        """In source order, but those at the top level last, so that they win."""
        found = [each for each in self.leaves if type(each) in (ast.Import, ast.ImportFrom)]
        return sorted(found, key=lambda each: (self.parents[each] is self.root, each.lineno))

    @cached_property
    def imports(self) -> dict[str, str]:
        """The dotted name that each imported name stands for."""
        found = {}
        for node in self.import_statements:
            for alias in node.names:
                if isinstance(node, ast.ImportFrom):
                    name = "" if alias.name == "default" else f".{alias.name}"
                    found[alias.asname or alias.name] = f"{node.module or ''}{name}"
                elif alias.asname:
                    found[alias.asname] = alias.name
        # The path of a default export, or a bundler's letter, says less than the local name.
        return {name: full for name, full in found.items() if _TELLING_NAME.search(full)}

    @cached_property
    def libraries(self) -> set[str]:
        """The top-level names of all that the file imports."""
        modules = (
            node.module or "" if isinstance(node, ast.ImportFrom) else alias.name
            for node in self.import_statements
            for alias in node.names[: 1 if isinstance(node, ast.ImportFrom) else None]
        )
        return {name for module in modules for name in (module, module.partition(".")[0])}

    def qualified(self, node: ast.AST) -> str:
        """A dotted name with its import alias followed. An unnamed receiver is left empty."""
        names = []
        while isinstance(node, ast.Attribute):
            names.append(node.attr)
            node = node.value
        names.append(self.imports.get(node.id, node.id) if isinstance(node, ast.Name) else "")
        return ".".join(reversed(names))

    def callee(self, node: ast.AST) -> str:
        """The last name of what a call calls, or "" for any other node."""
        function = node.func if type(node) is ast.Call else None
        if type(function) is ast.Name:
            return self.imports.get(function.id, function.id).rpartition(".")[2]
        return function.attr if type(function) is ast.Attribute else ""


def _word(leaf: ast.AST) -> str | None:
    if type(leaf) is ast.Constant:
        return str(leaf.value) if type(leaf.value) is int and leaf.value < 2**64 else None
    return leaf.id if type(leaf) is ast.Name else getattr(leaf, "attr", None)


def assigned_name(node: ast.AST) -> str:
    """The one plain name that a statement assigns to, or ""."""
    target: object
    if type(node) is ast.AnnAssign:
        target = node.target
    elif type(node) is ast.Assign:
        target = node.targets[0]
    else:
        target = getattr(node, "name", None)  # ast.TypeAlias, where the running Python has it.
    return target.id if type(target) is ast.Name else ""


def dotted(node: ast.AST) -> str:
    """``a.b.c`` as written. A receiver that is no name becomes ``?``."""
    names = []
    while isinstance(node, ast.Attribute):
        names.append(node.attr)
        node = node.value
    return ".".join([node.id if isinstance(node, ast.Name) else "?", *reversed(names)])


def text_of(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def keyword_of(call: ast.Call, *names: str) -> ast.expr | None:
    return next((each.value for each in call.keywords if each.arg in names), None)
