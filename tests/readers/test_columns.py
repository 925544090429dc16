"""Where a value's text occurs twice on its line, the span is on the one that is the value."""

import re

import pytest

from pytest_limits.figures.traits import Trait
from pytest_limits.scan.readers.language import read


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("a.env", "WAIT-5=«5»"),
        ("Procfile", "web-5: a --wait «5»"),
        ("nginx.conf", "proxy_cache_path /a max-5=«5»;"),
        ("a.yaml", "command: |\n  a 5\n  b 5 --wait «5» 5"),
        ("a.yaml", "5-a: {env: [WAIT.5.A=«5»]}"),
        ("a.yaml", "wait:\n  {{ a }}\n  - «5»"),
        ("nginx.conf", "# A comment.\nlocation /5 { send_timeout «5»; }"),
        ("a.html", "{{ a 8\n  8|truncate(«8») 8 }}"),
        ("a.html", "8 {{ a|truncate(«8») }}"),
        ("a.html", '<meter min="9" maxlength="«9»">'),
    ],
)
def test_a_span_passes_over_the_same_text_in_a_key_or_a_longer_number(path, marked):
    found = read(path, re.sub("[«»]", "", marked).encode(), isolated=True).sightings
    sightings = [sighting for sighting in found if not sighting.site.has(Trait.WITHHELD)]
    spans = [(span.line, span.column) for sighting in sightings for span in sighting.spans]
    lines = enumerate(marked.split("\n"), 1)
    assert spans == [(number, line.index("«") + 1) for number, line in lines if "«" in line]
