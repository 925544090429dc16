"""A figure in words, from its text, its unit and what is known of its site."""

import pytest

from pytest_limits.figures.traits import Trait
from pytest_limits.pages.phrasing import Phrasing


@pytest.mark.parametrize(
    ("figure", "unit", "expected"),
    [
        ("1000", "ns", "1 µs"), ("1", "ns", "1 ns"), ("0.5", "us", "500 ns"),
        ("1000", "us", "1 ms"), ("1500", "ms", "1,500 ms"), ("1000", "ms", "1 second"),
        ("60", "s", "1 minute"), ("90", "minutes", "90 minutes"), ("24", "hours", "1 day"),
        ("0.5", "hours", "30 minutes"), ("1.5", "hours", "1.5 hours"), ("14", "days", "14 days"),
        ("2", "weeks", "2 weeks"), ("120_000", "s", "2,000 minutes"), ("0", "ms", "0 ms"),
        ("-60", "s", "-60 seconds"), ("1", "bytes", "1 byte"), ("1025", "bytes", "1,025 bytes"),
        ("1024", "KiB", "1 MiB"), ("2**30", "bytes", "1 GiB"), ("2**40", "bytes", "1 TiB"),
        ("0.5", "MiB", "512 KiB"), ("1024", "KB", "1,024 KB"), ("1", "entries", "1 entry"),
        ("1", "rows", "1 row"), ("1", "chars", "1 character"), ("80", "%", "80%"),
    ],
)  # fmt: skip
def test_an_amount_takes_the_largest_unit_that_keeps_it_whole(figure, unit, expected):
    assert Phrasing(unit).reading(figure).text == expected


@pytest.mark.parametrize(
    ("figure", "expected"),
    [
        ("512_000", "512,000 bytes"), ("500 * 1024", "500 KiB"), ("500Ki", "500 KiB"),
        ("131_072_000", "125 MiB"), ("2kb", "2 KB"), ("2gb", "2 GB"), ("2TB", "2 TB"),
    ],
)  # fmt: skip
def test_a_size_in_round_thousands_stays_so_unless_it_was_written_in_binary(figure, expected):
    assert Phrasing("bytes").reading(figure).text == expected


@pytest.mark.parametrize(
    ("figure", "expected"),
    [("1e12", "1,000,000,000,000"), ("1e13", "1e13"), ("1e-4", "0.0001"), ("1e-5", "1e-5")],
)
def test_a_number_with_too_many_digits_stays_as_it_was_written(figure, expected):
    assert Phrasing().reading(figure).text == expected


@pytest.mark.parametrize(
    ("figure", "expected"),
    [
        ("first=5", "the first 5"), ("next=5", "5 at a time"), ("plus=5", "5 more"),
        ("minus=5", "5 less"), ("fallback=5", "5 if the setting is unreadable"),
        (">= 5", "5 or more"), ("< 5", "under 5"), ("<= 5", "up to 5"), ("== 5", "5"),
        ("!= 5", "5"), ("factor=3", "3 times the amount"), ("divisor=3", "a third of the amount"),
        ("divisor=4", "a quarter of the amount"), ("divisor=10", "a tenth of the amount"),
        ("factor=2 * n", "varies"), ("share=0.125", "12.5%"), ("share=n", "varies"),
        ("5/s", "5 per second"), ("5/min", "5 per minute"), ("5/h", "5 per hour"),
        ("5/d", "5 per day"), ("(1, 2, 3)", "1, 2 and 3"), ("(5, ...)", "5"),
    ],
)  # fmt: skip
def test_each_role_has_its_phrase(figure, expected):
    assert Phrasing().reading(figure).text == expected


def test_a_ratio_has_no_unit():
    assert Phrasing("s").reading("factor=3").text == "3 times the amount"


@pytest.mark.parametrize(
    ("figure", "expected"),
    [
        ("5 if ... else ...", "5 in some cases"),
        ("5 if ... else 6 if ... else ...", "5 or 6 in some cases"),
        ("5 if ... else 6 if ... else 7", "5 or 6 in some cases, otherwise 7"),
        ("5 if ... else 5", "5"),
    ],
)
def test_a_conditional_names_each_value_that_is_known(figure, expected):
    assert Phrasing().reading(figure).text == expected


@pytest.mark.parametrize(
    ("figure", "unit", "expected"),
    [
        ("le=5, ge=2", "", "from 2 to 5"),
        ("ge=5, le=5", "", "exactly 5"),
        ("ge=2, lt=5", "", "at least 2, under 5"),
        ("ge=1, le=30", "s", "from 1 to 30 seconds"),
        ("ge=30, le=120", "s", "from 30 seconds to 2 minutes"),
        ("default=2, ge=2", "", "at least 2, which is also the default"),
        ("default=3, ge=2", "", "3, at least 2"),
        ("max_length=5", "", "length at most 5"),
        ("max_len=5", "", "length at most 5"),
        ("max_length=5", "chars", "at most 5 characters"),
        ("maxItems=5", "", "items at most 5"),
        ("max_digits=5", "", "digits at most 5"),
        ("maxItems=5", "tags", "items at most 5 tags"),
        ("items.max=5", "", "each item's value at most 5"),
        ("items.maxLength=5", "", "each item's length at most 5"),
        ("maxItems=3, items.max=5", "", "items at most 3, each item's value at most 5"),
    ],
)
def test_bounds_read_as_a_range_of_what_they_measure(figure, unit, expected):
    assert Phrasing(unit).reading(figure).text == expected


@pytest.mark.parametrize(
    ("figure", "traits", "expected"),
    [
        ("None", Trait.UNLIMITED, "no limit"),
        ("None", Trait.REQUIRED, "required"),
        ("None", Trait.OFF, "not set"),
        ("inf", 0, "no limit"),
        ("sys.maxsize", 0, "no limit"),
        ("UNKNOWN", 0, "varies"),
        ("ge=2", Trait.REQUIRED, "required, at least 2"),
        ("5", Trait.STAND_IN, "5 if no other value is given"),
        ("length=5", Trait.EXACT, "length exactly 5"),
        ("items.max_length=5", Trait.EXACT, "each item's length at most 5"),
        ("length=5", Trait.BOUNDED, "length at most 5"),
        ("length=5, items.max=9", Trait.EXACT, "length exactly 5, each item's value at most 9"),
    ],
)
def test_what_is_known_of_the_site_changes_the_words(figure, traits, expected):
    assert Phrasing(traits=traits).reading(figure).text == expected


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ("queries", "1 query"), ("cookies", "1 cookie"), ("batches", "1 batch"),
        ("caches", "1 cache"), ("processes", "1 process"), ("process", "1 process"),
        ("hashes", "1 hash"), ("indexes", "1 index"), ("rows/s", "1 rows/s"),
    ],
)  # fmt: skip
def test_one_of_a_count_is_in_the_singular(unit, expected):
    assert Phrasing(unit).reading("1").text == expected


def test_a_share_that_is_no_exact_percentage_stays_a_fraction():
    assert Phrasing().reading("share=1 / 3").text == "1 / 3 of the amount"
