"""Figures are folded exactly, as Python would compute them, and within bounds."""

from fractions import Fraction

import pytest

from pytest_limits.errors import FigureError
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.value import Amount, amount_of, identity


def amount(text, lookup=None):
    [part] = parse(text)
    return amount_of(part.expression, lookup)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0o17", 15), ("0B101", 5), ("0XfF", 255), (".5", "1/2"), ("5.", 5), ("1E+3", 1000),
        ("+5", 5), ("-5", -5), ("~5", -6), ("7 / 2", "7/2"), ("7 // 2", 3), ("7 % 4", 3),
        ("256 >> 4", 16), ("5 << 0", 5), ("6 & 3", 2), ("6 | 3", 7), ("6 ^ 3", 5),
        ("6 & -4", 4), ("1 | 65536", 65537), ("0.5**2", "1/4"), ("1**99999", 1),
        ("sys.maxsize", 2**63 - 1), ("Number.MAX_SAFE_INTEGER", 2**53 - 1),
    ],
)  # fmt: skip
def test_numbers_and_operators_are_pythons(text, value):
    assert amount(text) == Amount(Fraction(value))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("2 + 3 * 4", 14), ("2 * 3 + 4", 10), ("10 - 3 - 2", 5), ("64 / 4 / 2", 8),
        ("2**3**2", 512), ("-2**2", -4), ("2**-1 * 4", 2), ("1 << 2 + 1", 8), ("12 & 3 << 2", 12),
        ("1 ^ 3 & 2", 3), ("1 | 3 ^ 3", 1), ("1 + 7 % 4", 4), ("1 + 7 // 2", 4), ("~1 * 2", -4),
    ],
)  # fmt: skip
def test_precedence_is_pythons(text, value):
    assert amount(text) == Amount(Fraction(value))


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("1min + 30s", 90), ("1min - 15s", 45), ("100s % 1min", 40), ("30s * 2", 60),
        ("2 * 30s", 60), ("1min / 4", 15), ("61s // 2", 30), ("1m30s", 90), ("1.5 h", 5400),
        ("datetime.timedelta(hours=1, minutes=1)", 3660), ("timedelta(weeks=1)", 604800),
        ("timedelta(milliseconds=500, microseconds=500_000)", 1),
    ],
)  # fmt: skip
def test_times_can_be_added_and_scaled(text, seconds):
    assert amount(text) == Amount(Fraction(seconds), "time")


@pytest.mark.parametrize(
    "text",
    [
        "4**0.5", "1.5 << 1", "1 << 0.5", "2 * BASE", "None", "(3, 30)", "1 if ... else 2",
        "2s * 3s", "6s / 3s", "6 / 3s", "2s + 1", "1 + 2s", "2s + 1MB", "2s * 1MB", "2s**2",
    ],
)  # fmt: skip
def test_what_has_no_exact_value_is_not_folded(text):
    assert amount(text) is None


def test_names_are_folded_where_their_values_are_known():
    known = {"BASE": Amount(Fraction(5))}.get
    assert amount("-BASE * +BASE", known) == Amount(Fraction(-25))
    assert amount("timedelta(minutes=BASE)", known) == Amount(Fraction(300), "time")
    assert amount("BASE + OTHER", known) is None


@pytest.mark.parametrize(
    ("one", "other", "agree"),
    [
        ("5/min", "5 per Minute", True),
        ("5/10 s", "5/10s", True),
        ("timedelta(days=A, hours=B)", "timedelta(hours=B, days=A)", True),
        ("5/min", "5/hour", False),
        ("5/month", "5/year", False),
        ("500m", "500M", False),
        ("5m", "5min", False),
        ("2 * A", "2 * B", False),
        ("(1, 2)", "1 if ... else 2", False),
        ("le=5, le=5", "le=5", False),
    ],
)
def test_figures_agree_only_where_they_are_sure_to(one, other, agree):
    assert (identity(one) == identity(other)) is agree


def test_a_value_may_take_32768_bits():
    assert amount("2**32767") == amount("1 << 32767") == Amount(Fraction(2**32767))


@pytest.mark.parametrize(
    "text",
    ["2**32768", "1 << 32768", "2**20000 * 2**20000", "0.5**32768", "1e-99999", "0x" + "f" * 8193],
    ids=lambda text: text[:20],
)
def test_a_larger_value_is_refused(text):
    with pytest.raises(FigureError, match="needs more than 32,768 bits"):
        identity(text)


@pytest.mark.parametrize("text", ["1 << 10**30", "1e" + "9" * 15, "1e" + "9" * 30])
def test_a_value_that_no_memory_could_hold_is_refused_before_it_is_computed(text):
    with pytest.raises(FigureError, match="bits"):
        identity(text)


def test_a_shift_to_the_right_by_a_negative_count_is_refused():
    with pytest.raises(FigureError, match="shifts by a negative count"):
        identity("8 >> -1")
