"""The plain rules, which make the obvious cases certain. ``explain`` prints their sentences."""

import re
from collections.abc import Sequence
from enum import Enum
from operator import itemgetter

from pytest_limits.figures import address, keys, names, words
from pytest_limits.figures.names import ends_in, is_bound, says, words_of
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.evidence.spelling import NAMING_SHAPES
from pytest_limits.scan.sites.site import Site

_ALWAYS_CHOSEN = words.CEILINGS - {"max", "maximum", "cap", "caps", "budget"}
_DOUBTFUL = (Trait.NUMBERED | Trait.COMPUTED | Trait.TECHNICAL).value
_NO_LIMITS = frozenset(
    "threshold thresholds exit font seed states status statuses codes tests".split()
)
_OTHER_SENSES = words.CLASSES["specimen"] | _NO_LIMITS
_FIXED = words.CLASSES["format"] | words.CLASSES["identifier"] | words.CLASSES["layout"]
_NOT_AMOUNTS = _FIXED.union(*itemgetter("calendar", "label", "proportion", "record")(words.CLASSES))
_MEASURE = re.compile(r"len\(|length|size|count")
_PROGRESS = frozenset({"hops", "iteration", "iterations", "page"})
_FRACTION = re.compile(r"\b0?\.0*[1-9]|e-")
_DECLARING = ("constant", "default", "environment", "schema")
_CODES = frozenset("code port status version".split())
_ROW_COUNTS = ("limit", "take", "per_page", "perPage", "page_size", "pageSize")
_CONCURRENCY = words.LIMITERS | {"connector", "pool", "rate"}
_TIMEOUT_STATUSES = ("408", "504")

# For configuration and markup, which have only their keys to go by.
_SWITCHES = frozenset("allow disable enable has is log no skip use".split())
_MONITORING = frozenset("alarm alarms axis dashboard metric widgets".split())
_OF_A_CHART = words.EXTREMES | {"period", "periods", "threshold"}
_FIXED_FORMS = words.CLASSES["identifier"] | words.CLASSES["calendar"] - {"minute", "second"}


class PlainRule(Enum):
    """Whether it makes a site a limit, and what ``explain`` says."""

    TRIVIAL = (
        False,
        "It is an index, a step, a counter's start, a unit conversion or a check such as `> 0`.",
    )
    MENTION = False, "It only mentions a constant in a message."
    UNIT = False, "Its name consists only of units, as BYTES_PER_MB does."
    UNSET = False, "It is None, which here only means that no value is given."
    KNOWN_HARMLESS = False, "The library or syntax that it is used with shows that it is no limit."
    ONE_ROW = False, "It asks a query for one row."
    BOUND = True, "It is a bound in a schema or on an option."
    KNOWN_LIMIT = True, "The library or syntax that it is used with makes it a limit."
    NAME = True, "Its name says that it is a limit."
    SPENT = (
        True,
        "It is compared with an elapsed time, or with a count of attempts, pages or requests.",
    )
    REFUSAL = True, "It is a round number, and the code raises an error beyond it."
    LOOPED = True, "It cuts a list that is then looped over."
    APPLIED = True, "It is a constant that is applied as a limit."

    DEFAULT = True, "No value is given, so its library's own default applies."
    KEY = True, "Its key names a bound, a time, a count of attempts or the size of a pool."
    OTHER_KEY = False, "Its key names a port, a version, a switch or the like."
    CUT = True, "It cuts a text or a list short in a template."
    TEXT = False, "It is inside a text whose key names no limit, so its value is not kept."
    SECRET = False, "It may be a secret, so its value is not kept."
    FIXED_CUT = False, "It shortens an identifier or a date."

    def __init__(self, is_limit: bool, sentence: str) -> None:
        self.is_limit, self.sentence = is_limit, sentence


def rule_for(site: Site, uses: Sequence[Site] = ()) -> PlainRule | None:
    """``uses`` are the sites that read it, if it is a constant."""
    if site.has(Trait.WITHHELD):
        return PlainRule.SECRET if site.symbol == address.SECRET else PlainRule.TEXT
    if site.shape == "implicit":
        return PlainRule.DEFAULT
    if site.has(Trait.OBJECT):
        return None
    if site.has(Trait.OFF) and not site.has(Trait.DEFAULTED):
        # `MAX_ROWS = None` is a limit that is off. `get(timeout=None)` mostly hands on nothing.
        is_stated = site.shape in _DECLARING and "/" not in site.symbol
        is_meant = is_stated or site.shape == "environment" or site.figure == "inf"
        is_off = is_meant and any(
            map(names.is_switched_off_limit, site.names[:1] if site.figure == "inf" else site.names)
        )
        return PlainRule.NAME if is_off else PlainRule.UNSET
    if site.shape in ("schema", "option") and _is_range_of_a_port(site):
        return PlainRule.OTHER_KEY
    if site.figure == "1" and _asks_for_rows(site):
        return PlainRule.ONE_ROW
    for trait, rule in _BY_TRAIT:
        if site.traits & trait:
            return rule
    if site.shape == "markup" and site.symbol.startswith("template/"):
        # `{{ commit.sha|slice:":8" }}` shortens an identifier, and loses no content.
        return PlainRule.FIXED_CUT if ends_in(site.names[0], _FIXED_FORMS) else PlainRule.CUT
    return _by_key(site) if site.shape in ("config", "markup") else _in_code(site, uses)


def _is_range_of_a_port(site: Site) -> bool:
    return site.has(Trait.MINOR) and words_of("".join(site.names[:1]))[-1:] == ("port",)


