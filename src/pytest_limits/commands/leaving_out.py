"""What adoption excludes: files of data, and folders with an inventory of their own."""

import re
from collections import Counter
from collections.abc import Iterable

from pytest_limits.figures.address import name_of
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.scan.readers.config.reader import MAX_CONFIG_BYTES
from pytest_limits.scan.readers.language import CONFIG, LANGUAGES, language_of
from pytest_limits.scan.signs.plain_rules import rule_for
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sweep.run import SweepOptions, sweep_of
from pytest_limits.scan.sweep.sources import read_sources

MAX_REPEATS_OF_A_KEY = 100
MAX_NUMBERS_IN_A_FILE = 1000


def guarded_elsewhere(tree: Iterable[str]) -> list[str]:
    folders = (path.removesuffix(INVENTORY) for path in tree if path.endswith(f"/{INVENTORY}"))
    return sorted(_pattern(folder) for folder in folders if folder.strip("./"))


def files_of(language: str) -> list[str]:
    """Patterns for the source of a language that cannot be read here."""
    return [f"*{suffix}" for suffix in LANGUAGES[language].formats]


def data_files(project: Project, paths: Iterable[str], how: SweepOptions) -> list[str]:
    """A pattern for each file that is too large to be written by hand, or is a table of records.

    ``paths`` are those of configuration and markup.
    """
    data, small = [], []
    for path in paths:
        file = project.folder / path
        if file.is_file() and file.stat().st_size > MAX_CONFIG_BYTES:
            data.append(path)
        elif language_of(path) is CONFIG:
            small.append(path)
    swept = sweep_of(read_sources(project, small, []), project if how.use_cache else None)
    data += (path for path, record in swept.records.items() if _is_a_table(record))
    return sorted(map(_pattern, data))


def _is_a_table(record: Record) -> bool:
    limits = (site for site in record.sites if (rule := rule_for(site)) and rule.is_limit)
    keys = Counter(name_of(f":{site.symbol}") for site in limits)
    is_repetitive = max(keys.values(), default=0) > MAX_REPEATS_OF_A_KEY
    return is_repetitive or len(record.sites) - keys.total() > MAX_NUMBERS_IN_A_FILE


def _pattern(path: str) -> str:
    return "/" + re.sub(r"[*?\[\]]", r"\\\g<0>", path)
