"""Which defaults of programs and frameworks are in force, now that every file is known."""

from collections.abc import Container, Iterator

from pytest_limits.figures.address import name_of
from pytest_limits.figures.names import says
from pytest_limits.figures.traits import Trait
from pytest_limits.figures.words import CONFIGURATION
from pytest_limits.phrases import grouped
from pytest_limits.resolve.link.known_settings import is_gunicorns_own
from pytest_limits.resolve.site import ResolvedSite, Ruling, SiteKey
from pytest_limits.scan.libraries.project_defaults import project_defaults

_SET_ELSEWHERE = Ruling("harmless", "No value is given here, but another file gives one.")
_LISTED_ELSEWHERE = Ruling("harmless", "The project has this default once, in another file.")
_SET_FOR_ALL = ("--timeout", "body_size", "_read_timeout")


def with_overruled_defaults(
    sites: list[ResolvedSite], listed: Container[str]
) -> list[ResolvedSite]:
    """``listed`` has the addresses that have an entry or an exclusion."""
    implicit = [site for site in sites if site.shape == "implicit"]
    stated = (
        [site for site in sites if site.shape != "implicit" and site.ruling.decision == "limit"]
        if implicit
        else []
    )
    names = set(map(_set_for_all_by, stated))
    # A file with an http block of its own is a whole nginx, and no part of another.
    parts = (site for site in implicit if not site.symbol.startswith("http."))
    rulings = {site.key: _SET_ELSEWHERE for site in parts if name_of(site.address) in names}
    rulings |= _once_for_the_project(implicit, stated, listed)
    return [
        site._replace(ruling=rulings[site.key]) if site.key in rulings else site for site in sites
    ]


def is_overruled(site: ResolvedSite) -> bool:
    """Such a default is not in force, even if it has an entry."""
    return site.ruling == _SET_ELSEWHERE


def _once_for_the_project(
    implicit: list[ResolvedSite], stated: list[ResolvedSite], listed: Container[str]
) -> Iterator[tuple[SiteKey, Ruling]]:
    """It stays where it is listed, so that a new file does not move it."""
    wide = grouped((site.symbol, site) for site in implicit if site.has(Trait.PROJECT_WIDE))
    for name, sites in wide.items():
        if any(
            project_defaults()[name].is_set_at(site.symbol)
            for site in stated
            if site.has(Trait.MOVES_A_DEFAULT) and _reaches_the_framework(site, sites)
        ):
            yield from ((site.key, _SET_ELSEWHERE) for site in sites)
        else:
            sites.sort(
                key=lambda site: (site.address not in listed, site.path.count("/"), site.path)
            )
            yield from ((site.key, _LISTED_ELSEWHERE) for site in sites[1:])


def _reaches_the_framework(site: ResolvedSite, defaults: list[ResolvedSite]) -> bool:
    """A constant of that name in some script is no setting."""
    is_beside = any(default.path == site.path for default in defaults)
    return is_beside or not site.symbol.isidentifier() or says(site.path, CONFIGURATION)


def _set_for_all_by(site: ResolvedSite) -> str:
    """nginx's ``http`` block speaks for every server, and gunicorn's own file for every command."""
    name = name_of(site.address)
    if site.shape != "config":
        return "--timeout" if site.symbol == "timeout" and is_gunicorns_own(site.path) else ""
    if name in ("--timeout", "-t"):
        return "--timeout" if "GUNICORN_CMD_ARGS" in site.symbol else ""
    is_general = {"server", "location"}.isdisjoint(site.symbol.split("."))
    return name if is_general and name.endswith(_SET_FOR_ALL) else ""


def bears_on_a_default(site: ResolvedSite) -> bool:
    """Whether it is a default that another file can overrule, or can overrule one."""
    is_overrulable = site.shape == "implicit" and name_of(site.address).endswith(_SET_FOR_ALL)
    is_framework = site.has(Trait.PROJECT_WIDE | Trait.MOVES_A_DEFAULT)
    return is_overrulable or is_framework or bool(_set_for_all_by(site))
