"""Read syntax newer than the running Python: libcst lowers it, on the same lines, for ``ast``.

libcst can crash the process on deeply nested code, so the sweep uses it only in a worker.
"""

import ast
from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

import libcst as cst

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.python.native import parse_text

# A formatted string is lowered to a call of this name, and restored once it is parsed.
_JOINED = "__joined_string__"

_code = cst.Module([]).code_for_node


def parse_newer(text: str, refusal: SourceError) -> tuple[ast.Module, str]:
    """Raises ``refusal``, which is ast's own, unless libcst gets further than ast did."""
    try:
        lowered = cst.parse_module(text).visit(_Lower()).code
        return _Restore().visit(parse_text(lowered)), lowered
    except cst.ParserSyntaxError as error:
        # libcst often names the line after the faulty one.
        if error.raw_line > refusal.line + 1:
            raise SourceError("syntax error here or just above", error.raw_line) from None
        raise refusal from None
    except SyntaxError as error:
        raise SourceError(f"syntax error: {error.msg}", error.lineno or 0) from None
    except (cst.CSTValidationError, cst.CSTLogicError, RecursionError):
        raise refusal from None


class _Lower(cst.CSTTransformer):
    def _without_type_parameters(self, original_node: Any, updated_node: Any) -> Any:
        if updated_node.type_parameters is None:
            return updated_node
        space = _line_breaks(_code(updated_node.type_parameters).count("\n"))
        return updated_node.with_changes(type_parameters=None, whitespace_after_name=space)

    def leave_TypeAlias(self, _: object, node: cst.TypeAlias) -> cst.Assign:
        lost = _code(node).count("\n") - _code(node.value).count("\n")
        target = cst.AssignTarget(node.name, whitespace_before_equal=_line_breaks(lost))
        return cst.Assign([target], node.value, node.semicolon)

    def _bracketed(self, original_node: Any, updated_node: Any) -> Any:
        """``except A, B:`` becomes ``except (A, B):``."""
        if isinstance(updated_node.type, cst.Tuple) and not updated_node.type.lpar:
            return updated_node.with_changes(type=cst.Tuple(updated_node.type.elements))
        return updated_node

    def leave_LazyImport(self, _: object, node: cst.LazyImport) -> cst.Import:
        return cst.Import(node.names, node.semicolon, node.whitespace_after_import)

    def leave_LazyImportFrom(self, _: object, node: cst.LazyImportFrom) -> cst.ImportFrom:
        kept = {field.name: getattr(node, field.name) for field in fields(cst.ImportFrom)}
        return cst.ImportFrom(**kept)

    def _unstarred(self, original_node: Any, updated_node: Any) -> Any:
        """``[*a for a in b]`` becomes ``[a for a in b]``."""
        is_starred = isinstance(updated_node.elt, cst.StarredElement)
        return updated_node.with_changes(elt=updated_node.elt.value) if is_starred else updated_node

    leave_FunctionDef = leave_ClassDef = _without_type_parameters
    leave_ExceptHandler = leave_ExceptStarHandler = _bracketed
    leave_ListComp = leave_SetComp = leave_GeneratorExp = _unstarred

    def leave_StarredDictComp(self, _: object, node: cst.StarredDictComp) -> cst.SetComp:
        return cst.SetComp(node.value, node.for_in, node.lbrace, node.rbrace, node.lpar, node.rpar)

    def on_visit(self, node: cst.CSTNode) -> bool:
        return not _is_formatted(node)

    def on_leave(self, original: cst.CSTNode, node: cst.CSTNode) -> cst.CSTNode:  # type: ignore[override]
        if not _is_formatted(original):
            return super().on_leave(original, node)  # type: ignore[return-value]
        assert isinstance(original, cst.BaseExpression)
        bare = original.with_changes(lpar=(), rpar=())
        call = f"{_JOINED}({''.join(self._pieces(bare))})"
        # Whatever line breaks the pieces did not account for go just before the bracket.
        missing = _code(bare).count("\n") - call.count("\n")
        lowered = cst.parse_expression(call[:-1] + "\n" * missing + ")")
        return lowered.with_changes(lpar=original.lpar, rpar=original.rpar)

    def _pieces(self, node: cst.CSTNode, prefix: str = "", quote: str = "") -> Iterator[str]:
        """Text gains a space, which _Restore drops, so that a last quote cannot end it early."""
        match node:
            case cst.ConcatenatedString():
                yield from self._pieces(node.left)
                yield _code(node.whitespace_between)
                yield from self._pieces(node.right)
            case cst.SimpleString():
                yield f'{node.value} " ",'
            case cst.FormattedString() | cst.TemplatedString():
                raw = "r" if "r" in node.prefix.lower() else ""
                for part in node.parts:
                    yield from self._pieces(part, raw, node.end)
            case cst.FormattedStringText() | cst.TemplatedStringText():
                text = node.value.replace("{{", "{").replace("}}", "}")
                yield f"{prefix}{quote}{text} {quote},"
            case cst.FormattedStringExpression() | cst.TemplatedStringExpression():
                lowered = node.expression.visit(self)
                assert isinstance(lowered, cst.CSTNode)
                before = _code(node.whitespace_before_expression)
                yield f"[({before}{_code(lowered)}{_code(node.whitespace_after_expression)}),"
                for part in node.format_spec or ():
                    yield from self._pieces(part, prefix, '"""')
                yield "],"


def _is_formatted(node: cst.CSTNode) -> bool:
    while isinstance(node, cst.ConcatenatedString) and not _is_formatted(node.left):
        node = node.right
    return isinstance(node, cst.FormattedString | cst.TemplatedString | cst.ConcatenatedString)


def _line_breaks(count: int) -> cst.SimpleWhitespace:
    return cst.SimpleWhitespace(" \\\n" * count + " ")


class _Restore(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        is_lowered = isinstance(node.func, ast.Name) and node.func.id == _JOINED
        return _joined(node.args, node) if is_lowered else node


def _joined(pieces: Sequence[ast.expr], origin: ast.expr) -> ast.JoinedStr:
    values: list[ast.expr] = []
    for piece in pieces:
        if isinstance(piece, ast.List):
            value, *spec = piece.elts
            formatted = ast.FormattedValue(value, -1, _joined(spec, piece) if spec else None)
            values.append(ast.copy_location(formatted, piece))
        elif isinstance(piece, ast.Constant) and isinstance(piece.value, str):
            text = piece.value.removesuffix(" ")
            if values and isinstance(last := values[-1], ast.Constant):
                last.value = f"{last.value!s}{text}"
            elif text:
                values.append(ast.copy_location(ast.Constant(text), piece))
    return ast.copy_location(ast.JoinedStr(values), origin)
