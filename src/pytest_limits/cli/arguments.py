"""The commands and their options."""

import argparse
from argparse import SUPPRESS, ArgumentParser
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pytest_limits.cli.terminal import say

FAIL_ON = ("tightened", "loosened", "removed", "inherited", "excluded", "narrowed", "unprotected")

_PURPOSE = "Keep every limit of a program in limits.toml, with its reason."
# Each group has a module of its own, with a function run_NAME for each command.
_JOBS = {
    ("guarding", "guard the limits"): {
        "init": "write limits.toml from the present source, asking for no reasons",
        "check": "fail if the source and limits.toml disagree",
        "update": "bring limits.toml and its pages in line with the source",
        "diff": "say what happened to the limits since a git revision",
    },
    ("answering", "answer a question"): {
        "audit": "show the defects in a program's limits; it needs no limits.toml",
        "find": "go from a value, a name, a place or an error message to the limit",
        "doctor": "check that the program would accept the environment's settings",
        "explain": "say why a number counts as a limit or not, or why a file is left out",
        "list": "show the limits, each with its figure",
    },
    ("probing", "ask the tests"): {
        "probe": "loosen each limit, run the project's tests, and say which notice",
    },
    ("writing", "write the reasons"): {
        "review": "ask for the missing reasons, one by one",
        "set": "write an entry's reason or other keys, without a prompt",
        "add": "write an entry for a limit that the tool missed",
        "name": "turn an inline number into a constant, and move its entry",
    },
    ("publishing", "publish"): {
        "page": "write the pages and documents that [page] names, or print the page",
        "schema": "print the JSON Schema of limits.toml, for editors",
    },
}


