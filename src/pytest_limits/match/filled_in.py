"""A figure with its constants filled in: ``> 50`` for ``> MAX_ROWS``. Before, and now."""

import re
from functools import partial

from pytest_limits.figures.address import split
from pytest_limits.figures.expression import OPAQUE, Expression
from pytest_limits.figures.figure_lists import names_in
from pytest_limits.figures.filling import value_of, with_values
from pytest_limits.figures.roles import roles_in, side_of
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.entry import Entry
from pytest_limits.inventory.model import Inventory
from pytest_limits.phrases import distinct
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.link.names import MAX_HOPS, Target
from pytest_limits.resolve.site import ResolvedSite


def as_found(site: ResolvedSite, limits: Limits) -> str:
    if site.has(Trait.OBJECT) and (named := limits.at(site.reads[0]).sites):
        return (
            named[0].figure
            if not named[0].reads or named[0].has(Trait.OBJECT)
            else as_found(named[0], limits)
        )

    def value_named(name: str) -> Expression | None:
        value = limits.evaluator.value_named(site.path, site.symbol, 0, name)
        return value or (
            OPAQUE if site.has(Trait.FOLLOWED) and name in names_in(site.figure) else None
        )

    return with_values(site.figure, value_named) if site.reads else site.figure


def as_stated(address: str, figure: str, inventory: Inventory, limits: Limits) -> str:
    """One figure of an entry, with each constant at the value that the inventory gives it."""

    def stated_value(reader: str, hops: int, name: str) -> Expression | None:
        entry = inventory.limits[reader]
        if (constant := _meant_by(name, entry)) is None:
            # Nothing is on record, so the best guess is what the name means now.
            path, symbol = split(reader)
            is_swept = path in limits.sweep.files
            return limits.evaluator.value_named(path, symbol, 0, name) if is_swept else None
        if value := entry.constants[constant]:
            return value_of([value], lambda _: None)
        if constant in inventory.limits and hops < MAX_HOPS:
            named = partial(stated_value, constant, hops + 1)
            return value_of(inventory.limits[constant].figure, named)
        return limits.evaluator.value_at(Target(*split(constant)))

    named = inventory.limits[address].same_as if names_in(figure) == (figure,) else None
    if named in inventory.limits and any(map(side_of, roles_in(inventory.limits[named].figure[0]))):
        whole = inventory.limits[named].figure[0]
        if not whole.startswith("default="):  # A named schema stands for all of its bounds.
            return as_stated(named, whole, inventory, limits)
    return with_values(figure, partial(stated_value, address, 0)) if names_in(figure) else figure


def _meant_by(name: str, entry: Entry) -> str | None:
    """By its last name or, for one imported under another, by its place among the rest."""
    constants = {_last(address): address for address in entry.constants}
    if _last(name) in constants:
        return constants[_last(name)]
    names = distinct(written for figure in entry.figure for written in names_in(figure))
    renamed = [written for written in names if _last(written) not in constants]
    spare = [constants[last] for last in constants if last not in map(_last, names)]
    return dict(zip(renamed, spare, strict=True)).get(name) if len(renamed) == len(spare) else None


def _last(name_or_address: str) -> str:
    return re.split("[:/.]", name_or_address)[-1]
