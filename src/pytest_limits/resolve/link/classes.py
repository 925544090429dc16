"""Search downwards from a class: for its heirs, and for its instances."""

from collections.abc import Iterable

from pytest_limits.resolve.link.names import Names, Target
from pytest_limits.scan.sites.topics import Topic, last_name


class Classes:
    def __init__(self, names: Names) -> None:
        self._names = names
        self.heirs = names.records.cache(self._heirs)
        self._files_using = names.records.cache(self._find_files_using)

    def defined_in(self, paths: Iterable[str]) -> list[Target]:
        records = self._names.records
        return [Target(path, name) for path in paths for name in records[path].definitions.classes]

    def in_order(self, classes: set[Target]) -> list[Target]:
        """As they stand in the source."""
        paths = sorted({one.path for one in classes})
        return [one for one in self.defined_in(paths) if one in classes]

    def is_made(self, owner: Target) -> bool:
        """Whether some module makes an instance of it."""
        return any(
            owner in self._names.resolve(path, "", kind)
            for path in self._files_using(last_name(owner.symbol))
            for kind in self._names.records[path].definitions.instances.values()
        )

    def _heirs(self, owner: Target) -> list[Target]:
        """At any depth, in the order of the source."""
        family = [owner]
        for member in family:
            near = self.defined_in(self._files_using(last_name(member.symbol)))
            family += [
                one for one in near if one not in family and owner in self._names.ancestors(one, 0)
            ]
        return [one for one in self.in_order(set(family)) if one != owner]

    def _find_files_using(self, name: str) -> list[str]:
        """Under that name, or under any other that an import or an assignment gives it."""
        records, names, paths = self._names.records, [name], set[str]()
        for known in names:
            for path in records.offering(Topic.CLASS, known):
                paths.add(path)
                defined = records[path].definitions
                for alias, origin in (*defined.imports.items(), *defined.instances.items()):
                    if last_name(origin) == known and last_name(alias) not in names:
                        names.append(last_name(alias))
        return sorted(paths)
