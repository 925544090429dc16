"""What the cache's folder keeps, and when it is believed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pytest_limits
from pytest_limits.repository.project import Project
from pytest_limits.scan.cache.run import MAX_SPARE_RECORDS, Cache
from pytest_limits.scan.sweep.recording import record_of

RECORD = record_of("a.py", b"MAX_A = 1", isolated=False)


@pytest.fixture
def folder(repo):
    return repo.root / ".limits_cache"


def opened():
    """The cache as a new run finds it."""
    return Cache(Project.at(Path("limits.toml")))


def store(*keys):
    cache = opened()
    for key in keys:
        cache.put(key, RECORD)
    cache.save()


def test_a_key_goes_by_content_and_format_and_not_by_path():
    key = Cache.key("a.yaml", b"a = 1")
    assert key == Cache.key("deploy/b.yml", b"a = 1")
    assert key != Cache.key("a.yaml", b"a = 2")
    assert key != Cache.key("a.toml", b"a = 1")


def test_a_record_is_there_for_the_next_run(repo):
    store("first")
    store("second")
    cache = opened()
    assert cache.get("first").sites == cache.get("second").sites == RECORD.sites
    assert cache.get("third") is None


def test_the_spare_record_that_was_used_longest_ago_goes_first(repo):
    spare = [f"spare{number}" for number in range(MAX_SPARE_RECORDS)]
    store("used", "oldest", *spare)
    cache = opened()
    cache.get("used")
    cache.put("new", RECORD)
    cache.save()
    cache = opened()
    assert [key for key in ["used", "oldest", *spare, "new"] if not cache.get(key)] == ["oldest"]


def test_records_in_use_take_no_place_from_the_spare_ones(repo):
    spare = [f"spare{number}" for number in range(MAX_SPARE_RECORDS)]
    store(*spare, "used")
    store("used", "new")
    assert opened().get(spare[0])


def test_a_result_is_recalled_only_under_its_name_and_for_its_inputs(repo):
    opened().remember("verdict", ["a.py", 1], {"is_clean": True})
    assert opened().recall("verdict", ["a.py", 1]) == {"is_clean": True}
    assert opened().recall("verdict", ["a.py", 2]) is None
    assert opened().recall("listing", ["a.py", 1]) is None


def test_a_result_that_was_altered_is_not_recalled(repo):
    opened().remember("verdict", [], "failed")
    repo.replace(".limits_cache/verdict", "failed", "passed")
    assert opened().recall("verdict", []) is None


def test_a_link_in_it_is_neither_read_nor_written_through(repo, folder):
    opened().remember("verdict", [], "old")
    (folder / "verdict").rename("mine")
    (folder / "verdict").symlink_to("../mine")
    mine = repo.read("mine")
    assert opened().recall("verdict", []) is None
    opened().remember("verdict", [], "new")
    assert opened().recall("verdict", []) == "new"
    assert repo.read("mine") == mine


def test_a_pipe_in_it_is_not_waited_on(folder):
    folder.mkdir()
    os.mkfifo(folder / "verdict")
    assert opened().recall("verdict", []) is None


def test_a_cache_that_is_a_link_is_not_believed(folder):
    opened().remember("verdict", [], "passed")
    folder.rename("elsewhere")
    folder.symlink_to("elsewhere")
    assert opened().recall("verdict", []) is None


def test_a_committed_cache_is_not_believed_wherever_its_inventory_is(repo, monkeypatch):
    repo.write("service/.limits_cache.md", "")
    repo.commit()
    monkeypatch.chdir("service")
    opened().remember("verdict", [], "passed")
    assert opened().recall("verdict", []) == "passed"
    repo.git("add", "--force", "service/.limits_cache/verdict")
    assert opened().recall("verdict", []) is None


def test_what_an_interrupted_run_left_behind_is_cleared_away(repo, folder):
    repo.write(".limits_cache/unfinished.tmp", "")
    opened().remember("verdict", [], "passed")
    assert sorted(os.listdir(folder)) == [".gitignore", "verdict"]


@pytest.mark.parametrize("arguments", [["check"], ["list"], ["check", "--no-cache"]])
def test_a_run_with_nothing_new_to_keep_writes_nothing(repo, folder, arguments):
    repo.adopt("MAX_A = 1")
    repo.run("check")
    if "--no-cache" in arguments:
        repo.write("a.py", "MAX_A = 2")
    for file in folder.iterdir():
        os.utime(file, (0, 0))
    repo.run(*arguments)
    assert {file.stat().st_mtime for file in folder.iterdir()} == {0}


def test_a_clean_run_keeps_its_listing_records_rulings_and_verdict(repo, folder):
    repo.adopt("MAX_A = 1")
    repo.run("check")
    assert sorted(os.listdir(folder)) == [".gitignore", "clean", "decided", "listing", "sites"]


def test_the_records_of_a_run_that_fails_on_another_file_are_kept(repo):
    repo.inventory()
    repo.write("a.py", "MAX_A = 1")
    repo.write("b.py", b"\xff")
    repo.error()
    assert opened().get(Cache.key("a.py", b"MAX_A = 1")).sites == RECORD.sites


RECALL = """
from pathlib import Path
from pytest_limits.repository.project import Project
from pytest_limits.scan.cache.run import Cache

cache = Cache(Project.at(Path("limits.toml")))
print(cache.recall("verdict", []))
cache.remember("verdict", [], "kept")
"""


def test_a_change_to_the_tool_or_to_an_installed_package_empties_it(repo):
    site = repo.root.parent / "site"
    shutil.copytree(pytest_limits.__path__[0], site / "pytest_limits")
    repo.write("../site/libcst/__init__.py", "")

    def is_kept_after(new_file):
        repo.write(f"../site/{new_file}", "# New.")
        environment = {**os.environ, "PYTHONPATH": str(site)}
        command = [sys.executable, "-c", RECALL]
        return subprocess.check_output(command, env=environment, text=True) == "kept\n"

    assert not is_kept_after("libcst-1.0.dist-info/METADATA")
    assert is_kept_after("requests-2.0.dist-info/METADATA")
    assert is_kept_after("pytest_limits/__pycache__/gate.pyc")
    assert not is_kept_after("pytest_limits/scan/libraries/libraries.toml")
    assert not is_kept_after("libcst-2.0.dist-info/METADATA")
