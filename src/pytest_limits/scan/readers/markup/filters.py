"""What stands inside a template's own brackets: truncating filters, and a widget's bounds."""

import re
from collections.abc import Iterator

from pytest_limits.figures import address
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.readers.markup.fields import field_site
from pytest_limits.scan.readers.spans import Scalar, WrittenSite
from pytest_limits.scan.sites.site import Site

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


def sites_in(action: Scalar) -> Iterator[WrittenSite]:
    """``action`` is one ``{{ ... }}`` or ``{% ... %}``."""
    for cut in _CUT.finditer(action.text):
        yield _cut_site(action, cut)
    bounds = {bound[1]: action.piece(*bound.span(2)) for bound in _BOUND.finditer(action.text)}
    if bounds and _OF_FORM.search(action.text) and (widget := _WIDGET.search(action.text)):
        yield from field_site(widget[1].rpartition(".")[2], action.line, bounds)


def _cut_site(action: Scalar, cut: re.Match[str]) -> WrittenSite:
    amount = action.piece(*cut.span(cut.lastgroup or 0))
    subjects = _SUBJECT.findall(action.text, 0, cut.start())
    name = address.subject("".join(subjects[-1:]).replace("$", "").split("."))
    site = Site(
        f"template/{name}", action.piece(cut.start()).line, "markup",
        f"{'last' if cut['last'] else 'first'}={amount.text}",
        int(Trait.TRIVIAL if amount.text in ("0", "1") else 0), name.split(".")[::-1],
        unit=_UNITS.get(cut["filter"], "chars"),
    )  # fmt: skip
    return WrittenSite(site, [amount])
