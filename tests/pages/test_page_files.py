"""Which files ``page`` writes, what it says of them, and where their links lead."""

import re

import pytest

from pages.tables import full_page, take_stock

BEGIN, END = "<!-- limits:begin -->", "<!-- limits:end -->"
MARKER = f"Is <!-- limits:figure a.py:MAX_A -->{END}"


def with_pages(repo, **page):
    take_stock(repo, "MAX_A = 5", {"MAX_A": {"figure": 5, "why": "Because."}}, page=page)


def test_it_says_what_it_wrote_and_then_that_nothing_is_left(repo):
    with_pages(repo, path="all.md", public_path="users.md")
    assert repo.run("page").out == "Wrote all.md.\nWrote users.md.\n"
    assert repo.read("users.md") == f"# Limits\n\n{BEGIN}\n\nNo limits are published.\n\n{END}\n"
    assert repo.run("page").out == "The page is up to date.\n"


@pytest.mark.parametrize("option", ["--stdout", "--public"])
def test_printing_a_page_writes_none(repo, option):
    with_pages(repo, path="all.md", public_path="users.md")
    assert repo.run("page", option).out.startswith("# Limits\n\n")
    assert list(repo.root.glob("*.md")) == []


@pytest.mark.parametrize(
    ("pattern", "written"),
    [
        ("*.md", ["top.md"]),
        ("docs/*", ["docs/a.md", "docs/b.markdown"]),
        ("docs/c.txt", ["docs/c.txt"]),
        ("**/a.md", ["docs/a.md", "more/docs/a.md"]),
    ],
)
def test_a_pattern_matches_markdown_from_the_top_and_a_name_matches_any_file(
    repo, pattern, written
):
    with_pages(repo, documents=[pattern])
    for path in ("top.md", "docs/a.md", "docs/b.markdown", "docs/c.txt", "more/docs/a.md"):
        repo.write(path, MARKER)
    assert repo.run("page").out.splitlines() == [f"Wrote {path}." for path in written]


@pytest.mark.parametrize("pattern", ["guide.md", "docs/*.md"])
def test_a_pattern_that_matches_no_document_fails(repo, pattern):
    with_pages(repo, documents=[pattern])
    result = repo.run("page")
    assert (result.status, result.out) == (1, f'{pattern}: "{pattern}" matches no document.\n')
    assert repo.findings() == [f"stale-page {pattern}"]


def test_an_empty_document_stays_empty(repo):
    with_pages(repo, documents=["guide.md"])
    repo.write("guide.md", "")
    assert (repo.run("page").status, repo.read("guide.md")) == (0, "")


def test_a_page_that_is_also_a_document_is_written_once(repo):
    with_pages(repo, path="all.md", documents=["*.md"])
    repo.write("all.md", f"{MARKER}\n\n{BEGIN}\n{END}\n")
    assert repo.run("page").out == "Wrote all.md.\n"
    assert f"-->5{END}" in repo.read("all.md")


def test_a_file_with_two_places_for_the_page_is_left_alone(repo):
    with_pages(repo, path="all.md")
    repo.write("all.md", f"{BEGIN}\n{END}\n" * 2)
    assert "left alone" in repo.error("page")


def test_other_line_ends_do_not_make_a_page_stale(repo):
    with_pages(repo, path="all.md")
    repo.run("page")
    repo.replace("all.md", "# Limits\n", "# Limits\r\n")
    assert repo.findings() == []


@pytest.mark.parametrize(
    ("page", "target"),
    [
        ("all.md", "src/my%20app.py"),
        ("docs/all.md", "../src/my%20app.py"),
        ("docs/ops/all.md", "../../src/my%20app.py"),
    ],
)
def test_a_link_leads_from_the_page_to_the_file(repo, page, target):
    repo.adopt("MAX_A = 5", "src/my app.py")
    repo.append(f'[page]\npath = "{page}"')
    repo.run("page")
    assert f"[`MAX_A`]({target})" in repo.read(page)


@pytest.mark.parametrize(("length", "is_whole"), [(48, True), (49, False)])
def test_only_a_long_address_loses_its_folders(repo, length, is_whole):
    path = "/a.py".rjust(length - len(":MAX_A"), "x")
    repo.adopt("MAX_A = 5", path)
    repo.run("set", f"{path}:MAX_A", "--section", "Jobs")
    [label] = re.findall(r"\[`(.*)`\]", full_page(repo))
    assert label == (f"{path}:MAX_A" if is_whole else "a.py:MAX_A")


def test_a_path_that_another_ends_in_stays_whole(repo):
    symbol = "MAX_" + "A" * 48
    repo.write("more/src/a.py", "")
    repo.adopt(f"{symbol} = 5", "src/a.py")
    repo.run("set", f"src/a.py:{symbol}", "--section", "Jobs")
    assert f"[`src/a.py:{symbol}`]" in full_page(repo)
