"""Where languages spell an address differently. All of it is part of the stored format."""

from typing import NamedTuple


class Dialect(NamedTuple):
    name: str
    receivers: frozenset[str]
    """What a method calls its own object. An address leaves it out."""
    conversions: frozenset[str]
    """Calls that leave a number as it is: ``int(30)`` is 30."""
    wrappers: frozenset[str]
    """Calls whose result is about their argument: ``sorted(rows)`` is about ``rows``."""
    tidiers: frozenset[str]
    """Methods whose result is about their receiver: ``name.strip()`` is about ``name``."""
    getters: frozenset[str] = frozenset()
    """Methods whose result is about their key: ``job.get("size")`` is about ``job.size``."""
    is_python: bool = True
    """Elsewhere there are no keyword arguments, and an object among a call's takes their place."""
    wraps_at_32_bits: bool = False
    """Whether shifts and other bitwise operators work on 32 bits."""
    names_deadlines: bool = True
    """Whether ``expiry = now + 30`` is addressed as ``expiry``, or always as ``deadline``."""
