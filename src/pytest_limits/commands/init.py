"""``init``: write a first inventory, with every present figure inherited."""

import os
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from pytest_limits.commands.accounting import Account
from pytest_limits.commands.leaving_out import data_files, files_of, guarded_elsewhere
from pytest_limits.commands.update.run import reconcile
from pytest_limits.commands.update.step import UpdateOptions
from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import split
from pytest_limits.gate import Survey, Verdict, judge
from pytest_limits.inventory.load import Loaded, parse
from pytest_limits.inventory.model import FORMAT
from pytest_limits.inventory.tables import table_text
from pytest_limits.phrases import grouped
from pytest_limits.repository.kinds import FileKind
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.repository.writing import Write, locked, save
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.run import sweep_scope
from pytest_limits.scan.readers.language import CONFIG, LANGUAGES, MARKUP, language_of
from pytest_limits.scan.sweep.default_patterns import DEFAULTS
from pytest_limits.scan.sweep.files import Listing, Scope, judged, list_files, reader_of, tree_of
from pytest_limits.scan.sweep.run import Sweep, SweepOptions, sweep

MIN_FILES_TO_POINT_OUT = 5

_PYTHON_TEST = re.compile(r"(?:(?:^|/)test_[^/]*|_test)\.py$")
_ANCHORED = re.compile(r"(?!\*\*/|!).*/.")
_ALWAYS_LISTED = (CONFIG.name, MARKUP.name)
_INHERITING = UpdateOptions(inherit=True)
_TEMPLATE = """\
# Every limit in this program, with its reason. `pytest -p limits` fails when the source
# and this file disagree, and `pytest-limits update` brings the figures in line.
format = {version}

{settings}
# A file that matches is left out only if it really is of that kind. `pytest-limits explain PATH`
# says which pattern applies, and "!/PATH" takes a file back in.
{kinds}"""


class Adoption(NamedTuple):
    verdict: Verdict
    repeated: list[tuple[str, int]]
    """Names of constants that stand in many files, each with how many."""
    missing_extras: list[str]
    left_out: list[tuple[FileKind, int]]
    unreadable: list[tuple[str, int]]
    """Kinds of source that the tool cannot read. Both lists count files."""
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
        empty, swept, missing = _with_no_entries(project, how, exclude, top)
        # Not by way of `adopted`, whose argument would keep the first survey in memory.
        verdict = judge(reconcile(Survey.of(project, empty, swept), _INHERITING).after)
        save(project, [Write(name, None, verdict.loaded.content)])
    has_tests = any(map(_PYTHON_TEST.search, verdict.limits.sweep.listing.tree))
    elsewhere = "" if project.inventory == start / INVENTORY else os.path.relpath(project.inventory)
    account = Account(verdict)
    left_out = Counter(kind for kind, _ in account.left_out.values()).most_common()
    repeated, unreadable = _repeated(verdict.limits), account.unreadable()
    return Adoption(verdict, repeated, missing, left_out, unreadable, has_tests, elsewhere)


def preview(project: Project, how: SweepOptions) -> Survey:
    """What ``init`` would sweep, under an inventory that has no entries. Nothing is written."""
    empty, swept, _ = _with_no_entries(project, how._replace(use_cache=False), [], ".")
    return Survey.of(project, empty, swept)


def adopted(empty: Survey) -> Survey:
    return reconcile(empty, _INHERITING).after


def _with_no_entries(
    project: Project, how: SweepOptions, exclude: list[str], top: str
) -> tuple[Loaded, Sweep, list[str]]:
    """Also gives the languages that are here, but cannot be read without their extra."""
    exclude = [*_from(top, exclude), *guarded_elsewhere(tree_of(project, [top]))]
    kinds = {kind: _from(top, patterns) for kind, patterns in DEFAULTS.items()}
    listing = list_files(project, scope := Scope([top], exclude, _ALWAYS_LISTED, kinds))
    languages, missing = _languages(listing)
    if not languages and (missing or not listing.files):
        raise LimitsError(_why_nothing_is_swept(project, scope, listing, missing))
    exclude += (pattern for name in missing for pattern in files_of(name))
    exclude += data_files(project, listing.files, how)
    settings = {"include": [top]} if top != "." else {}
    settings |= {"languages": [*languages, *_ALWAYS_LISTED], "exclude": exclude}
    settings["reason_optional"] = ["pause", "implicit"]
    general, by_kind = table_text("[sweep]", settings), table_text("[sweep.exclude_if]", kinds)
    text = _TEMPLATE.format(version=FORMAT, settings=general, kinds=by_kind)
    loaded = parse(project.inventory.name, text.encode())
    try:
        swept = sweep(project, sweep_scope(loaded.inventory), how)
    except LimitsError as error:
        remedy = "To leave a file out, run `pytest-limits init --exclude PATTERN`."
        raise LimitsError(f"{error}\n{remedy}") from None
    return loaded, swept, missing


def _languages(listing: Listing) -> tuple[list[str], list[str]]:
    """The languages of code that can be read, and those whose extra is missing."""
    readable, missing = list[str](), list[str]()
    for name, language in LANGUAGES.items():
        if name in listing.unlisted:
            (readable if language.is_installed else missing).append(name)
    return readable, missing


def _why_nothing_is_swept(
    project: Project, scope: Scope, listing: Listing, missing: list[str]
) -> str:
    sentences = [f"found no source to sweep in {project.folder}."]
    left_out = judged(listing.tree, scope, reader_of(project))[1]
    code = sorted(path for path in left_out if language_of(path) is not CONFIG)
    for kind, paths in grouped((left_out[path].kind, path) for path in code).items():
        sentences.append(f"It leaves out {kind} files, such as {paths[0]}.")
    sentences += (f"Install the extra pytest-limits[{name}]." for name in missing)
    return " ".join(sentences)


def _from(top: str, patterns: list[str]) -> list[str]:
    """Patterns that are anchored at ``top``, as seen from the inventory's folder."""
    return [
        f"/{top}/{pattern.lstrip('/')}" if top != "." and _ANCHORED.match(pattern) else pattern
        for pattern in patterns
    ]


def _repeated(limits: Limits) -> list[tuple[str, int]]:
    symbols = (split(address)[1] for address in {**limits.in_source, **limits.excluded})
    counts = Counter(filter(str.isidentifier, symbols)).most_common()
    return [(symbol, count) for symbol, count in counts if count >= MIN_FILES_TO_POINT_OUT]
