"""One value of a configuration file as a site. Only its keys and its number are kept."""

import re
from collections.abc import Sequence
from functools import cache

from pytest_limits.figures import words
from pytest_limits.figures.expression import INFINITY, NONE, Expression, spell_expression
from pytest_limits.figures.names import (
    ends_in,
    has_limit_word,
    is_switched_off_limit,
    is_time,
    says,
    unit_of,
    words_of,
)
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.libraries.table import known_key, libraries
from pytest_limits.scan.readers.texts import Scalar, WrittenSite
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.strings import number_in

_DIGIT = re.compile(r"\d")
_SUBSTITUTION = re.compile(r"\$\{([\w.]+)(?::?[-=]|:)([^{}]*)\}([A-Za-z]*)")
_VARIABLE = re.compile(r"[A-Z][A-Z0-9_]*")
_HOLDERS_OF_VARIABLES = ("env", "environment", "ENV")
_SHORT_FLAG = re.compile("-[A-Za-z]")
_PER = re.compile(r"(?i)(?:^|[_-])per[_-]|Per[A-Z]")
_CLOCK = re.compile(r"(\d\d):(\d\d):(\d\d)")
_ISO = re.compile(r"PT(?:\d+[HMS])+")
_SPACED = re.compile(r"\d+[dhms](?: \d+[hms])+")
_YEARS = re.compile(r"(\d{1,3})y")
_OFF = dict.fromkeys(["null", "~", "none"], NONE)
_OFF |= dict.fromkeys([".inf", "inf", "infinite", "infinity", "unbounded", "unlimited"], INFINITY)
_DAYS_IN_YEAR = 365  # NOT_A_LIMIT: as nginx and Prometheus count it


def sites_for(keys: Sequence[str], value: Scalar, program: str = "") -> list[WrittenSite]:
    """One site or none. ``program`` is the one whose file this is, if the format shows that."""
    bare = value.text.strip().strip("\"'")
    text, setting = bare, ""
    if substitution := _SUBSTITUTION.fullmatch(text):
        setting, text = substitution[1], substitution[2] + substitution[3]
    number = _DIGIT.search(text) and number_in(_plain_duration(text, keys[-1]).removesuffix("%"))
    number = number or _no_limit(text, keys[-1])
    if not number or _may_be_secret(keys[-1], is_in_secret=keys[0] == "Secret"):
        return []
    figure = spell_expression(number)
    traits, notation = known_key(keys, program) or (0, "")
    traits |= Trait.OFF if number in (NONE, INFINITY) else 0
    is_variable = _VARIABLE.fullmatch(keys[-1]) or "".join(keys[-2:-1]) in _HOLDERS_OF_VARIABLES
    unit = "%" if text.endswith("%") else unit_of(keys[-1].rpartition(".")[2])
    site = Site(
        ".".join(keys), value.line, "config", figure,
        int(traits | Trait.VARIABLE if is_variable else traits), keys[::-1][:3],
        unit="" if notation or figure[-1].isalpha() else unit,  # A figure such as 30s needs none.
        control="operator" if setting else "",
        setting=setting,
        notation=notation or ("time" if is_time(keys[-1]) else ""),
    )  # fmt: skip
    return [WrittenSite(site, [Scalar(bare, value.line, value.column, value.written)])]


def _no_limit(text: str, key: str) -> Expression | None:
    """``max_rows: unlimited`` has no digit, and yet says what the limit is."""
    return _OFF.get(text.lower()) if is_switched_off_limit(key) else None


def _plain_duration(text: str, key: str) -> str:
    """``1y``, ``PT30S``, ``00:02:00`` and ``1h 30m``, as the grammar of figures writes them."""
    if years := _YEARS.fullmatch(text):
        return f"{int(years[1]) * _DAYS_IN_YEAR}d"
    if (clock := _CLOCK.fullmatch(text)) and has_limit_word(key):
        amounts = zip(map(int, clock.groups()), ("h", "min", "s"), strict=True)
        return "".join(f"{amount}{unit}" for amount, unit in amounts if amount) or "0s"
    if _ISO.fullmatch(text):
        return text[2:].lower().replace("m", "min")
    return text.replace(" ", "") if _SPACED.fullmatch(text) else text


@cache
def _may_be_secret(key: str, *, is_in_secret: bool) -> bool:
    """A password can be all digits. ``TOKEN_TTL`` and ``key_size`` are only about one."""
    if _SHORT_FLAG.fullmatch(key) or (ends_in(key, words.SECRETS) and not _PER.search(key)):
        return True
    if has_limit_word(key) or says(key, words.MEASURES | words.SIZE_UNITS):
        return False
    subject = re.sub(r"_per_[a-z]+$", "", "_".join(words_of(key)))  # As in requests_per_key.
    stems = {word.rstrip("0123456789") for word in subject.split("_")}
    return bool(is_in_secret or stems & words.SECRETS or re.search("(?i)pass|secret", key))


def default_site(keys: Sequence[str], line: int, program: str) -> WrittenSite:
    """The value that a program takes when this key is not given."""
    default = Scalar(str(libraries()[program]["defaults"][keys[-1]]), line)
    [(site, _)] = sites_for(keys, default, program)
    traits = int(site.traits | Trait.KNOWN_LIMIT)
    return WrittenSite(site._replace(shape="implicit", traits=traits), ())
