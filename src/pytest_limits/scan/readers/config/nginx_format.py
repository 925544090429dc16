"""The numbers of an nginx file, and the body size that none sets. No ``include`` is followed."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from pytest_limits.errors import SourceError
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.readers.config.settings import MAX_NESTING, TOO_DEEP, Keys, keys_from
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.config.values import default_site, sites_for
from pytest_limits.scan.readers.texts import Scalar, WrittenSite, name_in
from pytest_limits.scan.sites.site import ZONE, Site

# A .conf file can be for any program, so it is nginx's only if it holds one of these.
SIGN = re.compile(
    r"(?m)^[ \t]*(?:(?:http|server|events|stream)\s*\{"
    r"|(?:location|upstream|map)\s+[^\s=]*(?:= /)?[^\n=]*\{"
    r"|[a-z]+_[a-z_]+[ \t]+[^\s=:][^\n]*;\s*(?:#|$))"
)
_TOKEN = re.compile(
    r"""\#[^\n]*|"(?:[^"\\]|\\[\s\S])*+"|'(?:[^'\\]|\\[\s\S])*+'|[{};]"""
    r"""|(?:\$\{[^{}\n]*\}|\\.|[^\s{};])++"""
)
_HOLDS_NO_DIRECTIVES = re.compile(r"\A(?:map|geo|types)\Z|_lua")
# A line that holds only ${NAME} is filled in before nginx reads it.
_INSERTED = re.compile(r"(?m)^[ \t]*\$\{?\w+\}?[ \t]*$")
_BODY_SIZE = "client_max_body_size"
_STOCK_INCLUDE = re.compile(r"mime\.types|_params$|ssl|fastcgi")
_ZONE = re.compile(r"^(?:keys_)?zone=(\w+)")
_UNITS = {"r/s": "/s", "r/m": "/min"}


class Directive(NamedTuple):
    name: str
    line: int
    arguments: list[Scalar]
    block: list["Directive"]


def parse(text: str) -> list[Directive]:
    open_blocks = [Directive("", 1, [], [])]
    plain = without_actions(text)
    # Each branch of a template may open the same block, and Lua has no semicolons.
    is_strict = plain == text and "_lua" not in text
    for words, end in _statements(_INSERTED.sub("", plain)):
        if end.text == "}":
            if is_strict and (words or not open_blocks[1:]):
                raise SourceError("nginx does not expect this }", end.line)
            del open_blocks[max(1, len(open_blocks) - 1) :]
        elif end.text:
            name, *arguments = words or [Scalar("", end.line)]
            open_blocks[-1].block.append(Directive(name.text, name.line, arguments, []))
            if end.text == "{":
                open_blocks.append(open_blocks[-1].block[-1])
        elif is_strict and (unfinished := words[:1] or open_blocks[1:]):
            raise SourceError("this lacks its ; or its }", unfinished[-1].line)
        if len(open_blocks) > MAX_NESTING:
            raise SourceError(TOO_DEEP, end.line)
    return open_blocks[0].block


def _statements(text: str) -> Iterator[tuple[list[Scalar], Scalar]]:
    """Each run of words, and the ``;``, ``{`` or ``}`` that ends it. The last end has no text."""
    words: list[Scalar] = []
    for token in Scalar(text, 1).pieces(_TOKEN):
        if token.text in ("{", "}", ";"):
            yield words, token
            words = []
        elif token.text[0] != "#":
            words.append(Scalar(token.text.strip("\"'"), token.line, token.column))
    yield words, Scalar("", 0)


def _walk(block: list[Directive], keys: Keys = ()) -> Iterator[tuple[Keys, Directive]]:
    """Each directive, after the keys of the blocks around it."""
    alike = Counter(_keys_of(directive) for directive in block if directive.block)
    for directive in block:
        yield keys, directive
        if directive.block and not _HOLDS_NO_DIRECTIVES.search(directive.name):
            own = _keys_of(directive)
            own = _longer_keys_of(directive) if alike[own] > 1 else own
            yield from _walk(directive.block, (*keys, *own))


def _keys_of(directive: Directive) -> Keys:
    """``location /api/`` gives location and api."""
    label = directive.arguments[-1].text if directive.arguments and directive.name != "if" else ""
    return keys_from(directive.name, label)


