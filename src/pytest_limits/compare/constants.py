"""Find the constant that a name in some file stands for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from pytest_limits.figures.figure import Figure
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.value import Amount, amount_of

MAX_CONSTANT_CHAIN = 20


class Constants:
    def __init__(self, figures: Iterable[Figure]) -> None:
        self._by_name: dict[str, dict[str, list[Figure]]] = defaultdict(lambda: defaultdict(list))
        self._amounts: dict[tuple[str, str], Amount | None] = {}
        for figure in figures:
            if "/" not in figure.symbol:
                self._by_name[figure.symbol.rpartition(".")[2]][figure.path].append(figure)

    def named(self, dotted: str, path: str) -> list[Figure]:
        """The file's own constant, else the named module's, else the named package's."""
        *homes, name = dotted.split(".")
        by_path = self._by_name.get(name, {})
        own = by_path.get(path, [])
        if homes in ([], ["self"], ["cls"], ["this"], [""]):
            exact = [figure for figure in own if ("." in figure.symbol) == any(homes)]
            return exact or own or [figure for each in by_path.values() for figure in each]
        placed = [(_places(figure), figure) for each in by_path.values() for figure in each]
        homes = [home for home in homes if home]
        return [figure for places, figure in placed if places[-len(homes) :] == homes] or [
            figure for places, figure in placed if homes[-1] in places
        ]

    def amount(self, dotted: str, path: str, depth: int = 0) -> Amount | None:
        """The value of a constant, if every one that the name could stand for has the same."""
        if (dotted, path) not in self._amounts and depth < MAX_CONSTANT_CHAIN:
            amounts = {
                amount_of(part.expression, partial(self.amount, path=figure.path, depth=depth + 1))
                for figure in self.named(dotted, path)
                for part in parse(figure.text)
            }
            self._amounts[dotted, path] = amounts.pop() if len(amounts) == 1 else None
        return self._amounts.get((dotted, path))


def _places(figure: Figure) -> list[str]:
    """The packages, module and classes around a constant, outermost first."""
    module = figure.path.rpartition(".")[0].removesuffix("/__init__").removesuffix("/index")
    return [*module.split("/"), *figure.symbol.split(".")[:-1]]
