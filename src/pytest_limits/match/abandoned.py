"""Figures that seem to have moved, but have left behind what they bounded.

The one at the new address may as well be another limit of the same amount.
"""

from pytest_limits.figures.address import is_inline, split, subject_names
from pytest_limits.figures.roles import roles_in
from pytest_limits.match.drift import Move
from pytest_limits.match.whereabouts import Place, Whereabouts
from pytest_limits.resolve.limit import Limits
from pytest_limits.scan.readers.language import CONFIG, language_of


def leaves_code_behind(move: Move, limits: Limits, whereabouts: Whereabouts) -> bool:
    old, new = Place.of(move.old), Place.of(move.new)
    if limits.at(move.old).sites or whereabouts.names_in(old) is None:
        return False
    if language_of(old.path) is CONFIG:
        # From a location to its server, it still covers that location.
        is_outwards = split(move.old)[1].startswith(new.scope)
        return bool(old.scope) and not is_outwards
    if not (is_inline(move.old) and is_inline(move.new)):
        return False  # A constant bounds nothing where it stands.
    if old == new:
        is_handed_to_a_helper = limits.at(move.new).sites[0].fills
        return not is_handed_to_a_helper and _has_another_subject(move, whereabouts)
    subject = subject_names(move.old)
    is_bounded_code_there = whereabouts.has(old, subject[:-1] or subject)
    is_nested = old.path == new.path and new.scope.startswith(f"{old.scope}.")
    are_joined = is_nested or whereabouts.calls(old, new) or whereabouts.calls(new, old)
    return is_bounded_code_there and not are_joined


def _has_another_subject(move: Move, whereabouts: Whereabouts) -> bool:
    """``len(body) > 50`` is now ``len(title) > 50``, and neither is worked out from the other."""
    place, before, now = Place.of(move.old), {*subject_names(move.old)}, {*subject_names(move.new)}
    gone, come = before - now, now - before
    if not (gone and come and all(any(roles_in(figure)) for figure in move.figures)):
        return False
    is_derived = gone & whereabouts.sources(place, come) or come & whereabouts.sources(place, gone)
    return whereabouts.has(place, gone) and not is_derived