def _longer_keys_of(directive: Directive) -> Keys:
    """What tells it from a block with the same keys, such as ``location = /api``."""
    if directive.name == "server":
        given = reversed(directive.block)
        first = {inner.name: inner.arguments[0].text for inner in given if inner.arguments}
        return keys_from("server", first.get("server_name", ""), first.get("listen", ""))
    if directive.name == "location":
        label = re.sub(r"\W", "_", " ".join(argument.text for argument in directive.arguments))
        return tuple(filter(None, ["location", label]))
    return _keys_of(directive)


def sites_in(text: str) -> Iterator[WrittenSite]:
    directives = list(_walk(parse(text)))
    for keys, directive in directives:
        if not directive.block:
            own = (*keys, name_in(directive.name))
            yield from _with_zone(own, directive, _of_arguments(own, directive.arguments))
    if not any(_may_set_body_size(outer) for keys, outer in directives if "server" not in keys):
        yield from _default_body_sizes(directives)


def keys_in(text: str) -> Iterator[Keys]:
    return ((*keys, name_in(directive.name)) for keys, directive in _walk(parse(text)))


def _with_zone(keys: Keys, line: Directive, sites: Iterable[WrittenSite]) -> Iterator[WrittenSite]:
    """A zone's rate bounds nothing until a ``limit_req`` names that zone, or in a dry run."""
    if line.name.endswith("_dry_run") and [word.text for word in line.arguments] == ["on"]:
        traits = int(Trait.OFF | Trait.DEFAULTED | Trait.KNOWN_LIMIT)
        sites = [
            WrittenSite(Site(".".join(keys), line.line, "config", "None", traits), line.arguments)
        ]
    named = (argument for argument in line.arguments if _ZONE.match(argument.text))
    if not (argument := next(named, None)) or not line.name.startswith("limit_req"):
        yield from sites
        return
    zone = f"{ZONE}.{_ZONE.findall(argument.text)[0]}"
    if line.name == "limit_req":
        traits = int(Trait.READ | Trait.FOLLOWED | Trait.OBJECT)
        yield WrittenSite(
            Site(".".join(keys), line.line, "config", zone, traits, (), [zone]), [argument]
        )
    for site, values in sites:
        if site.symbol.endswith(".rate"):
            site = site._replace(part_of=zone)
        yield WrittenSite(site, values)


def _default_body_sizes(directives: list[tuple[Keys, Directive]]) -> Iterator[WrittenSite]:
    """One for each HTTP server that needs it, under the keys of the first directive in it."""
    for (_, server), (keys, _) in pairwise(directives):
        if server.name == "server" and "stream" not in keys and _proxies_with_no_size(server):
            yield default_site((*keys, _BODY_SIZE), server.line, "nginx")


def _proxies_with_no_size(outer: Directive) -> bool:
    if any(map(_may_set_body_size, outer.block)):
        return False
    proxies = any(inner.name.endswith("_pass") for inner in outer.block)
    return proxies or any(map(_proxies_with_no_size, outer.block))


def _may_set_body_size(directive: Directive) -> bool:
    if directive.name == "include":
        return not any(_STOCK_INCLUDE.search(file.text) for file in directive.arguments)
    return directive.name == _BODY_SIZE


def _of_arguments(keys: Keys, arguments: list[Scalar]) -> Iterator[WrittenSite]:
    """``limit_req zone=login burst=5`` gives ``limit_req.login.burst``."""
    zones = [zone for argument in arguments for zone in _ZONE.findall(argument.text)]
    # In `proxy_cache_valid 200 304 4h`, only the last is a time.
    for argument in arguments[-1:] if keys[-1].endswith("cache_valid") else arguments:
        name, is_named, written = argument.text.rpartition("=")
        own = (*keys, *zones, name_in(name)) if is_named else keys
        # `rate=5r/m` gives 5/min, and `zone=login:10m` gives 10m.
        written = written.rpartition(":")[2] if name.endswith("zone") else written
        text = re.sub(r"r/[sm]$", lambda unit: _UNITS[unit[0]], written)
        column = argument.column + len(argument.text) - len(written)
        if own[-1]:
            yield from sites_for(own, Scalar(text, argument.line, column, written), "nginx")
