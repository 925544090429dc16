"""One value of a configuration file as a site. Only its keys and its number are kept."""

from __future__ import annotations

import re
from collections.abc import Sequence

from pytest_limits.figures import words
from pytest_limits.figures.expression import spell_expression
from pytest_limits.figures.names import ends_in, is_time, unit_of
from pytest_limits.figures.notation import Notation
from pytest_limits.figures.traits import Trait
from pytest_limits.libraries.keys import known_key
from pytest_limits.readers.config.settings import Scalar
from pytest_limits.sites.site import Site
from pytest_limits.sites.strings import number_in

_SUBSTITUTION = re.compile(r"\$\{(\w+):?[-=]([^{}]*)\}")
_VARIABLE = re.compile(r"[A-Z][A-Z0-9_]*")
_HOLDERS_OF_VARIABLES = ("env", "environment", "ENV")
_YEARS = re.compile(r"(\d{1,3})y")
_DAYS_IN_YEAR = 365  # NOT_A_LIMIT: as nginx and Prometheus count it


def site_for(keys: Sequence[str], value: Scalar, program: str = "") -> Site | None:
    """``program`` is the one whose file this is, if the format shows that."""
    text, setting = value.text.strip().strip("\"'"), ""
    if substitution := _SUBSTITUTION.fullmatch(text):
        setting, text = substitution.groups()
    if years := _YEARS.fullmatch(text):
        text = f"{int(years[1]) * _DAYS_IN_YEAR}d"
    number = number_in(text.removesuffix("%"))
    # A password can be all digits.
    if not number or not keys or ends_in(keys[-1], words.SECRETS):
        return None
    name, known = keys[-1], known_key(keys, program)
    is_variable = _VARIABLE.fullmatch(name) or "".join(keys[-2:-1]) in _HOLDERS_OF_VARIABLES
    traits = Trait.VARIABLE * bool(is_variable) | (known.trait if known else 0)
    notation: Notation = known.notation if known else ""
    unit = "%" if text.endswith("%") else unit_of(name.rpartition(".")[2])
    return Site(
        ".".join(keys), value.line, "config", spell_expression(number), int(traits), keys[::-1][:3],
        unit=unit * (not text[-1].isalpha() and not notation),
        control="operator" * bool(setting),
        setting=setting,
        notation=notation or ("time" if is_time(name) else ""),
    )  # fmt: skip


def default_site(keys: Sequence[str], default: Scalar, program: str) -> Site:
    """The value that a program takes when this key is not given."""
    site = site_for(keys, default, program)
    assert site
    return site._replace(shape="implicit", traits=int(site.traits | Trait.KNOWN_LIMIT))
