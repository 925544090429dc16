"""An upload that the application allows, and that its proxy refuses first."""

import re
from collections.abc import Iterator
from fractions import Fraction

from pytest_limits.defects.defect import Defect, Program
from pytest_limits.figures.address import subject_names
from pytest_limits.figures.names import says
from pytest_limits.figures.units import UNITS
from pytest_limits.pages.quantities import in_words
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.libraries.table import defect_table

_FILES = frozenset({"file", "upload", "uploaded", "image", "attachment", "avatar"})
_JOBS = frozenset({"cli", "commands", "jobs", "task", "tasks", "worker", "workers"})
_NOT_DEPLOYED = re.compile(r"(?i)(?<![a-z])(?:dev|development|local|tests?|e2e|ci)(?![a-z])")


def defects(program: Program) -> Iterator[Defect]:
    """Only where no deployed proxy lets it through, by any of its locations."""
    known = defect_table()["uploads"]
    proxies = list(filter(_is_a_proxy, program.guarded))
    sizes = [_bytes(site, program) for site in proxies]
    if not sizes or not all(sizes):
        return
    widest = max(sizes)
    proxy = program.place(proxies[sizes.index(widest)])
    for site in program.guarded:
        if _is_a_cap(site) and _bytes(site, program) > widest:
            cap = program.place(site)._replace(reading=in_words(_bytes(site, program), UNITS["b"]))
            message = (
                f"The application takes an upload of {cap.reading}, but the proxy takes a body of "
                f"{proxy.reading}. A file between the two gets only the proxy's 413 error."
            )
            remedy = f"Raise {known['proxies']}, or lower the application's cap."
            yield Defect("too-wide", [proxy, cap], message, remedy)


def ties(site: ResolvedSite) -> list[str]:
    """Any proxy can bear on any cap."""
    return ["* uploads"] if _is_a_proxy(site) or _is_a_cap(site) else []


def _is_a_cap(site: ResolvedSite) -> bool:
    caps = defect_table()["uploads"]["caps"].split()
    return site.symbol.endswith(tuple(caps)) or _guards_a_file(site)


def _is_a_proxy(site: ResolvedSite) -> bool:
    is_named = site.symbol.endswith(defect_table()["uploads"]["proxies"])
    return is_named and not _NOT_DEPLOYED.search(site.path)


def _guards_a_file(site: ResolvedSite) -> bool:
    """In a request. A browser may send its file elsewhere, and a task may get it in chunks."""
    if site.shape != "guard" or site.stops != "above" or site.subject:
        return False
    *receivers, measure = subject_names(site.address)
    is_size = measure == "size" and says("_".join(receivers), _FILES)
    return is_size and site.path.endswith(".py") and not says(site.path, _JOBS)


def _bytes(site: ResolvedSite, program: Program) -> Fraction:
    """Zero if it is unknown, or unbounded."""
    values = (fact.value * (fact.unit.size if fact.unit else 1) for fact in program.facts(site))
    return max(values, default=Fraction())
