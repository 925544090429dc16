"""Each bound on hard input, met just beyond its edge. limits.toml records these tests."""

import sys
from itertools import count
from types import SimpleNamespace
from unittest.mock import Mock

import filelock
import pytest
import tree_sitter_bash
import yaml

from pytest_limits.errors import FigureError, SourceError
from pytest_limits.figures import grammar
from pytest_limits.repository import writing
from pytest_limits.resolve.link.names import MAX_HOPS
from pytest_limits.scan.readers.config import (
    reader,
    settings,
    shell_format,
    syntax_trees,
    yaml_format,
)
from pytest_limits.scan.readers.language import RECURSION_FRAMES
from pytest_limits.scan.readers.typescript import parsing
from pytest_limits.scan.sites.walk import MAX_SYNTAX_DEPTH
from pytest_limits.scan.sweep import pool
from pytest_limits.scan.sweep.recording import record_of
from pytest_limits.scan.sweep.run import deep_recursion
from pytest_limits.scan.sweep.sources import MAX_SOURCE_BYTES
from support import kept


@pytest.fixture
def refusal(repo):
    repo.adopt("MAX_ROWS = 5\n")

    def of(path, content):
        repo.write(path, content)
        return repo.error("check", "--no-cache")

    return of


def spy(monkeypatch, owner, name):
    monkeypatch.setattr(owner, name, watched := Mock(wraps=getattr(owner, name)))
    return watched


def test_bits(refusal):
    assert "bits" in refusal("a.py", "MAX_ROWS = 2**40_000")


def test_characters_of_a_figure():
    with pytest.raises(FigureError, match="longer than"):
        grammar.parse("A" * (grammar.MAX_FIGURE_CHARS + 1))


def test_operators():
    with pytest.raises(FigureError, match="operators"):
        grammar.parse("1" + " + 1" * (grammar.MAX_OPERATORS + 1))


def test_depth_of_syntax(repo, refusal):
    repo.write("b.py", "x = a" + " + a" * (MAX_SYNTAX_DEPTH - 1))
    assert repo.run("check").status == 0
    assert "levels deep" in refusal("b.py", "x = a" + " + a" * MAX_SYNTAX_DEPTH)


def test_frames_of_recursion():
    with deep_recursion():
        assert sys.getrecursionlimit() == RECURSION_FRAMES


def test_size_of_source(refusal):
    assert "is larger than" in refusal("b.py", b"#" * (MAX_SOURCE_BYTES + 1))


def test_size_of_configuration(refusal):
    assert "is larger than" in refusal("b.yaml", b"#" * (reader.MAX_CONFIG_BYTES + 1))


def test_nesting_of_configuration(refusal):
    depth = settings.MAX_NESTING + 2
    assert "levels deep" in refusal("b.json", '{"a": ' * depth + "1" + "}" * depth)


