"""One parsed file, and the questions that shapes ask about it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Hashable, Iterator

from tree_sitter import Node

from pytest_limits.errors import SourceError
from pytest_limits.figures import address
from pytest_limits.sweep.candidate import MAX_SYNTAX_DEPTH, TOO_DEEP

FUNCTIONS = frozenset("""
    arrow_function function_declaration function_expression generator_function
    generator_function_declaration method_definition class_static_block
""".split())  # fmt: skip
FIELDS = frozenset({"public_field_definition", "field_definition"})
CALLS = frozenset({"call_expression", "new_expression"})
# Syntax that leaves a value as it is.
WRAPPERS = frozenset("""
    as_expression await_expression jsx_expression non_null_expression parenthesized_expression
    satisfies_expression type_assertion
""".split())  # fmt: skip

_DEFINITIONS = FUNCTIONS | {"class", "class_declaration", "abstract_class_declaration"}
_NAMESPACES = {"internal_module", "module", "enum_declaration"}
_TYPES = {"type_annotation", "type_arguments", "type_alias_declaration", "interface_declaration"}
_TELLING = re.compile(rb"(?<![A-Za-z0-9])(?:[0-9]|[A-Z]{2}|null|undefined|Infinity|import)")


class Module:
    def __init__(self, root: Node, source: bytes) -> None:
        self.root = root
        self.source = source
        self.claimed: set[Hashable] = set()
        self.parents: dict[Node, Node] = {}
        """Every node that could hold a figure, outer ones first."""
        telling = [found.start() for found in _TELLING.finditer(source)] + [len(source)]
        stack = [(root, root, 0)]
        while stack:
            node, parent, depth = stack.pop()
            if depth > MAX_SYNTAX_DEPTH:
                raise SourceError(TOO_DEEP, node.start_point.row + 1)
            self.parents[node] = parent
            stack += (
                (child, node, depth + 1)
                for child in reversed(node.named_children)
                if telling[bisect_left(telling, child.start_byte)] < child.end_byte
                and child.type not in _TYPES
            )

    def text(self, node: Node | None) -> str:
        return self.source[node.start_byte : node.end_byte].decode(errors="replace") if node else ""

    def string(self, node: Node | None) -> str | None:
        is_plain = node and node.type == "template_string" and "${" not in self.text(node)
        return self.text(node)[1:-1] if node and (node.type == "string" or is_plain) else None

    def key(self, node: Node | None) -> str:
        """A name, or a string that can stand in an address."""
        if node and node.type.endswith(("identifier", "identifier_pattern")):
            return self.text(node)
        text = self.string(node) or ""
        return text if address.KEY.fullmatch(text) else ""

    def operator(self, node: Node) -> str:
        return self.text(node.child_by_field_name("operator"))

    def ancestors(self, node: Node) -> Iterator[Node]:
        while node != self.root:
            node = self.parents[node]
            yield node

    def function_around(self, node: Node) -> Node | None:
        return next((each for each in self.ancestors(node) if each.type in FUNCTIONS), None)

    def scope(self, node: Node) -> list[str]:
        """The named things around a node. A function without a name takes the one it is given."""
        names = []
        ancestors = list(self.ancestors(node))
        in_function = [each.type in FUNCTIONS for each in ancestors]
        for index, each in enumerate(ancestors):
            holder = self.parents[each]
            if each.type in _DEFINITIONS | _NAMESPACES:
                is_given = holder.type in ("variable_declarator", "pair", "assignment_expression")
                given = self.name_of(holder) if is_given or holder.type in FIELDS else ""
                names.append(self.name_of(each) if given in ("", "exports") else given)
            elif each.type == "variable_declarator" or each.type in FIELDS:
                is_counted = index and ancestors[index - 1].type in _DEFINITIONS
                if not is_counted and not any(in_function[index:]):
                    names.append(self.name_of(each))
        return [name for name in reversed(names) if name]

    def name_of(self, node: Node) -> str:
        """The name that a declaration, a pair or an assignment gives."""
        for field in ("name", "property", "key", "left", "pattern"):
            if target := node.child_by_field_name(field):
                inner = target.child_by_field_name("property") or target.child_by_field_name(
                    "index"
                )
                return self.key(inner or target)
        return ""

    def inline(self, node: Node, subject: str) -> str:
        return address.inline(self.scope(node), subject)


def operands(node: Node | None) -> list[Node]:
    return [each for each in node.named_children if each.type != "comment"] if node else []


def arguments(call: Node) -> list[Node]:
    given = call.child_by_field_name("arguments")
    return operands(given) if given and given.type == "arguments" else []


def function_of(call: Node) -> Node | None:
    return call.child_by_field_name("function") or call.child_by_field_name("constructor")


def receiver_of(call: Node) -> Node | None:
    function = function_of(call)
    return function and function.child_by_field_name("object")


def sides(node: Node) -> tuple[Node, Node]:
    left, *_, right = operands(node)
    return left, right


def unwrapped(node: Node) -> Node:
    while node.type in WRAPPERS and (inner := operands(node)):
        node = inner[-1 if node.type == "type_assertion" else 0]
    return node
