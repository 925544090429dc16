"""Sites in code whose unit and whose "off" a framework or a program decides, by their names."""

import re
from functools import cache

from pytest_limits.figures.traits import Trait
from pytest_limits.scan.libraries.project_defaults import project_defaults
from pytest_limits.scan.libraries.table import known_key
from pytest_limits.scan.sites.site import Site

_WITHOUT_EFFECT = Trait.WITHHELD | Trait.TRIVIAL | Trait.MESSAGE


def as_its_program_reads(path: str, site: Site) -> Site:
    if site.shape in ("implicit", "number") or site.has(_WITHOUT_EFFECT):
        return site
    if site.shape == "string":  # `SET statement_timeout = 0`
        known = known_key([re.split("[./]", site.symbol)[-1]], "postgres")
    else:
        is_gunicorns = is_gunicorns_own(path) and site.symbol.isidentifier()
        known = (
            known_key([f"--{site.symbol.replace('_', '-')}"], "gunicorn") if is_gunicorns else None
        )
    if known and known[0] & Trait.KNOWN_LIMIT:
        return site._replace(
            traits=int(site.traits | known[0]),
            notation=known[1],
            unit="" if known[1] else site.unit,
        )
    if site.has(Trait.FOLLOWED) or not _may_move_a_default().search(site.symbol):
        return site
    for default in project_defaults().values():
        if default.is_set_at(site.symbol):
            traits = Trait.MOVES_A_DEFAULT | (
                default.traits | Trait.DEFAULTED if default.name.isupper() else 0
            )
            is_bare = (
                default.name.isupper()
                and not re.search(r"\d[A-Za-z]|\(", site.figure)
                and site.shape != "config"
            )
            return site._replace(
                traits=int(site.traits | traits),
                unit=site.unit or (default.unit if is_bare else ""),
            )
    return site


def is_gunicorns_own(path: str) -> bool:
    """Such as ``gunicorn.conf.py``."""
    return "gunicorn" in path and path.endswith(".py")


@cache
def _may_move_a_default() -> re.Pattern[str]:
    """A quick no for nearly every site."""
    patterns = (
        one.set_by or (one.name if one.name.isupper() else "")
        for one in project_defaults().values()
    )
    return re.compile("|".join(filter(None, patterns)))