@pytest.mark.parametrize(("hops", "status"), [(MAX_HOPS // 2, 0), (MAX_HOPS + 2, 1)])
def test_hops_between_constants(repo, hops, status):
    chain = "".join(f"MAX_ROWS_{index + 1} = MAX_ROWS_{index}\n" for index in range(hops))
    repo.adopt(f"MAX_CELLS = 99\nMAX_ROWS_0 = 77\n{chain}")
    rule = f'left = "a.py:MAX_ROWS_{hops}"\nis = "<"\nright = "a.py:MAX_CELLS"\nwhy = "They fit."'
    repo.append(f"[[coupled]]\n{rule}")
    assert repo.run("check").status == status


def test_values_of_a_file():
    with pytest.raises(settings.TooManyValuesError):
        settings.Budget("x" * 2 * settings.MAX_VALUES).spend(settings.MAX_VALUES + 1)


def test_values_from_aliases():
    with pytest.raises(settings.TooManyValuesError):
        settings.Budget("").spend(settings.MAX_VALUES_FROM_ALIASES + 1)


def test_a_long_text_counts_as_many_values():
    chars = settings.CHARS_PER_VALUE * (settings.MAX_VALUES_FROM_ALIASES + 1)
    with pytest.raises(settings.TooManyValuesError):
        settings.Budget("").spend(0, chars)


def test_files_in_files():
    def symbols(depth):
        text = "timeout: 30\n"
        for _ in range(depth):
            text = "inner.yaml: |\n" + "".join(f"  {line}\n" for line in text.splitlines())
        return [site.symbol.count("inner") for site in kept("a.yaml", text)]

    assert symbols(reader.MAX_FILES_IN_FILES + 3) == symbols(reader.MAX_FILES_IN_FILES + 2)


def test_pipes(monkeypatch):
    parse = spy(monkeypatch, shell_format, "parse")
    kept("a.sh", "sleep 5" + " | a" * (shell_format.MAX_PIPES + 5))
    assert parse.call_args.args[0].count("|") == shell_format.MAX_PIPES


def with_a_clock(monkeypatch, step):
    """Each look at it finds it that much later."""
    clock = SimpleNamespace(thread_time=count(step=step).__next__)
    monkeypatch.setattr(syntax_trees, "time", clock)


def test_time_for_a_stretch(monkeypatch):
    with_a_clock(monkeypatch, syntax_trees.MAX_SECONDS_PER_STRETCH * 1.1)
    with pytest.raises(SourceError, match="too involved"):
        syntax_trees.parse("a\n", tree_sitter_bash.language)


def test_each_stretch_has_its_own_time(monkeypatch):
    looks = syntax_trees.STRETCH_BYTES // syntax_trees._CHUNK_BYTES
    with_a_clock(monkeypatch, syntax_trees.MAX_SECONDS_PER_STRETCH / (3 * looks))
    text = "# a comment\n" * (syntax_trees.STRETCH_BYTES // 2)
    assert not syntax_trees.parse(text, tree_sitter_bash.language).has_error


def parses_of_a_broken_template(monkeypatch, padding):
    parse = spy(monkeypatch, yaml, "parse")
    text = "{{ if .a }}\n" + "a: b: 1\n" * 2 * yaml_format.MAX_LINES_DROPPED + "#" * padding
    record_of("a.yaml", text.encode(), isolated=True)
    return parse.call_count


def test_lines_dropped_from_a_template(monkeypatch):
    assert parses_of_a_broken_template(monkeypatch, 0) == 1 + yaml_format.MAX_LINES_DROPPED


def test_characters_parsed_again(monkeypatch):
    assert parses_of_a_broken_template(monkeypatch, yaml_format.MAX_CHARS_PARSED_AGAIN // 4) == 4


def test_rounds_of_repair(monkeypatch):
    repair = Mock(side_effect=lambda root, source: source + b" ")
    monkeypatch.setattr(parsing, "_repaired", repair)
    parsing._mended(Mock(), Mock(), b"")
    assert repair.call_count == parsing._MAX_ROUNDS


def test_wait_for_the_lock(repo, monkeypatch):
    repo.adopt("MAX_ROWS = 5\n")
    acquire = Mock(side_effect=filelock.Timeout("lock"))
    monkeypatch.setattr(filelock.FileLock, "acquire", acquire)
    assert "another command is still writing" in repo.error("update")
    acquire.assert_called_once_with(timeout=writing.LOCK_TIMEOUT_S)


def test_wait_for_a_worker(repo, monkeypatch):
    timer = spy(monkeypatch, pool.threading, "Timer")
    monkeypatch.setattr("pytest_limits.scan.sweep.run.BYTES_PER_WORKER", 1)
    repo.adopt("MAX_ROWS = 5\n")
    assert timer.call_args.args[0] == pool.WORKER_TIMEOUT_S


def test_wait_for_the_status_of_a_dead_worker(monkeypatch):
    monkeypatch.setattr(pool, "Popen", popen := Mock())
    worker = pool._Worker()
    assert "died" in worker._cause()
    worker._errors.close()
    popen.return_value.wait.assert_called_once_with(timeout=1)
