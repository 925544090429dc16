"""One parsed file, and the questions that shapes ask about it.

The nodes are Python's own ``ast``, into which the readers of other languages translate.
"""

import ast
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Set
from functools import cached_property, wraps
from io import BytesIO
from itertools import accumulate
from operator import attrgetter
from typing import Any, TypeVar, cast

from pytest_limits.figures import address
from pytest_limits.figures.names import has_limit_word, looks_constant
from pytest_limits.phrases import grouped
from pytest_limits.scan.sites import site, syntax
from pytest_limits.scan.sites.dialect import Dialect
from pytest_limits.scan.sites.value import Value
from pytest_limits.scan.sites.walk import FUNCTIONS, descendants, index_of

# How often a name is looked for in its function or class. More would add little, and take long.
MAX_MENTIONS = 12

_Question = TypeVar("_Question", bound=Callable[..., Any])
_WITHOUT_STATEMENTS = {ast.AnnAssign, ast.Assign, ast.Expr, ast.Import, ast.ImportFrom, *FUNCTIONS}
_TELLING_NAME = re.compile(r"(?:^|\.)[\w-]{2,}$")
_DEFINITIONS = syntax.Function | ast.ClassDef
_SCOPES = {*FUNCTIONS, ast.ClassDef, ast.Module}

start_of: Callable[[ast.AST], site.Position] = attrgetter("lineno", "col_offset")
end_of: Callable[[ast.AST], site.Position] = attrgetter("end_lineno", "end_col_offset")


def remembered(question: _Question) -> _Question:
    """Like ``functools.cache`` for a function of a tree, but the answers go when the tree does."""

    @wraps(question)
    def ask(tree: "Tree", *about: object) -> Any:
        answers = tree.answers[ask]
        if about in answers:
            return answers[about]
        answer = answers[about] = question(tree, *about)
        return answer

    return cast(_Question, ask)


