"""What could drive a terminal or a runner is escaped, and all else is left as it is."""

import pytest

from pytest_limits.render.safety import error_text, printable


@pytest.mark.parametrize(
    "character", "\x00\x08\x0b\r\x1f\x7f\x9f\u2028\u202e\u2066\u2069\ud800\udfff", ids=ascii
)
def test_a_control_character_becomes_its_escape(character):
    assert printable(f"a{character}b") == f"a\\u{ord(character):04x}b"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("::error::a", r"\u003a:error::a"),
        ("a\n \t::error", "a\n \t\\u003a:error"),
        ("a ##[error]", r"a ##\u005berror]"),
        ("##vso[task]", r"##vso\u005btask]"),
    ],
)
def test_a_runners_command_loses_one_character_to_an_escape(text, expected):
    assert printable(text) == expected


@pytest.mark.parametrize("text", ["a\tb\nc", "a.py::test", ": a", "## A [b]", "#[a]", "~\xa0ö好"])
def test_ordinary_text_is_untouched(text):
    assert printable(text) == text


def test_every_line_of_an_error_says_that_it_is_one():
    assert error_text("one\n\x1btwo") == "error: one\nerror: \\u001btwo"
