"""Translate TypeScript's statements, functions, classes and variables, and so a whole file."""

import ast
from collections.abc import Iterator
from itertools import chain
from typing import Any

from tree_sitter import Node

from pytest_limits.scan.readers.typescript import imports
from pytest_limits.scan.readers.typescript.expressions import LOAD, STORE, Expressions, stored
from pytest_limits.scan.readers.typescript.nodes import has_token, operands, placed
from pytest_limits.scan.sites.syntax import Notes, with_notes

_TYPES = frozenset("""
    abstract_method_signature ambient_declaration function_signature index_signature
    interface_declaration method_signature type_alias_declaration
""".split())  # fmt: skip
_BLOCKS = frozenset("""
    else_clause expression_statement finally_clause labeled_statement program statement_block
""".split())  # fmt: skip
_FIELDS = ("public_field_definition", "field_definition")


class Statements(Expressions):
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
            yield from self.body(node, "initializer")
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

    def function(self, node: Node) -> ast.AST:
        field = node.child_by_field_name
        name, body = self.name(field("name")), field("body")
        made = ast.FunctionDef(name, self.parameters(node), [], self.decorators(node), None, None)
        if body and body.type != "statement_block":
            made.body = [placed(ast.Return(self.expression(body)), body)]
            return with_notes(made, Notes(is_lambda=True))
        made.body = self.block(body)
        return made

    on_arrow_function = on_function_expression = on_function_declaration = function
    on_generator_function = on_generator_function_declaration = function
    on_method_definition = on_class_static_block = function

    def decorators(self, node: Node) -> list[Any]:
        """With a computed name, which is evaluated at the same time."""
        marks = (child for child in node.children if child.type == "decorator")
        name = node.child_by_field_name("name")
        computed = [name] if name and name.type == "computed_property_name" else []
        return [made for mark in (*marks, *computed) for made in self.parts(mark)]

    def parameters(self, function: Node) -> ast.arguments:
        """All go in as positional. A pattern's names go in as keyword-only."""
        made = ast.arguments([], [], None, [], [], None, [])
        lone = function.child_by_field_name("parameter")
        for node in [lone] if lone else operands(function.child_by_field_name("parameters")):
            field = node.child_by_field_name
            pattern = field("pattern") or field("left") or node
            default = field("value") or field("right")
            if pattern.type == "this":
                continue
            name = self.text(pattern) if pattern.type == "identifier" else "_"
            marks = self.decorators(node)
            # A decorator such as `@Body()` can make a framework enforce the type.
            annotation = placed(ast.Set(marks + self.types_of(node)), node) if marks else None
            made.args.append(placed(ast.arg(name, annotation), node))
            made.defaults.append(default and self.expression(default))  # type: ignore[arg-type]
            defaults = list(self.defaults_in(pattern))
            plain = (
                (name, None) for name, key in self.keys_in(pattern) if key not in dict(defaults)
            )
            for inner, value in (*defaults, *plain):
                made.kwonlyargs.append(placed(ast.arg(inner), node))
                made.kw_defaults.append(value)
        return made

    def types_of(self, parameter: Node) -> list[Any]:
        """The names in its type: ``Team`` for ``Team[] | null``."""
        nodes = list(filter(None, [parameter.child_by_field_name("type")]))
        for node in nodes:
            nodes += node.named_children
        names = (node for node in nodes if node.type == "type_identifier")
        return [placed(ast.Name(self.text(name), LOAD), name) for name in names]

    def defaults_in(self, pattern: Node) -> Iterator[tuple[str, Any]]:
        """Each default in ``{ retries = 3, pageSize: n = 30 }``, under the key that sets it."""
        stack = [(pattern, "")]
        while stack:
            node, key = stack.pop()
            field = node.child_by_field_name
            if (left := field("left")) and (right := field("right")):
                name = key or (self.text(left) if not left.named_child_count else "_")
                yield name, self.expression(right)
                stack.append((left, ""))
            elif node.type == "pair_pattern" and (value := field("value")):
                stack.append((value, self.name(field("key"))))
            elif node.type.endswith("pattern"):
                stack += ((child, "") for child in reversed(operands(node)))

    def keys_in(self, pattern: Node) -> Iterator[tuple[str, str]]:
        """Each variable of ``{ rows, size: n = 5 }``, with its key."""
        for node in operands(pattern) if pattern.type == "object_pattern" else ():
            target = node.child_by_field_name("value") or node
            name = self.name(target.child_by_field_name("left") or target)
            if name:
                yield name, self.name(node.child_by_field_name("key")) or name

    def on_class(self, node: Node) -> ast.AST:
        heritage = next((child for child in node.children if child.type == "class_heritage"), None)
        extended = operands(heritage)[:1]
        if extended and extended[0].type.endswith("_clause"):
            extended = operands(extended[0])[:1] if extended[0].type == "extends_clause" else []
        bases = list(map(self.expression, extended))
        name, body = self.field_text(node, "name"), node.child_by_field_name("body")
        return ast.ClassDef(name, bases, [], self.members(body), self.decorators(node))

    on_class_declaration = on_abstract_class_declaration = on_class

    def members(self, body: Node | None) -> list[Any]:
        made: list[Any] = []
        waiting: list[Any] = []
        for node in operands(body):
            if node.type == "decorator":
                waiting += self.parts(node)
            elif node.type in _FIELDS:
                made += self.member(node)
            elif isinstance(method := self.expression(node), ast.FunctionDef):
                method.decorator_list += waiting
                made.append(method)
                waiting = []
        return made

    def member(self, node: Node) -> Iterator[Any]:
        """A static field is a class's constant, and any other is like a dataclass's."""
        field = node.child_by_field_name
        name, written = self.name(field("name") or field("property")), field("value")
        target = placed(ast.Name(name or "_", STORE), node)
        for mark in self.decorators(node):
            yield placed(ast.Assign([target], mark), node)
        value = written and self.expression(written, name)
        if isinstance(value, ast.FunctionDef | ast.ClassDef):
            yield value
        elif value and has_token(node, "static"):
            yield placed(ast.Assign([target], value), node)
        elif value:
            yield placed(ast.AnnAssign(target, placed(ast.Name("", LOAD), node), value, 1), node)

    def on_enum_declaration(self, node: Node) -> ast.AST:
        body = list(chain.from_iterable(map(self.bind, operands(node.child_by_field_name("body")))))
        name = self.field_text(node, "name")
        return ast.ClassDef(name, [placed(ast.Name("Enum", LOAD), node)], [], body, [])

    def on_internal_module(self, node: Node) -> ast.AST:
        name = self.name(node.child_by_field_name("name")).rpartition(".")[2]
        return ast.ClassDef(name, [], [], self.body(node), [])

    on_module = on_internal_module

    def bind(self, node: Node, keyword: str = "const") -> Iterator[Any]:
        """One variable of a declaration."""
        pattern, written = node.child_by_field_name("name"), node.child_by_field_name("value")
        if not pattern or not written:
            return
        if pattern.type.endswith("pattern"):
            source = self.expression(written)
            for name, default in self.defaults_in(pattern):
                given = ast.NamedExpr(placed(ast.Name(name, STORE), pattern), default)
                with_notes(given, Notes(default_in=source))
                yield placed(ast.Expr(placed(given, pattern)), pattern)
            unpacked = placed(ast.Tuple([], STORE), pattern)
            assignment = ast.Assign([unpacked], source)
            yield placed(with_notes(assignment, Notes(unpacks=tuple(self.keys_in(pattern)))), node)
            return
        value = self.expression(written, self.name(pattern) or "_")
        if isinstance(value, ast.FunctionDef | ast.ClassDef):
            yield value
        else:
            target = placed(ast.Name(self.name(pattern) or "_", STORE), pattern)
            notes = Notes(is_variable=keyword != "const" and not target.id.isupper())
            yield placed(with_notes(ast.Assign([target], value), notes), node)
