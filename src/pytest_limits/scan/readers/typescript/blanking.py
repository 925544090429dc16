"""Find the parts around a syntax error that can be blanked without losing a figure.

The shape of a tree cannot be trusted near an error. So the extent of each part comes from the
tokens and their brackets, and the tree gives only hints about what a token is for.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

from tree_sitter import Node

_CLOSERS = {"(": ")", "[": "]", "{": "}", "{|": "}", "${": "}"}
_TEXTS = ("string", "template_string", "template_literal_type", "regex")
_LISTS = (
    "arguments formal_parameters array object object_pattern named_imports export_clause"
).split()
_DECLARES = "const let var function class interface type enum namespace module global".split()
_STARTS_STATEMENT = {*_DECLARES, "export", "import", "declare", "return", "if", "for"}
_JOINS = set(
    "as satisfies from with extends implements in of instanceof else catch finally".split()
)
_NEEDS_MORE = {*_JOINS, *"const let var function class export default new await".split()}
_TYPE_PREFIXES = set("? | & - typeof keyof readonly unique infer asserts abstract new".split())

_WORD = re.compile(r"[\w$#@]")
_NUMBER_OR_CONSTANT = re.compile(r"\.?\d|#?_*[A-Z][A-Z\d_]+$")
_FIGURE_IN_TEXT = re.compile(r"\d|\$\{[^{}]*\b[A-Z][A-Z_]+\b")


class Edit(NamedTuple):
    """Bytes to blank, and what to leave at their end."""

    start: int
    end: int
    filler: bytes


class Token(NamedTuple):
    text: str = ""
    kind: str = ""
    parent: str = ""
    grandparent: str = ""
    start: int = 0
    end: int = 0
    starts_line: bool = True
    is_faulty: bool = False

    @property
    def is_word(self) -> bool:
        return _WORD.match(self.text) is not None

    @property
    def may_be_figure(self) -> bool:
        if self.kind in (*_TEXTS, "string_fragment", "regex_pattern", "jsx_text", "ERROR"):
            return _FIGURE_IN_TEXT.search(self.text) is not None
        return _NUMBER_OR_CONSTANT.match(self.text) is not None


class Tokens:
    """A file's tokens without its comments. A range of them includes `first` and not `stop`."""

    def __init__(self, root: Node, source: bytes) -> None:
        self.all = _tokens(root, source)
        self.closer, self.is_balanced = _brackets(self.all)
        self.opener = {close: at for at, close in self.closer.items()}
        self._starts = [each.start for each in self.all]
        self._faults = [0, *accumulate(each.is_faulty for each in self.all)]
        self._figures = [0, *accumulate(each.may_be_figure for each in self.all)]

    def __getitem__(self, at: int) -> Token:
        return self.all[at] if 0 <= at < len(self.all) else Token()

    def after(self, at: int) -> int:
        """The next token, or the one after the bracket that closes this one."""
        return self.closer.get(at, at) + 1

    def has_error(self, first: int, stop: int) -> bool:
        return self._faults[min(stop, len(self.all))] > self._faults[max(first, 0)]

    def has_figure(self, first: int, stop: int) -> bool:
        return self._figures[stop] > self._figures[first]

    def is_near_error(self, start: int, end: int) -> bool:
        first, stop = bisect_left(self._starts, start), bisect_left(self._starts, end)
        return self.has_error(first - 1, stop + 2)

    def blank(self, first: int, stop: int, filler: bytes) -> Edit:
        return Edit(self[first].start, self[stop - 1].end, filler)


def _leaves(root: Node) -> Iterator[tuple[Node, str, str, bool]]:
    """Each leaf, the kinds of its parent and grandparent, and whether the parser tripped on it."""
    stack = [(root, "", "", False)]
    while stack:
        node, parent, grandparent, is_faulty = stack.pop()
        if not node.child_count or (node.type in _TEXTS and not node.has_error):
            yield node, parent, grandparent, is_faulty or node.has_error
            continue
        children = node.children
        is_faulty = is_faulty or node.is_error or _hides_error(node)
        # An ERROR can hold whole statements that are sound. Its loose tokens are at fault, or if it
        # has none, its last part.
        loose = {child.id for child in children if child.child_count <= 1} if is_faulty else set()
        blamed = loose or {children[-1].id}
        for child in reversed(children):
            stack.append((child, node.type, parent, is_faulty and child.id in blamed))


