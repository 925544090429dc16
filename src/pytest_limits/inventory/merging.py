"""Settle the conflict markers in an inventory, losing no word and deciding no dispute."""

import re
from contextlib import suppress
from typing import Any

from pytest_limits.errors import LimitsError
from pytest_limits.figures.address import normalised
from pytest_limits.inventory.draft import Change, Draft
from pytest_limits.inventory.entry import TWO_VERSIONS
from pytest_limits.inventory.layout import ARRAYS, is_record
from pytest_limits.inventory.load import Loaded, load, parse
from pytest_limits.inventory.model import EXCLUSIONS, FORMAT, Coupled
from pytest_limits.inventory.tables import key_text, tables_of, value_text
from pytest_limits.inventory.three_way import Place, ThreeWay, is_prose
from pytest_limits.phrases import distinct, squeezed
from pytest_limits.repository.conflicts import side_of
from pytest_limits.repository.git import GitError, git
from pytest_limits.repository.project import Project

_PRIVATE = "# It is private until someone has read what the merge made of it."


def load_merged(project: Project) -> tuple[bytes, Loaded, list[Change]]:
    """The bytes on disk, the inventory with any conflicts in them merged, and what that took."""
    name = project.inventory.name
    if not any(_sides(content := project.read(name) or b"")):
        return content, parse(name, content) if content else load(project), []
    try:
        merged, disputes = _settled(project, content)
    except LimitsError as error:
        # The numbers of the lines are those of a text that no one will see.
        problems = re.sub(rf"(?m)^{re.escape(name)}(:\d+)?: ", "  ", str(error))
        fault = f"{name}: the two sides of its conflicts do not make one valid inventory"
        step = "Settle them by hand, or undo any edits made since the merge"
        raise LimitsError(f"{fault}. {step}.\n{problems}") from None
    kept = Change("merged", name, "the changes of both sides are kept")
    return content, merged, [kept, *disputes]


def _settled(project: Project, content: bytes) -> tuple[Loaded, list[Change]]:
    """Git's index has the real sides. The markers do not show who wrote the lines around them."""
    name, (*marked, marked_base) = project.inventory.name, _sides(content)
    base, *staged = (_in_git(project, stage, content) for stage in (":1", ":2", ":3"))
    *unedited, _ = _sides(_in_git(project, "AUTO_MERGE", content))
    if not all([*staged, *unedited]):
        return _Merge(name, marked, base if any(staged) else marked_base).run()
    real, disputes = _Merge(name, staged, base).run()
    if marked == unedited:
        return real, disputes
    # A person's edits are one more side, whose base is the file as git wrote it.
    before, shown = _Merge(name, unedited, base).run()
    edited, left = _Merge(name, marked, base).run()
    merged, more = _Merge(name, [edited.content, real.content], before.content).run()
    return merged, [*left, *(dispute for dispute in disputes if dispute not in shown), *more]


def _sides(content: bytes) -> list[bytes]:
    sides = (side_of(content.decode("latin-1"), side) for side in ("ours", "theirs", "base"))
    return [(side or "").encode("latin-1") for side in sides]


def _in_git(project: Project, source: str, content: bytes) -> bytes:
    """With the line ends of ``content``, which git may have converted."""
    with suppress(GitError):
        path = project.from_root(project.inventory.name)
        blob = git(project.root, "cat-file", "blob", f"{source}:{path}")
        return blob.replace(b"\n", b"\r\n") if b"\r\n" in content and b"\r" not in blob else blob
    return b""


class _Version:
    """One version of the inventory, taken apart into records and settings."""

    def __init__(self, loaded: Loaded, base: Loaded) -> None:
        self.draft = Draft(loaded)
        self.values: dict[Place, Any] = {}
        self.keys: dict[Place, Place] = {}
        """The draft's key for each of those, and for each table that holds them."""
        self.all_comments = _comments_in(loaded)
        self._rules = _rule_names(loaded.inventory.coupled, base.inventory.coupled)
        self._take_apart((), loaded.data)

    def _take_apart(self, key: Place, value: Any) -> None:
        if is_record(key):
            place = self._place_of(key, value)
            self.keys[place] = key
            self.values[place] = {"why": value} if isinstance(value, str) else value
        elif isinstance(value, dict) or key[0] in ARRAYS:
            self.keys[key] = key
            for name, item in value.items() if isinstance(value, dict) else enumerate(value):
                self._take_apart((*key, str(name)), item)
        else:
            self.keys[key], self.values[key] = key, value

    def _place_of(self, key: Place, record: Any) -> Place:
        kind, name = key
        if kind in ARRAYS:
            name = self._rules[int(name)] if kind == "coupled" else value_text(record)
        elif kind != "unswept":
            name = normalised(name)
        while (kind, name) in self.keys:
            name += ", again"
        return kind, name

    def comments(self, place: Place) -> list[str]:
        return self.draft.layout.comments(self.keys[place]) if place in self.keys else []


def _rule_names(rules: list[Coupled], base: list[Coupled]) -> list[str]:
    """A rule goes by what it states. An edited one goes by what it stated in the base."""
    new, old = ([(_stated(rule), (rule.left, rule.right)) for rule in one] for one in (rules, base))
    gone = {sides: name for name, sides in old if (name, sides) not in new}
    return [name if (name, sides) in old else gone.pop(sides, name) for name, sides in new]


def _stated(rule: Coupled) -> str:
    return squeezed(f"{rule.left} {rule.left_part} {rule.relation} {rule.right} {rule.right_part}")


