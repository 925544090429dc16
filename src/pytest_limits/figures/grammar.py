"""Read a figure's spelling back into its parts. docs/format.md gives the grammar."""

from functools import cache

from pytest_limits import lazy_re
from pytest_limits.errors import FigureError
from pytest_limits.figures import expression as nodes
from pytest_limits.figures.expression import PRECEDENCE, Expression, Name, Number, Part, Quantity
from pytest_limits.figures.units import DURATION_UNITS, QUANTITY

MAX_FIGURE_CHARS = 20_000
MAX_OPERATORS = 100

_DIGITS = r"[0-9](?:_?[0-9])*"
NUMBER = (
    r"(?:0[xX](?:_?[0-9a-fA-F])+|0[oO](?:_?[0-7])+|0[bB](?:_?[01])+"
    rf"|(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:[eE][-+]?{_DIGITS})?)"
)
_NOT_IN_NAMES = r"""\s\-+*/%&|^~<>=!,()\[\]{}"'"""
_TOKEN = lazy_re.compile(rf"""(?x)\s*(?:
      (?P<number>{NUMBER})(?![\w.])
    | (?P<keyword>if|else)(?![^{_NOT_IN_NAMES}])
    | (?P<name>\.\.\.|[^{_NOT_IN_NAMES}0-9.][^{_NOT_IN_NAMES}]*)
    | (?P<sign>\*\*|//|<<|>>|[<>=!]=|[-+*/%&|^~<>=,()\[\]])
)""")
_LEAVES: dict[str | None, type[Number | Name]] = {"number": Number, "name": Name}
_QUANTITY = lazy_re.compile(rf"""\s*(["']?)({QUANTITY})\1""")
_GROUPED_DIGITS = lazy_re.compile(r"(?<![\w.])[0-9]+,[0-9]+")
_DOTTED_NAME = lazy_re.compile(r"(?!(?:if|else)$)[A-Za-z_][\w.]*")
_CLOSING = {"(": ")", "[": "]"}
_NESTING = {*PRECEDENCE, *_CLOSING, "~", "if"}


@cache
def parse(text: str) -> tuple[Part, ...]:
    if len(text) > MAX_FIGURE_CHARS:
        raise FigureError(f"the figure is longer than {MAX_FIGURE_CHARS:,} characters")
    if _DOTTED_NAME.fullmatch(text):  # Only a shortcut, for most of the distinct figures.
        return (Part("", Name(text)),)
    grouped = _GROUPED_DIGITS.search(text)
    if grouped and not set(text) & {"(", "["}:
        raise FigureError(
            f"the comma in {grouped[0]} could be a decimal comma or a thousands separator: "
            "write a decimal as 0.5, and a thousand as 1000 or 1_000"
        )
    return _Parser(text).figure()


def _tokens(text: str) -> list[Expression | str]:
    tokens: list[Expression | str] = []
    position, end = 0, len(text.rstrip())
    while position < end:
        token, quantity = _TOKEN.match(text, position), _QUANTITY.match(text, position)
        if quantity and (not token or quantity.end() > token.end()):
            tokens.append(Quantity(quantity[2]))
            position = quantity.end()
        elif token:
            tokens.append(_LEAVES.get(token.lastgroup, str)(token[0].strip()))
            position = token.end()
        else:
            raise FigureError(f"cannot read {text[position:].split()[0]!r}")
    return tokens


class _Parser:
    def __init__(self, text: str) -> None:
        # Reversed, so that the next token is the cheap one to take. "" marks the end.
        self.tokens = ["", "", *reversed(_tokens(text))]
        if sum(type(token) is str and token in _NESTING for token in self.tokens) > MAX_OPERATORS:
            raise FigureError(f"the figure has more than {MAX_OPERATORS} operators")

    def take(self, *signs: str) -> str:
        token = self.tokens[-1]
        if isinstance(token, str) and token in signs:
            self.tokens.pop()
            return token
        return ""

    def expect(self, sign: str) -> None:
        if not self.take(sign):
            raise self.unexpected(repr(sign))

    def unexpected(self, wanted: str) -> FigureError:
        token = self.tokens[-1]
        text = token.text if isinstance(token, Number | Name | Quantity) else token
        return FigureError(f"expected {wanted}, found {repr(text) if text else 'the end'}")

    def figure(self) -> tuple[Part, ...]:
        parts: list[Part] = []
        while not parts or self.take(","):
            parts.append(Part(self.take(*nodes.COMPARISONS) or self.keyword(), self.expression()))
        if self.tokens[-1] != "":
            raise self.unexpected("an operator or the end")
        if sum(not part.role for part in parts) > 1:
            raise FigureError('write a sequence as "(3, 30)", and two figures as ["3", "30"]')
        return tuple(parts)

    def keyword(self) -> str:
        name = self.tokens[-1]
        if isinstance(name, Name) and self.tokens[-2] == "=":
            del self.tokens[-2:]
            return name.text
        return ""

    def expression(self) -> Expression:
        first = self.arithmetic(0)
        if not self.take("if"):
            return first
        self.arithmetic(0)
        self.expect("else")
        return nodes.conditional(first, self.expression())

    def arithmetic(self, outer: int) -> Expression:
        sign = self.take("-", "+", "~")
        left = nodes.Unary(sign, self.arithmetic(PRECEDENCE["unary"])) if sign else self.atom()
        while isinstance(operator := self.tokens[-1], str) and PRECEDENCE.get(operator, 0) > outer:
            self.tokens.pop()
            own = PRECEDENCE["unary" if operator == "**" else operator]
            left = nodes.Binary(operator, left, self.arithmetic(own))
        return left

    def atom(self) -> Expression:
        if opening := self.take(*_CLOSING):
            return self.bracketed(opening)
        token = self.tokens[-1]
        if isinstance(token, str):
            raise self.unexpected("a number")
        self.tokens.pop()
        if token in (Name("timedelta"), Name("datetime.timedelta")) and self.take("("):
            return self.duration()
        return token

    def bracketed(self, opening: str) -> Expression:
        items = [self.expression()]
        is_series = opening == "["
        while self.take(","):
            is_series = True
            if self.tokens[-1] != _CLOSING[opening]:
                items.append(self.expression())
        self.expect(_CLOSING[opening])
        return nodes.Series(tuple(items)) if is_series else items[0]

    def duration(self) -> nodes.Duration:
        units: list[str] = []
        items: list[Expression] = []
        while not items or self.take(","):
            units.append(self.keyword())
            if units[-1] not in DURATION_UNITS:
                raise FigureError(f"timedelta takes {', '.join(DURATION_UNITS)}, by name")
            items.append(self.expression())
        self.expect(")")
        return nodes.Duration(tuple(units), tuple(items))
