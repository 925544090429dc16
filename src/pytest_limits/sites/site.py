"""What a reader reports of one file. It is plain data, which the cache can hold."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import IntFlag, auto
from typing import NamedTuple

from pytest_limits.figures.figure import Sense, Shape

Position = tuple[int, int]
"""A line, from 1, and a column in UTF-8 bytes."""


class Trait(IntFlag):
    """The facts about a site that the plain rules ask for."""

    DECLARED = auto()
    """An upper-case number at the top of a module."""
    READ = auto()
    """It holds no number of its own choosing, and only reads constants: ``timeout=WAIT``."""
    MESSAGE = auto()
    """It is logged, raised or put into a sentence."""
    TRIVIAL = auto()
    """An index, a step of one, the start of a count, a change of unit, or a check of sign."""
    BOUNDED = auto()
    """It states a bound that a library enforces, beyond a check of sign or emptiness."""
    KNOWN_LIMIT = auto()
    KNOWN_HARMLESS = auto()
    """Both come from the table of libraries, or from a notation such as SQL's ``LIMIT``."""
    OFF = auto()
    """``None`` or infinity."""
    SMALL = auto()
    """Nothing in it is above 1."""
    TECHNICAL = auto()
    """In hexadecimal or octal, a sequence, or the end of an integer type, such as ``2**31 - 1``."""
    NUMBERED = auto()
    """One of a run of constants that count up, as the members of an enumeration do."""
    COMPUTED = auto()
    """Arithmetic with something that is known only at run time."""


class Call(NamedTuple):
    """The call that a number is an argument of."""

    callee: str
    """As written. ``?.send`` is a method of something that has no name."""
    slot: int | str
    """Its position, or its keyword."""
    key: str = ""
    key_slot: int | str = 0
    key_symbol: str = ""
    """A string among the arguments, and the site's symbol should that name a setting."""


class Site(NamedTuple):
    """A number, or a read of a constant."""

    symbol: str
    line: int
    shape: Shape
    text: str
    """The figure, as an inventory would state it."""
    traits: int = 0
    names: Sequence[str] = ()
    """The names that say most about it, nearest first."""
    constants: Sequence[str] = ()
    """The constants in its text."""
    call: Call | None = None
    aliases: Sequence[str] = ()
    """Other symbols under which an entry may hold it."""
    unit: str = ""
    sense: Sense = ""
    control: str = ""
    setting: str = ""
    comment: int = 0
    """The line of the NOT_A_LIMIT comment that covers it."""
    problem: str = ""
    """Why its text cannot be stated as a figure. That matters only if it is a limit."""

    def has(self, trait: Trait) -> bool:
        return bool(self.traits & trait._value_)


class Helper(NamedTuple):
    """A function that may read the environment variable which one of its parameters names."""

    variable: str
    default: str
    """Those two parameters."""
    prefix: str = ""
    """What it puts in front of the variable's name."""
    through: str = ""
    """The function that it hands the name to, if it does not read the environment itself."""


class Definitions(NamedTuple):
    """What other files can refer to, beside the constants, which are sites."""

    imports: dict[str, str]
    """For each name, ``module:name``. The name is empty for a whole module."""
    star_imports: Sequence[str]
    functions: dict[str, str]
    """The positional parameters of each function and method, with spaces between."""
    classes: dict[str, Sequence[str]]
    """The bases of each class."""
    helpers: dict[str, Helper]
    instances: dict[str, str]
    """The class of each object that the module makes, as in ``settings = Settings()``."""


class Mark(NamedTuple):
    """A NOT_A_LIMIT comment. It covers the first of its spans that holds a site."""

    line: int
    reason: str
    spans: tuple[tuple[Position, Position], ...]


class Sighting(NamedTuple):
    """A site, with what is too bulky to cache."""

    site: Site
    positions: Sequence[Position]
    """Where each of its numbers and constants stands."""
    evidence: Callable[[], list[str]]


class Contents(NamedTuple):
    """All that a reader finds in one file."""

    sightings: list[Sighting]
    marks: list[Mark]
    definitions: Definitions
