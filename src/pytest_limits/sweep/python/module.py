"""One parsed file, and the questions that shapes ask about it."""

from __future__ import annotations

import ast
from collections.abc import Hashable, Iterator
from functools import cached_property

from pytest_limits.figures import address
from pytest_limits.sweep.python.walk import FUNCTIONS, descendants, walk

Function = ast.FunctionDef | ast.AsyncFunctionDef
_WITHOUT_STATEMENTS = {ast.AnnAssign, ast.Assign, ast.Expr, ast.Import, ast.ImportFrom, *FUNCTIONS}
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_SCOPES = (*FUNCTIONS, ast.ClassDef, ast.Module)


class Module:
    def __init__(self, tree: ast.Module, text: str) -> None:
        encoded = text.encode(errors="replace")
        self.tree = tree
        self.encoded = encoded
        self.parents, self.atoms, self._inner_imports = walk(tree, encoded)
        self.statements = self._statements()
        """Those outside functions, visited or not."""
        self.sites: set[ast.AST] = set()
        """The nodes around something that could be a figure, once they have been chosen."""
        self.claimed: set[Hashable] = set()
        """The literals that already belong to a figure."""
        self.outermost: dict[ast.AST, ast.AST] = {}
        self._contents: dict[ast.AST, list[ast.AST]] = {}
        self._keys: dict[ast.Dict, dict[ast.AST, ast.expr | None]] = {}

    def _statements(self) -> list[ast.AST]:
        found = []
        stack: list[ast.AST] = [self.tree]
        while stack:
            found.append(node := stack.pop())
            if type(node) not in _WITHOUT_STATEMENTS:
                for block in ("finalbody", "orelse", "handlers", "cases", "body"):
                    if children := getattr(node, block, None):
                        self.parents.update(dict.fromkeys(children, node))
                        stack += children[::-1]
        return found[1:]

    @cached_property
    def lines(self) -> list[bytes]:
        return self.encoded.split(b"\n")

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node is not self.tree:
            node = self.parents[node]
            yield node

    def owner(self, node: ast.AST) -> ast.AST:
        """The nearest function, class or module around a node."""
        node = self.parents[node]
        while not isinstance(node, _SCOPES):
            node = self.parents[node]
        return node

    def contents(self, node: ast.AST) -> list[ast.AST]:
        """Every node in the same function as this one or, outside functions, its statement."""
        around = self.owner(node)
        if not isinstance(around, FUNCTIONS):
            statements = (each for each in self.ancestors(node) if isinstance(each, ast.stmt))
            around = next(statements, node)
        return self.inside(around)

    def inside(self, node: ast.AST) -> list[ast.AST]:
        if node not in self._contents:
            self._contents[node] = descendants(node)
        return self._contents[node]

    def scope(self, node: ast.AST) -> list[str]:
        """The definitions around a node and, outside functions, the name it is assigned to."""
        names = []
        for ancestor in self.ancestors(node):
            if isinstance(ancestor, Function | ast.ClassDef):
                names.append(ancestor.name)
            elif (name := assigned_name(ancestor)) and self.is_named(ancestor):
                names.append(name)
        return names[::-1]

    def is_named(self, statement: ast.AST) -> bool:
        """Whether a statement binds a name of a module or a class, and not a local one."""
        return not isinstance(self.owner(statement), FUNCTIONS)

    def key_for(self, mapping: ast.Dict, value: ast.AST) -> ast.expr | None:
        if mapping not in self._keys:
            self._keys[mapping] = dict(zip(mapping.values, mapping.keys, strict=True))
        return self._keys[mapping].get(value)

    def inline(self, node: ast.AST, subject: str) -> str:
        return address.inline(self.scope(node), subject)

    @cached_property
    def imports(self) -> dict[str, str]:
        found = {}
        for node in (*self._inner_imports, *self.tree.body):
            if type(node) is ast.ImportFrom:
                for alias in node.names:
                    found[alias.asname or alias.name] = f"{node.module or ''}.{alias.name}"
            elif type(node) is ast.Import:
                found.update((alias.asname, alias.name) for alias in node.names if alias.asname)
        return found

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

    def parameters(self, call: ast.Call) -> list[str]:
        """The positional parameters of a callee that this file defines."""
        definition = None
        match call.func:
            case ast.Name(name):
                definition = self._definitions.get((self.tree, name))
                if isinstance(definition, ast.ClassDef):
                    definition = self._definitions.get((definition, "__init__"))
            case ast.Attribute(ast.Name("self" | "cls"), name):
                classes = (each for each in self.ancestors(call) if isinstance(each, ast.ClassDef))
                definition = self._definitions.get((next(classes, call), name))
        if not isinstance(definition, Function):
            return []
        names = [each.arg for each in (*definition.args.posonlyargs, *definition.args.args)]
        return names[1:] if names[:1] in (["self"], ["cls"]) else names

    @cached_property
    def _definitions(self) -> dict[tuple[ast.AST, str], ast.AST]:
        defined = (each for each in self.statements if isinstance(each, _DEFINITIONS))
        return {(self.owner(each), each.name): each for each in defined}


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


def text_of(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def keyword_of(call: ast.Call, *names: str) -> ast.expr | None:
    return next((each.value for each in call.keywords if each.arg in names), None)
