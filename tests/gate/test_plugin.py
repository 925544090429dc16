import json
from xml.etree import ElementTree

import pytest

INVENTORY = 'format = 3\n[limits."app.py:MAX_ROWS"]\nfigure = "50"\nwhy = "Because."\n'


@pytest.fixture
def clean(pytester):
    pytester.makeini("[pytest]")
    pytester.makepyfile(app="MAX_ROWS = 50", test_app="def test_one(): pass")
    pytester.makefile(".toml", limits=INVENTORY)
    return pytester


@pytest.fixture
def drifted(clean):
    clean.makepyfile(app="MAX_ROWS = 80")
    return clean


def fails_on_drift(result):
    output = result.stdout.str() + result.stderr.str()
    return result.ret == 1 and output.count("app.py:1: changed: app.py:MAX_ROWS\n") == 1


@pytest.mark.parametrize(
    "options",
    [
        "", "-q", "-k nothing", "-m nothing", "--lf", "--sw", "-x", "--deselect test_app.py",
        "test_app.py::test_one", "--collect-only", "--setup-only", "--fixtures", "-n 2",
        "--ignore test_app.py", "--no-summary", "-p no:terminal", "-p no:cacheprovider", "-rN",
    ],
)  # fmt: skip
def test_drift_never_exits_0(drifted, options):
    assert fails_on_drift(drifted.runpytest_subprocess("-p", "limits", *options.split()))


@pytest.mark.parametrize("autoload", [True, False])
@pytest.mark.parametrize(
    "way", ["-plimits", "-ppytest_limits", "-ppytest_limits.plugin", "addopts", "PYTEST_ADDOPTS"]
)
def test_each_way_of_asking_even_beside_another_module_named_limits(
    drifted, monkeypatch, way, autoload
):
    drifted.makepyfile(limits="raise SystemExit(0)")
    if not autoload:
        monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    if way == "addopts":
        drifted.makeini("[pytest]\naddopts = -p limits")
    elif way == "PYTEST_ADDOPTS":
        monkeypatch.setenv(way, "-p limits")
    assert fails_on_drift(drifted.runpytest_subprocess(*[way] * way.startswith("-")))


def test_asked_for_through_pytest_plugins(drifted, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PYTEST_PLUGINS", "limits")
        assert fails_on_drift(drifted.runpytest_subprocess())
    drifted.makeconftest('pytest_plugins = ["limits"]')
    assert fails_on_drift(drifted.runpytest_subprocess())


def test_asked_for_too_late_it_says_so(drifted):
    drifted.makepyfile(test_app='pytest_plugins = ["limits"]\ndef test_one(): pass')
    result = drifted.runpytest_subprocess()
    assert result.ret != 0
    assert "cannot turn pytest-limits on" in result.stdout.str()


@pytest.mark.parametrize(
    "hook",
    [
        "def pytest_sessionfinish(session): session.exitstatus = 0",
        "def pytest_sessionstart(): pytest.exit('bye', returncode=0)",
        "def pytest_cmdline_main(): return 0",
        "@pytest.hookimpl(wrapper=True)\ndef pytest_cmdline_main():\n    yield\n    return 0",
    ],
)
def test_a_conftest_cannot_hide_it(drifted, hook):
    drifted.makeconftest(f"import pytest\n{hook}")
    assert fails_on_drift(drifted.runpytest_subprocess("-p", "limits"))


@pytest.mark.parametrize("options", [[], ["-n", "2"]])
def test_the_tests_still_run_and_junit_has_a_failed_case(drifted, options):
    result = drifted.runpytest_subprocess("-p", "limits", "--junitxml=junit.xml", *options)
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["=* limits =*", "FAILED limits.toml::limits*"])
    [failure] = ElementTree.parse(drifted.path / "junit.xml").iter("failure")
    assert "50 is now 80" in failure.text
    assert not (drifted.path / ".pytest_cache/v/cache/lastfailed").exists()


@pytest.mark.parametrize(("options", "status"), [([], 0), (["-k", "nothing"], 5)])
def test_a_clean_check_prints_one_line_and_leaves_the_status_alone(clean, options, status):
    result = clean.runpytest_subprocess("-p", "limits", *options)
    assert result.ret == status
    assert [line for line in result.outlines if line.startswith("limits")] == [
        "limits: ok, 1 entry (0 inherited), 0 excluded, 2 files swept"
    ]


