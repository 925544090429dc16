"""`tested_by`: writing it, holding tests to it, and keeping it in line."""

import subprocess

import pytest

APP = """\
MAX_BODY = 10
def upload(body):
    if len(body) > MAX_BODY:
        raise ValueError("too large")
"""
TEST = """\
import pytest
from app import MAX_BODY, upload
@pytest.mark.parametrize("extra", [1, 2])
def test_too_large(extra):
    with pytest.raises(ValueError):
        upload("a" * (MAX_BODY + extra))
"""
LIMIT, RECORDED = "app.py:MAX_BODY", "test_app.py::test_too_large"


@pytest.fixture
def unrecorded(repo):
    repo.write("test_app.py", TEST)
    repo.adopt(APP, "app.py")
    return repo


@pytest.fixture
def recorded(unrecorded):
    unrecorded.replace(
        "limits.toml", "inherited = true", f'why = "Memory."\ntested_by = ["{RECORDED}"]'
    )
    unrecorded.commit()
    return unrecorded


def test_write_records_a_few_tests_and_then_they_are_confirmed(unrecorded):
    more = (TEST.replace("too_large", f"too_large_{index}") for index in range(4))
    unrecorded.write("test_more.py", "".join(more))
    assert unrecorded.run("probe", "--write").status == 0
    tests = unrecorded.entries[LIMIT]["tested_by"]
    assert (len(tests), tests[0]) == (3, RECORDED)
    assert unrecorded.findings() == []
    assert unrecorded.run("probe", "--recorded").status == 0


@pytest.mark.parametrize(
    ("path", "old", "new", "how"),
    [
        ("app.py", 'raise ValueError("too large")', "pass", "no longer passes"),
        ("app.py", "    if len", "    return\n    if len", "no longer passes"),
        ("test_app.py", "with pytest.raises(ValueError):", "if False:", "no longer notices"),
        ("test_app.py", "@pytest", "@pytest.mark.skip\n@pytest", "is skipped"),
        ("test_app.py", "@pytest", "@pytest.mark.xfail\n@pytest", "no longer notices"),
        ("test_app.py", "[1, 2]", "[1, 0]", "no longer passes"),
        (
            "test_app.py",
            "import pytest",
            "import no_such_module",
            "is gone, or cannot be collected",
        ),
        ("test_app.py", "test_too_large", "test_other", "is gone"),
    ],
)
def test_recorded_fails_once_a_test_protects_nothing(recorded, path, old, new, how):
    recorded.replace(path, old, new)
    result = recorded.run("probe", "--recorded")
    assert result.status == 1
    assert f"{LIMIT}: {RECORDED} {how}" in result.out


def test_recorded_runs_no_other_test_and_cannot_be_deselected(recorded):
    recorded.write("test_app.py", TEST + "def test_other():\n    open('ran', 'w').close()\n")
    assert recorded.run("probe", "--recorded", "--", "-k", "other").out.startswith("Noticed")
    assert not (recorded.root / "ran").exists()


def test_write_replaces_a_lapsed_test_but_never_drops_the_last(recorded):
    recorded.replace("test_app.py", "with pytest.raises(ValueError):", "if False:")
    assert recorded.run("probe", "--write").status == 1
    assert recorded.entries[LIMIT]["tested_by"] == [RECORDED]
    recorded.write("test_new.py", TEST)
    assert recorded.run("probe", "--write").status == 0
    assert recorded.entries[LIMIT]["tested_by"] == ["test_new.py::test_too_large"]


def test_the_gate_fails_when_a_recorded_test_is_gone_even_after_a_cached_pass(recorded):
    assert recorded.findings() == recorded.findings() == []
    assert recorded.run("check").status == recorded.run("check").status == 0
    recorded.replace("test_app.py", "def test_too_large", "def test_other")
    assert recorded.run("check").status == 1
    assert recorded.findings() == [f"untested {LIMIT}"]


def test_whichever_tests_are_selected(recorded, pytester, monkeypatch):
    recorded.write("test_app.py", "def test_other():\n    pass\n")
    monkeypatch.chdir(recorded.root)
    result = pytester.runpytest_subprocess("-p", "limits", "-k", "other")
    assert result.ret == 1
    assert f"untested: {LIMIT}" in result.stdout.str()


def test_update_follows_a_test_to_another_file(recorded):
    (recorded.root / "test_app.py").unlink()
    recorded.write("tests/test_upload.py", TEST)
    assert recorded.run("update").status == 0
    assert recorded.entries[LIMIT]["tested_by"] == ["tests/test_upload.py::test_too_large"]
    assert recorded.run("diff", "HEAD", "--fail-on", "unprotected").status == 0


