"""The inventory's schema. The docstrings and descriptions here are what editors show."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictBool,
    StrictInt,
    StringConstraints,
    WithJsonSchema,
    field_validator,
    model_validator,
)

from pytest_limits.errors import FigureError
from pytest_limits.figures.address import normalised, split
from pytest_limits.figures.names import words_of
from pytest_limits.figures.shapes import SHAPES, Shape
from pytest_limits.figures.value import identity
from pytest_limits.repository.kinds import FileKind
from pytest_limits.resolve.site import Figure

FORMAT = 2  # NOT_A_LIMIT: the version of the stored format
EXCLUSIONS = "NOT_A_LIMIT"
# In `reads`, this sets a setting apart from the address of a constant.
SETTING_MARK = "$"
# With the name of an [unswept] entry, this serves as its address.
UNSWEPT = "unswept."
# What `was` says after a merge in which both sides changed an entry's words.
TWO_VERSIONS = "two versions, from a merge"


def _lowered(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def as_text(value: Any) -> Any:
    if isinstance(value, Decimal):
        return "inf" if value.is_infinite() else str(value)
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


def _side(text: str) -> str:
    return text if text.startswith(UNSWEPT) else _address(text)


def _read(text: str) -> str:
    address, is_valued, value = text.partition(" = ")
    if text.startswith(SETTING_MARK):
        return text
    return _address(address) + (f" = {_figure(value)}" if is_valued else "")


def _as_exclusion(value: Any) -> Any:
    if not isinstance(value, str | dict):
        raise ValueError("should be text in quotes")
    return {"why": value} if isinstance(value, str) else value


def _pattern(text: str) -> str:
    """In gitignore syntax a backslash escapes punctuation. Anywhere else it separates folders."""
    return re.sub(r"\\(?=[\w.]|$)|[\b\t\n\f\r]", lambda found: normalised(found[0]), text)


def _word(text: str) -> str:
    if not words_of(text) or not re.fullmatch(r"[\w$ -]+", text):
        raise ValueError(
            f"{text!r} is no word of a name. Write one such as seats, with no wildcard"
        )
    return text


def _shape_or_pattern(text: str) -> str:
    if ":" in text or "*" in text:
        return normalised(text)
    if text.lower() not in SHAPES:
        raise ValueError(f"{text!r} is neither an address pattern nor one of {', '.join(SHAPES)}")
    return text.lower()


_ANY_CASE = BeforeValidator(_lowered)
_SCALAR = {"type": ["string", "number"]}
_ONE_OR_MANY = WithJsonSchema(
    {"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR, "minItems": 1}]}
)
Address = Annotated[str, AfterValidator(_address)]
RelativePath = Annotated[str, AfterValidator(normalised), Field(min_length=1)]
Text = Annotated[str, StringConstraints(strip_whitespace=True)]
Word = Annotated[Text, AfterValidator(_word)]
Figures = Annotated[
    list[Annotated[str, BeforeValidator(as_text), AfterValidator(_figure)]],
    BeforeValidator(_as_list),
    Field(min_length=1),
    _ONE_OR_MANY,
]
Control = Literal["fixed", "operator", "user", "caller", "delegated"]
Effect = Literal["reject", "checkpoint", "excerpt", "admission", "clamp", "expire", "stop"]
Kind = Literal["domain", "preset", "protocol", "policy"]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Described(_Table):
    why: Text = Field(
        default="", description="The reason for this figure, and not a higher or lower one."
    )
    inherited: StrictBool = Field(
        default=False, description="It was there at adoption, and owes no reason yet."
    )
    control: Annotated[Control, _ANY_CASE] | None = Field(
        default=None, description="Who may move it."
    )
    setting: Text = Field(default="", description="The variable, flag or field that moves it.")
    effect: Annotated[Effect, _ANY_CASE] | None = Field(
        default=None, description="What reaching it does."
    )
    unit: Text = Field(
        default="", description="bytes, KiB, ms, s, days, chars, tokens, or what it counts."
    )
    kind: Annotated[Kind, _ANY_CASE] | None = Field(
        default=None, description="What sort of bound it is."
    )
    reader: Text = Field(default="", description="The process that enforces it.")
    title: Text = Field(default="", description="A plain name, for the page.")
    description: Text = Field(default="", description="What the page for end users says of it.")
    reading: Text = Field(default="", description="Your own wording of the figure, for the pages.")
    order: StrictInt | None = Field(default=None, description="Its row's place in its table.")
    section: Text = Field(default="", description="The heading it stands under on the page.")
    advice: Text = Field(default="", description="What should change about it.")
    public: StrictBool = Field(
        default=False, description="Whether the page for end users shows it."
    )

    @model_validator(mode="after")
    def _public_needs_a_title(self) -> Self:
        if self.public and not self.title:
            raise ValueError("a public entry needs a title, since the public page shows no symbols")
        return self


class Entry(Described):
    """One limit."""

    figure: Figures = Field(description="The figure as the source states it, or a list of them.")
    same_as: Address | None = Field(
        default=None, description="The entry whose decision this restates, or the constant it uses."
    )
    reads: list[Annotated[Text, AfterValidator(_read)]] = Field(
        default_factory=list,
        description="Kept by `update`: the constants and $settings that the source reads.",
    )
    was: Annotated[
        list[Annotated[Text, BeforeValidator(as_text)]], BeforeValidator(_as_list), _ONE_OR_MANY
    ] = Field(
        default_factory=list,
        description="What the reason was written for. Delete it if the reason still holds.",
    )


class Exclusion(_Table):
    """A number that is no limit."""

    why: Text = Field(default="", description="What it is instead.")
    figure: Figures | None = Field(default=None, description="It covers this figure and no other.")


_OR_ITS_REASON = BeforeValidator(_as_exclusion, json_schema_input_type=str | Exclusion)


class Unswept(Described):
    """A limit that no sweep can see."""

    figure: Annotated[Text, BeforeValidator(as_text), WithJsonSchema(_SCALAR)]
    path: RelativePath | None = Field(default=None, description="The file that states it.")
    contains: str = Field(
        default="", description="Text that this file holds for as long as it does."
    )

    @model_validator(mode="after")
    def _contains_needs_a_path(self) -> Self:
        if self.contains and not self.path:
            raise ValueError("contains needs a path to look in")
        return self


class Coupled(_Table):
    """A relation that two figures must keep."""

    left: Annotated[str, AfterValidator(_side)] = Field(description="An address, or unswept.NAME.")
    left_part: Text = Field(
        default="", description="One part of a figure that has several, such as le."
    )
    relation: Literal["==", "<", "<=", ">", ">="] = Field(alias="is")
    right: Annotated[str, AfterValidator(_side)] = Field(description="An address, or unswept.NAME.")
    right_part: Text = Field(
        default="", description="One part of a figure that has several, such as le."
    )
    why: Text = Field(default="", description="What breaks if the two drift apart.")

    @property
    def stated(self) -> str:
        return f"{self.left} {self.relation} {self.right}"


class SweepSettings(_Table):
    """What is swept."""

    include: list[RelativePath] = Field(
        default=["."], min_length=1, description="Folders and files."
    )
    exclude: list[Annotated[str, AfterValidator(_pattern)]] = Field(
        default=[], description="Patterns in gitignore syntax."
    )
    exclude_if: dict[FileKind, list[Annotated[str, AfterValidator(_pattern)]]] = Field(
        default={}, description="Patterns that exclude a file only if it is of that kind."
    )
    languages: list[Annotated[Literal["python", "typescript", "config", "markup"], _ANY_CASE]] = (
        Field(default=["python"], min_length=1)
    )
    skip_shapes: list[Annotated[Shape, _ANY_CASE]] = Field(
        default=[], description="Shapes to turn off."
    )
    reason_optional: list[Annotated[str, AfterValidator(_shape_or_pattern)]] = Field(
        default=[], description="Shapes or address patterns that are guarded, but owe no reason."
    )


class PageSettings(_Table):
    """Where the limits pages are kept up to date."""

    path: RelativePath | None = Field(
        default=None, description="The page for contributors and operators."
    )
    public_path: RelativePath | None = Field(default=None, description="The page for end users.")
    sections: dict[str, Text] = Field(
        default={}, description="Sections in order, with introductions."
    )
    documents: list[RelativePath] = Field(
        default=[], description="Markdown files whose markers the gate keeps true."
    )
    backlog: StrictBool = Field(
        default=True, description="false: only count the entries that have no reason."
    )

    @property
    def has_files(self) -> bool:
        return bool(self.path or self.public_path or self.documents)

    @model_validator(mode="after")
    def _two_pages_need_two_files(self) -> Self:
        if self.path and self.path == self.public_path:
            raise ValueError("path and public_path must differ")
        return self


class VocabularySettings(_Table):
    """What this project's own names mean."""

    limit: list[Word] = Field(default=[], description="Words that make a name a limit's.")
    harmless: list[Word] = Field(default=[], description="Words that take that back.")
    calls: dict[str, list[Word]] = Field(
        default={}, description="Parameters, in order, of functions whose source is elsewhere."
    )


