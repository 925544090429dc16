"""What a variable may hold, on the way from an input to a column."""

from dataclasses import dataclass

from pytest_limits.defects.stored.fields import Field
from pytest_limits.resolve.link.names import Target


@dataclass(frozen=True)
class Bag:
    """A checked input, or a mapping or an object that holds some of one."""

    items: dict[str, "Value"]
    is_schema: bool = False
    """Whether it is the zod schema itself, and not yet what that lets through."""
    made_by: Target | None = None
    """The class of a form or a serializer."""


@dataclass(frozen=True)
class ModelRow:
    """A class of the project, a query on it, or one of its objects."""

    model: Target


Value = Field | Bag | ModelRow | None

# The ways from an input to its fields, and from a field to its text.
_OF_A_BAG = frozenset("body cleaned_data copy data dict input model_dump validated_data".split())
_OF_A_TEXT = frozenset("data lower strip toLowerCase trim upper".split())


def part_of(value: Value, name: str) -> Value:
    match value:
        case Bag(items):
            return items.get(name, value if name in _OF_A_BAG else None)
        case Field():
            return value if name in _OF_A_TEXT else None
    return None


def items_in(value: Value) -> dict[str, Value]:
    return value.items if isinstance(value, Bag) and not value.is_schema else {}


def carries_text(value: Value) -> bool:
    return isinstance(value, Field) or any(map(carries_text, items_in(value).values()))
