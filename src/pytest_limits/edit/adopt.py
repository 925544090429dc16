"""``init``: write a first inventory, with every present figure inherited."""

from __future__ import annotations

import os
import re
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_limits.compare.selection import Selection, select, sweep_scope
from pytest_limits.edit.leaving_out import data_files, guarded_elsewhere
from pytest_limits.edit.steps import Options
from pytest_limits.edit.update import reconcile
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import split
from pytest_limits.gate import Verdict, judge
from pytest_limits.inventory.load import Loaded, parse
from pytest_limits.inventory.model import FORMAT
from pytest_limits.inventory.tables import pair_text
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.repository.writing import Write, locked, save
from pytest_limits.scan.readers.language import CONFIG, LANGUAGES, MARKUP
from pytest_limits.scan.sweep.files import Scope, list_files, tree_of
from pytest_limits.scan.sweep.kinds import DEFAULTS
from pytest_limits.scan.sweep.run import Sweep, SweepOptions, sweep

MIN_FILES_TO_POINT_OUT = 5

_PYTHON_TEST = re.compile(r"(?:(?:^|/)test_[^/]*|_test)\.py$")
_TEMPLATE = """\
# Every limit in this program, with its reason. `pytest -p limits` fails when the source
# and this file disagree, and `pytest-limits update` brings the figures in line.
format = {version}

[sweep]
{settings}
# A file that matches is left out only if it really is of that kind.
[sweep.exclude_if]
{kinds}"""


@dataclass(frozen=True)
class Adoption:
    verdict: Verdict
    repeated: list[tuple[str, int]]
    """Names of constants that stand in many files, each with how many."""
    missing_extras: list[str]
    has_tests: bool
    elsewhere: str
    """The inventory's path, if the commands would not find it by themselves."""


def adopt(project: Project, how: SweepOptions, exclude: list[str], start: Path) -> Adoption:
    """An inventory in a folder below ``start`` guards all of ``start``."""
    name, start = project.inventory.name, Path(os.path.realpath(start))
    is_below = project.folder.is_relative_to(start) and start.is_relative_to(project.root)
    top = Path(os.path.relpath(start, project.folder)).as_posix() if is_below else "."
    with locked(project):
        if os.path.lexists(project.inventory):
            raise LimitsError(f"{name} exists already. `pytest-limits update` brings it in line.")
        loaded, swept, missing = _first_inventory(project, how, exclude, top)
        verdict = judge(project, loaded, swept)
        save(project, [Write(name, None, loaded.content)])
    symbols = Counter(
        split(each)[1] for each in verdict.selection.limits | verdict.selection.excluded
    )
    repeated = [
        (symbol, count)
        for symbol, count in symbols.most_common()
        if count >= MIN_FILES_TO_POINT_OUT and symbol.isidentifier()
    ]
    has_tests = any(map(_PYTHON_TEST.search, swept.listing.tree))
    elsewhere = "" if project.inventory == start / INVENTORY else os.path.relpath(project.inventory)
    return Adoption(verdict, repeated, missing, has_tests, elsewhere)


def preview(project: Project, how: SweepOptions) -> tuple[Loaded, Selection]:
    """What ``init`` would find, with nothing written."""
    loaded, swept, _ = _first_inventory(project, replace(how, use_cache=False), [], ".")
    return loaded, select(swept, loaded.inventory)


def _first_inventory(
    project: Project, how: SweepOptions, exclude: list[str], top: str
) -> tuple[Loaded, Sweep, list[str]]:
    exclude = [*_from(top, exclude), *guarded_elsewhere(tree_of(project, [top]))]
    kinds = {kind: _from(top, patterns) for kind, patterns in DEFAULTS.items()}
    scope = Scope([top], exclude, [CONFIG.name, MARKUP.name], kinds)
    listing = list_files(project, scope)
    present = [name for name in LANGUAGES if name in listing.unlisted]
    missing = [name for name in present if not LANGUAGES[name].is_installed]
    if present == missing and (missing or not listing.files):
        remedy = "".join(
            f" For {name}, install the extra: pytest-limits[{name}]." for name in missing
        )
        raise LimitsError(f"found no source to sweep in {project.folder}, tests aside.{remedy}")
    languages = [name for name in LANGUAGES if name in (*present, CONFIG.name, MARKUP.name)]
    unreadable = [f"*{suffix}" for name in missing for suffix in LANGUAGES[name].formats]
    settings = {"include": [top]} if top != "." else {}
    settings |= {
        "languages": [name for name in languages if name not in missing],
        "exclude": [*exclude, *unreadable, *data_files(project, scope, how)],
        "reason_optional": ["pause", "implicit"],
    }
    text = _TEMPLATE.format(
        version=FORMAT,
        settings="".join(map(pair_text, settings, settings.values())),
        kinds="".join(map(pair_text, kinds, kinds.values())),
    )
    empty = parse(project.inventory.name, text.encode())
    try:
        swept = sweep(project, sweep_scope(empty.inventory), how)
    except LimitsError as error:
        remedy = "To leave a file out, run `pytest-limits init --exclude PATTERN`."
        raise LimitsError(f"{error}\n{remedy}") from None
    return reconcile(project, empty, swept, Options(inherit=True))[0], swept, missing


def _from(top: str, patterns: list[str]) -> list[str]:
    """Patterns that are anchored at ``top``, as seen from the inventory's folder."""
    is_anchored = re.compile(r"(?!\*\*/|!).*/.").match
    return [f"/{top}/{at.lstrip('/')}" if top != "." and is_anchored(at) else at for at in patterns]