class Inventory(_Table):
    """limits.toml: every limit of a program, with its reason."""

    format: Literal[1, 2]
    sweep: SweepSettings = Field(default_factory=SweepSettings)
    page: PageSettings = Field(default_factory=PageSettings)
    vocabulary: VocabularySettings = Field(default_factory=VocabularySettings)
    limits: dict[Address, Entry] = Field(default={}, description="Entries, by address.")
    exclusions: dict[
        Annotated[str, AfterValidator(normalised)], Annotated[Exclusion, _OR_ITS_REASON]
    ] = Field(
        default={},
        alias="NOT_A_LIMIT",
        description="Names and addresses that are no limits, with reasons.",
    )
    coupled: list[Coupled] = []
    unswept: dict[str, Unswept] = {}

    @field_validator("limits", "exclusions", mode="before")
    @classmethod
    def _one_spelling_each(cls, table: Any) -> Any:
        seen: dict[str, str] = {}
        for key in table if isinstance(table, dict) else ():
            if seen.setdefault(normalised(key), key) != key:
                raise ValueError(f"{key!r} is a duplicate of {seen[normalised(key)]!r}")
        return table

    @property
    def is_outdated(self) -> bool:
        """Whether an earlier release wrote it. The next write brings it to the present format."""
        return self.format < FORMAT

    def described(self, address: str) -> Entry | Unswept | None:
        """An entry by its address, or an ``[unswept]`` one as ``unswept.NAME``."""
        is_unswept = address.startswith(UNSWEPT) and address not in self.limits
        return (
            self.unswept.get(address.removeprefix(UNSWEPT))
            if is_unswept
            else self.limits.get(address)
        )

    def everything(self) -> dict[str, Entry | Unswept]:
        unswept = {UNSWEPT + name: entry for name, entry in sorted(self.unswept.items())}
        return {**dict(sorted(self.limits.items())), **unswept}

    def original_of(self, address: str) -> str | None:
        """Follow ``same_as`` to its end. None if that is missing, or if the chain is a circle."""
        seen = set()
        while address in self.limits and address not in seen:
            seen.add(address)
            target = self.limits[address].same_as
            if target is None:
                return address
            address = target
        return None

    def unit_for(self, figure: Figure) -> str:
        """The entry's, or else the one that the source shows."""
        entry = self.limits.get(figure.address)
        return (entry.unit if entry else "") or figure.unit

    def reason_for(self, address: str) -> str:
        entry, original = self.described(address), self.original_of(address)
        return (entry.why if entry else "") or (self.limits[original].why if original else "")


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema"} | (
        Inventory.model_json_schema()
    )
