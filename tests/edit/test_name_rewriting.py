"""`name`: where the constant goes, how it is spelled, and what follows it in the inventory."""

import pytest

TIMEOUT = "a.py:f/g.timeout"
BEFORE, AFTER = "def f(): g(timeout=5)\n", "def f(): g(timeout=NEW)\n"
HERE = "NEW = 5\n"


@pytest.mark.parametrize(
    "layout",
    [
        f"{HERE}\n\n{{}}",
        f"{HERE}\n\n# About f.\n# More.\n{{}}",
        f"# A licence.\n\n{HERE}\n\n{{}}",
        f"# coding: utf-8\n{HERE}\n\n{{}}",
        f"{HERE}\n\n@outer\n@inner\n{{}}",
        f"{HERE}\n\nsetup()\nimport os\n{{}}",
        f"\ufeff{HERE}\n\n{{}}",
        f"{HERE}\n\n# About f.\n{{}}# The end.",
    ],
)
def test_with_no_imports_it_goes_on_top_but_parts_nothing_from_its_function(repo, layout):
    repo.adopt(layout.replace(f"{HERE}\n\n", "").format(BEFORE).encode())
    assert repo.run("name", TIMEOUT, "NEW").status == 0
    assert repo.read("a.py") == layout.format(AFTER)


@pytest.mark.parametrize(
    ("opening", "gap", "rest"),
    [
        ('"""Doc."""\n', "\n", "setup()\n"),
        ('"""Doc."""\nimport os\n', "\n", "def h(): pass\n"),
        ("from os import (\n    path,\n)\n", "\n", ""),
        ("import os\ntry:\n    import a\nexcept E:\n    a = None\n", "\n", ""),
        ("import os\nif TYPE_CHECKING:\n    import a\n", "\n", ""),
        ("import os\n", "\n", "if DEBUG:\n    setup()\n"),
        ("import os\nlog = logger()\n", "\n", ""),
        ("import os\nNAME = 'a'\n", "", ""),
    ],
)
def test_it_follows_the_opening_imports_and_joins_the_constants(repo, opening, gap, rest):
    repo.adopt(opening + rest + BEFORE)
    assert repo.run("name", TIMEOUT, "NEW").status == 0
    assert repo.read("a.py") == opening + gap + HERE + rest + AFTER


def test_it_stands_before_the_first_statement_that_needs_it(repo):
    source = "import os\n{}client = g(timeout={})\nNAME = 'a'\nclient = g(timeout={})\n"
    repo.adopt(source.format("", 5, 5))
    assert repo.run("name", "a.py:client/g.timeout", "NEW").status == 0
    assert repo.read("a.py") == source.format(f"\n{HERE}", "NEW", "NEW")


@pytest.mark.parametrize(
    ("imports", "written", "value", "use"),
    [
        ("import os", "(5)", "5", "(NEW)"),
        ("import os", "(3, 30)", "(3, 30)", "NEW"),
        ("import os", "(5 *\n    60)", "(5 *\n    60)", "(NEW)"),
        ("import os", "int(2.5 * 60)", "int(2.5 * 60)", "NEW"),
        ("import os", "float(90)", "float(90)", "NEW"),
        ("import os", "round(2.5 * 60)", "round(2.5 * 60)", "NEW"),
        ("import math", "math.ceil(2.5 * 60)", "math.ceil(2.5 * 60)", "NEW"),
        ("import datetime as dt", "dt.timedelta(days=7)", "dt.timedelta(days=7)", "NEW"),
        ("from datetime import timedelta", "timedelta(days=7)", "timedelta(days=7)", "NEW"),
        ("from b import BASE", "2 * BASE", "2 * BASE", "NEW"),
    ],
)
def test_the_constant_is_spelled_as_the_figure_was(repo, imports, written, value, use):
    repo.adopt(f"{imports}\ndef f(): g(timeout={written})\n")
    assert repo.run("name", TIMEOUT, "NEW").status == 0
    assert repo.read("a.py") == f"{imports}\n\nNEW = {value}\ndef f(): g(timeout={use})\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("if 9000<len(b): raise E", "if NEW<len(b): raise E"),
        ("if len(b)>(9000)and b: raise E", "if len(b)>(NEW)and b: raise E"),
        ("if(9000)<len(b): raise E", "if(NEW)<len(b): raise E"),
        ("if 'é' and len(b) > 9000: raise E(9000)", "if 'é' and len(b) > NEW: raise E(9000)"),
    ],
)
def test_only_the_figure_is_replaced(repo, before, after):
    repo.adopt(f"def f(b):\n    {before}\n")
    assert repo.run("name", "a.py:f/len(b)", "NEW").status == 0
    assert repo.read("a.py").endswith(f"def f(b):\n    {after}\n")


