"""The commands and their options."""

from __future__ import annotations

from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from pathlib import Path
from typing import Any

FAIL_ON = ("tightened", "loosened", "removed", "inherited", "excluded", "narrowed")
TEXT_KEYS = (
    "why", "same_as", "title", "description", "section", "advice", "control", "setting", "effect",
    "unit", "kind", "reader",
)  # fmt: skip
FLAG_KEYS = ("public", "inherited")


class _Version(Action):
    def __call__(self, parser: ArgumentParser, *_: Any, **__: Any) -> None:
        from importlib.metadata import version

        print(f"pytest-limits {version('pytest-limits')}")
        parser.exit()


def parser() -> ArgumentParser:
    shared = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    shared.add_argument(
        "--file", type=Path, help="the inventory (default: the nearest limits.toml)"
    )
    shared.add_argument("--no-cache", action="store_true", help="neither read nor write the cache")
    top = ArgumentParser(
        prog="pytest-limits",
        description="Keep every limit of a program in limits.toml, with its reason.",
        epilog="Exit status: 0 is clean, 1 is findings, 2 is an error.",
        parents=[shared],
    )
    top.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = top.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, job: str, *formats: str) -> ArgumentParser:
        added = commands.add_parser(name, help=job, description=job, parents=[shared])
        if formats:
            added.add_argument("--format", choices=formats, default=formats[0])
        return added

    init = command("init", "write limits.toml here, with every present figure inherited")
    init.add_argument(
        "--exclude", action="append", default=[], metavar="PATTERN",
        help="also leave this out of the sweep (gitignore syntax; repeatable)",
    )  # fmt: skip

    command(
        "check",
        "compare the source with the inventory",
        "text",
        "json",
        "github",
        "sarif",
        "gitlab",
    )

    update = command("update", "bring the inventory and its pages in line with the source")
    update.add_argument(
        "--prune", action="store_true", help="also drop what holds a person's words"
    )
    update.add_argument("--inherit", action="store_true", help="adopt new figures without reasons")
    update.add_argument(
        "--move", nargs=2, action="append", default=[], metavar=("OLD", "NEW"),
        help="state a move that the tool cannot see (repeatable)",
    )  # fmt: skip

    listing = command("list", "show the figures that the sweep finds", "text", "json")
    listing.add_argument("--unsure", action="store_true", help="show the unsure sites instead")

    explain = command("explain", "say what each number on a line is, and why", "text", "json")
    explain.add_argument("place", metavar="PATH:LINE", help="or an address")

    add = command("add", "give any number an entry")
    add.add_argument("place", metavar="PATH:LINE", help="or an address, if the line has several")
    add.add_argument("--why", required=True, metavar="TEXT", help="the reason for this figure")

    setter = command("set", "write keys of an entry, or of many from a JSON file")
    setter.add_argument("address", nargs="?", metavar="ADDRESS")
    setter.add_argument(
        "--from", dest="rows", type=Path, metavar="FILE",
        help="a JSON list of objects, each with an address and entry keys",
    )  # fmt: skip
    setter.add_argument("--confirm", action="store_true", help="the reason still holds")
    for key in TEXT_KEYS:
        setter.add_argument(f"--{key.replace('_', '-')}", metavar="TEXT", default=SUPPRESS)
    for key in FLAG_KEYS:
        setter.add_argument(f"--{key}", action=BooleanOptionalAction, default=SUPPRESS)

    review = command("review", "walk through the entries that owe a reason")
    review.add_argument(
        "paths", nargs="*", type=Path, metavar="PATH", help="only entries under here"
    )

    name = command("name", "turn an inline figure into a module constant, and move its entry")
    name.add_argument("address", metavar="ADDRESS")
    name.add_argument("name", metavar="NAME")

    page = command("page", "write the pages that [page] names, or else print the page")
    page.add_argument("--stdout", action="store_true", help="print the page and write nothing")
    page.add_argument("--public", action="store_true", help="print the page for end users")

    diff = command(
        "diff", "say what happened to the limits since a git revision", "text", "markdown", "json"
    )
    diff.add_argument("ref", metavar="REF", help="compared through its merge base with HEAD")
    diff.add_argument(
        "--fail-on", action="extend", type=_events, default=[], metavar="EVENTS",
        help=f"exit 1 if any of these happened (comma-separated): {', '.join(FAIL_ON)}",
    )  # fmt: skip

    command("schema", "print the inventory's JSON Schema, for editors")
    return top


def _events(text: str) -> list[str]:
    events = [each.strip() for each in text.split(",")]
    for event in events:
        if event not in FAIL_ON:
            raise ArgumentTypeError(f"{event!r} is not one of {', '.join(FAIL_ON)}")
    return events
