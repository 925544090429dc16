"""Where a named schema or limiter is put to work: ``app.use(limiter)``, ``title: Name``."""

import ast
from collections.abc import Collection, Iterator

from pytest_limits.figures import words
from pytest_limits.figures.expression import Name
from pytest_limits.figures.names import ends_in, says
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import subjects, syntax
from pytest_limits.scan.sites.tree import Tree, assigned_name, dotted
from pytest_limits.scan.sites.value import Candidate, Value, alone, facts_of
from pytest_limits.scan.sites.variables import reaching
from pytest_limits.scan.sites.walk import descendants, walk

_TYPES_OF_THE_LANGUAGE = tuple("collections datetime decimal pathlib pydantic typing uuid".split())


def uses_of_objects(tree: Tree, held: Collection[str]) -> Iterator[tuple[Candidate, Value]]:
    """Each place that mounts, enters or declares with a named schema or limiter."""
    names = {name.replace("/", ".").rpartition(".")[2] for name in held}
    names.update(filter(_is_named_like_one, tree.imports))
    lines = tree.dialect.lines_naming(tree.source, names) if names else bytearray()
    leaves = tree.leaves if lines is None else walk(tree.root, lines, tree.parents) if names else []
    found = [leaf for leaf in leaves if syntax.name_of(leaf) in names]
    for leaf in dict.fromkeys([*found, *_imported_types(tree)]):
        is_read = type(getattr(leaf, "ctx", None)) is ast.Load and leaf not in tree.claimed
        if is_read and "?" not in (written := dotted(leaf)):
            local = reaching(tree, written, leaf)
            name = tree.inline(local[0].statement, written) if local else written
            facts = facts_of(Name(written))._replace(names=(name,))
            value = Value(Name(written), facts, leaf, (leaf,), leaf)
            traits = Trait.FOLLOWED | Trait.OBJECT
            yield Candidate("argument", _place(tree, leaf), alone(value), (), traits), value


def _is_named_like_one(name: str) -> bool:
    return ends_in(name, words.LIMITERS) or says(name, words.SCHEMAS)


def _imported_types(tree: Tree) -> Iterator[ast.AST]:
    """The ``Name`` of a field ``title: Name``, which may be an ``Annotated`` of another file."""
    names = {
        name for name, origin in tree.imports.items()
        if name[0].isupper() and not origin.startswith(_TYPES_OF_THE_LANGUAGE)
    }  # fmt: skip
    if "zod" in tree.libraries:
        yield from (
            leaf
            for leaf in tree.leaves
            if getattr(leaf, "id", "") in names and _is_in_schema(tree, leaf)
        )
    for field in tree.statements if names and tree.dialect.has_keywords else ():
        if type(field) is ast.AnnAssign:
            for node in descendants(field.annotation):
                if getattr(node, "id", "") in names:
                    tree.adopt(field)
                    yield node


def _is_in_schema(tree: Tree, leaf: ast.AST) -> bool:
    return type(tree.parents[leaf]) in (ast.Dict, ast.Attribute, ast.Call)


def _place(tree: Tree, leaf: ast.AST) -> str:
    """The field or key that it is given to, or else the call that it is handed to."""
    node = leaf
    for parent in tree.ancestors(leaf):
        match parent:
            case ast.arg(name):
                return tree.inline(parent, name)
            case ast.Dict() if key := subjects.key_name(tree.key_for(parent, node)):
                return tree.inline(parent, key)
            case ast.Call(function) if node is not function:
                route = subjects.route_in(syntax.first_argument(parent))
                return tree.inline(
                    parent, subjects.callee_subject(tree, parent, *filter(None, [route]))
                )
            case ast.stmt():
                break
        node = parent
    is_field = type(parent) is ast.AnnAssign and node is parent.annotation and assigned_name(parent)
    return tree.inline(leaf, "type" if is_field else syntax.name_of(leaf))
