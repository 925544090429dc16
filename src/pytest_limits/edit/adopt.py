"""``init``: write a first inventory, with every present figure inherited."""

from __future__ import annotations

import os
from collections import Counter
from dataclasses import dataclass, replace

import tomli_w

from pytest_limits.compare.selection import Selection, select, sweep_scope
from pytest_limits.edit.defaults import default_excludes
from pytest_limits.edit.steps import Options
from pytest_limits.edit.update import reconcile
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import split
from pytest_limits.gate import Verdict, judge
from pytest_limits.inventory.load import Loaded, parse
from pytest_limits.inventory.model import FORMAT
from pytest_limits.readers.language import LANGUAGES, PYTHON, language_of
from pytest_limits.repository.project import Project
from pytest_limits.repository.writing import Write, locked, save
from pytest_limits.sweep.files import Scope, listing, within
from pytest_limits.sweep.run import Sweep, SweepOptions, sweep
from pytest_limits.sweep.sources import read_sources

MIN_FILES_TO_POINT_OUT = 5

_HEADER = """\
# Every limit in this program, with its reason. `pytest -p limits` fails when the source
# and this file disagree, and `pytest-limits update` brings the figures in line.
"""


@dataclass(frozen=True)
class Adoption:
    verdict: Verdict
    repeated: list[tuple[str, int]]
    """Names of constants that stand in many files, each with how many."""
    missing_extras: list[str]


def adopt(project: Project, how: SweepOptions, exclude: list[str]) -> Adoption:
    name = project.inventory.name
    with locked(project):
        if os.path.lexists(project.inventory):
            raise LimitsError(f"{name} exists already. `pytest-limits update` brings it in line.")
        loaded, swept, missing = _first_inventory(project, how, exclude)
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
    return Adoption(verdict, repeated, missing)


def preview(project: Project, how: SweepOptions) -> tuple[Loaded, Selection]:
    """What ``init`` would find, with nothing written."""
    loaded, swept, _ = _first_inventory(project, replace(how, use_cache=False), [])
    return loaded, select(swept, loaded.inventory)


def _first_inventory(
    project: Project, how: SweepOptions, exclude: list[str]
) -> tuple[Loaded, Sweep, list[str]]:
    scope, missing = _scope(project, exclude)
    settings = {
        "exclude": list(scope.exclude),
        **({} if scope.languages == [PYTHON.name] else {"languages": list(scope.languages)}),
        "reason_optional": ["pause"],
    }
    text = _HEADER + tomli_w.dumps({"format": FORMAT, "sweep": settings})
    empty = parse(project.inventory.name, text.encode())
    try:
        swept = sweep(project, sweep_scope(empty.inventory), how)
    except LimitsError as error:
        remedy = "To leave a file out, run `pytest-limits init --exclude PATTERN`."
        raise LimitsError(f"{error}\n{remedy}") from None
    return reconcile(project, empty, swept, Options(inherit=True))[0], swept, missing


def _scope(project: Project, more: list[str]) -> tuple[Scope, list[str]]:
    """The languages that have source here, and those among them whose extra is not installed."""
    paths = within(listing(project), Scope(exclude=more, languages=list(LANGUAGES)))

    def read(path: str) -> bytes:
        # A file that cannot be read is left for the sweep to report.
        return b"".join(content for _, content in read_sources(project, [path], []))

    has_scripts = any(language_of(path) is not PYTHON for path in paths)
    exclude = default_excludes(paths, read, typescript=has_scripts)
    remaining = within(paths, Scope(exclude=exclude, languages=list(LANGUAGES)))
    present = [
        each for each in LANGUAGES.values() if any(language_of(path) is each for path in remaining)
    ]
    languages = [each.name for each in present if each.is_installed]
    missing = [each.name for each in present if not each.is_installed]
    if not languages:
        remedy = "".join(
            f" For {name}, install the extra: pytest-limits[{name}]." for name in missing
        )
        raise LimitsError(f"found no source to sweep in {project.folder}, tests aside.{remedy}")
    if languages == [PYTHON.name] and has_scripts:
        exclude = default_excludes(paths, read, typescript=False)
    return Scope(exclude=[*exclude, *more], languages=languages), missing
