"""A limit handed to a call: ``get(url, timeout=30)``, ``Semaphore(8)``, ``file.read(4096)``."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from pytest_limits.figures import address, words
from pytest_limits.figures.names import ends_in, says
from pytest_limits.sweep.candidate import Candidate, Term
from pytest_limits.sweep.judgement import LARGEST_HEADER, is_named_callee
from pytest_limits.sweep.keys import is_mapping_figure
from pytest_limits.sweep.python.bindings import destination
from pytest_limits.sweep.python.module import Function, Module
from pytest_limits.sweep.python.subjects import callee_subject, names_in
from pytest_limits.sweep.python.values import Read, read

# Which positional argument is the limit, by the name of the callee.
_POSITIONS = {
    **dict.fromkeys(("wait", "join", "alarm", "call_later", "callLater", "Timer", "poll"), 0),
    **dict.fromkeys(("listen", "lru_cache", "fetchmany", "yield_per", "Retry", "result"), 0),
    **dict.fromkeys(("wait_for", "deque", "batched", "chunked", "create_connection"), 1),
    **dict.fromkeys(("Paginator", "PeriodicCallback", "expire", "setex"), 1),
    "select": 3,
}
_READS = frozenset({"iter_content", "iter_chunked", "iter_bytes", "readinto"})
# Their keywords name units or fields of a date, which are limits only where they are then used.
_CALENDAR = {"timedelta", "relativedelta", "duration", "Duration", "datetime", "time", "date"}
_SOCKETS = frozenset({"sock", "socket", "s", "listener"})
_SECONDS = {"wait", "wait_for", "settimeout", "join", "alarm", "call_later"}


def in_call(module: Module, call: ast.Call) -> Iterator[Candidate]:
    callee = module.callee(call)
    if callee in _CALENDAR or _remembers_one_result(module, call):
        return
    for keyword in call.keywords:
        if keyword.arg and keyword.value in module.sites:
            value = read(module, keyword.value, strings=True)
            table = [destination(module, call)] if callee == "dict" else []
            is_listed = table and is_mapping_figure(table, keyword.arg, value)
            if is_listed or _is_keyword_limit(callee, keyword.arg, value):
                yield _candidate(module, call, value, keyword.arg)
    for index, node in enumerate(call.args):
        if isinstance(node, ast.Starred):
            return
        if node not in module.sites:
            continue
        value = read(module, node)
        if not (value.is_chosen or value.constant):
            continue
        parameters = module.parameters(call)
        if index < len(parameters) and value.is_limit_under(parameters[index]):
            yield _candidate(module, call, value, parameters[index])
        elif callee == "setrlimit":
            yield _candidate(module, call, value, *names_in(call.args[0])[-1:])
        elif _is_known_position(module, call, index, value):
            yield _candidate(module, call, value)


def _remembers_one_result(module: Module, call: ast.Call) -> bool:
    """The cache of a function without parameters can never fill."""
    function = module.parents[call]
    if module.callee(call) != "lru_cache" or not isinstance(function, Function):
        return False
    return not any(isinstance(each, ast.arg) for each in ast.iter_child_nodes(function.args))


def _candidate(module: Module, call: ast.Call, value: Read, *name: str) -> Candidate:
    unit = "s" if module.callee(call) in _SECONDS and name in ((), ("timeout",)) else None
    subject = callee_subject(call, *name)
    if module.callee(call) == "dict" and (holder := destination(module, call)):
        subject = address.subject([holder, *name])
    return Candidate("argument", module.inline(call, subject), (Term("", value),), unit=unit)


def _is_keyword_limit(callee: str, name: str, value: Read) -> bool:
    if value.is_limit_under(name) or (
        name == "k" and says(callee, words.SEARCHES) and value.is_chosen
    ):
        return True
    # A bare measure takes its meaning from the callee: Pool(size=4), backoff(factor=2).
    is_holder = ends_in(callee, words.HOLDERS) or says(callee, words.READERS)
    is_policy = says(callee, words.ATTEMPTS | words.POLICIES | words.BOUNDS | {"wait"})
    takes = words.MEASURES if is_holder else frozenset()
    if is_policy:
        takes |= words.TIME_UNITS | words.PACING
    # Every number of Timeout(connect=3, read=30) is a timeout.
    is_class = callee.lstrip("_")[:1].isupper()
    is_part = is_class and ends_in(callee, words.BOUNDS) and not ends_in(name, words.LABELS)
    return (name in takes or is_part) and value.is_chosen and (value.number or 0) > 0


def _is_known_position(module: Module, call: ast.Call, index: int, value: Read) -> bool:
    callee, number = module.callee(call), value.number
    if number is not None and number <= 0:
        return False
    if callee in _POSITIONS:
        is_plain = not isinstance(value.node, ast.List | ast.Tuple)
        is_path_or_text = callee in ("join", "result", "listen") and (
            value.constant or call.args[1:]
        )
        is_port = callee == "listen" and not any(
            says(each, _SOCKETS) for each in names_in(call.func)
        )
        return index == _POSITIONS[callee] and is_plain and not is_path_or_text and not is_port
    if isinstance(value.node, ast.List | ast.Tuple):
        return False
    if callee == "range":
        is_step = index == 2 and module.callee(call.args[1]) == "len"
        return is_step and number is not None and (number > LARGEST_HEADER or number % 10 == 0)
    if ends_in(callee, words.READERS) or callee in _READS:
        is_last = index == len(call.args) - 1 or (index == 0 and callee.startswith("recv"))
        return is_last and not value.constant and (number is None or number > LARGEST_HEADER)
    return is_named_callee([*names_in(call.func)[-2:-1], callee], index, value)
