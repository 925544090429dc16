"""Link the sites of a sweep, one file at a time and only when asked."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from pytest_limits.figures.intake.outcome import is_required
from pytest_limits.figures.intake.steps import Intake, has_step, unknown, variables_in
from pytest_limits.figures.roles import RANGE_ROLES, roles_in
from pytest_limits.figures.traits import Trait
from pytest_limits.phrases import grouped
from pytest_limits.resolve.link.calls import Calls
from pytest_limits.resolve.link.evaluator import Evaluator
from pytest_limits.resolve.link.intakes import completed
from pytest_limits.resolve.link.known_settings import as_its_program_reads
from pytest_limits.resolve.link.linked import Linked
from pytest_limits.resolve.link.names import Names, Target
from pytest_limits.resolve.link.namesakes import Namesakes
from pytest_limits.resolve.link.settings_classes import SettingsClasses
from pytest_limits.scan.sites.intake.expressions import NOT_UNDERSTOOD
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sweep.tsconfig import Aliases


class Links:
    def __init__(
        self, records: Mapping[str, Record], taught: Mapping[str, Sequence[str]], aliases: Aliases
    ) -> None:
        self._records, self.names = records, Names(records, aliases)
        self._calls, self.settings = Calls(self.names, taught), SettingsClasses(self.names)
        self.evaluator = Evaluator(self.names, Namesakes(self.names))
        self.stored: Mapping[str, bytes] = {}
        """What an earlier run found of each file, where that still holds."""
        self._linked = self.names.records.cache(self._link)
        self.of = cache(self._stored_or_linked)
        self._uses_in = cache(self._find_uses)
        self._readers: Mapping[str, Sequence[str]] | None = None

    def note_readers(self, pairs: Iterable[tuple[str, str]]) -> None:
        """Each pair is a file, and one that reads its constants."""
        self._readers = grouped(dict.fromkeys(pairs))
        # Every file is linked by now, and the steps on the way take much memory.
        self.names.records.clear_caches()
        for record in self._records.values():
            record.release("sites")

    def release(self) -> None:
        """Free the memory of what can be unpacked again."""
        self.of.cache_clear()
        self._uses_in.cache_clear()
        for record in self._records.values():
            record.release()

    def consulted_for(self, path: str) -> set[str]:
        """The files and the topics that the links of a file depend on."""
        return self.names.records.consulted_by(self._linked, path)

    def uses(self, constant: Target) -> Sequence[Site]:
        return self._uses_in(constant.path).get(constant, ())

    def uses_by(self, path: str) -> Iterator[tuple[Target, Site]]:
        """The sites of a file that read a constant or a field, each with what it reads."""
        sites, reads, _ = self.of(path)
        for ordinal, targets in reads.items():
            yield from ((target, sites[ordinal]) for target in targets if "/" not in target.symbol)

    def _find_uses(self, path: str) -> dict[Target, list[Site]]:
        if self._readers is None:  # Unless the cache knew, this links every file.
            paths = self._records
            self.note_readers((read.path, one) for one in paths for read, _ in self.uses_by(one))
        readers = (self._readers or {}).get(path, ())
        uses = (use for reader in readers for use in self.uses_by(reader))
        return grouped(use for use in uses if use[0].path == path)

    def _stored_or_linked(self, path: str) -> Linked:
        added = self.stored.get(path)
        return Linked.restored(self._records[path], added) if added else self._linked(path)

    def _link(self, path: str) -> Linked:
        record = self.names.records.get(path)
        linked = Linked(list(record.sites) if record else [], {}, {})
        for ordinal, site in enumerate(linked.sites):
            targets = self.evaluator.read_by(path, site) if site.names_read else None
            filled = self._overridden(path, site)
            if site.call and (targets or not site.has(Trait.READ)):
                linked.sites[ordinal], filled = self._calls.linked(path, site, site.call)
            if site.intake or ("/" not in site.symbol and "." in site.symbol):
                linked.sites[ordinal] = self._with_intake(path, linked.sites[ordinal])
            linked.sites[ordinal] = as_its_program_reads(path, linked.sites[ordinal])
            if targets:
                linked.reads[ordinal] = targets
            if filled:
                linked.fills[ordinal] = filled.address
        return linked

    def _with_intake(self, path: str, site: Site) -> Site:
        """The site with the variables that really move it, now that other files are known."""
        reads_one = site.shape != "lookup" or variables_in(site.intake)
        if site.intake and site.control == "operator" and reads_one:
            intake = completed(self.names, Target(path, site.symbol), site.line, site.intake)
        elif site.intake and not has_step(site.intake, "call"):
            intake = site.intake
        else:
            is_amount = site.is_value or any(role in RANGE_ROLES for role in roles_in(site.figure))
            intake = self.settings.intake_of(path, site.symbol) if is_amount else None
        return _moved_by(site, intake)

    def _overridden(self, path: str, site: Site) -> Target | None:
        """What a subclass gives another value. In configuration, the same key of any file."""
        if site.shape == "config":
            return None if site.has(Trait.WITHHELD) else Target("", site.symbol)
        owner, _, name = (site.held_as or site.symbol).rpartition(".")
        if "/" in name or not self.names.records[path].definitions.classes.get(owner):
            return None
        inherited = self.names.inherited(Target(path, owner), [name])
        return next(
            (held for one in inherited for held in self.evaluator.held_by(one, None, set())), None
        )


def _moved_by(site: Site, intake: Intake) -> Site:
    if not (variables := variables_in(intake)):
        is_read = site.shape == "environment"
        return site._replace(
            intake=unknown(NOT_UNDERSTOOD, ["get", site.setting]) if is_read else None
        )
    traits = site.traits & ~Trait.REQUIRED.value
    if not site.is_value or site.has(Trait.OFF):
        traits |= Trait.REQUIRED.value if is_required(intake) else 0
    setting = variables[0].name
    return site._replace(intake=intake, control="operator", setting=setting, traits=traits)
