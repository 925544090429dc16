"""What one file's figures mean for another's, where configuration is one of the two."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pytest_limits.figures.address import name_of
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.model import Inventory
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.site import Figure
from pytest_limits.scan.sweep.run import Sweep

_GUNICORN_FILE = "gunicorn.conf.py"


def variables_of(figure: Figure, inventory: Inventory) -> list[str]:
    """The variables that set a figure of the code, by its source or its entry, in upper case."""
    if figure.shape == "config" or figure.has(Trait.STAND_IN):
        return []
    if figure.control == "operator" and figure.shape != "option":
        return [figure.setting.upper()] if figure.setting else []
    entry = inventory.limits.get(figure.address)
    is_stated = entry and entry.control in ("operator", None) and not figure.is_use
    return (
        re.findall(r"\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)*\b", entry.setting)
        if entry and is_stated
        else []
    )


def variable_set_by(figure: Figure) -> str:
    return name_of(figure.address).upper()


def deployed_values(
    guarded: list[Figure], decisions: Decisions, inventory: Inventory
) -> Iterator[Figure]:
    """A variable that moves a limit is one too, whatever its name."""
    variables = [each for each in decisions.configured if each.has(Trait.VARIABLE)]
    names = (
        {name for each in guarded for name in variables_of(each, inventory)} if variables else ()
    )
    yield from (
        each._replace(decision="limit")
        for each in variables
        if each.decision != "limit" and variable_set_by(each) in names
    )


def without_overruled_defaults(figures: list[Figure], sweep: Sweep) -> list[Figure]:
    """nginx's ``http`` block, or gunicorn's own file, may set what is missing elsewhere."""
    general = (
        each for each in figures if each.shape == "config" and ".server." not in f".{each.symbol}"
    )
    overruled = {name_of(each.address) for each in general if each.symbol.endswith("body_size")}
    if any(path.endswith(_GUNICORN_FILE) for path in sweep.listing.tree) or any(
        "GUNICORN_CMD_ARGS" in each.symbol for each in figures if each.shape == "config"
    ):
        overruled.add("--timeout")
    return [at for at in figures if at.shape != "implicit" or name_of(at.address) not in overruled]
