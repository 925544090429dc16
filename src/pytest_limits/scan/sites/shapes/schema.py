"""A field's declaration: the bounds that a library enforces, and the default beside them."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import address, words
from pytest_limits.figures.names import ends_in, has_limit_word, is_switched_off_limit
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.libraries.calls import known_call
from pytest_limits.scan.sites.bindings import Binding, bindings
from pytest_limits.scan.sites.calls import call_around
from pytest_limits.scan.sites.candidate import Candidate, Term
from pytest_limits.scan.sites.fields import can_be_number, control_of, default_of, opened
from pytest_limits.scan.sites.formulas import read
from pytest_limits.scan.sites.shapes import binding as plain
from pytest_limits.scan.sites.subjects import callee_subject, key_of
from pytest_limits.scan.sites.tree import Tree, assigned_name, keyword_of, text_of
from pytest_limits.scan.sites.value import Value

_BOUNDS = frozenset("""
    ge gt le lt min_length max_length min_items max_items min_value max_value max_digits
""".split())  # fmt: skip
# Other names for a validator's first bound.
_FIRST_BOUND = {"limit_value", "precision"}
_TRANSPARENT = {"Annotated", "Optional", "Union", "Mapped", "Final", "Required", "NotRequired"}
_COLUMNS = {"Column", "mapped_column"}
_JOINERS = {"ib", "attrib", "with_variant", "optional", "and_", "And", "deep_iterable", *_COLUMNS}
_CONTAINERS = ("conlist", "conset", "confrozenset")
_ITEM_KEYWORDS = ("item_type", "child", "base_field", "member_validator")
_IN_DECLARATIONS = (ast.keyword, ast.Subscript, ast.Tuple, ast.List, ast.Attribute, ast.Lambda)


def find(tree: Tree, value: Value) -> Iterator[Candidate]:
    if declared := declared_by(tree, value.node):
        if terms := [*_terms(tree, declared.annotation), *_terms(tree, declared.value)]:
            yield _field(tree, declared, terms)
        elif default_of(tree, declared.value) is value.node is not declared.value:
            yield plain.candidate(tree, declared, value)
    elif isinstance(tree.parents[value.node], ast.Call | ast.keyword):
        yield from _unnamed(tree, call_around(tree, value.node))


def declared_by(tree: Tree, node: ast.AST) -> Binding | None:
    """The field or parameter in whose annotation or value a node stands."""
    parent = tree.parents[node]
    while (
        isinstance(parent, _IN_DECLARATIONS)
        or (isinstance(parent, ast.BinOp) and isinstance(parent.op, ast.BitOr))
        or (isinstance(parent, ast.Call) and _is_declaration(tree, parent))
    ):
        node, parent = parent, tree.parents[parent]
    statement = tree.parents[parent] if isinstance(parent, ast.arg) else parent
    if not isinstance(statement, ast.arguments | ast.Assign) and not assigned_name(statement):
        return None
    found = (each for each in bindings(tree, statement) if node in (each.value, each.annotation))
    return next((each for each in found if each.kind != "item"), None)


def _field(tree: Tree, field: Binding, terms: list[Term]) -> Candidate:
    control = setting = ""
    default = default_of(tree, field.value) or _annotated_default(field.annotation)
    value = read(tree, default) if default else None
    if value and (_is_number(value, field.name) or (value.is_off and _can_be_off(tree, field))):
        terms.insert(0, Term("default", value))
        control, setting = control_of(tree, field)
    traits = Trait.WHOLE if getattr(field.annotation, "id", "") == "int" else 0
    is_number = any(each.role in ("ge", "gt", "le", "lt") for each in terms)
    if is_number and not control and (moved := control_of(tree, field))[0] == "operator":
        control, setting = moved
        is_made = isinstance(field.value, ast.Call) and keyword_of(field.value, "default_factory")
        is_bare = default is None or getattr(default, "value", None) is ...
        traits |= Trait.REQUIRED if is_bare and not is_made else 0
    symbol = field.symbol(tree)
    return Candidate(
        "schema", symbol, terms, [field.name], traits, control=control, setting=setting
    )


def _is_number(value: Value, name: str) -> bool:
    """A default such as "0" belongs to a text field, and most constants name a choice."""
    if value.is_chosen:
        return text_of(value.node) is None
    return value.is_stated and (has_limit_word(name) or ends_in(name, words.MEASURES))


def _can_be_off(tree: Tree, field: Binding) -> bool:
    is_public = field.kind == "field" and not field.name.startswith("_")
    return is_public and is_switched_off_limit(field.name) and can_be_number(tree, field.annotation)


def _unnamed(tree: Tree, call: ast.Call) -> Iterator[Candidate]:
    """A bound that no name holds, as in a ``Table`` or a call of ``create_model``."""
    if not _own_terms(tree, call, ""):
        return
    for each in tree.ancestors(call):
        if isinstance(each, ast.Call) and _is_declaration(tree, each):
            if tree.callee(each) in _COLUMNS or _own_terms(tree, each, ""):
                call = each
        elif not isinstance(each, _IN_DECLARATIONS):
            break
    parent = tree.parents[call]
    holder = tree.parents[parent] if isinstance(parent, ast.Tuple) else parent
    name = holder.arg if isinstance(holder, ast.keyword) else key_of(next(iter(call.args), None))
    subject = address.subject([name]) if name else callee_subject(tree, call)
    yield Candidate("schema", tree.inline(call, subject), list(_terms(tree, call)), [name or ""])


def _annotated_default(annotation: ast.expr | None) -> ast.expr | None:
    if isinstance(annotation, ast.Subscript) and isinstance(annotation.slice, ast.Tuple):
        calls = (each for each in annotation.slice.elts if isinstance(each, ast.Call))
        return next(filter(None, (keyword_of(call, "default") for call in calls)), None)
    return None


def _terms(tree: Tree, root: ast.expr | None) -> Iterator[Term]:
    """Every bound in a field's declaration. Those of a container's items say so in their role."""
    stack: list[tuple[ast.AST | None, str]] = [(root, "")]
    while stack:
        node, prefix = stack.pop()
        if isinstance(node, ast.Call) and (node is root or _is_declaration(tree, node)):
            yield from _own_terms(tree, node, prefix)
        stack += reversed([(each, prefix + more) for each, more in _parts(tree, node)])


def _parts(tree: Tree, node: ast.AST | None) -> list[tuple[ast.AST, str]]:
    """The pieces of a declaration, each with "items." if it is about a container's items."""
    match node:
        case ast.Call(function, given, keywords) if _is_declaration(tree, node):
            named = [(each.value, "items." * (each.arg in _ITEM_KEYWORDS)) for each in keywords]
            inner = "items." * (tree.callee(node) in _CONTAINERS)
            return [(function, ""), *((each, inner) for each in given), *named]
        case ast.Subscript(value, index):
            is_same = tree.qualified(value).rpartition(".")[2] in _TRANSPARENT
            return [(index, "" if is_same else "items.")]
        case ast.Tuple(items) | ast.List(items):
            return [(each, "") for each in items if type(each) is not ast.Constant]
        case ast.BinOp(left, ast.BitOr(), right):
            return [(left, ""), (right, "")]
        case ast.Attribute(value):
            return [(value, "")]
    return []