def _hides_error(node: Node) -> bool:
    """Whether it lacks something that has no node of its own, such as an implied semicolon."""
    return node.has_error and not any(child.has_error for child in node.children)


def _tokens(root: Node, source: bytes) -> list[Token]:
    tokens: list[Token] = []
    for node, parent, grandparent, is_faulty in _leaves(root):
        start, end = node.start_byte, node.end_byte
        last = tokens[-1] if tokens else Token()
        text = source[start:end].decode(errors="replace")
        if not text:
            if tokens and is_faulty:
                tokens[-1] = last._replace(is_faulty=True)
        elif (last.text, last.end, text) == ("=", start, ">"):
            # Where the parser expects no arrow, it reads two tokens.
            tokens[-1] = last._replace(text="=>", kind="=>", end=end, is_faulty=True)
        elif node.type != "comment":
            is_first = not tokens or b"\n" in source[last.end : start]
            token = Token(text, node.type, parent, grandparent, start, end, is_first, is_faulty)
            tokens.append(token)
    return tokens


def _brackets(tokens: list[Token]) -> tuple[dict[int, int], bool]:
    """Where each bracket closes, and whether all do. A `<` counts only if a `>` answers it."""
    closer = {}
    opened: list[int] = []
    is_balanced = sum(token.kind == "`" for token in tokens) % 2 == 0
    for at, token in enumerate(tokens):
        kind = "}" if token.kind == "|}" else token.kind
        if kind in _CLOSERS or kind in ("<", "<<"):
            opened += [at] * (kind.count("<") or 1)
        elif kind in (">", ">>", ">>>"):
            for _ in kind:
                if opened and tokens[opened[-1]].kind not in _CLOSERS:
                    closer[opened.pop()] = at
        elif kind in (")", "]", "}", ";", "&&", "||", "const", "return"):
            while opened and tokens[opened[-1]].kind not in _CLOSERS:
                opened.pop()
            if opened and _CLOSERS[tokens[opened[-1]].kind] == kind:
                closer[opened.pop()] = at
            elif kind in _CLOSERS.values():
                is_balanced = False
    return closer, is_balanced and not any(tokens[at].kind in _CLOSERS for at in opened)


def declared_types(tokens: Tokens) -> Iterator[Edit]:
    """Blank the types that a keyword gives away, however badly the parser lost its way."""
    return _types(tokens, lambda at: _declaration(tokens, at) or _variable_type(tokens, at))


def inline_types(tokens: Tokens) -> Iterator[Edit]:
    """Blank the types that only their place tells from values."""
    return _types(tokens, lambda at: _annotation(tokens, at) or _generics(tokens, at))


def _types(tokens: Tokens, type_at: Callable[[int], _Type | None]) -> Iterator[Edit]:
    at = 0
    while at < len(tokens.all):
        part = type_at(at)
        if part and _is_worth_blanking(tokens, part):
            yield tokens.blank(part.first, part.stop, part.filler)
            at = part.stop
        else:
            at += 1


class _Type(NamedTuple):
    first: int
    stop: int
    filler: bytes
    # A number in a type is no figure. What only looks like a type must hold none.
    is_certain: bool


def _is_worth_blanking(tokens: Tokens, part: _Type) -> bool:
    return (
        part.first < part.stop <= len(tokens.all)
        and tokens.has_error(part.first - 1, part.stop + 1)
        and (part.is_certain or not tokens.has_figure(part.first, part.stop))
    )


