"""Sum the weights of a site's evidence. ``weights.tsv`` is written by the training script."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

from pytest_limits.figures.names import is_conversion
from pytest_limits.figures.shapes import Decision
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.signs.plain_rules import rule_for
from pytest_limits.scan.sites.evidence import spelling
from pytest_limits.scan.sites.site import Sighting, Site

TABLE = Path(__file__).with_name("weights.tsv")
# The table's rows for the two thresholds.
LIMIT_FROM, UNSURE_FROM = "threshold:limit", "threshold:unsure"
_ROLE = re.compile(r"^(?:[<>=!]=?|\w+(?==))")


@cache
def weight_of(evidence: str) -> int:
    """The table is sorted. Searching it takes a short run far less time than loading it would."""
    rows, start = _rows(), f"{evidence}\t"
    row = rows[bisect_left(rows, start, hi=len(rows) - 1)]
    return int(row[len(start) :]) if row.startswith(start) else 0


@cache
def _rows() -> list[str]:
    return TABLE.read_text("utf-8").splitlines()


def score(evidence: Iterable[str]) -> int:
    return sum(map(weight_of, evidence))


def decision_for(total: int) -> Decision:
    if total >= weight_of(LIMIT_FROM):
        return "limit"
    return "unsure" if total >= weight_of(UNSURE_FROM) else "harmless"


def is_weighed(site: Site) -> bool:
    """A read of a constant is that constant's business, unless it is a unit such as ``HOUR``."""
    if site.has(Trait.FOLLOWED):
        return False
    if site.has(Trait.READ):
        return any(is_conversion(name.rpartition(".")[2]) for name in site.names_read)
    return not site.problem and site.shape != "config"


def own_score(sighting: Sighting) -> int:
    """From the site's own file. Gathering evidence is slow, and needless where a rule speaks."""
    site = sighting.site
    if not is_weighed(site):
        return 0
    # Linking can take a library's rule away, by showing the callee to be the project's own.
    is_settled = rule_for(site) and not (site.call and site.has(Trait.KNOWN_LIMIT))
    return 0 if is_settled else score(sighting.evidence())


def linked_evidence(site: Site, linked: Site, uses: Sequence[Site]) -> list[str]:
    """What other files add: the name of the parameter, and how a constant is used."""
    evidence: list[str] = []
    if linked.names != site.names and not site.names:
        evidence += ["linked", *spelling.of_names(linked.names, linked.shape)]
    if site.shape in ("constant", "environment", "lookup", "mapping") and "/" not in site.symbol:
        uses = [use for use in uses if not use.has(Trait.FOLLOWED)]
        evidence += chain.from_iterable(map(_of_use, uses)) if uses else [f"unread:{site.shape}"]
    return list(dict.fromkeys(evidence))


def _of_use(use: Site) -> Iterator[str]:
    if use.has(Trait.MESSAGE):
        yield "read:message"
        return
    form = spelling.form_of(use, "".join(_ROLE.findall(use.figure)))
    yield from (f"read:{form}", f"read:{form}:{use.sense}") if use.sense else [f"read:{form}"]
    callee = [use.call.callee.rpartition(".")[2]] if use.call else []
    for name in (*use.names, *callee):
        yield from spelling.of_words("used.with", name)
        yield from (f"used.class:{kind}" for kind in spelling.classes_of(name))
