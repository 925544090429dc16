"""Addresses: ``path:symbol`` for a named site, ``path:scope/subject`` for an inline one."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

MODULE_SCOPE = "<module>"
# The symbols of the sites whose value is not kept.
TEXT, SECRET = "<text>", "<secret>"
MAX_SUBJECT_NAMES = 3

# What a string key must look like to stand in an address. Sentences and URLs do not.
KEY = re.compile(r"[^\W\d][\w.-]{0,63}")
# In a TOML string, the \t of "src\tools" has become a tab. No swept path holds such a character.
_SLASHED = str.maketrans({"\\": "/", "\b": "/b", "\t": "/t", "\n": "/n", "\f": "/f", "\r": "/r"})


def inline(scope: Iterable[str], subject: str) -> str:
    return f"{'.'.join(scope) or MODULE_SCOPE}/{subject}"


def subject(names: Sequence[str], otherwise: str = "value") -> str:
    """The names nearest to the site, which say the most about it."""
    return ".".join(names[-MAX_SUBJECT_NAMES:]) or otherwise


def split(address: str) -> tuple[str, str]:
    """Return the path and the symbol. Only a path can hold a colon."""
    path, _, symbol = address.rpartition(":")
    return path, symbol


def scope_of(address: str) -> str:
    symbol = split(address)[1]
    return symbol.rpartition("/" if "/" in symbol else ".")[0]


def name_of(address: str) -> str:
    """What stays the same when a site moves: its subject, or the last name of its symbol."""
    symbol = split(address)[1]
    return symbol.rpartition("/" if "/" in symbol else ".")[2]


def normalised(address: str) -> str:
    """An address or a path as a person may type it, with backslashes or a leading ``./``."""
    if "\\" in address or not address.isprintable():
        address = address.translate(_SLASHED)
    return address.strip().removeprefix("./")


def matches(pattern: str, address: str) -> bool:
    """Match an address, or a name in any file."""
    if ":" in pattern:
        return fits(pattern, address)
    return fits(pattern, split(address)[1]) or fits(pattern, name_of(address))


def fits(pattern: str, text: str) -> bool:
    """``*`` is the only wildcard, since a path such as ``app/[id]`` can hold brackets."""
    if "*" not in pattern:
        return pattern == text
    return fnmatchcase(text, pattern.replace("[", "[[]").replace("?", "[?]"))


def subject_names(address: str) -> list[str]:
    """The names in its subject: request and body for ``a.py:f/len(request.body)``."""
    return name_of(address).rstrip(")").rpartition("(")[2].split(".")


def is_inline(address: str) -> bool:
    """Whether it is that of a figure with no name of its own, as in ``a.py:f/get.timeout``."""
    return "/" in split(address)[1]


def is_one_address(pattern: str) -> bool:
    """Whether an exclusion's pattern can match no other address than the one that it spells."""
    return ":" in pattern and "*" not in pattern
