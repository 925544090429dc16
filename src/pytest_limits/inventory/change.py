"""One thing that a command did to the inventory, or declined to do."""

from typing import Literal, NamedTuple


class Change(NamedTuple):
    action: Literal["added", "changed", "moved", "merged", "removed", "excluded", "kept", "wrote"]
    address: str
    detail: str = ""
    quoted: tuple[str, ...] = ()
    """Lines of the inventory to read again, or to see one last time."""
    origin: str = ""
    """The address that an entry has moved from."""
