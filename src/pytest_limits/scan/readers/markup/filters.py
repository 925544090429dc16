"""What stands inside a template's own brackets: truncating filters, and a widget's bounds."""

from __future__ import annotations

import re
from collections.abc import Iterator

from pytest_limits.figures.traits import Trait
from pytest_limits.scan.readers.markup.fields import field_site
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
_UNITS = {"truncatewords": "words", "truncatewords_html": "words"}


def sites_in(action: str, line: int) -> Iterator[Site]:
    """``action`` is one ``{{ ... }}`` or ``{% ... %}``, and begins on ``line``."""
    for cut in _CUT.finditer(action):
        amount = cut[cut.lastgroup or 0]
        subjects = _SUBJECT.findall(action, 0, cut.start())
        name = ".".join("".join(subjects[-1:]).replace("$", "").split(".")[-3:]) or "value"
        yield Site(
            f"template/{name}", line + action.count("\n", 0, cut.start()), "markup",
            f"{'last' if cut['last'] else 'first'}={amount}",
            int(Trait.TRIVIAL if amount in ("0", "1") else 0), name.split(".")[::-1],
            unit=_UNITS.get(cut["filter"], "chars") if cut["filter"] else "",
        )  # fmt: skip
    widget = _WIDGET.search(action)
    if widget and ("form" in action or "field" in action):
        yield from field_site(widget[1].rpartition(".")[2], line, dict(_BOUND.findall(action)))
