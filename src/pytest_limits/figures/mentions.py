"""Find the amounts that a person's text states, such as "24 hours", "90%" and "1..10"."""

import re
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from pytest_limits import lazy_re
from pytest_limits.errors import FigureError
from pytest_limits.figures.grammar import parse
from pytest_limits.figures.units import SECONDS, UNITS, Unit
from pytest_limits.figures.value import Amount, amount_of
from pytest_limits.figures.words import NUMBERS, TENS

Role = Literal["", "default", "lower", "upper"]

_SPELLED = {word: Fraction(value) for value, word in enumerate(NUMBERS)}
_SPELLED |= {word: Fraction(value) for word, value in TENS.items()}
_ARTICLES = dict.fromkeys(("a", "an"), Fraction(1))
_ARTICLES |= dict.fromkeys(("half a", "half an"), Fraction(1, 2))

PERCENT = Unit("%", "%", Fraction(1))
_THOUSAND, _MILLION = (Unit("", "", Fraction(10**power)) for power in (3, 6))
_MONTH = Unit("months", "time", 30 * UNITS["day"].size)
_YEAR = Unit("years", "time", 365 * UNITS["day"].size)
# People write MB for either size, and a lone m for minutes, a million or megabytes.
_MEANINGS: dict[str, tuple[Unit, ...]] = {word: (unit,) for word, unit in UNITS.items()} | {
    **{word: (unit, UNITS[f"{word[0]}ib"]) for word, unit in UNITS.items() if unit.name[1:] == "B"},
    "k": (_THOUSAND, UNITS["kib"]),
    "m": (UNITS["min"], _MILLION, UNITS["mib"]),
    "g": (UNITS["gb"], UNITS["gib"]),
    "thousand": (_THOUSAND,),
    "million": (_MILLION,),
    "%": (PERCENT,),
    "percent": (PERCENT,),
    **dict.fromkeys(("month", "months"), (_MONTH,)),
    **dict.fromkeys(("year", "years"), (_YEAR,)),
}

# The words before an amount that say which bound it is, and whether the amount itself is allowed.
_LEADS: dict[tuple[Role, bool], str] = {
    ("default", False): "default, defaults to, default is, by default",
    ("upper", False): "at most, up to, no more than, max, maximum, maximum of, le, <=, \u2264",
    ("upper", True): "under, below, less than, fewer than, lt, <",
    ("lower", False): "at least, no less than, no fewer than, min, minimum, minimum of, ge, \u2265",
    ("lower", True): "above, gt",
}
_BY_LEAD = {lead: meaning for meaning, leads in _LEADS.items() for lead in leads.split(", ")}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_DIGITS = r"(?:0x[\da-f]+|(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+(?:_\d+)*)(?:\.\d+)?(?:e-?\d+)?)"
_TIME = _any_of([word for word, units in _MEANINGS.items() if units[0].dimension == "time"])
_MENTION = lazy_re.compile(
    rf"""(?ix)
    (?:(?<!\w)(?P<lead>{_any_of(_BY_LEAD)})[ ]?[:=(]?[ ]?[`*]{{0,2}})?
    (?<![\w\#])(?<!\w\.)
    (?P<number>
        (?:(?<![^ `(=])-)?{_DIGITS}(?:[ ]?(?:\*\*?|<<|\u00d7)[ ]?{_DIGITS})*
        | (?:{_any_of(_SPELLED)})(?!-?\w) | (?:{_any_of(_ARTICLES)})(?=[ ](?:{_TIME})\b)
    )
    (?:
        (?P<gap>[`*]{{0,2}}[ \u00a0\u202f-]?)(?P<unit>{_any_of(_MEANINGS)})
        (?P<smaller>(?:[ ]?\d+[ ]?(?:{_TIME}))*)
    )?(?!\w)
    (?P<rate>(?:[ ][a-z]+)??(?:/|[ ](?:per|an?|every)[ ])
        (?P<period>(?:\d{{1,9}}[ ]?)?(?:{_TIME}))\b)?
    """
)
_RANGE = lazy_re.compile(r"(?i)[`*]*(?: ?(?:\.\.\.?=?|[-\u2013\u2014\u2026]) ?| to )[`*]*")
_DEFAULT = lazy_re.compile(
    r"(?i)(?<!'s )(?<!whose )\bdefaults?(?: value)?[*_]*+(?: is| to| of)?[ :=*_`\"'(]++"
)
# Text after which a number is not the whole default: 5 * cores, 1.2.3, 30x.
_GOES_ON = lazy_re.compile(r"\w|[.:/-]\w|`? ?[*+x\u00d7] [\w(`]|`? (?:if|when|for|on|times)\b")
_PERIOD = lazy_re.compile(r"(\d*) ?(\D+)")


