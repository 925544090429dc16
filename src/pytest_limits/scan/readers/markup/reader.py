"""Read HTML, a Django or Jinja template, or a Vue or Svelte component."""

import re
from collections.abc import Iterator
from importlib import import_module

from pytest_limits.scan.readers.marks import reason_in
from pytest_limits.scan.readers.markup import filters
from pytest_limits.scan.readers.markup.fields import fields_in
from pytest_limits.scan.readers.markup.scripts import only_scripts, without_scripts
from pytest_limits.scan.readers.spans import Scalar, WrittenSite
from pytest_limits.scan.readers.texts import blank, contents_of, text_of
from pytest_limits.scan.sites.site import Contents

_COMMENT = re.compile(
    r"(?s)<!--((?:(?!<!--).)*?)-->|\{#(?!if|each|await|key|snippet)((?:(?!\{#).)*?)#\}"
    r"|\{% *comment\b[^%]*%\}(.*?)\{% *endcomment *%\}"
)
_OPENING = re.compile(r"(?:<!--.*-->|\{#.*#\})\s*$")
_ACTION = re.compile(r"(?s)\{\{(?:(?!\{\{).)*?\}\}|\{%(?:(?!\{%).)*?%\}")
# Svelte's {title.slice(0, 40)}, and Vue's v-for="row in rows.slice(0, 5)".
_EXPRESSION = re.compile(r"""\{[^{}\n]*\}|(?<=v-for=")[^"]*""")
# Svelte's on:input={() => n > 1} would end its tag early, but max={5} must stay.
_HANDLER = re.compile(r"(?<==)\{(?![\d. -]+\})(?:[^{}]|\{[^{}]*\})*\}")
_MAY_HAVE_FIELD = re.compile(r"(?i)m(?:in|ax)-?(?:length)?\s*=")


def read(source: bytes, format: str, isolated: bool) -> Contents:
    if format != "component":
        return _markup(text_of(source), is_component=False)
    markup = _markup(text_of(without_scripts(source)), is_component=True)
    code, suffix = only_scripts(source)
    if not code.strip():
        return markup
    reader = import_module("pytest_limits.scan.readers.typescript.reader")
    sightings, marks, definitions = reader.read(code, suffix, isolated)
    return Contents(sightings + markup.sightings, marks + markup.marks, definitions)


def _markup(text: str, *, is_component: bool) -> Contents:
    reasons = {
        text.count("\n", 0, comment.start()) + 1: reason
        for comment in _COMMENT.finditer(text)
        if (reason := reason_in(f"# {comment[comment.lastindex or 0].strip()}")) is not None
    }
    return contents_of(_sites(_COMMENT.sub(blank, text), is_component), text, reasons, _OPENING)


def _sites(text: str, is_component: bool) -> Iterator[WrittenSite]:
    for action in Scalar(text, 1).pieces(_EXPRESSION if is_component else _ACTION):
        yield from filters.sites_in(action)
    if _MAY_HAVE_FIELD.search(text):
        code, stand_in = (_HANDLER, _emptied) if is_component else (_ACTION, _default)
        yield from fields_in(code.sub(stand_in, text), code.sub(blank, text))


def _emptied(handler: re.Match[str]) -> str:
    return '"{}"'.format(re.sub(r"[^\w.\n]", " ", handler[0]))


def _default(action: re.Match[str]) -> str:
    """``maxlength="{{ size|default:80 }}"`` leaves 80."""
    default = re.search(r"""\|\s*default[:(]["']?(\d+)""", action[0])
    return (default[1] if default else " ") + "\n" * action[0].count("\n")
