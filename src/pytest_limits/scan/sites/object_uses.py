"""The places that put a named schema, limiter or checking function to work."""

import ast
from collections.abc import Collection, Iterator

from pytest_limits.figures import words
from pytest_limits.figures.expression import Name
from pytest_limits.figures.names import ends_in, says
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import subjects, syntax
from pytest_limits.scan.sites.bindings import bindings
from pytest_limits.scan.sites.objects import THROTTLER, is_check
from pytest_limits.scan.sites.shapes import schema
from pytest_limits.scan.sites.site import ZONE
from pytest_limits.scan.sites.syntax import text_of
from pytest_limits.scan.sites.tree import Tree, assigned_name, dotted, remembered
from pytest_limits.scan.sites.value import Candidate, Value, alone, facts_of
from pytest_limits.scan.sites.variables import reaching
from pytest_limits.scan.sites.walk import descendants

_TYPES_OF_THE_LANGUAGE = frozenset("""
    abc collections datetime decimal enum pathlib pydantic typing typing_extensions uuid
""".split())  # fmt: skip
_PARSERS = """
    model_validate model_validate_json parse parseAsync parse_obj safeParse safeParseAsync validate
""".split()
_ROUTES = frozenset("api_route delete get patch post put route websocket".split())
_MOUNTED = frozenset({"form", "pagination", "serializer", "throttle"})
# NestJS validates the parameters that have one of these decorators.
_SENT = frozenset({"Args", "Body", "MessageBody", "Param", "Payload", "Query"})


def uses_of_objects(tree: Tree, own: Collection[str]) -> Iterator[tuple[Candidate, Value]]:
    """``own`` are the file's objects. Whether an imported name is one takes other files to know."""
    classes = {node.name for node in tree.root.body if isinstance(node, ast.ClassDef)}
    names = {name.replace("/", ".").rpartition(".")[2] for name in own} - classes
    names.update(filter(_is_named_like_one, tree.imports))
    types = {name for name in tree.module_names if _may_be_a_type(tree, name)}
    found = [*tree.nodes_named(sorted(names)), *_checking_members(tree), *_bases(tree)]
    found += *_parsed(tree, types), *_declared(tree, types)
    for read in dict.fromkeys(found):
        is_read = type(getattr(read, "ctx", None)) is ast.Load and read not in tree.claimed
        if is_read and "?" not in (written := dotted(read)):
            local = reaching(tree, written, read)
            if tree.qualified(read) == THROTTLER:
                written = f"{ZONE}.{written}"
            yield _use(
                tree, read, written, tree.inline(local[0].statement, written) if local else ""
            )
    if "throttle_scope" in tree.named:
        yield from _throttle_scopes(tree)


def _throttle_scopes(tree: Tree) -> Iterator[tuple[Candidate, Value]]:
    for statement in tree.statements:
        match statement:
            case ast.Assign([ast.Name("throttle_scope")], text) if text_of(text).isidentifier():
                yield _use(tree, text, f"{ZONE}.{text_of(text)}")


def _use(tree: Tree, node: ast.AST, written: str, variable: str = "") -> tuple[Candidate, Value]:
    facts = facts_of(Name(written))._replace(names=(variable or written,))
    value, symbol = Value(Name(written), facts, node, (node,), node), _place(tree, node)
    use = Candidate("argument", symbol, alone(value), traits=Trait.FOLLOWED | Trait.OBJECT)
    if "." in symbol and "/" not in symbol and not ends_in(symbol, words.MOUNTS):
        # As a field, it makes a schema that has a limit inside.
        use = use._replace(shape="schema", part_of=symbol.partition(".")[0])
    elif node in _bases(tree):
        use = use._replace(part_of=".".join(tree.scope(node)))  # Its heir has those limits too.
    return use, value


def _is_named_like_one(name: str) -> bool:
    return ends_in(name, words.LIMITERS) or says(name, words.IN_OBJECTS) or is_check(name)


def _checking_members(tree: Tree) -> Iterator[ast.AST]:
    """The ``checks.check_size`` of ``checks.check_size(body)``."""
    for node in tree.nodes_named(filter(is_check, tree.named)):
        if tree.is_called(node) and type(node) is ast.Attribute:
            yield node


