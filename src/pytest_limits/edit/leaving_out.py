"""What adoption excludes: files of data, and folders with an inventory of their own."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from pytest_limits.figures.address import name_of
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.scan.readers.config.reader import MAX_CONFIG_BYTES
from pytest_limits.scan.readers.language import CONFIG, MARKUP, language_of
from pytest_limits.scan.signs.plain_rules import rule_for
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sweep.files import Scope, list_files
from pytest_limits.scan.sweep.run import SweepOptions, sweep_of
from pytest_limits.scan.sweep.sources import read_sources

MAX_REPEATS_OF_A_KEY = 100
MAX_NUMBERS_IN_A_FILE = 1000


def guarded_elsewhere(tree: Sequence[str]) -> list[str]:
    folders = (path.removesuffix(INVENTORY) for path in tree if path.endswith(f"/{INVENTORY}"))
    return sorted(_pattern(each) for each in folders if each.strip("./"))


def data_files(project: Project, scope: Scope, how: SweepOptions) -> list[str]:
    """A pattern for each file that is too large to be written by hand, or is a table of records."""
    outside = [
        path for path in list_files(project, scope).files if language_of(path) in (CONFIG, MARKUP)
    ]
    files = {path: project.folder / path for path in outside}
    large = {
        at
        for at, file in files.items()
        if file.is_file() and file.stat().st_size > MAX_CONFIG_BYTES
    }
    small = [path for path in outside if path not in large and language_of(path) is CONFIG]
    swept = sweep_of(read_sources(project, small, []), project if how.use_cache else None)
    return sorted(map(_pattern, large | set(_tables(swept.records))))


def _tables(records: Mapping[str, Record]) -> Iterator[str]:
    for path, record in records.items():
        limits = (site for site in record.sites if (rule := rule_for(site)) and rule.is_limit)
        keys = Counter(name_of(f":{site.symbol}") for site in limits)
        is_repetitive = max(keys.values(), default=0) > MAX_REPEATS_OF_A_KEY
        if is_repetitive or len(record.sites) - keys.total() > MAX_NUMBERS_IN_A_FILE:
            yield path


def _pattern(path: str) -> str:
    return "/" + re.sub(r"[*?\[\]]", r"\\\g<0>", path)
