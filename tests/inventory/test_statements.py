"""TOML is split into statements that account for every byte, whatever its strings hold."""

import pytest

from pytest_limits.toml_statements import statements, string_value


@pytest.mark.parametrize(
    "value",
    [
        '"a # b"',
        "'a # [b'",
        r'"a \" # b"',
        r'"a \\"',
        r"'a \'",
        '"""a\n# b\n[c]\n"""',
        "'''a\n# b\n[c]\n'''",
        r'"""a \""" # b"""',
        '"""a "" b"""""',
        "'''a '' b'''''",
        '[\n  "]",\n  [1],\n]',
        '{\n  a = "}",\n}',
    ],
)
def test_a_value_is_one_piece_and_only_what_follows_it_is_a_comment(value):
    pair, following = statements(f"key  =  {value}  # It's mine.\r\nnext = 1")
    assert pair.text[slice(*pair.value_span)] == value
    assert (pair.comments, pair.inner_comments) == (("# It's mine.",), ())
    assert (following.key, following.line) == (("next",), value.count("\n") + 2)


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("a-b_1 = 1", [("a-b_1",)]),
        (' a . \'b.c\'\t."d\\"" = 1', [("a", "b.c", 'd"')]),
        ("[ a.b ]\nc.d = 1", [("a", "b"), ("a", "b", "c", "d")]),
        ("[[a]]\n[[b]]\n[[a]]\nc = 1", [("a", "0"), ("b", "0"), ("a", "1"), ("a", "1", "c")]),
    ],
)
def test_a_key_is_given_from_the_root_with_its_index_in_an_array(text, keys):
    assert [statement.key for statement in statements(text)] == keys


@pytest.mark.parametrize("ending", ["", "\n", "\r\n"])
def test_the_statements_make_up_the_text(ending):
    text = f"  # One.\n \n[a]  # Two.\nb = [  # Three.\n]{ending}"
    found = list(statements(text))
    assert [statement.kind for statement in found] == ["comment", "blank", "header", "pair"]
    assert "".join(statement.text for statement in found) == text
    assert found[-1].inner_comments == ("# Three.",)


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("bare", "bare"),
        ('""', ""),
        ('"a"', "a"),
        (r'"a\tb"', "a\tb"),
        (r"'a\tb'", r"a\tb"),
        ('"""\na"""', "a"),
        ("'''a'''", "a"),
    ],
)
def test_a_string_means_what_toml_says(written, value):
    assert string_value(written) == value
