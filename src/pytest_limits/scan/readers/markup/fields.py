"""The bounds of form fields: ``<input name="title" maxlength="80">``."""

import re
from collections.abc import Iterator, Mapping
from html.parser import HTMLParser
from itertools import filterfalse

from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import Name, Part, spell
from pytest_limits.figures.names import looks_constant
from pytest_limits.figures.roles import is_sign_check
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.readers.texts import Scalar, WrittenSite, name_in
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.strings import number_in

_LENGTHS = ("minlength", "maxlength")
BOUNDS = ("min", "max", *_LENGTHS)

# On anything else, such as a progress bar or a chart, min and max are layout.
_FIELD = re.compile(r"input|textarea|select|field|slider|number|range|picker|stepper|spin")
_NAMING = ("name", "v-model", "bind:value", "formcontrolname", "id", "label")
_MIN_OR_MAX = re.compile(r"(?i)min|max")
_BOUND = re.compile(r"(?i)\bm(?:in|ax)-?(?:length)?\s*=")
_BOUND_NAME = re.compile(r"""(?i)(?<![^\s:"'])m(?:in|ax)(?:-?length)?(?=(?:\.\w+)*\s*=)""")
_Bound = tuple[str, Scalar]


def fields_in(markup: str, blanked: str) -> list[WrittenSite]:
    """Neither holds a template's actions. Only ``blanked`` still has the file's own columns."""
    names = (Scalar(text, 1).pieces(_BOUND_NAME) for text in (markup, blanked))
    parser = _Fields(dict(zip(*names, strict=False)))
    # The parser fails on a marked section, such as <![foo]>, that it does not know.
    parser.feed(markup.replace("<![", "<! "))
    parser.close()
    return parser.sites


def field_site(name: str, line: int, bounds: Mapping[str, Scalar]) -> Iterator[WrittenSite]:
    texts = {role: bounds[role].text.strip("{} \"'") for role in BOUNDS if role in bounds}
    constants = [text for text in texts.values() if text.isidentifier() and looks_constant(text)]
    read = (Name(text) if text in constants else number_in(text) for text in texts.values())
    if parts := [Part(role, value) for role, value in zip(texts, read, strict=True) if value]:
        traits = int(_traits(parts, constants))
        site = Site(f"form/{name}", line, "markup", spell(parts), traits, [name], constants)
        values = [bounds[part.role]._replace(text=texts[part.role].strip()) for part in parts]
        yield WrittenSite(site, values)


def _traits(parts: list[Part], constants: list[str]) -> Trait:
    try:
        chosen = list(filterfalse(is_sign_check, parts))
    except FigureError:
        return Trait.BOUNDED  # Too large a number is refused later, with its line.
    if not chosen:
        return Trait.TRIVIAL
    return Trait.BOUNDED | Trait.READ if len(chosen) == len(constants) else Trait.BOUNDED


class _Fields(HTMLParser):
    def __init__(self, in_file: Mapping[Scalar, Scalar]) -> None:
        """``in_file`` says, for the name of each bound, where the file itself has it."""
        super().__init__()
        self._in_file = in_file
        self.sites: list[WrittenSite] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        text = self.get_starttag_text() or ""
        if not _MIN_OR_MAX.search(text):
            return
        first_bound = _BOUND.search(text)
        written = Scalar(text, *self.getpos())
        line = written.piece(first_bound.start() if first_bound else 0).line
        attributes = [(_plain(name), value or "") for name, value in attrs]
        names = (name_in(dict(attributes).get(attribute, "")) for attribute in _NAMING)
        name = next(filter(None, names), name_in(tag))
        bounds = list(self._bounds(tag, written, attributes))
        last = dict(bounds)
        self.sites += field_site(name, line, last)
        # Each branch of a template may give the same attribute.
        for role, value in bounds:
            if value.text != last[role].text:
                self.sites += field_site(name, line, {role: value})

    def _bounds(self, tag: str, written: Scalar, pairs: list[tuple[str, str]]) -> Iterator[_Bound]:
        roles = BOUNDS if _FIELD.search(tag) else _LENGTHS
        names = written.pieces(_BOUND_NAME)
        for role, value in pairs:
            if role in roles:
                name = next((name for name in names if _plain(name.text.lower()) == role), written)
                yield role, self._in_file.get(name, name)._replace(text=value)


def _plain(attribute: str) -> str:
    """Vue binds with ``:max`` or ``v-bind:max``, and modifies with ``v-model.number``."""
    name = attribute.removeprefix("v-bind").removeprefix(":").partition(".")[0]
    return name.replace("-length", "length")
