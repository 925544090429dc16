"""``review``, ``set``, ``add`` and ``name``."""

from argparse import Namespace

from pytest_limits.cli.review import review
from pytest_limits.cli.terminal import project_of, say_saved
from pytest_limits.commands import page_reasons
from pytest_limits.commands.add import add
from pytest_limits.commands.saving import Command, edit_and_save
from pytest_limits.commands.set_keys import requests_in, set_keys
from pytest_limits.errors import LimitsError
from pytest_limits.inventory.entry import ENTRY_KEYS
from pytest_limits.scan.sweep.run import SweepOptions


def run_review(options: Namespace, how: SweepOptions) -> int:
    review(project_of(options), how, options.paths)
    return 0


def run_set(options: Namespace, how: SweepOptions) -> int:
    keys = {name: value for name, value in vars(options).items() if name in ENTRY_KEYS}
    keys |= {name: None for name in keys if keys[name] == ""}
    has_edits = bool(keys or options.confirm)
    if options.rows and not (options.address or has_edits):
        if options.rows.suffix.lower() in page_reasons.SUFFIXES:
            return _edit(
                options, how, lambda survey: page_reasons.set_reasons(survey, options.rows)
            )
        requests = requests_in(options.rows)
    elif options.address and has_edits and not options.rows:
        requests = [{"address": options.address, "confirm": options.confirm, **keys}]
    else:
        raise LimitsError("give either an ADDRESS with keys or --confirm, or else --from FILE")
    return _edit(options, how, lambda survey: set_keys(survey, requests))


def run_add(options: Namespace, how: SweepOptions) -> int:
    return _edit(options, how, lambda survey: add(survey, options.place, options.why))


def run_name(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.commands.name.run import name  # It needs libcst, which is slow to import.

    return _edit(options, how, lambda survey: name(survey, options.address, options.name))


def _edit(options: Namespace, how: SweepOptions, command: Command) -> int:
    return say_saved(edit_and_save(project_of(options), how, command))
