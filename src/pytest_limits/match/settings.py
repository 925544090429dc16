"""Whether an entry's setting is still the one that the source reads."""

import re
from typing import NamedTuple

from pytest_limits.inventory.entry import Entry
from pytest_limits.resolve.limit import Limit


class SettingChange(NamedTuple):
    old: str
    new: str

    @property
    def message(self) -> str:
        if self.old and self.new:
            return f"It is now set by {self.new}, and no longer by {self.old}."
        return f"It is now set by {self.new}." if self.new else f"It no longer reads {self.old}."


def setting_change(entry: Entry, limit: Limit) -> SettingChange | None:
    """``reads`` has the settings that the tool saw. Any other ``setting`` is a person's."""
    seen, shown = entry.settings, limit.settings
    if seen and seen != limit.settings_read:
        return SettingChange(", ".join(seen), ", ".join(shown))
    is_unstated = shown and set(shown).isdisjoint(re.findall(r"[\w.-]+", entry.setting))
    if is_unstated and (entry.setting or not seen):
        return SettingChange(entry.setting, ", ".join(shown))
    return None
