"""The sites of an nginx file: each directive's numbers, and the body size that none sets."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from pytest_limits.scan.libraries.keys import known_default
from pytest_limits.scan.readers.config.nginx_format import Directive, parse, walk
from pytest_limits.scan.readers.config.values import default_site, site_for
from pytest_limits.scan.readers.spans import Scalar, WrittenSite
from pytest_limits.scan.readers.texts import name_in

_BODY_SIZE = "client_max_body_size"
_STOCK_INCLUDE = re.compile(r"mime\.types|_params$|ssl|fastcgi")
_UNITS = {"r/s": "/s", "r/m": "/min"}


def sites_in(text: str) -> Iterator[WrittenSite]:
    directives = list(walk(parse(text)))
    is_decided = any(_may_set_body_size(at) for keys, at in directives if "server" not in keys)
    for keys, directive in directives:
        if not directive.block:
            yield from _of_arguments((*keys, name_in(directive.name)), directive.arguments)
    for keys, server in _servers(directives) if not is_decided else ():
        if _proxies_with_no_size(server):
            default = Scalar(known_default("nginx", _BODY_SIZE), server.line)
            yield default_site((*keys, _BODY_SIZE), default, "nginx")


def _servers(
    directives: list[tuple[tuple[str, ...], Directive]],
) -> Iterator[tuple[tuple[str, ...], Directive]]:
    """Each HTTP server, with the keys that its own directives have."""
    for (_, directive), (keys, _) in pairwise(directives):
        if directive.name == "server" and directive.block and "stream" not in keys:
            yield keys, directive


def _proxies_with_no_size(outer: Directive) -> bool:
    if any(map(_may_set_body_size, outer.block)):
        return False
    return any(each.name.endswith("_pass") or _proxies_with_no_size(each) for each in outer.block)


def _may_set_body_size(directive: Directive) -> bool:
    if directive.name == "include":
        return not any(_STOCK_INCLUDE.search(each.text) for each in directive.arguments)
    return directive.name == _BODY_SIZE


def _of_arguments(keys: tuple[str, ...], arguments: list[Scalar]) -> Iterator[WrittenSite]:
    """``limit_req zone=login burst=5`` gives ``limit_req.login.burst``."""
    zones = (re.match(r"(?:keys_)?zone=(\w+)", each.text) for each in arguments)
    zone = [found[1] for found in zones if found]
    # In `proxy_cache_valid 200 304 4h`, only the last is a time.
    for argument in arguments[-1:] if keys[-1].endswith("cache_valid") else arguments:
        name, is_named, value = argument.text.rpartition("=")
        value = value.rpartition(":")[2] if name.endswith("zone") else value
        text = re.sub(r"r/[sm]$", lambda unit: _UNITS[unit[0]], value)
        column = argument.column + len(argument.text) - len(value)
        own = (*keys, *zone, name_in(name)) if is_named else keys
        if own[-1] and (site := site_for(own, Scalar(text, argument.line, column, value), "nginx")):
            yield site
