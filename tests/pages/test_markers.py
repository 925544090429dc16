"""What a marker in a document is filled with, and what is said of one that is broken."""

import pytest

from pages.tables import column, take_stock

END = "<!-- limits:end -->"
MALFORMED = f"It should be limits:figure or limits:begin, and then {END}."
SOURCE = """
    WAIT_S = 120
    LONG_WAIT_S = 2 * WAIT_S
    class Job:
        wait: int = Field(60, ge=1, le=900)
"""
ENTRIES = {
    "WAIT_S": {"figure": 120, "unit": "s", "why": "Private.", "section": "Waits"},
    "LONG_WAIT_S": {"figure": "2 * WAIT_S", "reads": ["a.py:WAIT_S"], "unit": "s", "why": "Twice."},
    "Job.wait": {"figure": "default=60, ge=1, le=900", "unit": "s", "why": "A job."},
}
UNSWEPT = {
    "seats": {"figure": 12, "title": "Seats", "section": "Plans", "public": True, "why": "Cost."},
    "fraud": {"figure": 99, "title": "Fraud", "section": "Plans", "why": "Secret."},
    "two words": {"figure": "7", "reading": "<b>7*</b>", "why": "Because."},
}


def figure(argument, text=""):
    return f"<!-- limits:figure {argument} -->{text}{END}"


def section(argument, body=""):
    return f"<!-- limits:begin {argument} -->\n{body}{END}\n"


@pytest.fixture
def fill(repo):
    """Run ``page`` on a document. Gives its new text, and the problems with it."""
    take_stock(repo, SOURCE, ENTRIES, unswept=UNSWEPT, page={"documents": ["guide.md"]})

    def run(text):
        repo.write("guide.md", text.encode())
        result = repo.run("page")
        problems = [line for line in result.out.splitlines() if line.startswith("guide.md:")]
        assert result.status == bool(problems), result
        return repo.read("guide.md"), problems

    return run


@pytest.mark.parametrize(
    ("argument", "expected"),
    [
        ("a.py:WAIT_S", "2 minutes"),
        ("./a.py:WAIT_S", "2 minutes"),
        ("a.py:WAIT_S (number)", "120"),
        ("a.py:LONG_WAIT_S", "4 minutes"),
        ("a.py:LONG_WAIT_S (number)", "240"),
        ("a.py:Job.wait", "1 minute, from 1 second to 15 minutes"),
        ("a.py:Job.wait le", "15 minutes"),
        ("a.py:Job.wait default", "1 minute"),
        ("a.py:Job.wait (number)", "60"),
        ("a.py:Job.wait le (number)", "900"),
        ("unswept.seats", "12"),
        ("unswept.seats (number)", "12"),
        ("unswept.two words", "&#60;b&#62;7&#42;&#60;/b&#62;"),
    ],
)
def test_a_figure_marker_holds_the_reading_of_what_it_names(fill, argument, expected):
    assert fill(f"Is {figure(argument, 'old')}.") == (f"Is {figure(argument, expected)}.", [])


def test_the_bare_number_of_a_lone_bound_needs_no_part(repo):
    entries = {"f/size": {"figure": "> 2048", "unit": "bytes", "why": "Because."}}
    take_stock(repo, "def f():\n if size > 2048: raise E", entries, page={"documents": ["a.md"]})
    repo.write("a.md", f"Is {figure('a.py:f/size (number)')}")
    repo.run("page")
    assert repo.read("a.md") == f"Is {figure('a.py:f/size (number)', '2,048')}"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (figure("a.py:WAIT"), "a.py:WAIT has no entry. Did you mean a.py:WAIT_S?"),
        (figure("zzz.ts:Q"), "zzz.ts:Q has no entry."),
        (figure("a.py:Job.wait max"), "a.py:Job.wait has no part max."),
        (figure("a.py:WAIT_S", "\n\nMine.\n"), f"Its {END} is missing from its paragraph."),
        (section("Plan"), 'No entry is in the section "Plan". Did you mean Plans?'),
        (section("Waits (public)"), 'No public entry is in the section "Waits".'),
        (f"<!-- limits:figures a.py:WAIT_S -->Mine{END}", MALFORMED),
        ("<!-- limits:figure a.py:WAIT_S -->", MALFORMED),
        ("<!-- limits:begin Plans -->", MALFORMED),
        (END, MALFORMED),
    ],
)
def test_a_broken_marker_is_named_by_its_line_and_left_as_it_is(fill, text, problem):
    document = f"One\n\n{text}"
    assert fill(document) == (document, [f"guide.md:3: {problem}"])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_each_stray_end_is_reported_whatever_the_line_ends(fill, newline):
    _, problems = fill(newline.join([END, END]))
    assert problems == [f"guide.md:1: {MALFORMED}", f"guide.md:2: {MALFORMED}"]


