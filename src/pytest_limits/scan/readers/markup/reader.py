"""Read HTML, a Django or Jinja template, or a Vue or Svelte component."""

import re
from collections.abc import Iterator, Mapping
from html.parser import HTMLParser
from itertools import filterfalse

from pytest_limits.errors import FigureError
from pytest_limits.figures import address
from pytest_limits.figures.expression import Name, Part, spell
from pytest_limits.figures.names import looks_constant
from pytest_limits.figures.roles import is_sign_check
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.readers import language, texts
from pytest_limits.scan.readers.marks import MARKER
from pytest_limits.scan.readers.markup.scripts import only_scripts, without_scripts
from pytest_limits.scan.readers.texts import Scalar, WrittenSite, blank, contents_of, name_in
from pytest_limits.scan.sites.site import Contents, Site
from pytest_limits.scan.sites.strings import number_in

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

_CUT = re.compile(r"""(?x)
      \|\s*(?P<filter>truncate\w*|urlizetrunc)\s*[:(]\s*(?:length\s*=\s*)?["']?(?P<first>\d+)
    | \|\s*slice\s*:\s*["'](?:0?:(?P<until>\d+)|(?P<alone>\d+)|-(?P<last>\d+):)["']
    | \[0?:(?P<indexed>\d+)\]
    | \.(?:slice|substring|substr)\(\s*0\s*,\s*(?P<called>\d+)\s*\)
""")
_SUBJECT = re.compile(r"(?:\bin\s+|=\s*|^[{%\s#-]*(?:if\s+|each\s+)?)\(?([A-Za-z_$][\w.]*)")
_WIDGET = re.compile(r"""(?:render_field[\s(]+|^[{\s-]*)([A-Za-z_][\w.]*)""")
_ARGUMENT = re.compile(r"""(?<![\w-])(m(?:in|ax)(?:length)?)["']?\s*[=:]\s*["']?(-?[\d.]+)""")
_OF_FORM = re.compile("form|field")
# By filter. A slice has none, and may cut a list as well as a text.
_UNITS = {None: "", "truncatewords": "words", "truncatewords_html": "words"}

_LENGTHS = ("minlength", "maxlength")
_ROLES = ("min", "max", *_LENGTHS)

# On anything else, such as a progress bar or a chart, min and max are layout.
_FIELD = re.compile(r"input|textarea|select|field|slider|number|range|picker|stepper|spin")
_NAMING = ("name", "v-model", "bind:value", "formcontrolname", "id", "label")
_MIN_OR_MAX = re.compile(r"(?i)min|max")
_ANY_BOUND = re.compile(r"(?i)\bm(?:in|ax)-?(?:length)?(?:\.\w+)*\s*=")
_BOUND_NAME = re.compile(r"""(?i)(?<![^\s:"'])m(?:in|ax)(?:-?length)?(?=(?:\.\w+)*\s*=)""")
_Bound = tuple[str, Scalar]


def read(source: bytes, format: str, isolated: bool) -> Contents:
    is_component = format == "component"
    text = texts.text_of(without_scripts(source) if is_component else source)
    comments = [
        (text.count("\n", 0, comment.start()) + 1, comment[comment.lastindex or 0].strip())
        for comment in _COMMENT.finditer(text)
        if MARKER in comment[0]
    ]
    markup = contents_of(_sites(_COMMENT.sub(blank, text), is_component), text, comments, _NO_CODE)
    code, suffix = only_scripts(source) if is_component else (b"", "")
    if not code.strip():
        return markup
    script = language.read(f"script{suffix}", code, isolated=isolated)
    return script._replace(
        sightings=script.sightings + markup.sightings, marks=script.marks + markup.marks
    )


def _sites(text: str, is_component: bool) -> Iterator[WrittenSite]:
    for action in Scalar(text, 1).pieces(_EXPRESSION if is_component else _ACTION):
        yield from _of_action(action)
    if _ANY_BOUND.search(text):
        code, stand_in = (_HANDLER, _emptied) if is_component else (_ACTION, _default)
        yield from _Fields(code.sub(stand_in, text), code.sub(blank, text)).sites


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
    bounds = {bound[1]: action.piece(*bound.span(2)) for bound in _ARGUMENT.finditer(action.text)}
    if bounds and _OF_FORM.search(action.text) and (widget := _WIDGET.search(action.text)):
        yield from _field_site(widget[1].rpartition(".")[2], action.line, bounds)


def _field_site(name: str, line: int, bounds: Mapping[str, Scalar]) -> Iterator[WrittenSite]:
    given = {role: bounds[role].text.strip("{} \"'") for role in _ROLES if role in bounds}
    constants = [text for text in given.values() if text.isidentifier() and looks_constant(text)]
    read = (Name(text) if text in constants else number_in(text) for text in given.values())
    if parts := [Part(role, value) for role, value in zip(given, read, strict=True) if value]:
        traits = int(_traits(parts, constants))
        site = Site(f"form/{name}", line, "markup", spell(parts), traits, [name], constants)
        values = [bounds[part.role]._replace(text=given[part.role].strip()) for part in parts]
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
    """The bounds of form fields: ``<input name="title" maxlength="80">``."""

    def __init__(self, markup: str, blanked: str) -> None:
        """Neither holds a template's actions. Only ``blanked`` still has the file's own columns."""
        super().__init__()
        self.sites: list[WrittenSite] = []
        names = (Scalar(text, 1).pieces(_BOUND_NAME) for text in (markup, blanked))
        self._in_file = dict(zip(*names, strict=False))  # Where the file has each bound's name.
        # The parser fails on a marked section, such as <![foo]>, that it does not know.
        self.feed(markup.replace("<![", "<! "))
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        text = self.get_starttag_text() or ""
        if not _MIN_OR_MAX.search(text):
            return
        first_bound = _ANY_BOUND.search(text)
        written = Scalar(text, *self.getpos())
        line = written.piece(first_bound.start() if first_bound else 0).line
        attributes = [(_plain(name), value or "") for name, value in attrs]
        names = (name_in(dict(attributes).get(attribute, "")) for attribute in _NAMING)
        name = next(filter(None, names), name_in(tag))
        bounds = list(self._bounds(tag, written, attributes))
        last = dict(bounds)
        self.sites += _field_site(name, line, last)
        # Each branch of a template may give the same attribute.
        for role, value in bounds:
            if value.text != last[role].text:
                self.sites += _field_site(name, line, {role: value})

    def _bounds(self, tag: str, written: Scalar, pairs: list[tuple[str, str]]) -> Iterator[_Bound]:
        roles = _ROLES if _FIELD.search(tag) else _LENGTHS
        names = written.pieces(_BOUND_NAME)
        for role, value in pairs:
            if role in roles:
                name = next((name for name in names if _plain(name.text.lower()) == role), written)
                yield role, self._in_file.get(name, name)._replace(text=value)


def _plain(attribute: str) -> str:
    """Vue binds with ``:max`` or ``v-bind:max``, and modifies with ``v-model.number``."""
    name = attribute.removeprefix("v-bind").removeprefix(":").partition(".")[0]
    return name.replace("-length", "length")
