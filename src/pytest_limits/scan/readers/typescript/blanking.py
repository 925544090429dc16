"""Find the parts around a syntax error that can be blanked without losing a site.

The shape of a tree cannot be trusted near an error. So the extent of each part comes from the
tokens and their brackets, and the tree gives only hints about what a token is for.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from tree_sitter import Node

_CLOSERS = {"(": ")", "[": "]", "{": "}", "{|": "}", "${": "}"}
# The brackets that one token stands for, as the `>>` of `A<B<C>>` does for two.
_SIGNS = {"|}": "}", "<<": "<<", ">>": ">>", ">>>": ">>>"}
_ENDS_TYPE_ARGUMENTS = (")", "]", "}", ";", "&&", "||", "const", "return")
_TEXTS = ("string", "template_string", "template_literal_type", "regex")
_OF_MODULES = ("named_imports", "export_clause")
_LISTS = ("arguments", "formal_parameters", "array", "object", "object_pattern", *_OF_MODULES)
_DECLARES = "const let var function class interface type enum namespace module global".split()
_STARTS_BODY = {"type": "=", "interface": "{"}
_STARTS_STATEMENT = {*_DECLARES, "export", "import", "declare", "return", "if", "for"}
_JOINS = "as satisfies from with extends implements in of instanceof else catch finally".split()
_NEEDS_MORE = {*_JOINS, *"const let var function class export default new await".split()}
_PREFIXES = set("? | & - typeof keyof readonly unique infer asserts abstract new".split())

_WORD = re.compile(r"[\w$#@]")
_NUMBER_OR_CONSTANT = re.compile(r"\.?\d|#?_*[A-Z][A-Z\d_]+$")
_SITE_IN_TEXT = re.compile(r"\d|\$\{[^{}]*\b[A-Z][A-Z_]+\b")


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
    def may_be_site(self) -> bool:
        if self.kind in (*_TEXTS, "string_fragment", "regex_pattern", "jsx_text", "ERROR"):
            return _SITE_IN_TEXT.search(self.text) is not None
        return _NUMBER_OR_CONSTANT.match(self.text) is not None


class Tokens:
    """A file's tokens without its comments. A range of them includes `first` and not `stop`."""

    def __init__(self, root: Node, source: bytes) -> None:
        self.all = _tokens(root, source)
        self.closer, self.is_balanced = _brackets(self.all)
        self.opener = {close: index for index, close in self.closer.items()}
        self._starts = [token.start for token in self.all]
        self._faults = [0, *accumulate(token.is_faulty for token in self.all)]
        self._sites = [0, *accumulate(token.may_be_site for token in self.all)]

    def __getitem__(self, index: int) -> Token:
        return self.all[index] if 0 <= index < len(self.all) else Token()

    def after(self, index: int) -> int:
        """The next token, or the one after the bracket that closes this one."""
        return self.closer.get(index, index) + 1

    def has_error(self, first: int, stop: int) -> bool:
        return self._faults[min(stop, len(self.all))] > self._faults[max(first, 0)]

    def has_site(self, first: int, stop: int) -> bool:
        return self._sites[stop] > self._sites[first]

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
        blamed = _blamed_children(node, is_faulty)
        stack += [(child, node.type, parent, child.id in blamed) for child in node.children[::-1]]


def _blamed_children(node: Node, is_faulty: bool) -> set[int]:
    """An ERROR can hold sound statements. Its loose tokens are at fault, or else its last part."""
    # It may lack something that has no node of its own, such as an implied semicolon.
    hides_error = node.has_error and not any(child.has_error for child in node.children)
    if not (is_faulty or node.is_error or hides_error):
        return set()
    return {child.id for child in node.children if child.child_count <= 1} or {node.children[-1].id}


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
    opened = [(0, "no token")]  # Each open bracket's index, and what would close it.
    is_balanced = sum(token.kind == "`" for token in tokens) % 2 == 0
    for index, token in enumerate(tokens):
        for sign in _SIGNS.get(token.kind, [token.kind]):
            while sign in _ENDS_TYPE_ARGUMENTS and opened[-1][1] == ">":
                opened.pop()
            if sign in _CLOSERS or sign == "<":
                opened.append((index, _CLOSERS.get(sign, ">")))
            elif sign == opened[-1][1]:
                closer[opened.pop()[0]] = index
            elif sign in _CLOSERS.values():
                is_balanced = False
    return closer, is_balanced and all(sign == ">" for _, sign in opened[1:])


class _Type(NamedTuple):
    first: int
    stop: int
    filler: bytes
    # A number in a type is no site. What only looks like a type must hold none.
    is_certain: bool


