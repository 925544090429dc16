"""The grammar of figures is part of the stored format, so these tables only ever grow."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pytest_limits.errors import FigureError
from pytest_limits.figures.expression import spell
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.value import identity

GOLDEN = [
    "1_048_576", "0x10", "1e-8", "-1", "None", "inf", "sys.maxsize", "15 * 60 * 1000",
    "(1 + 2) * 3", "1 - (2 - 3)", "4 * 1024**3", "(-2)**2", "2**-1", "2**3**2", "1 << 20",
    "2 * BASE", "... * 2 + 1", "(3, 30)", "(3,)", "10MB", "100/minute", "5 per hour", "1h30m",
    "timedelta(days=1, hours=2)", "8192 if ... else 4096", "(128 if ... else 64) * 1024",
    "> 256_000", ">= 8, <= 2400", "default=3, ge=1, le=10", "items.max_length=5", "last=8000",
]  # fmt: skip


@pytest.mark.parametrize("text", GOLDEN)
def test_spelling_round_trips(text):
    assert spell(parse(text)) == text


@pytest.mark.parametrize(
    "texts",
    [
        ("1_048_576", "1024 * 1024", "1 << 20", "1048576", "0x100000", "1048576.0", "2**20"),
        ("0.3", "0.1 * 3", "3e-1"),
        ("2 * 3 * BASE", "6*BASE"),
        ("ge=1, le=10", "le=10, ge=1"),
        ("30", "default=30"),
        ("timedelta(minutes=5)", "timedelta(seconds=300)", "5min"),
        ("10MB", "10 mb", '"10MB"'),
        ("100/minute", "100 per minute"),
        ("(3, 30)", "[3, 30]"),
    ],
)
def test_figures_that_agree(texts):
    assert len(set(map(identity, texts))) == 1


@pytest.mark.parametrize(
    "texts",
    [
        ("> 5", ">= 5", "5", "le=5", "lt=5"),
        ("2 * BASE", "3 * BASE", "2 * OTHER"),
        ("1 if ... else 2", "2 if ... else 1"),
        ("(3, 30)", "(30, 3)"),
        ("10MB", "10MiB", "10", "10m"),
        ("None", "0", "inf"),
        ("2**0.5", "3**0.5"),
    ],
)
def test_figures_that_differ(texts):
    assert len(set(map(identity, texts))) == len(texts)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("9**9**9", "bits"),
        ("1 << 10**9", "bits"),
        ("1e999999999999", "bits"),
        ("1 / 0", "divides by zero"),
        ("0**-1", "divides by zero"),
        ("1 << -1", "negative"),
        ("1+" * 5000 + "1", "operators"),
        ("(" * 5000, "operators"),
        ("1" * 30_000, "characters"),
        ("0,5", "decimal comma"),
        ("1,000", "thousands"),
        ("3, 30", "sequence"),
        ("", "expected a number"),
        ("__import__('os')", "cannot read"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(FigureError, match=cause):
        identity(text)


PIECES = [
    *"0179_.eExX+-*/%&|^~<>=,()[] \"'",
    "**",
    "<<",
    "if",
    "else",
    "...",
    "timedelta(days=",
    "MB",
    "٣",
]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=12))
def test_any_text_is_refused_or_keeps_its_value_when_respelled(text):
    try:
        value = identity(text)
    except FigureError:
        return
    assert identity(spell(parse(text))) == value