def test_a_marker_that_lacks_its_end_does_not_take_the_next_ones(fill):
    start = "Is <!-- limits:figure unswept.seats --> my words, and "
    assert fill(start + figure("a.py:WAIT_S")) == (
        start + figure("a.py:WAIT_S", "2 minutes"),
        [f"guide.md:1: {MALFORMED}"],
    )


@pytest.mark.parametrize("before", ["A lone ` mark.\n\nIs ", "An escaped \\` mark, ", "`code` "])
def test_backticks_that_enclose_no_marker_do_not_hide_it(fill, before):
    text, _ = fill(f"{before}{figure('unswept.seats')} `")
    assert text == f"{before}{figure('unswept.seats', '12')} `"


def test_a_marker_needs_no_spaces_inside_its_comment(fill):
    text = "Is <!--limits:figure unswept.seats-->{}<!--limits:end-->"
    assert fill(text.format("")) == (text.format("12"), [])


def test_a_whole_page_is_not_written_into_a_document(fill):
    text = f"<!-- limits:begin -->\nMine.\n{END}\n"
    assert fill(text) == (text, [])


@pytest.mark.parametrize(
    ("argument", "body", "reasons"),
    [
        ("Plans", "", [""]),
        ("Plans (public)", "", [""]),
        ("Plans (full)", "", ["Secret.", "Cost."]),
        ("Plans (full)", "| Limit | Value |\n", ["Secret.", "Cost."]),
        ("Plans", "| Limit | Figure |\n", [""]),
        ("Waits", "", ["Private."]),
        ("Waits", "| Limit | Figure |\n", ["Private."]),
    ],
)
def test_a_section_with_a_public_entry_shows_reasons_only_when_asked(fill, argument, body, reasons):
    text, problems = fill(section(argument, body))
    assert (column("Why", text), problems) == (reasons, [])


def test_a_table_stands_between_blank_lines_with_the_documents_line_ends(fill):
    table = "\n| Limit | Value |\n| --- | --- |\n| Seats | 12 |\n\n"
    text, _ = fill(section("Plans").replace("\n", "\r\n"))
    assert text == section("Plans", table).replace("\n", "\r\n")


@pytest.mark.parametrize(
    ("old", "new", "part", "reading"),
    [("a.py", "b.py", " le", "9"), ("my app.py", "our app.py", "", "3, at most 9")],
)
def test_a_marker_follows_a_move_and_keeps_its_part(repo, old, new, part, reading):
    repo.adopt("class Job:\n    size: int = Field(3, le=9)", old)
    repo.append('[page]\ndocuments = ["a.md"]')
    repo.write("a.md", f"Is {figure(f'{old}:Job.size{part}')}")
    (repo.root / old).rename(repo.root / new)
    assert repo.run("update").status == 0
    assert repo.read("a.md") == f"Is {figure(f'{new}:Job.size{part}', reading)}"


def test_a_marker_stays_with_an_address_that_keeps_one_of_its_figures(repo):
    repo.adopt("def f():\n    get(timeout=5)\n    get(timeout=7)")
    repo.append('[page]\ndocuments = ["a.md"]')
    repo.write("a.md", f"Is {figure('a.py:f/get.timeout (number)')}")
    repo.replace("a.py", "    get(timeout=7)", "def g():\n    get(timeout=7)")
    repo.run("update")
    assert repo.read("a.md") == f"Is {figure('a.py:f/get.timeout (number)', '5')}"


@pytest.mark.parametrize(
    ("stated", "argument", "expected"),
    [
        ("default=120, le=900", "le", "15 minutes"), ("default=120, le=900", "(number)", "120"),
        ("default=120, le=900", "ge", ""), ("a few", "(number)", "a few s"),
        ("some", "(number)", "some s"), ("a few", "le", ""),
    ],
)  # fmt: skip
def test_an_unswept_figure_has_parts_and_a_number_too(repo, stated, argument, expected):
    unswept = {"wait": {"figure": stated, "unit": "s", "why": "Because."}}
    take_stock(repo, "", unswept=unswept, page={"documents": ["a.md"]})
    repo.write("a.md", f"Is {figure(f'unswept.wait {argument}')}")
    repo.run("page")
    assert repo.read("a.md") == f"Is {figure(f'unswept.wait {argument}', expected)}"
    assert repo.findings() == ([] if expected else ["stale-page a.md"])


@pytest.mark.parametrize(("title", "header"), [("Figure", "| Limit |"), ("Seats", "| Limit   |")])
def test_a_public_table_stays_one_whatever_its_cells_say_and_however_it_is_aligned(
    repo, title, header
):
    seats = UNSWEPT["seats"] | {"title": title}
    take_stock(repo, "", unswept={"seats": seats}, page={"documents": ["a.md"]})
    repo.write("a.md", section("Plans"))
    repo.run("page")
    repo.replace("a.md", "| Limit |", header)
    repo.replace("limits.toml", "public = true", "public = false")
    repo.run("page")
    assert seats["why"] not in repo.read("a.md")
    assert repo.findings() == ["stale-page a.md"]
