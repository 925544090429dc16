"""Work out the amount that a value states, or else pick out its numbers."""

import re
from contextlib import suppress
from typing import NamedTuple

from pytest_limits.errors import FigureError
from pytest_limits.figures import expression as syntax
from pytest_limits.figures import grammar, words
from pytest_limits.figures.expression import INFINITY, NONE, OPAQUE, Expression
from pytest_limits.figures.names import has_limit_word, is_switched_off_limit
from pytest_limits.scan.readers.config.templating import FILLER, branches_of, masked
from pytest_limits.scan.readers.texts import DIGIT, Scalar
from pytest_limits.scan.sites.strings import number_in

MAX_AMOUNT_CHARS = 300

_PERIODS = "|".join(sorted(words.UNIT_NAMES, key=len, reverse=True))
# With its unit. The digits of `s3`, `${1}`, `rows[0]`, `rows.0.id` and `2>&1` make no number.
NUMBER = re.compile(rf"""(?xi)
    (?<![\w$&])(?<![\w\])]\[)(?<![\w\])]\[-)(?<![\w\])]\.)(?<!\$\{{)(?<!\$\{{@:)
    (?P<digits>0x[0-9a-f]++|(?:(?<![\w)])-)?(?:[0-9]++(?:_[0-9]++)*+(?:\.[0-9]++)*+|\.[0-9]++))(?!>)
    (?P<unit>(?:[a-z]{{1,7}}+[0-9]*+){{1,4}}+(?:/[a-z]++)?|\ (?:{_PERIODS})\b)?
""")
# A quick no for most values: a number, also in -Xmx1g or PT30S, a word for no limit, or a program
# with a default of its own.
MAY_HOLD_A_FIGURE = re.compile(
    r"(?<![A-Za-z0-9])(?:-[A-Za-z]{1,3}|PT?)?[0-9]|(?i:null|none|inf|unb|unl)|~|gunicorn"
)
_SUBSTITUTION = re.compile(r"\$\{([\w.]+)(?::?[-=]|:)(.*)\}([A-Za-z%]*)")
_FALLBACK = r"(?:\?\?|\|\||\b(?:coalesce|env|fetch|get|getenv|lookup|optional|try)\(.*,) *['\"]?$"
_BEFORE_A_FALLBACK = re.compile(_FALLBACK)
_BEFORE_A_DEFAULT = re.compile(rf"\b(?:default|d|or)[ (]+['\"]?$|{_FALLBACK}")
_ONE_ACTION = re.compile(rf" *{FILLER}+ *([A-Za-z%]*)")
_ARITHMETIC = re.compile(r"\b(?:mul|add|div|sub|min|max|ternary|if)\b|[*+]| [/?-] ")
_TERNARY = re.compile(r"([^?]*)\? *([^\s:]+) *: *([^\s:]+)")
_PRODUCT = re.compile(r"(?:\$\(\(|\{\{|\()? *(\d[\d_.]*(?: *\* *\d[\d_.]*)*) *(?:\)\)?|\}\})?")
_ODD_NUMBER = re.compile(r"\.\d+|\d+\.|0[xX][0-9a-fA-F]+|0o[0-7]+|0b[01]+")
_CLOCK = re.compile(r"(\d\d):(\d\d):(\d\d)")
_ISO = re.compile(r"P(?=T?\d)(\d+[DW])?(?:T((?:\d+[HMS])+))?")
_SPACED = re.compile(r"\d+ ?[a-z]+(?: \d+ ?[a-z]+)+")
_YEARS = re.compile(r"(\d{1,3})y")
_OFF = dict.fromkeys(["null", "~", "none"], NONE)
_OFF |= dict.fromkeys([".inf", "inf", "infinite", "infinity", "unbounded", "unlimited"], INFINITY)
_DAYS_IN_YEAR = 365  # NOT_A_LIMIT: as nginx and Prometheus count it


class Stated(NamedTuple):
    expression: Expression
    setting: str = ""
    """The variable that it is the default of: JOBS for ``${JOBS:-1}``."""


