"""Terraform. A value's keys are those that Terraform addresses it by."""

import re
from collections.abc import Iterator

import tree_sitter
import tree_sitter_hcl

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.config.settings import (
    MAX_NESTING,
    TOO_DEEP,
    Budget,
    InvalidSyntaxError,
    KeyValues,
    Node,
    Setting,
    settings_in,
)
from pytest_limits.scan.readers.config.syntax_trees import parse, written
from pytest_limits.scan.readers.config.templating import masked
from pytest_limits.scan.readers.texts import Scalar

_AS_REFERRED_TO = {
    "resource": "",
    "variable": "var",
    "locals": "local",
    "dynamic": "",
    "content": "",
}
_WRAPPERS = ("expression", "collection_value", "template_expr", "literal_value")
_MORE_THAN_ONE = re.compile(r"\b(?:[2-9]|\d\d)")
_COLLECTIONS = ("object", "tuple")


def settings(file: Scalar, budget: Budget) -> Iterator[Setting]:
    root = parse(file.text, tree_sitter_hcl.language)
    if root.has_error:
        root = parse(masked(file.text), tree_sitter_hcl.language)
    if root.has_error:
        while faulty := next((child for child in root.children if child.has_error), None):
            root = faulty
        raise InvalidSyntaxError("not valid Terraform", root.start_point[0] + 1)
    return settings_in([_Tree(file).table(root, 0)], budget)


class _Tree:
    def __init__(self, file: Scalar) -> None:
        self._file = file

    def table(self, parent: tree_sitter.Node, depth: int) -> KeyValues:
        """Of a file, a block or an object."""
        body = next((child for child in parent.named_children if child.type == "body"), parent)
        pairs = []
        for item in body.named_children:
            if item.type == "block":
                pairs.append(self._block(item, _deeper(item, depth)))
            elif item.type in ("attribute", "object_elem"):
                key, *_, value = _operands(item)
                # `count = var.on ? 1 : 0` only says whether there is such a thing at all.
                name = self._name(key)
                if name != "count" or _MORE_THAN_ONE.search(written(value, self._file).text):
                    pairs.append((name, self._value(value, _deeper(item, depth))))
        return KeyValues(pairs)

    def _name(self, node: tree_sitter.Node) -> str:
        return written(node, self._file).unquoted().text

    def _block(self, block: tree_sitter.Node, depth: int) -> tuple[str, Node]:
        """One with no labels can be repeated, and so goes by its name, like an item of a list."""
        heading = (
            part for part in block.named_children if part.type in ("identifier", "string_lit")
        )
        kind, *labels = map(self._name, heading)
        body = self.table(block, depth)
        node: Node = body if labels or kind == "locals" else [body]
        for label in reversed(labels):
            node = KeyValues([(label, node)])
        return _AS_REFERRED_TO.get(kind, kind), node

    def _value(self, node: tree_sitter.Node, depth: int) -> Node:
        while node.type in _WRAPPERS and len(inner := _operands(node)) == 1:
            node = inner[0]
        if node.type == "object":
            return self.table(node, depth)
        if node.type == "tuple":
            items = (item for item in node.named_children if item.type == "expression")
            return [self._value(item, _deeper(node, depth)) for item in items]
        if node.type == "heredoc_template":
            text = written(node, self._file)
            return text.piece(text.text.find("\n") + 1, text.text.rfind("\n") + 1)
        # `merge(local.defaults, {timeout = 5})`: each table under its own keys, and then the rest.
        collections = list(_collections_in(node))
        rest = written(node, self._file).without(written(one, self._file) for one in collections)
        if not collections:
            return rest.unquoted()
        parts = (self._value(one, _deeper(node, depth)) for one in collections)
        return KeyValues([("", part) for part in (rest, *parts)])


def _operands(node: tree_sitter.Node) -> list[tree_sitter.Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _collections_in(expression: tree_sitter.Node) -> Iterator[tree_sitter.Node]:
    stack = [expression]
    while stack:
        if (node := stack.pop()).type in _COLLECTIONS:
            yield node
        else:
            stack += reversed(node.named_children)


def _deeper(node: tree_sitter.Node, depth: int) -> int:
    if depth >= MAX_NESTING:
        raise SourceError(TOO_DEEP, node.start_point[0] + 1)
    return depth + 1
