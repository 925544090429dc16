"""The rows of a team's own table are checked as they are, and can give their reasons."""

from textwrap import indent

import pytest

SOURCE = """
    import os
    MAX_BODY_BYTES = 1024 * 1024
    WAIT_S = int(os.getenv("APP_WAIT", 120))
    HTTP_PORT = 8080
    class Job:
        max_size: int = Field(3, ge=1, le=10)
    def connect():
        return custom("POOL_MAX_CONNECTIONS")
"""


def table(*rows):
    lines = [rows[0], " | ".join("---" for _ in rows[0].split("|")), *rows[1:]]
    return "".join(f"| {line} |\n" for line in lines)


@pytest.fixture
def problems(repo):
    repo.adopt(SOURCE, "src/a.py")
    repo.append('[page]\ndocuments = ["page.md"]')

    def check(text):
        repo.write("page.md", text.encode())
        return [(each["line"], each["message"]) for each in repo.json("check")["findings"]]

    return check


@pytest.mark.parametrize(
    ("heading", "row", "true", "false"),
    [
        ("Limit | Figure", "`src/a.py:MAX_BODY_BYTES` | `{}`", "1_048_576", "1_048_577"),
        ("Limit | Figure", "[a.py:MAX_BODY_BYTES](src/a.py) | {}", "1 MB", "2 MB"),
        ("Name | Size", "**MAX_BODY_BYTES** | {}", "1 MiB", "1 KiB"),
        ("What | Name | Value", "A request | `MAX_BODY_BYTES` | {}", "up to 1 MiB", "up to 3 MiB"),
        ("Variable | Default", "`APP_WAIT` | {}", "120 (0 turns it off)", "60 (0 turns it off)"),
        ("Variable | Default", "`APP_WAIT` | {}", "`120` (2 minutes)", "`120` (1 minute)"),
        ("Variable | Since | Default (minutes)", "`APP_WAIT` | 1.2 | {}", "2", "120"),
        ("Variable | Value | Unit", "`APP_WAIT` | 2 | {}", "minutes", "hours"),
        ("Limit | Figure", "`a.py:max_size` | `{}`", "1..10", "2..10"),
        ("Limit | Figure", "`a.py:max_size` | `{}`", "max 10", "max 3"),
        ("Limit | Default | Max", "`Job.max_size` | {}", "3 | 10", "3 | 3"),
        ("Limit | Figure", "`WAIT_S` / `MAX_BODY_BYTES` | {}", "120 / 1 MiB", "120 / 2 MiB"),
        ("Limit | Figure", "`WAIT_S` / `MAX_BODY_BYTES` | {}", "120 / 1048576", "1048576 / 120"),
        ("Limit | Figure", "`WAIT_S` (`--wait`) in `a.py` | {}", "120", "7"),
        ("Limit | Figure", "`settings.WAIT_S` | {}", "120", "unlimited"),
        ("Limit | Default in this version", "`WAIT_S` | {}", "120", "7"),
        ("Limit | Max", "`a.py:max_size` | {}", "10", "no limit"),
        ("Limit | Figure", "`a.py:HTTP_PORT` | {}", "8080", "80"),
    ],
)
def test_a_row_is_checked_by_value(problems, heading, row, true, false):
    assert problems(table(heading, row.format(true))) == []
    assert [line for line, _ in problems(table(heading, row.format(false)))] == [3]


@pytest.mark.parametrize(
    "text",
    [
        table("Variable | Default", "`SMTP_PORT` | 25", "`POOL_MAX_CONNECTIONS` | 4"),
        table("Image | Size", "`node:alpine` | 50 MB", "`src/a.py:12` | 7", "`size` | 4"),
        table("Limit | Recommended | Why", "`WAIT_S` | 30 | It was 60 until 2 calls hung."),
        table("Limit | Figure", "`src/a.py:connect` | none"),
        "```\n" + table("Limit | Figure", "`WAIT_S` | 7") + "```\n",
    ],
)
def test_a_row_that_states_no_amount_of_a_limit_is_left_alone(problems, text):
    assert problems(text) == []


