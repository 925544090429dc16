"""An `[unswept]` entry is held to the text that it points at."""

import json

import pytest


def findings(repo, content, contains="wait 30", path="q.rb", figure="30", unit=""):
    repo.write("a.py", "")
    if content is not None:
        repo.write(path, content.encode())
    keys = {"figure": figure, "path": path, "contains": contains, "unit": unit, "why": "A."}
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in keys.items() if value)
    repo.inventory("[unswept.q]\n" + "".join(lines))
    return repo.json("check")["findings"]


@pytest.mark.parametrize(
    ("content", "message"),
    [(None, "q.rb is gone."), ("wait 9", "q.rb no longer holds `wait 30`, outside comments.")],
)
def test_it_says_whether_the_file_or_the_text_is_gone(repo, content, message):
    [finding] = findings(repo, content)
    expected = {
        "kind": "vanished",
        "address": "unswept.q",
        "path": "q.rb",
        "location": {"path": "limits.toml", "line": 2},
        "old": "30",
        "message": message,
        "remedy": "Correct the entry in limits.toml:2, "
        "or run `pytest-limits update --prune` if the limit is gone.",
    }
    assert finding.items() >= expected.items()


@pytest.mark.parametrize(("content", "count"), [("", 0), (None, 1)])
def test_without_a_text_only_the_file_has_to_be_there(repo, content, count):
    assert len(findings(repo, content, contains="")) == count


@pytest.mark.parametrize(
    "content",
    [
        *(f"{opening}wait 30" for opening in ("#", "  ; ", "% ", "//", "-- ", "REM ", "rem ")),
        *(f"wait 9{opening} wait 30" for opening in (" #", ";#", " //", " --", "\t#")),
        *("a /* wait 30 */", "<!--\nwait 30\n-->", "{#wait 30 #}", "a\n# wait 30"),
        *(f"wait 30{more}" for more in ("0", "s", ".5", "*2", " + 1", "/2", "<<2", "+x", " / x")),
        *("wait 30 * (a)", "wait 30 * $a", "wait 30**a", "Wait 30"),
    ],
)
def test_text_in_a_comment_or_in_a_larger_amount_is_gone(repo, content):
    assert [finding["kind"] for finding in findings(repo, content)] == ["vanished"]


@pytest.mark.parametrize(
    "content",
    [
        *("# Why.\nwait 30", "# wait 30\nwait 30", "/* a */ wait 30 /* b */", "<!---->wait 30"),
        *("<!-- a --> wait 30 <!-- b -->", "{# a #} wait 30 {# b #}", "src/* wait 30 */"),
        *("remote wait 30", "--wait 30", "run --wait 30", "http://a wait 30", "a#b wait 30"),
        *("5% wait 30", "wait 30.", "wait 30/min", "wait 30-day", "wait 30\n* 2", "1.wait 30"),
    ],
)
def test_text_that_is_only_near_a_comment_or_a_number_is_there(repo, content):
    assert findings(repo, content) == []


@pytest.mark.parametrize("path", ["q.md", "q.rst", "q.txt"])
@pytest.mark.parametrize(
    ("content", "is_there"),
    [("# wait 30", True), ("wait 30 - or less", True), ("wait 30 * 2", False)],
)
def test_prose_has_no_comments_and_little_arithmetic(repo, path, content, is_there):
    assert (findings(repo, content, path=path) == []) == is_there


@pytest.mark.parametrize(
    ("content", "contains"),
    [("wait 30 secs", "wait 30 s"), ("wait(30)*\r\nthen", "wait(30)*\nthen")],
)
def test_the_text_is_literal_and_only_a_number_must_end_with_it(repo, content, contains):
    assert findings(repo, content, contains) == []


@pytest.mark.parametrize(
    ("figure", "unit", "text", "agrees"),
    [
        ("2 minutes", "", "wait 120", True),
        ("2", "minutes", "wait 120", True),
        ("120", "", "wait 2m", True),
        ("2 MiB", "", "size 2048k", True),
        ("2", "", "wait 120", False),
        ("30 s", "", "wait 30ms", False),
        ("30", "s", "wait 30000ms", True),
        ("5 minutes", "", "wait 5000", False),
        ("5 minutes", "", "wait 300000", True),
        ("2 m", "", "wait 120M", False),
        ("2 minutes", "", "wait 121", False),
        ("120", "", "wait 4 * 30", True),
        ("30", "", "wait 4 30", True),
        ("34", "", "wait 4 * 30", False),
        ("10,000", "", "size 10_000", True),
        ("10,000", "", "size 10", False),
        ("1.50", "", "wait 1.5", True),
        ("1.5", "", "wait 1.6", False),
        ("2", "", "http2_wait 9", False),
        ("a few", "", "wait 9", True),
        ("9", "", "wait forever", True),
    ],
)
def test_the_figure_must_be_the_texts_amount_in_some_unit(repo, figure, unit, text, agrees):
    found = findings(repo, text, text, figure=figure, unit=unit)
    assert [finding["kind"] for finding in found] == ([] if agrees else ["changed"])


def test_a_contradiction_shows_both_sides(repo):
    [finding] = findings(repo, "wait 30", figure="20")
    expected = {
        "address": "unswept.q",
        "location": {"path": "limits.toml", "line": 2},
        "old": "20",
        "message": "Its `figure` is 20, but its `contains` is `wait 30`.",
        "remedy": "Correct `figure` or `contains` in limits.toml:2.",
    }
    assert finding.items() >= expected.items()


def test_a_number_does_not_end_at_its_thousands(repo):
    assert [finding["kind"] for finding in findings(repo, "wait 30,000")] == ["vanished"]
