"""Translate TypeScript's statements, and so a whole file."""

import ast
from collections.abc import Iterator
from itertools import chain
from typing import Any

from tree_sitter import Node

from pytest_limits.scan.readers.typescript import imports
from pytest_limits.scan.readers.typescript.definitions import Declarations
from pytest_limits.scan.readers.typescript.expressions import stored
from pytest_limits.scan.readers.typescript.nodes import has_token, operands, placed
from pytest_limits.scan.sites.notes import Notes, with_notes

_TYPES = frozenset("""
    abstract_method_signature ambient_declaration function_signature index_signature
    interface_declaration method_signature type_alias_declaration
""".split())  # fmt: skip
_BLOCKS = frozenset("""
    else_clause expression_statement finally_clause labeled_statement program statement_block
""".split())  # fmt: skip


class Statements(Declarations):
    def module(self, root: Node) -> ast.Module:
        return ast.Module(self.block(root), [])

    def block(self, node: Node | None) -> list[Any]:
        return list(self.statements(node)) if node else []

    def statements(self, node: Node) -> Iterator[Any]:
        if node.type in _BLOCKS:
            for child in operands(node):
                yield from self.statements(child)
        elif node.type in ("lexical_declaration", "variable_declaration", "using_declaration"):
            for child in operands(node):
                required = imports.required(self, child)
                yield from [required] if required else self.bind(child, node.children[0].type)
        elif node.type in ("import_statement", "export_statement"):
            yield from self.imports_and_exports(node)
        elif node.type == "for_statement":
            yield from self.block(node.child_by_field_name("initializer"))
            yield self.expression(node)
        elif node.type not in _TYPES:
            made = self.expression(node)
            yield placed(ast.Expr(made), node) if isinstance(made, ast.expr) else made

    def imports_and_exports(self, node: Node) -> Iterator[Any]:
        yield from imports.imported(self, node)
        exported = node.child_by_field_name("declaration") or node.child_by_field_name("value")
        if not exported and has_token(node, "="):
            exported = operands(node)[-1]
        for made in self.block(exported):
            if isinstance(made, ast.FunctionDef | ast.ClassDef):
                made.decorator_list += self.decorators(node)
                if made.name and has_token(node, "default"):
                    names = [ast.alias(made.name, "default")]
                    yield placed(ast.ImportFrom(imports.SAME_FILE, names, 0), node)
            yield made

    def body(self, node: Node, name: str = "body") -> list[Any]:
        return self.block(node.child_by_field_name(name))

    def on_if_statement(self, node: Node) -> ast.AST:
        branches = self.body(node, "consequence"), self.body(node, "alternative")
        return ast.If(self.field(node, "condition"), *branches)

    def on_while_statement(self, node: Node) -> ast.AST:
        return ast.While(self.field(node, "condition"), self.body(node), [])

    on_do_statement = on_while_statement

    def on_for_statement(self, node: Node) -> ast.AST:
        tests = [test.value for test in self.body(node, "condition") if type(test) is ast.Expr]
        test = tests[0] if tests else placed(ast.Constant(True), node)
        loop = ast.While(test, [*self.body(node), *self.body(node, "increment")], [])
        return with_notes(loop, Notes(is_counting_loop=True))

    def on_for_in_statement(self, node: Node) -> ast.AST:
        target = stored(self.field(node, "left"))
        return ast.For(target, self.field(node, "right"), self.body(node), [])

    def on_try_statement(self, node: Node) -> ast.AST:
        handler = node.child_by_field_name("handler")
        caught = [self.expression(handler)] if handler else []
        return ast.Try(self.body(node), caught, [], self.body(node, "finalizer"))

    def on_catch_clause(self, node: Node) -> ast.AST:
        return ast.ExceptHandler(self.field(node, "parameter"), None, self.body(node))

    def on_switch_statement(self, node: Node) -> ast.AST:
        cases = []
        for case in operands(node.child_by_field_name("body")):
            pattern = placed(ast.MatchValue(self.field(case, "value")), case)
            body = list(chain.from_iterable(map(self.block, case.children_by_field_name("body"))))
            cases.append(ast.match_case(pattern, None, body))
        return ast.Match(self.field(node, "value"), cases)

    def on_return_statement(self, node: Node) -> ast.AST:
        return ast.Return(next(iter(self.parts(node)), None))

    def on_throw_statement(self, node: Node) -> ast.AST:
        return ast.Raise(next(iter(self.parts(node)), None), None)

    def on_break_statement(self, node: Node) -> ast.AST:
        return ast.Break()

    def on_continue_statement(self, node: Node) -> ast.AST:
        return ast.Continue()

    def on_statement_block(self, node: Node) -> ast.AST:
        """One that stands where no other method looks for it, as after ``with``."""
        return ast.With([], self.block(node))
