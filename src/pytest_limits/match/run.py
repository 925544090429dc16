"""Set the limits against an inventory, and try each strategy on what differs."""

from collections.abc import Sequence

from pytest_limits.figures.address import is_inline, scope_of, split
from pytest_limits.figures.figure_lists import without
from pytest_limits.figures.value import identity
from pytest_limits.inventory.model import Inventory
from pytest_limits.match.changes import directions_at
from pytest_limits.match.circumstances import recast_limits
from pytest_limits.match.constants import renamed_constants, repointed_names
from pytest_limits.match.drift import Drift, Move
from pytest_limits.match.equivalent import same_constant, same_effect
from pytest_limits.match.exclusions import moved_exclusions
from pytest_limits.match.ledger import Balance, Ledger
from pytest_limits.match.rewritten import replaced_by_uses, same_address, same_function
from pytest_limits.match.same_name import same_name
from pytest_limits.match.same_reason import same_reason
from pytest_limits.match.suspects import suspected_moves
from pytest_limits.resolve.debt import Debt
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.patterns import AddressPatterns
from pytest_limits.resolve.site import SitesByAddress, figures_of
from pytest_limits.scan.readers.language import CONFIG, language_of

STRATEGIES = (
    same_name, renamed_constants, repointed_names, same_address, same_effect, same_function,
    same_constant, same_reason,
)  # fmt: skip


def match(limits: Limits, earlier: Inventory | None = None) -> Drift:
    """Against the limits' own inventory, or else against an earlier revision's."""
    inventory = earlier or limits.inventory
    now_excluded = _listed_but_excluded(limits, inventory)
    stated = {address: entry.figure for address, entry in inventory.limits.items()}
    for address, sites in now_excluded.items():
        remaining = without(stated[address], figures_of(sites))
        stated[address] = remaining if address in limits.in_source else []
    ledger = Ledger(stated, inventory, limits)
    for strategy in STRATEGIES:
        strategy(ledger)

    unlisted = [address for address in ledger.gained if address not in inventory.limits]
    exclusions = moved_exclusions(limits, unlisted)
    followed = AddressPatterns(exclusions.values())
    appeared = [address for address in unlisted if not followed.matching(address)]
    vanished = [address for address in ledger.lost if address not in limits.in_source]
    lost, gained = ledger.lost, ledger.gained
    changed = lost.keys() & gained.keys()
    return Drift(
        moves=[
            Move(*pair, moved, pair in ledger.shown_by_a_use or _is_certain(*pair))
            for pair, moved in ledger.moves.items()
        ],
        rewrites=ledger.rewrites,
        lost=lost,
        gained=gained,
        directions={address: directions_at(ledger, address) for address in changed},
        appeared=appeared,
        vanished=vanished,
        forwarding=ledger.forwarding(),
        extracted=ledger.extracted,
        origins=ledger.origins,
        repointed={address for address in changed if lost[address] == gained[address]},
        recast=recast_limits(ledger),
        replaced=replaced_by_uses(ledger, vanished, appeared),
        suspects=_suspects(ledger, vanished, appeared) if vanished else {},
        now_excluded=now_excluded,
        moved_exclusions=exclusions,
    )


def match_sites(before: SitesByAddress, after: SitesByAddress) -> Balance:
    """For sites that have no entries, such as the excluded ones of two revisions."""
    sides = ({address: figures_of(side[address]) for address in side} for side in (before, after))
    same_name(balance := Balance(*sides))
    return balance


def _listed_but_excluded(limits: Limits, inventory: Inventory) -> SitesByAddress:
    contested = {}
    for address in sorted(limits.excluded.keys() & inventory.limits.keys()):
        sites, guarded = limits.excluded[address], limits.at(address).figures
        unmet = set(map(identity, without(inventory.limits[address].figure, guarded)))
        if listed := [site for site in sites if not guarded or identity(site.figure) in unmet]:
            contested[address] = listed
    return contested


def _is_certain(old: str, new: str) -> bool:
    """In another file and another function, the same figure may well be another decision."""
    if scope_of(old) == scope_of(new):
        return True
    if language_of(split(new)[0]) is CONFIG:
        return False  # Under other keys it applies to something else, such as one location.
    has_scopes = is_inline(new) if is_inline(old) else scope_of(old) and scope_of(new)
    return split(old)[0] == split(new)[0] or not has_scopes


def _suspects(ledger: Ledger, vanished: Sequence[str], appeared: Sequence[str]) -> dict[str, str]:
    """After an update, a figure that appeared has become an entry that owes its reason."""
    unexplained = {address: ledger.gained[address] for address in appeared}
    for address, entry in ledger.entries.items():
        if ledger.limits.at(address).debt is Debt.REASON:
            unexplained[address] = entry.figure
    return suspected_moves({address: ledger.lost[address] for address in vanished}, unexplained)