def _declaration(tokens: Tokens, at: int) -> _Type | None:
    """An interface or a type alias, with its modifiers."""
    keyword, name = tokens[at].text, tokens[at + 1]
    if keyword not in ("type", "interface") or not name.is_word or name.starts_line:
        return None
    stop = _end_of_type(tokens, at + 1)
    while tokens[stop].text in ("extends", ",", ":"):
        stop = _end_of_type(tokens, stop + 1)
    if name.text in _JOINS or tokens[stop].text != ("=" if keyword == "type" else "{"):
        return None
    end = _end_of_type(tokens, stop + 1) if keyword == "type" else tokens.after(stop)
    while tokens[at - 1].text in ("export", "default", "declare", "opaque"):
        at -= 1
    return _Type(at, end, b";", is_certain=True) if end > stop + 1 else None


def _variable_type(tokens: Tokens, at: int) -> _Type | None:
    if tokens[at].text != ":" or tokens[at - 2].text not in ("const", "let", "var"):
        return None
    end = _end_of_type(tokens, at + 1)
    return _Type(at + 1, end, b"_", is_certain=True) if tokens[at - 1].is_word else None


def _annotation(tokens: Tokens, at: int) -> _Type | None:
    """The type after a colon, `as` or `satisfies`."""
    token = tokens[at]
    if token.text not in (":", "as", "satisfies"):
        return None
    is_hinted = token.parent in ("type_annotation", "as_expression", "satisfies_expression")
    if not (is_hinted or token.parent == "ERROR"):
        return None
    # After an error, the parser can take an object's key and value for a member of a type.
    is_certain = is_hinted and token.grandparent != "property_signature"
    is_result = token.text == ":" and _ends_arrow_parameters(tokens, at - 1)
    return _Type(at + 1, _end_of_type(tokens, at + 1, is_result), b"_", is_certain)


def _ends_arrow_parameters(tokens: Tokens, at: int) -> bool:
    """Whether this is a `)`, and no function's name stands before its `(`."""
    if tokens[at].text != ")" or at not in tokens.opener:
        return False
    before = tokens.opener[at] - 1
    if tokens[before].text == ">":
        before = tokens.opener.get(before, before) - 1
    return not tokens[before].is_word or tokens[before].text in ("async", "return", "default")


def _generics(tokens: Tokens, at: int) -> _Type | None:
    """Type parameters or type arguments, with their angle brackets."""
    token, stop = tokens[at], tokens.after(at)
    if token.kind not in ("<", "<<") or at not in tokens.closer or token.parent.startswith("jsx"):
        return None
    if token.parent in ("type_parameters", "type_arguments"):
        return _Type(at, stop, b"", is_certain=True)
    is_called = tokens[at - 1].end == token.start and tokens[stop].text.startswith(("(", "`"))
    is_declared = tokens[at - 2].text in ("class", "function")
    # No comparison is followed by `()` or a template.
    is_certain = is_declared or tokens[stop].text.startswith("`") or tokens[stop + 1].text == ")"
    return _Type(at, stop, b"", is_certain) if is_called or is_declared else None


def _end_of_type(tokens: Tokens, at: int, is_result: bool = False) -> int:
    """The token after the type that starts here. An arrow function's result ends at its `=>`."""
    conditions = 0
    while True:
        start = _after_prefixes(tokens, at)
        end = _end_of_operand(tokens, start)
        if end == start:
            return at
        operator = tokens[end].text
        is_parameters = tokens[start].text == "(" and (
            tokens[start + 1].text in (")", "...") or tokens[start + 2].text in (":", "?")
        )
        if operator == "extends" and tokens[_after_operand(tokens, end + 1)].text not in ("{", ","):
            conditions += 1
        elif operator in ("?", ":") and conditions:
            conditions -= operator == ":"
        elif operator == "=>" and (is_parameters or not is_result):
            pass
        elif operator not in ("|", "&", "is"):
            return end
        at = end + 1


def _after_operand(tokens: Tokens, at: int) -> int:
    return _end_of_operand(tokens, _after_prefixes(tokens, at))


