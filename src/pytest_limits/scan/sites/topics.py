"""The names by which another file can come upon this one, without importing it."""

from collections.abc import Iterator, Sequence
from enum import StrEnum

from pytest_limits.scan.sites.site import BY_INSTANCE, ZONE, Definitions, Site


class Topic(StrEnum):
    """A kind of search. Where it is for a name, that name is appended."""

    METHOD = "()"
    FIELD = "."
    """A constant, an attribute or a key that holds a site."""
    ZONE = "@"
    CLASS = "^"
    """One that the file derives from, makes an instance of, or imports under another name."""
    SETTINGS_CLASS = "!BaseSettings"
    SETTINGS_INSTANCE = "!instance"
    """One that is given other options than its class has."""
    MODULE = "/"
    DJANGO_SETTINGS = "!settings"
    """These two go by the path, and so are not in a record."""


def topics_in(sites: Sequence[Site], defined: Definitions) -> list[str]:
    return sorted({*_of_sites(sites), *_of_definitions(defined)})


def field_name(symbol: str) -> str:
    """``max_jobs`` for ``server.max-jobs``."""
    return symbol.rpartition(".")[2].replace("-", "_")


def last_name(written: str) -> str:
    """``Base`` for ``models.Base``, and for the import ``app.models:Base``."""
    return written.replace(":", ".").rpartition(".")[2]


def _of_sites(sites: Sequence[Site]) -> Iterator[str]:
    for site in sites:
        named = (symbol for symbol in (site.symbol, site.held_as) if symbol and "/" not in symbol)
        yield from (Topic.FIELD + field_name(symbol) for symbol in named)
        if site.part_of.startswith(f"{ZONE}."):
            yield Topic.ZONE + site.part_of


def _of_definitions(defined: Definitions) -> Iterator[str]:
    yield from (Topic.METHOD + last_name(name) for name in defined.functions if "." in name)
    bases = [base for own in defined.classes.values() for base in own]
    imports = defined.imports.items()
    renamed = [origin for name, origin in imports if not origin.endswith((f":{name}", ":"))]
    classes = [*bases, *defined.instances.values(), *renamed]
    yield from (Topic.CLASS + last_name(written) for written in classes)
    if any(written.endswith("BaseSettings") for written in (*bases, *renamed)):
        yield Topic.SETTINGS_CLASS
    if BY_INSTANCE in defined.prefixes:
        yield Topic.SETTINGS_INSTANCE
