"""What one file shows of pydantic's classes. Linking decides which of them hold settings."""

import ast
from collections.abc import Iterator
from typing import Any

from pytest_limits.figures.intake.conversions import PYDANTIC_TYPES
from pytest_limits.figures.intake.steps import Intake, unknown
from pytest_limits.figures.roles import RANGE_ROLES
from pytest_limits.scan.sites import fields, syntax
from pytest_limits.scan.sites.intake.expressions import TooLongError, Translation
from pytest_limits.scan.sites.intake.statements import translation_of
from pytest_limits.scan.sites.site import Model, ModelField
from pytest_limits.scan.sites.subjects import last_name
from pytest_limits.scan.sites.tree import Tree, assigned_name, dotted

GIVEN = ["parameter", "given", None]
"""In a field's intake, the text of whichever variable sets it."""

_NO_MODELS = frozenset("Enum Exception IntEnum NamedTuple Protocol StrEnum TypedDict".split())
_NO_AMOUNTS = frozenset("""
    Any Callable ClassVar Dict Final List Mapping Path SecretStr Sequence Set Tuple Type bool bytes
    datetime dict frozenset list set tuple type
""".split())  # fmt: skip
_SIGNED = {"Positive": "gt", "NonNegative": "ge", "Negative": "lt", "NonPositive": "le"}
_CONSTRAINED = {"conint": "int", "confloat": "float", "condecimal": "Decimal"}
_OTHER_CHECKS = ("multiple_of", "strict", "max_digits", "decimal_places", "allow_inf_nan")
_OPTIONS = (
    "env_", "case_sensitive", "populate_by_name", "validate_by_", "strict", "alias_gen",
    "secrets_dir", "cli_parse_args", "fields",
)  # fmt: skip
_OTHER_SOURCES = ("settings_customise_sources", "customise_sources")
_CHECKING_METHODS = ("model_post_init", "__init__")


def models_in(tree: Tree) -> Iterator[tuple[str, Model]]:
    for node in tree.statements if tree.dialect.is_python else ():
        if isinstance(node, ast.ClassDef) and _NO_MODELS.isdisjoint(
            map(syntax.name_of, node.bases)
        ):
            model = Model(dict(_options(tree, node)), dict(_fields(tree, node)), [])
            if model.fields or model.options or node.bases:
                model.validated.extend(_validated(tree, node))
            if any(model):
                yield ".".join([*tree.scope(node), node.name]), model


def _options(tree: Tree, model: ast.ClassDef) -> Iterator[tuple[str, Intake]]:
    for name, value in _written_options(tree, model):
        if not name:
            yield "unknown", "the options of its class are made elsewhere"
        elif name.startswith(_OPTIONS):
            yield name, _option(tree, value)
    for line in model.body:
        inner = line.body if isinstance(line, ast.ClassDef) else [line]
        if any(getattr(method, "name", "") in _OTHER_SOURCES for method in inner):
            yield "unknown", "its class chooses its own sources"


def _written_options(tree: Tree, model: ast.ClassDef) -> Iterator[tuple[str, ast.expr | None]]:
    """As keywords of the class, in ``model_config``, or in the ``Config`` of pydantic 1."""
    yield from ((keyword.arg or "", keyword.value) for keyword in model.keywords)
    for line in model.body:
        if isinstance(line, ast.ClassDef) and line.name == "Config":
            yield from (
                (assigned_name(one), one.value)
                for one in line.body
                if isinstance(one, syntax.Assignment)
            )
        elif assigned_name(line) == "model_config":
            match _behind(tree, getattr(line, "value", None)):
                case ast.Dict(keys, values):
                    yield from zip(map(syntax.text_of, keys), values, strict=True)
                case ast.Call(_, [], keywords) as call if (
                    tree.callee(call).lower().endswith("dict")
                ):
                    yield from ((keyword.arg or "", keyword.value) for keyword in keywords)
                case _:
                    yield "", None


def _behind(tree: Tree, node: ast.expr | None) -> ast.expr | None:
    """What a name stands for, if this file assigns it once."""
    name = node.id if isinstance(node, ast.Name) and node.id in tree.module_variables else None
    values = (
        [getattr(line, "value", None) for line in tree.root.body if assigned_name(line) == name]
        if name
        else []
    )
    return values[0] if len(values) == 1 else node


def _option(tree: Tree, node: ast.expr | None) -> Intake:
    """A literal, a constant of another file, or else something unknown."""
    match _behind(tree, node):
        case ast.Constant(str() | bool() | None as literal):
            return literal
        case ast.Name() | ast.Attribute() as name:
            return ["constant", dotted(name)]
        case ast.JoinedStr(pieces):
            parts = [
                _option(
                    tree, getattr(one, "value", None) if type(one) is ast.FormattedValue else one
                )
                for one in pieces
            ]
            if all(isinstance(part, str) for part in parts):
                return "".join(parts)
    return unknown("")


