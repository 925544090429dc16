"""Strategies for edits that change how a limit is written, but not the amount in force."""

from collections.abc import Hashable, Sequence

from pytest_limits.figures import words
from pytest_limits.figures.address import is_inline, name_of, scope_of, split, subject_names
from pytest_limits.figures.expression import OPAQUE, spell
from pytest_limits.figures.figure_lists import branches_of
from pytest_limits.figures.names import says, words_of
from pytest_limits.figures.roles import roles_in, values_in
from pytest_limits.figures.value import identity
from pytest_limits.match.constants import follow_renames
from pytest_limits.match.ledger import Ledger, Placed, placed
from pytest_limits.phrases import grouped

_AMOUNTS = words.MEASURES | words.SIZE_UNITS | words.ATTEMPTS | words.CLASSES["resource"]
_PAUSES = frozenset("backoff countdown delay interval".split())
# A name that speaks of only one side is never the same limit as one that speaks of the other.
_OPPOSITES = (
    (words.TIMES, _AMOUNTS), (words.FLOORS, words.MAXIMA),
    (words.ATTEMPTS, words.COUNTED - words.ATTEMPTS), (frozenset({"connect"}), frozenset({"read"})),
    (frozenset({"deadline", "limit", "timeout"}), _PAUSES),
)  # fmt: skip
# A keyword that gains or loses one of these bounds another thing: `timeout`, `connect_timeout`.
_NARROWING = frozenset("connect connection idle keepalive pool read soft write".split())
_CLAMPS = ((">", "ceiling"), (">=", "ceiling"), ("<", "floor"), ("<=", "floor"))
_PARTS_OF_A_DURATION = ("days", "seconds", "microseconds")


def same_address(ledger: Ledger) -> None:
    """``30`` has become ``WAIT``, or the other way round, or ``WAIT`` is now ``caps.WAIT``."""
    lost = (old for old in placed(ledger.lost) if old.address in ledger.gained)
    waiting = grouped(((old.address, identity(ledger.amount_before(old))), old) for old in lost)
    for new in placed(dict(sorted(ledger.gained.items()))):
        is_open = new.address in ledger.lost
        olds = waiting[new.address, identity(ledger.amount_now(new))] if is_open else []
        if olds and not reads_another(ledger, olds[-1], new):
            ledger.strike_out(old := olds.pop(), new)
            ledger.rewrites.setdefault(new.address, []).append((old.figure, new.figure))
            follow_constants(ledger, Placed(ledger.origin_of(old.address), old.figure), new)


def reads_another(ledger: Ledger, old: Placed, new: Placed) -> bool:
    """Two parameters, or two limiters, have no amounts to compare. One is the other renamed only
    if that one is gone, and this one is new."""
    constants, reads = (
        ledger.entries[ledger.origin_of(old.address)].constants,
        ledger.site_of(new).reads,
    )
    left = {address for address in constants if constants[address] == OPAQUE.text}.difference(reads)
    if not left:
        return False
    is_known = not ledger.names_read.isdisjoint(set(reads) - constants.keys())
    return is_known or not ledger.limits.carried.isdisjoint(left)


def same_function(ledger: Ledger) -> None:
    """In one function, the same amount under a related subject."""
    changed = ledger.lost.keys() & ledger.gained.keys()
    lost = (old for old in placed(ledger.lost) if old.address not in changed)
    waiting = grouped((_kin(old, ledger.amount_before(old)), old) for old in lost)
    for new in placed(ledger.gained) if waiting else ():
        olds = waiting[_kin(new, ledger.amount_now(new))]
        related = (old for old in olds if _is_same_limit(ledger, old, new))
        if new.address not in changed and (first := next(related, None)):
            olds.remove(first)
            ledger.move(first, new)
            follow_constants(ledger, first, new)


def replaced_by_uses(ledger: Ledger, gone: Sequence[str], come: Sequence[str]) -> dict[str, str]:
    """``len(rows) > MAX_ROWS`` is now ``len(items) > MAX_ITEMS``. That is no move, but a change."""

    def place(address: str, figures: Sequence[str]) -> Hashable:
        """Its function, and how it applies there: by an operator, or else under a keyword."""
        roles = frozenset(role for figure in figures for role in roles_in(figure) if role)
        return split(address)[0], scope_of(address), roles or subject_names(address)[-1]

    waiting = grouped((place(old, ledger.lost[old]), old) for old in gone if is_inline(old))
    replaced = {}
    for limit in map(ledger.limits.at, come if waiting else ()):
        # A constant that is new owes its own reason, and one answer is enough.
        is_applied = limit.is_use and limit.sites[0].shape != "default"
        is_known = is_applied and not ledger.limits.applies_only_new(limit.sites)
        if is_known and (olds := waiting[place(limit.address, limit.figures)]):
            replaced[limit.address] = olds[0]
    return replaced


