"""Read HTML, a Django or Jinja template, or a Vue or Svelte component."""

import re
from collections.abc import Iterator

from pytest_limits.figures import address, words
from pytest_limits.figures.names import is_bound
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.readers import language, texts
from pytest_limits.scan.readers.config.named_values import named_values
from pytest_limits.scan.readers.config.templating import FILLER
from pytest_limits.scan.readers.config.values import sites_for
from pytest_limits.scan.readers.marks import MARKER
from pytest_limits.scan.readers.markup.fields import field_site, fields_in
from pytest_limits.scan.readers.markup.scripts import only_scripts, without_scripts
from pytest_limits.scan.readers.texts import DIGIT, Scalar, WrittenSite, blanked
from pytest_limits.scan.sites.site import Contents, Site

# Each of these matches from its opening on, closed or not, so no text is searched twice.
_COMMENT = re.compile(r"""(?sx)
      <!--((?:(?!<!--|-->).)*+)(?P<html>-->)?
    | \{\#(?!if|each|await|key|snippet)((?:(?!\{\#|\#\}|<!--).)*+)(?P<jinja>\#\})?
    | \{%\ *comment\b[^%]*+%\}((?:(?!\{%\ *(?:end)?comment).)*+)(?P<django>\{%\ *endcomment\ *%\})?
""")
_NO_CODE = re.compile(r"(?:<!--.*-->|\{#.*#\})?\s*$")
_ACTION = re.compile(r"(?s)\{\{(?:(?!\{\{|\}\}).)*+\}\}|\{%(?:(?!\{%|%\}).)*+%\}")
# Svelte's {title.slice(0, 40)}, and Vue's v-for="row in rows.slice(0, 5)".
_EXPRESSION = re.compile(r"""\{[^{}\n]*+\}|(?<=v-for=")[^"]*+""")
# Svelte's on:input={() => n > 1} would end its tag early, but max={5} must stay.
_HANDLER = re.compile(r"(?<==)\{(?![\d. -]++\})(?:[^{}]|\{[^{}]*+\})*+\}")
_DEFAULT = re.compile(r"""\{\{[^|\d]*+\|\s*+default[:(]["']?(\d++)\D*+$""")

_CUT = re.compile(r"""(?x)
      \|\s*+(?P<filter>truncate\w*+|urlizetrunc)\s*+[:(]\s*+(?:length\s*+=\s*+)?["']?(?P<first>\d+)
    | \|\s*slice\s*:\s*["'](?:0?:(?P<until>\d+)|(?P<alone>\d+)|-(?P<last>\d+):)["']
    | \[0?:(?P<indexed>\d+)\]
    | \.(?:slice|substring|substr)\(\s*0\s*,\s*(?P<called>\d+)\s*\)
""")
_SUBJECT = re.compile(r"(?:\bin\s+|=\s*|^[{%\s#-]*(?:if\s+|each\s+)?)\(?([A-Za-z_$][\w.]*)")
_WIDGET = re.compile(r"""(?:render_field[\s(]++|^[{\s-]*+)([A-Za-z_][\w.]*)""")
_ARGUMENT = re.compile(r"""(?<![\w-])(m(?:in|ax)(?:length)?)["']?\s*[=:]\s*["']?(-?[\d.]+)""")
_OF_FORM = re.compile("form|field")
# By filter. A slice has none, and may cut a list as well as a text.
_UNITS = {None: "", "truncatewords": "words", "truncatewords_html": "words"}

MAX_SUBJECT_CHARS = 200
_MAY_NAME_A_BOUND = re.compile("|".join(sorted(words.BOUNDS)))
_LINE = re.compile(r"(?m)^(?![ \t]*+(?://|#|/?\*)).+")


def read(source: bytes, format: str, isolated: bool) -> Contents:
    is_component = format == "component"
    whole = Scalar(texts.text_of(without_scripts(source) if is_component else source))
    comments = [found for found in _COMMENT.finditer(whole.text) if found.lastgroup]
    file = whole.without(whole.piece(*found.span()) for found in comments)
    sites = list(_sites(file, is_component))
    sites += _named_bounds(file.without(value for _, values in sites for value in values))
    marks = [
        Scalar(found[(found.lastindex or 0) - 1].strip(), found.start())
        for found in comments
        if MARKER in found[0]
    ]
    markup = texts.contents_of(
        texts.accounted_for(sites, file, "markup"), whole.text, marks, _NO_CODE
    )
    code, suffix = only_scripts(source) if is_component else (b"", "")
    if not code.strip():
        return markup
    script = language.read(f"script{suffix}", code, isolated=isolated)
    return script._replace(
        sightings=script.sightings + markup.sightings, marks=script.marks + markup.marks
    )


def _sites(file: Scalar, is_component: bool) -> Iterator[WrittenSite]:
    for action in file.pieces(_EXPRESSION if is_component else _ACTION):
        yield from _of_action(action) if DIGIT.search(action.text) else ()
    code, stand_in = (_HANDLER, _emptied) if is_component else (_ACTION, _default)
    yield from fields_in(code.sub(stand_in, file.text), file)


def _emptied(handler: re.Match[str]) -> str:
    return '"{}"'.format(re.sub(r"[^\w.\n]", " ", handler[0][1:-1]))


def _default(action: re.Match[str]) -> str:
    """``maxlength="{{ size|default:80 }}"`` leaves 80, where it stands."""
    if default := _DEFAULT.match(text := action[0]):
        return blanked(text[: default.start(1)]) + default[1] + blanked(text[default.end(1) :])
    return blanked(text, FILLER if text.startswith("{{") else " ")


def _of_action(action: Scalar) -> Iterator[WrittenSite]:
    """The truncating filters and a widget's bounds in one ``{{ ... }}`` or ``{% ... %}``."""
    for cut in _CUT.finditer(action.text):
        amount = action.piece(*cut.span(cut.lastgroup or 0))
        subjects = _SUBJECT.findall(action.text, cut.start() - MAX_SUBJECT_CHARS, cut.start())
        name = address.subject("".join(subjects[-1:]).replace("$", "").split("."))
        site = Site(
            f"template/{name}", 0, "markup", f"{'last' if cut['last'] else 'first'}={amount.text}",
            int(Trait.TRIVIAL if amount.text in ("0", "1") else 0), name.split(".")[::-1],
            unit=_UNITS.get(cut["filter"], "chars"),
        )  # fmt: skip
        yield WrittenSite(site, [amount])
    bounds = {bound[1]: action.piece(*bound.span(2)) for bound in _ARGUMENT.finditer(action.text)}
    if bounds and _OF_FORM.search(action.text) and (widget := _WIDGET.search(action.text)):
        yield from field_site(widget[1].rpartition(".")[2], bounds)


def _named_bounds(rest: Scalar) -> list[WrittenSite]:
    """``data-max-files="5"``, or ``timeout: 3000`` in a page's own script."""
    lines = (line for line in rest.pieces(_LINE) if DIGIT.search(line.text))
    likely = (line for line in lines if _MAY_NAME_A_BOUND.search(line.text.lower()))
    found: dict[Scalar, WrittenSite] = {}
    for name, value, comparison in (named for line in likely for named in named_values(line)):
        own = name.rpartition(".")[2]
        if is_bound(own) and own.lower() not in words.EXTREMES and value.text not in ("0", "1"):
            for site, values in sites_for((own,), value, role=comparison):
                if not site.has(Trait.WITHHELD):
                    site = site._replace(symbol=f"text/{site.symbol}", shape="markup", traits=0)
                    found.setdefault(value, WrittenSite(site, values))
    return list(found.values())
