import os
import sys

import pytest

from pytest_limits.scan.sites import formulas as values
from pytest_limits.scan.sweep import pool, run
from pytest_limits.scan.sweep.sources import MAX_SOURCE_BYTES


@pytest.fixture
def adopted(repo):
    repo.adopt("MAX_ROWS = 5\n")
    return repo


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("MAX_ROWS = 9**9**9", "a.py:1: MAX_ROWS: the figure's value needs more than"),
        ("MAX_ROWS = 1 << 10**9", "bits"),
        ("\nf(timeout=1 / 0)", "a.py:2: <module>/f.timeout: the figure divides by zero"),
        ("MAX_ROWS = " + " + ".join(["1"] * 500), "more than 100 operators"),
        ("MAX_ROWS = " + " + ".join(["1"] * 10_000), "levels deep"),
        ("x = " + " + ".join(["a"] * 2500), "levels deep"),
        ("if a: pass\n" + "elif a: pass\n" * 10_000, "levels deep"),
        ("type A = int\nx = " + " + ".join(["a"] * 10_000), "a.py"),
        ("x = " + "(" * 5000 + ")" * 5000, "a.py"),
        (b"#" * (MAX_SOURCE_BYTES + 1), "is larger than 8 MiB"),
        ("MAX_ROWS = 5".encode("utf-16"), "saved as UTF-16"),
        (b"x = '\xff'", "cannot be decoded"),
        (b"x = 1\0", "null bytes"),
        ("x = 1\n<<<<<<< HEAD\nMAX_ROWS = 5\n=======\n>>>>>>> b\n", "a.py:2: unresolved merge"),
    ],
    ids=lambda value: str(value[:24]),
)
def test_is_an_error_that_names_its_cause_and_nothing_is_written(adopted, content, cause):
    before = adopted.read()
    adopted.write("a.py", content)
    assert cause in adopted.error("update", "--prune")
    assert adopted.read() == before


def test_hard_arithmetic_that_is_no_figure_or_is_excluded_is_left_alone(adopted):
    adopted.write("b.py", "def f():\n    1 / 0\nHUGE = 9**9**9  # NOT_A_LIMIT: never evaluated\n")
    assert adopted.findings() == []


def test_a_long_polynomial_is_not_read_once_for_each_term(adopted, monkeypatch):
    reads = []
    read = values._Reader.read
    monkeypatch.setattr(values._Reader, "read", lambda *given: reads.append(1) or read(*given))
    adopted.write("b.py", "def f(x):\n    return " + " + ".join(["3 * x**2"] * 400))
    assert adopted.findings() == []
    assert len(reads) < 4000


def test_every_bad_file_is_reported_at_once(adopted):
    adopted.write("b.py", "def (")
    adopted.write("c.py", b"\xff")
    assert len(adopted.error().splitlines()) == 2


@pytest.mark.parametrize(
    ("target", "cause"),
    [("b.py", "cannot be read"), ("gone.py", "cannot be read"), ("../x.py", "leads outside")],
)
def test_bad_links(adopted, target, cause):
    adopted.write("../x.py", "MAX_SECRET = 1")
    os.symlink(target, "b.py")
    assert f"b.py: {cause}" in adopted.error()


def test_links_inside_the_repository_add_nothing(adopted):
    os.symlink("a.py", "alias.py")
    os.symlink(".", "loop")
    assert adopted.findings() == []


def test_a_tracked_folder_that_became_a_link_to_the_outside(adopted):
    adopted.write("pkg/b.py", "")
    adopted.commit()
    (adopted.root / "pkg").rename(adopted.root.parent / "outside")
    os.symlink("../outside", "pkg")
    assert "leads outside" in adopted.error()


def test_a_pipe_is_not_waited_on(adopted):
    os.mkfifo("b.py")
    assert "b.py: is not a regular file" in adopted.error()


@pytest.mark.parametrize(
    "setting",
    [
        '[sweep]\ninclude = [".."]',
        '[page]\npath = "../p.md"',
        '[unswept.a]\nfigure = 1\npath = "/etc/hosts"',
    ],
)
def test_the_inventory_cannot_point_outside(repo, setting):
    repo.write("a.py", "")
    repo.inventory(setting)
    assert "leads outside" in repo.error("update")
    assert os.listdir(repo.root.parent) == ["repo"]


@pytest.mark.parametrize("script", ["import os; os.abort()", "import time; time.sleep(60)"])
def test_a_worker_that_dies_or_hangs(adopted, monkeypatch, script):
    monkeypatch.setattr(run, "BYTES_PER_WORKER", 1)
    monkeypatch.setattr(pool, "WORKER_TIMEOUT_S", 0.5)
    monkeypatch.setattr(pool, "_COMMAND", [sys.executable, "-c", script])
    assert "a.py: the worker that was reading it died" in adopted.error("check", "--no-cache")


def test_a_crash_is_an_error(adopted, monkeypatch):
    monkeypatch.setattr(run, "_read", None)
    result = adopted.run("check")
    assert result.status == 2
    assert result.err.startswith("error: pytest-limits crashed at")
