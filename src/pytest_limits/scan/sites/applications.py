"""The guards, cuts and calls that apply a value which has a name, and no number of their own.

Each is a site that reads those names. Whether one of them holds a limit takes other files to know.
"""

import ast
from collections.abc import Collection, Iterator

from pytest_limits.figures.expression import Name
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites import holding
from pytest_limits.scan.sites.atoms import Offer
from pytest_limits.scan.sites.bindings import named_symbol
from pytest_limits.scan.sites.operands import BINDERS, operands_in
from pytest_limits.scan.sites.origins import Origin, Tracer, parses_a_size
from pytest_limits.scan.sites.shapes import argument, binding, clamp, guard, mapping, retry
from pytest_limits.scan.sites.shapes import truncation as cut
from pytest_limits.scan.sites.shapes.finders import Finder, otherwise
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Candidate, Value, facts_of

# A constant that is read in one of these shapes goes on to be applied somewhere else.
ON_THE_WAY = ("default", "lookup", "budget", "number", "clamp")

_KEPT = Trait.KNOWN_LIMIT | Trait.KNOWN_HARMLESS | Trait.DEFERRED | Trait.MESSAGE
_APPLIERS: dict[type[ast.AST], tuple[Finder, ...]] = {
    ast.Compare: (guard.find,),
    ast.Slice: (cut.in_slice, otherwise),
    ast.Call: (retry.in_pause, clamp.find, cut.in_call, retry.in_range, argument.find),
    ast.Dict: (mapping.find,),
    ast.Return: (binding.in_return,),
    ast.FormattedValue: (otherwise,),
    **dict.fromkeys(BINDERS, (binding.find,)),
}


def applications(tree: Tree, offers: Collection[Offer]) -> Iterator[Offer]:
    """``offers`` are the file's other sites."""
    reads = [value for site, value in offers if _is_on_its_way(tree, site, value)]
    held = {
        offer[1].node: given for offer in offers if (given := holding.binding_for(tree, *offer))
    }
    # The variables that are given a number, and not only what another name holds.
    numbers = (value.node for site, value in offers if site.setting or not _is_read(value))
    own = {held[node].target: held[node].symbol(tree) for node in numbers if node in held}
    tracer = Tracer(tree, {claim: value.node for value in reads for claim in value.claims}, own)
    symbols = {site.symbol for site, value in offers if value.facts.has_number}
    for operand, holder in operands_in(tree, {given.name for given in held.values()}).items():
        if type(holder) in BINDERS and named_symbol(tree, operand) in symbols:
            continue  # `WORKERS = cores * 2` is one figure already.
        for origin in tracer.origins(operand):
            yield from _applied(tree, origin, operand, holder)


def _is_on_its_way(tree: Tree, site: Candidate, value: Value) -> bool:
    goes_on = site.shape in ON_THE_WAY or parses_a_size(tree, tree.holder(value.node))
    return goes_on and _is_read(value)


def _is_read(value: Value) -> bool:
    return value.is_stated and not value.is_chosen


def _applied(tree: Tree, origin: Origin, operand: ast.AST, holder: ast.AST) -> list[Offer]:
    """The shapes give it its address, just as if a constant stood there."""
    facts = facts_of(origin.expression)._replace(names=origin.names, is_chosen=False)
    value = tree.stand_ins[operand] = Value(
        origin.expression, facts, operand, (operand,), origin.node
    )
    found = (
        candidate for find in _APPLIERS[type(holder)] for candidate in find(tree, value, holder)
    )
    # The 1 of `1 < n <= self.most` is another site.
    owns = ((site, [term for term in site.terms if term.value is value]) for site in found)
    own, terms = next(((site, terms) for site, terms in owns if terms), (None, []))
    del tree.stand_ins[operand]
    if not own:
        return []
    traits = int(own.traits) & _KEPT | Trait.FOLLOWED
    if type(origin.expression) is Name and holding.only_hands_on(tree, operand):
        traits |= Trait.PASSING
    return [(own._replace(terms=terms, traits=traits, control="", setting=""), value)]
