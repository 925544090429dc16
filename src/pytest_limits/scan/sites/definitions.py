"""What a file defines and imports, for other files' names to be linked to."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.scan.sites import calls, helpers
from pytest_limits.scan.sites.site import Definitions
from pytest_limits.scan.sites.subjects import last_name
from pytest_limits.scan.sites.tree import Function, Tree, assigned_name, dotted

_RECORDS = {"dataclass", "define", "frozen", "attrs", "NamedTuple"}


def definitions(tree: Tree) -> Definitions:
    imports = list(_imports(tree))
    named = {name: origin for name, origin in imports if name != "*"}
    stars = [origin.removesuffix(":*") for name, origin in imports if name == "*"]
    found = Definitions(named, stars, {}, {}, {}, dict(_instances(tree)))
    for name, node in tree.once(_defined).items():
        if isinstance(node, ast.ClassDef):
            found.classes[name] = [_base(each) for each in node.bases]
            if fields := _record_fields(tree, node):
                found.functions.setdefault(f"{name}.__init__", " ".join(fields))
        elif node is None:
            found.functions[name] = ""
        else:
            found.functions[name] = " ".join(_parameters(tree, node))
            if helper := helpers.helper(tree, node):
                found.helpers[name] = helper
    return found


def own_parameters(tree: Tree, call: ast.Call) -> list[str]:
    """The positional parameters of a function of this file, or of a method of this class."""
    name = ""
    match call.func:
        case ast.Name(name):
            pass
        case ast.Attribute(ast.Name(receiver), method) if receiver in tree.dialect.receivers:
            classes = (each for each in tree.ancestors(call) if isinstance(each, ast.ClassDef))
            name = f"{getattr(next(classes, None), 'name', '')}.{method}"
    function = tree.once(_defined).get(name)
    return _parameters(tree, function) if isinstance(function, Function) else []


def _defined(tree: Tree) -> dict[str, Function | ast.ClassDef | None]:
    """By dotted name. None for a name that is defined twice with different parameters."""
    found: dict[str, Function | ast.ClassDef | None] = {}
    for node in tree.statements:
        if isinstance(node, Function | ast.ClassDef) and not _is_overload(node):
            name = ".".join([*tree.scope(node), node.name])
            is_same = name not in found or _signature(found[name]) == _signature(node)
            found[name] = node if is_same else None
    return found


def _imports(tree: Tree) -> Iterator[tuple[str, str]]:
    for node in tree.import_statements:
        for alias in node.names:
            if isinstance(node, ast.Import):
                module = alias.name if alias.asname else alias.name.partition(".")[0]
                yield alias.asname or module, f"{module}:"
            else:
                module = "." * node.level + (node.module or "")
                yield alias.asname or alias.name, f"{module}:{alias.name}"


def _instances(tree: Tree) -> Iterator[tuple[str, str]]:
    for node in tree.root.body:
        name, made = assigned_name(node), getattr(node, "value", None)
        if name and isinstance(made, ast.Call) and tree.callee(made)[:1].isupper():
            yield name, dotted(made.func)


def _base(node: ast.expr) -> str:
    return dotted(node.value if isinstance(node, ast.Subscript) else node)


def _signature(node: Function | ast.ClassDef | None) -> list[str] | None:
    return calls.parameters_of(node) if isinstance(node, Function) else None


def _is_overload(node: Function | ast.ClassDef) -> bool:
    return any(dotted(each).endswith("overload") for each in node.decorator_list)


def _parameters(tree: Tree, function: Function) -> list[str]:
    is_static = any(dotted(each) == "staticmethod" for each in function.decorator_list)
    takes_receiver = tree.dialect.has_keywords and isinstance(tree.parents[function], ast.ClassDef)
    return calls.parameters_of(function, is_method=takes_receiver and not is_static)


def _record_fields(tree: Tree, node: ast.ClassDef) -> list[str]:
    """A dataclass takes its fields in order. Those of a base class would come first."""
    bases = {last_name(tree, each) for each in node.bases}
    marks = bases | {last_name(tree, each) for each in node.decorator_list}
    if marks.isdisjoint(_RECORDS) or bases - _RECORDS:
        return []
    fields = (each for each in node.body if isinstance(each, ast.AnnAssign))
    return [
        assigned_name(each) for each in fields if last_name(tree, each.annotation) != "ClassVar"
    ]
