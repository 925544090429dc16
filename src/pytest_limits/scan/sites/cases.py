"""Tell apart the figures that share an address, by what each belongs to.

That is a branch, an item of a list, or the first argument of a call, such as its route. With
``free: 3`` and ``pro: 50`` on record, the two cannot trade places unseen.
"""

import ast
from collections.abc import Iterator, Sequence

from pytest_limits.figures import words
from pytest_limits.figures.expression import Conditional, Part, spell
from pytest_limits.phrases import distinct
from pytest_limits.scan.sites import formulas, subjects, syntax
from pytest_limits.scan.sites.tree import Tree, remembered
from pytest_limits.scan.sites.value import Term

MAX_NAMES_OF_A_CONDITION = 4

# The kinds of node that `_name_given_by` knows.
_TELLING = {ast.If, ast.IfExp, ast.match_case, ast.BoolOp, ast.Dict, ast.Call}
_DEFINITIONS = syntax.Function | ast.ClassDef
_NEGATIONS = (ast.NotEq, ast.IsNot, ast.NotIn, ast.LtE, ast.Lt)


def cases_of(tree: Tree, figures: Sequence[Sequence[Term]]) -> list[list[str]]:
    """For each figure of one address, its cases as an entry states them: ``not large: 4096``."""
    branches = [list(_branches(tree, terms)) for terms in figures]
    labels = [set(label) for figure in branches for label, _ in figure]
    shared = set.intersection(*labels) if labels else set()

    def case(label: list[str], text: str) -> str:
        return f"{', '.join(name for name in label if name not in shared) or 'otherwise'}: {text}"

    return [[case(*branch) for branch in figure] for figure in branches]


def _branches(tree: Tree, terms: Sequence[Term]) -> Iterator[tuple[list[str], str]]:
    role, value = terms[0]
    if terms[1:] or not isinstance(value.expression, Conditional):
        places = dict.fromkeys([value.nodes[0], value.source or value.nodes[0]])
        label = distinct(name for place in places for name in _label(tree, place))
        yield label, spell(term.part for term in terms)
        return
    stack = [value.node]
    while stack:
        if isinstance(node := stack.pop(), ast.IfExp):
            stack += [node.orelse, node.body]
        elif (branch := formulas.read(tree, node)).is_stated or branch.is_off:
            yield _label(tree, node), spell([Part(role, branch.expression)])


def _label(tree: Tree, node: ast.AST) -> list[str]:
    """From the outside in, as far as the function."""
    names = []
    for parent in tree.ancestors(node):
        if type(parent) in _TELLING:
            names.append(_name_given_by(tree, parent, node))
        elif isinstance(parent, _DEFINITIONS) and parent.name:
            break
        node = parent
    return distinct(reversed(names))


def _name_given_by(tree: Tree, parent: ast.AST, node: ast.AST) -> str:
    match parent:
        case ast.If(test, body) if node is not test:
            return _condition(tree, test, holds=node in body)
        case ast.IfExp(test, body) if node is not test:
            return _condition(tree, test, holds=node is body)
        case ast.match_case(ast.MatchValue(value)):
            return _word_for(tree, value)
        case ast.BoolOp(ast.And(), [first, *_]) if node is not first:
            return _condition(tree, first, holds=True)
        case ast.Dict(keys, values):
            named = (item for key, item in zip(keys, values, strict=True) if _is_naming(key))
            own = tree.key_for(parent, node)
            is_unspelled = own and not subjects.key_name(own)  # As in {404: 60, 500: 5}.
            return _word_for(tree, own if is_unspelled else next(named, None))
        case ast.Call(_, given, keywords):
            names = (keyword.value for keyword in keywords if keyword.arg in words.NAMING_KEYS)
            telling = next(iter([*names, *given]), node)
            return "" if telling is node else _word_for(tree, telling)
    return ""


def _is_naming(key: ast.expr | None) -> bool:
    return syntax.text_of(key) in words.NAMING_KEYS


def _condition(tree: Tree, test: ast.AST, *, holds: bool) -> str:
    """Its names and texts, and whether it holds. Its numbers are sites of their own."""
    while isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        test, holds = test.operand, not holds
    operands: Sequence[ast.AST] = test.values if isinstance(test, ast.BoolOp) else [test]
    if isinstance(test, ast.Compare):
        operands, holds = (
            [test.left, *test.comparators],
            holds != isinstance(test.ops[0], _NEGATIONS),
        )
    sides = (getattr(operand, "left", operand) for operand in operands)
    names = distinct(_word_for(tree, side) for side in sides if not syntax.is_number(side))
    return " ".join([*([] if holds else ["not"]), *names[:MAX_NAMES_OF_A_CONDITION]])


@remembered
def _word_for(tree: Tree, node: ast.AST | None) -> str:
    if node and type(syntax.literal_of(node)) is int:
        return str(syntax.literal_of(node))
    return subjects.route_in(node) or subjects.last_name(tree, node)
