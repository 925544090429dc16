"""The ways in which the source can connect the two figures of a library's pair."""

import ast
import re
from itertools import takewhile
from typing import NamedTuple

from pytest_limits.defects.defect import Program
from pytest_limits.figures.address import scope_of
from pytest_limits.inventory.model import DefectKind
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.sites import syntax

_MAPPING = re.compile(r'resource "aws_lambda_event_source_mapping"[^{}]*+\{([^{}]*+)')


class Pair(NamedTuple):
    """A row of ``defects.toml``, whose comment explains each key."""

    kind: DefectKind
    inner: str
    outer: str
    joined: str
    meets: str
    unit: str = ""
    if_on: str = ""
    if_beside: str = ""
    times: dict[str, int] = {}  # noqa: RUF012


def in_one_call(first: ResolvedSite, other: ResolvedSite, program: Program) -> bool:
    call = first.path == other.path and _call_around(first, program)
    return bool(call and _holds(call, other))


def _call_around(site: ResolvedSite, program: Program) -> ast.Call | None:
    """The innermost, in Python."""
    nodes = ast.walk(program.module(site.path)) if site.path.endswith(".py") else ()
    calls = (node for node in nodes if type(node) is ast.Call and _holds(node, site))
    return max(calls, key=lambda call: (call.lineno, call.col_offset), default=None)


def _holds(call: ast.Call, site: ResolvedSite) -> bool:
    start, end = (call.lineno, call.col_offset), (call.end_lineno or 0, call.end_col_offset or 0)
    return start < (site.span.line, site.span.column - 1) < end


def _by_setting(pair: Pair, inner: ResolvedSite, outer: ResolvedSite, program: Program) -> bool:
    """A task's own keyword outranks the project's setting. Another task's does not count."""
    call = _call_around(inner, program)
    if pair.if_beside not in (ast.unparse(call) if call else ""):
        return False
    if not pair.if_on:
        return True
    if own := call and syntax.keyword_of(call, pair.if_on):
        return syntax.literal_of(own) is True
    return bool(re.search(rf"(?i)_{pair.if_on}\W+True", program.text(outer.path)))


def _by_handler(pair: Pair, inner: ResolvedSite, outer: ResolvedSite, program: Program) -> bool:
    if outer.shape != "config":
        return False
    lines = program.text(outer.path).splitlines()
    depth = len(lines[outer.line - 1]) - len(lines[outer.line - 1].lstrip())
    sides = reversed(lines[: outer.line]), lines[outer.line :]
    block = (line for side in sides for line in takewhile(lambda t: not t[:depth].strip(), side))
    handlers = re.findall(r"""(?im)^\s*handler\s*[:=]\s*["']?([\w./]+)\.\w+""", "\n".join(block))
    modules = (f"/{handler.replace('.', '/')}.py" for handler in handlers)
    return f"/{inner.path}".endswith(tuple(modules))


def _by_event(pair: Pair, inner: ResolvedSite, outer: ResolvedSite, program: Program) -> bool:
    if not inner.path.endswith(".tf"):
        return False
    blocks = [f"{scope_of(site.address)}." for site in (inner, outer)]
    mappings = _MAPPING.findall("\n".join(map(program.text, {inner.path, outer.path})))
    return any(all(block in mapping for block in blocks) for mapping in mappings)


def _by_body(pair: Pair, inner: ResolvedSite, outer: ResolvedSite, program: Program) -> bool:
    """A lock around one step of a task need not last as long as the task."""
    decorator = _call_around(inner, program) if inner.path == outer.path else None
    for node in ast.walk(program.module(inner.path)) if decorator else ():
        if isinstance(node, syntax.Function) and decorator in node.decorator_list:
            *before, last = node.body
            held = [item.context_expr for item in getattr(last, "items", ())]
            is_all = not any(type(part) is ast.Call for line in before for part in ast.walk(line))
            return is_all and _call_around(outer, program) in held
    return False


JOINS = {"body": _by_body, "project": _by_setting, "handler": _by_handler, "event": _by_event}
