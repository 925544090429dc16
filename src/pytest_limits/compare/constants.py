"""Find the constant that a name in some file stands for."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from pytest_limits.figures.figure import Figure
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.value import Amount, Lookup, amount_of

MAX_CONSTANT_CHAIN = 20

_OWN: tuple[list[str], ...] = ([], ["self"], ["cls"], ["this"])


class Constants:
    def __init__(self, figures: Iterable[Figure]) -> None:
        self._by_name: dict[str, list[Figure]] = defaultdict(list)
        self._indexes: dict[str, dict[tuple[str, ...], list[Figure]]] = {}
        self._amounts: dict[Figure, Amount | None] = {}
        for figure in figures:
            if "/" not in figure.symbol:
                self._by_name[figure.symbol.rpartition(".")[2]].append(figure)

    def named(self, written: str, user: Figure) -> list[Figure]:
        """The file's own constant, or else the one in the module or package it is imported from."""
        head, dot, rest = written.partition(".")
        origin = dict(each.split("=") for each in user.origins.split()).get(head, head)
        *homes, name = f"{origin}{dot}{rest}".split(".")
        index = self._index(name)
        if homes in _OWN:
            own = [each for each in index.get(("file", user.path), ()) if each != user]
            return [each for each in own if ("." in each.symbol) == bool(homes)] or own
        homes = [home for home in homes if home]
        beside = user.path.split("/")[:-1]
        keys = [("at", *beside, *homes), ("at", *homes), ("under", *homes[-1:])]
        return next((index[key] for key in keys if key in index), [])

    def lookup(self, user: Figure, depth: int = 0) -> Lookup:
        return partial(self._amount_of_name, user=user, depth=depth)

    def _amount_of_name(self, written: str, user: Figure, depth: int) -> Amount | None:
        """Known only if every constant that the name could stand for has the same value."""
        amounts = {self._amount(each, depth + 1) for each in self.named(written, user)}
        return amounts.pop() if len(amounts) == 1 else None

    def _amount(self, figure: Figure, depth: int) -> Amount | None:
        if figure not in self._amounts and depth <= MAX_CONSTANT_CHAIN:
            lookup = self.lookup(figure, depth)
            amounts = {amount_of(part.expression, lookup) for part in parse(figure.text)}
            self._amounts[figure] = amounts.pop() if len(amounts) == 1 else None
        return self._amounts.get(figure)

    def _index(self, name: str) -> dict[tuple[str, ...], list[Figure]]:
        """The constants of one name, under every way in which an import could lead to them."""
        if name not in self._indexes:
            index = self._indexes[name] = defaultdict(list)
            for figure in self._by_name.get(name, ()):
                module = (
                    figure.path.rpartition(".")[0].removesuffix("/__init__").removesuffix("/index")
                )
                places = [*module.split("/"), *figure.symbol.split(".")[:-1]]
                keys = {("file", figure.path), ("under",), *(("under", each) for each in places)}
                for key in keys | {("at", *places[start:]) for start in range(len(places))}:
                    index[key].append(figure)
        return self._indexes[name]
