"""What the gate says of a page or a document that is not true, and where in its report."""

import pytest

REWRITE = "Run `pytest-limits update` to write it again."
MARKER = "At most <!-- limits:figure b.py:{} -->{}<!-- limits:end -->.\n"


def told(repo):
    findings = repo.json("check")["findings"]
    return [(row["path"], row["line"], row["message"], row["remedy"]) for row in findings]


@pytest.fixture
def adopted(repo):
    repo.adopt("MAX_A = 5", "b.py")
    return repo


@pytest.mark.parametrize("key", ["path", "public_path"])
@pytest.mark.parametrize(
    ("content", "state"),
    [(None, "missing"), ("<!-- limits:begin -->\nOld.\n<!-- limits:end -->\n", "out of date")],
)
def test_a_page_is_missing_or_out_of_date_as_a_whole(adopted, key, content, state):
    adopted.append(f'[page]\n{key} = "a.md"')
    if content:
        adopted.write("a.md", content)
    assert told(adopted) == [("a.md", 0, f"The page is {state}.", REWRITE)]


def test_a_document_is_reported_at_each_untrue_marker(adopted):
    adopted.append('[page]\ndocuments = ["a.md"]')
    adopted.write("a.md", "# Title\n" + "".join(MARKER.format("MAX_A", said) for said in (5, 6, 7)))
    assert told(adopted) == [
        ("a.md", 3, 'It says "6". Expected "5".', REWRITE),
        ("a.md", 4, 'It says "7". Expected "5".', REWRITE),
    ]


def test_a_broken_marker_is_reported_at_its_line(adopted):
    adopted.append('[page]\ndocuments = ["a.md"]')
    adopted.write("a.md", "# Title\n" + MARKER.format("GONE", 5))
    [(path, line, message, remedy)] = told(adopted)
    assert (path, line, remedy) == ("a.md", 2, "Correct it, or take it out.")
    assert "b.py:GONE" in message


def test_a_file_that_has_no_place_for_the_page_points_at_the_table(repo):
    repo.write("b.py", "")
    repo.write("a.md", "Mine.\n")
    repo.inventory('[page]\npath = "a.md"')
    [finding] = repo.json("check")["findings"]
    assert finding["remedy"].endswith("once, or name another file in limits.toml:2.")
    assert finding["location"] == {"path": "limits.toml", "line": 2}


def test_findings_go_by_file_and_line_and_pages_come_last(adopted):
    adopted.append('[page]\npath = "a.md"')
    adopted.write("b.py", "MAX_Z = 7\nMAX_A = 6\nMAX_Y = 8; MAX_X = 9")
    adopted.write("c.py", "MAX_C = 3")
    assert adopted.findings() == [
        "appeared b.py:MAX_Z",
        "changed b.py:MAX_A",
        "appeared b.py:MAX_X",
        "appeared b.py:MAX_Y",
        "appeared c.py:MAX_C",
        "stale-page a.md",
    ]


def test_update_does_not_report_the_page_that_it_has_just_written(adopted):
    adopted.append('[page]\npath = "a.md"')
    assert adopted.run("update").status == 0