def stated_by(text: str, key: str) -> Stated | None:
    """None unless the whole text is an amount, a default, a product or a choice of amounts."""
    if len(text) > MAX_AMOUNT_CHARS:
        return None
    text = text.strip().strip("\"'")
    if not DIGIT.search(text):
        # `max_rows: unlimited` has no digit, and yet says what the limit is.
        off = _OFF.get(text.lower())
        return Stated(off) if off and is_switched_off_limit(key) else None
    if substitution := _SUBSTITUTION.fullmatch(text):
        inner = stated_by(substitution[2] + substitution[3], key)
        return inner and inner._replace(
            setting="" if substitution[1].isdigit() else substitution[1]
        )
    amount = _plain(text, key) or _product(text) or _choice(text, key) or _default(text, key)
    return Stated(amount) if amount else None


def _plain(text: str, key: str) -> Expression | None:
    text = _plain_duration(text.removeprefix("+"), key).removesuffix("%")
    return syntax.Number(text) if _ODD_NUMBER.fullmatch(text) else number_in(text)


def _plain_duration(text: str, key: str) -> str:
    """``1y``, ``PT30S``, ``00:02:00`` and ``1min 30s``, as the grammar of figures writes them."""
    if years := _YEARS.fullmatch(text):
        return f"{int(years[1]) * _DAYS_IN_YEAR}d"
    if (clock := _CLOCK.fullmatch(text)) and has_limit_word(key):
        amounts = zip(map(int, clock.groups()), ("h", "min", "s"), strict=True)
        return "".join(f"{amount}{unit}" for amount, unit in amounts if amount) or "0s"
    if iso := _ISO.fullmatch(text):
        return "".join(iso.groups("")).lower().replace("m", "min")
    return text.replace(" ", "") if _SPACED.fullmatch(text) else text


def _product(text: str) -> Expression | None:
    """``60 * 5``, also in the brackets of a shell or a template."""
    with suppress(FigureError):
        if product := _PRODUCT.fullmatch(text):
            return grammar.parse(product[1])[0].expression
    return None


def _choice(text: str, key: str) -> Expression | None:
    """``big ? 60 : 30``, or a template's if and else. No number may stand in the condition."""
    ternary = _TERNARY.fullmatch(text)
    branches = [ternary[2], ternary[3]] if ternary else branches_of(text)
    stated = [stated_by(branch, key) for branch in branches]
    numbers = sum(len(NUMBER.findall(branch)) for branch in branches if stated_by(branch, key))
    if not numbers or numbers != len(NUMBER.findall(text)):
        return None
    return syntax.conditional(*(branch.expression if branch else OPAQUE for branch in stated))


def _default(text: str, key: str) -> Expression | None:
    """``{{ wait | default(30) }}s``, ``process.env.WAIT ?? 30`` or ``try(var.wait, 30)``."""
    numbers, action = list(NUMBER.finditer(text)), _ONE_ACTION.fullmatch(masked(text))
    if len(numbers) != 1 or _ARITHMETIC.search(text) or (FILLER in masked(text) and not action):
        return None
    before = _BEFORE_A_DEFAULT if action else _BEFORE_A_FALLBACK
    is_last = action or not text[numbers[0].end() :].strip("\"') ")
    if is_last and before.search(text, 0, numbers[0].start()):
        return _plain(numbers[0][0] + (action[1] if action else ""), key)
    return None


def numbers_in(value: Scalar) -> list[tuple[Scalar, list[Expression]]]:
    """Each number as it is written, with the terms that would show any change to it."""
    return [(value.piece(*one.span()), _terms(one)) for one in NUMBER.finditer(value.text)]


def _terms(number: re.Match[str]) -> list[Expression]:
    """``30s`` is one term. ``1.2.3`` is three, and ``6 months`` is ``6 * months``."""
    if amount := _plain(number[0], ""):
        return [amount]
    unit = (number["unit"] or "").strip()
    if (amount := _plain(number["digits"], "")) and unit.isalpha() and unit not in ("if", "else"):
        return [syntax.Binary("*", amount, syntax.Name(unit))]
    return [syntax.Number(digits) for digits in re.findall("[0-9]+", number[0])]
