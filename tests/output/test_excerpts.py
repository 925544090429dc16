"""The source and the comment that are shown beside a figure."""

import pytest


def row_of(repo, source, path="a.py"):
    repo.write(path, source.encode())
    return repo.json("list")["figures"][-1]


def test_the_source_is_three_lines_on_either_side(repo):
    lines = [*"abcd", "MAX_A = 5", *"efgh"]
    assert row_of(repo, "\n".join(lines))["source"].split("\n") == lines[1:-1]


@pytest.mark.parametrize(("length", "ending"), [(160, ""), (161, "...")])
def test_a_long_line_is_cut(repo, length, ending):
    line = "MAX_A = 5  # ".ljust(length, "x")
    assert row_of(repo, f"{line}  ")["source"] == line[:160] + ending


@pytest.mark.parametrize(
    ("source", "comment"),
    [
        ('# Above.\nMAX_A = 5  # Beside.\n"""Below."""', "Beside."),
        ('# Above.\nMAX_A = 5\n"""Below,\n  and on."""', "Below, and on."),
        ("# Another's.\nx = y\n# One,\n#: and two.\nMAX_A = 5", "One, and two."),
        ("# Too far.\n\nMAX_A = 5", ""),
        ("MAX_A = 5  # noqa: E501 # Beside.", "Beside."),
        ("# Above.\nMAX_A = 5  # type: int", "Above."),
        ('get("#a", \'#b\', "\\"#c", timeout=5)', ""),
        ('def f(timeout=5):\n    """Fetch it."""', ""),
    ],
)
def test_the_comment_is_the_one_beside_it_or_below_it_or_just_above_it(repo, source, comment):
    assert row_of(repo, source)["comment"] == comment


@pytest.mark.parametrize(
    "text",
    [
        "nosec", "pragma: no cover", "fmt: off", "pylint: disable=all", "pyright: ignore",
        "eslint-disable", "prettier-ignore", "@ts-ignore", "biome-ignore", "!/usr/bin/python",
        "-*- mode: python -*-", "-----", "= * ~ #", "MAX_A = 4", "a.b: int = 4", "f();", "if (a) {",
        "NOT_A_LIMIT: a count",
    ],
)  # fmt: skip
def test_a_directive_a_ruled_line_or_old_code_is_no_reason(repo, text):
    assert row_of(repo, f"# {text}\nMAX_A = 5")["comment"] == ""


@pytest.mark.parametrize(
    ("source", "comment"),
    [
        ("const MAX_A = 5; // Beside.", "Beside."),
        ("const MAX_A = 5; /* Beside. */", "Beside."),
        ("/// Above.\nconst MAX_A = 5;", "Above."),
        ("/** Above. */\nconst MAX_A = 5;", "Above."),
        ("/**\n * One,\n * and two.\n */\nconst MAX_A = 5;", "One, and two."),
        ("get(`http://a`, 'http://b', { timeout: 5000 })", ""),
    ],
)
def test_typescript_has_its_own_kinds_of_comment(repo, source, comment):
    assert row_of(repo, source, "a.ts")["comment"] == comment


def test_of_configuration_only_the_keys_and_figures_of_limits_are_shown(repo):
    source = """\
port: 8080
token: hunter2
retries: 3  # NOT_A_LIMIT: fixed
db: {timeout: 30, pool_size: 5}  # As for hunter2."""
    row = row_of(repo, source, "app.yaml")
    assert (row["source"].strip(), row["comment"]) == (
        "retries = 3\ntimeout = 30; pool_size = 5",
        "",
    )


def test_a_default_that_is_not_written_in_the_file_says_so(repo):
    source = row_of(repo, "web: gunicorn app:app\n", "Procfile")["source"]
    assert source.strip() == "--timeout = 30 (by default)"
