"""Evidence from names. Linking adds more of it, for a parameter or a use in another file."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache

from pytest_limits.figures import words
from pytest_limits.figures.names import is_bound, is_conversion, words_of
from pytest_limits.scan.sites.site import Site

_ROLES = {
    "<": "below", "<=": "below", ">": "above", ">=": "above", "==": "equal", "!=": "equal",
    "plus": "sum", "minus": "sum", "first": "end", "last": "end",
}  # fmt: skip
NAMING_SHAPES = frozenset("""
    argument constant default environment fallback lookup mapping option schema string
""".split())  # fmt: skip
"""The shapes in which a name stands for the number itself, and not for what it is applied to."""


def form_of(site: Site, role: str) -> str:
    """The shape with its role, where that matters: ``guard-above``, ``slice-end``."""
    if site.shape in NAMING_SHAPES or not role:
        return site.shape
    return f"{site.shape}-{_ROLES.get(role, role)}"


def of_names(names: Sequence[str], form: str) -> Iterator[str]:
    if not names:
        yield f"nameless:{form}"
    for name in names[:1]:
        yield from _of_nearest(name, form)
    for name in names[1:]:
        yield from of_words("also", name)
        yield from (f"also.class:{each}:{form}" for each in classes_of(name))


@cache
def _of_nearest(name: str, form: str) -> list[str]:
    found = words_of(name)
    if not found:
        return []
    kind = "named" if form in NAMING_SHAPES else form
    evidence = [
        f"whole:{'_'.join(found)}:{kind}",
        f"last:{found[-1]}",
        f"last.in:{found[-1]}:{kind}",
        f"case:{_case(name)}:{form}",
        f"length:{min(len(found), 4)}:{kind}",
        *of_words("name", name),
        *(f"name.in:{stem(word)}:{kind}" for word in found),
        *(f"class:{each}:{kind}" for each in classes_of(name)),
        *(f"class.in:{each}:{form}" for each in classes_of(name)),
        *(f"last.class:{each}:{kind}" for each in _classes(found[-1])),
    ]
    if found[1:]:
        evidence += [f"first:{found[0]}", f"ending:{stem(found[-2])}_{found[-1]}"]
        befores = _classes(found[-2]) or ["other"]
        evidence += (f"ending.class:{a}:{b}" for a in befores for b in _classes(found[-1]))
    return evidence


@cache
def of_words(kind: str, name: str) -> list[str]:
    return [f"{kind}:{stem(word)}" for word in words_of(name) if not word.isdigit()]


@cache
def classes_of(name: str) -> list[str]:
    found = {each for word in words_of(name) for each in _classes(word)}
    found.update(["limit"] * is_bound(name), ["unit"] * is_conversion(name))
    found.update(["plural"] * (name.endswith("s") and not name.endswith(("ss", "us", "is"))))
    return sorted(found)


@cache
def _classes(word: str) -> list[str]:
    return [name for name, members in words.CLASSES.items() if word in members]


def stem(word: str) -> str:
    word = word.rstrip("0123456789") or word
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    is_plural = word.endswith("s") and len(word) > 3 and not word.endswith(("ss", "us", "is"))
    return word[:-1] if is_plural else word


def _case(name: str) -> str:
    return "upper" if name.isupper() else "title" if name.lstrip("_")[:1].isupper() else "lower"
