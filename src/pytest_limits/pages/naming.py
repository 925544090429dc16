"""Which limits a team's page means by an address, a symbol, a setting or a title."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property

from pytest_limits.figures.address import is_inline, name_of, normalised, split
from pytest_limits.figures.names import is_bound, looks_constant, words_of
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.pages.rows import listed_limits
from pytest_limits.phrases import grouped
from pytest_limits.resolve.limit import Limit, Limits
from pytest_limits.resolve.site import by_address
from pytest_limits.scan.readers.language import language_of

_ADDRESS = re.compile(r"(?:[^:]*[./]|(?=[A-Z]))[^:./]*:[^\s\d:/][^\s:]*")


def is_address(name: str) -> bool:
    """``a.py:WAIT`` is one. ``a.py:12``, ``node:alpine`` and ``a.py::test_wait`` are not."""
    is_swept_kind = _ADDRESS.fullmatch(name) and language_of(split(normalised(name))[0])
    return bool(is_swept_kind) or name.startswith(UNSWEPT)


def is_a_limits_name(name: str) -> bool:
    """``MAX_ROWS`` is one, and ``SMTP_PORT`` is not."""
    return name.isidentifier() and "_" in name and looks_constant(name) and is_bound(name)


class NamedLimits:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits

    def limits_called(self, name: str) -> Sequence[Limit]:
        """The closest matches. A path may lack its first folders, and a symbol its first names."""
        if (exact := self._limits.at(normalised(name))).described:
            return [exact]
        if not is_address(name):
            # A constant may be written with its module, as in settings.MAX_ROWS.
            last = name.rpartition(".")[2]
            name = last if name not in self._by_name and looks_constant(last) else name
            return _closest(self._by_name.get(name, ()), name)
        path, symbol = split(normalised(name))
        found = [limit for limit in self._by_ending[symbol] if _is_in(limit.address, path)]
        return _closest(found, symbol) or self._unlisted(path, symbol)

    def with_title(self, title: str) -> Sequence[Limit]:
        return self._by_title.get(title.casefold(), ())

    def elsewhere(self, name: str) -> list[str]:
        """The addresses that have its symbol, for a name that matches none."""
        return [limit.address for limit in self._by_ending[name_of(name)]]

    def _unlisted(self, path: str, symbol: str) -> list[Limit]:
        """A page may also show a number that is excluded, or that has no entry yet."""
        files = (file for file in self._limits.sweep.files if _is_in(f"{file}:", path))
        sites = (site for file in files for site in self._limits.sites_in(file))
        named = by_address(site for site in sites if symbol in _endings(site.address))
        return _closest([Limit(address, own) for address, own in named.items()], symbol)

    @cached_property
    def _listed(self) -> list[Limit]:
        return listed_limits(self._limits)

    @cached_property
    def _by_ending(self) -> Mapping[str, list[Limit]]:
        return grouped((end, limit) for limit in self._listed for end in _endings(limit.address))

    @cached_property
    def _by_name(self) -> Mapping[str, list[Limit]]:
        """One word with no path, such as ``timeout``, could be anything."""
        pairs = (
            (name, limit)
            for limit in self._listed
            for name in {*_endings(limit.address), *limit.settings, limit.said("setting")}
            if len(words_of(name)) > 1 or name.isupper() or name.startswith("--")
        )
        return grouped(pairs)

    @cached_property
    def _by_title(self) -> Mapping[str, list[Limit]]:
        titled = (limit for limit in self._listed if limit.said("title"))
        return grouped((limit.said("title").casefold(), limit) for limit in titled)


def _endings(address: str) -> Iterator[str]:
    """``Job.wait.max``, ``wait.max`` and ``max``."""
    symbol = split(address)[1]
    yield symbol
    yield from (symbol[mark.end() :] for mark in re.finditer(r"[./]", symbol))


def _is_in(address: str, path: str) -> bool:
    return f"/{split(address)[0]}".endswith(f"/{path}")


def _closest(found: Sequence[Limit], symbol: str) -> list[Limit]:
    """Definitions come before uses, code before deployments, and whole symbols before endings."""

    def distance(limit: Limit) -> tuple[bool, ...]:
        is_deployed = any(site.shape == "config" for site in limit.sites)
        is_whole = symbol in (split(limit.address)[1], limit.said("setting"))
        return limit.is_use, is_deployed, not is_whole, is_inline(limit.address)

    nearest = min(map(distance, found), default=None)
    return [limit for limit in found if distance(limit) == nearest]
