"""``review``, ``set``, ``add`` and ``name``."""

from __future__ import annotations

from argparse import Namespace

from pytest_limits.cli.arguments import FLAG_KEYS, TEXT_KEYS
from pytest_limits.cli.review import review
from pytest_limits.cli.terminal import project_of, say_edits
from pytest_limits.edit.adding import add
from pytest_limits.edit.setting import rows_in, set_keys
from pytest_limits.errors import LimitsError
from pytest_limits.scan.sweep.run import SweepOptions


def run_review(options: Namespace, how: SweepOptions) -> int:
    review(project_of(options), how, options.paths)
    return 0


def run_set(options: Namespace, how: SweepOptions) -> int:
    keys = {
        key: getattr(options, key) or None for key in (*TEXT_KEYS, *FLAG_KEYS) if key in options
    }
    keys |= {"order": options.order} if "order" in options else {}
    is_for_one = bool(options.address and (keys or options.confirm))
    if is_for_one == bool(options.rows) or (
        options.rows and (options.address or keys or options.confirm)
    ):
        raise LimitsError("give either an ADDRESS with keys or --confirm, or else --from FILE")
    row = {"address": options.address, "confirm": options.confirm, **keys}
    rows = rows_in(options.rows) if options.rows else [row]
    return say_edits(*set_keys(project_of(options), how, rows))


def run_add(options: Namespace, how: SweepOptions) -> int:
    return say_edits(*add(project_of(options), how, options.place, options.why))


def run_name(options: Namespace, how: SweepOptions) -> int:
    from pytest_limits.edit.naming import name  # It needs libcst, which is slow to import.

    return say_edits(*name(project_of(options), how, options.address, options.name))
