"""What configuration does to the code's limits: the variables that it sets, and defaults."""

import re
from collections.abc import Collection

from pytest_limits.figures.address import name_of
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.entry import Entry
from pytest_limits.resolve.site import ResolvedSite, Ruling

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


_SET_ELSEWHERE = Ruling("harmless", "No value is given here, but another file gives one.")


def with_overruled_defaults(sites: list[ResolvedSite], tree: Collection[str]) -> list[ResolvedSite]:
    """A program's default does not apply where another file in the ``tree`` sets a value."""
    configured = (site for site in sites if site.shape == "config")
    names = {_set_for_all_by(site) for site in configured if site.ruling.decision == "limit"}
    if any(path.endswith("gunicorn.conf.py") for path in tree):
        names.add("--timeout")
    return [
        site._replace(ruling=_SET_ELSEWHERE)
        if site.shape == "implicit" and name_of(site.address) in names
        else site
        for site in sites
    ]


def _set_for_all_by(site: ResolvedSite) -> str:
    """nginx's ``http`` block sets the body size of every server, and a variable sets gunicorn."""
    if "GUNICORN_CMD_ARGS" in site.symbol and name_of(site.address) in ("--timeout", "-t"):
        return "--timeout"
    is_general = site.symbol.endswith("body_size") and ".server." not in f".{site.symbol}"
    return name_of(site.address) if is_general else ""
