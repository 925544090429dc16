"""An entry and its keys. To add a key, declare it here: every command learns of it from this."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt, model_validator

from pytest_limits.figures.figure_lists import names_in
from pytest_limits.inventory import fields
from pytest_limits.inventory.fields import ANY_CASE, SETTING_MARK, RelativePath, Text

# What `was` says after a merge in which both sides changed an entry's words.
TWO_VERSIONS = "two versions, from a merge"

Control = Literal["fixed", "operator", "user", "caller", "delegated"]
Effect = Literal["reject", "checkpoint", "excerpt", "admission", "clamp", "expire", "stop"]
BoundKind = Literal["domain", "preset", "protocol", "policy"]

_EFFECTS = {
    "reject": "Rejects", "checkpoint": "Saves and stops", "excerpt": "Cuts short",
    "admission": "Admits no more", "clamp": "Clamps", "expire": "Expires", "stop": "Stops",
}  # fmt: skip
_REACHING = "On reaching it"


class Writer(Enum):
    SOURCE = auto()
    """``update`` copies it from the source, and ``set`` refuses it."""
    TOOL = auto()
    """It records how the reason stands, and so stays with that reason in a merge."""
    EITHER = auto()
    """A name or a number. Losing it loses no one's words, unless it is a whole phrase."""
    PERSON = auto()
    """Only ``--prune`` drops it, or ``--why`` with the limit that it explains."""


@dataclass(frozen=True)
class EntryKey:
    """What the commands need to know of one key."""

    writer: Writer = Writer.PERSON
    is_prose: bool = False
    """Whether two versions of it can be joined, one after the other."""
    searched_as: Literal["name", "prose", ""] = ""
    """How ``find`` counts its words. Those of a name count for more."""
    heading: str = ""
    """Its column on the full page, and its line in an answer of ``find``."""
    public_heading: str = ""
    """Its column on the page for end users."""
    in_words: Callable[[Any], str] = str
    """How those show a value."""


