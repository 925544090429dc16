"""Name the code that a figure was bounding, if that is still in the source. Otherwise ""."""

from collections.abc import Sequence

from pytest_limits.figures import words
from pytest_limits.figures.address import MODULE_SCOPE, is_inline, name_of, scope_of, split
from pytest_limits.figures.expression import OPAQUE
from pytest_limits.figures.names import ends_in, says
from pytest_limits.figures.roles import roles_in, side_of
from pytest_limits.match.whereabouts import Place, Whereabouts
from pytest_limits.scan.readers.language import CONFIG, MARKUP, language_of

_IN_MARKUP = ("form", "template", "text")


def code_around(address: str, amounts: Sequence[str], whereabouts: Whereabouts) -> str:
    """``amounts`` are its figures, with their constants filled in."""
    path, scope = Place.of(address)
    is_config = language_of(path) is CONFIG
    if (is_config and not scope) or (language_of(path) is MARKUP and scope in _IN_MARKUP):
        return path if whereabouts.is_swept(path) else ""
    if is_config or is_inline(address):
        place = whereabouts.of(address)
        if place is None:
            return ""
        return place.path if place.scope == MODULE_SCOPE else place.scope
    if scope:
        return _around_a_member(address, amounts, whereabouts)
    if whereabouts.names_in(Place(path, name_of(address))) is not None:
        return name_of(address)  # `Name = z.string()` has lost its `.max(80)`.
    # A framework may be what reads a module of settings.
    return path if whereabouts.is_swept(path) and says(path, words.SETTINGS) else ""


def _around_a_member(address: str, amounts: Sequence[str], whereabouts: Whereabouts) -> str:
    """A field's bound protects that field. Any other value protects its whole class or mapping,
    since a framework may be what reads it."""
    (path, symbol), owner, name = split(address), scope_of(address), name_of(address)
    # The keys of a mapping have no outline of their own.
    while "." in owner and whereabouts.names_in(Place(path, owner)) is None:
        owner = owner.rpartition(".")[0]
    place, keys = whereabouts.of(f"{path}:{owner}.{name}"), symbol[len(owner) + 1 :].split(".")
    if place and whereabouts.has(place, keys):
        return symbol
    if place and whereabouts.has(place, keys[:-1]) and not _bounds_a_field(name, amounts):
        return scope_of(address)
    return ""


def _bounds_a_field(name: str, amounts: Sequence[str]) -> bool:
    """By a bound of its own, or by a named schema, which has no one amount."""
    has_a_schema = list(amounts) == [OPAQUE.text] and not ends_in(name, words.MOUNTS)
    return has_a_schema or any(side_of(role) for amount in amounts for role in roles_in(amount))