class Mention(NamedTuple):
    number: Fraction
    units: tuple[Unit, ...]
    """Each that its unit may mean. Empty if it has none."""
    found: re.Match[str]
    """Its groups ``number``, ``gap`` and ``unit`` say how it is written, and where."""
    role: Role = ""
    is_exclusive: bool | None = None
    """True for "under 5", False for "at most 5", and None where the words do not say."""
    starts_a_range: bool = False

    @property
    def written(self) -> str:
        """Its number and its unit."""
        end = max(self.found.end("number"), self.found.end("smaller"))
        return re.sub(r"`|\*\*(?!\d)", "", self.found.string[self.found.start("number") : end])

    @property
    def period(self) -> Fraction | None:
        """In seconds, if it is a rate."""
        return seconds_in(self.found["period"] or "")


def mentions_in(text: str) -> list[Mention]:
    """The ends of a range have the roles lower and upper, and share a unit that one has."""
    mentions = list(filter(None, map(_mention, _MENTION.finditer(text))))
    for index in range(1, len(mentions)):
        low, high = mentions[index - 1 : index + 1]
        between = text[low.found.end() : high.found.start()]
        is_between = between == " and " and text.lower().endswith("between ", 0, low.found.start())
        if is_between or _RANGE.fullmatch(between):
            mentions[index - 1] = low._replace(
                role="lower", units=low.units or high.units, starts_a_range=True
            )
            mentions[index] = high._replace(role="upper")
    return mentions


def default_in(text: str) -> Mention | None:
    """The amount that directly follows the word "default", if the text gives no other."""
    stated = [_MENTION.match(text, lead.end()) for lead in _DEFAULT.finditer(text)]
    found = [one for one in stated if one and one["number"].lstrip("-")[0].isdigit()]
    is_whole = len(found) == 1 and not _GOES_ON.match(text, found[0].end())
    return _mention(found[0]) if is_whole else None


def is_only_amounts(text: str) -> bool:
    """Whether it has no words but those of its amounts, and perhaps what they count."""
    return bool(_MENTION.match(text.lstrip("`*~ "))) and len(_MENTION.sub("", text).split()) <= 1


def units_called(word: str) -> tuple[Unit, ...]:
    return _MEANINGS.get(word.strip().lower(), ())


def seconds_in(period: str) -> Fraction | None:
    """The length of "minute" or of "15 min"."""
    if (found := _PERIOD.fullmatch(period)) and (units := units_called(found[2])):
        return int(found[1] or 1) * units[0].size
    return None


def _mention(found: re.Match[str]) -> Mention | None:
    written, units = found["number"].lower(), units_called(found["unit"] or "")
    if found["smaller"]:
        written, units = re.sub(r"\s", "", written + found["unit"] + found["smaller"]), (SECONDS,)
    lead = _BY_LEAD.get((found["lead"] or "").lower(), ())
    with suppress(FigureError):
        if amount := _amount(written):
            return Mention(amount.value, units, found, *lead)
    return None


def _amount(written: str) -> Amount | None:
    if (value := _SPELLED.get(written, _ARTICLES.get(written))) is not None:
        return Amount(value)
    return amount_of(parse(written.replace(",", "").replace("\u00d7", "*"))[0].expression)
