"""Where the plugin looks for its inventory, when it keeps quiet, and what it tells GitHub."""

import pytest

CLEAN = "limits: ok, 1 entry (0 inherited), 0 excluded, 2 files swept"


@pytest.fixture
def project(pytester):
    pytester.makeini("[pytest]")
    pytester.makepyfile(app="MAX_ROWS = 50", test_app="def test_one(): pass")
    entry = '[limits."app.py:MAX_ROWS"]\nfigure = "50"\nwhy = "Because."'
    pytester.makefile(".toml", limits=f"format = 3\n{entry}")
    return pytester


@pytest.fixture
def step_summary(project, monkeypatch):
    file = project.path / "summary.md"
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(file))
    return file


def test_on_github_a_clean_check_passes_and_adds_no_case_to_a_report(project, step_summary):
    result = project.runpytest_subprocess("-p", "limits", "--junitxml=junit.xml")
    assert result.ret == 0
    result.assert_outcomes(passed=1)
    assert step_summary.read_text().strip() == f"### {CLEAN}"
    assert (project.path / "junit.xml").read_text().count("<testcase ") == 1
    assert result.errlines == []


def test_on_github_an_error_fails_and_is_annotated(project, step_summary):
    (project.path / "limits.toml").write_text("[")
    result = project.runpytest_subprocess("-p", "limits", "-p", "no:terminal")
    assert result.ret == 1
    result.stderr.fnmatch_lines(
        ["error: limits.toml*", "::error title=Limits not checked::limits*"]
    )
    assert step_summary.read_text().startswith("### Limits: the check could not run\n\nlimits.toml")


def test_elsewhere_the_report_is_escaped_and_has_no_annotations(project, step_summary, monkeypatch):
    monkeypatch.setenv("GITHUB_ACTIONS", "false")
    project.makepyfile(app="MAX_ROWS = 80  # ##[error]")
    output = project.runpytest_subprocess("-p", "limits").stdout.str()
    assert r"MAX_ROWS = 80  # ##\u005berror]" in output
    assert ("::error" in output, step_summary.exists()) == (False, False)


@pytest.mark.parametrize("option", ["--help", "--markers"])
def test_asking_pytest_about_itself_checks_nothing(project, option):
    project.makepyfile(app="MAX_ROWS = 80")
    result = project.runpytest_subprocess("-p", "limits", option)
    assert (result.ret, result.errlines) == (0, [])


def test_from_a_folder_with_no_inventory_it_looks_in_pytests_root(project, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    result = project.runpytest_subprocess("-p", "limits", project.path)
    assert (result.ret, CLEAN in result.outlines) == (0, True)


def test_limits_file_is_relative_to_the_ini_file_even_under_another_root(project):
    (project.path / "limits.toml").rename(project.path / "caps.toml")
    project.makeini("[pytest]\nlimits_file = caps.toml")
    result = project.runpytest_subprocess("-p", "limits", f"--rootdir={project.mkdir('other')}")
    assert (result.ret, CLEAN in result.outlines) == (0, True)


def test_a_test_module_may_name_other_plugins_and_use_the_word_limits(project):
    project.makepyfile(
        rate_limits="",
        test_app='pytest_plugins = ["rate_limits"]\nTABLE = "limits"\ndef test_one(): pass',
    )
    assert project.runpytest_subprocess().ret == 0


def test_once_it_is_on_a_test_module_may_name_it_too(project, monkeypatch):
    project.makepyfile(test_app='pytest_plugins = ("limits",)\ndef test_one(): pass')
    monkeypatch.setenv("PYTEST_PLUGINS", "pytester,limits")
    result = project.runpytest_subprocess()
    assert (result.ret, CLEAN in result.outlines) == (0, True)
