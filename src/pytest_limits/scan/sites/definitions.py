"""What a file defines and imports, for other files' names to be linked to."""

import ast
from collections.abc import Iterator

from pytest_limits.scan.sites import calls, environment, site, syntax
from pytest_limits.scan.sites.subjects import last_name
from pytest_limits.scan.sites.tree import Tree, assigned_name, dotted, remembered

_RECORDS = {"dataclass", "define", "frozen", "attrs", "NamedTuple"}


def definitions(tree: Tree) -> site.Definitions:
    imports = [_import(node, alias) for node, alias in tree.imported]
    stars = [origin.removesuffix(":*") for name, origin in imports if name == "*"]
    offered = site.Definitions(dict(imports), stars, {}, {}, {}, dict(_instances(tree)))
    offered.imports.pop("*", None)
    for name, node in _defined(tree).items():
        match node:
            case None:
                offered.functions[name] = ""
            case ast.ClassDef():
                offered.classes[name] = list(map(_base, node.bases))
                if fields := _record_fields(tree, node):
                    offered.functions.setdefault(f"{name}.__init__", " ".join(fields))
            case _:
                offered.functions[name] = " ".join(_parameters(tree, node))
                if helper := environment.helper(tree, node):
                    offered.helpers[name] = helper
    return offered


def own_parameters(tree: Tree, call: ast.Call) -> list[str]:
    """The positional parameters of a function of this file, or of a method of this class."""
    name = call.func.id if isinstance(call.func, ast.Name) else ""
    match call.func:
        case ast.Attribute(ast.Name(receiver), method) if receiver in tree.dialect.receivers:
            owner = next(tree.enclosing(call, ast.ClassDef), None)
            name = f"{getattr(owner, 'name', '')}.{method}"
    function = _defined(tree).get(name)
    return _parameters(tree, function) if isinstance(function, syntax.Function) else []


@remembered
def _defined(tree: Tree) -> dict[str, syntax.Function | ast.ClassDef | None]:
    """By dotted name. None for a name that is defined twice with different parameters."""
    nodes: dict[str, syntax.Function | ast.ClassDef | None] = {}
    for node in tree.statements:
        if isinstance(node, syntax.Function | ast.ClassDef) and not _is_overload(node):
            name = ".".join([*tree.scope(node), node.name])
            is_same = name not in nodes or _signature(nodes[name]) == _signature(node)
            nodes[name] = node if is_same else None
    return nodes


def _import(node: ast.Import | ast.ImportFrom, alias: ast.alias) -> tuple[str, str]:
    if isinstance(node, ast.ImportFrom):
        return syntax.local_name(alias), f"{'.' * node.level}{node.module or ''}:{alias.name}"
    package = alias.name.partition(".")[0]
    return (alias.asname, f"{alias.name}:") if alias.asname else (package, f"{package}:")


def _instances(tree: Tree) -> Iterator[tuple[str, str]]:
    for node in tree.root.body:
        name, made = assigned_name(node), getattr(node, "value", None)
        if name and isinstance(made, ast.Call) and tree.callee(made)[:1].isupper():
            yield name, dotted(made.func)


def _base(node: ast.expr) -> str:
    return dotted(node.value if isinstance(node, ast.Subscript) else node)


def _signature(node: syntax.Function | ast.ClassDef | None) -> list[str] | None:
    return calls.parameters_of(node) if isinstance(node, syntax.Function) else None


def _is_overload(node: syntax.Function | ast.ClassDef) -> bool:
    return any(dotted(decorator).endswith("overload") for decorator in node.decorator_list)


def _parameters(tree: Tree, function: syntax.Function) -> list[str]:
    is_static = "staticmethod" in map(dotted, function.decorator_list)
    takes_receiver = tree.dialect.has_keywords and isinstance(tree.parents[function], ast.ClassDef)
    return calls.parameters_of(function, is_method=takes_receiver and not is_static)


def _record_fields(tree: Tree, node: ast.ClassDef) -> list[str]:
    """A dataclass takes its fields in order. Those of a base class would come first."""
    bases = {last_name(tree, base) for base in node.bases}
    decorators = {last_name(tree, decorator) for decorator in node.decorator_list}
    if bases - _RECORDS or _RECORDS.isdisjoint(bases | decorators):
        return []
    lines = (line for line in node.body if isinstance(line, ast.AnnAssign))
    return [assigned_name(line) for line in lines if last_name(tree, line.annotation) != "ClassVar"]