class StrictTable(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Described(StrictTable):
    """The keys that any limit can have. The pages' columns stand in this order."""

    inherited: Annotated[StrictBool, EntryKey(Writer.TOOL)] = Field(
        default=False, description="It was there at adoption, and owes no reason yet."
    )
    control: Annotated[Control | None, ANY_CASE, EntryKey(Writer.EITHER)] = Field(
        default=None,
        description="Who may change it: nobody (fixed), whoever deploys it (operator), an end user "
        "(user), calling code (caller), or someone whom the operator lets decide (delegated).",
    )
    setting: Annotated[Text, EntryKey(Writer.EITHER, searched_as="name")] = Field(
        default="", description="The environment variable, flag or field that changes it."
    )
    unit: Annotated[Text, EntryKey(Writer.EITHER)] = Field(
        default="", description="bytes, KiB, ms, s, days, chars, tokens, or what it counts."
    )
    effect: Annotated[
        Effect | None,
        ANY_CASE,
        EntryKey(heading=_REACHING, public_heading=_REACHING, in_words=_EFFECTS.__getitem__),
    ] = Field(
        default=None,
        description="What happens at the limit: reject, checkpoint (save and stop), excerpt (cut "
        "short), admission (admit no more), clamp, expire or stop.",
    )
    reader: Annotated[Text, EntryKey(searched_as="prose", heading="Read by")] = Field(
        default="", description="The process that enforces it."
    )
    kind: Annotated[BoundKind | None, ANY_CASE, EntryKey(heading="Kind", in_words=str.title)] = (
        Field(
            default=None,
            description="Where it comes from: domain (the type's own range), preset (what was "
            "tested), protocol (what a protocol allows) or policy (your choice).",
        )
    )
    why: Annotated[Text, EntryKey(is_prose=True, searched_as="prose", heading="Why")] = Field(
        default="", description="The reason for this figure, and not a higher or lower one."
    )
    advice: Annotated[Text, EntryKey(is_prose=True, heading="Advice")] = Field(
        default="", description="What should change about it."
    )
    title: Annotated[Text, EntryKey(searched_as="name")] = Field(
        default="", description="A plain name, for the page."
    )
    description: Annotated[
        Text, EntryKey(is_prose=True, searched_as="prose", public_heading="Description")
    ] = Field(default="", description="What the page for end users says of it.")
    reading: Text = Field(default="", description="Your own wording of the figure, for the pages.")
    order: Annotated[StrictInt | None, EntryKey(Writer.EITHER)] = Field(
        default=None, description="The position of its row in its table. Lower comes first."
    )
    section: Annotated[Text, EntryKey(searched_as="prose")] = Field(
        default="", description="The heading that it appears under on the pages."
    )
    public: StrictBool = Field(
        default=False, description="Whether the page for end users shows it."
    )

    @model_validator(mode="after")
    def _public_needs_a_title(self) -> Self:
        if self.public and not self.title:
            raise ValueError("a public entry needs a title, since the public page shows no symbols")
        return self

    @property
    def reason(self) -> str:
        """Its ``why``, unless that only stands in for one."""
        return fields.as_reason(self.why)

    def in_words(self, name: str) -> str:
        """The value of a key as a reader sees it. Empty if the entry does not state it."""
        value = getattr(self, name, None)
        return ENTRY_KEYS[name].in_words(value) if value else ""


class Entry(Described):
    """One limit."""

    figure: Annotated[fields.Figures, EntryKey(Writer.SOURCE)] = Field(
        description="The figure as the source states it, or a list of them."
    )
    same_as: Annotated[fields.Address | None, EntryKey(Writer.EITHER)] = Field(
        default=None, description="The address of an equal limit, whose reason this one shares."
    )
    reads: Annotated[list[fields.Dependency], EntryKey(Writer.SOURCE)] = Field(
        default_factory=list,
        description="Kept by `update`: the constants and $settings that the source reads.",
    )
    subject: Annotated[fields.Subjects, EntryKey(Writer.SOURCE)] = Field(
        default_factory=list, description="Kept by `update`: arithmetic on what a guard compares."
    )
    stops: Annotated[fields.Sides, EntryKey(Writer.SOURCE)] = Field(
        default_factory=list, description="Kept by `update`: which values a guard stops."
    )
    cases: Annotated[list[fields.Case], EntryKey(Writer.SOURCE)] = Field(
        default_factory=list, description="Kept by `update`: what each of its figures belongs to."
    )
    tested_by: Annotated[
        list[fields.Test], EntryKey(Writer.EITHER, heading="Tested by", in_words=", ".join)
    ] = Field(default_factory=list, description="Kept by `probe --write`: tests that notice it.")
    was: Annotated[fields.Texts, EntryKey(Writer.TOOL)] = Field(
        default_factory=list,
        description="What the reason was written for. Delete it if the reason still holds.",
    )

    @property
    def is_answered(self) -> bool:
        """Whether it has any of the three keys that can stand for a reason."""
        return bool(self.reason or self.same_as or self.inherited)

    @property
    def is_use(self) -> bool:
        """Whether its ``same_as`` is the tool's link from a use to the constant that it applies.

        Any other is a person's claim that two figures are equal. This alone tells the two apart.
        """
        reads_more = any(not read.startswith(SETTING_MARK) for read in self.reads)
        return bool(self.same_as) and not reads_more and all(map(names_in, self.figure))

    @property
    def constants(self) -> dict[str, str]:
        """The constants that it says it reads, each with its value if that has no entry itself."""
        if self.same_as and self.is_use:
            return {self.same_as: ""}
        reads = (read.partition(" = ") for read in self.reads if not read.startswith(SETTING_MARK))
        return {address: value for address, _, value in reads}

    @property
    def settings(self) -> list[str]:
        """The settings that `update` saw the source read."""
        marked = (read for read in self.reads if read.startswith(SETTING_MARK))
        return sorted(read.removeprefix(SETTING_MARK) for read in marked)


class Unswept(Described):
    """A limit that no sweep can see."""

    figure: fields.TextOrNumber
    path: RelativePath | None = Field(default=None, description="The file that states it.")
    contains: str = Field(default="", description="Text that this file holds while the limit does.")

    # With these, code that reads entries need not ask which kind it has.
    same_as: ClassVar[None] = None
    was: ClassVar[tuple[str, ...]] = ()

    @model_validator(mode="after")
    def _contains_needs_a_path(self) -> Self:
        if self.contains and not self.path:
            raise ValueError("contains needs a path to look in")
        return self


ENTRY_KEYS: dict[str, EntryKey] = {
    name: next((note for note in field.metadata if isinstance(note, EntryKey)), EntryKey())
    for name, field in Entry.model_fields.items()
}
