"""One value of a configuration file as a site. Only its keys and its number are kept."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pytest_limits.figures import words
from pytest_limits.figures.expression import spell_expression
from pytest_limits.figures.names import ends_in, has_limit_word, is_time, says, unit_of, words_of
from pytest_limits.figures.notation import Notation
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.libraries.keys import known_key
from pytest_limits.scan.readers.spans import Scalar, WrittenSite
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.strings import number_in

_SUBSTITUTION = re.compile(r"\$\{([\w.]+)(?::?[-=]|:)([^{}]*)\}([A-Za-z]*)")
_VARIABLE = re.compile(r"[A-Z][A-Z0-9_]*")
_HOLDERS_OF_VARIABLES = ("env", "environment", "ENV")
_CLOCK = re.compile(r"(\d\d):(\d\d):(\d\d)")
_ISO = re.compile(r"PT(?:\d+[HMS])+")
_SPACED = re.compile(r"\d+[dhms](?: \d+[hms])+")
_YEARS = re.compile(r"(\d{1,3})y")
_DAYS_IN_YEAR = 365  # NOT_A_LIMIT: as nginx and Prometheus count it


def site_for(keys: Sequence[str], value: Scalar, program: str = "") -> WrittenSite | None:
    """``program`` is the one whose file this is, if the format shows that."""
    bare = value.text.strip().strip("\"'")
    text, setting = bare, ""
    if substitution := _SUBSTITUTION.fullmatch(text):
        setting, text = substitution[1], substitution[2] + substitution[3]
    number = keys and number_in(_plain_duration(text, keys[-1]).removesuffix("%"))
    if not number or _may_be_secret(keys[-1], is_in_secret=keys[0] == "Secret"):
        return None
    name, known = keys[-1], known_key(keys, program)
    written = spell_expression(number)
    is_variable = _VARIABLE.fullmatch(name) or "".join(keys[-2:-1]) in _HOLDERS_OF_VARIABLES
    traits = Trait.VARIABLE * bool(is_variable) | (known.trait if known else 0)
    notation: Notation = known.notation if known else ""
    unit = "%" if text.endswith("%") else unit_of(name.rpartition(".")[2])
    site = Site(
        ".".join(keys), value.line, "config", written, int(traits), keys[::-1][:3],
        unit=unit * (not written[-1].isalpha() and not notation),
        control="operator" * bool(setting),
        setting=setting,
        notation=notation or ("time" if is_time(name) else ""),
    )  # fmt: skip
    return WrittenSite(site, [value if bare == value.text else value._replace(text=bare)])


def _plain_duration(text: str, key: str) -> str:
    """``1y``, ``PT30S``, ``00:02:00`` and ``1h 30m``, as the grammar of figures writes them."""
    if years := _YEARS.fullmatch(text):
        return f"{int(years[1]) * _DAYS_IN_YEAR}d"
    if (clock := _CLOCK.fullmatch(text)) and has_limit_word(key):
        return (
            "".join(
                f"{int(at)}{unit}"
                for at, unit in zip(clock.groups(), ("h", "min", "s"), strict=True)
                if int(at)
            )
            or "0s"
        )
    if _ISO.fullmatch(text):
        return text[2:].lower().replace("m", "min")
    return text.replace(" ", "") if _SPACED.fullmatch(text) else text


def _may_be_secret(key: str, *, is_in_secret: bool) -> bool:
    """A password can be all digits. ``TOKEN_TTL`` and ``key_size`` are only about one."""
    if (
        ends_in(key, words.SECRETS) and not re.search(r"(?i)(?:^|[_-])per[_-]|Per[A-Z]", key)
    ) or re.fullmatch("-[A-Za-z]", key):
        return True
    stems = {each.rstrip("0123456789") for each in words_of(key)}
    is_named = (
        is_in_secret or not stems.isdisjoint(words.SECRETS) or re.search("(?i)pass|secret", key)
    )
    return bool(is_named) and not (
        has_limit_word(key) or says(key, words.MEASURES | words.SIZE_UNITS)
    )


def default_site(keys: Sequence[str], default: Scalar, program: str) -> WrittenSite:
    """The value that a program takes when this key is not given."""
    written = site_for(keys, default, program)
    assert written
    traits = int(written.site.traits | Trait.KNOWN_LIMIT)
    return WrittenSite(written.site._replace(shape="implicit", traits=traits), ())