def test_a_namesake_that_was_there_already_is_no_move(recorded):
    recorded.write("test_other.py", "def test_too_large():\n    pass\n")
    recorded.commit()
    (recorded.root / "test_app.py").unlink()
    assert recorded.run("update").status == 1
    assert recorded.entries[LIMIT]["tested_by"] == [RECORDED]


def test_dropping_the_last_test_is_a_weakening(recorded):
    (recorded.root / "test_app.py").unlink()
    assert recorded.run("update", "--why", "The proxy refuses first.").status == 0
    assert "tested_by" not in recorded.entries[LIMIT]
    result = recorded.run("diff", "HEAD", "--fail-on", "unprotected")
    assert "its last recorded test is dropped\n      The proxy refuses first." in result.out


def test_with_no_reason_that_fails_the_review(recorded):
    recorded.replace("limits.toml", f'tested_by = ["{RECORDED}"]', "")
    assert recorded.run("diff", "HEAD", "--fail-on", "unprotected").status == 1


def test_a_recorded_test_follows_its_limit(recorded):
    (recorded.root / "app.py").rename(recorded.root / "uploads.py")
    assert recorded.run("update").status == 0
    assert recorded.entries["uploads.py:MAX_BODY"]["tested_by"] == [RECORDED]


@pytest.mark.parametrize("command", [["find", "MAX_BODY"], ["list", "--format", "json"], ["list"]])
def test_what_tests_a_limit_is_shown(recorded, command):
    assert RECORDED in recorded.run(*command).out


def test_a_page_can_show_it(recorded):
    recorded.append('[page]\npath = "LIMITS.md"\ncolumns = ["tested_by"]')
    recorded.run("update")
    assert "test_too_large" in recorded.read("LIMITS.md")


@pytest.mark.parametrize("test", ["test_too_large", "../x.py::test_a", "/etc/x.py::test_a", ""])
def test_a_test_is_named_as_pytest_names_it(recorded, test):
    recorded.replace("limits.toml", RECORDED, test)
    assert recorded.run("check").status != 0


def test_a_recorded_test_has_not_lapsed_because_a_second_limit_hides_the_first(recorded):
    guard = "if len(body) > MAX_BODY or len(body) * 1e9 < MAX_SPARE_BYTES:"
    recorded.replace("app.py", "if len(body) > MAX_BODY:", guard)
    recorded.replace("app.py", "def upload", "MAX_SPARE_BYTES = 100\ndef upload")
    result = recorded.run("probe")
    assert (result.status, f"{LIMIT}: {RECORDED}" in result.out) == (0, True)


def test_recorded_with_nothing_recorded_is_an_error(unrecorded):
    assert "no limit here has a recorded test" in unrecorded.error("probe", "--recorded")


def test_a_test_that_now_hangs_has_lapsed(recorded, monkeypatch):
    monkeypatch.setattr("pytest_limits.probing.runner.UNLOOSENED_HANG_AFTER_S", 4)
    recorded.replace("app.py", 'raise ValueError("too large")', "while body: pass")
    assert f"{RECORDED} no longer passes" in recorded.run("probe", "--recorded").out


def test_write_prefers_a_test_for_each_use(unrecorded):
    unrecorded.write("app.py", APP + "def head(body):\n    return body[:MAX_BODY]\n")
    cut = "def test_cut_{}():\n    assert len(head('a' * 99)) == 10\n"
    unrecorded.write("test_a.py", "from app import head\n" + "".join(map(cut.format, range(4))))
    unrecorded.run("probe", "--write")
    assert RECORDED in unrecorded.entries[LIMIT]["tested_by"]


def test_a_test_file_that_does_not_parse_is_an_error_and_costs_no_record(recorded):
    recorded.write("test_app.py", TEST + "def (")
    assert "test_app.py:7" in recorded.error("update", "--prune")
    assert recorded.entries[LIMIT]["tested_by"] == [RECORDED]


def test_one_in_a_newer_syntax_is_read(recorded):
    recorded.write("test_app.py", TEST + "type Body = str\n")
    assert recorded.findings() == []


def test_a_merge_keeps_the_tests_that_each_side_recorded(recorded):
    def record(name):
        recorded.write(f"test_{name}.py", TEST)
        recorded.replace(
            "limits.toml", '_too_large"]', f'_too_large", "test_{name}.py::test_too_large"]'
        )
        recorded.commit()

    recorded.git("switch", "--create", "side")
    record("side")
    recorded.git("switch", "main")
    record("main")
    with pytest.raises(subprocess.CalledProcessError):
        recorded.git("merge", "side")
    assert recorded.run("update").status == 0
    assert len(recorded.entries[LIMIT]["tested_by"]) == 3


def test_a_path_that_is_not_swept_is_an_error(unrecorded):
    assert "sweeps no such file" in unrecorded.error("probe", "test_app.py")
