"""A figure has one spelling, and text that is no figure is told what it lacks."""

import pytest

from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import Name, Number, Part, spell
from pytest_limits.figures.grammar import parse


@pytest.mark.parametrize(
    ("written", "spelled"),
    [
        (" 2*BASE ", "2 * BASE"),
        ("((5))", "5"),
        ("2 ** 10", "2**10"),
        ("(2**3)**2", "(2**3)**2"),
        ("(1 - 2) - 3", "1 - 2 - 3"),
        ("-(1 + 2)", "-(1 + 2)"),
        ("[3,30]", "(3, 30)"),
        ("(3,30,)", "(3, 30)"),
        ("[3]", "(3,)"),
        ("'10MB'", "10MB"),
        (">=8,<2400", ">= 8, < 2400"),
        ("==5", "== 5"),
        ("!=5", "!= 5"),
        ("le = 10", "le=10"),
        ("1 if large else 2", "1 if ... else 2"),
        ("(1 if a else 2) if b else 3", "1 if ... else 2 if ... else 3"),
        ("datetime.timedelta(days=7)", "timedelta(days=7)"),
        ("iffy + elsewhere", "iffy + elsewhere"),
    ],
)
def test_a_figure_is_spelled_one_way_however_it_was_written(written, spelled):
    assert spell(parse(written)) == spelled


def test_a_chain_of_conditionals_is_flat_however_it_nests():
    assert parse("(1 if a else 2) if b else 3") == parse("1 if a else (2 if b else 3)")


def test_timedelta_without_a_call_is_a_name():
    assert parse("timedelta") == (Part("", Name("timedelta")),)


def test_a_binary_number_is_no_count_of_bytes():
    assert parse("0b1") == (Part("", Number("0b1")),)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("5 +", "expected a number, found the end"),
        ("5 + )", "expected a number, found ')'"),
        ("5 6", "expected an operator or the end, found '6'"),
        ("wait(5)", "expected an operator or the end, found '('"),
        ("(5", "expected ')', found the end"),
        ("[5)", "expected ']', found ')'"),
        ("5 if a 10MB", "expected 'else', found '10MB'"),
        ("timedelta(days=1", "expected ')', found the end"),
        ("5 + {a} b", "cannot read '{a}'"),
    ],
)
def test_a_refusal_says_what_was_expected_and_what_was_found(text, message):
    with pytest.raises(FigureError) as refusal:
        parse(text)
    assert str(refusal.value) == message


@pytest.mark.parametrize("text", ["timedelta(7)", "timedelta(years=1)"])
def test_a_timedelta_needs_its_units_by_name(text):
    with pytest.raises(FigureError, match=r"timedelta takes days, seconds, .*, by name"):
        parse(text)


def test_a_figure_may_have_100_operators():
    assert spell(parse("1" + " + 1" * 100)) == "1" + " + 1" * 100
    with pytest.raises(FigureError, match="more than 100 operators"):
        parse("1" + " + 1" * 101)


@pytest.mark.parametrize("nesting", ["~", "[", "1 if a else "])
def test_all_that_nests_counts_as_an_operator(nesting):
    with pytest.raises(FigureError, match="more than 100 operators"):
        parse(nesting * 101 + "1")


def test_the_commas_of_a_sequence_are_no_operators():
    [part] = parse("(" + "1, " * 200 + ")")
    assert len(part.expression.items) == 200


def test_a_figure_may_have_20000_characters():
    assert parse("A" * 20_000) == (Part("", Name("A" * 20_000)),)
    with pytest.raises(FigureError, match="longer than 20,000 characters"):
        parse("A" * 20_001)
