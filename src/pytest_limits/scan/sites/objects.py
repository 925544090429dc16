"""Named things that have limits inside them, and the places that put one to work.

Such an object is a schema (``Team.parse(body)``), a limiter (``app.use(limiter)``) or a function
that checks its argument (``check_size(body)``). Its limits protect nothing where it is not used.
"""

import ast
from collections.abc import Collection, Iterator

from pytest_limits.figures import words
from pytest_limits.figures.expression import Name
from pytest_limits.figures.names import ends_in, says, words_of
from pytest_limits.figures.shapes import Shape
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import subjects, syntax
from pytest_limits.scan.sites.bindings import bindings_of
from pytest_limits.scan.sites.holding import name_for
from pytest_limits.scan.sites.shapes import schema
from pytest_limits.scan.sites.site import ZONE
from pytest_limits.scan.sites.tree import Tree, assigned_name, dotted, remembered
from pytest_limits.scan.sites.value import Candidate, Value, alone, facts_of
from pytest_limits.scan.sites.variables import reaching
from pytest_limits.scan.sites.walk import descendants, walk

_TYPES_OF_THE_LANGUAGE = tuple("collections datetime decimal pathlib pydantic typing uuid".split())
_AROUND_AN_ARGUMENT = (ast.keyword, ast.Dict, ast.Call, ast.Attribute, ast.List, ast.Tuple)
_PARSERS = frozenset("""
    model_validate model_validate_json parse parseAsync parse_obj safeParse safeParseAsync validate
""".split())  # fmt: skip
_ROUTES = frozenset("api_route delete get patch post put route websocket".split())
# Django REST framework applies whatever a view names in `pagination_class` and the like.
_MOUNTED = frozenset({"form", "pagination", "serializer", "throttle"})
_MOUNTS = ("_class", "_classes", "_scope")


def object_around(tree: Tree, candidate: Candidate, value: Value) -> str:
    """The name of the object that a site is part of, if any."""
    if candidate.shape == "guard":
        scope = tree.scope(value.node) if candidate.stops else []
        return ".".join(scope) if scope and _is_check(scope[-1]) else ""
    top = candidate.symbol.partition(".")[0]
    if candidate.shape == "schema" or top in _mounted_classes(tree):
        return top if top in tree.module_names else ""
    if (keys := _keys_around(tree, value.node))[1:] == ["DEFAULT_THROTTLE_RATES"]:
        return f"{ZONE}.{keys[0]}"
    node = value.node
    while candidate.shape in ("argument", "mapping"):
        if type(tree.parents[node]) not in _AROUND_AN_ARGUMENT:
            break
        node = tree.parents[node]
    given = bindings_of(tree, node) if isinstance(node, ast.Call) else []
    names = [tree.callee(node), given[0].name] if given else []
    return name_for(tree, given[0]) if any(ends_in(name, words.LIMITERS) for name in names) else ""


@remembered
def _mounted_classes(tree: Tree) -> set[str]:
    classes = (node for node in tree.root.body if isinstance(node, ast.ClassDef))
    return {
        node.name
        for node in classes
        if says(" ".join(map(dotted, node.bases)), _MOUNTED - {"form", "serializer"})
    }


def _keys_around(tree: Tree, node: ast.AST) -> list[str]:
    """Its own key in a mapping, and then that mapping's."""
    keys: list[str] = []
    while len(keys) < 2 and type(mapping := tree.parents[node]) is ast.Dict:
        keys.append(subjects.key_of(tree.key_for(mapping, node)))
        node = mapping
    return keys


def _is_check(name: str) -> bool:
    return not words.CHECKS.isdisjoint(words_of(name)[:1])


def uses_of_objects(tree: Tree, own: Collection[str]) -> Iterator[tuple[Candidate, Value]]:
    """``own`` are the file's objects. Whether an imported name is one takes other files to know."""
    classes = {node.name for node in tree.root.body if isinstance(node, ast.ClassDef)}
    names = {name.replace("/", ".").rpartition(".")[2] for name in own} - classes
    names.update(filter(_is_named_like_one, tree.imports))
    types = {name for name in tree.module_names if _may_be_a_type(tree, name)}
    found = (*_reads_of(tree, names), *_parsed(tree, types), *_declared(tree, types))
    for leaf in dict.fromkeys(found):
        is_read = type(getattr(leaf, "ctx", None)) is ast.Load and leaf not in tree.claimed
        if is_read and "?" not in (written := dotted(leaf)):
            local = reaching(tree, written, leaf)
            name = tree.inline(local[0].statement, written) if local else written
            yield _use(tree, leaf, written, name)
    for statement in tree.statements if b"throttle_scope" in tree.source else ():
        match statement:
            case ast.Assign([ast.Name("throttle_scope")], ast.Constant(str(scope)) as text):
                tree.adopt(statement)
                yield from (
                    [_use(tree, text, *[f"{ZONE}.{scope}"] * 2)] if scope.isidentifier() else ()
                )


