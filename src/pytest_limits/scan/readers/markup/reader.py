"""Read HTML, a Django or Jinja template, or a Vue or Svelte component."""

import re
from collections.abc import Iterator
from importlib import import_module

from pytest_limits.figures import address
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.readers.marks import MARKER
from pytest_limits.scan.readers.markup.fields import field_site, fields_in
from pytest_limits.scan.readers.markup.scripts import only_scripts, without_scripts
from pytest_limits.scan.readers.texts import Scalar, WrittenSite, blank, contents_of, text_of
from pytest_limits.scan.sites.site import Contents, Site

_COMMENT = re.compile(
    r"(?s)<!--((?:(?!<!--).)*?)-->|\{#(?!if|each|await|key|snippet)((?:(?!\{#).)*?)#\}"
    r"|\{% *comment\b[^%]*%\}(.*?)\{% *endcomment *%\}"
)
_NO_CODE = re.compile(r"(?:<!--.*-->|\{#.*#\})?\s*$")
_ACTION = re.compile(r"(?s)\{\{(?:(?!\{\{).)*?\}\}|\{%(?:(?!\{%).)*?%\}")
# Svelte's {title.slice(0, 40)}, and Vue's v-for="row in rows.slice(0, 5)".
_EXPRESSION = re.compile(r"""\{[^{}\n]*\}|(?<=v-for=")[^"]*""")
# Svelte's on:input={() => n > 1} would end its tag early, but max={5} must stay.
_HANDLER = re.compile(r"(?<==)\{(?![\d. -]+\})(?:[^{}]|\{[^{}]*\})*\}")
_MAY_HAVE_FIELD = re.compile(r"(?i)m(?:in|ax)-?(?:length)?\s*=")

_CUT = re.compile(
    r"""\|\s*(?P<filter>truncate\w*|urlizetrunc)\s*[:(]\s*(?:length\s*=\s*)?["']?(?P<first>\d+)
    | \|\s*slice\s*:\s*["'](?:0?:(?P<until>\d+)|(?P<alone>\d+)|-(?P<last>\d+):)["']
    | \[0?:(?P<indexed>\d+)\]
    | \.(?:slice|substring|substr)\(\s*0\s*,\s*(?P<called>\d+)\s*\)""",
    re.VERBOSE,
)
_SUBJECT = re.compile(r"(?:\bin\s+|=\s*|^[{%\s#-]*(?:if\s+|each\s+)?)\(?([A-Za-z_$][\w.]*)")
_WIDGET = re.compile(r"""(?:render_field[\s(]+|^[{\s-]*)([A-Za-z_][\w.]*)""")
_BOUND = re.compile(r"""(?<![\w-])(m(?:in|ax)(?:length)?)["']?\s*[=:]\s*["']?(-?[\d.]+)""")
_OF_FORM = re.compile("form|field")
# By filter. A slice has none, and may cut a list as well as a text.
_UNITS = {None: "", "truncatewords": "words", "truncatewords_html": "words"}


def read(source: bytes, format: str, isolated: bool) -> Contents:
    is_component = format == "component"
    text = text_of(without_scripts(source) if is_component else source)
    comments = [
        (text.count("\n", 0, comment.start()) + 1, comment[comment.lastindex or 0].strip())
        for comment in _COMMENT.finditer(text)
        if MARKER in comment[0]
    ]
    markup = contents_of(_sites(_COMMENT.sub(blank, text), is_component), text, comments, _NO_CODE)
    code, suffix = only_scripts(source) if is_component else (b"", "")
    if not code.strip():
        return markup
    reader = import_module("pytest_limits.scan.readers.typescript.reader")
    sightings, marks, definitions = reader.read(code, suffix, isolated)
    return Contents(sightings + markup.sightings, marks + markup.marks, definitions)


def _sites(text: str, is_component: bool) -> Iterator[WrittenSite]:
    for action in Scalar(text, 1).pieces(_EXPRESSION if is_component else _ACTION):
        yield from _of_action(action)
    if _MAY_HAVE_FIELD.search(text):
        code, stand_in = (_HANDLER, _emptied) if is_component else (_ACTION, _default)
        yield from fields_in(code.sub(stand_in, text), code.sub(blank, text))


def _emptied(handler: re.Match[str]) -> str:
    return '"{}"'.format(re.sub(r"[^\w.\n]", " ", handler[0]))


def _default(action: re.Match[str]) -> str:
    """``maxlength="{{ size|default:80 }}"`` leaves 80."""
    default = re.search(r"""\|\s*default[:(]["']?(\d+)""", action[0])
    return (default[1] if default else " ") + "\n" * action[0].count("\n")


def _of_action(action: Scalar) -> Iterator[WrittenSite]:
    """The truncating filters and a widget's bounds in one ``{{ ... }}`` or ``{% ... %}``."""
    for cut in _CUT.finditer(action.text):
        amount = action.piece(*cut.span(cut.lastgroup or 0))
        subjects = _SUBJECT.findall(action.text, 0, cut.start())
        name = address.subject("".join(subjects[-1:]).replace("$", "").split("."))
        site = Site(
            f"template/{name}", action.piece(cut.start()).line, "markup",
            f"{'last' if cut['last'] else 'first'}={amount.text}",
            int(Trait.TRIVIAL if amount.text in ("0", "1") else 0), name.split(".")[::-1],
            unit=_UNITS.get(cut["filter"], "chars"),
        )  # fmt: skip
        yield WrittenSite(site, [amount])
    bounds = {bound[1]: action.piece(*bound.span(2)) for bound in _BOUND.finditer(action.text)}
    if bounds and _OF_FORM.search(action.text) and (widget := _WIDGET.search(action.text)):
        yield from field_site(widget[1].rpartition(".")[2], action.line, bounds)
