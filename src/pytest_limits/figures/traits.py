"""Facts about a site that rules, comparisons and readings ask for."""

from enum import IntFlag, auto


class Trait(IntFlag):
    DECLARED = auto()
    """An upper-case number at the top of a module."""
    READ = auto()
    """It holds no number of its own choosing, and only reads constants: ``timeout=WAIT``."""
    MESSAGE = auto()
    """It is logged, raised or put into a sentence, or its result is dropped."""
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
    ELAPSED = auto()
    """It is compared with the time between two moments, or with a counter such as redis's."""
    RAISES = auto()
    """It is a multiple of five, in a comparison that decides whether an error is raised."""
    LOOPED = auto()
    """It cuts a sequence that is then looped over."""
    UNLIMITED = auto()
    """Its library takes None here for "no limit"."""
    REQUIRED = auto()
    """A setting with no default, without which the program does not start."""
    EXACT = auto()
    """A length that must be met exactly."""
    STAND_IN = auto()
    """It stands in for a setting that is empty, and is not that setting's default."""
    DEFAULTED = auto()
    """Its library has a default here that bites, so that None is a choice too."""
    VARIABLE = auto()
    """A configuration file gives it to the environment variable that its last key names."""
    CEILING = auto()
    """A higher value is looser, though its name does not say so."""
    OFF_AT_ZERO = auto()
    OFF_AT_MINUS_ONE = auto()
    """Its library or program takes that value here for "no limit"."""
    FOLLOWED = auto()
    """It applies a value that was followed back to a name: ``timeout=self.wait``."""
    PASSING = auto()
    """It only gives a value another name, on its way to where that is applied."""
    OBJECT = auto()
    """It puts a named schema, limiter or checking function to work: ``app.use(limiter)``."""
    DEFERRED = auto()
    """A comparison whose result is handed on, so that other code decides what it stops."""
    MINOR = auto()
    """It is not worth a reason: a timer of a user interface, or the range of an integer type."""
    WITHHELD = auto()
    """Its value is not kept, since it is part of a text or may be a secret."""
    PROJECT_WIDE = auto()
    """A framework's or a platform's default, which a project has once in however many files."""
    MOVES_A_DEFAULT = auto()
    """It is the setting that takes the place of such a default."""
    SCREENED = auto()
    """A key that may be a secret is left out of its address."""

    # `traits & Trait.READ` is a plain int if `traits` is. Making a flag of it is slow.
    __rand__, __ror__ = int.__rand__, int.__ror__  # type: ignore[assignment]


OFF_VALUES = {"None": Trait.UNLIMITED, "0": Trait.OFF_AT_ZERO, "-1": Trait.OFF_AT_MINUS_ONE}


def ways_off(values: str) -> int:
    """The traits for the values, with spaces between, that a library takes for "no limit"."""
    return sum(OFF_VALUES.get(value, 0) for value in values.split())
