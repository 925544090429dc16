"""Rebuild src/pytest_limits/scan/signs/weights.tsv from the labels. README.md has the method."""

from __future__ import annotations

import argparse
import zlib
from collections import Counter, defaultdict

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from examples import WRITTEN, Example, Label, labelled_examples, labels, written_examples
from pytest_limits.scan.signs.weights import LIMIT_FROM, TABLE, UNSURE_FROM

SEED = 1
FOLDS = 5
# Evidence from fewer packages than this is a habit of those packages.
MIN_PACKAGES = 2
INVERSE_PENALTY = 0.3
UNSURE_LABEL_WEIGHT = 0.3
# A weight is this many times the log of the odds, rounded.
SCALE = 20
# A limit that is missed is still watched, so asking about a harmless number costs more.
CAUTION = 16
MAX_ROUNDS = 8
SAFE_MARGIN = 4
RECALL_WITH_UNSURE = 0.988

Pair = tuple[Label, Example]


def fit(pairs: list[Pair]) -> dict[str, int]:
    """The weights, with the score from which a limit is the likelier under LIMIT_FROM."""
    packages = defaultdict(set)
    for label, example in pairs:
        for each in example.evidence:
            packages[each].add(label.package)
    kept = {
        each for each, found in packages.items() if len(found) >= MIN_PACKAGES or WRITTEN in found
    }
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform(
        {each: 1 for each in at.evidence if each in kept} for _, at in pairs
    )
    model = LogisticRegression(C=INVERSE_PENALTY, max_iter=2000, random_state=SEED, warm_start=True)
    trust = np.array([1 if label.is_sure else UNSURE_LABEL_WEIGHT for label, _ in pairs], float)
    written = [(at, *pair) for at, pair in enumerate(pairs) if pair[0].source == WRITTEN]
    # A written example that comes out wrong, or only just right, counts double in the next round.
    for _ in range(MAX_ROUNDS):
        model.fit(matrix, [label.is_limit for label, _ in pairs], trust)
        rounded = zip(vectorizer.feature_names_, np.rint(SCALE * model.coef_[0]), strict=True)
        table = {name: int(weight) for name, weight in rounded if weight}
        table[LIMIT_FROM] = round(-SCALE * model.intercept_[0]) + CAUTION
        wrong = [
            at
            for at, label, example in written
            if not example.rule
            and margin(table, example) * (1 if label.is_limit else -1) < SAFE_MARGIN
        ]
        trust[wrong] *= 2
        if not wrong:
            break
    return table


def margin(table: dict[str, int], example: Example | None) -> float:
    """How far above the threshold an example scores. A rule's word is final."""
    if example is None or example.ruled is not None or not example.evidence:
        return np.inf if example and example.ruled else -np.inf
    return sum(table.get(each, 0) for each in example.evidence) - table[LIMIT_FROM]


def held_out_margins(found: list[tuple[Label, Example | None]]) -> list[float]:
    """Each example's margin under weights that never saw its package."""
    folds = [zlib.crc32(label.package.encode()) % FOLDS for label, _ in found]
    tables = [
        fit(
            trainable(
                [
                    pair
                    for pair, own in zip(found, folds, strict=True)
                    if own != fold or pair[0].source == WRITTEN
                ]
            )
        )
        for fold in range(FOLDS)
    ]
    return [margin(tables[fold], example) for (_, example), fold in zip(found, folds, strict=True)]


def trainable(found: list[tuple[Label, Example | None]]) -> list[Pair]:
    return [(label, example) for label, example in found if example and example.evidence]


def report(found: list[tuple[Label, Example | None]], margins: list[float], unsure: float) -> None:
    for source in sorted({label.source for label, _ in found}):
        rows = [
            (at.is_limit, m)
            for (at, _), m in zip(found, margins, strict=True)
            if at.source == source
        ]
        limits, held = (
            sum(is_limit for is_limit, _ in rows),
            [is_limit for is_limit, m in rows if m >= 0],
        )
        shown = sum(is_limit for is_limit, m in rows if m >= unsure)
        print(
            f"{source:20} {len(rows):6,} numbers: recall {sum(held) / limits:.1%}, "
            f"precision {sum(held) / len(held):.1%}; "
            f"with unsure sites, recall {shown / limits:.1%}, "
            f"and {sum(unsure <= m < 0 for _, m in rows) / len(rows):.1%} are unsure"
        )
    rules = Counter((at.rule, at.ruled == label.is_limit) for label, at in found if at and at.rule)
    for rule in sorted({rule for rule, _ in rules}):
        print(f"rule {rule:15} right {rules[rule, True]:,} times, wrong {rules[rule, False]:,}")


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    found = [*labelled_examples(labels()), *written_examples()]
    margins = held_out_margins(found)
    of_limits = sorted(
        m
        for (at, _), m in zip(found, margins, strict=True)
        if at.is_limit and "random" in at.source
    )
    finite = [
        each
        for each in of_limits[int(len(of_limits) * (1 - RECALL_WITH_UNSURE)) :]
        if each > -np.inf
    ]
    print("Held out by package:")
    report(found, margins, finite[0])
    table = fit(trainable(found))
    table[UNSURE_FROM] = table[LIMIT_FROM] + int(finite[0])
    TABLE.write_text("".join(f"{name}\t{table[name]}\n" for name in sorted(table)), "utf-8")
    for label, example in written_examples():
        if (margin(table, example) >= 0) != label.is_limit:
            print(f"Still wrong: {example.text} in {label.file!r}")
    print(f"Wrote {len(table):,} weights.")


if __name__ == "__main__":
    main()
