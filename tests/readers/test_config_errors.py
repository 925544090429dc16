"""A configuration file is read whole or refused, and the bounds on it are exact."""

import pytest

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.language import read

TOO_DEEP = "it nests more than 100 levels deep"
TOO_MANY = "it holds too many values, once its aliases are followed"


def figures(path, text):
    return [sighting.site.figure for sighting in read(path, text.encode(), isolated=True).sightings]


def refusal(path, text):
    with pytest.raises(SourceError) as raised:
        figures(path, text)
    return raised.value.line, str(raised.value)


@pytest.mark.parametrize(
    ("path", "text", "line", "message"),
    [
        ("a.yaml", "a:\n  b: 5\n  - c", 3, "not valid YAML"),
        ("a.yaml", "a: {{ a }}\nb: 5\n- 6\n", 3, "not valid YAML"),
        ("a.yaml", "a: {{ a }}\nb: [5", 2, "not valid YAML"),
        ("a.json", '{\n"a" 5}', 2, "not valid JSON"),
        ("a.json", '{"b": {{ b }},\n"a" 5}', 2, "not valid JSON"),
        ("a.tf", "a = 5\nb {\n  c = = 6\n}\n", 3, "not valid Terraform"),
        ("a.json", '{"a" "b"}', 1, "not valid JSON"),
        ("a.toml", "a = 5\nb =", 2, "not valid TOML"),
        ("a.ini", "a = 5\n= 6", 2, "not valid INI"),
        ("a.service", "[s]\n= 6", 2, "not valid INI"),
        ("a.env", "A=5\n\nB C", 3, "not of the form NAME=value"),
        ("a.conf", "send_timeout 5;\n}", 2, "nginx does not expect this }"),
        ("a.conf", "server {\nsend_timeout 5\n}", 3, "nginx does not expect this }"),
        ("a.conf", "server {}\nsend_timeout\n5", 2, "this lacks its ; or its }"),
        ("a.conf", "http {\nserver {\nsend_timeout 5;", 2, "this lacks its ; or its }"),
        ("a.conf", "server {\nlisten 80\nsend_timeout 5;\n}", 2, "this lacks its ;"),
        (
            "a.env",
            "<<<<<<< a\nA=1\n=======\nA=2\n>>>>>>> b\n",
            1,
            "unresolved merge-conflict markers",
        ),
        ("a.yaml", "a: 5\0", 0, "holds NUL bytes, so it is no text in UTF-8"),
    ],
)
def test_a_file_that_does_not_parse_is_refused_with_its_line(path, text, line, message):
    number, said = refusal(path, text)
    assert (number, said.partition(": ")[0]) == (line, message)


@pytest.mark.parametrize(
    ("path", "nested", "deepest"),
    [
        ("a.json", lambda depth: '{"a":' * depth + "5" + "}" * depth, 100),
        ("a.toml", lambda depth: ".".join("a" * depth) + " = 5", 100),
        ("a.yaml", lambda depth: "{a: " * depth + "5" + "}" * depth, 99),
        ("a.conf", lambda depth: "server {" * depth + "a 5;" + "}" * depth, 99),
    ],
    ids=["json", "toml", "yaml", "nginx"],
)
def test_a_file_may_nest_about_100_levels_deep(path, nested, deepest):
    assert figures(path, nested(deepest)) == ["5"]
    assert refusal(path, nested(101)) == (1, TOO_DEEP)


def test_brackets_that_close_again_add_no_depth():
    assert figures("a.json", '{"a": [' + "{}, [], " * 101 + "5]}") == ["5"]


@pytest.mark.parametrize(("opening", "closing"), [("{k: ", "}"), ("[", "]")])
def test_depth_that_only_aliases_make_is_refused_too(opening, closing):
    def around(value):
        return opening * 60 + value + closing * 60

    assert refusal("a.yaml", f"a: &a {around('{k: 5}')}\nb: {around('*a')}") == (0, TOO_DEEP)


@pytest.mark.parametrize(
    "text",
    [
        "a: &a {" + "k: v, " * 400 + "}\nb: [" + "*a, " * 250 + "]",
        "a: &a [" + "[], " * 1000 + "]\nb: [" + "*a, " * 200 + "]",
        "a: &a {" + "k: v, " * 1000 + "}\nb: {<<: [" + "*a, " * 200 + "]}",
    ],
    ids=["tables", "lists", "merges"],
)
def test_aliases_that_stand_for_too_many_values_are_refused(text):
    assert refusal("a.yaml", text) == (0, TOO_MANY)


def test_a_file_may_hold_1_mib():
    assert figures("a.toml", "a = 5 #".ljust(1024**2, "#")) == ["5"]
    assert "larger than 1 MiB" in refusal("a.toml", "a = 5 #".ljust(1024**2 + 1, "#"))[1]


@pytest.mark.parametrize(
    ("path", "text"),
    [("a.yaml", "\ntimeout: 1e99999"), ("a.html", "\n<input name=a max=1e99999>")],
)
def test_a_limit_that_is_too_large_to_compare_is_an_error_with_its_line(repo, path, text):
    repo.inventory('[sweep]\nlanguages = ["config", "markup"]')
    repo.write(path, text)
    error = repo.error()
    assert error.startswith(f"error: {path}:2: ")
    assert "needs more than 32,768 bits" in error
