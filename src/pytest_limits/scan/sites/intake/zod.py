"""A zod schema that parses the environment: ``MAX_JOBS: z.coerce.number().max(8).default(2)``."""

import ast
from collections.abc import Iterator

from pytest_limits.figures.intake.steps import REQUIRED, Intake, first_given, unknown, unless_none
from pytest_limits.figures.names import says
from pytest_limits.scan.sites import syntax
from pytest_limits.scan.sites.intake.expressions import ENVIRONMENTS, Translation
from pytest_limits.scan.sites.intake.statements import of_function
from pytest_limits.scan.sites.subjects import names_in
from pytest_limits.scan.sites.tree import Tree, assigned_name, remembered

_ZERO = ["figure", "0"]
_BOUNDS = {"min": "ge", "gte": "ge", "gt": "gt", "max": "le", "lte": "le", "lt": "lt"}
_SIGNS = {"positive": "gt", "nonnegative": "ge", "negative": "lt", "nonpositive": "le"}
_WITHOUT_EFFECT = ("describe", "meta", "readonly", "nullable", "brand", "finite", "safe")
_NOT_COERCED = [
    "refuse",
    "its schema wants a number, and a variable is a text. Use z.coerce",
    "ValueError",
]
_ENVIRONMENT = frozenset({"env", "environment"})


@remembered
def fields_of(tree: Tree) -> dict[ast.AST, str]:
    """The schema of each variable, with its name."""
    if tree.dialect.is_python or b"z." not in tree.source:
        return {}
    return {
        schema: name for statement in _schemas(tree) for name, schema in _fields(tree, statement)
    }


def _schemas(tree: Tree) -> Iterator[ast.AST]:
    """The statements that are handed the environment, those that they name, and ``envSchema``."""
    parsing = set[ast.AST]()
    for read in tree.nodes_named(ENVIRONMENTS):
        if isinstance(tree.parents[read], ast.Call | ast.Dict | ast.Starred):
            parsing.add(next(tree.enclosing(read, ast.stmt)))
    named = {syntax.name_of(node) for statement in parsing for node in tree.inside(statement)}
    yield from parsing
    for statement in tree.root.body:
        if (name := assigned_name(statement)) and (name in named or says(name, _ENVIRONMENT)):
            yield statement


def _fields(tree: Tree, statement: ast.AST) -> Iterator[tuple[str, ast.AST]]:
    for table in tree.inside(statement):
        for key, schema in (
            zip(table.keys, table.values, strict=True) if isinstance(table, ast.Dict) else ()
        ):
            if syntax.text_of(key).isupper() and names_in(tree, _chain(schema)[0])[:1] == ["z"]:
                yield syntax.text_of(key), schema


def _chain(node: ast.AST) -> tuple[ast.AST, list[ast.Call]]:
    """What it starts from, and its calls in order."""
    links: list[ast.Call] = []
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        links.insert(0, node)
        node = node.func.value
    return node, links


def intake_of(translation: Translation, schema: ast.AST, given: Intake) -> Intake:
    root, links = _chain(schema)
    return _through(translation, syntax.name_of(root) == "coerce", links, given)


def _through(
    translation: Translation, coerces: bool, links: list[ast.Call], given: Intake
) -> Intake:
    """Each call wraps those before it, so the last one sees a missing value first."""
    if not links:
        return unknown("its schema is not one that the tool knows", given)
    *before, call = links
    method, argument = translation.tree.callee(call), syntax.first_argument(call)
    if not before:
        return _first(method, coerces, given)
    if method in ("default", "prefault") and syntax.is_text(argument):
        return _through(
            translation, coerces, before, first_given(given, translation.of(argument, {}))
        )
    inner = _through(translation, coerces, before, given)
    if method in ("default", "prefault", "optional", "nullish"):
        return unless_none(given, inner, default=translation.of(argument, {}))
    if method == "catch":
        return ["try", inner, "", translation.of(argument, {}), inner]
    return _checked(
        translation, method, argument, inner, is_text=_is_text(translation.tree, before)
    )


def _is_text(tree: Tree, links: list[ast.Call]) -> bool:
    methods = list(map(tree.callee, links))
    return methods[0] == "string" and {"transform", "pipe"}.isdisjoint(methods)


def _first(method: str, coerces: bool, given: Intake) -> Intake:
    if method == "string":
        return first_given(given, REQUIRED)
    if method != "number":
        return unknown(f"its schema is z.{method}(), which the tool does not follow", given)
    number = ["as", ["as", first_given(given, REQUIRED), "Number"], "finite"]
    return (
        number
        if coerces
        else ["if", ["compare", number, "==", given], number, ["after", given, _NOT_COERCED]]
    )


def _checked(
    translation: Translation,
    method: str,
    argument: ast.expr | None,
    inner: Intake,
    *,
    is_text: bool,
) -> Intake:
    match method, argument:
        case _ if method in _WITHOUT_EFFECT:
            return inner
        case "int", _:
            return ["as", inner, "whole"]
        case _ if method in _SIGNS:
            return ["bound", inner, _SIGNS[method], _ZERO]
        case _ if method in _BOUNDS and not is_text:
            return ["bound", inner, _BOUNDS[method], translation.of(argument, {})]
        case "transform", ast.Name("Number" | "parseFloat" as kind):
            return ["as", inner, kind]
        case "transform", ast.FunctionDef(args=ast.arguments(args=[parameter])) as function:
            return of_function(translation, function, {parameter.arg: inner})
        case "pipe", ast.Call() as schema:
            return intake_of(translation, schema, inner)
    return ["after", inner, unknown(f"its schema has .{method}(), which the tool does not follow")]
