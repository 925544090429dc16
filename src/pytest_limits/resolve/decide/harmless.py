"""Say what a constant that is no limit seems to be. This words a decision, and makes none."""

import re
from enum import StrEnum

from pytest_limits.figures import words
from pytest_limits.figures.names import ends_in, is_conversion, says, words_of
from pytest_limits.figures.shapes import Decision
from pytest_limits.figures.traits import Trait
from pytest_limits.scan.sites.site import Site


class Reason(StrEnum):
    """Stored in inventories, and recognised there as the tool's: never reword one."""

    STATUS = "a status code"
    EXIT = "a process exit code"
    ERROR = "an error code"
    PORT = "a network port"
    VERSION = "a version number"
    FLAG = "a flag or bit mask"
    CONVERSION = "a unit conversion"
    FORMAT = "a size fixed by a format"
    CODE = "a code that names something"
    POSITION = "a position or a rank"
    LAYOUT = "a size in a layout"
    PRICE = "a price"
    MATHEMATICS = "a mathematical constant"
    OTHER = "no sign that it bounds anything"
    UNSURE = "too little sign that it is a limit"


TOOL_REASONS = frozenset(Reason)
_BY_WORD = {
    word: reason
    for reason, names in {
        Reason.STATUS: "status statuses",
        Reason.ERROR: "err errno error exception",
        Reason.PORT: "port",
        Reason.VERSION: "major micro minor patch protocol revision ver version",
        Reason.FLAG: "bit disabled enabled flag flags mask mode permissions perms umask",
        Reason.CODE: "cmd code color event id kind level magic op opcode signal state tag type",
        Reason.POSITION: "idx index offset order pos position priority rank slot",
        Reason.LAYOUT: "dpi height indent opacity padding px radius spacing width",
        Reason.PRICE: "cost price",
        Reason.MATHEMATICS: "eps epsilon phi pi tau",
    }.items()
    for word in names.split()
}
_HTTP_STATUS = re.compile("[1-5][0-9][0-9]")
_BITS = re.compile(r"0[xXoObB]|<<|[|&^]")


def harmless_as(site: Site, decision: Decision) -> str:
    """Empty unless it is an upper-case constant that is no limit."""
    if decision == "limit" or not site.has(Trait.DECLARED):
        return ""
    reason = reason_for(site)
    return str(Reason.UNSURE if decision == "unsure" and reason is Reason.OTHER else reason)


def reason_for(site: Site) -> Reason:
    name = site.symbol.rpartition(".")[2]
    parts = words_of(name) or ("",)
    if is_conversion(name):
        return Reason.CONVERSION
    if "http" in parts and _HTTP_STATUS.fullmatch(site.figure):
        return Reason.STATUS
    if ends_in(name, words.MEASURES | words.SIZE_NAMES):
        return Reason.FORMAT if says(name, words.CLASSES["format"]) else Reason.OTHER
    if "exit" in parts:
        return Reason.EXIT
    if reason := _BY_WORD.get(parts[-1]) or _BY_WORD.get(parts[0]):
        return reason
    if _BITS.search(site.figure):
        return Reason.FLAG
    return Reason.CODE if site.has(Trait.NUMBERED) else Reason.OTHER