def _is_declaration(tree: Tree, call: ast.Call) -> bool:
    """Whether a call is part of one field, and not a whole table or model with many."""
    callee = tree.callee(call)
    return (
        callee.endswith(("Field", "field", "Validator"))
        or callee in _JOINERS
        or keyword_of(call, "validate", "validators", "length") is not None
        or "fields" in tree.qualified(call.func).split(".")
        or _roles(tree, call) is not None
    )


def _own_terms(tree: Tree, call: ast.Call, prefix: str) -> list[Term]:
    roles = _roles(tree, call)
    if roles is None:
        return []
    given = list(zip(roles, call.args, strict=False))
    for keyword in call.keywords:
        if keyword.arg in _FIRST_BOUND and roles:
            given.append((roles[0], keyword.value))
        elif keyword.arg and (keyword.arg in _BOUNDS or keyword.arg in roles):
            given.append((keyword.arg, keyword.value))
    terms = (Term(prefix + opened(call, role), read(tree, node)) for role, node in given)
    return [term for term in terms if term.value.claims]


def _roles(tree: Tree, call: ast.Call) -> list[str] | None:
    """The roles of a call's positional arguments, or None if it declares no bounds."""
    name = tree.qualified(call.func)
    in_column = tree.callee(tree.parents[call]) in _COLUMNS
    # A name as common as Text counts only if it is itself from that library.
    homes = {name.partition(".")[0], "sqlalchemy" if in_column else ""}
    if (row := known_call(tree.dialect.name, name, homes)) and row.bounds is not None:
        return row.bounds.split()
    if in_column and keyword_of(call, "length"):
        return ["length"]
    return [] if name.endswith("Field") or keyword_of(call, "ge", "gt", "le", "lt") else None
