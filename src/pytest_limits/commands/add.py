"""``add``: give any number an entry, whatever the tool thinks of it."""

from collections.abc import Iterator

from pytest_limits.commands.explain import sites_at
from pytest_limits.commands.saving import Edited
from pytest_limits.commands.update.exclusions import is_personal
from pytest_limits.commands.uses import with_uses
from pytest_limits.errors import LimitsError
from pytest_limits.figures.figure_lists import listed, same_figures, stored
from pytest_limits.figures.traits import Trait
from pytest_limits.gate import Survey
from pytest_limits.inventory import editing
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.inventory.fields import as_reason
from pytest_limits.resolve.new_entry import new_entry
from pytest_limits.resolve.run import limit_with
from pytest_limits.resolve.site import ResolvedSite


def add(survey: Survey, place: str, why: str) -> Edited:
    if not as_reason(why := why.strip()):
        raise LimitsError("--why needs the reason for this figure")
    chosen, draft = _chosen(sites_at(survey, place), place), Draft(survey.loaded)
    changes = list(_unexclude(chosen[0], draft))
    limit, address = limit_with(chosen, survey.limits), chosen[0].address
    if limit.entry:
        draft.set(address, "figure", stored(limit.figures))
        if not same_figures(limit.stated, limit.figures):
            editing.doubt_figure(draft, address, limit.stated)
        editing.append(draft, address, "why", why)
        editing.settle(draft, address, with_reading=False)
    else:
        draft.add(address, new_entry(limit) | {"why": why})
    after = with_uses(survey.with_inventory(draft.finish()), address)
    return Edited(after, [*changes, Change("added", address, listed(limit.figures))])


def _chosen(sites: list[ResolvedSite], place: str) -> list[ResolvedSite]:
    """A line such as ``rows[0][:50]`` means the 50. Beyond that, the person has to say."""
    if not sites:
        raise LimitsError(f"there is no number at {place}")
    if not (sites := [site for site in sites if not site.has(Trait.WITHHELD)]):
        raise LimitsError(
            f"the number at {place} is part of a text or may be a secret, so its value is not "
            "kept. If it is a limit, record it under [unswept], with `path` and `contains`"
        )
    sites = [site for site in sites if not site.has(Trait.TRIVIAL | Trait.READ)] or sites
    if len({site.address for site in sites}) > 1:
        choices = "".join(f"\n  {site.address} = {site.figure}" for site in sites)
        raise LimitsError(f"{place} has several numbers. Give the address of one:{choices}")
    return sites


def _unexclude(site: ResolvedSite, draft: Draft) -> Iterator[Change]:
    """The tool's own exclusion gives way. A person's is for a person to remove."""
    if site.comment:
        raise LimitsError(f"a NOT_A_LIMIT comment on line {site.comment} excludes it. Delete that.")
    if site.shape in draft.before.sweep.skip_shapes:
        raise LimitsError(f"{site.address} has the shape {site.shape}, which skip_shapes turns off")
    for pattern in site.excluded_by:
        if pattern != site.address or is_personal(draft, pattern):
            raise LimitsError(f'"{pattern}" under [NOT_A_LIMIT] excludes it. Delete or narrow it.')
        draft.remove_exclusion(pattern)
        yield Change("removed", pattern, "its exclusion")
