"""Evidence from names. Linking adds more of it, for a parameter or a use in another file."""

from collections.abc import Iterable, Iterator, Sequence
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
    yield from _of_nearest(names[0], form) if names else [f"nameless:{form}"]
    for name in names[1:]:
        yield from of_words("also", name)
        yield from in_form("also.class", classes_of(name), form)


def in_form(kind: str, details: Iterable[str], form: str) -> list[str]:
    """Evidence that is weighed apart for each form: ``also.class:time:guard-above``."""
    return [f"{kind}:{detail}:{form}" for detail in details]


@cache
def _of_nearest(name: str, form: str) -> list[str]:
    parts = words_of(name)
    if not parts:
        return []
    kind = "named" if form in NAMING_SHAPES else form
    case = "upper" if name.isupper() else "title" if name.lstrip("_")[:1].isupper() else "lower"
    last, classes = parts[-1], classes_of(name)
    evidence = [f"whole:{'_'.join(parts)}:{kind}", f"last:{last}", f"last.in:{last}:{kind}"]
    evidence += [f"case:{case}:{form}", f"length:{min(len(parts), 4)}:{kind}"]
    evidence += of_words("name", name) + in_form("name.in", map(stem, parts), kind)
    evidence += in_form("class", classes, kind) + in_form("class.in", classes, form)
    evidence += in_form("last.class", _classes(last), kind)
    if parts[1:]:
        evidence += [f"first:{parts[0]}", f"ending:{stem(parts[-2])}_{last}"]
        for before in _classes(parts[-2]) or ["other"]:
            evidence += (f"ending.class:{before}:{after}" for after in _classes(last))
    return evidence


@cache
def of_words(kind: str, name: str) -> list[str]:
    return [f"{kind}:{stem(word)}" for word in words_of(name) if not word.isdigit()]


@cache
def of_name(kind: str, name: str) -> list[str]:
    """Its words, and then their classes: ``passed:timeout``, ``passed.class:time``."""
    return of_words(kind, name) + [f"{kind}.class:{group}" for group in classes_of(name)]


@cache
def classes_of(name: str) -> list[str]:
    holds = {"limit": is_bound(name), "unit": is_conversion(name), "plural": _is_plural(name)}
    return sorted(set(filter(holds.get, holds)).union(*map(_classes, words_of(name))))


@cache
def _classes(word: str) -> list[str]:
    return [name for name, members in words.CLASSES.items() if word in members]


def stem(word: str) -> str:
    word = word.rstrip("0123456789") or word
    if word.endswith("ies"):
        return f"{word[:-3]}y"
    return word[:-1] if len(word) > 3 and _is_plural(word) else word


def _is_plural(word: str) -> bool:
    return word.endswith("s") and not word.endswith(("ss", "us", "is"))
