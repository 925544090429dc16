"""A site's spans cut its figure out of the source, part by part."""

import re
from pathlib import Path

import pytest

from pytest_limits.scan.readers import language

EXAMPLES = sorted((Path(__file__).parents[1] / "examples").glob("*.txt"))


def excerpts(source, path="a.py", encoding="utf-8"):
    """For each site, the text of each of its spans."""
    starts = [None, 0, *(newline.end() for newline in re.finditer("\n", source))]
    return [
        [
            source[starts[line] + column - 1 : starts[end_line] + end_column - 1]
            for line, column, end_line, end_column in sighting.spans
        ]
        for sighting in language.read(path, source.encode(encoding), isolated=True).sightings
    ]


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("TTL = 15 * 60", ["15 * 60"]),
        ("TTL = -(1 + 2) * 60", ["-(1 + 2) * 60"]),
        ("TTL = (15 *\n    60)", ["15 *\n    60"]),
        ("TTL = timedelta(minutes=5)", ["timedelta(minutes=5)"]),
        ("TTL = timedelta(\n    minutes=5,\n)", ["5"]),
        ("MAX_ROWS = None", ["None"]),
        ("get(url, timeout=30)", ["30"]),
        ("get(url, timeout=limits.WAIT)", ["limits.WAIT"]),
        ("ok = 8 <= n <= 2400", ["8", "2400"]),
        ("size: int = Field(le=50, default=10)", ["10", "50"]),
        ("size: int = Field(\n    le=50,\n    default=10,\n)", ["50", "10"]),
        ("size: int = Field(\n    ge=0,\n    le=50,\n)", ["50", "0"]),
        ("SIZE = (int(getenv('MB', 5))\n    * 1024)", ["5))\n    * 1024"]),
        ("run('SELECT a FROM b LIMIT 20')", ["'SELECT a FROM b LIMIT 20'"]),
        ("log(f'é {text[:80]} é')", ["f'é {text[:80]} é'"]),
        ("import requests\nrequests.get(\n    url\n)", ["requests.get(\n    url\n)"]),
        ("# é\nget('naïve 日本 🙂', timeout=30)  # é", ["30"]),
        ("größe = 'é'; TTL = (15 *  # é\n    ÜBER_MAX)", ["15 *  # é\n    ÜBER_MAX"]),
        ("a = 'é'\r\n\r\nTTL = (15 *\r\n    60)\r\n", ["15 *\r\n    60"]),
    ],
)
def test_python(source, parts):
    assert excerpts(source) == [parts]


@pytest.mark.parametrize(
    ("source", "parts"),
    [
        ("const TTL = (1 + 2) * 60_000;", ["(1 + 2) * 60_000"]),
        ("const MAX_ID = 10n as bigint;", ["10n"]),
        ("send('日本 🙂', { timeout: 3000 });", ["3000"]),
        ("const Name = z.string().min(2)\n  .max(40);", ["2", "40"]),
        ("const title = `é ${text.substring(80)}`;", ["80"]),
        ("const CODE = /^é{1,64}$/;", ["/^é{1,64}$/", "/^é{1,64}$/"]),
        ("// é\r\nconst TTL = 15 *\r\n  60;\r\n", ["15 *\r\n  60"]),
    ],
)
def test_typescript(source, parts):
    assert excerpts(source, "a.ts") == [parts]


def test_the_script_of_a_component_keeps_its_place_in_the_file():
    source = "<template>é</template>\n<script>\nsend('é', { timeout: 15 * 60 })\n</script>\n"
    assert excerpts(source, "a.vue") == [["15 * 60"]]


@pytest.mark.parametrize(
    ("path", "encoding", "opening"),
    [
        ("a.py", "latin-1", "# coding: latin-1\n"),
        ("a.py", "utf-8-sig", ""),
        ("a.ts", "utf-8-sig", ""),
    ],
)
def test_columns_do_not_depend_on_the_encoding(path, encoding, opening):
    assert excerpts(f"{opening}wait('é', 30)", path, encoding) == [["30"]]


@pytest.mark.parametrize("file", EXAMPLES, ids=lambda file: file.stem)
def test_spans_begin_on_the_line_of_the_site_and_hold_all_its_numbers(file):
    for example in file.read_text("utf-8").split("\n\n"):
        program = example.partition("\n→ ")[0]
        for sighting in language.read(file.stem, program.encode(), isolated=True).sightings:
            assert sighting.spans[0].line == sighting.site.line
            for line, _ in sighting.positions:
                assert any(span.line <= line <= span.end_line for span in sighting.spans)
