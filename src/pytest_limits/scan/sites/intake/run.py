"""Give each candidate that an environment variable moves the intake that says how."""

import ast
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from pytest_limits.figures.intake.steps import (
    Intake,
    first_given,
    has_step,
    unknown,
    unless_none,
    variables_in,
)
from pytest_limits.figures.names import is_switched_off_limit, looks_constant, may_name_a_limit
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import environment, formulas, syntax
from pytest_limits.scan.sites.atoms import Offer
from pytest_limits.scan.sites.bindings import outermost
from pytest_limits.scan.sites.intake import statements, zod
from pytest_limits.scan.sites.intake.expressions import (
    NOT_UNDERSTOOD,
    TooLongError,
    Translation,
    is_environment,
)
from pytest_limits.scan.sites.intake.readers import library_of
from pytest_limits.scan.sites.shapes import lookup
from pytest_limits.scan.sites.tree import Tree, dotted
from pytest_limits.scan.sites.value import Candidate, Value

_WITHOUT_DEFAULTS = ("clamp", "guard", "number", "slice", "string")


def with_intakes(tree: Tree, offers: list[Offer]) -> list[Offer]:
    mentions_one = b"env" in tree.source or b"Env" in tree.source
    offers = [(_with_intake(tree, *offer, mentions_one), offer[1]) for offer in offers]
    if tree.dialect.is_python or not mentions_one:
        return offers
    settings = {candidate.setting for candidate, _ in offers}
    bare = [offer for offer in _without_defaults(tree) if offer[0].setting not in settings]
    return offers + [(_with_intake(tree, *offer, mentions_one), offer[1]) for offer in bare]


def _without_defaults(tree: Tree) -> Iterator[Offer]:
    """``process.env.MAX_ROWS`` has no number, but is off until an operator sets it."""
    for read in tree.nodes_named(filter(str.isupper, tree.named)):
        match read:
            case ast.Attribute(table, name, ast.Load()) if is_environment(table):
                is_raw = dotted(table) == "process.env" or tree.is_local(read, dotted(table))
                if is_raw and is_switched_off_limit(name):
                    candidate = lookup.unset(tree, read, name, read)
                    yield candidate, candidate.terms[0].value


def _with_intake(tree: Tree, candidate: Candidate, value: Value, mentions_one: bool) -> Candidate:
    is_read = candidate.shape == "environment"
    call = candidate.call
    may_be_helper = bool(
        call and call.key and (looks_constant(call.key) or "env" in call.callee.lower())
    )
    if not (is_read or may_be_helper or mentions_one):
        return candidate
    try:
        if is_read or may_be_helper:
            return candidate._replace(intake=_around(tree, candidate, value))
        intake = _of_default(tree, candidate, value)
    except TooLongError:
        too_long = unknown(NOT_UNDERSTOOD, ["get", candidate.setting])
        return candidate._replace(intake=too_long) if is_read else candidate
    variables = variables_in(intake)
    is_clear = not has_step(intake, "unknown", "call", "join")
    if not variables or not (is_clear or may_name_a_limit(variables[0].name)):
        return candidate
    traits = candidate.traits & ~Trait.STAND_IN
    return candidate._replace(
        intake=intake, control="operator", setting=variables[0].name, traits=traits
    )


def _around(tree: Tree, candidate: Candidate, value: Value) -> Intake:
    """From a read's default, as far up as the expression is in the unit of the site's figure."""
    node = tree.holder(value.node) if value.node is not _read_itself(tree, value) else value.node
    translation = statements.translation_of(tree)
    if library_of(tree, node):
        cast, default = syntax.items_of(value.node)
        given = [
            [0, candidate.setting],
            ["cast", translation.argument(cast, {})],
            ["default", translation.of(default, {})],
        ]
        return ["call", "django-environ", given]
    in_figure = set(candidate.terms[0].value.claims)
    while _keeps_the_unit(
        tree, parent := tree.holder(node), node, in_figure, bool(candidate.scale)
    ):
        node = parent
    own, final = translation.of(node, {}), statements.with_what_follows(translation, node)
    # A name can be used again for another variable.
    intake = final if set(variables_in(own)) <= set(variables_in(final)) else own
    return _where_reached(translation, node, candidate.setting, intake) if value.is_off else intake


