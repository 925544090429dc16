"""Whether an entry's setting is still the one that the source reads."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from pytest_limits.inventory.fields import SETTING_MARK
from pytest_limits.resolve.site import Figure


class SettingChange(NamedTuple):
    old: str
    new: str

    @property
    def message(self) -> str:
        if self.old and self.new:
            return f"It is now set by {self.new}, and no longer by {self.old}."
        return f"It is now set by {self.new}." if self.new else f"It no longer reads {self.old}."


def shown_settings(figures: Sequence[Figure]) -> list[str]:
    """What an operator can move these figures with, as far as the source shows."""
    return sorted({each.setting for each in figures if each.control == "operator"} - {""})


def setting_change(
    reads: Sequence[str], setting: str, figures: Sequence[Figure]
) -> SettingChange | None:
    """``reads`` has the settings that the tool saw. Any other ``setting`` is a person's."""
    seen = sorted(
        each.removeprefix(SETTING_MARK) for each in reads if each.startswith(SETTING_MARK)
    )
    shown = shown_settings(figures)
    if seen and seen != shown_settings([each for each in figures if each.shape != "option"]):
        return SettingChange(", ".join(seen), ", ".join(shown))
    is_stated = not set(shown).isdisjoint(re.findall(r"[\w.-]+", setting))
    if shown and not is_stated and (setting or not seen):
        return SettingChange(setting, ", ".join(shown))
    return None