def types(tokens: Tokens, *, is_declared: bool) -> Iterator[Edit]:
    """Blank the types that a keyword gives away, however badly the parser lost its way.

    Without ``is_declared``, those that only their position tells from values.
    """
    finders = (_declaration, _variable_type) if is_declared else (_annotation, _generics)
    index = 0
    while index < len(tokens.all):
        part = next(filter(None, (find(tokens, index) for find in finders)), None)
        if part and _is_worth_blanking(tokens, part.first, part.stop, part.is_certain):
            yield tokens.blank(part.first, part.stop, part.filler)
            index = part.stop
        else:
            index += 1


def _is_worth_blanking(tokens: Tokens, first: int, stop: int, is_certain: bool) -> bool:
    is_faulty = first < stop <= len(tokens.all) and tokens.has_error(first - 1, stop + 1)
    return is_faulty and (is_certain or not tokens.has_site(first, stop))


def _declaration(tokens: Tokens, index: int) -> _Type | None:
    """An interface or a type alias, with its modifiers."""
    keyword, name = tokens[index].text, tokens[index + 1]
    if keyword not in _STARTS_BODY or not name.is_word or name.starts_line:
        return None
    stop = _end_of_type(tokens, index + 1)
    while tokens[stop].text in ("extends", ",", ":"):
        stop = _end_of_type(tokens, stop + 1)
    if name.text in _JOINS or tokens[stop].text != _STARTS_BODY[keyword]:
        return None
    end = _end_of_type(tokens, stop + 1) if keyword == "type" else tokens.after(stop)
    while tokens[index - 1].text in ("export", "default", "declare", "opaque"):
        index -= 1
    return _Type(index, end, b";", is_certain=True) if end > stop + 1 else None


def _variable_type(tokens: Tokens, index: int) -> _Type | None:
    if tokens[index].text != ":" or tokens[index - 2].text not in ("const", "let", "var"):
        return None
    end = _end_of_type(tokens, index + 1)
    return _Type(index + 1, end, b"_", is_certain=True) if tokens[index - 1].is_word else None


def _annotation(tokens: Tokens, index: int) -> _Type | None:
    """The type after a colon, `as` or `satisfies`."""
    token = tokens[index]
    is_hinted = token.parent in ("type_annotation", "as_expression", "satisfies_expression")
    if token.text not in (":", "as", "satisfies") or not (is_hinted or token.parent == "ERROR"):
        return None
    # After an error, the parser can take an object's key and value for a member of a type.
    is_certain = is_hinted and token.grandparent != "property_signature"
    is_result = token.text == ":" and _ends_arrow_parameters(tokens, index - 1)
    return _Type(index + 1, _end_of_type(tokens, index + 1, is_result), b"_", is_certain)


def _ends_arrow_parameters(tokens: Tokens, index: int) -> bool:
    """Whether this is a `)`, and no function's name stands before its `(`."""
    if tokens[index].text != ")" or index not in tokens.opener:
        return False
    before = tokens.opener[index] - 1
    if tokens[before].text == ">":
        before = tokens.opener.get(before, before) - 1
    return not tokens[before].is_word or tokens[before].text in ("async", "return", "default")


def _generics(tokens: Tokens, index: int) -> _Type | None:
    """Type parameters or type arguments, with their angle brackets."""
    token, stop = tokens[index], tokens.after(index)
    is_bracket = token.kind in ("<", "<<") and index in tokens.closer
    if not is_bracket or token.parent.startswith("jsx"):
        return None
    if token.parent in ("type_parameters", "type_arguments"):
        return _Type(index, stop, b"", is_certain=True)
    is_called = tokens[index - 1].end == token.start and tokens[stop].text.startswith(("(", "`"))
    is_declared = tokens[index - 2].text in ("class", "function")
    # No comparison is followed by `()` or a template.
    is_certain = is_declared or tokens[stop].text.startswith("`") or tokens[stop + 1].text == ")"
    return _Type(index, stop, b"", is_certain) if is_called or is_declared else None


def _end_of_type(tokens: Tokens, index: int, is_result: bool = False) -> int:
    """The token after the type that starts here. An arrow function's result ends at its `=>`."""
    conditions = 0
    while True:
        start = _after_prefixes(tokens, index)
        end = _end_of_operand(tokens, start)
        if end == start:
            return index
        operator = tokens[end].text
        if operator == "extends" and _starts_condition(tokens, end):
            conditions += 1
        elif operator in ("?", ":") and conditions:
            conditions -= operator == ":"
        elif operator == "=>":
            if is_result and not _starts_parameters(tokens, start):
                return end
        elif operator not in ("|", "&", "is"):
            return end
        index = end + 1