class _Merge:
    """Edits our side's text until it says what the merged data says."""

    def __init__(self, name: str, sides: list[bytes], base: bytes) -> None:
        start, self._has_base = parse(name, f"format = {FORMAT}".encode()), False
        with suppress(LimitsError):
            start, self._has_base = parse(name, base), True
        ours, theirs = (parse(name, side) for side in sides)
        self._name, self._draft, self._base = name, Draft(ours), _Version(start, start)
        self._ours, self._theirs = _Version(ours, start), _Version(theirs, start)

    def run(self) -> tuple[Loaded, list[Change]]:
        disputes: list[Change] = []
        ours, theirs, base = self._ours.values, self._theirs.values, self._base.values
        for place in ours | theirs:
            three_way = ThreeWay(self._has_base)
            merged = three_way.merge(place, ours.get(place), theirs.get(place), base.get(place))
            self._write(place, merged)
            for key, sides in three_way.disagreements.items():
                disputes.append(self._dispute(key, *sides, merged))
        # Then the headers of tables such as [page], each after those inside it.
        for place in reversed(self._ours.keys | self._theirs.keys):
            if place and place not in ours and place not in theirs:
                self._write_header(place)
        return self._finish(), disputes

    def _write(self, place: Place, merged: Any) -> None:
        key, written = self._ours.keys.get(place), self._ours.values.get(place)
        if merged is None:
            if key:
                self._draft.delete(key)
            return
        if key is None:
            key, written = place, self._theirs.values[place]
            self._draft.take(self._theirs.draft, self._theirs.keys[place], key)
        if merged != written:
            self._rewrite(key, written, merged)
        self._merge_comments(place, key)

    def _rewrite(self, key: Place, written: Any, merged: Any) -> None:
        if key[0] == EXCLUSIONS:
            self._draft.exclude(key[1], merged["why"] if merged.keys() == {"why"} else merged)
        elif is_record(key):
            for name in written | merged:
                if merged.get(name) != written.get(name):
                    self._draft.configure(key, name, merged.get(name))
        else:
            self._draft.configure(key[:-1], key[-1], merged)

    def _write_header(self, place: Place) -> None:
        is_deleted = place in self._base.keys and place not in self._theirs.keys
        if is_deleted and place in self._draft.layout.by_key and not self._draft.value_at(*place):
            self._draft.delete(place)
        elif place in self._draft.layout.by_key:
            self._merge_comments(place, place)

    def _merge_comments(self, place: Place, key: Place) -> None:
        present, base = self._draft.layout.comments(key), self._base.comments(place)
        added = [text for text in self._theirs.comments(place) if text not in (*present, *base)]
        # What the other side deleted whole, and a dispute keeps, keeps its comments too.
        is_shared = place in self._theirs.keys
        deleted = [text for text in base if is_shared and text not in self._theirs.all_comments]
        self._draft.edit_comments(key, add=added, drop=deleted)

    def _dispute(self, place: Place, ours: Any, theirs: Any, merged: Any) -> Change:
        """Write what keeps the gate red until a person has chosen."""
        comments = [_PRIVATE] if is_record(place[:-1]) and place[-1] == "public" else []
        if place[0] == "limits":
            self._draft.set(place[1], "was", TWO_VERSIONS)
            self._draft.add_comments(place[1], _notes(place, ours, theirs, merged) + comments)
            subject = "whether to keep it" if is_record(place) else f"its {place[-1]}"
            return Change("changed", place[1], f"the two sides differ on {subject}")
        key = ("disputed", f"at {key_text(place)}")
        table = {"at": key_text(place), "ours": _said(ours), "theirs": _said(theirs)}
        self._draft.create(key, table)
        if merged is None:
            comments += dict.fromkeys(self._ours.comments(place) + self._theirs.comments(place))
        self._draft.edit_comments(key, add=comments)
        return Change("changed", key_text(place), "the two sides differ. See [[disputed]]")

    def _finish(self) -> Loaded:
        """A comment that has found no place, such as a new banner, goes to the end."""
        merged = self._draft.finish()
        ours, theirs = self._ours.all_comments, self._theirs.all_comments
        deleted = self._base.all_comments.keys() - (ours.keys() & theirs.keys())
        placed = _comments_in(merged).keys() | deleted
        homeless = [text for text in ours | theirs if text not in placed]
        ending = self._draft.layout.newline.join(["", *homeless, ""])
        return parse(self._name, merged.content + ending.encode()) if homeless else merged


def _comments_in(loaded: Loaded) -> dict[str, None]:
    """In order, and each once."""
    tables = tables_of(loaded.text, "\n")
    passages = (passage for table in tables for passage in (*table.passages, *table.after))
    return dict.fromkeys(comment for passage in passages for comment in passage.comments)


def _notes(place: Place, ours: Any, theirs: Any, entry: dict[str, Any]) -> list[str]:
    """An entry's comments say what a side had, where the entry itself does not show that."""
    if is_record(place):
        return ["# One side of a merge had deleted this entry."]
    name, kept = place[-1], entry.get(place[-1])
    if is_prose(place) and ours and theirs:
        return []
    lost = (value for value in (ours, theirs) if value != kept)
    had = (f" no {name}." if value is None else f": {name} = {value_text(value)}" for value in lost)
    return distinct(f"# The other side had{what}" for what in had)


def _said(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) and value.strip() else value_text(value)
