import os

import pytest

import pytest_limits
from pytest_limits import gate
from pytest_limits.scan.cache import run as cache
from pytest_limits.scan.cache import tool
from pytest_limits.scan.sweep import pool, recording, run

FILE = ".limits_cache/sites"


@pytest.fixture
def parsed(monkeypatch):
    paths = []
    record_of = recording.record_of

    def spy(path, *arguments, **options):
        paths.append(path)
        return record_of(path, *arguments, **options)

    monkeypatch.setattr(recording, "record_of", spy)
    return paths


def test_only_edited_files_are_read_again_whatever_their_times(repo, parsed):
    repo.write("b.py", "MAX_B = 1")
    repo.adopt("MAX_A = 1")
    times = os.stat("a.py")
    repo.write("a.py", "MAX_A = 2")
    os.utime("a.py", ns=(times.st_atime_ns, times.st_mtime_ns))
    parsed.clear()
    assert repo.findings() == ["changed a.py:MAX_A"]
    assert parsed == ["a.py"]


def test_other_code_does_not_trust_it(repo, parsed, monkeypatch):
    repo.adopt("MAX_A = 1")
    monkeypatch.setattr(tool, "digest", lambda: "another version")
    assert repo.findings() == []
    assert parsed == ["a.py", "a.py"]


def test_it_ignores_itself_and_can_be_skipped(repo):
    repo.commit()
    repo.write("a.py", "MAX_A = 1")
    repo.run("init", "--no-cache")
    assert not os.path.exists(FILE)
    repo.run("check")
    assert os.path.exists(FILE)
    assert repo.git("status", "--short").split() == ["??", "a.py", "??", "limits.toml"]


@pytest.mark.parametrize(
    "damage", [lambda text: "", lambda text: text[:-9], lambda text: text.replace('"2"', '"1"')]
)
def test_damage_changes_nothing(repo, damage):
    repo.adopt("MAX_A = 1")
    repo.write("a.py", "MAX_A = 2")
    repo.run("check")
    repo.write(FILE, damage(repo.read(FILE)))
    assert repo.findings() == ["changed a.py:MAX_A"]


@pytest.mark.parametrize(
    "block", [lambda: open(".limits_cache", "w").close(), lambda: os.symlink("..", ".limits_cache")]
)
def test_a_cache_that_cannot_be_written_changes_nothing(repo, block):
    block()
    repo.adopt("MAX_A = 1")
    assert repo.findings() == []
    assert os.listdir("..") == ["repo"]


def test_it_does_not_grow_without_bound(repo, monkeypatch):
    monkeypatch.setattr(cache, "MAX_SPARE_RECORDS", 2)
    repo.adopt("MAX_A = 1")
    for number in range(6):
        repo.write("a.py", f"MAX_A = 1  # {number}")
        repo.run("check")
    assert len(repo.read(FILE).splitlines()[2:]) == 3


def test_a_small_sweep_starts_no_worker_and_a_large_one_agrees_with_it(repo, monkeypatch):
    for number in range(30):
        repo.write(f"m{number}.py", f"MAX_A = {number}\n")
    with monkeypatch.context() as patch:
        patch.setattr(pool, "run", None)
        alone = repo.json("list")
    monkeypatch.setattr(run, "BYTES_PER_WORKER", 10)
    monkeypatch.setattr(pool, "BATCH_BYTES", 40)
    assert repo.json("list") == alone


def test_after_a_clean_run_an_edit_to_no_figure_needs_no_comparison(repo, monkeypatch):
    repo.adopt("MAX_A = 1")
    summary = repo.run("check").out
    repo.write("a.py", "# A comment.\nMAX_A = 1")
    monkeypatch.setattr(gate, "judge", None)
    assert repo.run("check").out == summary


def test_a_change_to_any_file_of_the_tool_empties_it(tmp_path, monkeypatch):
    monkeypatch.setattr(pytest_limits, "__path__", [str(tmp_path)])
    before = tool.digest.__wrapped__()
    (tmp_path / "checks").mkdir()
    (tmp_path / "checks/new.py").write_text("")
    (tmp_path / "checks/other.py").write_text("# Another check.")
    assert tool.digest.__wrapped__() != before