def _where_reached(translation: Translation, node: ast.AST, name: str, intake: Intake) -> Intake:
    """A variable with no default is required only where its line runs, and nothing has set it."""
    tree = translation.tree
    if re.search(rb"setdefault\(\s*.%b\b" % re.escape(name.encode()), tree.source):
        return unless_none(["get", name], intake)
    for outer in takewhile(lambda one: not isinstance(one, syntax.Function), tree.ancestors(node)):
        if isinstance(outer, ast.If) and node not in tree.inside(outer.test):
            is_in_body = any(node in tree.inside(statement) for statement in outer.body)
            branches = (intake, None) if is_in_body else (None, intake)
            intake = ["if", translation.of(outer.test, {}), *branches]
    return intake


def _read_itself(tree: Tree, value: Value) -> ast.AST | None:
    return value.node if isinstance(value.node, ast.Attribute) and value.is_off else None


def _keeps_the_unit(
    tree: Tree, parent: ast.AST, node: ast.AST, in_figure: set[ast.AST], is_scaled: bool
) -> bool:
    match parent:
        case ast.BinOp(left, _, right):
            return not in_figure.isdisjoint(tree.inside(right if node is left else left))
        case ast.Call() if formulas.duration_items(tree, parent):
            return is_scaled
        case ast.Call() if environment.variable_of(tree, parent):
            return environment.default_of(tree, parent) is node
        case ast.Call():
            return outermost(tree, node) is not node or _takes_a_text(tree, parent, node)
        case ast.Attribute(_, method):
            return method in ("strip", "trim", "total_seconds")
        case ast.IfExp(test):
            return node is not test
    return isinstance(parent, ast.BoolOp) or isinstance(getattr(parent, "op", None), ast.UAdd)


def _takes_a_text(tree: Tree, call: ast.Call, node: ast.AST) -> bool:
    """``parse_size(getenv("MAX", "1mb"))``, whose argument no one has converted yet."""
    is_raw = isinstance(node, ast.BoolOp) or (
        environment.variable_of(tree, node) and tree.callee(node) in ("", "get", "getenv")
    )
    return node is call.func or (bool(is_raw) and node is syntax.first_argument(call))


def _of_default(tree: Tree, candidate: Candidate, value: Value) -> Intake:
    """The intake of the schema, expression or function where a value stands in for a variable."""
    if candidate.shape in _WITHOUT_DEFAULTS or value.source:
        return None
    translation, node = statements.translation_of(tree), value.node
    if fields := zod.fields_of(tree):
        for schema in filter(fields.__contains__, tree.ancestors(node)):
            return zod.intake_of(translation, schema, ["get", fields[schema]])
    match parent := tree.parents[node]:
        case ast.NamedExpr(ast.Name(name)) if is_environment(
            syntax.notes_of(parent).default_in or parent
        ):
            return first_given(["get", name], translation.of(node, {}))
        case ast.Return() if not _caps(tree, parent) and isinstance(
            function := tree.owner(parent), syntax.Function
        ):
            return (
                statements.of_function(translation, function)
                if _mentions_one(tree, function)
                else None
            )
    if isinstance(node, ast.IfExp) or (candidate.traits & Trait.STAND_IN):
        top = node if isinstance(node, ast.IfExp) else parent
        if _mentions_one(
            tree, next(tree.enclosing(top, ast.FunctionDef, ast.AsyncFunctionDef), top)
        ):
            inside = node.test if isinstance(node, ast.IfExp) else node
            return _around(tree, candidate, value._replace(node=inside))
    return None


def _caps(tree: Tree, statement: ast.Return) -> bool:
    """The 8 of ``if jobs > 8: return 8`` is no default."""
    test = getattr(tree.parents[statement], "test", None)
    return isinstance(test, ast.Compare) and isinstance(test.ops[0], syntax.Ordering)


def _mentions_one(tree: Tree, node: Any) -> bool:
    first, last = tree.line_starts[node.lineno], tree.line_starts[(node.end_lineno or 0) + 1]
    return tree.source.find(b"env", first, last) >= 0
