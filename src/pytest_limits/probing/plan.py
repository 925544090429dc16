"""Which expressions to rewrite for each limit, or why it cannot be probed."""

from collections import Counter
from collections.abc import Iterator
from functools import cache

from pytest_limits.figures.address import is_inline, name_of
from pytest_limits.figures.expression import COMPARISONS, OPAQUE, Part, leaves
from pytest_limits.figures.figure_lists import names_in
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.names import has_limit_word
from pytest_limits.figures.roles import is_sign_check, side_of
from pytest_limits.figures.traits import Trait
from pytest_limits.phrases import distinct
from pytest_limits.probing.expressions import CannotLoosen, PythonFile
from pytest_limits.probing.inside.job import Patch
from pytest_limits.probing.inside.rewriting import position_of
from pytest_limits.probing.stretching import stretch_of
from pytest_limits.probing.suite import Suite
from pytest_limits.repository.project import Project
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.sites.syntax import text_of

_ENFORCING = ("guard", "slice", "clamp", "schema", "retry")
NOT_PYTHON = "it is not in Python"


class Planner:
    def __init__(self, project: Project, limits: Limits) -> None:
        self._limits, self._tests = limits, Suite(project, limits.sweep.listing.tree)
        self._file = cache(lambda path: PythonFile(project.read(path) or b""))
        figures = (limit for limit in limits.by_address.values() if not limit.is_use)
        self._limits_at = Counter(site.key for limit in figures for site in limit.read_by)

    def patches_for(self, limit: Limit) -> list[Patch]:
        """A named limit is loosened at its uses, or a test that imports it would move too."""
        if not limit.sites:
            raise CannotLoosen("it is gone from the source")
        if not any(map(_is_python, [*limit.sites, *limit.read_by])):
            raise CannotLoosen(NOT_PYTHON)
        own = [site for site in limit.sites if not site.is_use] or limit.sites
        is_named = any(site.held_as or not is_inline(site.address) for site in own)
        uses = _applying(self._last_uses(limit)) if is_named else []
        places = [*uses, *(site for site in own if not uses or site.shape == "schema")]
        is_value = all(site.shape != "schema" for site in own)
        if is_named and not uses and is_value and self._tests.mention(name_of(limit.address)):
            raise CannotLoosen("no use of it was found, and tests that read it would move with it")
        patches, causes = list[Patch](), list[str]()
        for site in places:
            try:
                patches += self._patches_at(site, limit)
            except CannotLoosen as cause:
                causes.append(str(cause))
        if not patches:
            raise CannotLoosen(causes[0])
        return list({(patch.path, patch.position): patch for patch in patches}.values())

    def _last_uses(self, limit: Limit) -> list[ResolvedSite]:
        """One on each way that the value goes, so that it is not stretched twice.

        A way ends before a parameter that other limits fill too, or their tests would be credited.
        """
        uses = [site for site in limit.read_by if _is_python(site) and not site.has(Trait.OBJECT)]

        def readers_of(site: ResolvedSite) -> list[ResolvedSite]:
            return [use for use in uses if not site.read_as.isdisjoint(use.reads)]

        met = {use.key: use for site in limit.sites for use in readers_of(site)}
        last, waiting = [], list(met.values())
        for use in waiting:
            further = [one for one in readers_of(use) if one.key != use.key] if use.fills else []
            if further and all(self._limits_at[one.key] == 1 for one in further):
                waiting += (one for one in further if one.key not in met)
                met |= {one.key: one for one in further}
            else:
                last.append(use)
        return last or waiting

    def _patches_at(self, site: ResolvedSite, limit: Limit) -> Iterator[Patch]:
        if not _is_python(site):
            raise CannotLoosen(NOT_PYTHON)
        if site.shape == "implicit" or site.is_unbounded:
            raise CannotLoosen("it is a library's default, or is turned off")
        parts, file = parse(site.figure), self._file(site.path)
        pairs = list(zip(parts, site.spans, strict=False))
        bounds = [pair for pair in pairs if side_of(pair[0].role) or pair[0].role in COMPARISONS]
        chosen = [pair for pair in bounds if not is_sign_check(pair[0])] or bounds or pairs
        is_read = site.address != limit.address
        found = []
        for part, span in chosen:
            # In `now() - MAX_AGE` only the name is an amount, and only its words show its side.
            is_partial = is_read and OPAQUE in leaves(part.expression)
            seen = Part("", part.expression) if is_partial else part
            names = [limit.address] if is_partial else [limit.address, site.address]
            name = " ".join(distinct(map(name_of, names)))
            unit = self._limits.unit_of(site) or self._limits.unit_of(limit.sites[0])
            if not (stretch := stretch_of(seen, parts, site, name, unit)):
                continue
            nodes = file.reads_for(span, names_in(site.figure)) if is_partial else file.at(span)
            if not nodes or (site.shape == "string" and text_of(nodes[0]) != site.figure):
                raise CannotLoosen("it is not a value of its own, as a number inside a text is not")
            found += [Patch(limit.address, site.path, position_of(node), stretch) for node in nodes]
        if not found:
            raise CannotLoosen("the source does not show which way is looser")
        yield from found


def _is_python(site: ResolvedSite) -> bool:
    return site.path.endswith(".py")


def _applying(uses: list[ResolvedSite]) -> list[ResolvedSite]:
    """If something enforces it, a use that only hands it to a template is left alone."""
    if not any(site.shape in _ENFORCING for site in uses):
        return uses
    handing_on = (site for site in uses if site.shape == "argument")
    limiting = [site for site in handing_on if site.fills or has_limit_word(name_of(site.address))]
    return [site for site in uses if site.shape in _ENFORCING or site in limiting]
