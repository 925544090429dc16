"""Which way a part of a figure is looser, and how far it can be taken without harm."""

from pytest_limits.figures import words
from pytest_limits.figures.direction import bound_of
from pytest_limits.figures.expression import Part
from pytest_limits.figures.names import is_time, says, words_of
from pytest_limits.figures.roles import side_of
from pytest_limits.figures.units import unit_named
from pytest_limits.probing.inside.job import Stretch
from pytest_limits.resolve.site import ResolvedSite

# What is only compared with, or cut to, costs nothing however large it is.
COMPARED_FACTOR = 10**9
SIZE_FACTOR = 1000
WAIT_FACTOR = 100
OTHER_FACTOR = 10
# Each more attempt takes time, and each more worker memory.
COSTLY_FACTOR = 2
SHORT_WAIT_S = 5

_COSTLY = words.ATTEMPTS | words.CAPACITIES | {"concurrency", "pool", "executor", "worker"}
_WAITS = frozenset("timeout timeouts settimeout wait deadline".split())
# A longer one of these lets less through, or just as much.
_PACES = frozenset("""
    backoff cooldown delay factor heartbeat initial interval jitter margin period refill sleep
    window
""".split())  # fmt: skip
_SIZES = words.CEILINGS | words.MEASURES | words.SIZE_UNITS | words.COUNTED | words.TIMES
_PROPORTIONS = frozenset({"share", "factor", "divisor", "minus"})


def stretch_of(
    part: Part, parts: tuple[Part, ...], site: ResolvedSite, name: str, unit: str
) -> Stretch | None:
    """None if the source does not show which way is looser. ``name`` has the limit's own words."""
    side = _side(part, parts, site, name)
    if side != "upper":
        return Stretch(0) if side else None
    is_compared = site.shape in ("guard", "slice", "clamp", "schema")
    if says(name, _WAITS) and site.shape != "schema":
        measure = unit_named(unit)
        per_second = 1 / measure.size if measure.dimension == "time" else 1
        return Stretch(WAIT_FACTOR, short_wait=float(SHORT_WAIT_S * per_second))
    is_a_time = is_time(name) or "timedelta" in site.figure
    if site.shape == "retry" or (says(name, _COSTLY) and not is_a_time and site.shape != "schema"):
        return Stretch(COSTLY_FACTOR, zero_becomes=is_compared)
    if is_compared:
        # A date or a column cannot be as large as a number can.
        factor = SIZE_FACTOR if is_a_time or "length" in part.role else COMPARED_FACTOR
        return Stretch(factor, zero_becomes=0 if site.shape == "slice" else factor)
    is_a_size = is_a_time or says(name, _SIZES | words.POLICIES) or site.shape == "string"
    return Stretch(SIZE_FACTOR if is_a_size else OTHER_FACTOR)


def _side(part: Part, parts: tuple[Part, ...], site: ResolvedSite, name: str) -> str:
    is_a_bound = side_of(part.role) or part.role.startswith(("<", ">"))
    if is_a_bound and (bound := bound_of(part, parts, name, site.sense)):
        return bound.side
    if says(name, words.FLOORS) != says(name, words.MAXIMA):
        return "lower" if says(name, words.FLOORS) else "upper"
    is_proportion = part.role in _PROPORTIONS and "per" not in words_of(name)
    if site.shape == "pause" or says(name, _PACES) or is_proportion:
        return ""
    # `if len(name) < 8:` may refuse what is short, or keep what is short as it is.
    is_open = part.role.startswith("<") and not says(name, words.CEILINGS | words.TIMES)
    return "" if is_open else "upper"
