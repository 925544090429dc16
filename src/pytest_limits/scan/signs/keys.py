"""Decide the sites of configuration and markup, which have only their keys to go by."""

import re

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, is_bound, says, words_of
from pytest_limits.scan.sites.site import Site

_POLICIES = words.POLICIES | words.ATTEMPTS
_CONTROLS = _POLICIES | words.TIMES | {"after", "inactivity", "keep", "lifespan", "retain"}
_HOLDERS = words.CLASSES["container"] | words.CAPACITIES
_SIZES = frozenset("size sizes len length count".split())
_OUTRIGHT = re.compile(r"(?:^|_)(?:per_\w+|top_[kn]|buffers?|frequency|\w+secs)$")
_SWITCHES = frozenset("allow disable enable has is no skip use".split())
_FIXED_FORMS = words.CLASSES["identifier"] | words.CLASSES["calendar"] - {"minute", "second"}


def is_limit_key(site: Site) -> bool:
    """``maxFiles``, ``poll_interval``, ``pool_size``, or ``read`` under ``timeouts``."""
    name, parent, *_ = *_names(site), ""
    if is_bound(name) or says(name, _CONTROLS) or ends_in(name, words.CAPACITIES):
        return True
    if (says(name, _SIZES) and says(name, _HOLDERS)) or _OUTRIGHT.search("_".join(words_of(name))):
        return True
    return _has_unit(site.figure) or is_bound(parent) or ends_in(parent, _POLICIES)


def is_other_key(site: Site) -> bool:
    """``port``, ``log_level``, ``font_size``, ``ENABLE_THROTTLE``. This outranks the above."""
    name = _names(site)[0]
    if {"example", "examples"}.intersection(site.names):
        return True
    if is_bound(name) and not _SWITCHES.intersection(words_of(name)[:1]):
        return False
    if ends_in(name, words.CLASSES["proportion"]):
        return not says(name, _CONTROLS | {"percent", "percentage"})
    is_switch = site.figure in ("0", "1") and says(name, _SWITCHES)
    return is_switch or ends_in(name, words.LABELS | words.LAYOUT)


def is_fixed_cut(site: Site) -> bool:
    """``{{ commit.sha|slice:":8" }}`` shortens an identifier, and loses no content."""
    return ends_in(site.names[0], _FIXED_FORMS)


def _names(site: Site) -> list[str]:
    """Nearest first. In ``page_size: {default: 20}``, the name that tells is the outer one."""
    names = [key.rpartition(".")[2] for key in site.names]
    return names[1:] if names[1:] and names[0] in words.STAND_INS else names


def _has_unit(text: str) -> bool:
    """A bare ``m``, ``k`` or ``d`` is too often part of a name, such as that of the type 3d."""
    return text[-1].isalpha() and not re.fullmatch(r"[\d.]+[dgkmw]", text, re.IGNORECASE)