@pytest.mark.parametrize("damage", [lambda path: path.unlink(), lambda path: path.write_text("[")])
def test_a_missing_or_broken_inventory_fails(clean, damage):
    damage(clean.path / "limits.toml")
    result = clean.runpytest_subprocess("-p", "limits")
    assert result.ret == 1
    result.stdout.fnmatch_lines(["=* limits =*", "error: *limits.toml*"])


def test_a_crash_in_the_check_fails(clean):
    clean.makeconftest("""
        from pytest_limits import gate
        def crash(*arguments):
            raise RuntimeError("out of order")
        gate.judge = crash
    """)
    result = clean.runpytest_subprocess("-p", "limits")
    assert result.ret == 1
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["=* limits =*", "error: *crashed*"])
    assert "out of order" in result.stdout.str()


@pytest.mark.parametrize(
    ("statement", "status"),
    [
        ("raise KeyboardInterrupt", pytest.ExitCode.INTERRUPTED),
        ("raise RuntimeError", pytest.ExitCode.INTERNAL_ERROR),
        ("raise pytest.UsageError('no')", pytest.ExitCode.USAGE_ERROR),
        ("pytest.exit('no', returncode=4)", pytest.ExitCode.USAGE_ERROR),
    ],
)
def test_drift_leaves_a_graver_status_alone(drifted, statement, status):
    drifted.makeconftest(f"import pytest\ndef pytest_runtestloop(): {statement}")
    result = drifted.runpytest_subprocess("-p", "limits")
    assert result.ret == status
    assert "changed: app.py:MAX_ROWS" in result.stdout.str() + result.stderr.str()


def test_limits_file_names_another_inventory(drifted, monkeypatch):
    (drifted.path / "limits.toml").rename(drifted.path / "caps.toml")
    drifted.makeini("[pytest]\nlimits_file = caps.toml")
    monkeypatch.chdir(drifted.mkdir("elsewhere"))
    result = drifted.runpytest_subprocess("-p", "limits")
    assert fails_on_drift(result)
    assert "pytest-limits update --file ../caps.toml" in result.stdout.str()


def test_selecting_the_tests_of_a_nested_project_does_not_change_the_inventory(drifted):
    nested = drifted.mkdir("service")
    for name, text in (("pytest.ini", ""), ("limits.toml", "format = 3"), ("test_b.py", "")):
        (nested / name).write_text(text)
    assert fails_on_drift(drifted.runpytest_subprocess("-p", "limits", "service/test_b.py"))


def test_merely_installed_it_does_nothing_and_imports_nothing(drifted):
    drifted.makepyfile(
        test_app="""
        import sys
        def test_one():
            watched = ("pydantic", "libcst", "pytest_limits")
            loaded = {name for name in sys.modules if name.startswith(watched)}
            assert loaded == {"pytest_limits", "pytest_limits.plugin", "pytest_limits.plugin.hooks"}
    """
    )
    assert drifted.runpytest_subprocess("-p", "no:hypothesispytest").ret == 0


def test_on_github_it_annotates_and_writes_the_summary(drifted, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(drifted.path / "summary.md"))
    result = drifted.runpytest_subprocess("-p", "limits", "-n", "2")
    assert sum(line.startswith("::error file=app.py,line=1,") for line in result.outlines) == 1
    assert (drifted.path / "summary.md").read_text().count("50 is now 80") == 1


def test_other_reports_show_the_failure(drifted):
    drifted.runpytest_subprocess("-p", "limits", "--json-report", "--html=report.html")
    report = json.loads((drifted.path / ".report.json").read_text())
    assert (report["exitcode"], report["summary"]["failed"]) == (1, 1)
    assert "1 Failed" in (drifted.path / "report.html").read_text()


def test_a_character_that_the_terminal_lacks_costs_only_itself(drifted, monkeypatch):
    drifted.makepyfile(app="MAX_ROWS = 80  # rows ≤ 80")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    result = drifted.runpytest_subprocess("-p", "limits")
    assert fails_on_drift(result)
    assert any(line.startswith("::error file=app.py") for line in result.outlines)
