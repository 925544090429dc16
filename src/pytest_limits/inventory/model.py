"""The inventory's schema. The docstrings and descriptions here are what editors show."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StrictBool, field_validator, model_validator

from pytest_limits.figures import formula
from pytest_limits.figures.address import normalised
from pytest_limits.figures.shapes import Shape
from pytest_limits.inventory import fields
from pytest_limits.inventory.entry import Entry, StrictTable, Unswept
from pytest_limits.inventory.fields import ANY_CASE, Address, FilePattern, RelativePath, Text, Word
from pytest_limits.repository.kinds import FileKind

FORMAT = 3  # NOT_A_LIMIT: the version of the stored format
EXCLUSIONS = "NOT_A_LIMIT"
_SIDE = "An address, unswept.NAME, or arithmetic on those in braces: {a.py:TRIES} * {a.py:WAIT_S}."
_Language = Literal["python", "typescript", "config", "markup"]


class Exclusion(StrictTable):
    """A number that is no limit."""

    why: Text = Field(default="", description="What it is instead.")
    figure: fields.Figures | None = Field(default=None, description="The only figure it covers.")


def _as_exclusion(value: Any) -> Any:
    if not isinstance(value, str | dict):
        raise ValueError("should be text in quotes")
    return {"why": value} if isinstance(value, str) else value


class _OrText:
    """Tells the schema that a text will do in place of the table."""

    def __get_pydantic_json_schema__(self, schema: Any, handler: Any) -> dict[str, Any]:
        return {"anyOf": [{"type": "string"}, handler(schema)]}


_ExclusionOrReason = Annotated[Exclusion, BeforeValidator(_as_exclusion), _OrText()]


class Coupled(StrictTable):
    """A relation that two figures must keep."""

    left: fields.RuleSide = Field(description=_SIDE)
    left_part: Text = Field(default="", description="One part of its figure, such as le.")
    relation: Literal["==", "<", "<=", ">", ">="] = Field(alias="is")
    right: fields.RuleSide = Field(description=_SIDE)
    right_part: Text = Field(default="", description="One part of its figure, such as le.")
    why: Text = Field(default="", description="What breaks if the two drift apart.")

    @property
    def stated(self) -> str:
        return f"{self.left} {self.relation} {self.right}"

    @property
    def addresses(self) -> list[str]:
        return [*formula.operands(self.left), *formula.operands(self.right)]


DefectKind = Literal["too-wide", "unapplied", "misstated", "wrong-unit", "outlasts", "impossible"]


class Accepted(StrictTable):
    """A defect that the team knows of."""

    kind: DefectKind
    at: list[Address] = Field(min_length=1, description="The addresses of its places.")
    figures: list[Text] = Field(default=[], description="The figures that are accepted.")
    why: Text = Field(default="", description="Why it does no harm, or is not mended yet.")
    inherited: StrictBool = Field(default=False, description="It was there at adoption.")


class Dispute(StrictTable):
    """Something that both sides of a merge changed. Settle it, and then delete this table."""

    at: Text = Field(description="The key in this file, such as page.path.")
    ours: Text = Field(default="", description="What one side had. Empty if it had deleted it.")
    theirs: Text = Field(default="", description="What the other side had.")


class SweepSettings(StrictTable):
    """What is swept."""

    include: list[RelativePath] = Field(default=["."], min_length=1, description="What to read.")
    exclude: list[FilePattern] = Field(default=[], description="Patterns in gitignore syntax.")
    exclude_if: dict[FileKind, list[FilePattern]] = Field(
        default={}, description="Patterns that exclude a file only if it is of that kind."
    )
    languages: list[Annotated[_Language, ANY_CASE]] = Field(default=["python"], min_length=1)
    skip_shapes: list[Annotated[Shape, ANY_CASE]] = Field(
        default=[], description="Shapes to ignore."
    )
    reason_optional: list[fields.ShapeOrPattern] = Field(
        default=[], description="Shapes or address patterns that are guarded, but owe no reason."
    )


Column = Literal[
    "figure", "range", "applied_at", "checked", "control", "effect", "reader", "kind", "advice",
    "tested_by",
]  # fmt: skip


class PageSettings(StrictTable):
    """Where the limits pages are kept up to date."""

    path: RelativePath | None = Field(default=None, description="The page for contributors.")
    public_path: RelativePath | None = Field(default=None, description="The page for end users.")
    sections: dict[str, Text] = Field(default={}, description="In order, with introductions.")
    documents: list[RelativePath] = Field(
        default=[], description="Your own Markdown files, to check."
    )
    columns: list[Column] = Field(default=[], description="More columns for the full page.")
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


class VocabularySettings(StrictTable):
    """What this project's own names mean."""

    limit: list[Word] = Field(default=[], description="Words that make a name a limit's.")
    harmless: list[Word] = Field(
        default=[], description="Words that mark a name as no limit's. These win over `limit`."
    )
    calls: dict[str, list[Word]] = Field(
        default={}, description="Parameters, in order, of functions whose source is elsewhere."
    )


class Inventory(StrictTable):
    """limits.toml: every limit of a program, with its reason."""

    # NOT_A_LIMIT: the versions of the format
    format: int = Field(ge=1, le=FORMAT, description="The version of this file's format.")
    sweep: SweepSettings = Field(default_factory=SweepSettings)
    page: PageSettings = Field(default_factory=PageSettings)
    vocabulary: VocabularySettings = Field(default_factory=VocabularySettings)
    limits: dict[Address, Entry] = Field(default={}, description="Entries, by address.")
    exclusions: dict[fields.AddressPattern, _ExclusionOrReason] = Field(
        default={},
        alias="NOT_A_LIMIT",
        description="Names and addresses that are no limits, with reasons.",
    )
    watched: dict[Address, fields.Figures] = Field(
        default={}, description="Kept by `update`: numbers that may be limits, by address."
    )
    removed: dict[Address, Text] = Field(
        default={}, description="Why a limit was taken away from code that stays, by address."
    )
    coupled: list[Coupled] = Field(default=[])
    accepted: list[Accepted] = Field(default=[])
    unswept: dict[str, Unswept] = Field(default={})
    disputed: list[Dispute] = Field(default=[])

    @field_validator("limits", "exclusions", mode="before")
    @classmethod
    def _one_spelling_each(cls, table: Any) -> Any:
        seen: dict[str, str] = {}
        for key in table if isinstance(table, dict) else ():
            if seen.setdefault(normalised(key), key) != key:
                raise ValueError(f"{key!r} is a duplicate of {seen[normalised(key)]!r}")
        return table

    def original_of(self, address: str) -> str | None:
        """Follow ``same_as`` to its end. None if that is missing, or if the chain is a circle."""
        seen = set()
        while address in self.limits and address not in seen:
            seen.add(address)
            if (target := self.limits[address].same_as) is None:
                return address
            address = target
        return None

    def reason_for(self, address: str) -> str:
        """An entry's own reason, or else the one that it shares."""
        if (entry := self.limits.get(address)) and entry.same_as and not entry.reason:
            entry = self.limits.get(self.original_of(address) or address)
        return entry.reason if entry else ""


def json_schema() -> dict[str, Any]:
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {"$schema": dialect} | Inventory.model_json_schema()
