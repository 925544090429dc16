"""Environment variables: which move a site of the code, and which a site of configuration sets."""

import re

from pytest_limits.figures.address import name_of
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.entry import Entry
from pytest_limits.resolve.site import ResolvedSite

_VARIABLE = re.compile(r"\b[A-Z][A-Z0-9]*(?:_[A-Z0-9]+)*\b")


def variables_moving(site: ResolvedSite, entry: Entry | None) -> list[str]:
    """By its source, or else by its entry. They are in upper case."""
    if site.shape == "config" or site.has(Trait.STAND_IN):
        return []
    if site.control == "operator" and site.shape != "option":
        return [site.setting.upper()] if site.setting else []
    if entry and entry.control in ("operator", None) and not site.is_use:
        return _VARIABLE.findall(entry.setting)
    return []


def variable_set_by(site: ResolvedSite) -> str:
    """Empty unless it is a value that a configuration file gives to a variable."""
    return name_of(site.address).upper() if site.has(Trait.VARIABLE) else ""
