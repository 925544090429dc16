"""What a variable holds at some point of its function: a parameter, or what was assigned to it."""

import ast
from collections.abc import Iterable, Iterator

from pytest_limits.phrases import grouped
from pytest_limits.scan.sites.bindings import Binding, bindings
from pytest_limits.scan.sites.syntax import Assignment, name_of, notes_of
from pytest_limits.scan.sites.tree import Tree, end_of, remembered, start_of
from pytest_limits.scan.sites.walk import FUNCTIONS, descendants

_BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")
_NOT_ENTERED = {ast.Assign, ast.AnnAssign, ast.Expr, ast.Return, ast.ClassDef, *FUNCTIONS}


def reaching(tree: Tree, name: str, reader: ast.AST) -> list[Binding]:
    """The bindings whose value a name can have where it is read. None, for a module's own name."""
    owner = reader
    while owner is not tree.root:
        owner = tree.owner(owner)
        if known := not isinstance(owner, ast.ClassDef) and _bindings_in(tree, owner).get(name):
            return _last_written(tree, known, reader) if known[1:] else known
    return []


def _last_written(tree: Tree, known: list[Binding], reader: ast.AST) -> list[Binding]:
    """Those above the reader, back to the nearest that always runs before it."""
    around, found = {reader, *tree.ancestors(reader)}, list[Binding]()
    for binding in reversed(known):
        if binding.kind == "parameter":
            return [*found, binding]
        if end_of(statement := _statement_of(tree, binding)) <= start_of(reader):
            found.append(binding)
            if not isinstance(statement, ast.stmt):
                continue  # One inside a condition may be skipped.
            blocks = (getattr(tree.parents[statement], name, ()) for name in _BLOCKS)
            if any(statement in block and not around.isdisjoint(block) for block in blocks):
                break
    return found


def _statement_of(tree: Tree, binding: Binding) -> ast.AST:
    node = binding.statement
    return tree.parents[node] if isinstance(tree.parents[node], ast.Expr) else node


@remembered
def _bindings_in(tree: Tree, owner: ast.AST) -> dict[str, list[Binding]]:
    """By name, in order. Of a module, only what it unpacks, since its other names are linked."""
    if not isinstance(owner, FUNCTIONS):
        unpacked = (binding for line in tree.root.body for binding in _unpacked(tree, line))
        return dict(grouped((binding.name, binding) for binding in unpacked))
    found = list(bindings(tree, owner.args))
    for statement in () if isinstance(owner, ast.Lambda) else _statements(owner):
        found += _bound_by(tree, statement)
    return dict(grouped((binding.name, binding) for binding in found))


def _statements(node: ast.AST) -> list[ast.AST]:
    """All that are inside it, but not inside a further function or class."""
    statements, stack = [], [node]
    while stack:
        statements.append(outer := stack.pop())
        if outer is node or type(outer) not in _NOT_ENTERED:
            for name in reversed(_BLOCKS):
                stack += reversed(getattr(outer, name, None) or ())
    return statements


def _bound_by(tree: Tree, statement: ast.AST) -> Iterable[Binding]:
    # In TypeScript, `wait = 5;` and `wait += 5;` are expressions.
    node = statement.value if type(statement) is ast.Expr else statement
    if type(node) is ast.Assign or type(node) is ast.AnnAssign:
        return _assigned(tree, node) if node.value else ()
    if type(node) is ast.NamedExpr:
        return _variables(tree, node)
    if type(node) is ast.AugAssign and type(node.target) is ast.Name:
        return [_as_assignment(tree, node, statement)]
    if type(node) is ast.If or type(node) is ast.While:
        may_bind = tree.dialect.is_python and tree.of_kind[ast.NamedExpr]
        tested = descendants(node.test) if may_bind else ()
        inline = [inner for inner in tested if type(inner) is ast.NamedExpr]
        return [binding for inner in inline for binding in _variables(tree, inner)]
    return ()


def _assigned(tree: Tree, statement: Assignment) -> list[Binding]:
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
    if len(targets) == 1 and type(target := targets[0]) is ast.Name:  # As nearly all are.
        annotation = getattr(statement, "annotation", None)
        return [Binding("local", target.id, statement.value, annotation, statement, target)]
    return [*_variables(tree, statement), *_unpacked(tree, statement)]


def _variables(tree: Tree, node: ast.AST) -> list[Binding]:
    return [binding for binding in bindings(tree, node) if type(binding.target) is ast.Name]


def _as_assignment(tree: Tree, change: ast.AugAssign, statement: ast.AST) -> Binding:
    """``wait /= 1000`` is ``wait = wait / 1000``."""
    name = name_of(change.target)
    before = ast.copy_location(ast.Name(name, ast.Load()), change.target)
    value = ast.copy_location(ast.BinOp(before, change.op, change.value), change)
    tree.parents.update({value: statement, before: value})
    return Binding("local", name, value, None, statement, change.target)


def _unpacked(tree: Tree, statement: ast.AST) -> Iterator[Binding]:
    """``const { maxRows } = config`` is ``maxRows = config.maxRows``."""
    if isinstance(statement, ast.Assign):
        for name, key in notes_of(statement).unpacks:
            value = ast.copy_location(ast.Attribute(statement.value, key, ast.Load()), statement)
            tree.parents[value] = statement
            yield Binding("local", name, value, None, statement, ast.Name(name))
