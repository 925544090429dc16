"""Read an inventory, or say on which line it is wrong and why."""

import codecs
import re
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NamedTuple

import tomli
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from pytest_limits.errors import LimitsError, located
from pytest_limits.figures.address import normalised
from pytest_limits.inventory import model
from pytest_limits.inventory.entry import Entry, Unswept
from pytest_limits.inventory.model import EXCLUSIONS, FORMAT, Inventory
from pytest_limits.repository.project import Project
from pytest_limits.toml_statements import Key, statements

_TABLES: dict[str, type[BaseModel]] = {
    "sweep": model.SweepSettings,
    "page": model.PageSettings,
    "vocabulary": model.VocabularySettings,
    "limits": Entry,
    EXCLUSIONS: model.Exclusion,
    "coupled": model.Coupled,
    "accepted": model.Accepted,
    "unswept": Unswept,
    "disputed": model.Dispute,
}
_PLAIN_WORDS = {
    "list_type": 'should be a list, such as ["a", "b"]',
    "too_short": "should not be empty",
    "bool_type": "should be true or false, without quotes",
    "string_type": "should be text in quotes",
    "model_type": "should be a table with keys of its own",
}
_CONFLICT = "unresolved merge-conflict markers. Run `pytest-limits update` before `git add`."
# What a line that TOML refuses most likely means.
_CAUSES = (
    (r"=\s*\d+,\d", "write a decimal as 0.5 and a thousand as 1000, with no comma"),
    (r"[“”‘’]", "use straight quotes, not typographic ones"),  # noqa: RUF001
    ("\N{NO-BREAK SPACE}", "it holds a no-break space; use a plain one"),
    (r'"[^"]*\\', "write paths with forward slashes, and any other backslash twice"),
    (r"^\s*\[limits\.[^\"']", 'put the address in quotes: [limits."path:symbol"]'),
    (r"=\s*(True|False)\b", "write true and false in lower case"),
    (r"=\s*[^\s\"'\[{]", "put the value in quotes"),
)


@dataclass(frozen=True)
class Loaded:
    name: str
    content: bytes
    text: str
    data: dict[str, Any]
    inventory: Inventory

    def line_of(self, key: Key) -> int:
        is_entry = key[:1] == ("limits",) and key[1] in self._headers
        return self._headers[key[1]] if is_entry else _nearest(self._lines, key)

    @cached_property
    def _headers(self) -> dict[str, int]:
        """Entries as the tool writes them, which can be found without reading every statement."""
        lines = enumerate(self.text.split("\n"), 1)
        return {text.split('"')[1]: line for line, text in lines if text.startswith('[limits."')}

    @cached_property
    def _lines(self) -> dict[Key, int]:
        return _lines(self.text)


class Unchecked(NamedTuple):
    """An inventory that is TOML of a known format, and no more is known of it."""

    name: str
    content: bytes
    text: str
    data: dict[str, Any]

    def checked(self, part: dict[str, Any] | None = None) -> Loaded:
        """With ``part``, the model is made of that in place of its data."""
        try:
            return Loaded(*self, Inventory.model_validate(part or self.data))
        except ValidationError as invalid:
            lines = _lines(self.text)
            problems = sorted(_problem(error, lines) for error in invalid.errors())
            raise LimitsError("\n".join(located(self.name, *one) for one in problems)) from None


def load(project: Project) -> Loaded:
    return read(project).checked()


def parse(name: str, content: bytes) -> Loaded:
    return _unchecked(name, content).checked()


def parse_edited(earlier: Loaded, content: bytes) -> Loaded:
    """An entry that the edit has left alone is shared, and not validated and held twice."""
    edited, before = _unchecked(earlier.name, content), earlier.data.get("limits", {})
    entries = {
        key: earlier.inventory.limits[normalised(key)] if before.get(key) == values else values
        for key, values in edited.data.get("limits", {}).items()
    }
    return edited.checked(edited.data | {"limits": entries})


def read(project: Project) -> Unchecked:
    name = project.inventory.name
    if (content := project.read(name)) is None:
        raise LimitsError(f"{project.inventory}: no such file. `pytest-limits init` writes one.")
    return _unchecked(name, content)


