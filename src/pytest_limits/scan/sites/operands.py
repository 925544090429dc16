"""Find the values that may be applied as limits: what is compared, cut to, or handed on."""

import ast
from collections.abc import Iterator

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, may_name_a_limit, says
from pytest_limits.scan.sites import leads, messages, origins, subjects, syntax
from pytest_limits.scan.sites.bindings import Binding, bindings_of
from pytest_limits.scan.sites.formulas import read
from pytest_limits.scan.sites.tree import Tree, remembered

BINDERS = (ast.Assign, ast.AnnAssign, ast.NamedExpr, ast.arguments)

_APPLYING = {ast.Compare, ast.Slice, ast.Call, ast.Dict, ast.Return, ast.FormattedValue, *BINDERS}
_INSPECTIONS = frozenset("""
    Boolean String bool cast hasattr isFinite isInteger isNaN isinstance len repr type
""".split())  # fmt: skip
_COUNTS = words.ATTEMPTS | frozenset("count depth i idx index len length n".split())


def operands_in(tree: Tree, held: set[str]) -> dict[ast.AST, ast.AST]:
    """Each with the node that applies it. ``held`` are the file's names that are given numbers."""
    wholes = dict.fromkeys(leads.reads_to_try(tree, held))
    reads = [(node, _may_hold_a_limit(tree, node, held)) for node in wholes]
    found: dict[ast.AST, ast.AST] = {}
    variables: set[ast.AST] = set()
    for node, may_be_limit in reads:
        for operand, holder in _holders(tree, node):
            if operand not in found and _may_apply(tree, operand, holder, may_be_limit):
                found[operand] = holder
            elif may_be_limit and type(holder) in BINDERS and operand not in variables:
                # What a variable is called must not matter, if it is given such a value.
                variables.add(operand)
                reads += ((read, True) for read in _reads_of_variables(tree, operand))
    return found


def _may_hold_a_limit(tree: Tree, node: ast.AST, held: set[str]) -> bool:
    path = origins.path_of(tree, node)
    return bool(path) and (
        path[-1] in held or node in tree.claimed or origins.suggests_a_limit(path)
    )


def _reads_of_variables(tree: Tree, value: ast.AST) -> Iterator[ast.AST]:
    for given in bindings_of(tree, value):
        if given.kind == "local" and type(given.target) is ast.Name:
            mentions = tree.mentions(given.name, tree.owner(given.statement))
            for node in mentions:
                is_whole = type(node) is ast.Name and leads.whole_read(tree, node) is node
                if is_whole and not syntax.is_assigned_to(node):
                    yield node


def _holders(tree: Tree, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """What takes a value in the end, and any clamp that it passes on its way there."""
    while True:
        holder = tree.holder(node)
        is_unpacked = type(holder) is ast.Tuple and bindings_of(tree, node)
        if is_unpacked or _is_size_of_a_cut(tree, node, holder):
            yield node, tree.parents[holder]
        elif node not in _parts_of(tree, holder):
            yield node, holder
        else:
            if _is_clamp(tree, node, holder):
                yield node, holder
            node = holder
            continue
        return


@remembered
def _parts_of(tree: Tree, node: ast.AST) -> set[ast.AST]:
    return {part for part, _ in origins.parts_of(tree, node)}


def _is_size_of_a_cut(tree: Tree, node: ast.AST, holder: ast.AST) -> bool:
    """The ``size`` of ``log[-size:]`` or of ``rows[start : start + size]``."""
    if type(window := tree.parents[holder]) is not ast.Slice:
        return False
    is_added = syntax.is_operation(holder, ast.Add) and node is holder.right
    return type(holder) is ast.UnaryOp or (is_added and type(window.lower) is ast.Name)


def _is_clamp(tree: Tree, node: ast.AST, call: ast.AST) -> bool:
    """In ``min(wait, 600)``, it is the 600 that is applied."""
    if not isinstance(call, ast.Call) or tree.callee(call) not in ("min", "max"):
        return False
    return not all(read(tree, other).is_stated for other in call.args if other is not node)


def _may_apply(tree: Tree, operand: ast.AST, holder: ast.AST, may_be_limit: bool) -> bool:
    """A guard or a cut applies any value. Elsewhere a name has to suggest a limit.

    Only what ``leads`` offers is asked about, so a new case here needs one there.
    """
    if type(holder) not in _APPLYING or (callee := tree.callee(holder)) in _INSPECTIONS:
        return False
    if isinstance(holder, ast.Slice):
        # Both ends of `text[start:end]` are mostly positions.
        has_two_ends = type(holder.lower) is ast.Name and type(holder.upper) is ast.Name
        return may_be_limit or not has_two_ends
    if callee in leads.BOUNDING_CALLS:
        return True
    if type(holder) is ast.Compare and isinstance(holder.ops[0], syntax.Ordering):
        return True
    match holder:
        case ast.Call():
            is_named = may_be_limit or may_name_a_limit(syntax.keyword_name(tree.parents[operand]))
            return is_named and not messages.is_in_message(tree, operand)
        case ast.Dict():
            is_named = may_name_a_limit(subjects.key_of(tree.key_for(holder, operand)))
            return is_named and not _is_a_report(tree, holder)
        case ast.FormattedValue():  # As in f"SELECT * FROM jobs LIMIT {size}".
            return not messages.is_in_message(tree, operand)
        case ast.Return():
            return may_name_a_limit(getattr(tree.owner(holder), "name", ""))
        case ast.Compare(left, _, others):
            # `attempt == self.retries` ends a count. `old.size != new.size` bounds nothing.
            counted = (
                subjects.subject_of(tree, side) for side in (left, *others) if side is not operand
            )
            return may_be_limit and any(says(name, _COUNTS) for name in counted)
    return any(_is_kept(given, may_be_limit) for given in bindings_of(tree, operand))


def _is_a_report(tree: Tree, mapping: ast.AST) -> bool:
    """One that is returned only reports its values, unless its function makes options."""
    is_returned = type(tree.parents[mapping]) is ast.Return
    return is_returned and not ends_in(getattr(tree.owner(mapping), "name", ""), words.OPTIONS)


def _is_kept(given: Binding, may_be_limit: bool) -> bool:
    """An assignment to a local is no site, since the value is followed through it."""
    is_local = given.kind == "local" and isinstance(given.target, ast.Name)
    return not is_local and (may_be_limit or may_name_a_limit(given.name))
