import re
import subprocess
import sys
from html import unescape

import pytest
import tomli_w
from markdown_it import MarkdownIt

INVENTORY = """
    [page]
    path = "docs/limits.md"
    public_path = "docs/public.md"
    columns = ["figure", "applied_at", "checked", "control", "effect", "advice"]

    [page.sections]
    Uploads = "What a client may send."

    [limits."a.py:MAX_BODY_BYTES"]
    figure = "1024 * 1024"
    unit = "bytes"
    control = "operator"
    setting = "ACME_BODY"
    effect = "reject"
    section = "Uploads"
    title = "Request size"
    public = true
    why = "Bounds memory."
    description = "The largest upload."
    advice = "Stream it instead."

    [limits."a.py:f/len(body)"]
    figure = "> 2**20"
    same_as = "a.py:MAX_BODY_BYTES"

    [limits."a.py:MAX_ROWS"]
    figure = "5"
    inherited = true

    [unswept.proxy]
    figure = "2m"
    why = "Above ours."
"""
SOURCE = """
    MAX_BODY_BYTES = 1024 * 1024
    MAX_ROWS = 5
    PORT = 80  # NOT_A_LIMIT: the web's port
    def f(): return len(body) > 2**20
"""


@pytest.fixture
def paged(repo):
    repo.write("a.py", SOURCE)
    repo.inventory(INVENTORY)
    assert repo.run("page").status == 0
    return repo


def test_the_page(paged):
    page = paged.read("docs/limits.md")
    assert re.findall("(?m)^#+ (.*)", page) == [
        "Limits", "What an operator can set", "Uploads", "Limits outside the swept source",
        "Limits with no reason yet", "Numbers that are no limits", "What this page does not cover",
    ]  # fmt: skip
    assert "| `ACME_BODY` | 1 MiB | Request size |" in page
    assert (
        "What a client may send.\n\n"
        "| Limit | Figure | Value | Applied at | Who may move it | On reaching it | Why "
        "| Advice |\n"
        "| --- | --- | --- | --- | --- | --- | --- | --- |\n"
        "| **Request size**<br>[`a.py:MAX_BODY_BYTES`](../a.py)<br>also "
        "[`a.py:f/len(body)`](../a.py)"
        " | `1024 * 1024` | 1 MiB | No use was found | Operator: `ACME_BODY` | Rejects"
        " | Bounds memory. | Stream it instead. |\n\n"
    ) in page
    assert "| proxy | `2m` | 2m | Not checked | Above ours. |" in page
    assert "| the web's port | `a.py:PORT` |" in page


def test_the_public_page_shows_no_paths_symbols_or_advice(paged):
    page = paged.read("docs/public.md")
    assert "| Request size | 1 MiB | The operator | Rejects | The largest upload. |" in page
    assert not re.search(r"a\.py|MAX_|Stream|proxy|memory", page)


def test_an_outdated_page_is_a_finding_that_update_mends(paged):
    assert paged.findings() == []
    paged.replace("limits.toml", "Stream it", "Chunk it")
    assert paged.findings() == ["stale-page docs/limits.md"]
    assert paged.run("update").status == 0
    assert "Chunk it" in paged.read("docs/limits.md")


def test_text_outside_the_markers_is_never_touched(paged):
    head = b"\xef\xbb\xbfMine \xff\r\n```\r\n<!-- limits:end -->\r\n```\r\n<!-- limits:begin -->"
    tail = b"<!-- limits:end -->\r\nMine too"
    paged.write("docs/limits.md", head + b"\r\nOld.\r\n" + tail)
    assert paged.run("update").status == 0
    page = (paged.root / "docs/limits.md").read_bytes()
    assert (page[: len(head)], page[-len(tail) :]) == (head, tail)
    assert page.count(b"\n") == page.count(b"\r\n")


@pytest.mark.parametrize("command", ["page", "update"])
def test_a_file_that_the_tool_did_not_write_is_never_overwritten(paged, command):
    paged.write("docs/limits.md", "Mine.")
    assert "left alone" in paged.error(command)
    assert paged.findings() == ["stale-page docs/limits.md"]
    assert paged.read("docs/limits.md") == "Mine."


@pytest.mark.parametrize(
    "text",
    [
        "a | b", "a\nb", "<script>alert(1)</script>", "[a](https://example.com)", "![a](b)",
        "*a* _b_ ~~c~~", "ends in \\", "a \\| b", "a ` b", "&amp;", "# a", "1. a", "- a",
        "<!-- limits:end -->", "snake_case",
    ],
)  # fmt: skip
def test_users_text_stays_text(repo, text):
    repo.write("a.py", "MAX_A = 1")
    entry = {"figure": 1, "why": text, "section": "S", "advice": f"`{text.replace('`', '')}` x"}
    page = {"sections": {"S": text}, "columns": ["advice"]}
    inventory = {"page": page, "limits": {"a.py:MAX_A": entry}}
    repo.inventory(tomli_w.dumps(inventory))
    html = MarkdownIt("gfm-like", {"linkify": False}).render(repo.run("page").out)
    introduction, cells = re.search(r"(?s)<h2>S</h2>\n<p>(.*?)</p>(.*?)</table>", html).groups()
    *_, why, advice = re.findall("<td>(.*)</td>", cells)
    advice = re.fullmatch("<code>(.*)</code> x", advice)[1]
    assert "<" not in introduction + why + advice
    assert unescape(introduction) == unescape(why) == " ".join(text.split())
    assert unescape(advice) == " ".join(text.replace("`", "").split())


def test_a_piped_page_is_utf_8_in_any_locale(paged, monkeypatch):
    paged.replace("limits.toml", "Request size", "Größe")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    command = [sys.executable, "-m", "pytest_limits", "page", "--public"]
    assert "Größe" in subprocess.check_output(command).decode()


def test_a_guard_reads_the_same_way_while_its_entry_is_behind(repo):
    repo.adopt("def f():\n    if len(password) < 12: raise E")
    repo.replace("a.py", "12", "20")
    assert "at least 12" in repo.run("page").out
