"""What a reader reports of one file. It is plain data, which the cache can hold."""

import ast
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from pytest_limits.figures.expression import OPAQUE
from pytest_limits.figures.intake.steps import Intake
from pytest_limits.figures.notation import Notation
from pytest_limits.figures.shapes import Sense, Shape
from pytest_limits.figures.traits import Trait

OPTIONS = "options"
"""What is taken to hold the options of a command line: ``options.max_rows``."""
ZONE = "zone"
"""And the rates that any file can name: nginx's zones, and Django REST framework's scopes."""
BY_INSTANCE = "_env_prefix="
"""Among a file's prefixes, if it gives an instance of settings other options than its class has."""

RemarkKind = Literal[
    "comment", "docstring", "help", "message", "dropped", "ignored", "above the route", "unit"
]
Position = tuple[int, int]
"""A line, from 1, and a column in UTF-8 bytes."""


class Span(NamedTuple):
    """Lines and columns count from 1, in characters. The end is just past the last one."""

    line: int
    column: int
    end_line: int
    end_column: int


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
    figure: str
    """Its value, as an inventory would state it."""
    traits: int = 0
    names: Sequence[str] = ()
    """The names that say most about it, nearest first."""
    names_read: Sequence[str] = ()
    """The constants in its text, as they are written."""
    call: Call | None = None
    aliases: Sequence[str] = ()
    """Other symbols under which an entry may hold it."""
    unit: str = ""
    sense: Sense = ""
    control: str = ""
    setting: str = ""
    feeds: Sequence[str] = ()
    """For a local variable, the names that it is then used with. They show where a figure went."""
    comment: int = 0
    """The line of the NOT_A_LIMIT comment that covers it."""
    problem: str = ""
    """Why its text cannot be stated as a figure. That matters only if it is a limit."""
    notation: Notation = ""
    scale: str = ""
    """How the source converts its setting: ``{} * 1024`` for ``int(getenv("MB", 5)) * 1024``."""
    held_as: str = ""
    """The name by which other code reads it: ``Pool.size`` for ``self.size = 8``."""
    part_of: str = ""
    """The named schema, limiter or checking function that it is a limit of."""
    cases: Sequence[str] = ()
    """What it belongs to, if it shares its symbol with another figure: ``free: 3``."""
    subject: str = ""
    """For a guard, the arithmetic on what it compares: ``... / 1024``."""
    stops: str = ""
    """For a guard whose branch gives up, which values it stops: those ``above`` or ``below``."""
    intake: Intake = None
    """What the program makes of the environment variables that move it."""

    def has(self, trait: Trait) -> bool:
        return bool(self.traits & trait._value_)

    @property
    def is_value(self) -> bool:
        """Whether reading its name gives its number. That of a column's length gives a text."""
        if self.shape in ("schema", "implicit"):
            return self.figure.startswith("default=")
        return self.shape != "string" and not self.has(Trait.OBJECT)


def withheld(symbol: str, shape: Shape, line: int = 0) -> Site:
    """It accounts for a number, and holds neither that nor the names around it."""
    return Site(symbol, line, shape, OPAQUE.text, int(Trait.WITHHELD))


class Helper(NamedTuple):
    """A function that may read the environment variable which one of its parameters names."""

    variable: str
    default: str
    """Those two parameters."""
    prefix: str = ""
    """What it puts in front of the variable's name."""
    through: str = ""
    """The function that it hands the name to, if it does not read the environment itself."""
    intake: Intake = None
    """That of its whole body."""


class Reader(NamedTuple):
    """An object through which a library reads the environment."""

    library: str
    prefixes: Sequence[tuple[int, str | None]]
    """Each with the line that sets it. One that is not written out is None."""
    scheme: Mapping[str, tuple[str, bool]]
    """The type that it was given for each variable, and whether it has a default for it."""


class ModelField(NamedTuple):
    kind: str
    """Its type as it is written, unless that is one of pydantic's amounts."""
    intake: Intake
    has_default: bool
    aliases: Sequence[Intake]
    env: Sequence[Intake]
    """What pydantic 1 took for its variables."""


class Model(NamedTuple):
    """A class that may hold settings, as pydantic's do."""

    options: Mapping[str, Intake]
    fields: Mapping[str, ModelField]
    validated: list[str]


class Definitions(NamedTuple):
    """What other files can refer to, beside the constants, which are sites."""

    imports: dict[str, str]
    """For each name, ``module:name``. The name is empty for a whole module.

    One that a function imports for itself is under ``function/name``."""
    star_imports: Sequence[str]
    """The last comes first, since it overrides the others."""
    functions: dict[str, str]
    """The positional parameters of each function and method, with spaces between."""
    classes: dict[str, Sequence[str]]
    """The bases of each class."""
    helpers: dict[str, Helper]
    instances: dict[str, str]
    """The class of each object that the module makes, as in ``settings = Settings()``."""
    stars_after: dict[str, int]
    """For a name that is bound above an ``import *``, how many of those can override it."""
    readers: Mapping[str, Reader] = {}
    models: Mapping[str, Model] = {}
    schemas: Mapping[str, Intake] = {}
    """For each variable of a zod schema."""
    prefixes: Mapping[str, str] = {}
    """The constants that may begin the names of variables: ``ENV_PREFIX = "ACME_"``."""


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
    spans: Sequence[Span]
    """One for each part of its figure. The first begins on the site's own line."""
    node: ast.AST | None = None
    """In code, its first value."""


class Outline(NamedTuple):
    names: Mapping[str, set[str]] = {}
    """The names and keys in each function, class, named value or block. "" is the whole file."""
    reads: Mapping[str, set[str]] = {}
    """The dotted names that each of those reads or calls."""
    sources: Mapping[str, set[str]] = {}
    """For each ``function/variable``, the names that it is worked out from."""
    labelled: Mapping[str, str] = {}
    """The blocks of configuration that go by a label, each with its keys less that label."""


class Remark(NamedTuple):
    """What one file shows of a site, which may make a defect of it."""

    site: int
    """Which of the file's sites it is about."""
    kind: RemarkKind
    text: str
    """A stated amount, a name or a unit. Never the sentence around it, which may be secret."""
    line: int


class Contents(NamedTuple):
    """All that a reader finds in one file."""

    sightings: list[Sighting]
    marks: list[Mark]
    definitions: Definitions
    outline: Callable[[], Outline] = Outline
    remarks: Sequence[Remark] = ()