def _unchecked(name: str, content: bytes) -> Unchecked:
    text = _decode(name, content)
    data = toml_data(name, text)
    version = data.get("format")
    if type(version) is not int:
        raise LimitsError(f"{name}: must begin with `format = {FORMAT}`, a number with no quotes")
    if version > FORMAT:
        problem = f"is in format {version}, and this pytest-limits reads format {FORMAT}"
        raise LimitsError(f"{name}: {problem}. Upgrade pytest-limits.")
    return Unchecked(name, content, text, data)


def _decode(name: str, content: bytes) -> str:
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise LimitsError(f"{name}: is saved as UTF-16. Save it as UTF-8.") from None
        line = content.count(b"\n", 0, error.start) + 1
        raise LimitsError(located(name, line, "is not UTF-8. Save the file as UTF-8.")) from None


def toml_data(name: str, text: str) -> dict[str, Any]:
    try:
        return tomli.loads(text, parse_float=Decimal)
    except tomli.TOMLDecodeError as error:
        raise LimitsError(located(name, *_syntax_problem(text, str(error)))) from None
    except (ValueError, InvalidOperation, RecursionError):
        raise LimitsError(f"{name}: holds a number too long or a value too deep to read") from None


def _syntax_problem(text: str, message: str) -> tuple[int, str]:
    if conflict := re.search(r"^(<{7}|={7}|>{7})(\s|$)", text, re.MULTILINE):
        return text.count("\n", 0, conflict.start()) + 1, _CONFLICT
    if "\0" in text:
        return 0, "holds NUL bytes, as UTF-16 does. Save it as UTF-8."
    if re.search(r"\r(?!\n)", text):
        return 0, "has lines that end in a lone CR. Save it with LF or CRLF line ends."
    lines = text.split("\n")
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", message)
    number = int(place[1]) if place and place[1] else len(lines)
    written = lines[number - 1].strip()
    if re.match("Cannot (declare|overwrite)|Duplicate", message):
        return number, f"duplicate entry or key: {written}. Keep one, with the words of both."
    cause = next((f": {cause}" for sign, cause in _CAUSES if re.search(sign, written)), "")
    return number, f"not valid TOML ({message[: place.start() if place else None]}){cause}"


def _problem(error: ErrorDetails, lines: dict[Key, int]) -> tuple[int, str]:
    key = tuple(str(part) for part in error["loc"] if part != "[key]")
    return _nearest(lines, key), _in_plain_words(error, key)


def _in_plain_words(error: ErrorDetails, key: Key) -> str:
    name = next((part for part in reversed(key) if not part.isdigit()), "")
    message = error["msg"].removeprefix("Value error, ").replace("Input should", "should")
    match error["type"]:
        case "extra_forbidden":
            return _unknown_key(key, name)
        case "missing":
            return f'the key "{name}" is missing'
        case _ if key[:2] == ("vocabulary", "calls") and isinstance(error["input"], dict):
            return f'{name}: put a name that holds a dot in quotes: "acme.throttle" = [...]'
        case "literal_error":
            return f"{name}: {message}, not {error['input']!r}"
    return f"{name}: {_PLAIN_WORDS.get(error['type'], message)}"


def _unknown_key(key: Key, name: str) -> str:
    if key[0] == EXCLUSIONS and not get_close_matches(name, ["why", "figure", "reason"]):
        return f"{key[1]}: put a name that holds a dot in quotes"
    fields = (_TABLES[key[0]] if len(key) > 1 else Inventory).model_fields
    keys = (field.alias or attribute for attribute, field in fields.items())
    known = {written.lower(): written for written in keys}
    if "why" in known:
        known |= {"reason": "why", "because": "why"}
    nearest = known[get_close_matches(name.lower(), known, n=1, cutoff=0)[0]]
    return f'unknown key "{name}". The nearest known key is "{nearest}".'


def _lines(text: str) -> dict[Key, int]:
    lines: dict[Key, int] = {}
    for statement in statements(text):
        key = tuple(map(normalised, statement.key))
        for length in range(1, len(key) + 1):
            lines.setdefault(key[:length], statement.line)
    return lines


def _nearest(lines: dict[Key, int], key: Key) -> int:
    key = tuple(map(normalised, key))
    while key and key not in lines:
        key = key[:-1]
    return lines.get(key, 1)
