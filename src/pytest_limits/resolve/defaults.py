"""A program's own default does not apply where another of its files sets a value."""

from collections.abc import Collection

from pytest_limits.figures.address import name_of
from pytest_limits.resolve.site import ResolvedSite, Ruling

_SET_ELSEWHERE = Ruling("harmless", "No value is given here, but another file gives one.")


def with_overruled_defaults(sites: list[ResolvedSite], tree: Collection[str]) -> list[ResolvedSite]:
    """``tree`` is every file of the project."""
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
    if "GUNICORN_CMD_ARGS" in site.symbol:
        return "--timeout"
    is_general = site.symbol.endswith("body_size") and ".server." not in f".{site.symbol}"
    return name_of(site.address) if is_general else ""
