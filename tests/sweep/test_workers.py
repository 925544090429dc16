"""What a sweep reports, in this process or through workers, and as it goes."""

import sys
from pathlib import Path

import pytest

from pytest_limits.repository.project import Project
from pytest_limits.scan.sweep.files import Scope
from pytest_limits.scan.sweep.run import BYTES_PER_WORKER, SweepOptions, sweep, sweep_of


def swept(progress=None):
    return sweep(Project.at(Path("limits.toml")), Scope(), SweepOptions(progress=progress))


def test_progress_counts_every_file_whether_or_not_it_is_cached(repo):
    repo.write("a.py", "MAX_A = 1")
    swept()
    repo.write("b.py", "MAX_B = 2")
    told = []
    swept(progress=lambda done, total: told.append((done, total)))
    assert told == [(1, 2), (2, 2)]


def test_files_come_in_the_order_of_their_paths_whichever_were_cached(repo):
    repo.write("b.py", "MAX_B = 2")
    swept()
    repo.write("a.py", "MAX_A = 1")
    assert list(swept().files) == ["a.py", "b.py"]


def test_a_tree_that_needs_workers_loses_no_file_and_mixes_up_none(repo):
    padding = "#" * (BYTES_PER_WORKER // 8)
    for number in range(10, 34):
        repo.write(f"m{number}.py", f"MAX_A = {number}  {padding}")
    figures = {path: record.sites[0].figure for path, record in swept().records.items()}
    assert figures == {f"m{number}.py": str(number) for number in range(10, 34)}


def test_a_worker_goes_on_after_a_bad_file_and_errors_come_in_order(repo):
    repo.inventory()
    repo.write("a.py", "\ndef (")
    repo.write("b.py", b"\xff")
    repo.write("c.py", "\n\ndef (")
    places = [line.removeprefix("error: ").split()[0] for line in repo.error().splitlines()]
    assert places == ["a.py:2:", "b.py:", "c.py:3:"]


def test_a_sweep_of_an_earlier_commit_leaves_out_what_it_cannot_read():
    sources = [("a.py", b"\xff"), ("b.py", b"MAX_B = 2")]
    assert list(sweep_of(sources, None).files) == ["b.py"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_is_named_in_either_byte_order(repo, encoding):
    repo.inventory()
    repo.write("a.py", "\ufeffMAX_A = 1".encode(encoding))
    assert repo.error() == "error: a.py: the file is saved as UTF-16. Save it as UTF-8\n"


def test_conflict_markers_are_named_only_in_a_file_that_does_not_parse(repo):
    repo.inventory('[sweep]\nlanguages = ["python", "config"]')
    repo.write("a.py", 'EXAMPLE = """\n<<<<<<< HEAD\n"""')
    repo.write("b.toml", "a = 1\n\n<<<<<<< HEAD\nb = 2")
    assert repo.error() == "error: b.toml:3: unresolved merge-conflict markers\n"


def test_a_language_whose_extra_is_missing_is_an_error_and_never_a_smaller_sweep(repo, monkeypatch):
    repo.inventory('[sweep]\nlanguages = ["python", "typescript"]')
    repo.write("a.py", "")
    monkeypatch.setitem(sys.modules, "tree_sitter_typescript", None)
    assert "pytest-limits[typescript]" in repo.error()


@pytest.mark.parametrize(
    ("last_act", "cause"),
    [("", "exit status 3"), ("os.write(2, b'Traceback\\nNo memory\\n')", "No memory")],
)
def test_a_worker_that_dies_is_quoted_or_else_its_exit_status(repo, monkeypatch, last_act, cause):
    repo.inventory()
    repo.write("a.py", "def (")
    repo.write("../site/sitecustomize.py", f"import os\n{last_act}\nos._exit(3)")
    monkeypatch.setenv("PYTHONPATH", str(repo.root.parent / "site"))
    died = "the worker that was reading it died, or ran out of time"
    assert repo.error() == f"error: a.py: {died} ({cause})\n"


def test_an_interruption_while_workers_are_busy_is_not_swallowed(repo):
    def interrupt(done, total):
        raise InterruptedError

    repo.write("a.py", "def (")
    with pytest.raises(InterruptedError):
        swept(progress=interrupt)