class _Version(argparse.Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        say(f"pytest-limits {version('pytest-limits')}")
        parser.exit()


class _CommandParser(ArgumentParser):
    """Some options come from the inventory's model, which is too slow to import for every run."""

    add_late_options: Callable[[ArgumentParser], None] | None = None
    hands_on = ""
    """The program that is given all that follows ``--``."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        if self.add_late_options:
            self.add_late_options(self)
        if self.hands_on:
            end = args.index("--") if "--" in args else len(args)
            self.set_defaults(**{self.hands_on: args[end + 1 :]})
            args = args[:end]
        return super().parse_known_args(args, namespace)


def parser(first_word: str = "") -> ArgumentParser:
    """If that word is a command, the other groups of commands are left out, to start sooner."""
    shared = _CommandParser(add_help=False, argument_default=SUPPRESS)
    shared.add_argument("--file", type=Path, help="use this file, not the nearest limits.toml")
    shared.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    groups = [_PURPOSE]
    for (_, job), texts in _JOBS.items():
        groups.append("\n".join([f"{job}:", *(f"  {name:<9}{texts[name]}" for name in texts)]))
    top = _CommandParser(
        prog="pytest-limits",
        usage="%(prog)s COMMAND [options]",
        description="\n\n".join(groups),
        epilog="Exit status: 0 is clean, 1 is findings, 2 is an error.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        parents=[shared],
    )
    top.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = top.add_subparsers(
        dest="command", required=True, metavar="COMMAND", help=SUPPRESS, prog=top.prog
    )

    def command(name: str, *formats: str) -> _CommandParser:
        (module, _), texts = next(job for job in _JOBS.items() if name in job[1])
        added = commands.add_parser(name, description=texts[name], parents=[shared])
        added.set_defaults(module=module)
        if formats:
            added.add_argument(
                "--format",
                choices=formats,
                default=formats[0],
                help=f"how to print the result (default: {formats[0]})",
            )
        return added

    adders = _guarding, _answering, _probing, _writing, _publishing
    own = [add for add, texts in zip(adders, _JOBS.values(), strict=True) if first_word in texts]
    for add_group in own or adders:
        add_group(command)
    return top


_Command = Callable[..., _CommandParser]


def _guarding(command: _Command) -> None:
    init = command("init")
    init.epilog = (
        "It never overwrites a file. It leaves out tests, vendored code, data and the like, and "
        "folders that have their own limits.toml. In a git checkout, --file ci/limits.toml still "
        "covers the whole working directory."
    )
    init.add_argument(
        "--exclude", action="append", default=[], metavar="PATTERN",
        help="also leave out the files that match (gitignore syntax; repeatable)",
    )  # fmt: skip

    check = command("check", "text", "json", "github", "sarif", "gitlab")
    check.add_argument("--staged", action="store_true", help="check only what is staged in git")

    update = command("update")
    update.epilog = (
        "It never writes a reason for you. It prints what it did and then what is left for you, "
        "and exits 1 if anything is left. It also resolves git's merge conflicts in limits.toml."
    )
    update.add_argument(
        "--prune",
        action="store_true",
        help="also drop the entries of limits that are gone, even those that have a reason",
    )
    update.add_argument(
        "--why",
        default="",
        metavar="REASON",
        help="say why you removed a limit from code that is still there",
    )
    update.add_argument(
        "--inherit",
        action="store_true",
        help="mark new limits as inherited, as init does; use it after an upgrade",
    )
    update.add_argument(
        "--move", nargs=2, action="append", default=[], metavar=("OLD", "NEW"),
        help="move the entry at address OLD to NEW, if the tool missed the move (repeatable)",
    )  # fmt: skip

    diff = command("diff", "text", "markdown", "json")
    diff.epilog = (
        "It compares the work tree with the merge base of REF and HEAD, and edits neither."
    )
    diff.add_argument(
        "ref", metavar="REF", help="the branch or commit to compare with, such as main"
    )
    diff.add_argument(
        "--fail-on", action="extend", type=_events, default=[], metavar="EVENTS",
        help=f"exit 1 if any of these happened (comma-separated): {', '.join(FAIL_ON)}",
    )  # fmt: skip


def _answering(command: _Command) -> None:
    audit = command("audit", "text", "json")
    audit.epilog = (
        "A folder that your project leaves out, or that is in another repository, is audited as a "
        "program of its own. It exits 1 if there is a defect that limits.toml does not accept."
    )
    audit.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="show only the defects in these files or folders",
    )

    find = command("find", "text", "json")
    find.epilog = (
        "A value matches in any unit, so 30s finds 30_000 ms. A message may be your program's or "
        "a library's, or a whole traceback. Plain words are looked up in names, reasons, comments "
        "and your Markdown. A match is strong if the evidence is firm and no other limit comes "
        "close, and otherwise weak. It exits 1 only if nothing matches at all."
    )
    find.add_argument(
        "query", nargs="+", metavar="QUERY",
        help="such as 30s, MAX_ROWS, app.py:12 or a pasted message; - reads standard input",
    )  # fmt: skip

    doctor = command("doctor", "text", "json")
    doctor.epilog = (
        "It checks only variables that are read as numbers, and prints no other value. It exits 1 "
        "if the program would refuse a value, a required variable is missing or a rule is broken. "
        'A value that it cannot follow through your code is "unknown", and fails nothing.'
    )
    doctor.add_argument(
        "--env-file",
        type=Path,
        metavar="FILE",
        help="check the variables in this file, not the environment",
    )

    explain = command("explain", "text", "json")
    explain.add_argument(
        "place", metavar="PATH[:LINE]", help="a line, an address, a file or a folder to explain"
    )

    listing = command("list", "text", "json")
    listing.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="only those in these files or folders"
    )
    only = listing.add_mutually_exclusive_group()
    only.add_argument(
        "--owing", action="store_true", help="show only limits with no reason, inherited too"
    )
    only.add_argument(
        "--unsure",
        action="store_true",
        help="show instead the numbers that the tool is unsure about",
    )


def _probing(command: _Command) -> None:
    probe = command("probe", "text", "json")
    probe.epilog = (
        "This command runs the project's own code. What follows `--` goes to pytest, as in "
        "`probe -- -n auto`. A limit that no test notices fails nothing. It exits 1 if a recorded "
        "test no longer notices its limit, and 2 if the suite cannot run or none of it passes."
    )
    probe.add_argument(
        "paths",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="probe only the limits in these files or folders",
    )
    only = probe.add_mutually_exclusive_group()
    only.add_argument(
        "--write",
        action="store_true",
        help="record in limits.toml the tests that notice each limit",
    )
    only.add_argument(
        "--recorded", action="store_true",
        help="run only the recorded tests, whatever -k or -m selects",
    )  # fmt: skip
    probe.hands_on = "pytest"


def _writing(command: _Command) -> None:
    review = command("review")
    review.epilog = (
        "Entries that fail the gate come first, and then those that users are likeliest to meet. "
        "Answer with a reason, or with one of the commands that it lists, such as /not or /same. "
        "Each answer is saved at once, so you can stop, or edit limits.toml, at any time."
    )
    review.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="only those in these files or folders"
    )

    setter = command("set")
    setter.epilog = (
        'An empty value removes a key, as in --title "". --from takes the output of `list --format '
        'json`, or a list such as [{"address": "a.py:MAX_ROWS", "why": "..."}], where null removes '
        "a key. If any row of the JSON is bad, nothing is written. From Markdown it takes the "
        "column headed Why, Reason or Rationale, or else Purpose, Notes or Description."
    )
    setter.add_argument(
        "address", nargs="?", metavar="ADDRESS", help="the entry, such as src/a.py:MAX_ROWS"
    )
    setter.add_argument(
        "--from", dest="rows", type=Path, metavar="FILE",
        help="set many entries from a JSON file, or from a Markdown table of reasons",
    )  # fmt: skip
    setter.add_argument(
        "--confirm", action="store_true", help="say that the reason still holds for the new figure"
    )
    setter.add_late_options = _entry_keys

    add = command("add")
    add.epilog = "If the tool had excluded the number, that exclusion is removed. Yours never is."
    add.add_argument(
        "place",
        metavar="PATH:LINE",
        help="where the number is, or its address if that line has several",
    )
    add.add_argument("--why", required=True, metavar="TEXT", help="the reason for this figure")

    name = command("name")
    name.epilog = (
        "It works only on Python. The constant goes after the file's imports, and the rest of the "
        "file stays as it is. If the edit could change what the code does, it refuses and says why."
    )
    name.add_argument(
        "address", metavar="ADDRESS", help="the figure, such as src/a.py:f/get.timeout"
    )
    name.add_argument("name", metavar="NAME", help="the new constant, such as TIMEOUT_S")


def _entry_keys(setter: ArgumentParser) -> None:
    """One option for each key that holds a single value."""
    from pytest_limits.inventory.entry import Entry

    kinds: dict[str, dict[str, Any]] = {
        "string": {"metavar": "TEXT"},
        "integer": {"metavar": "N", "type": int},
        "boolean": {"action": argparse.BooleanOptionalAction},
    }
    for name, schema in Entry.model_json_schema()["properties"].items():
        types = [choice["type"] for choice in schema.get("anyOf", [schema])]
        if "array" not in types:
            help_text = schema["description"].replace("%", "%%")
            option = f"--{name.replace('_', '-')}"
            setter.add_argument(option, default=SUPPRESS, help=help_text, **kinds[types[0]])


def _publishing(command: _Command) -> None:
    page = command("page")
    page.add_argument(
        "--stdout", action="store_true", help="print the full page, and write nothing"
    )
    page.add_argument(
        "--public", action="store_true", help="print the page for end users, and write nothing"
    )
    command("schema")


def _events(text: str) -> list[str]:
    events = [event.strip() for event in text.split(",")]
    for event in events:
        if event not in FAIL_ON:
            raise argparse.ArgumentTypeError(f"{event!r} is not one of {', '.join(FAIL_ON)}")
    return events
