import pytest


@pytest.mark.parametrize(
    ("before", "address", "after"),
    [
        (
            '"""Doc."""\nimport os\n\n\ndef f( ):\n\tg(timeout = 5*60) # Odd.\n',
            "f/g.timeout",
            '"""Doc."""\nimport os\n\nNEW = 5*60\n\n\ndef f( ):\n\tg(timeout = NEW) # Odd.\n',
        ),
        (
            "\ufeff#!/bin/x\r\n# About f.\r\ndef f():\r\n    é = a[-800:], b[:70]",
            "f/a",
            "\ufeff#!/bin/x\r\nNEW = 800\r\n\r\n\r\n# About f.\r\ndef f():\r\n"
            "    é = a[-NEW:], b[:70]",
        ),
        (
            "BASE = 2\ndef f():\n    g(timeout=2 * BASE), g(timeout=2 * BASE)\n",
            "f/g.timeout",
            "BASE = 2\nNEW = 2 * BASE\ndef f():\n    g(timeout=NEW), g(timeout=NEW)\n",
        ),
        (
            "import a\ndef f():\n    assert 1 <= len(x) <= 900, f'{y[:70]}'\n",
            "f/len(x)",
            "import a\n\nNEW = 900\ndef f():\n    assert 1 <= len(x) <= NEW, f'{y[:70]}'\n",
        ),
        (
            "import a\ndef f():\n    return f'{x}: {y[:70]}'\n",
            "f/y",
            "import a\n\nNEW = 70\ndef f():\n    return f'{x}: {y[:NEW]}'\n",
        ),
    ],
)
def test_the_rest_of_the_file_stays_and_the_entry_moves(repo, before, address, after):
    repo.adopt(before.encode())
    repo.explain()
    assert repo.run("name", f"a.py:{address}", "NEW").status == 0
    assert repo.read("a.py") == after
    assert repo.entries["a.py:NEW"]["why"] == "Because."
    assert repo.entries[f"a.py:{address}"].keys() == {"figure", "same_as"}


@pytest.mark.parametrize(
    ("source", "name", "cause"),
    [
        ("def f(NEW): g(timeout=5)", "NEW", "already in use"),
        ("def f(): g(NEW, timeout=5)", "NEW", "already in use"),
        ("from b import *\ndef f(): g(timeout=5)", "NEW", "import *"),
        ("def f(): g(timeout=5)", "new", "upper case"),
        ("def f(): g(timeout=5)", "__NEW", "upper case"),
        ("def f(): g(timeout=5), g(timeout=6)", "NEW", "exactly one number"),
        ("def f(): g(timeout=5), g(timeout=5.0)", "NEW", "several ways"),
        ("def f(): g(timeout=5 if a else 6)", "NEW", "condition"),
        ("def f(): g(timeout=[5, 6])", "NEW_TIMEOUT", "list"),
        ("def f(): g(timeout=2 * BASE)\nBASE = 5", "NEW", "reads BASE"),
        ("BASE = 5\ndef f(): g(timeout=2 * BASE)\nBASE = 6", "NEW", "reads BASE"),
        ("BASE = 5\ndef f(BASE): g(timeout=2 * BASE)", "NEW", "reads BASE"),
        ("BASE = 5\ndef f(): g(timeout=2 * BASE)\ndef h(): global BASE", "NEW", "reads BASE"),
        ("def f(int): g(timeout=int(2.5 * 60))", "NEW", "reads int"),
        ("import settings\ndef f(): g(timeout=settings.WAIT * 2)", "NEW", "reads settings.WAIT"),
        (
            "try: from b import WAIT\nexcept E: pass\ndef f(): g(timeout=WAIT * 2)",
            "NEW",
            "reads WAIT",
        ),
        ("def f(): g(timeout=5)", "USED", "other.py uses USED already"),
        ("def h(): g(timeout=5)", "NEW", "no figure at"),
    ],
)
def test_it_refuses_where_behaviour_could_change(repo, source, name, cause):
    repo.write("other.py", "from x import USED\nfrom a import *")
    repo.adopt(source)
    inventory = repo.read()
    assert cause in repo.error("name", "a.py:f/g.timeout", name)
    assert (repo.read("a.py"), repo.read()) == (source, inventory)


def test_a_number_that_touches_a_keyword(repo):
    repo.adopt("def f(b):\n    return len(b)>256000and b\n")
    assert repo.run("name", "a.py:f/len(b)", "MAX_B").status == 0
    assert "len(b)>(MAX_B)and b" in repo.read("a.py")


def test_it_cannot_slip_a_changed_figure_past_the_gate(repo):
    repo.adopt("def f(): g(timeout=5)")
    repo.replace("a.py", "5", "6")
    assert "update" in repo.error("name", "a.py:f/g.timeout", "NEW")


def test_a_name_cannot_state_another_unit(repo):
    repo.adopt("def f(): time.sleep(30)")
    assert "its unit is s" in repo.error("name", "a.py:f/time.sleep", "NAP_MS")


def test_a_name_that_is_taken_is_not_blamed_on_the_inventory(repo):
    repo.adopt("MAX_WAIT = 9\ndef f(s):\n    s.get(timeout=5)\n")
    error = repo.error("name", "a.py:f/s.get.timeout", "MAX_WAIT")
    assert "MAX_WAIT" in error
    assert "out of date" not in error


@pytest.mark.parametrize(
    ("source", "subject", "cause"),
    [
        ("from __future__ import annotations; g(timeout=5)", "g.timeout", "shares a line"),
        ('"""Doc."""; g(timeout=5)', "g.timeout", "shares a line"),
        ("send(f'{text[:700]=}')", "text", "not an expression of its own"),
    ],
)
def test_it_refuses_where_the_program_would_change(repo, source, subject, cause):
    repo.adopt(source)
    repo.run("add", "a.py:1", "--why", "Mine.")
    assert cause in repo.error("name", f"a.py:<module>/{subject}", "MAX_IT")
    assert repo.read("a.py") == source