def _use(tree: Tree, node: ast.AST, written: str, linked_as: str) -> tuple[Candidate, Value]:
    facts = facts_of(Name(written))._replace(names=(linked_as,))
    value = Value(Name(written), facts, node, (node,), node)
    symbol, traits = _place(tree, node), Trait.FOLLOWED | Trait.OBJECT
    # One schema that has another inside it has limits too.
    whole = "" if "/" in symbol or "." not in symbol else symbol.partition(".")[0]
    is_field = whole and not symbol.endswith(_MOUNTS)
    shape: Shape = "schema" if is_field else "argument"
    return Candidate(
        shape, symbol, alone(value), (), traits, part_of=whole if is_field else ""
    ), value


def _is_named_like_one(name: str) -> bool:
    return ends_in(name, words.LIMITERS) or says(name, words.SCHEMAS) or _is_check(name)


def _may_be_a_type(tree: Tree, name: str) -> bool:
    return name[:1].isupper() and not tree.imports.get(name, "").startswith(_TYPES_OF_THE_LANGUAGE)


def _reads_of(tree: Tree, names: Collection[str]) -> list[ast.AST]:
    lines = tree.dialect.lines_naming(tree.source, names) if names else bytearray()
    leaves = tree.leaves if lines is None else walk(tree.root, lines, tree.parents) if names else []
    return [leaf for leaf in leaves if syntax.name_of(leaf) in names]


def _parsed(tree: Tree, types: set[str]) -> Iterator[ast.AST]:
    """The ``Team`` of ``Team.parse(body)``, and of zod's ``z.object({ team: Team })``."""
    for method in _reads_of(tree, [name for name in _PARSERS if name.encode() in tree.source]):
        if getattr(receiver := getattr(method, "value", None), "id", "") in types:
            tree.parents[receiver] = method  # type: ignore[index]
            yield receiver  # type: ignore[misc]
    for leaf in tree.leaves if "zod" in tree.libraries else ():
        if getattr(leaf, "id", "") in types and _is_in_zod(tree, leaf):
            yield leaf


def _is_in_zod(tree: Tree, node: ast.AST) -> bool:
    calls = tree.enclosing(node, ast.Call)
    return any(subjects.names_in(tree, call)[:1] == ["z"] for call in calls)


def _declared(tree: Tree, types: set[str]) -> Iterator[ast.AST]:
    """The types that Python's frameworks enforce: a field's, a route's body, and a view's own."""
    for statement in tree.statements if types and tree.dialect.has_keywords else ():
        for declaration in _declarations(statement):
            named = [node for node in descendants(declaration) if getattr(node, "id", "") in types]
            if named and not any(getattr(node, "id", "") == "Depends" for node in named):
                tree.adopt(statement)
                yield from named


def _declarations(statement: ast.AST) -> list[ast.expr]:
    match statement:
        case ast.AnnAssign(_, annotation):
            return [annotation]
        case ast.Assign([ast.Name(name)], value) if name.endswith(_MOUNTS):
            return [value] if says(name, _MOUNTED) else []
        case ast.FunctionDef() | ast.AsyncFunctionDef() if _is_route(statement):
            # One that has a default is mostly a dependency, which nothing validates.
            required = statement.args.args[: -len(statement.args.defaults) or None]
            return [parameter.annotation for parameter in required if parameter.annotation]
    return []


def _is_route(function: syntax.Function) -> bool:
    calls = (node.func for node in function.decorator_list if isinstance(node, ast.Call))
    return any(syntax.name_of(callee) in _ROUTES for callee in calls)


def _place(tree: Tree, leaf: ast.AST) -> str:
    """The field or key that it is given to, or else the call that it is handed to."""
    if "zod" in tree.libraries and _is_in_zod(tree, leaf):
        return schema.place_of(tree, leaf)[0]
    node = leaf
    for parent in tree.ancestors(leaf):
        match parent:
            case ast.arg(name):
                return tree.inline(parent, name)
            case ast.Dict() if key := subjects.key_name(tree.key_for(parent, node)):
                return tree.inline(parent, key)
            case ast.Call(function) if node is not function:
                route = filter(None, [subjects.route_in(syntax.first_argument(parent))])
                return tree.inline(parent, subjects.callee_subject(tree, parent, *route))
            case ast.stmt():
                break
        node = parent
    is_field = assigned_name(parent) and isinstance(tree.parents[parent], ast.ClassDef)
    return ".".join(tree.scope(leaf)) if is_field else tree.inline(leaf, syntax.name_of(leaf))
