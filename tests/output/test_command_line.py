"""Options, streams and exit statuses."""

import io
import json
import os
import re
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from pytest_limits.cli import main
from pytest_limits.cli.arguments import parser

MANUAL = Path(__file__).parents[2] / "docs/commands.md"


def exit_of(repo, *arguments):
    """For what the parser answers by itself."""
    with pytest.raises(SystemExit) as stop:
        repo.run(*arguments)
    return stop.value.code, "".join(repo.capsys.readouterr())


def test_version(repo):
    assert exit_of(repo, "--version") == (0, f"pytest-limits {version('pytest-limits')}\n")


def test_help_lists_the_commands_of_the_manual_by_job(repo):
    table = MANUAL.read_text().partition("\n## ")[0]
    status, text = exit_of(repo, "--help")
    listed = re.findall(r"(?m)^  ([a-z]+)  +[a-z]", text)
    assert (status, sorted(listed)) == (0, sorted(re.findall(r"(?m)^\| \[?`(\w+)`", table)))
    assert "\n\nguard the limits:\n  init " in text


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("", "required: COMMAND"),
        ("diff", "required: REF"),
        ("diff main --fail-on removed,tightend", "'tightend' is not one of tightened, loosened"),
        ("check --format markdown", "invalid choice"),
        ("add a.py:1", "required: --why"),
        ("name", "required: ADDRESS, NAME"),
        ("doctor --env-file", "expected one argument"),
        ("list --owing --unsure", "not allowed with"),
        ("set a.py:A --order first", "invalid int value"),
        ("update --move a.py:A", "expected 2 arguments"),
    ],
)
def test_a_wrong_command_line_exits_2(repo, line, complaint):
    status, text = exit_of(repo, *line.split())
    assert (status, complaint in text) == (2, True)


@pytest.mark.parametrize("line", ["{} check", "check {}"])
def test_the_shared_options_stand_before_or_after_the_command(repo, line):
    repo.write("a.py", "")
    repo.write("caps.toml", "format = 3")
    assert repo.run(*line.format("--file caps.toml --no-cache").split()).status == 0
    assert sorted(os.listdir(repo.root)) == ["a.py", "caps.toml"]


def test_schema_needs_no_inventory(repo):
    result = repo.run("schema")
    assert (result.status, "limits" in json.loads(result.out)["properties"]) == (0, True)


@pytest.mark.parametrize(
    "line",
    [
        "", "a.py:MAX_A", "--why So.", "--confirm", "a.py:MAX_A --from rows.json",
        "--from rows.json --why So.", "a.py:MAX_A --why So. --from rows.json",
    ],
)  # fmt: skip
def test_set_takes_an_address_with_keys_or_else_a_file(repo, line):
    assert "give either an ADDRESS" in repo.error("set", *line.split())


def test_an_empty_text_removes_a_key_and_a_zero_does_not(repo):
    repo.adopt("MAX_A = 1")
    repo.run("set", "a.py:MAX_A", "--why", "So.", "--control", "user", "--title", "A")
    assert repo.run("set", "a.py:MAX_A", "--control", "", "--title", "", "--order", "0").status == 0
    assert repo.entries["a.py:MAX_A"] == {"figure": "1", "why": "So.", "order": 0}


def test_several_paths_each_count(repo):
    for path in ("api/a.py", "apis/b.py", "c.py"):
        repo.write(path, "MAX_A = 1")
    assert [row["path"] for row in repo.json("list", "api", "c.py")["figures"]] == [
        "api/a.py", "c.py",
    ]  # fmt: skip


@pytest.mark.parametrize("command", ["list", "review"])
def test_a_path_that_does_not_exist_is_an_error(repo, command):
    repo.adopt("MAX_A = 1")
    assert repo.error(command, "src") == "error: src: no such file or folder\n"


@pytest.mark.parametrize(
    ("options", "status", "complaint"),
    [
        (["--fail-on", "removed"], 0, ""),
        (
            ["--fail-on", "loosened, removed", "--fail-on", "tightened,loosened"],
            1,
            "Failing, as --fail-on asks: loosened, tightened.\n",
        ),
    ],
)
def test_diff_says_which_of_the_events_made_it_fail(repo, options, status, complaint):
    repo.adopt("MAX_A = 10\nMAX_B = 20")
    repo.commit()
    repo.write("a.py", "MAX_A = 5\nMAX_B = 30")
    result = repo.run("diff", "main", *options)
    assert (result.status, result.err) == (status, complaint)


@pytest.mark.parametrize(
    ("is_terminal", "expected"), [(True, b"\xf6\\u2264"), (False, "ö≤".encode())]
)
def test_a_terminal_keeps_its_encoding_and_a_pipe_gets_utf_8(
    repo, monkeypatch, is_terminal, expected
):
    repo.inventory()
    repo.write("a.py", "MAX_A = 1  # ö≤")
    written = io.BytesIO()
    written.isatty = lambda: is_terminal
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(written, encoding="latin-1"))
    assert main(["check"]) == 1
    assert expected in written.getvalue()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("argument", ["check", "--version", "--help"])
def test_output_that_cannot_be_written_is_an_error(repo, argument):
    repo.adopt("MAX_A = 1")
    command = [sys.executable, "-m", "pytest_limits", argument]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with open("/dev/full", "w") as full:
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True, env=buffered)
        assert subprocess.run(command, stdout=full, stderr=full, env=buffered).returncode == 2
    assert done.returncode == 2
    assert done.stderr.startswith("error: the output cannot be written: ")


def test_a_reader_that_has_gone_ends_the_run_quietly(repo, monkeypatch):
    repo.adopt("MAX_A = 1")
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        result = repo.run("check")
    assert (result.status, result.err) == (2, "")


@pytest.mark.parametrize(
    ("error", "pattern"),
    [
        (KeyboardInterrupt(), r"error: interrupted\n"),
        (
            RuntimeError("odd"),
            r"error: pytest-limits crashed at .*test_command_line.py:\d+: .*odd.*\n",
        ),
    ],
)
def test_an_interruption_or_a_crash_is_an_error_with_no_traceback(
    repo, monkeypatch, error, pattern
):
    class Failing(io.StringIO):
        def write(self, text):
            raise error

    monkeypatch.setattr(sys, "stdout", Failing())
    result = repo.run("schema")
    assert result.status == 2
    assert re.fullmatch(pattern, result.err)


def test_every_option_has_help():
    [commands] = (action for action in parser()._actions if action.dest == "command")
    options = ((name, one) for name, own in commands.choices.items() for one in own._actions)
    assert [(name, option.dest) for name, option in options if not option.help] == []
