"""One value of a configuration file as a site. Only its keys and its numbers are kept."""

import re
from collections.abc import Iterator

from pytest_limits.figures import expression as syntax
from pytest_limits.figures.address import SECRET
from pytest_limits.figures.expression import INFINITY, NONE, UNKNOWN, Part, spell
from pytest_limits.figures.keys import Keys, holds_a_limit, telling
from pytest_limits.figures.names import is_time, unit_of
from pytest_limits.figures.secrets import hides, screened
from pytest_limits.figures.tokens import holds_a_token
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.libraries.table import known_key, libraries
from pytest_limits.scan.readers.config.settings import symbol_keys
from pytest_limits.scan.readers.config.spellings import numbers_in, stated_by
from pytest_limits.scan.readers.config.templating import masked
from pytest_limits.scan.readers.texts import Scalar, WrittenSite
from pytest_limits.scan.sites.site import Site, withheld

MAX_NUMBERS_IN_A_FIGURE = 20

VARIABLE = re.compile(r"[A-Z][A-Z0-9_]*")
_HOLDERS_OF_VARIABLES = ("env", "environment", "ENV")
# Whatever its key, the numbers of a URL, a timestamp, `user:password@host` or `db:5432` are none.
_ADDRESS = re.compile(
    r"://|^\d{4}-\d\d-\d\dT|\w@[A-Za-z]|^[A-Za-z][\w.-]*+:\d{4}\d?$|(?<![\d.])(?:\d{1,3}\.){3}\d"
)
_WHOLE_NUMBER = re.compile(r"(?<![\w.])\d+(?![\w.])")


def is_limit(keys: Keys, program: str = "", *, by_parent: bool = False) -> bool:
    """Whether a value under these keys is a limit, whatever it is."""
    named = symbol_keys(keys)
    if known := known_key(named, program):
        return Trait.KNOWN_LIMIT in known[0]
    name, parent = telling(named[::-1][:3])
    return holds_a_limit(name, parent if by_parent else "")


def sites_for(keys: Keys, value: Scalar, program: str = "", role: str = "") -> list[WrittenSite]:
    """One site, or none if the value is no amount.

    ``program`` is the one whose file this is, if the format shows that. ``role`` is a comparison.
    """
    value = value.unquoted()
    if not keys or not (stated := stated_by(value.text, keys[-1])):
        return []
    site = _site(keys, spell([Part(role, stated.expression)]), program)
    if not site.has(Trait.WITHHELD):
        site = site._replace(
            traits=site.traits | (Trait.OFF.value if stated.expression in (NONE, INFINITY) else 0),
            unit="%" if value.text.endswith("%") else site.unit,
            control="operator" if stated.setting else "",
            setting=stated.setting,
        )
    return [WrittenSite(site, [value])] if site.symbol else []


def unknown_sites(keys: Keys, value: Scalar, program: str = "") -> Iterator[WrittenSite]:
    """A limit that cannot be worked out is guarded by its numbers, in their order."""
    if _ADDRESS.search(value.text) or holds_a_token(_WHOLE_NUMBER.sub("", masked(value.text))):
        return
    numbers = [(written, term) for written, terms in numbers_in(value) for term in terms]
    for first in range(0, len(numbers), MAX_NUMBERS_IN_A_FIGURE):
        written, terms = zip(*numbers[first : first + MAX_NUMBERS_IN_A_FIGURE], strict=True)
        site = _site(keys, spell([Part(UNKNOWN, syntax.Series(terms))]), program)
        if site.symbol:
            yield WrittenSite(site._replace(unit="", notation=""), list(dict.fromkeys(written)))


def _site(keys: Keys, figure: str, program: str) -> Site:
    if hides(keys := tuple(filter(None, keys)), figure):
        return withheld(SECRET, "config")
    named = symbol_keys(keys)
    *_, parent, name = "", "", *named
    traits, notation = known_key(named, program) or (Trait(0), "")
    if VARIABLE.fullmatch(name) or parent in _HOLDERS_OF_VARIABLES:
        traits |= Trait.VARIABLE
    if screened(keys) != keys:
        traits |= Trait.SCREENED
    has_unit = notation or figure[-1].isalpha()  # A figure such as 30s needs none.
    return Site(
        ".".join(named), 0, "config", figure, int(traits), named[::-1][:3],
        unit="" if has_unit else unit_of(name.rpartition(".")[2]),
        notation=notation or ("time" if is_time(name) else ""),
    )  # fmt: skip


def default_site(keys: Keys, place: Scalar, program: str) -> WrittenSite:
    """The value that a program takes when this key is not given."""
    site = _site(keys, libraries()[program]["defaults"][keys[-1]], program)
    if not site.has(Trait.WITHHELD):
        site = site._replace(shape="implicit", traits=int(site.traits | Trait.KNOWN_LIMIT))
    return WrittenSite(site, [place.piece(0, 0)])