def _validated(tree: Tree, model: ast.ClassDef) -> Iterator[str]:
    """The fields that its own methods check or change. ``*`` is all of them."""
    for method in model.body:
        if not isinstance(method, syntax.Function):
            continue
        for decorator in method.decorator_list:
            kind = last_name(tree, decorator)
            if kind in ("field_validator", "validator"):
                yield from (syntax.text_of(one) or "*" for one in getattr(decorator, "args", ()))
            elif kind in ("model_validator", "root_validator"):
                yield from _mentioned(tree, method)
        if method.name in _CHECKING_METHODS and model.bases:
            yield from _mentioned(tree, method) if tree.has_text("Settings") else ()


def _mentioned(tree: Tree, method: syntax.Function) -> list[str]:
    """Its attributes and keys, or all fields if it loops."""
    inside = tree.inside(method)
    if any(isinstance(node, ast.For | ast.comprehension) for node in inside):
        return ["*"]
    names = (getattr(node, "attr", "") or syntax.text_of(node) for node in inside)
    return sorted({name for name in names if name.isidentifier()})


def _fields(tree: Tree, model: ast.ClassDef) -> Iterator[tuple[str, ModelField]]:
    for line in model.body:
        if isinstance(line, ast.AnnAssign) and (name := assigned_name(line))[:1] not in ("", "_"):
            kind, extras = _parts(tree, line.annotation)
            is_text = kind == "str" and not any(
                map(str.isdigit, syntax.text_of(fields.default_of(tree, line.value)))
            )
            if kind.rpartition(".")[2] not in _NO_AMOUNTS and not is_text:
                yield name, _field(tree, kind, [*extras, line.value], line.value)


def _parts(tree: Tree, annotation: ast.expr, hops: int = 0) -> tuple[str, list[ast.expr]]:
    """Its type, less ``None``, and the calls that constrain it. The type of a union is ``?``."""
    match annotation if hops else _behind(tree, annotation):
        case ast.Subscript(outer, ast.Tuple([inner, *extras])) if (
            syntax.name_of(outer) == "Annotated"
        ):
            kind, inner_extras = _parts(
                tree, inner, hops + (inner is not annotation and annotation.__class__ is ast.Name)
            )
            return kind, [*inner_extras, *extras]
        case ast.Subscript(outer, inner) if syntax.name_of(outer) == "Optional":
            return _parts(tree, inner, hops)
        case ast.BinOp(inner, _, ast.Constant(None)) | ast.BinOp(ast.Constant(None), _, inner):
            return _parts(tree, inner, hops)
        case ast.Call() as call if tree.callee(call) in _CONSTRAINED:
            return _CONSTRAINED[tree.callee(call)], [call]
        case ast.Subscript(outer, _) if syntax.name_of(outer) in _NO_AMOUNTS:
            return syntax.name_of(outer), []
        case ast.Constant(str(name)) if name.isidentifier():
            return name, []
        case other:
            return dotted(other), []


def _field(
    tree: Tree, kind: str, extras: list[ast.expr | None], value: ast.expr | None
) -> ModelField:
    made = [
        extra
        for extra in extras
        if isinstance(extra, ast.Call) and (extra is not value or tree.callee(extra) == "Field")
    ]
    options = {name: node for call in made for name, node in syntax.keywords_of(call)}
    default = fields.default_of(tree, value) if value in made else value
    has_default = bool({"default", "default_factory"} & options.keys()) or default is not None
    alias = options.get("validation_alias") or options.get("alias")
    try:
        intake = _intake(translation_of(tree), kind.rpartition(".")[2], made)
    except TooLongError:
        intake = None
    return ModelField(
        "" if intake and intake[0] != "unknown" else kind, intake,
        has_default and syntax.literal_of(options.get("default", default)) is not ...,
        _names(tree, alias), _names(tree, options.get("env")),
    )  # fmt: skip


def _names(tree: Tree, node: ast.expr | None) -> list[Any]:
    """Those of ``"A"``, ``AliasChoices("A", "B")`` or ``["A", "B"]``."""
    is_choice = isinstance(node, ast.Call) and tree.callee(node) == "AliasChoices"
    items = getattr(node, "args", []) if is_choice else getattr(node, "elts", [node])
    return [_option(tree, item) for item in items if item]


def _intake(translation: Translation, kind: str, made: list[ast.Call]) -> Intake:
    """None for a type that is not pydantic's own, which may be a class of further settings."""
    sign = next((word for word in _SIGNED if kind in (f"{word}Int", f"{word}Float")), "")
    kind = kind.removeprefix(sign).lower() if sign else kind
    if kind not in PYDANTIC_TYPES:
        return GIVEN if kind == "str" else None
    intake: Intake = ["as", GIVEN, f"pydantic {kind}"]
    intake = ["bound", intake, _SIGNED[sign], ["figure", "0"]] if sign else intake
    for call in made:
        callee = translation.tree.callee(call)
        given = dict(syntax.keywords_of(call)) | (
            {callee.lower(): call.args[0]} if call.args else {}
        )
        for role in filter(given.__contains__, RANGE_ROLES):
            intake = ["bound", intake, role, translation.of(given[role], {})]
        is_known = callee in ("Field", "Interval", *_CONSTRAINED) or callee.lower() in RANGE_ROLES
        if not is_known or not given.keys().isdisjoint(_OTHER_CHECKS):
            return ["after", unknown(f"it is also checked by {callee}()"), intake]
    return intake
