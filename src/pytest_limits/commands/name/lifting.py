"""Rewrite a figure as a module constant with libcst. Every other byte stays as it was."""

import ast
import codecs
from collections.abc import Sequence, Set

import libcst as cst
from libcst.metadata import MetadataWrapper, PositionProvider

from pytest_limits.commands.name.liftable import constant_line, liftable
from pytest_limits.errors import LimitsError
from pytest_limits.scan.readers.python.native import parse_text
from pytest_limits.scan.readers.python.parsing import parse
from pytest_limits.scan.readers.python.reader import DIALECT
from pytest_limits.scan.sites.site import Position
from pytest_limits.scan.sites.tree import Tree


def lifted(source: bytes, positions: Set[Position], name: str) -> bytes:
    """``positions`` are those of the numbers to replace."""
    root, text = parse(source, isolated=True)
    tree = Tree(root, text.encode(errors="replace"), DIALECT)
    nodes, place = liftable(tree, positions, name)
    try:
        wrapper = MetadataWrapper(cst.parse_module(source))
        if wrapper.module.bytes != source:
            raise LimitsError("libcst cannot reproduce this file byte for byte")
        replacer = _Replacer(tree, nodes, name)
        rewritten = wrapper.visit(replacer)
    except (cst.ParserSyntaxError, cst.CSTValidationError, RecursionError):
        raise LimitsError("libcst cannot read this file") from None
    if len(replacer.replaced) < len(nodes):
        raise LimitsError("its number is not an expression of its own")
    value = rewritten.code_for_node(replacer.replaced[0])
    value = f"({value})" if "\n" in value else value
    line, blank_before, blank_after = constant_line(tree, place)
    newline = rewritten.default_newline
    text = f"{newline * blank_before}{name} = {value}{newline * (1 + blank_after)}"
    bom = codecs.BOM_UTF8 if source.startswith(codecs.BOM_UTF8) else b""
    lines = rewritten.bytes.removeprefix(bom).splitlines(keepends=True)
    lines.insert(line, text.encode(rewritten.encoding.removesuffix("-sig")))
    return bom + b"".join(lines)


class _Replacer(cst.CSTTransformer):
    METADATA_DEPENDENCIES = (PositionProvider,)

    def __init__(self, tree: Tree, nodes: Sequence[ast.expr], name: str) -> None:
        self.lines, self.dump = tree.source.split(b"\n"), ast.dump(nodes[0])
        self.extents, self.name = list(map(_extent, nodes)), name
        self.replaced: list[cst.CSTNode] = []

    def visit_FormattedStringExpression(self, node: cst.FormattedStringExpression) -> bool:
        return not node.equal  # f"{rows[:5]=}" prints its own source.

    def on_leave(self, original: cst.CSTNode, updated: cst.CSTNode) -> cst.CSTNode:  # type: ignore[override]
        if not isinstance(original, cst.BaseExpression) or not self._is_placed(original):
            return updated
        bare = original.with_changes(lpar=(), rpar=())
        if ast.dump(_expression(bare)) != self.dump:
            return updated
        self.replaced.append(original if isinstance(original, cst.Tuple) else bare)
        if isinstance(original, cst.Tuple):
            return cst.Name(self.name)
        if not original.lpar and self._touches_a_keyword(original):
            return cst.Name(self.name, [cst.LeftParen()], [cst.RightParen()])
        return cst.Name(self.name, original.lpar, original.rpar)

    def _touches_a_keyword(self, node: cst.CSTNode) -> bool:
        """A number can, as in ``9000and b``. A name cannot."""
        end = self.get_metadata(PositionProvider, node).end
        return self.lines[end.line - 1].decode()[end.column :][:1].isalpha()

    def _is_placed(self, node: cst.CSTNode) -> bool:
        """Inside a formatted string, a figure's place is the whole string."""
        start = self.get_metadata(PositionProvider, node).start
        before = self.lines[start.line - 1].decode()[: start.column]
        position = (start.line, len(before.encode()))
        return any(first <= position < last for first, last in self.extents)


def _extent(node: ast.expr) -> tuple[Position, Position]:
    return (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)


def _expression(node: cst.CSTNode) -> ast.AST:
    code = cst.Module([]).code_for_node(node)
    try:
        return parse_text(f"({code}\n)").body[0].value  # type: ignore[attr-defined, no-any-return]
    except SyntaxError:
        return ast.Pass()
