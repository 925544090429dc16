"""The conflict markers that git leaves in a file."""

import re

_CONFLICT = re.compile(
    r"(?ms)^<{7}(?: [^\n]*)?\r?\n(?P<ours>.*?)(?:^\|{7}[^\n]*\n(?P<base>.*?))?"
    r"^={7}\r?\n(?P<theirs>.*?)^>{7}[^\n]*\n?"
)


def side_of(text: str, side: str) -> str | None:
    """The file as ``ours``, ``theirs`` or ``base`` has it. None if the markers do not show that."""
    sides = [conflict[side] for conflict in _CONFLICT.finditer(text)]
    return _CONFLICT.sub(rf"\g<{side}>", text) if sides and None not in sides else None


def without_moot_conflicts(text: str) -> str:
    """Once both sides say the same, one of them is enough."""
    return _CONFLICT.sub(lambda hunk: hunk["ours" if hunk["ours"] == hunk["theirs"] else 0], text)