class Tree:
    def __init__(self, root: ast.Module, source: bytes, dialect: Dialect) -> None:
        self.root, self.source, self.dialect = root, source, dialect
        self.parents, self.named, self.of_kind = index_of(root)
        self.statements = self._statements()
        """Those outside functions."""
        self.quiet_constants = self._quiet_constants()
        """The module's limit-named variables that are not in upper case, such as ``maxRows``."""
        self.claimed: set[ast.AST] = set()
        """The literals and names that already belong to a site."""
        self.stand_ins: dict[ast.AST, Value] = {}
        """What a node is to be read as, while a shape is asked about a followed value."""
        self.answers: dict[object, dict[Any, Any]] = defaultdict(dict)
        """A table for each ``remembered`` function. Those that climb, such as ``scope``, fill in
        their own, since one climb answers for every node on the way."""
        self.answers[Tree.scope][root] = []

    def _statements(self) -> list[ast.AST]:
        statements = []
        stack: list[ast.AST] = [self.root]
        while stack:
            statements.append(node := stack.pop())
            if type(node) not in _WITHOUT_STATEMENTS:
                for block in ("finalbody", "orelse", "handlers", "cases", "body"):
                    if children := getattr(node, block, None):
                        stack += children[::-1]
        return statements[1:]

    def _quiet_constants(self) -> set[str]:
        names: list[str] = []
        for node in self.root.body:
            if isinstance(node, ast.ImportFrom) and node.module != "sys":
                names += map(syntax.local_name, node.names)
            elif isinstance(node, syntax.Assignment):
                names.append(assigned_name(node))
        quiet = (name for name in names if not name[:1].isupper() and not looks_constant(name))
        return set(filter(has_limit_word, quiet))

    @cached_property
    def module_variables(self) -> set[str]:
        return set(map(assigned_name, self.root.body))

    @cached_property
    def module_names(self) -> set[str]:
        """Its variables, functions, classes and imports."""
        defined = (node.name for node in self.root.body if isinstance(node, _DEFINITIONS))
        imported = (syntax.local_name(alias).partition(".")[0] for _, alias in self.imported)
        return {*self.module_variables, *defined, *imported}

    @cached_property
    def line_starts(self) -> list[int]:
        """The offset of each line, from 1, and then that of the end."""
        return [0, 0, *accumulate(map(len, BytesIO(self.source + b"\n")))]

    @remembered
    def has_text(self, text: str) -> bool:
        """Whether it stands anywhere in the file, if only in a comment."""
        return text.encode() in self.source

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node is not self.root:
            node = self.parents[node]
            yield node

    def enclosing(self, node: ast.AST, *kinds: type[ast.AST]) -> Iterator[Any]:
        return (parent for parent in self.ancestors(node) if isinstance(parent, kinds))

    def holder(self, node: ast.AST) -> ast.AST:
        """The parent, except that the 5 of ``f(size=5)`` is held by the call, like any argument."""
        parent = self.parents[node]
        return self.parents[parent] if type(parent) is ast.keyword else parent

    def is_called(self, node: ast.AST) -> bool:
        return getattr(self.parents[node], "func", None) is node

    def owner(self, node: ast.AST) -> ast.AST:
        """The nearest function, class or module around a node."""
        node = self.parents[node]
        while type(node) not in _SCOPES:
            node = self.parents[node]
        return node

    def is_named(self, statement: ast.AST) -> bool:
        """Whether a statement binds a name of a module or a class, and not a local one."""
        return not isinstance(self.owner(statement), FUNCTIONS)

    def is_local(self, node: ast.AST, name: str) -> bool:
        """Whether a function around a node has a parameter or a variable of this name."""
        functions = self.enclosing(node, *FUNCTIONS)
        return any(name in self._bound_in(function) for function in functions)

    @remembered
    def _bound_in(self, function: ast.AST) -> set[str]:
        return set(map(syntax.bound_name, self.inside(function)))

    @remembered
    def inside(self, node: ast.AST) -> list[ast.AST]:
        return descendants(node)

    def nodes_named(self, words: Iterable[str]) -> list[Any]:
        """The names and attributes that are one of these words."""
        return [node for word in words for node in self.named.get(word, ())]

    def nodes_named_or_aliased(self, words: Set[str]) -> list[Any]:
        """The same, under an alias too: ``pause`` after ``from time import sleep as pause``."""
        aliases = (name for name, full in self.imports.items() if full.rpartition(".")[2] in words)
        return self.nodes_named(sorted({*words, *aliases})) if words else []

    def mentions(self, word: str | int, within: ast.AST) -> list[ast.AST]:
        """The first few names, attributes or whole numbers in a definition that are this word."""
        nodes = self._in_order(word)
        if within is not self.root:
            start, end = (bisect_left(nodes, at(within), key=start_of) for at in (start_of, end_of))
            nodes = nodes[start:end]
        return nodes[:MAX_MENTIONS]

    @remembered
    def _in_order(self, word: str | int) -> list[ast.AST]:
        found = self.named.get(word, ()) if isinstance(word, str) else self._integers.get(word, ())
        return sorted(found, key=start_of)

    @cached_property
    def _integers(self) -> dict[int, list[ast.AST]]:
        literals = self.of_kind[ast.Constant]
        return grouped((node.value, node) for node in literals if type(node.value) is int)

    def scope(self, node: ast.AST) -> list[str]:
        """The definitions around a node and, outside functions, the name it is assigned to."""
        known, unknown = self.answers[Tree.scope], []
        while (node := self.parents[node]) not in known:
            unknown.append(node)
        names: list[str] = known[node]
        for outer in reversed(unknown):
            if isinstance(outer, ast.stmt) and (name := self._scope_name(outer)):
                names = [*names, name]
            known[outer] = names
        return names

    def _scope_name(self, node: ast.AST) -> str:
        if isinstance(node, _DEFINITIONS):
            return node.name
        return name if (name := assigned_name(node)) and self.is_named(node) else ""

    def inline(self, node: ast.AST, subject: str) -> str:
        return address.inline(self.scope(node), subject)

    def key_for(self, mapping: ast.Dict, value: ast.AST) -> ast.expr | None:
        return self._keys_by_value(mapping).get(value)

    @remembered
    def _keys_by_value(self, mapping: ast.Dict) -> dict[ast.AST, ast.expr | None]:
        return dict(zip(mapping.values, mapping.keys, strict=True))

    @cached_property
    def imported(self) -> list[tuple[Any, ast.alias]]:
        """Each name with its statement. Those at the top level come last, so that they win."""
        nodes = [*self.of_kind[ast.Import], *self.of_kind[ast.ImportFrom]]
        nodes.sort(key=lambda node: (self.parents[node] is self.root, start_of(node)))
        return [(node, alias) for node in nodes for alias in node.names]

    @cached_property
    def imports(self) -> dict[str, str]:
        """The dotted name that each imported name stands for."""
        origins = {}
        for node, alias in self.imported:
            if isinstance(node, ast.ImportFrom):
                name = "" if alias.name == "default" else f".{alias.name}"
                origins[syntax.local_name(alias)] = f"{node.module or ''}{name}"
            elif alias.asname:
                origins[alias.asname] = alias.name
        # The path of a default export, or a bundler's letter, says less than the local name.
        return {name: full for name, full in origins.items() if _TELLING_NAME.search(full)}

    @cached_property
    def libraries(self) -> set[str]:
        """The modules that the file imports, and the top-level package of each."""
        modules = {getattr(node, "module", alias.name) or "" for node, alias in self.imported}
        return modules | {module.partition(".")[0] for module in modules}

    def qualified(self, node: ast.AST) -> str:
        """A dotted name with its import alias followed. An unnamed receiver is left empty."""
        first, dot, rest = dotted(node).partition(".")
        return self.imports.get(first, first.removeprefix("?")) + dot + rest

    def callee(self, node: ast.AST) -> str:
        """The last name of what a call calls, or "" for any other node."""
        function = node.func if type(node) is ast.Call else None
        if type(function) is ast.Name:
            return self.imports.get(function.id, function.id).rpartition(".")[2]
        return function.attr if type(function) is ast.Attribute else ""


def assigned_name(node: ast.AST) -> str:
    """The one plain name that a statement assigns to, or ""."""
    if type(node) is ast.Assign:
        target: object = node.targets[0]
    elif type(node) is ast.AnnAssign:
        target = node.target
    else:
        target = getattr(node, "name", None)  # ast.TypeAlias, where the running Python has it.
    return target.id if type(target) is ast.Name else ""


def dotted(node: ast.AST | None) -> str:
    """``a.b.c`` as written. A receiver that is no name becomes ``?``."""
    rest = ""
    while type(node) is ast.Attribute:
        rest, node = f".{node.attr}{rest}", node.value
    return (node.id if type(node) is ast.Name else "?") + rest
