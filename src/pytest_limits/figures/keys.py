"""What the keys of a configuration file say about the value below them."""

import re
from collections.abc import Sequence
from functools import cache

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, is_bound, says, words_of

Keys = tuple[str, ...]
"""The path to a value, from the outermost key in."""

_POLICIES = words.POLICIES | words.ATTEMPTS
CONTROLS = _POLICIES | words.TIMES | {"after", "inactivity", "keep", "lifespan", "retain"}
_HOLDERS = words.CLASSES["container"] | words.CAPACITIES
_SIZES = frozenset("size sizes len length count".split())
_OUTRIGHT = re.compile(r"(?:^|_)(?:per_\w+|top_[kn]|buffers?|frequency|\w+secs)$")
_NUMBERED = frozenset({"ip", "port", "ver", "version"})
_NO_AMOUNTS = words.LABELS | words.LAYOUT


class Label(str):
    """A key that only tells a block from its neighbours, as a task's name does. It can be empty."""


def telling(nearest_first: Sequence[str]) -> tuple[str, str]:
    """The key that names a value, and the one above. In ``size: {default: 20}``, that is size."""
    keys = [key.rpartition(".")[2] for key in nearest_first]
    name, parent, *_ = *(keys[1:] if keys[1:] and keys[0] in words.STAND_INS else keys), "", ""
    return name, parent


@cache
def is_limit_key(name: str, parent: str = "") -> bool:
    """``maxFiles``, ``poll_interval``, ``pool_size``, or ``read`` under ``timeouts``."""
    if is_bound(name):
        return True
    if says(name, CONTROLS) or ends_in(name, words.CAPACITIES):
        return True
    if (says(name, _SIZES) and says(name, _HOLDERS)) or _OUTRIGHT.search("_".join(words_of(name))):
        return True
    return is_bound(parent) or ends_in(parent, _POLICIES)


@cache
def holds_a_limit(name: str, parent: str = "") -> bool:
    """The same, unless its last word takes that back, as in ``retry_policy``."""
    is_other = ends_in(name, words.TEXTS) or (ends_in(name, _NO_AMOUNTS) and not is_bound(name))
    return is_limit_key(name, parent) and not (is_other or is_no_amount(name))


def is_no_amount(name: str) -> bool:
    """``port_range_max`` and ``min_version_required`` have a limit's word, and bound no amount."""
    return says(name, _NUMBERED) and not says(name, CONTROLS | _SIZES | {"per"})