def test_the_finding_says_what_was_expected(problems):
    assert problems(
        "\ufeff" + table("Limit | Value", "`WAIT_S` | 1 min").replace("\n", "\r\n")
    ) == [(3, 'The row says "1 min", but src/a.py:WAIT_S is 2 minutes. Expected "2 min".')]


@pytest.mark.parametrize("name", ["src/a.py:MAX_BODY_BYTES", "MAX_BODY_BYTES"])
def test_a_row_whose_limit_is_gone_is_a_finding(repo, problems, name):
    page = table("Limit | Value", f"`{name}` | 1 MiB")
    assert problems(page) == []
    repo.replace("src/a.py", "MAX_BODY_BYTES = 1024 * 1024", "")
    repo.run("update", "--prune")
    [(_, message)] = problems(page)
    assert f"{name}, but there is no such limit" in message


def test_a_setting_with_no_entry_is_gone_once_the_source_forgets_it(repo, problems):
    repo.write("page.md", table("Limit | Value", "`POOL_MAX_CONNECTIONS` | 4"))
    assert repo.run("check").status == 0
    repo.replace("src/a.py", "POOL_MAX_CONNECTIONS", "POOL_MAX_CONNECTIONZ")
    assert repo.run("check").status == 1


def test_update_leaves_a_row_to_its_author(repo, problems):
    page = table("Limit | Value", "`MAX_BODY_BYTES` | 1 MiB")
    problems(page)
    repo.replace("src/a.py", "1024 * 1024", "2 * 1024 * 1024")
    assert repo.run("update").status == 1
    assert repo.read("page.md") == page
    assert "stale-page page.md" in repo.findings()


def test_a_name_of_two_limits_that_differ_is_ambiguous(repo, problems):
    repo.write("src/b.py", "MAX_BODY_BYTES = 500")
    repo.run("update", "--inherit")
    [(_, message)] = problems(table("Limit | Value", "`MAX_BODY_BYTES` | 500"))
    assert "any of src/a.py:MAX_BODY_BYTES, src/b.py:MAX_BODY_BYTES" in message


def test_set_takes_the_reasons_and_lists_the_rows_that_it_skips(repo, problems):
    repo.write("old.md", table(
        "Limit | Figure | Decision and why",
        "`a.py:MAX_BODY_BYTES` | 1 MiB | **Fixed.** One `Page` per <user>, [see](https://x.test/1).",
        "`a.py:WAIT_S` | 60 | A minute is enough.",
        "`a.py:GONE` | 5 | Once.",
        "`a.py:max_size` | 3 | TODO",
    ))  # fmt: skip
    out = repo.run("set", "--from", str(repo.root / "old.md")).out
    reasons = {address: entry["why"] for address, entry in repo.entries.items() if entry.get("why")}
    assert reasons == {
        "src/a.py:MAX_BODY_BYTES": "Fixed. One `Page` per <user>, see. (https://x.test/1)"
    }
    skipped = [line.partition("old.md:")[2] for line in out.splitlines() if "skipped" in line]
    assert skipped == [
        '4: The row says "60", but src/a.py:WAIT_S is 2 minutes. Expected "120".',
        "5: `a.py:GONE` matches no entry.",
        "6: `a.py:max_size` has no reason there.",
    ]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"Prose.", "no table with a column of reasons"), (b"\xff", "not UTF-8")]
)
def test_set_says_why_a_page_gives_nothing(repo, problems, content, cause):
    repo.write("old.md", content)
    result = repo.run("set", "--from", str(repo.root / "old.md"))
    assert (result.status, cause in result.err) == (2, True)


def test_a_table_that_is_indented_under_a_note_is_checked(problems):
    text = "!!! note\n\n" + indent(table("Limit | Figure", "`WAIT_S` | 7"), "    ")
    assert [line for line, _ in problems(text)] == [5]


def test_a_name_that_only_a_comment_remembers_is_gone(repo, problems):
    repo.write("src/b.py", "# MAX_OLD_FILES was removed")
    assert len(problems(table("Limit | Figure", "`MAX_OLD_FILES` | 7"))) == 1
