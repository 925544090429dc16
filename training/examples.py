"""Turn labelled places into examples: a site's evidence, and what the plain rules say of it."""

from __future__ import annotations

import csv
import gc
import hashlib
import pickle
import re
import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from corpus import CACHE, source_files, unpacked

import pytest_limits
from pytest_limits.errors import SourceError
from pytest_limits.figures.traits import Trait
from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.resolve.decide.vocabulary import Vocabulary
from pytest_limits.scan.readers.language import RECURSION_FRAMES, read
from pytest_limits.scan.signs import weights
from pytest_limits.scan.signs.plain_rules import rule_for
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sites.site import Position

ROOT = Path(__file__).parents[1]
WRITTEN = "written"
_BLOCK = re.compile(r"(?s)```(python|typescript)\n(.*?)```")
_DEFINED = re.compile(rb"(?:def|class) (\w+)")
LABELS = Path(__file__).with_name("labels")


class Example(NamedTuple):
    package: str
    file: str
    positions: list[Position]
    is_in_text: bool
    """Whether its numbers stand inside a string, whose start is then its position."""
    text: str
    evidence: list[str]
    rule: str
    ruled: bool | None
    """Whether the rule makes it a limit."""


class Label(NamedTuple):
    source: str
    package: str
    file: str
    position: Position
    is_limit: bool
    is_sure: bool
    note: str


def labels(*paths: Path) -> list[Label]:
    found = []
    for path in paths or sorted(LABELS.glob("*.tsv")):
        with path.open(encoding="utf-8") as file:
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
                position = int(row["line"]), int(row["columns"].partition(":")[0])
                is_limit, is_sure = row["label"] == "limit", row.get("certainty") != "unsure"
                place = row["package"], row["file"], position
                found.append(Label(path.stem, *place, is_limit, is_sure, row["note"]))
    return found


def labelled_examples(wanted: list[Label]) -> list[tuple[Label, Example | None]]:
    """None for a number that is no site, such as one in a file that does not parse."""
    by_package = defaultdict(list)
    for label in wanted:
        by_package[label.package].append(label)
    with ProcessPoolExecutor() as pool:
        return [pair for found in pool.map(_of_package, by_package.values()) for pair in found]


def _of_package(wanted: list[Label]) -> list[tuple[Label, Example | None]]:
    """Reading every package takes minutes, so each result is kept until the code changes."""
    key = hashlib.sha256(_code() + repr([each[1:4] for each in wanted]).encode()).hexdigest()
    kept = CACHE / "examples" / key
    if not kept.exists():
        by_file = defaultdict(list)
        for example in examples(wanted[0].package, {at.file for at in wanted}, _linkable(wanted)):
            by_file[example.file] += ((at, example) for at in example.positions)
        kept.parent.mkdir(exist_ok=True)
        kept.write_bytes(pickle.dumps([_at(by_file[at.file], at.position) for at in wanted]))
    return list(zip(wanted, pickle.loads(kept.read_bytes()), strict=True))


def _at(placed: list[tuple[Position, Example]], position: Position) -> Example | None:
    placed = sorted(placed, key=lambda pair: pair[0])
    index = bisect_right(placed, position, key=lambda pair: pair[0])
    at, example = placed[index - 1] if index else (None, None)
    return example if example and (at == position or example.is_in_text) else None


def examples(package: str, files: set[str], others: Sequence[str] = ()) -> Iterator[Example]:
    """The sites of some files, linked to each other and to ``others``."""
    names = sorted({*files, *others})
    return _examples(package, {at: (unpacked(package) / at).read_bytes() for at in names}, files)


def _linkable(wanted: list[Label]) -> list[str]:
    """The files that could define or read a name on a labelled line. Reading all would be slow."""
    root = unpacked(wanted[0].package)
    lines = ((root / at.file).read_bytes().split(b"\n")[at.position[0] - 1] for at in wanted)
    text = b"\n".join(lines)
    constants = set(re.findall(rb"\b([A-Z_][A-Z0-9_]{2,})\b[^\n=(]*=", text))
    callees = set(re.findall(rb"\b(\w++)\((?=[^\n=]*\d)", text))
    found = []
    for name in source_files(wanted[0].package):
        source = (root / name).read_bytes()
        defined = (
            _DEFINED.findall(source)
            if name.endswith(".py")
            else re.findall(rb"\b\w++(?= ?[(=])", source)
        )
        is_index = Path(name).stem in ("__init__", "index")
        if is_index or not callees.isdisjoint(defined) or any(at in source for at in constants):
            found.append(name)
    return found


def _examples(package: str, sources: dict[str, bytes], files: set[str]) -> Iterator[Example]:
    sys.setrecursionlimit(RECURSION_FRAMES)
    gc.disable()
    records, gathered = {}, {}
    for name, source in sources.items():
        try:
            sightings, _, definitions, _ = read(name, source, isolated=True)
        except SourceError:
            continue
        sites = [each.site for each in sightings]
        records[name] = Record.of(sites, [()] * len(sites), [0] * len(sites), [], definitions)
        if name in files:
            gathered[name] = [
                (each.positions, each.evidence() if weights.is_weighed(each.site) else [])
                for each in sightings
            ]
        gc.collect(0)
    decisions = Decisions(records, Vocabulary(), {})
    for name, found in gathered.items():
        for place, (positions, evidence) in enumerate(found):
            site = decisions.links.of(name).sites[place]
            rule = rule_for(site, decisions.uses_of(name, site))
            if not site.has(Trait.READ) or (site.shape == "schema" and package != WRITTEN):
                yield Example(
                    package, name, positions, site.shape == "string",
                    f"{site.symbol} = {site.figure}",
                    evidence + decisions.linked_evidence(name, place),
                    rule.name if rule else "", rule.is_limit if rule else None,
                )  # fmt: skip
    gc.enable()


def written_examples() -> Iterator[tuple[Label, Example]]:
    """The small programs that the tests and the docs list with their limits."""
    programs = [
        (Path(file.stem).suffix, *paragraph.split("\n→ "))
        for file in sorted(ROOT.glob("tests/examples/*.txt"))
        for paragraph in file.read_text("utf-8").strip().split("\n\n")
    ]
    for page in sorted(ROOT.glob("docs/*.md")):
        for language, block in _BLOCK.findall(page.read_text("utf-8")):
            if limits := re.findall("→ (.*)", block):
                programs.append((".py" if language == "python" else ".ts", block, *limits))
    for suffix, source, *limits in programs:
        for example in _examples(WRITTEN, {f"a{suffix}": source.encode()}, {f"a{suffix}"}):
            is_limit = any(each.endswith(f" {example.text}") for each in limits)
            # The docs show an upper-case constant whether or not it is a limit.
            if "→" not in source or "trait:declared:constant" not in example.evidence:
                yield (
                    Label(WRITTEN, WRITTEN, source, example.positions[0], is_limit, True, ""),
                    example,
                )


def _code() -> bytes:
    package = Path(pytest_limits.__file__).parent
    folders = ("figures", "resolve/decide", "resolve/link", "scan")
    files = (file for folder in folders for file in sorted((package / folder).rglob("*")))
    return b"".join(file.read_bytes() for file in files if file.suffix in (".py", ".toml"))
