"""Users' text is escaped as far as Markdown needs, and no further."""

import pytest

from pytest_limits.pages.markdown import code, heading, in_sentence, paragraphs, prose


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$5 {a} #1", r"\$5 \{a\} \#1"), ("+ a", r"\+ a"), ("= a", r"\= a"),
        ("a - b + c", "a - b + c"), ("12) a", r"12\) a"), ("1.5 a", "1.5 a"),
        ("a 1. b", "a 1. b"), ("snake_case _a_", r"snake_case \_a\_"), ("a > b", "a &gt; b"),
        ("`*a*` *b*", r"`*a*` \*b\*"), ("``a`b``", "`` a`b ``"), ("`a|b`", r"`a\|b`"),
        ("a\x00b\u202ec\u2066", "a\ufffdb\ufffdc\ufffd"),
    ],
)  # fmt: skip
def test_prose_keeps_only_its_code_spans(text, expected):
    assert prose(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", ""), ("a\n b", "`a b`"), ("a`b``c", "``` a`b``c ```"),
        (r"<a>\|b", r"<code>&lt;a&gt;\\&#124;b</code>"),
    ],
)  # fmt: skip
def test_nothing_ends_a_code_span_or_its_cell_early(text, expected):
    assert code(text) == expected


def test_outside_a_table_a_pipe_in_code_needs_no_backslash():
    assert (heading("`a|b`"), paragraphs("`a|b`")) == ("## `a|b`", "`a|b`")


def test_an_introduction_keeps_its_paragraphs_and_no_empty_ones():
    assert paragraphs("\n\nOne\nline.\n \nTwo.\n\n") == "One line.\n\nTwo."


@pytest.mark.parametrize("sign", "\\`*_[]~|$#{}&<>")
def test_in_a_sentence_markup_becomes_an_entity(sign):
    assert in_sentence(f"a\n{sign}") == f"a &#{ord(sign)};"
