"""Sentences that the remedies of several kinds share."""

from pytest_limits.checks.comparison import Comparison
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.readers.marks import comment_for


def argument(address: str) -> str:
    """So that no command takes it for an option."""
    return f"./{address}" if address.startswith("-") else address


def if_renamed(comparison: Comparison, address: str) -> str:
    """A line that offers ``update --move``, if the address has a likely partner."""
    if not (partner := comparison.drift.suspects.get(address)):
        return ""
    old, new, question = partner, address, f"If it is {partner} under a new name"
    if address not in comparison.limits.in_source:
        old, new, question = address, partner, f"If it has become {partner}"
    command = comparison.command("update", "--move", argument(old), argument(new))
    return f"{question}, run: {command}\n"


def if_no_limit(site: ResolvedSite) -> str:
    if comment := comment_for(site.path, site.shape, site.harmless_as or "what it is"):
        return f"If it is no limit, put `{comment}` beside it instead."
    return "If it is no limit, list its address under [NOT_A_LIMIT] instead, with what it is."
