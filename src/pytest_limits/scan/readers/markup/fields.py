"""The bounds of form fields: ``<input name="title" maxlength="80">``."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from html.parser import HTMLParser

from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import Name, Part, spell
from pytest_limits.figures.names import looks_constant
from pytest_limits.figures.roles import is_sign_check
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.readers.texts import name_in
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.strings import number_in

BOUNDS = ("min", "max", "minlength", "maxlength")

# On anything else, such as a progress bar or a chart, min and max are layout.
_FIELD = re.compile(r"input|textarea|select|field|slider|number|range|picker|stepper|spin")
_NAMING = ("name", "v-model", "bind:value", "formcontrolname", "id", "label")


def fields_in(markup: str) -> list[Site]:
    parser = _Fields()
    # The parser fails on a marked section, such as <![foo]>, that it does not know.
    parser.feed(markup.replace("<![", "<! "))
    parser.close()
    return parser.sites


def field_site(name: str, line: int, attributes: Mapping[str, str]) -> Iterator[Site]:
    written = {role: attributes.get(role, "").strip("{} \"'") for role in BOUNDS}
    constants = [each for each in written.values() if each.isidentifier() and looks_constant(each)]
    values = {role: Name(at) if at in constants else number_in(at) for role, at in written.items()}
    if parts := [Part(role, value) for role, value in values.items() if value]:
        traits = Trait.BOUNDED
        # Too large a number is refused later, with its place.
        with suppress(FigureError):
            chosen = [each for each in parts if not is_sign_check(each)]
            traits = (
                Trait.TRIVIAL
                if not chosen
                else traits | Trait.READ * (len(chosen) == len(constants))
            )
        yield Site(f"form/{name}", line, "markup", spell(parts), int(traits), [name], constants)


class _Fields(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.sites: list[Site] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {_plain(name): value or "" for name, value in attrs}
        if not _FIELD.search(tag):
            given = {name: value for name, value in given.items() if name not in ("min", "max")}
        name = next(filter(None, (name_in(given.get(each, "")) for each in _NAMING)), name_in(tag))
        written = self.get_starttag_text() or ""
        bound = re.search(r"(?i)\bm(?:in|ax)-?(?:length)?\s*=", written)
        line = self.getpos()[0] + written.count("\n", 0, bound.start() if bound else 0)
        self.sites += field_site(name, line, given)
        # Each branch of a template may give the same attribute.
        for role, value in ((_plain(at), value or "") for at, value in attrs):
            if role in BOUNDS and given.get(role, value) != value:
                self.sites += field_site(name, line, {role: value})


def _plain(attribute: str) -> str:
    """Vue binds with ``:max`` or ``v-bind:max``, and modifies with ``v-model.number``."""
    name = attribute.removeprefix("v-bind").removeprefix(":").partition(".")[0]
    return name.replace("-length", "length")
