"""The amount that a comment, a docstring, an option's help or a guard's message states."""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from pytest_limits import lazy_re
from pytest_limits.figures.mentions import Mention, default_in, mentions_in
from pytest_limits.figures.names import has_limit_word
from pytest_limits.scan.sites import syntax
from pytest_limits.scan.sites.remarks.unused import Answer, parameter_of
from pytest_limits.scan.sites.site import Remark, Sighting
from pytest_limits.scan.sites.tree import Tree, remembered

_COMMENT = lazy_re.compile(
    r"[\s,;)\]}]*+(?:#|//)\s*+(\d[\d.,_]*+ ?[a-zA-Z]++)(?:,? \(?in \w++\)?)?\.?\s*+"
)
_ABOUT_A_BOUND = lazy_re.compile(
    r"(?i)\b(?:at (?:least|most)|or (?:fewer|less|more)|exceeds?|max(?:imum)?|min(?:imum)?|up to"
    r"|(?:more|less|fewer|longer|shorter|larger|smaller|greater) than|limited to|too \w+)\b"
)
_LEADS_TO_A_BOUND = lazy_re.compile(
    r"(?i)\b(?:than|exceeds?|limited to|equal to"
    r"|(?:max(?:imum)?|min(?:imum)?|limit)(?: \w+){0,3}:?) $"
)
_FOLLOWS_A_BOUND = lazy_re.compile(r"(?i)(?: \w+)? or (?:fewer|less|more)\b")


def comments_on(sightings: Sequence[Sighting], source: bytes) -> Iterator[Remark]:
    """Those that are only an amount, after the one figure of their line."""
    spans = {index: own.spans[0] for index, own in enumerate(sightings) if len(own.spans) == 1}
    on_line = Counter(span.end_line for own in sightings for span in own.spans)
    lines = source.split(b"\n") if spans else []
    for index, span in spans.items():
        if on_line[span.end_line] == 1 and span.end_line <= len(lines):
            text = lines[span.end_line - 1].decode(errors="replace")
            found = _COMMENT.fullmatch(text, span.end_column - 1)
            if found and any(mention.units for mention in mentions_in(found[1])):
                yield Remark(index, "comment", found[1], span.end_line)


def message(tree: Tree, node: ast.AST) -> Answer:
    """Of a guard that tests one thing, and then says one amount."""
    comparison = tree.parents[node]
    guard = tree.parents[comparison]
    if type(guard) is ast.BoolOp and sum(type(one) is ast.Compare for one in guard.values) == 1:
        guard = tree.parents[guard]
    if type(comparison) is not ast.Compare or type(guard) is not ast.If or comparison.ops[1:]:
        return None
    simple = (line for line in guard.body if type(line) in (ast.Raise, ast.Expr, ast.Return))
    nodes = [inner for line in simple for inner in tree.inside(line)]
    if any(type(inner) is ast.JoinedStr for inner in nodes):
        return None
    texts = (inner for inner in nodes if _ABOUT_A_BOUND.search(syntax.text_of(inner)))
    stated = [(text, one) for text in texts for one in _in_digits(syntax.text_of(text))]
    if len(stated) != 1 or not _is_the_bound(stated[0][1]):
        return None
    return "message", stated[0][1].written, getattr(stated[0][0], "lineno", 0)


def _is_the_bound(mention: Mention) -> bool:
    """The 40 of "at most 40" or "40 characters" is. That of "too long (error 40)" is not."""
    text, (start, end) = mention.found.string, mention.found.span("number")
    is_led = mention.role or _LEADS_TO_A_BOUND.search(text, 0, start)
    return bool(is_led or mention.units or _FOLLOWS_A_BOUND.match(text, end))


def _in_digits(text: str) -> list[Mention]:
    return [mention for mention in mentions_in(text) if mention.written[0].isdigit()]


def help_text(tree: Tree, node: ast.AST) -> Answer:
    call, name = tree.holder(node), syntax.keyword_name(tree.parents[node])
    if tree.callee(call) == "set_defaults":
        said = _help_by_option(tree, tree.owner(call)).get(name)
    else:
        said = syntax.keyword_of(call, "help") if name == "default" else None
    text = syntax.text_of(said)
    is_about_a_limit = name == "default" or any(map(has_limit_word, text.split()))
    if said and is_about_a_limit and (stated := default_in(text)):
        return "help", stated.written, said.lineno
    return None


@remembered
def _help_by_option(tree: Tree, owner: ast.AST) -> dict[str, ast.expr | None]:
    calls = (node for node in tree.inside(owner) if tree.callee(node) == "add_argument")
    return {
        syntax.text_of(flag).lstrip("-").replace("-", "_"): syntax.keyword_of(call, "help")
        for call in calls
        for flag in getattr(call, "args", ())
    }


def docstring(tree: Tree, node: ast.AST) -> Answer:
    """Only the parameter's own entry counts, in the style of Sphinx, Google or NumPy."""
    function, name = parameter_of(tree, node)
    first = getattr(function.body[0], "value", None) if function and function.body else None
    if not first or "efault" not in (text := syntax.text_of(first)):
        return None
    start = rf"(?m)^([ \t]*+)(?::param (?:\S+ )?)?{re.escape(name)}(?: ?\([^()\n]*+\))? ?:"
    entry = re.search(rf"{start}.*(?:\n\1[ \t]++\S.*)*", text)
    if entry and (stated := default_in(" ".join(entry[0].split()))):
        return "docstring", stated.written, first.lineno + text.count("\n", 0, entry.start())
    return None
