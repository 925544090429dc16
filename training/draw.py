"""Draw numbers from published packages as cards, to be labelled by labelling.md."""

from __future__ import annotations

import argparse
import random
import re
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from corpus import source_files, unpacked

from examples import Example, examples, labels
from pytest_limits.scan.signs import weights

MAX_FILES = 120
MAX_PER_FILE = 4
MINIFIED_LINE = 1000
LINES_ABOVE, LINES_BELOW, CARD_WIDTH = 4, 3, 150


def candidates(package: str, seed: int) -> list[Example]:
    files = [
        name
        for name in source_files(package)
        if max(map(len, (unpacked(package) / name).read_bytes().split(b"\n"))) < MINIFIED_LINE
    ]
    random.Random(seed).shuffle(files)
    return list(examples(package, set(files[:MAX_FILES])))


def doubt(example: Example) -> int:
    return abs(weights.score(example.evidence) - weights.weight_of(weights.LIMIT_FROM))


def card(example: Example) -> tuple[str, str] | None:
    """The row for the label file and the text to label, or None if the number cannot be marked."""
    lines = (unpacked(example.package) / example.file).read_bytes().split(b"\n")
    line, column = example.positions[0]
    number = re.search(r"= \D*(\d[\d.]*)", example.text) if example.is_in_text else None
    pattern = rb"(?<=[^\w.])" + re.escape(number[1].encode()) if number else rb"\.?\d[\w.]*"
    found = re.compile(pattern + rb"(?!\d)").search(lines[line - 1], column)
    if not found or (found.start() > column + 1 and not example.is_in_text):
        return None
    here, (start, end) = lines[line - 1], found.span()
    lines[line - 1] = here[:start] + "«".encode() + here[start:end] + "»".encode() + here[end:]
    around = lines[max(0, line - 1 - LINES_ABOVE) : line + LINES_BELOW]
    shown = b"\n".join(each.strip()[: max(CARD_WIDTH, end + 40)] for each in around if each.strip())
    scope = example.text.partition(" = ")[0].partition("/")[0]
    row = f"{example.package}\t{example.file}\t{line}\t{start}:{end}"
    return row, f"{example.file}:{line} in {scope}\n{shown.decode(errors='replace')}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", help="writes OUT.tsv with the places and OUT.txt with the cards")
    parser.add_argument("count", type=int)
    parser.add_argument("packages", nargs="+", help="name==version, or npm:name@version")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--random", action="store_true", help="not those that are most in doubt")
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        drawn = pool.map(partial(candidates, seed=options.seed), options.packages)
        found = [each for listed in drawn for each in listed if each.evidence]
    random.Random(options.seed).shuffle(found)
    if not options.random:
        found = sorted((each for each in found if not each.rule), key=doubt)
    done = {(each.package, each.file, each.position[0]) for each in labels()}
    taken: Counter[object] = Counter()
    cards = []
    for each in found:
        # Many numbers that are written alike teach no more than one.
        quotas = {
            (each.package, each.file): MAX_PER_FILE,
            (each.package, each.text.rpartition("/")[2]): 1,
            each.text.rpartition("/")[2]: 2,
            each.package: 3 * options.count // len(options.packages),
        }
        is_new = (each.package, each.file, each.positions[0][0]) not in done
        has_room = len(cards) < options.count and all(taken[k] < n for k, n in quotas.items())
        if is_new and has_room and (made := card(each)):
            cards.append(made)
            taken.update(quotas.keys())
    cards.sort()
    rows = ["package\tfile\tline\tcolumns", *(row for row, _ in cards)]
    Path(f"{options.out}.tsv").write_text("\n".join(rows) + "\n", "utf-8")
    texts = (f"### {number} {text}" for number, (_, text) in enumerate(cards))
    Path(f"{options.out}.txt").write_text("\n".join(texts), "utf-8")
    print(f"{len(cards):,} cards, of {len(found):,} numbers")


if __name__ == "__main__":
    main()
