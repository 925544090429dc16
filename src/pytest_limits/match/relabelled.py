"""A block of configuration that only goes by another label: a reworded task, or a named stage."""

from pytest_limits.figures.address import name_of, split
from pytest_limits.match.drift import Move
from pytest_limits.match.whereabouts import MIN_SHARE_OF_NAMES, Whereabouts
from pytest_limits.scan.readers.language import CONFIG, language_of


def is_relabelled(move: Move, whereabouts: Whereabouts) -> bool:
    """The keys around the label are the same, the old block is gone, and the new one is new.

    In ``server.a.org.443.send_timeout`` the block is ``server.a.org.443``, which is ``server`` once
    unlabelled, and the rest is ``send_timeout``. The old address must end in the same rest.
    """
    (path, old), (new_path, new) = split(move.old), split(move.new)
    if path != new_path or language_of(path) is not CONFIG:
        return False
    now, before, keys = whereabouts.outline(path), whereabouts.earlier_outline(path), new.split(".")
    for depth in range(len(keys)):
        block, rest = ".".join(keys[:depth]), ".".join(keys[depth:])
        if (
            block not in now.labelled
            or block in before.labelled
            or not f".{old}".endswith(f".{rest}")
        ):
            continue
        old_block, unlabelled = old.removesuffix(rest).removesuffix("."), now.labelled[block]
        is_gone = old_block not in now.labelled and (
            old_block == unlabelled or old_block not in now.names
        )
        # Git's history shows whether it was a block of the same kind, with much the same keys.
        was_alike = not before.names or before.labelled.get(old_block) == unlabelled
        held = before.names.get(old_block, set()) - {name_of(move.old)} if old_block else set()
        has_its_keys = len(held & now.names.get(block, set())) >= MIN_SHARE_OF_NAMES * len(held)
        if is_gone and was_alike and has_its_keys and f"{old_block}.".startswith(unlabelled):
            return True
    return False
