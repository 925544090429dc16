"""One parsed file, and the questions that shapes ask about it."""

from __future__ import annotations

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterator
from functools import cached_property

from pytest_limits.figures import address
from pytest_limits.sweep.python.walk import FUNCTIONS, walk

Function = ast.FunctionDef | ast.AsyncFunctionDef
_SCOPES = (*FUNCTIONS, ast.ClassDef, ast.Module)


class Module:
    def __init__(self, tree: ast.Module, text: str) -> None:
        encoded = text.encode(errors="replace")
        self.tree = tree
        self.lines = encoded.split(b"\n")
        self.parents = walk(tree, encoded)
        self.claimed: set[Hashable] = set()
        """The literals that already belong to a figure."""
        self._contents: dict[ast.AST, list[ast.AST]] = {}
        self._keys: dict[ast.Dict, dict[ast.AST, ast.expr | None]] = {}

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node is not self.tree:
            node = self.parents[node]
            yield node

    def owner(self, node: ast.AST) -> ast.AST:
        """The nearest function, class or module around a node."""
        return next(each for each in self.ancestors(node) if isinstance(each, _SCOPES))

    def contents(self, node: ast.AST) -> list[ast.AST]:
        """Every node in the same function as this one or, outside functions, its statement."""
        around = self.owner(node)
        if not isinstance(around, FUNCTIONS):
            statements = (each for each in self.ancestors(node) if isinstance(each, ast.stmt))
            around = next(statements, node)
        return self.inside(around)

    def inside(self, node: ast.AST) -> list[ast.AST]:
        if node not in self._contents:
            self._contents[node] = list(ast.walk(node))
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
        found: dict[str, str] = {}
        for node in self.parents:
            if isinstance(node, ast.Import):
                found |= {alias.asname: alias.name for alias in node.names if alias.asname}
            elif isinstance(node, ast.ImportFrom):
                for alias in node.names:
                    found[alias.asname or alias.name] = f"{node.module or ''}.{alias.name}"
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
        if not isinstance(node, ast.Call):
            return ""
        if isinstance(node.func, ast.Attribute):
            return node.func.attr
        return self.qualified(node.func).rpartition(".")[2]

    def parameters(self, call: ast.Call) -> list[str]:
        """The positional parameters of a callee that this file defines."""
        function = call.func
        if isinstance(function, ast.Attribute):
            if not (isinstance(function.value, ast.Name) and function.value.id in ("self", "cls")):
                return []
            classes = (each for each in self.ancestors(call) if isinstance(each, ast.ClassDef))
            known = self._signatures.get(function.attr, {})
            return known.get(next(classes, self.tree), [])
        known = self._signatures.get(function.id, {}) if isinstance(function, ast.Name) else {}
        return known.get(self.tree, [])

    @cached_property
    def _signatures(self) -> dict[str, dict[ast.AST, list[str]]]:
        found: dict[str, dict[ast.AST, list[str]]] = defaultdict(dict)
        for node in self.parents:
            if isinstance(node, Function) and self.is_named(node):
                owner = self.owner(node)
                names = [each.arg for each in (*node.args.posonlyargs, *node.args.args)]
                if isinstance(owner, ast.ClassDef) and names[:1] in (["self"], ["cls"]):
                    del names[0]
                    if node.name == "__init__":
                        found[owner.name][self.tree] = names
                found[node.name][owner] = names
        return found


def assigned_name(node: ast.AST) -> str:
    """The one plain name that a statement assigns to, or ""."""
    match node:
        case ast.Assign(targets=[ast.Name(name), *_]) | ast.AnnAssign(target=ast.Name(name)):
            return name
    # ast.TypeAlias, where the running Python has it.
    alias = getattr(node, "name", None)
    return alias.id if isinstance(alias, ast.Name) else ""


def text_of(node: ast.AST | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def keyword_of(call: ast.Call, *names: str) -> ast.expr | None:
    return next((each.value for each in call.keywords if each.arg in names), None)
