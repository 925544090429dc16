"""The bounds of form fields: ``<input name="title" maxlength="80">``."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from html.parser import HTMLParser

from pytest_limits.figures.expression import Part, spell
from pytest_limits.figures.roles import is_sign_check
from pytest_limits.figures.traits import Trait
from pytest_limits.readers.texts import name_in
from pytest_limits.sites.site import Site
from pytest_limits.sites.strings import number_in

BOUNDS = ("min", "max", "minlength", "maxlength")

# On anything else, such as a progress bar or a chart, min and max are layout.
_FIELD = re.compile(r"input|textarea|select|field|slider|number|range|picker|stepper|spin")
_NAMING = ("name", "v-model", "bind:value", "formcontrolname", "id", "label")


def fields_in(markup: str) -> list[Site]:
    parser = _Fields()
    parser.feed(markup)
    parser.close()
    return parser.sites


def field_site(name: str, line: int, attributes: Mapping[str, str]) -> Iterator[Site]:
    numbers = {role: number_in(attributes.get(role, "").strip("{} \"'")) for role in BOUNDS}
    if parts := [Part(role, number) for role, number in numbers.items() if number]:
        traits = Trait.TRIVIAL if all(map(is_sign_check, parts)) else Trait.BOUNDED
        yield Site(f"form/{name}", line, "markup", spell(parts), int(traits), [name])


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


def _plain(attribute: str) -> str:
    """Vue binds with ``:max`` or ``v-bind:max``, and modifies with ``v-model.number``."""
    name = attribute.removeprefix("v-bind").removeprefix(":").partition(".")[0]
    return name.replace("-length", "length")
