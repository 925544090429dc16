import json

import pytest

SOURCE = """
    MAX_BODY_BYTES = 1024 * 1024
    MAX_LINES = 100
    MAX_CHARS = 2 * MAX_LINES
    MAX_OTHER = 7
    class Job:
        retries: int = Field(2, ge=0, le=5)
"""
ROWS = [
    {"address": "a.py:MAX_BODY_BYTES", "title": "Body", "order": 2, "why": "Private."},
    {"address": "a.py:MAX_LINES", "title": "Output", "order": 1},
    {"address": "a.py:MAX_CHARS", "title": "Output", "reading": "about 200 letters"},
    {"address": "a.py:Job.retries", "title": "Retries", "control": "user", "setting": None},
]
END = "<!-- limits:end -->"


def figure(address, text=""):
    return f"<!-- limits:figure {address} -->{text}{END}"


@pytest.fixture
def documented(repo, tmp_path):
    repo.adopt(SOURCE)
    rows = [{"section": "Jobs", "public": True, "why": "Because."} | each for each in ROWS]
    (tmp_path / "rows.json").write_text(json.dumps(rows))
    assert repo.run("set", "--from", str(tmp_path / "rows.json")).status == 0
    repo.write("docs/a.md", f"At most {figure('a.py:MAX_BODY_BYTES')}.\n")
    repo.append('[page]\ndocuments = ["docs/*.md"]\n')
    assert repo.run("update").status == 0
    return repo


def test_a_figure_in_a_sentence_stays_true_and_follows_a_move(documented):
    assert documented.read("docs/a.md") == f"At most {figure('a.py:MAX_BODY_BYTES', '1 MiB')}.\n"
    documented.replace("docs/a.md", "1 MiB", "2 MiB")
    assert documented.findings() == ["stale-page docs/a.md"]
    documented.replace("a.py", "MAX_BODY_BYTES = 1024 * 1024", "")
    documented.write("b.py", "MAX_BODY_BYTES = 1024 * 1024")
    assert documented.run("update").status == 0
    assert figure("b.py:MAX_BODY_BYTES", "1 MiB") in documented.read("docs/a.md")


@pytest.mark.parametrize(
    "code", ["```\n{}\n```", "- a\n\n  ~~~\n  {}\n  ~~~", "a\n\n    {}", "a `{}`"]
)
def test_a_marker_in_code_is_left_alone(documented, code):
    documented.write("docs/b.md", code.format(figure("nowhere.py:X")).encode())
    assert documented.findings() == []


@pytest.mark.parametrize(
    "text",
    [
        figure("a.py:NONE"), figure("a.py:Job.retries max"), f"<!-- limits:begin Job -->\n{END}",
        f"a <!-- limits:figure a.py:MAX_LINES -->\n\nMy own words.\n\n{END}", f"Mine. {END}",
    ],
)  # fmt: skip
def test_a_broken_marker_is_a_finding_and_costs_no_text(documented, text):
    documented.write("docs/b.md", text)
    assert documented.run("update").status == 1
    assert (documented.findings(), documented.read("docs/b.md")) == (["stale-page docs/b.md"], text)


def test_a_sections_table_has_one_row_for_each_title_in_the_authors_order(documented):
    documented.write("docs/b.md", f"<!-- limits:begin Jobs -->\n{END}\n")
    documented.run("page")
    assert documented.read("docs/b.md").splitlines()[2:7] == [
        "| Limit | Default | Range | Who can change it |",
        "| --- | --- | --- | --- |",
        "| Output | 100 lines; about 200 letters |  |  |",
        "| Body | 1 MiB |  |  |",
        "| Retries | 2 retries | from 0 to 5 retries | You, within a fixed bound |",
    ]


def test_an_authors_reading_is_asked_for_again(documented):
    documented.replace("a.py", "MAX_LINES = 100", "MAX_LINES = 300")
    documented.run("update")
    assert "unexplained a.py:MAX_CHARS" in documented.findings()
    assert "200 letters" not in documented.run("page", "--public").out


def test_sections_are_alike_on_both_pages(documented):
    documented.append("""
        [page.sections]
        Notes = "We host nothing."
        [unswept.cdn]
        figure = "2 MiB"
        title = "Edge"
        section = "Jobs"
        public = true
        why = "The plan."
    """)
    for option in ("--stdout", "--public"):
        notes, _, jobs = documented.run("page", option).out.partition("## Jobs")
        assert "We host nothing." in notes
        assert "Edge" in jobs.partition("##")[0]


def test_without_the_backlog_it_gives_only_a_count(documented):
    documented.replace("limits.toml", "[page]", "[page]\nbacklog = false")
    page = documented.run("page", "--stdout").out
    assert "1 more limit" in page
    assert "MAX_OTHER" not in page


def test_a_path_is_shortened_only_as_far_as_it_stays_unambiguous(repo):
    for folder in ("billing", "shipping"):
        repo.write(
            f"services/backend/src/{folder}/config.py", "MAX_WAIT_S = int(os.getenv('W', 5))"
        )
    repo.run("init")
    assert "[`billing/config.py:MAX_WAIT_S`]" in repo.run("page").out


def test_the_rows_of_list_can_be_handed_back_to_set(repo, tmp_path):
    repo.write("pkg/b.py", "# One screen.\nMAX_B = 5\nsend(rows[:MAX_B])")
    repo.adopt("MAX_A = 1")
    [row] = repo.json("list", "pkg", "--owing")["figures"]
    assert (row["comment"], row["uses"]) == ("One screen.", ["pkg/b.py:<module>/rows"])
    assert "MAX_B = 5" in row["source"]
    (tmp_path / "rows.json").write_text(json.dumps([row | {"why": row["comment"]}]))
    assert repo.run("set", "--from", str(tmp_path / "rows.json")).status == 0
    assert repo.entries["pkg/b.py:MAX_B"] == {"figure": "5", "why": "One screen."}


def test_a_public_table_never_becomes_the_full_one(documented):
    documented.write("docs/b.md", f"<!-- limits:begin Jobs -->\n{END}\n")
    documented.run("page")
    documented.replace("limits.toml", "public = true", "public = false")
    assert documented.run("update").status == 1
    assert "Private." not in documented.read("docs/b.md")


def test_a_new_reason_does_not_answer_for_an_old_reading(documented):
    documented.replace("a.py", "2 * MAX_LINES", "900")
    documented.run("update")
    assert documented.run("set", "a.py:MAX_CHARS", "--why", "New.").status == 1
    assert (
        documented.run("set", "a.py:MAX_CHARS", "--reading", "900 letters", "--confirm").status == 0
    )


def test_a_bare_number(documented):
    documented.write("docs/b.md", f"Up to {figure('a.py:Job.retries le (number)')} times.")
    documented.run("page")
    assert "-->5<!--" in documented.read("docs/b.md")
