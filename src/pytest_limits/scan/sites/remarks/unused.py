"""Where a value goes, when that is nowhere or to a method that the receiver's name hides."""

import ast

from pytest_limits.scan.libraries.calls import known_call, limit_parameters
from pytest_limits.scan.libraries.table import defect_table
from pytest_limits.scan.sites import syntax
from pytest_limits.scan.sites.site import RemarkKind
from pytest_limits.scan.sites.tree import Tree, dotted, remembered

Answer = tuple[RemarkKind, str, int] | None
"""The kind, the text and the line of a remark."""

_ROUTES = frozenset("api_route delete get patch post put route websocket".split())
_READ_ALL = frozenset({"locals", "vars", "arguments", "eval", "currentframe"})


def parameter_of(tree: Tree, node: ast.AST) -> tuple[syntax.Function | None, str]:
    """The function and the parameter whose default this is."""
    listed = tree.parents[node]
    if type(listed) is ast.arguments and isinstance(
        function := tree.parents[listed], syntax.Function
    ):
        names: list[ast.arg] = [*listed.posonlyargs, *listed.args]
        defaults: list[ast.expr | None] = [*listed.defaults]
        if tree.dialect.is_python:  # Elsewhere these are the keys of a pattern.
            names, defaults = names + listed.kwonlyargs, defaults + listed.kw_defaults
        pairs = zip(reversed(names), reversed(defaults), strict=False)
        return next(((function, one.arg) for one, own in pairs if own is node), (None, ""))
    return None, ""


def dropped(tree: Tree, node: ast.AST) -> Answer:
    """A stub, a method or a decorated function may have its signature from elsewhere."""
    function, name = parameter_of(tree, node)
    if not function or function.decorator_list or name.startswith("_"):
        return None
    is_method = type(tree.parents[function]) is ast.ClassDef
    if is_method and function.name not in ("__init__", "constructor"):
        return None
    if not (is_method and tree.dialect.is_python) and tree.parents[function] is not tree.root:
        return None
    work = [line for line in function.body if not isinstance(line, ast.Raise)]
    nodes = [inner for line in work for inner in tree.inside(line)]
    names = set(map(syntax.name_of, nodes))
    is_stub = not any(type(inner) is ast.Call for inner in nodes)
    is_explained = any(name in syntax.text_of(inner) and _says_unused(inner) for inner in nodes)
    if is_stub or is_explained or name in names or names & _READ_ALL:
        return None
    return "dropped", name, function.lineno


def _says_unused(text: ast.AST) -> bool:
    signs = ("unused", "not used", "ignored", "deprecated", "compatib", "no effect")
    return any(sign in syntax.text_of(text).lower() for sign in signs)


def ignored(tree: Tree, node: ast.AST) -> Answer:
    match tree.parents[node]:
        case ast.Assign([ast.Attribute(receiver, name) as target]):
            table = defect_table()["ignored"]
            makers = [maker for maker, names in table.items() if name in names.split()]
            if makers and (made_by := _maker_of(tree, receiver, node)) in makers:
                is_read = (syntax.name_of(receiver), name) in _attributes_read(tree, tree.root)
                return None if is_read else ("ignored", made_by, target.lineno)
    return None


@remembered
def _attributes_read(tree: Tree, owner: ast.AST) -> set[tuple[str, str]]:
    """Each with the last name of its receiver."""
    attributes = (node for node in tree.inside(owner) if type(node) is ast.Attribute)
    read = (node for node in attributes if type(node.ctx) is ast.Load)
    return {(syntax.name_of(node.value), node.attr) for node in read}


def above_the_route(tree: Tree, node: ast.AST) -> Answer:
    offered = defect_table()["below_the_route"]
    call = tree.holder(node)
    if not any(tree.callee(call) in offered[name].split() for name in tree.libraries & {*offered}):
        return None
    decorators = getattr(tree.parents[call], "decorator_list", [])
    below = decorators[decorators.index(call) :] if call in decorators else []
    routes = [decorator for decorator in below if tree.callee(decorator) in _ROUTES]
    return ("above the route", dotted(routes[0].func), routes[0].lineno) if routes else None


def unit_of_a_method(tree: Tree, node: ast.AST) -> Answer:
    """``frames.get(timeout=)`` takes seconds, where ``frames = queue.Queue()``."""
    call, name = tree.holder(node), syntax.keyword_name(tree.parents[node])
    if not (name and type(call) is ast.Call and type(call.func) is ast.Attribute):
        return None
    if syntax.is_number(node) or (call.func.attr, name) not in limit_parameters():
        return None
    if not (made_by := _maker_of(tree, call.func.value, node)):
        return None
    callee = f"{made_by.rpartition('.')[2].lower()}.{call.func.attr}"
    known = known_call(tree.dialect.name, callee, tree.libraries)
    is_its_own = known and made_by.partition(".")[0] in known.modules
    unit = known.limits.get(name) if known and is_its_own else ""
    return ("unit", unit, call.lineno) if unit else None


def _maker_of(tree: Tree, receiver: ast.AST, place: ast.AST) -> str:
    """The one callee whose result is ever given that name, in its class or else its function."""
    is_own = dotted(receiver).partition(".")[0] in tree.dialect.receivers
    owner = next(tree.enclosing(place, ast.ClassDef), None) if is_own else tree.owner(place)
    makers = _makers(tree, owner).get(dotted(receiver), set()) if owner else set()
    return min(makers) if len(makers) == 1 else ""


@remembered
def _makers(tree: Tree, owner: ast.AST) -> dict[str, set[str]]:
    makers: dict[str, set[str]] = {}
    for node in tree.inside(owner):
        match node:
            case (
                ast.Assign([target], made)
                | ast.AnnAssign(target, _, made)
                | ast.withitem(made, target)
            ):
                callee = tree.qualified(made.func) if type(made) is ast.Call else ""
                makers.setdefault(dotted(target), set()).add(callee)
    return makers