def _asks_for_rows(site: Site) -> bool:
    """``limit=1`` and ``.limit(1)``, but not the ``limit`` of a rate limiter or a semaphore."""
    *callee, name = site.symbol.rpartition("/")[2].split(".")
    is_query = site.shape in ("argument", "mapping") and not says(" ".join(callee), _CONCURRENCY)
    return is_query and name in _ROW_COUNTS


_BY_TRAIT = [
    (Trait.TRIVIAL.value, PlainRule.TRIVIAL),
    (Trait.MESSAGE.value, PlainRule.MENTION),
    (Trait.KNOWN_HARMLESS.value, PlainRule.KNOWN_HARMLESS),
    (Trait.BOUNDED.value, PlainRule.BOUND),
    (Trait.KNOWN_LIMIT.value, PlainRule.KNOWN_LIMIT),
]


def _by_key(site: Site) -> PlainRule | None:
    name, parent = keys.telling(site.names)
    if _is_other_key(site, name):
        return PlainRule.OTHER_KEY
    if ends_in(name, _OF_A_CHART) and says(site.symbol, _MONITORING):
        return None  # An alarm's period or threshold tells an operator, and may stop nothing.
    # A bare m, k or d is too often part of a name, such as that of the type 3d.
    has_unit = site.figure[-1].isalpha() and not re.fullmatch(r"(?i)[\d.]+[dgkmw]", site.figure)
    return PlainRule.KEY if has_unit or keys.is_limit_key(name, parent) else None


def _is_other_key(site: Site, name: str) -> bool:
    """``port``, ``log_level``, ``font_size``, ``ENABLE_THROTTLE``. This outranks the above."""
    if {"example", "examples"}.intersection(site.names) or keys.is_no_amount(name):
        return True
    if is_bound(name) and not _SWITCHES.intersection(words_of(name)[:1]):
        return False
    if ends_in(name, words.CLASSES["proportion"]):
        return not says(name, keys.CONTROLS | {"percent", "percentage"})
    is_switch = site.figure in ("0", "1") and says(name, _SWITCHES)
    return is_switch or ends_in(name, words.LABELS | words.LAYOUT)


def _in_code(site: Site, uses: Sequence[Site]) -> PlainRule | None:
    name = "".join(site.names[:1])
    if site.shape == "constant" and names.is_conversion(name):
        return PlainRule.UNIT if name.isupper() else None
    # A setting has two names: its variable's, and its constant's.
    own = site.names[:2] if site.shape == "environment" else [name]
    if any(_is_named_outright(site, one) for one in own):
        return PlainRule.NAME
    if site.shape in ("guard", "slice") and not site.has(Trait.READ):
        return _by_effect(site, name)
    return PlainRule.APPLIED if any(_applies_a_limit(site, use) for use in uses) else None


def _by_effect(site: Site, name: str) -> PlainRule | None:
    if site.has(Trait.ELAPSED) or _checks_progress(site, name):
        return PlainRule.SPENT
    if site.has(Trait.SMALL | Trait.TECHNICAL) or says(name, _NOT_AMOUNTS):
        return None
    if site.has(Trait.RAISES):
        return PlainRule.REFUSAL
    return PlainRule.LOOPED if site.has(Trait.LOOPED) else None


def _checks_progress(site: Site, name: str) -> bool:
    """``attempt == 3`` or ``page > 50``, but not ``page == 2``."""
    counts = ends_in(name, words.ATTEMPTS) or (site.figure[0] in "<>" and ends_in(name, _PROGRESS))
    return counts and site.shape == "guard" and not site.has(Trait.SMALL)


def _is_named_outright(site: Site, name: str) -> bool:
    """Left to the weights: ``MAX_UINT = 0xFFFF``, ``max_seen = 0``, ``score_threshold``."""
    if site.shape not in NAMING_SHAPES or site.traits & _DOUBTFUL or not is_bound(name):
        return False
    if site.symbol.endswith("/return"):
        return False  # The name is its function's, which may be about anything.
    if name.lower() in words.EXTREMES or site.figure in _TIMEOUT_STATUSES:
        return False
    is_chosen = not site.has(Trait.SMALL) or _is_always_chosen(site)
    return is_chosen and not says(" ".join(site.names), _OTHER_SENSES)


def _is_always_chosen(site: Site) -> bool:
    """``timeout=1`` and ``MAX_JOBS = 1``, but not a tally such as ``{"retries": 0}``."""
    if site.has(Trait.DECLARED) or _FRACTION.search(site.figure):
        return says(site.names[0], words.CEILINGS)
    return site.figure != "0" and ends_in(site.names[0], _ALWAYS_CHOSEN)


def _applies_a_limit(constant: Site, use: Site) -> bool:
    """``timeout=WAIT``, ``if len(body) > SIZE: raise``, ``text[:SIZE]`` or ``min(n, SIZE)``."""
    if use.shape in ("guard", "clamp") and ends_in(constant.symbol, _CODES):
        return False
    if rule := rule_for(use):
        return rule.is_limit
    is_plain = not constant.traits & (_DOUBTFUL | Trait.SMALL)
    if use.sense and use.stops == "above" and "..." not in use.figure:
        is_amount = not says(f"{constant.symbol} {' '.join(use.names)}", _NOT_AMOUNTS)
        return (
            not says(constant.symbol, _FIXED)
            if _MEASURE.search(use.symbol)
            else is_amount and is_plain
        )
    is_cut = use.shape == "slice" or use.figure.startswith("ceiling=")
    return is_cut and is_plain and not says(" ".join([constant.symbol, *use.names]), _FIXED)
