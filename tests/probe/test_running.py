"""How `probe` runs pytest: layouts, arguments, errors, and what it leaves behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

CUT = "MAX_ROWS = 5\ndef page(rows):\n    return rows[:MAX_ROWS]\n"
TEST = "def test_a():\n    assert len(app.page([0] * 9)) == 5\n"


def files(repo):
    return {path: path.read_bytes() for path in repo.root.rglob("*") if path.is_file()}


def test_it_leaves_every_file_as_it_was_and_adds_none(probe, repo):
    repo.write("pytest.ini", "[pytest]\naddopts = -p limits --junitxml=report.xml")
    repo.write("app.py", CUT)
    repo.write("test_app.py", "import pytest\nimport app\n" + TEST)
    before = files(repo)
    assert probe(CUT, TEST) == {"MAX_ROWS": "test_a"}
    assert files(repo) == before


def test_bytecode_of_an_earlier_run_does_not_hide_the_loosening(probe, repo):
    repo.write("app.py", CUT)
    subprocess.run([sys.executable, "-m", "compileall", "app.py"], check=True)
    assert probe(CUT, TEST) == {"MAX_ROWS": "test_a"}


def test_a_src_layout(probe, repo):
    repo.write("pytest.ini", "[pytest]\npythonpath = src")
    assert probe(CUT, TEST, path="src/app/__init__.py") == {"MAX_ROWS": "test_a"}


def test_a_module_that_pytest_imports_before_its_plugins(probe, repo):
    repo.write("pytest.ini", "[pytest]\naddopts = -p app")
    assert probe(CUT, TEST) == {"MAX_ROWS": "test_a"}


@pytest.mark.parametrize(
    ("installed", "expected"),
    [(CUT, "test_a"), (CUT + "# Older.", "the tests import another copy of its file")],
)
def test_an_installed_copy(probe, tmp_path, monkeypatch, installed, expected):
    (tmp_path / "site/app").mkdir(parents=True)
    (tmp_path / "site/app/__init__.py").write_text(installed)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    assert probe(CUT, TEST, path="src/app/__init__.py") == {"MAX_ROWS": expected}


def test_the_environment_keeps_its_own_sitecustomize(probe, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("IS_OWN = True")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    tests = "from sitecustomize import IS_OWN\n" + TEST
    assert probe(CUT, tests) == {"MAX_ROWS": "test_a"}


def test_pytest_takes_its_own_arguments(probe):
    tests = TEST + "def test_b():\n    pass\n"
    strict = ["-p", "no:cacheprovider", "--strict-config"]
    assert probe(CUT, tests, "--", "-k", "test_b", *strict) == {"MAX_ROWS": "unnoticed"}


def test_a_path_chooses_the_limits(probe, repo):
    repo.write("other.py", CUT.replace("ROWS", "CELLS"))
    assert probe(CUT, TEST, "app.py") == {"MAX_ROWS": "test_a"}


@pytest.mark.parametrize(
    ("tests", "arguments", "said"),
    [
        (TEST, ["--", "--no-such-option"], "unrecognized arguments"),
        ("import no_such_module", [], "no_such_module"),
        ("", [], "No test was run"),
        ("def test_a():\n    assert False", [], "No test passes"),
    ],
)
def test_a_suite_that_does_not_run_is_an_error(repo, tests, arguments, said):
    repo.write("app.py", CUT)
    repo.write("test_app.py", tests)
    assert said in repo.error("probe", *arguments)


def test_the_report_leads_with_refusals_and_ends_with_a_count(repo):
    refusal = "def put(body):\n    if len(body) > 100:\n        raise ValueError('too large')\n"
    repo.write("app.py", CUT + "def get(http):\n    http.get('/', timeout=9)\n" + refusal)
    repo.write("test_app.py", "import app\n" + TEST)
    assert repo.run("probe").out.splitlines() == [
        "No test notices these refusals:",
        "  app.py:7: put/len(body) = > 100  (no test reaches it)",
        "",
        "No test notices these other limits:",
        "  app.py:5: get/http.get.timeout = 9  (no test reaches it)",
        "",
        "Noticed:",
        "  app.py:MAX_ROWS: test_app.py::test_a",
        "",
        "probe: 3 limits (1 noticed, 2 unnoticed, 0 skipped)",
    ]


@pytest.mark.skipif(os.name != "posix", reason="signals")
@pytest.mark.parametrize("kill", ["SIGKILL", "SIGTERM", "SIGINT"])
def test_killed_it_leaves_no_process_and_no_file(repo, tmp_path, kill):
    scratch, alive = tmp_path / "scratch", tmp_path / "alive"
    scratch.mkdir()
    repo.write("app.py", CUT)
    repo.write(
        "test_app.py",
        f"""
        import app, pathlib, time
        def test_a():
            while True:
                pathlib.Path({str(alive)!r}).touch()
                time.sleep(0.05)
        """,
    )
    before, command = files(repo), [sys.executable, "-m", "pytest_limits", "probe"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(scratch)}) as process:
        wait_until(alive.exists)
        process.send_signal(getattr(signal, kill))
    wait_until(lambda: not any(Path(scratch).glob("limits-probe-*")))
    wait_until(lambda: time.time() - alive.stat().st_mtime > 0.5)
    assert files(repo) == before


def wait_until(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_long_list_of_failing_tests_is_cut(repo):
    broken = "@pytest.mark.parametrize('case', range(12))\ndef test_b(case, no_such_fixture): ..."
    repo.write("app.py", CUT)
    repo.write("test_app.py", f"import app, pytest\n{TEST}{broken}")
    assert "  test_app.py::test_b[9]\n  and 2 more\n" in repo.run("probe").out


def test_a_late_import_asks_nothing_more_of_the_system(probe):
    tests = """def test_a(monkeypatch):
    with monkeypatch.context() as patch:
        patch.delattr("os.lstat")
        import colorsys
    assert len(app.page([0] * 9)) == 5
"""
    assert probe(CUT, tests) == {"MAX_ROWS": "test_a"}
