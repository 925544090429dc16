"""Recognise a site that format 1 gave another address or figure, though its source is the same."""

from __future__ import annotations

from pytest_limits.figures.address import split
from pytest_limits.figures.expression import Name, leaves
from pytest_limits.figures.grammar import parse
from pytest_limits.resolve.site import Figure


def is_respelled(address: str, text: str, figure: Figure) -> bool:
    """``share=0.8`` at ``f/MAX`` is now ``> MAX * 0.8`` at ``f/end``, with the same number."""
    path, symbol = split(address)
    old, new = (f"{each.partition('/')[0]}." for each in (symbol, figure.symbol))
    is_near = old.startswith(new) or new.startswith(old) or "<module>." in (old, new)
    return path == figure.path and is_near and set() < numbers_in(text) <= numbers_in(figure.text)


def numbers_in(text: str) -> set[str]:
    """As they are written, less any unit. In ``None`` or ``2 * HOUR``, only None and 2."""
    found = [leaf for part in parse(text) for leaf in leaves(part.expression)]
    numbers = [each for each in found if not isinstance(each, Name)] or found
    return {each.text.rstrip("kKmMgGtTiBb") or each.text for each in numbers}
