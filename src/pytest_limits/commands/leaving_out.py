"""What adoption excludes: files of data, and folders with an inventory of their own."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from pytest_limits.figures.address import name_of
from pytest_limits.figures.traits import Trait
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.scan.readers.config.reader import MAX_CONFIG_BYTES
from pytest_limits.scan.readers.config.settings import MAX_VALUES
from pytest_limits.scan.readers.language import CONFIG, LANGUAGES, is_stand_in, language_of
from pytest_limits.scan.signs.plain_rules import rule_for
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sweep.files import reader_of
from pytest_limits.scan.sweep.ignoring import pattern_for
from pytest_limits.scan.sweep.run import SweepOptions, sweep_of
from pytest_limits.scan.sweep.signs_of_kinds import is_deployed
from pytest_limits.scan.sweep.sources import read_sources

MAX_REPEATS_OF_A_KEY = 100
MAX_NUMBERS_IN_A_FILE = 1000


def guarded_elsewhere(tree: Iterable[str]) -> list[str]:
    folders = (path.removesuffix(INVENTORY) for path in tree if path.endswith(f"/{INVENTORY}"))
    return sorted(pattern_for(folder) for folder in folders if folder.strip("./"))


def files_of(language: str) -> list[str]:
    """Patterns for the source of a language that cannot be read here."""
    return [f"*{suffix}" for suffix in LANGUAGES[language].formats]


def data_files(project: Project, paths: Iterable[str], how: SweepOptions) -> list[str]:
    """A pattern for each file that is too large to be written by hand, or is a table of records.

    ``paths`` are those of configuration and markup.
    """
    data, small, read = [], [], reader_of(project)
    for path in paths:
        file = project.folder / path
        is_large = file.is_file() and file.stat().st_size > MAX_CONFIG_BYTES
        if is_large or _leads_nowhere(file, project) or _is_bulk_or_stand_in(path, read(path)):
            data.append(path)
        elif language_of(path) is CONFIG:
            small.append(path)
    swept = sweep_of(read_sources(project, small, []), project if how.use_cache else None)
    tables = (path for path, record in swept.records.items() if _is_a_table(record))
    data += (path for path in tables if not is_deployed(read(path)))
    return sorted(map(pattern_for, data))


def _leads_nowhere(file: Path, project: Project) -> bool:
    """A link to what is only there once the program is deployed, or is outside the repository."""
    real = Path(os.path.realpath(file))
    return file.is_symlink() and not (real.exists() and real.is_relative_to(project.root))


def _is_bulk_or_stand_in(path: str, content: bytes) -> bool:
    """It holds more values than a file is read for, or stands in for a file that is elsewhere."""
    values = content.count(b",") + content.count(b"\n") if language_of(path) is CONFIG else 0
    return values > MAX_VALUES / 2 or is_stand_in(content)


def _is_a_table(record: Record) -> bool:
    sites = [site for site in record.sites if not site.has(Trait.WITHHELD)]
    limits = (site for site in sites if (rule := rule_for(site)) and rule.is_limit)
    keys = Counter(name_of(f":{site.symbol}") for site in limits)
    is_repetitive = max(keys.values(), default=0) > MAX_REPEATS_OF_A_KEY
    return is_repetitive or len(sites) - keys.total() > MAX_NUMBERS_IN_A_FILE