def _after_prefixes(tokens: Tokens, at: int) -> int:
    while tokens[at].text in _TYPE_PREFIXES or (tokens[at].text == "<" and at in tokens.closer):
        at = tokens.after(at)
    return at


def _end_of_operand(tokens: Tokens, at: int) -> int:
    """Pass a name, a literal or a bracket, and the members and indexes that follow it."""
    token = tokens[at]
    if token.text in ("import", "interface") and tokens[at + 1].text in ("(", "{"):
        at += 1
    elif not (token.is_word or token.kind in (*_TEXTS, "*") or at in tokens.closer):
        return at
    at = tokens.after(at)
    while True:
        if tokens[at].text in (".", "?."):
            at = tokens.after(at + 1)
        elif tokens[at].text in ("<", "<<", "[") and at in tokens.closer:
            if tokens[at].starts_line:
                return at
            at = tokens.after(at)
        else:
            return at


def statements(tokens: Tokens) -> Iterator[Edit]:
    """Blank the smallest statement, member or argument around each error, if it has no figure."""
    # With a bracket missing, there is no telling which function the code after it belongs to.
    groups = [(0, len(tokens.all))] if tokens.is_balanced else []
    while groups:
        for first, stop in _items(tokens, *groups.pop()):
            if not tokens.has_error(first, stop):
                continue
            inner = list(_faulty_groups(tokens, first, stop))
            if _is_ambient(tokens, first) or not (inner or tokens.has_figure(first, stop)):
                yield tokens.blank(first, stop, b"_")
            elif tokens[first].text in ("+", "-") and tokens[first + 2].text == ":":
                yield tokens.blank(first, first + 1, b"")  # Flow's variance on a field.
            else:
                groups += inner


def _is_ambient(tokens: Tokens, at: int) -> bool:
    """Whether this statement only describes or passes on what is defined elsewhere."""
    if tokens[at].text == "export" and tokens[at + 1].text in ("*", "{", "type"):
        return True
    at += tokens[at].text == "export"
    word, following = tokens[at].text, tokens[at + 1].text
    if word == "import":
        return following in ("type", "typeof", "defer", "source", "*")
    return word == "declare" and following in (*_DECLARES, "export", "opaque")


def _faulty_groups(tokens: Tokens, at: int, stop: int) -> Iterator[tuple[int, int]]:
    """The insides of the outermost brackets that have an error and something left to blank."""
    while at < stop:
        following = _next(tokens, at)
        first, last = at + 1, following - 1
        is_blank = last - first == 1 and tokens[first].text == "_"
        if not is_blank and tokens.has_error(first, last):
            yield first, last
        at = following


def _items(tokens: Tokens, first: int, stop: int) -> Iterator[tuple[int, int]]:
    """Split what a bracket holds into statements, members or arguments."""
    at = first
    while at < stop:
        token = tokens[at]
        if token.text == ":" and tokens[first].text in ("case", "default"):
            first = at + 1
        elif token.kind == ";" or (token.kind == "," and token.parent in _LISTS):
            if first < at:
                yield first, at
            first = at + 1
        elif first < at and _starts_statement(tokens[at - 1], token):
            yield first, at
            first = at
        at = _next(tokens, at)
    if first < stop:
        yield first, stop


def _next(tokens: Tokens, at: int) -> int:
    """Like `after`, but a `<` may be a comparison here."""
    return tokens.after(at) if tokens[at].kind in _CLOSERS else at + 1


def _starts_statement(before: Token, token: Token) -> bool:
    """Whether a statement ends between these two without a semicolon."""
    if token.text in _JOINS or before.text in _NEEDS_MORE or token.parent.startswith("jsx"):
        return False
    if not token.starts_line:
        return before.kind == "}" and token.text in _STARTS_STATEMENT
    is_complete = before.is_word or before.kind in (*_TEXTS, ")", "]", "}", "|}", ">", "++", "--")
    is_comparison = before.kind == ">" and before.parent == "binary_expression"
    return is_complete and token.is_word and (token.text in _STARTS_STATEMENT or not is_comparison)
