"""Decide the sites of configuration and markup. A key is all there is to go by, so none is weighed."""

from __future__ import annotations

import re

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, is_bound, says, words_of
from pytest_limits.sites.site import Site

_CONTROLS = words.POLICIES | words.ATTEMPTS | words.TIMES | words.CAPACITIES
_SWITCHES = frozenset("allow disable enable has is no skip use".split())
_NOT_AMOUNTS = words.LABELS | words.LAYOUT | words.CLASSES["proportion"] - {"percent", "percentage"}
_FIXED_FORMS = words.CLASSES["identifier"] | words.CLASSES["calendar"] - {"minute", "second"}
_QUANTITY = re.compile(r"(?i)[\d.]+ ?(?:[kmgt]i?b|[kmgt]i|ms|s|min|h|d|/.*| per .*)(?:\d.*)?")


def is_limit_key(site: Site) -> bool:
    """``maxFiles``, ``poll_interval``, ``pool_size``, or ``read`` under ``timeouts``."""
    name, *parents = (each.rpartition(".")[2] for each in site.names)
    if is_other_key(site):
        return False
    if is_bound(name) or says(name, _CONTROLS) or _QUANTITY.fullmatch(site.text):
        return True
    if says(name, words.MEASURES) and says(name, words.CLASSES["container"]):
        return True
    return any(
        is_bound(each) or ends_in(each, words.POLICIES | words.ATTEMPTS) for each in parents[:1]
    )


def is_other_key(site: Site) -> bool:
    """``port``, ``log_level``, ``font_size``, ``ENABLE_THROTTLE``."""
    name = site.names[0].rpartition(".")[2]
    if is_bound(name) and not _SWITCHES.intersection(words_of(name)[:1]):
        return False
    return ends_in(name, _NOT_AMOUNTS) or (site.text in ("0", "1") and says(name, _SWITCHES))


def is_fixed_cut(site: Site) -> bool:
    """``{{ commit.sha|slice:":8" }}`` shortens an identifier, and loses no content."""
    return ends_in(site.names[0], _FIXED_FORMS)
