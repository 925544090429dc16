"""`name` writes nothing where the program or the gate could come to mean something else."""

import pytest

TIMEOUT = "a.py:f/g.timeout"
SOURCE = "def f(): g(timeout=5)\n"


@pytest.fixture
def refusal(repo):
    def run(address, name):
        path = address.partition(":")[0]
        before = repo.read(path), repo.read()
        error = repo.error("name", address, name)
        assert (repo.read(path), repo.read()) == before
        return error

    return run


@pytest.mark.parametrize("name", ["MAX-WAIT", "2X", "MAX WAIT", "MaxWait", "_"])
def test_the_name_must_be_a_constants(repo, refusal, name):
    repo.adopt(SOURCE)
    assert f"cannot name {TIMEOUT}: {name} is not a constant's name" in refusal(TIMEOUT, name)


@pytest.mark.parametrize(
    "other",
    [
        "import NEW",
        "import NEW.sub",
        "import b as NEW",
        "from b import NEW",
        "class NEW: pass",
        "def NEW(): pass",
        "def h(): print(NEW)",
        "def h(): global NEW",
        "try: pass\nexcept E as NEW: pass",
    ],
)
def test_the_name_must_be_free_in_the_whole_file(repo, refusal, other):
    repo.adopt(SOURCE + other)
    assert "NEW is already in use in this file" in refusal(TIMEOUT, "NEW")


@pytest.mark.parametrize("other", ["from b import NEW as OTHER", "def h(): b.NEW", "h(NEW='a')"])
def test_a_name_that_the_file_only_mentions_is_free(repo, other):
    repo.adopt(SOURCE + other)
    assert repo.run("name", TIMEOUT, "NEW").status == 0


@pytest.mark.parametrize(
    ("path", "importer", "status"),
    [
        ("pkg/a.py", "from pkg.a import *\nNEW", 2),
        ("pkg/a.py", "from .a import*\nNEW", 2),
        ("pkg/__init__.py", "from pkg import *\nNEW", 2),
        ("pkg/__init__.py", "from . import *\nNEW", 2),
        ("pkg/a.py", "from pkg.a import *\nOTHER", 0),
        ("pkg/a.py", "from pkg.data import *\nNEW", 0),
        ("pkg/a.py", "from pkg.a import f\nNEW", 0),
    ],
)
def test_it_must_not_shadow_a_name_in_a_file_that_imports_everything(repo, path, importer, status):
    repo.write("pkg/other.py", importer)
    repo.adopt(SOURCE, path)
    assert repo.run("name", f"{path}:f/g.timeout", "NEW").status == status


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("MAX_A = 5", "it is a constant already"),
        ('def f(): db.execute("SELECT a FROM b LIMIT 50")', "it stands inside a string"),
        ("import httpx\ndef f(): httpx.get(url)", "it is a library's default"),
        (
            "import os; setup()\ndef f(): g(timeout=5)",
            "its statement shares a line with the one before it",
        ),
        ("def f(): g(timeout=5), g(timeout=6)", "exactly one number, and it has 5, 6"),
        (
            "from b import Duration\ndef f(): g(timeout=Duration(days=7))",
            "it calls Duration, which would then run at import",
        ),
        (
            "if a: from b import WAIT\ndef f(): g(timeout=WAIT * 2)",
            "it reads WAIT, which is not fixed at the top of the file",
        ),
    ],
)
def test_a_figure_that_no_constant_can_stand_for_is_refused(repo, refusal, source, cause):
    repo.adopt(source)
    [address] = repo.entries
    assert cause in refusal(address, "NEW")


def test_a_string_that_prints_its_own_source_is_not_rewritten(repo):
    line = "def f(y): return f'{y[:70]=}'\n"
    repo.adopt(line)
    repo.run("name", "a.py:f/y", "NEW")
    assert line in repo.read("a.py")


def test_a_use_has_no_number_to_name(repo, refusal):
    repo.adopt("MAX_WAIT = 5\ndef f(): g(timeout=MAX_WAIT)\n")
    assert "exactly one number, and it has none" in refusal(TIMEOUT, "NEW")


def test_only_python_is_rewritten(repo, refusal):
    repo.adopt("timeout: 30\n", "app.yaml")
    assert "only Python source can be rewritten" in refusal("app.yaml:timeout", "NEW")


def test_a_name_that_an_exclusion_covers_would_take_the_figure_out_of_the_gate(repo, refusal):
    repo.adopt(SOURCE + "HTTP_OK = 200\n")
    repo.append('"HTTP_*" = "Status codes."\n')
    assert "a.py:HTTP_WAIT would not be swept as a limit" in refusal(TIMEOUT, "HTTP_WAIT")


def test_it_does_not_take_over_the_entry_of_a_constant_that_is_gone(repo, refusal):
    repo.adopt("MAX_WAIT = 9\n" + SOURCE)
    repo.write("a.py", SOURCE)
    assert "limits.toml is out of date" in refusal(TIMEOUT, "MAX_WAIT")


def test_a_file_that_would_not_keep_its_other_bytes_is_left_alone(repo, refusal):
    repo.adopt(SOURCE.replace("\n", "\r").encode())
    assert "cannot reproduce this file byte for byte" in refusal(TIMEOUT, "NEW")
