"""The types of the inventory's values. Each takes the spellings that people use."""

import re
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, WithJsonSchema

from pytest_limits.errors import FigureError
from pytest_limits.figures import formula
from pytest_limits.figures.address import normalised, split
from pytest_limits.figures.names import words_of
from pytest_limits.figures.shapes import SHAPES
from pytest_limits.figures.value import identity

# In `reads`, this sets a setting apart from the address of a constant.
SETTING_MARK = "$"
# With the name of an [unswept] entry, this serves as its address.
UNSWEPT = "unswept."

_PLACEHOLDER = re.compile(
    r"(?is)\W*+(?:(?:todo|to-do|fixme|tbd|tba|xxx+|wip)\b.*"
    r"|(?:n/?a|none|no reason|null|placeholder|reason|to do|unknown|why)\W*)?"
)


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def as_text(value: Any) -> Any:
    if isinstance(value, Decimal):
        return str(float(value) if value.is_infinite() else value)
    return str(value) if type(value) is int else value


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _figure(text: str) -> str:
    try:
        identity(text)
    except FigureError as error:
        raise ValueError(str(error)) from None
    return text.strip()


def _address(text: str) -> str:
    address = normalised(text)
    if not all(split(address)):
        raise ValueError("an address is a path, a colon and a symbol, such as src/a.py:MAX_ROWS")
    return address


def as_reason(text: str) -> str:
    """Empty for a placeholder, such as "TODO: ask" or "n/a"."""
    return "" if _PLACEHOLDER.fullmatch(text.strip()) else text


def _operand(text: str) -> str:
    return text if text.startswith(UNSWEPT) else _address(text)


def _side(text: str) -> str:
    """An address, or arithmetic on addresses in braces."""
    if not formula.is_formula(text):
        return _operand(text)
    try:
        formula.parsed(text)
    except FigureError as error:
        raise ValueError(str(error)) from None
    return formula.renamed(text.strip(), lambda operand: _operand(operand.strip()))


def _case(text: str) -> str:
    label, _, figure = text.partition(": ")
    if not figure:
        raise ValueError('a case is a name, a colon and a figure, such as "free: 3"')
    return f"{label}: {_figure(figure)}"


def _read(text: str) -> str:
    if text.startswith(SETTING_MARK):
        return text
    address, has_value, value = text.partition(" = ")
    return _address(address) + (f" = {_figure(value)}" if has_value else "")


def _test(text: str) -> str:
    path, _, name = text.partition("::")
    if not (path.endswith(".py") and name):
        raise ValueError("a test is written as in tests/test_upload.py::test_too_large")
    return text


def _file_pattern(text: str) -> str:
    """In gitignore syntax a backslash escapes punctuation. Anywhere else it separates folders."""
    return re.sub(r"\\(?=[\w.]|$)|[\b\t\n\f\r]", lambda backslash: normalised(backslash[0]), text)


def _word(text: str) -> str:
    if not words_of(text) or not re.fullmatch(r"[\w$ -]+", text):
        raise ValueError(f"{text!r} is no word of a name, such as seats. It takes no wildcard")
    return text


def _shape_or_pattern(text: str) -> str:
    if ":" in text or "*" in text:
        return normalised(text)
    if text.lower() not in SHAPES:
        raise ValueError(f"{text!r} is neither an address pattern nor one of {', '.join(SHAPES)}")
    return text.lower()


_SCALAR = {"type": ["string", "number"]}
_LIST = {"type": "array", "items": _SCALAR, "minItems": 1}
_ONE_OR_MANY = WithJsonSchema({"anyOf": [_SCALAR, _LIST]})

ANY_CASE = BeforeValidator(_lowered)
Text = Annotated[str, StringConstraints(strip_whitespace=True)]
TextOrNumber = Annotated[Text, BeforeValidator(as_text), WithJsonSchema(_SCALAR)]
Texts = Annotated[list[TextOrNumber], BeforeValidator(_as_list), _ONE_OR_MANY]
Case = Annotated[Text, AfterValidator(_case)]
Word = Annotated[Text, AfterValidator(_word)]
Address = Annotated[str, AfterValidator(_address)]
AddressPattern = Annotated[str, AfterValidator(normalised)]
RuleSide = Annotated[str, AfterValidator(_side)]
Dependency = Annotated[Text, AfterValidator(_read)]
RelativePath = Annotated[str, AfterValidator(normalised), Field(min_length=1)]
FilePattern = Annotated[str, AfterValidator(_file_pattern)]
ShapeOrPattern = Annotated[str, AfterValidator(_shape_or_pattern)]
_Figure = Annotated[str, BeforeValidator(as_text), AfterValidator(_figure)]
Subjects = Annotated[list[_Figure], BeforeValidator(_as_list), _ONE_OR_MANY]
Sides = Annotated[list[Literal["above", "below"]], BeforeValidator(_as_list), _ONE_OR_MANY]
Figures = Annotated[list[_Figure], BeforeValidator(_as_list), Field(min_length=1), _ONE_OR_MANY]
Test = Annotated[str, AfterValidator(_test)]