def _may_be_a_type(tree: Tree, name: str) -> bool:
    if not name[:1].isupper():
        return False
    return tree.imports.get(name, "").partition(".")[0] not in _TYPES_OF_THE_LANGUAGE


@remembered
def _bases(tree: Tree) -> dict[ast.AST, None]:
    """In order. It is ``Team`` in ``class New(Team[T])``, and in ``extends PartialType(Team)``."""
    classes = (node for node in tree.statements if isinstance(node, ast.ClassDef))
    written = (base for node in classes for base in node.bases)
    plain = (base.value if type(base) is ast.Subscript else base for base in written)
    bases = (syntax.first_argument(base) or base for base in plain)
    return dict.fromkeys(base for base in bases if _may_be_a_type(tree, syntax.name_of(base)))


def _parsed(tree: Tree, types: set[str]) -> Iterator[ast.AST]:
    """The ``Team`` of ``Team.parse(body)``, ``Team(**body)`` and ``z.object({ team: Team })``."""
    for method in tree.nodes_named(_PARSERS):
        if isinstance(method, ast.Attribute) and dotted(method.value) in types:
            yield method.value
    for spread in (keyword for keyword in tree.of_kind[ast.keyword] if not keyword.arg):
        match tree.parents[spread]:
            case ast.Call(callee, [], [first, *_]) if first is spread:
                if syntax.name_of(callee) in types:
                    yield callee
    if "zod" in tree.libraries:
        named = (node for node in tree.nodes_named(sorted(types)) if type(node) is ast.Name)
        yield from (node for node in named if _is_in_zod(tree, node))


def _is_in_zod(tree: Tree, node: ast.AST) -> bool:
    calls = tree.enclosing(node, ast.Call)
    return any(subjects.names_in(tree, call)[:1] == ["z"] for call in calls)


def _declared(tree: Tree, types: set[str]) -> Iterator[ast.AST]:
    """The types that frameworks enforce: a field's, a route's body, and a view's own."""
    for statement in tree.statements if types else ():
        for declaration in _declarations(tree, statement):
            named = [node for node in descendants(declaration) if getattr(node, "id", "") in types]
            if named and not _is_dependency(declaration):
                yield from named


def _declarations(tree: Tree, statement: ast.AST) -> list[ast.expr]:
    match statement:
        case ast.FunctionDef(_, signature) if not tree.dialect.is_python:
            return [kind for parameter in signature.args for kind in _types_sent(tree, parameter)]
        case _ if not tree.dialect.is_python:
            return []
        case ast.AnnAssign(_, annotation):
            return [annotation]
        case ast.Assign([ast.Name(name)], value) if ends_in(name, words.MOUNTS):
            return [value] if says(name, _MOUNTED) else []
        case ast.FunctionDef() | ast.AsyncFunctionDef() if _is_route(statement):
            sent = (one for one in bindings(tree, statement.args) if not _is_dependency(one.value))
            return [parameter.annotation for parameter in sent if parameter.annotation]
    return []


def _types_sent(tree: Tree, parameter: ast.arg) -> list[ast.expr]:
    """In TypeScript, its annotation holds its decorators and the names in its type."""
    marks = getattr(parameter.annotation, "elts", [])
    is_sent = not _SENT.isdisjoint(map(tree.callee, marks))
    return [mark for mark in marks if is_sent and type(mark) is ast.Name]


def _is_dependency(node: ast.AST | None) -> bool:
    """FastAPI hands a route what ``Depends`` makes, and validates none of it."""
    names = map(syntax.name_of, descendants(node)) if node else ()
    return not {"Depends", "Security"}.isdisjoint(names)


def _is_route(function: syntax.Function) -> bool:
    calls = (node.func for node in function.decorator_list if isinstance(node, ast.Call))
    return any(syntax.name_of(callee) in _ROUTES for callee in calls)


def _place(tree: Tree, read: ast.AST) -> str:
    """The field or key that it is given to, or else the call that it is handed to."""
    if "zod" in tree.libraries and _is_in_zod(tree, read):
        return schema.place_of(tree, read)[0]
    node = read
    for parent in tree.ancestors(read):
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
    return ".".join(tree.scope(read)) if is_field else tree.inline(read, syntax.name_of(read))
