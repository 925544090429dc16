"""Where `review`'s /comment writes into the source, and when it declines to."""

import pytest

from edit.transcripts import reviewed

MARK = "NOT_A_LIMIT: a sample"
BOM = "\ufeff"
SCRIPT = "const MAX_B = 5;\n"
FIELD = '<input name="note" maxlength="80">\n'


def commented(repo, path, source, reason="a sample", encoding="utf-8"):
    """The file, once its first entry has been given that answer."""
    repo.write("empty.py", "")
    repo.adopt(source.encode(encoding), path)
    reviewed(repo, f"/comment {reason}")
    return (repo.root / path).read_bytes().decode(encoding)


# Each is a file as it should become. It begins without the lines that have the mark.
PLACES = {
    "above": ("b.py", f"import os\n# {MARK}\nMAX_B = 5\n"),
    "indented with tabs": ("b.py", f"def f():\n\t# {MARK}\n\tget(timeout=5)\n"),
    "with the file's line ends": ("b.py", f"import os\r\n# {MARK}\r\nMAX_B = 5\r\n"),
    "above each figure": (
        "b.py", f"def f():\n  # {MARK}\n  get(timeout=5)\n  # {MARK}\n  get(timeout=7)\n",
    ),
    "beside an earlier one": (
        "b.py", f"MAX_A = 1  # NOT_A_LIMIT: another\n# {MARK}\nMAX_B = 5\n",
    ),
    "outside a string": ("b.py", f"# {MARK}\ndb.execute('''SELECT * FROM jobs\nLIMIT 200''')\n"),
    "below a coding line": ("b.py", f"# coding: utf-8\n# {MARK}\nMAX_B = 5\n"),
    "below a shebang": ("b.py", f"#!/bin/python\n# {MARK}\nMAX_B = 5\n"),
    "below an ordinary comment": ("b.ts", f"// Rows.\n// {MARK}\n{SCRIPT}"),
    "below code that names a directive": ("b.ts", f'f("next-line");\n// {MARK}\n{SCRIPT}'),
    "in a file that ends in a directive": ("b.ts", f"// {MARK}\n{SCRIPT}// @ts-ignore\n"),
    "in YAML": ("b.yaml", f"web:\n  # {MARK}\n  timeout: 5\n"),
    "in HTML": ("b.html", f"<!-- {MARK} -->\n{FIELD}"),
}  # fmt: skip


@pytest.mark.parametrize(("path", "expected"), PLACES.values(), ids=PLACES)
def test_the_comment_gets_a_line_of_its_own_and_the_entry_goes(repo, path, expected):
    source = "".join(line for line in expected.splitlines(keepends=True) if MARK not in line)
    assert commented(repo, path, source) == expected
    assert (repo.entries, repo.data.get("NOT_A_LIMIT", {}), repo.findings()) == ({}, {}, [])


@pytest.mark.parametrize(
    "directive",
    [
        "// eslint-disable-next-line",
        "  // @ts-ignore",
        "// @ts-expect-error",
        "// prettier-ignore",
        "// biome-ignore lint: old",
        "// deno-lint-ignore no-var",
        "/* istanbul ignore next */",
    ],
)
def test_a_directive_stays_next_to_its_line(repo, directive):
    lines = commented(repo, "b.ts", f"{directive}\n{SCRIPT}").splitlines()
    assert [line.strip() for line in lines] == [f"// {MARK}", directive.strip(), SCRIPT.strip()]


def test_a_byte_order_mark_stays_first(repo):
    assert commented(repo, "b.py", f"{BOM}MAX_B = 5\n") == f"{BOM}# {MARK}\nMAX_B = 5\n"


@pytest.mark.parametrize(
    ("path", "head", "marker", "line", "encoding"),
    [
        ("b.py", "# coding: latin-1\n", "#", "MAX_B = 5\n", "latin-1"),
        ("b.yaml", "# coding: latin-1\n", "#", "timeout: 5\n", "utf-8"),
    ],
)
def test_only_python_declares_its_own_encoding(repo, path, head, marker, line, encoding):
    expected = f"{head}{marker} NOT_A_LIMIT: Größe\n{line}"
    assert commented(repo, path, head + line, "Größe", encoding) == expected


def test_from_the_third_line_a_reason_may_speak_of_a_coding(repo):
    after = commented(repo, "b.py", "import os\n\nMAX_B = 5\n", "its coding: a  byte")
    assert after == "import os\n\n# NOT_A_LIMIT: its coding: a byte\nMAX_B = 5\n"


@pytest.mark.parametrize(("lines_below", "is_written"), [(9, True), (10, False)])
def test_a_comment_stands_within_ten_lines_of_its_figure(repo, lines_below, is_written):
    source = "post('''" + "\n" * lines_below + "''', timeout=5)\n"
    assert commented(repo, "b.py", source) == f"# {MARK}\n" * is_written + source


@pytest.mark.parametrize(
    ("path", "source", "reason", "message"),
    [
        ("b.json", '{"timeout": 5}', "a sample", "no comment in b.json can hold that reason"),
        ("b.html", FIELD, "a --> b", "no comment in b.html can hold that reason"),
        ("b.html", FIELD, "a #} b", "no comment in b.html can hold that reason"),
        ("b.ts", SCRIPT, "a </script> b", "no comment in b.ts can hold that reason"),
        ("b.py", "# coding: ascii\nMAX_B = 5\n", "Größe", "b.py is in ascii, which cannot hold"),
        ("b.py", "MAX_B = 5  # coding: x\n", "a sample", "no comment can cover b.py:MAX_B alone"),
        ("b.py", "get(timeout=5, retries=3)\n", "a sample", "no comment can cover b.py:<module>/"),
    ],
)
def test_a_comment_that_cannot_be_written_says_why(repo, path, source, reason, message):
    repo.write(path, source)
    repo.adopt("")
    before = repo.read()
    assert f"Not saved: {message}" in reviewed(repo, f"/comment {reason}")
    assert (repo.read(path), repo.read()) == (source, before)


def test_one_answer_can_write_several_comments_into_one_file(repo):
    repo.adopt("MAX_A = 5000\nMAX_B = 5000\nMAX_C = 5000\n")
    reviewed(repo, "/comment a sample", "all")
    assert repo.read("a.py") == "".join(f"# {MARK}\nMAX_{name} = 5000\n" for name in "ABC")
