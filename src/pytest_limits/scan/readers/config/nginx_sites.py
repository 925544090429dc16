"""The sites of an nginx file: each directive's numbers, and the body size that none sets."""

import re
from collections.abc import Iterator
from itertools import pairwise

from pytest_limits.scan.libraries.keys import known_default
from pytest_limits.scan.readers.config.nginx_format import Directive, parse, walk
from pytest_limits.scan.readers.config.settings import Keys
from pytest_limits.scan.readers.config.values import default_site, sites_for
from pytest_limits.scan.readers.spans import Scalar, WrittenSite
from pytest_limits.scan.readers.texts import name_in

_BODY_SIZE = "client_max_body_size"
_STOCK_INCLUDE = re.compile(r"mime\.types|_params$|ssl|fastcgi")
_ZONE = re.compile(r"^(?:keys_)?zone=(\w+)")
_UNITS = {"r/s": "/s", "r/m": "/min"}


def sites_in(text: str) -> Iterator[WrittenSite]:
    directives = list(walk(parse(text)))
    for keys, directive in directives:
        if not directive.block:
            yield from _of_arguments((*keys, name_in(directive.name)), directive.arguments)
    if not any(_may_set_body_size(outer) for keys, outer in directives if "server" not in keys):
        yield from _default_body_sizes(directives)


def _default_body_sizes(directives: list[tuple[Keys, Directive]]) -> Iterator[WrittenSite]:
    """One for each HTTP server that needs it, under the keys of the first directive in it."""
    for (_, server), (keys, _) in pairwise(directives):
        if server.name == "server" and "stream" not in keys and _proxies_with_no_size(server):
            default = Scalar(known_default("nginx", _BODY_SIZE), server.line)
            yield default_site((*keys, _BODY_SIZE), default, "nginx")


def _proxies_with_no_size(outer: Directive) -> bool:
    if any(map(_may_set_body_size, outer.block)):
        return False
    return any(
        inner.name.endswith("_pass") or _proxies_with_no_size(inner) for inner in outer.block
    )


def _may_set_body_size(directive: Directive) -> bool:
    if directive.name == "include":
        return not any(_STOCK_INCLUDE.search(file.text) for file in directive.arguments)
    return directive.name == _BODY_SIZE


def _of_arguments(keys: Keys, arguments: list[Scalar]) -> Iterator[WrittenSite]:
    """``limit_req zone=login burst=5`` gives ``limit_req.login.burst``."""
    zones = [zone for argument in arguments for zone in _ZONE.findall(argument.text)]
    # In `proxy_cache_valid 200 304 4h`, only the last is a time.
    for argument in arguments[-1:] if keys[-1].endswith("cache_valid") else arguments:
        name, is_named, _ = argument.text.rpartition("=")
        own = (*keys, *zones, name_in(name)) if is_named else keys
        if own[-1]:
            yield from sites_for(own, _value_of(argument), "nginx")


def _value_of(argument: Scalar) -> Scalar:
    """``rate=5r/m`` gives 5/min, and ``zone=login:10m`` gives 10m."""
    name, _, written = argument.text.rpartition("=")
    written = written.rpartition(":")[2] if name.endswith("zone") else written
    text = re.sub(r"r/[sm]$", lambda unit: _UNITS[unit[0]], written)
    return Scalar(text, argument.line, argument.column + len(argument.text) - len(written), written)
