"""Which limits can affect each other's findings: those that share a tie, which is any text.

Whatever a stage compares across addresses has to show here, or a failing report may lack a finding.
``tests/gate/test_recheck.py`` has the cases.
"""

from collections.abc import Container, Iterator
from itertools import chain

from pytest_limits.defects import documented, misstated, pairs, uploads
from pytest_limits.defects.left_behind import twin_keys
from pytest_limits.defects.stored.stores import may_be_a_column
from pytest_limits.figures.address import is_one_address, name_of
from pytest_limits.inventory.entry import Entry
from pytest_limits.resolve.defaults import bears_on_a_default
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.readers.language import CONFIG, language_of

ALWAYS = "*"
"""What has this tie is checked on every run, since the whole project can affect it."""
COLUMNS = "* columns"
_DEFAULTS = "* defaults"


def ties_in(limits: Limits, deployed: Container[str] = ()) -> Iterator[list[str]]:
    """Lists of what belongs together. ``deployed`` has the variables that some file may set."""
    for site in chain(limits.chosen, limits.passed_over):
        ties = [
            site.address,
            *_by_flow(site),
            *_by_kind(site),
            *pairs.ties(site),
            *uploads.ties(site),
            *site.excluded_by,
        ]
        if site.is_gated:
            ties += _by_name(site)
            variables = limits.variables_of(site) if deployed else ()
            ties += (ALWAYS for variable in variables if variable.name.upper() in deployed)
        yield ties
    for address, entry in limits.inventory.limits.items():
        yield [address, *_of_entry(entry)]
    rules = (rule.addresses for rule in limits.inventory.coupled)
    # An acceptance whose places were left out would seem free to cover a defect elsewhere.
    accepted = (item.at for item in limits.inventory.accepted)
    patterns = (pattern for pattern in limits.inventory.exclusions if not is_one_address(pattern))
    yield [ALWAYS, *chain(*rules, *accepted), *patterns]


def _by_flow(site: ResolvedSite) -> Iterator[str]:
    yield from filter(None, (site.fills, site.held_as, site.part_of, *site.reads))
    yield from (f"{site.path}:{alias}" for alias in site.aliases)


def _by_name(site: ResolvedSite) -> Iterator[str]:
    """Documents, reasons and the search for twins of a changed figure go by names."""
    yield from documented.names_of(site)
    yield from (" ".join(sorted(words)) for words in twin_keys(site))
    if (name := name_of(site.address)).isupper():
        yield name


def _by_kind(site: ResolvedSite) -> Iterator[str]:
    # Every comment is looked at, and one whose site was left out would seem stale.
    if site.comment or language_of(site.path) is CONFIG:
        yield ALWAYS
    if bears_on_a_default(site):
        yield _DEFAULTS
    if may_be_a_column(site):
        yield COLUMNS


def _of_entry(entry: Entry) -> Iterator[str]:
    yield from filter(None, (entry.same_as, *entry.constants, ALWAYS if entry.tested_by else ""))
    yield from misstated.QUOTED.findall(entry.why)
