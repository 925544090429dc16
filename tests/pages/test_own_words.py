"""A marker compares by value, and keeps its author's wording."""

import pytest

from pages.tables import take_stock


def marked(text, argument="a.py:MAX_X"):
    return f"Is <!-- limits:figure {argument} -->{text}<!-- limits:end -->.\n"


def document(repo, figure, unit, text):
    entry = {"figure": figure, "why": "Because."} | ({"unit": unit} if unit else {})
    take_stock(repo, f"MAX_X = {figure}\n", {"MAX_X": entry}, page={"documents": ["a.md"]})
    repo.write("a.md", marked(text))


@pytest.mark.parametrize(
    ("unit", "old", "text", "new", "expected"),
    [
        ("s", "86400", "24 hours", "172800", "48 hours"),
        ("s", "86400", "24 hours", "3600", "1 hour"),
        ("s", "86400", "24 hours", "5400", "1.5 hours"),
        ("s", "86400", "24 hours", "100", "100 seconds"),
        ("s", "86400", "a day", "172800", "two days"),
        ("s", "1800", "Half an hour", "3600", "One hour"),
        ("s", "3600", "a 1-hour wait", "7200", "a 2-hour wait"),
        ("s", "5400", "1h30m", "7200", "2 hours"),
        ("s", "3600", "3600 (1 hour)", "7200", "7200 (2 hours)"),
        ("ms", "300_000", "5min", "600_000", "10min"),
        ("ms", "15 * 60 * 1000", "`15 * 60 * 1000`", "20 * 60 * 1000", "`20 * 60 * 1000`"),
        ("", "24 * 3600", "24 hours", "48 * 3600", "48 hours"),
        ("", "30", "30 seconds", "3000", "3,000 seconds"),
        ("s", "30", "[30 seconds](http://x/12)", "45", "[45 seconds](http://x/12)"),
        ("s", "30", "(see issue 12) 30 seconds", "45", "(see issue 12) 45 seconds"),
        ("s", "30", "30 seconds (0 turns it off)", "45", "45 seconds (0 turns it off)"),
        ("rows", "100", "100 rows in one request", "50", "50 rows in one request"),
        ("", "0.9", "90%", "0.75", "75%"),
        ("%", "90", "90 percent", "1", "1 percent"),
        ("bytes", "1024 * 1024", "1 MB", "8 * 1024 * 1024", "8 MB"),
        ("bytes", "1_000_000", "1MB", "2_500_000", "2.5MB"),
        ("", "10_000", "**10k** rows", "25_000", "**25k** rows"),
        ("", "8192", "`8_192`", "16384", "`16_384`"),
        ("", "5", "no more than five files", "12", "no more than twelve files"),
        ("", '"100/minute"', "100 calls a minute", '"50/minute"', "50 calls a minute"),
    ],
)
def test_a_true_wording_stays_and_takes_the_new_amount(repo, unit, old, text, new, expected):
    document(repo, old.strip('"'), unit, text)
    repo.write("a.py", f"MAX_X = {old}\n")
    assert repo.findings() == []
    repo.write("a.py", f"MAX_X = {new}\n")
    repo.run("update")
    assert repo.read("a.md") == marked(expected)


@pytest.mark.parametrize(
    ("unit", "figure", "text"),
    [
        ("s", "86400", "24 minutes"), ("s", "30", "30 ms"), ("bytes", "1000", "1 KiB"),
        ("bytes", "30", "30 seconds"), ("", "0.9", "9%"), ("s", "90", "90%"),
        ("s", "3600", "3600 (2 hours)"), ("", "5", "a few"),
    ],
)  # fmt: skip
def test_an_untrue_wording_is_a_finding(repo, unit, figure, text):
    document(repo, figure, unit, text)
    assert repo.findings() == ["stale-page a.md"]


@pytest.mark.parametrize(
    ("text", "new", "expected"),
    [
        ("1..10", "ge=2, le=20", "2..20"),
        ("between 1 and 10", "ge=1, le=12", "between 1 and 12"),
        ("3 (max 10)", "ge=1, le=5000", "3 (max 5,000)"),
        ("at most 10", "ge=1, lt=10", "at most 9"),
        ("1\N{EN DASH}10", "ge=1", "3, at least 1"),
    ],
)
def test_the_ends_of_a_range_are_its_bounds(repo, text, new, expected):
    repo.adopt("class Job:\n    size: int = Field(3, ge=1, le=10)")
    repo.append('[page]\ndocuments = ["a.md"]')
    repo.write("a.md", marked(text, "a.py:Job.size"))
    assert repo.findings() == []
    repo.replace("a.py", "ge=1, le=10", new)
    repo.run("update")
    assert repo.read("a.md") == marked(expected, "a.py:Job.size")


def test_each_stale_marker_is_reported_with_what_was_expected(repo):
    document(repo, "7200", "s", "")
    repo.write("a.md", marked("1 hour") + marked("120 min") + marked("90 min"))
    found = [(each["line"], each["message"]) for each in repo.json("check")["findings"]]
    assert found == [
        (1, 'It says "1 hour". Expected "2 hours".'),
        (3, 'It says "90 min". Expected "120 min".'),
    ]


def test_a_unit_that_nothing_shows_is_asked_for_and_not_guessed(repo):
    document(repo, "86400", "", "12 hours")
    result = repo.run("update")
    assert "Give its entry a `unit`" in result.out
    assert (result.status, repo.read("a.md")) == (1, marked("12 hours"))
