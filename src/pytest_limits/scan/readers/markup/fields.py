"""The bounds of form fields: ``<input name="title" maxlength="80">``."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, filterfalse

from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import UNKNOWN, Name, Part, Series, spell
from pytest_limits.figures.names import looks_constant
from pytest_limits.figures.roles import is_sign_check
from pytest_limits.figures.tokens import may_be_secret
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.readers.config.spellings import numbers_in
from pytest_limits.scan.readers.config.values import MAX_NUMBERS_IN_A_FIGURE
from pytest_limits.scan.readers.texts import Scalar, WrittenSite, name_in
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.strings import length_bounds, number_in

_LENGTHS = ("minlength", "maxlength")
_ROLES = ("min", "max", *_LENGTHS)
# On anything else, such as a progress bar or a chart, min and max are layout.
_FIELD = re.compile(r"input|textarea|select|field|slider|number|range|picker|stepper|spin")
_NAMING = ("name", "v-model", "bind:value", "formcontrolname", "id", "label")

# A tag ends at the next one if it is not closed, so no text is searched twice.
_TAG = re.compile(r"""<([A-Za-z][^\s/<>]*+)((?:=\s*+"[^"]*+"|=\s*+'[^']*+'|[^<>])*+)""")
_ATTRIBUTE = re.compile(r"""([^\s"'=/]++)(?:\s*+=\s*+("[^"]*+"|'[^']*+'|[^\s/]++))?""")
_ANY_BOUND = re.compile(r"(?i)min|max|pattern")
_REPEAT = re.compile(r"(?<!\\)\{[0-9]*+,[0-9]*+\}")


def fields_in(markup: str, file: Scalar) -> Iterator[WrittenSite]:
    """``markup`` is the file's text with a stand-in of the same length for each action."""
    for tag in _TAG.finditer(markup):
        if _ANY_BOUND.search(tag[2]):
            found = (one for one in _ATTRIBUTE.finditer(markup, *tag.span(2)) if one[2])
            attributes = [(_plain(one[1]), Scalar(one[2], one.start(2))) for one in found]
            yield from _of_tag(tag[1].lower(), attributes, file)


def _plain(attribute: str) -> str:
    """Vue binds with ``:max`` or ``v-bind:max``, and modifies with ``v-model.number``."""
    name = attribute.lower().removeprefix("v-bind").removeprefix(":").partition(".")[0]
    return name.replace("-length", "length")


def _of_tag(tag: str, attributes: list[tuple[str, Scalar]], file: Scalar) -> Iterator[WrittenSite]:
    last = dict(attributes)
    texts = (last[attribute].unquoted().text for attribute in _NAMING if attribute in last)
    name = next(filter(None, map(name_in, filterfalse(may_be_secret, texts))), name_in(tag))
    roles = _ROLES if _FIELD.search(tag) else _LENGTHS
    yield from field_site(name, {role: last[role] for role in roles if role in last})
    for role, value in attributes:
        written = file.piece(value.start, value.end)
        if role == "pattern":
            yield from _of_pattern(name, written)
        elif role in roles and not number_in(_bare(value).text):
            yield from _unknown_bound(name, written)
        elif role in roles and value.text != last[role].text:
            # Each branch of a template may give the same attribute.
            yield from field_site(name, {role: value})


def _bare(value: Scalar) -> Scalar:
    return value.stripped("{} \n\"'")


def field_site(name: str, bounds: Mapping[str, Scalar]) -> Iterator[WrittenSite]:
    given = {role: _bare(bounds[role]) for role in _ROLES if role in bounds}
    texts = [value.text for value in given.values()]
    constants = [text for text in texts if text.isidentifier() and looks_constant(text)]
    read = (Name(text) if text in constants else number_in(text) for text in texts)
    if parts := [Part(role, value) for role, value in zip(given, read, strict=True) if value]:
        traits = int(_traits(parts, constants))
        site = Site(f"form/{name}", 0, "markup", spell(parts), traits, [name], constants)
        yield WrittenSite(site, [given[part.role] for part in parts])


def _traits(parts: list[Part], constants: list[str]) -> Trait:
    try:
        chosen = list(filterfalse(is_sign_check, parts))
    except FigureError:
        return Trait.BOUNDED  # Too large a number is refused later, with its line.
    if not chosen:
        return Trait.TRIVIAL
    return Trait.BOUNDED | Trait.READ if len(chosen) == len(constants) else Trait.BOUNDED


def _of_pattern(name: str, pattern: Scalar) -> Iterator[WrittenSite]:
    for repeat in pattern.pieces(_REPEAT):
        for bounds in length_bounds(repeat.text):
            parts = [Part(*bound) for bound in bounds]
            traits = int(_traits(parts, []))
            site = Site(f"form/{name}.pattern", 0, "markup", spell(parts), traits, [name])
            yield WrittenSite(site, [repeat])


def _unknown_bound(name: str, value: Scalar) -> Iterator[WrittenSite]:
    """``max="{{ seats|add:5 }}"`` is guarded by its numbers. In ``size - 1`` none was chosen."""
    numbers = numbers_in(value)[:MAX_NUMBERS_IN_A_FIGURE]
    if any(written.text.lstrip("-") not in ("0", "1") for written, _ in numbers):
        figure = spell([Part(UNKNOWN, Series(tuple(chain(*(terms for _, terms in numbers)))))])
        site = Site(f"form/{name}", 0, "markup", figure, int(Trait.BOUNDED), [name])
        yield WrittenSite(site, [written for written, _ in numbers])