def _kin(figure: Placed, amount: str) -> Hashable:
    """Its function and its values. A named figure has no function, and is a place of its own."""
    address = figure.address
    function = (split(address)[0], scope_of(address)) if is_inline(address) else address
    return function, values_in([amount])


def _is_same_limit(ledger: Ledger, old: Placed, new: Placed) -> bool:
    site = ledger.site_of(new)
    before, after = subject_names(old.address), subject_names(new.address)
    # A constant that is still applied by a guard or a cut would have been followed there.
    if before[-1] in site.feeds and not (site.is_use and any(roles_in(old.figure))):
        return True  # A local that was extracted.
    if _is_applied_by_a_helper(ledger, old, new):
        return True
    if measure_other_things(before, after) or reads_another(ledger, old, new):
        return False
    has_role = any(roles_in(old.figure))
    if _has_become_a_clamp(ledger, old, new):
        return True
    if site.shape == "default" and len(before) > len(after):
        return False  # A call has lost it, and nothing shows that this name is applied instead.
    if len(before) == 1 and not has_role and not ledger.entries[old.address].setting:
        return site.shape != "default" or len(after) == 1  # A local that was renamed or inlined.
    # A guard, a slice or a clamp whose variable is renamed.
    is_applied = has_role and site.shape != "schema"
    is_equal = identity(ledger.amount_before(old)) == identity(ledger.amount_now(new))
    return is_equal and (is_applied or _are_related(before, after))


def _is_applied_by_a_helper(ledger: Ledger, old: Placed, new: Placed) -> bool:
    """``if len(rows) > 50: raise`` is now ``ensure(rows, 50)``, which has that guard inside."""
    roles, stops = roles_in(old.figure), ledger.entries[old.address].stops
    inner = (
        ledger.limits.at(new.address).read_by if any(roles) and ledger.site_of(new).fills else ()
    )
    return any(roles_in(use.figure) == roles and {*stops} <= {use.stops} for use in inner)


def _has_become_a_clamp(ledger: Ledger, old: Placed, new: Placed) -> bool:
    """``if wait > 60: wait = 60`` is now ``min(wait, 60)``."""
    roles = (*roles_in(old.figure), *roles_in(new.figure))
    is_same_subject = name_of(new.address).endswith(f"({name_of(old.address)})")
    return roles in _CLAMPS and is_same_subject and not ledger.entries[old.address].stops


def _are_related(before: list[str], after: list[str]) -> bool:
    """A receiver, an import or a keyword is renamed, or a parameter is now named or not."""
    if before[-1] in after[-2:] or after[-1] in before[-2:]:
        return True
    differing = set(words_of(before[-1])).symmetric_difference(words_of(after[-1]))
    return before[:-1] == after[:-1] != [] and _NARROWING.isdisjoint(differing)


def measure_other_things(before: list[str], after: list[str]) -> bool:
    """A timeout of 30 does not become a count of 30. Nor is ``age.seconds`` all of ``age``."""
    names = before[-1], after[-1]
    sides = ({(says(name, one), says(name, other)) for name in names} for one, other in _OPPOSITES)
    return {(False, True), (True, False)} in sides or _part_read(before) != _part_read(after)


def _part_read(names: list[str]) -> str:
    return names[-1] if names[1:] and names[-1] in _PARTS_OF_A_DURATION else ""


def follow_constants(ledger: Ledger, old: Placed, new: Placed) -> None:
    """The reason goes to a constant that is extracted, and comes from one that is inlined.

    Several addresses can share one such constant, so it may have been struck out already.
    """
    constants, limits = ledger.entries[old.address].constants, ledger.limits
    if any(constant in ledger.gained for constant in constants):
        return  # What it read has changed, so that reason is no longer for this amount.
    if reads := ledger.site_of(new).reads:
        follow_renames(ledger, constants, reads)
        amounts = [ledger.amount_now(new), old.figure, *map(spell, branches_of(old.figure))]
        values = frozenset().union(*(values_in([amount]) for amount in amounts))
        for constant in reads:
            figures = limits.at(constant).figures
            if figures and values_in(figures) <= values and _is_new(ledger, constant):
                ledger.gained.pop(constant, None)
                ledger.moves[old.address, constant] = figures
                ledger.extracted[old.address] = constant
                ledger.shown_by_a_use.add((old.address, constant))
        return
    for constant in constants:
        if constant in ledger.entries and constant not in limits.in_source:
            ledger.lost.pop(constant, None)
            ledger.moves[constant, new.address] = [new.figure]
            ledger.shown_by_a_use.add((constant, new.address))


def _is_new(ledger: Ledger, constant: str) -> bool:
    """It has no entry, and no other constant has moved there."""
    moved = {new for old, new in ledger.moves if not is_inline(old)}
    return constant not in ledger.entries and constant not in moved