def test_the_file_keeps_its_encoding(repo):
    opening = "# coding: latin-1\nGRÖSSE = 'é'\n"
    repo.adopt((opening + BEFORE).encode("latin-1"))
    assert repo.run("name", TIMEOUT, "LÄNGE").status == 0
    expected = (opening + HERE + AFTER).replace("NEW", "LÄNGE")
    assert (repo.root / "a.py").read_bytes() == expected.encode("latin-1")


def test_it_says_what_it_wrote_and_moved(repo):
    repo.adopt(BEFORE)
    result = repo.run("name", f"./{TIMEOUT}", "NEW")
    assert result.out.startswith(f"wrote    a.py\nmoved    a.py:NEW: from {TIMEOUT}\n")


def test_a_figure_with_no_entry_is_named_and_still_needs_one(repo):
    repo.adopt("")
    repo.write("a.py", BEFORE)
    assert repo.run("name", TIMEOUT, "WAIT_S").status == 1
    assert "appeared a.py:WAIT_S" in repo.findings()


def test_the_constant_reads_what_the_figure_read(repo):
    repo.adopt("MAX_WAIT = 5\ndef f(): g(timeout=2 * MAX_WAIT)\n")
    assert repo.run("name", TIMEOUT, "MAX_TOTAL").status == 0
    constant = repo.entries["a.py:MAX_TOTAL"]
    assert (constant.get("same_as"), constant["reads"]) == (None, ["a.py:MAX_WAIT"])


def test_comments_restaters_and_rules_follow_the_entry(repo):
    repo.write("a.py", "MAX_B = 900\ndef f(x):\n    if len(x) > 900: raise E\n")
    repo.inventory("""
        [limits."a.py:MAX_B"]
        figure = "900"
        same_as = "a.py:f/len(x)"

        # Mine.
        [limits."a.py:f/len(x)"]
        figure = "> 900"
        why = "Because."

        [unswept.form]
        figure = "ge=1, le=900"
        why = "Because."

        [[coupled]]
        left = "a.py:f/len(x)"
        left_part = ">"
        is = "=="
        right = "unswept.form"
        right_part = "le"
        why = "Because."
    """)
    assert repo.run("name", "a.py:f/len(x)", "MAX_X").status == 0
    assert '# Mine.\n[limits."a.py:MAX_X"]\nfigure = "900"\nwhy = "Because."\n' in repo.read()
    assert repo.entries["a.py:MAX_B"]["same_as"] == "a.py:MAX_X"
    [rule] = repo.data["coupled"]
    assert (rule["left"], rule.get("left_part"), rule["right_part"]) == ("a.py:MAX_X", None, "le")


def test_a_setting_is_still_read_where_it_was_and_not_by_the_constant(repo):
    repo.adopt("import os\ndef f(): g(timeout=os.getenv('WAIT', 30))\n")
    assert repo.run("name", "a.py:f/WAIT", "WAIT_DEFAULT").status == 0
    assert "reads" not in repo.entries["a.py:WAIT_DEFAULT"]
    assert repo.entries["a.py:f/WAIT"]["reads"] == ["$WAIT"]
