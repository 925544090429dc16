"""What the commands need to know of a key of an entry. Each key states it in ``entry.py``."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Literal


class Writer(Enum):
    SOURCE = auto()
    """``update`` copies it from the source, and ``set`` refuses it."""
    TOOL = auto()
    """It records how the reason stands, and so stays with that reason in a merge."""
    EITHER = auto()
    """A name or a number. Losing it loses no one's words, unless it is a whole phrase."""
    PERSON = auto()
    """Only ``--prune`` drops it."""


@dataclass(frozen=True)
class EntryKey:
    writer: Writer = Writer.PERSON
    is_prose: bool = False
    """Whether two versions of it can be joined, one after the other."""
    searched_as: Literal["name", "prose", ""] = ""
    """How ``find`` counts its words. Those of a name count for more."""
    heading: str = ""
    """Its column on the full page, and its line in an answer of ``find``."""
    public_heading: str = ""
    """Its column on the page for end users."""
    in_words: Callable[[Any], str] = str
    """How those show a value."""