def _starts_condition(tokens: Tokens, index: int) -> bool:
    """The `extends` of `A extends B ? C : D`, and not that of `interface A extends B {`."""
    end = _end_of_operand(tokens, _after_prefixes(tokens, index + 1))
    return tokens[end].text not in ("{", ",")


def _starts_parameters(tokens: Tokens, index: int) -> bool:
    """`()`, `(...a)` or `(a: A)`, and not a type in brackets."""
    is_parameter = tokens[index + 1].text in (")", "...") or tokens[index + 2].text in (":", "?")
    return tokens[index].text == "(" and is_parameter


def _after_prefixes(tokens: Tokens, index: int) -> int:
    while (word := tokens[index].text) in _PREFIXES or (word == "<" and index in tokens.closer):
        index = tokens.after(index)
    return index


def _end_of_operand(tokens: Tokens, index: int) -> int:
    """Pass a name, a literal or a bracket, and the members and indexes that follow it."""
    token = tokens[index]
    if token.text in ("import", "interface") and tokens[index + 1].text in ("(", "{"):
        index += 1
    elif not (token.is_word or token.kind in (*_TEXTS, "*") or index in tokens.closer):
        return index
    while True:
        index = tokens.after(index)
        token = tokens[index]
        if token.text in (".", "?."):
            index += 1
        elif token.text not in ("<", "<<", "[") or index not in tokens.closer or token.starts_line:
            return index


def statements(tokens: Tokens) -> Iterator[Edit]:
    """Blank the smallest statement, member or argument around each error, if it has no site."""
    # With a bracket missing, there is no telling which function the code after it belongs to.
    groups = [(0, len(tokens.all))] if tokens.is_balanced else []
    while groups:
        for first, stop in _items(tokens, *groups.pop()):
            if not tokens.has_error(first, stop):
                continue
            inner = list(_faulty_groups(tokens, first, stop))
            if _is_ambient(tokens, first) or not (inner or tokens.has_site(first, stop)):
                yield tokens.blank(first, stop, b"_")
            elif tokens[first].text in ("+", "-") and tokens[first + 2].text == ":":
                yield tokens.blank(first, first + 1, b"")  # Flow's variance on a field.
            else:
                groups += inner


def _is_ambient(tokens: Tokens, index: int) -> bool:
    """Whether this statement only describes or passes on what is defined elsewhere."""
    if tokens[index].text == "export" and tokens[index + 1].text in ("*", "{", "type"):
        return True
    index += tokens[index].text == "export"
    word, following = tokens[index].text, tokens[index + 1].text
    if word == "import":
        return following in ("type", "typeof", "defer", "source", "*")
    return word == "declare" and following in (*_DECLARES, "export", "opaque")


def _faulty_groups(tokens: Tokens, index: int, stop: int) -> Iterator[tuple[int, int]]:
    """The insides of the outermost brackets that have an error and something left to blank."""
    while index < stop:
        first, index = index + 1, _next(tokens, index)
        last = index - 1
        is_blank = last - first == 1 and tokens[first].text == "_"
        if not is_blank and tokens.has_error(first, last):
            yield first, last


def _items(tokens: Tokens, first: int, stop: int) -> Iterator[tuple[int, int]]:
    """Split what a bracket holds into statements, members or arguments. Some may be empty."""
    index = first
    while index < stop:
        token = tokens[index]
        if token.text == ":" and tokens[first].text in ("case", "default"):
            first = index + 1
        elif token.kind == ";" or (token.kind == "," and token.parent in _LISTS):
            yield first, index
            first = index + 1
        elif first < index and _starts_statement(tokens[index - 1], token):
            yield first, index
            first = index
        index = _next(tokens, index)
    yield first, stop


def _next(tokens: Tokens, index: int) -> int:
    """Like `after`, but a `<` may be a comparison here."""
    return tokens.after(index) if tokens[index].kind in _CLOSERS else index + 1


def _starts_statement(before: Token, token: Token) -> bool:
    """Whether a statement ends between these two without a semicolon."""
    if token.text in _JOINS or before.text in _NEEDS_MORE or token.parent.startswith("jsx"):
        return False
    if not token.starts_line:
        return before.kind == "}" and token.text in _STARTS_STATEMENT
    if (before.kind, before.parent) == (">", "binary_expression"):
        return token.text in _STARTS_STATEMENT
    is_complete = before.is_word or before.kind in (*_TEXTS, ")", "]", "}", "|}", ">", "++", "--")
    return is_complete and token.is_word
