"""Draw and score a sample of the numbers in applications' configuration and markup.

    python training/outside.py draw FOLDER COUNT SEED   # prints the rows, for labelling
    python training/outside.py score FOLDER LABELS

FOLDER holds one checkout for each application, with the inventory that ``init`` wrote.
"""

from __future__ import annotations

import csv
import random
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pytest_limits.gate import Survey
from pytest_limits.repository.project import INVENTORY, Project
from pytest_limits.scan.readers.language import CONFIG, MARKUP, language_of
from pytest_limits.scan.sweep.run import SweepOptions

# Found without the readers, so that a number which they overlook is drawn too.
_NUMBER = r"(?<![\w.#/+@%-])(\d+)(?:\.\d+)?[A-Za-z]{0,3}(?![\w.:/-])"
_IN_MARKUP = re.compile(r"""=["']\d+["']|\{[{%].*?[%}]\}""")
_NOISE = re.compile(r"^\s*(?:#|//|;)|<(?:svg|path|rect|circle|g|line|stop)\b")
MAX_FROM_A_FILE = 8


def draw(folder: Path, count: int, seed: int) -> None:
    """Three in four are from configuration."""
    chance = random.Random(seed)
    pools: dict[object, list[tuple[str, str, int, int]]] = {CONFIG: [], MARKUP: []}
    for application in sorted(folder.iterdir()):
        survey = Survey.take(Project.at(application / INVENTORY), SweepOptions())
        for path in (each for each in survey.limits.sweep.files if language_of(each) in pools):
            found = [(application.name, path, *at) for at in _numbers(application, path)]
            pools[language_of(path)] += chance.sample(found, min(len(found), MAX_FROM_A_FILE))
    for row in chance.sample(pools[CONFIG], count * 3 // 4) + chance.sample(
        pools[MARKUP], count // 4
    ):
        print(*row, sep="\t")


def _numbers(application: Path, path: str) -> Iterator[tuple[int, int]]:
    for number, line in enumerate((application / path).read_text("utf-8").split("\n"), 1):
        spans = [each.span() for each in _IN_MARKUP.finditer(line)]
        for found in () if _NOISE.search(line) else re.finditer(_NUMBER, line):
            if language_of(path) is CONFIG or any(a <= found.start() < b for a, b in spans):
                yield number, found.start()


def score(folder: Path, labels: Path) -> None:
    """A number is guarded if changing it changes a figure that needs an entry."""
    counts: Counter[tuple[bool, bool]] = Counter()
    surveys = {}
    for row in csv.DictReader(labels.read_text("utf-8").splitlines(), delimiter="\t"):
        application, path = folder / row["application"], row["file"]
        if application not in surveys:
            surveys[application] = Survey.take(Project.at(application / INVENTORY), SweepOptions())
        before = surveys[application]
        lines = (application / path).read_text("utf-8").split("\n")
        line, column = lines[int(row["line"]) - 1], int(row["column"])
        changed = re.sub(r"\d+", lambda found: str(int(found[0]) + 1), line[column:], count=1)
        lines[int(row["line"]) - 1] = line[:column] + changed
        after = before.with_source(path, "\n".join(lines).encode()).limits
        limits = before.limits.in_source.values()
        is_guarded = any(after.at(limit.address).figures != limit.figures for limit in limits)
        counts[row["label"] == "limit", is_guarded] += 1
    found, missed, wrong = counts[True, True], counts[True, False], counts[False, True]
    print(f"recall {found}/{found + missed}, precision {found}/{found + wrong}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["draw", folder, count, seed]:
            draw(Path(folder), int(count), int(seed))
        case ["score", folder, labels]:
            score(Path(folder), Path(labels))
        case _:
            sys.exit(__doc__)
