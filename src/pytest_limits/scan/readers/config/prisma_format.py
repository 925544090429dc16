"""A Prisma schema: the lengths of its columns, and the defaults of its fields."""

import re
from collections.abc import Iterator

from pytest_limits.figures.traits import Trait
from pytest_limits.scan.readers.config.comments import without_comments
from pytest_limits.scan.readers.config.settings import symbol_keys
from pytest_limits.scan.readers.config.values import is_limit, sites_for
from pytest_limits.scan.readers.texts import Scalar, WrittenSite
from pytest_limits.scan.sites.site import Site

_TOKEN = re.compile(r"""(?xm)
      ^[ \t]*+(?:model|type|view)[ \t]++(?P<model>\w++)(?=[ \t]*+\{)
    | (?:^|(?<=\{))[ \t]*+(?P<field>\w++)
    | @\w++\.(?P<type>\w++)\([ \t]*+(?P<size>[0-9]++)
    | @default\((?P<default>[^()\n]*+)\)
""")
# By native type: the role of its first argument, and its unit.
_SIZES = dict.fromkeys(("VarChar", "Char", "NVarChar", "NChar", "String"), ("length", "chars"))
_SIZES |= dict.fromkeys(("VarBinary", "Binary"), ("length", "bytes"))
_SIZES |= {"Decimal": ("max_digits", ""), "VarBit": ("length", "bits")}


def sites_in(file: Scalar) -> Iterator[WrittenSite]:
    model = field = ""
    for token in _TOKEN.finditer(without_comments(file, "prisma").text):
        model, field = token["model"] or model, token["field"] or field
        if token["type"] in _SIZES:
            (role, unit), keys = _SIZES[token["type"]], symbol_keys((model, field))
            figure, traits = f"{role}={token['size']}", int(Trait.BOUNDED)
            site = Site(".".join(keys), 0, "config", figure, traits, keys[::-1], unit=unit)
            yield WrittenSite(site, [file.piece(*token.span("size"))])
        elif token["default"] not in (None, "0") and is_limit((field,)):
            yield from sites_for((model, field), file.piece(*token.span("default")))
