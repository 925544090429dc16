"""How much text a field of a form, a serializer, a schema or a table takes."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from pytest_limits.defects.stored.source import Source
from pytest_limits.resolve.link.names import Target
from pytest_limits.scan.libraries.table import defect_table
from pytest_limits.scan.sites import syntax
from pytest_limits.scan.sites.tree import dotted

# These leave the length of a text open. Any other check may bound it in a way of its own.
_OPEN_VALIDATORS = frozenset({"DataRequired", "InputRequired", "Optional", "Length", "URL"})
_OPEN_METHODS = frozenset("""
    default describe max min nonempty nullable nullish optional toLowerCase trim url
""".split())  # fmt: skip
_MAY_BOUND = ("validators", "pattern", "regex", "read_only", "disabled", "source", "choices")
_BOUNDS_A_FIELD = re.compile(
    r"\blen\(|max_length|\[:|(?<!\)\.)validat\w+\(|validators"
    r"|choices|read_only|disabled|match\(|not in"
)
_PLAIN_TEXT = re.compile(r"(?:(?:\w+\.)?Optional\[str\]|str(?: \| None)?|None \| str)")


class Field(NamedTuple):
    path: str
    symbol: str
    line: int
    length: int
    """Zero for any length."""


def kind_of_input(source: Source, target: Target) -> str:
    """A key of ``inputs`` in the table, or "" for any other class."""
    for base in source.bases(target):
        for kind, row in defect_table()["inputs"].items():
            is_offered = base.startswith(tuple(row["modules"].split()))
            if is_offered and base.rpartition(".")[2] in row["bases"].split():
                return str(kind)
    return ""


def is_table(source: Source, target: Target) -> bool:
    """SQLModel's tables and its schemas have one base."""
    is_sqlmodel = any(base.startswith("sqlmodel") for base in source.bases(target))
    keywords = getattr(source.definition(target), "keywords", ()) if is_sqlmodel else ()
    return any(word.arg == "table" for word in keywords)


def input_fields(source: Source, target: Target, kind: str) -> Iterator[tuple[str, Field]]:
    """Those of text that nothing but their own length bounds."""
    members = source.members(target)
    checks = [ast.unparse(line) for _, line in members.values() if _is_a_check(line)]
    if any("max_length" in check and "config" in check.lower() for check in checks):
        return
    for name, (owner, line) in members.items():
        length = (_schema_length if kind == "schema" else _length)(source, owner, line)
        named = re.compile(rf"(?:_|\b){re.escape(name)}\b|'\*'")
        is_checked = any(named.search(check) for check in checks)
        if length is not None and not is_checked and not name.startswith("_"):
            yield name, Field(owner.path, f"{owner.symbol}.{name}", line.lineno, length)


def _is_a_check(line: ast.stmt) -> bool:
    """A method for one field may bound it in any way. One for all of them has to show how."""
    if not isinstance(line, syntax.Function):
        return getattr(line, "name", "") == "Config" or "model_config" in ast.unparse(line)
    if line.name in ("__init__", "clean", "get_fields", "validate"):
        return bool(_BOUNDS_A_FIELD.search("\n".join(map(ast.unparse, line.body))))
    marks = " ".join([line.name, *map(ast.unparse, line.decorator_list)])
    return "validat" in marks or marks.startswith("clean")


def _length(source: Source, owner: Target, line: ast.stmt) -> int | None:
    call = getattr(line, "value", None)
    if type(call) is not ast.Call or _last(call) not in defect_table()["texts"]["inputs"]:
        return None
    validators = syntax.keyword_of(call, "validators") or next(iter(call.args[1:]), None)
    listed = syntax.items_of(validators)
    if not source.names.is_foreign(owner.path, dotted(call.func)):
        return None
    if listed and all(_last(item) in _OPEN_VALIDATORS for item in listed):
        lengths = [item for item in listed if type(item) is ast.Call and _last(item) == "Length"]
        given = (
            syntax.keyword_of(item, "max") or next(iter(item.args[1:]), None) for item in lengths
        )
        return _given(source, owner, next(given, None))
    return None if validators else _by_keywords(source, owner, call)


def _schema_length(source: Source, owner: Target, line: ast.stmt) -> int | None:
    if type(line) is not ast.AnnAssign:
        return None
    annotation, made = line.annotation, line.value
    if type(annotation) is ast.Subscript and syntax.name_of(annotation.value) == "Annotated":
        items = syntax.items_of(annotation.slice)
        if list(map(_last, items[1:])) not in (["Field"], ["StringConstraints"]):
            return None
        annotation, made = items
    if not _PLAIN_TEXT.fullmatch(ast.unparse(annotation)):
        return None
    return _by_keywords(source, owner, made) if type(made) is ast.Call else 0


def _by_keywords(source: Source, owner: Target, call: ast.Call) -> int | None:
    if any(word.arg in (None, *_MAY_BOUND) for word in call.keywords):
        return None
    return _given(source, owner, syntax.keyword_of(call, "max_length"))


def _given(source: Source, owner: Target, node: ast.AST | None) -> int | None:
    return source.number(owner.path, node) if node else 0


def zod_length(source: Source, path: str, node: ast.AST) -> int | None:
    """Of a chain such as ``z.string().max(5).optional()``."""
    length: int | None = 0
    while type(node) is ast.Call and type(node.func) is ast.Attribute:
        if dotted(node.func) == "z.string":
            return length
        if node.func.attr not in _OPEN_METHODS:
            break
        if node.func.attr == "max":
            length = source.number(path, syntax.first_argument(node))
        node = node.func.value
    return None


def column(source: Source, model: Target, name: str) -> Field | None:
    """None unless it holds text of a known length, which nothing checks before it is stored."""
    members = source.members(model)
    owner, line = members.get(name, (model, None))
    call, kind = getattr(line, "value", None), kind_of_input(source, model)
    if not line or type(call) is not ast.Call or (kind and not is_table(source, model)):
        return None
    if any(_last(part) == "ForeignKey" for part in call.args) or syntax.keyword_of(
        call, "foreign_key"
    ):
        return None  # It must name a row that exists, whatever its length.
    texts = defect_table()["texts"]
    if _last(call) in texts["columns"] or (kind and _last(call) == "Field"):
        given = syntax.keyword_of(call, "max_length")
        length = _given(source, owner, given) or (0 if given else texts["columns"].get(_last(call)))
    else:
        types = (one for one in ast.walk(call) if _last(one) in texts["column_types"].split())
        sizes = (syntax.first_argument(one) or syntax.keyword_of(one, "length") for one in types)
        length = _given(source, owner, next(sizes, None))
    methods = (one for _, one in members.values() if isinstance(one, syntax.Function))
    if not length or any(_checks_or_cuts(source.unparsed(method), name) for method in methods):
        return None
    return Field(owner.path, f"{owner.symbol}.{name}", line.lineno, length)


def _checks_or_cuts(method: str, name: str) -> bool:
    cuts = rf"\b{name}\)?\[:|len\((?:self\.)?{name}\b|validates\([^)]*'{name}'"
    return "full_clean" in method or bool(re.search(cuts, method))


def _last(node: ast.AST | None) -> str:
    """The last name of what a call calls."""
    return syntax.name_of(node.func) if type(node) is ast.Call else ""
