"""Digests of all that a verdict depends on beside the inventory, to tell what an edit touched."""

from collections.abc import Mapping
from typing import NamedTuple, Self

from pytest_limits.resolve.decide.run import Decisions
from pytest_limits.scan.readers.language import CONFIG, language_of
from pytest_limits.scan.sites.record import digest_of
from pytest_limits.scan.sweep.run import Sweep


class Snapshot(NamedTuple):
    """Each mapping is by path."""

    meanings: Mapping[str, str]
    sites: Mapping[str, str]
    """Of a file's sites, with their links and rulings."""
    texts: Mapping[str, str]
    """Of the files that a check has read for more than their records."""
    layout: str
    """Of which documents and other files there are beside the code, and of TypeScript's aliases."""

    @classmethod
    def take(cls, swept: Sweep, decisions: Decisions, texts: Mapping[str, str]) -> Self:
        records = swept.records.items()
        others = sorted(path for path in swept.listing.tree if not is_code(path))
        return cls(
            meanings={path: record.meaning for path, record in records},
            sites={
                path: record.sites_digest + decisions.outcomes[path] for path, record in records
            },
            texts=texts,
            layout=digest_of(ascii([others, swept.aliases])),
        )

    def touched_since(self, earlier: Self) -> set[str]:
        pairs = zip(self._by_path, earlier._by_path, strict=True)
        return {path for now, before in pairs for path, _ in now.items() ^ before.items()}

    @property
    def of_sites(self) -> str:
        """While this is the same, only imports, signatures and the like can have changed."""
        return digest_of(ascii([sorted(self.sites.items()), sorted(self.texts.items())]))

    @property
    def _by_path(self) -> list[Mapping[str, str]]:
        return [self.meanings, self.sites, self.texts]


def is_code(path: str) -> bool:
    """Markup counts. Configuration, documents and all that no reader knows do not."""
    return language_of(path) not in (None, CONFIG)
