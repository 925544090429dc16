"""Which keys and which numbers may be secrets, by the keys that they stand under."""

import re
from functools import cache
from itertools import filterfalse

from pytest_limits import lazy_re
from pytest_limits.figures import words
from pytest_limits.figures.keys import Keys, Label, holds_a_limit, telling
from pytest_limits.figures.names import ends_in, has_limit_word, says, words_of
from pytest_limits.figures.tokens import may_be_secret

_ENVIRONMENT = "prod|production|live|dev|development|stage|staging|test|old|new|admin|[0-9]+"
_CREDENTIAL = lazy_re.compile(
    r"(?:^|_)(?:api_?key|passw(?:or)?d|passcode|passphrase|pin|secret(?:_key)?"
    rf"|(?:access|api|auth)_token)\d*(?:_(?:{_ENVIRONMENT}))*$"
)
_GLUED_SECRET = lazy_re.compile(r"passw|secret(?!ar)|(?<!by)(?<!com)pass$")
_BY_API_KEY = lazy_re.compile(r"(?:^|_)(?:api_?keys?|api_tokens?|(?:by|per)_(?:key|token))(?:_|$)")
# As a key's last word, these hold secrets below them.
_HOLDERS_OF_SECRETS = (words.SECRETS - words.EVERYDAY_SECRETS) | words.MANY_SECRETS | {"token"}
_MEASURES = words.MEASURES | words.SIZE_UNITS
_AMOUNTS = _MEASURES | words.CAPACITIES | words.CLASSES["resource"] | words.CLASSES["attempt"]
_MADE_UP = lazy_re.compile(r"(?=[A-Za-z]*+\d)[A-Za-z0-9]{7}|[a-z][A-Z][a-z]?[A-Z]")
# Up to three digits and then zeros: 86400, but not 4815.
_ROUND = lazy_re.compile(r"\d{1,3}0*")
_EIGHT_DIGITS = lazy_re.compile(r"\d{8}")


def screened(keys: Keys) -> Keys:
    """Without those that may be secrets, by their looks or by what they stand under."""
    kept: list[str] = []
    above, is_below_secrets = "", False
    for key in keys:
        is_suspect = _has_secret_keys(above) or (is_below_secrets and _MADE_UP.search(key))
        if not may_be_secret(key) and (not is_suspect or _is_an_amount(key)):
            kept.append(key)
        above = _unless_a_label(key)
        is_below_secrets = is_below_secrets or holds_secrets(above)
    return tuple(kept)


def screened_in_code(names: Keys) -> Keys:
    """A class ``ApiKey`` has fields, so in code a name goes only if it looks made up."""
    start = next((place for place, name in enumerate(names, 1) if holds_secrets(name)), len(names))
    return (*names[:start], *filterfalse(_MADE_UP.search, names[start:]))


def _unless_a_label(key: str) -> str:
    """A task that is called "Rotate the keys" holds none."""
    return "" if isinstance(key, Label) else key


@cache
def holds_secrets(key: str) -> bool:
    """Whether some key below it may be one, as below ``tokens`` or ``token_quotas``."""
    return says(key, words.MANY_SECRETS | {"token"}) or _has_secret_keys(key)


@cache
def _has_secret_keys(key: str) -> bool:
    """``api_keys``, ``limits_by_api_key`` or ``passwords``, but not ``max_api_keys``."""
    is_table = ends_in(key, words.PASSWORDS) or _BY_API_KEY.search("_".join(words_of(key)))
    return bool(is_table) and not says(key, words.EXTREMES)


def _is_an_amount(name: str, parent: str = "") -> bool:
    return holds_a_limit(name, parent) or says(name, _MEASURES)


def hides(keys: Keys, figure: str) -> bool:
    """Whether the figure under these keys may be a secret. A password can be all digits."""
    name, parent = telling(keys[::-1][:3])
    holders = [key for key in map(_unless_a_label, keys) if not has_limit_word(key)]
    if any(ends_in(key, words.PASSWORDS) for key in holders):
        return not (holds_a_limit(name) and is_round(figure))  # As `min_length: 12` is.
    if names_a_secret(name):
        return not (_may_be_an_amount(name) and is_round(figure))
    if _is_an_amount(name, parent):
        return False
    if any(ends_in(key, _HOLDERS_OF_SECRETS) for key in holders if key != name):
        return True
    return bool(_EIGHT_DIGITS.search(figure)) and not is_round(figure)


@cache
def is_credential(name: str) -> bool:
    """``DB_PASSWORD`` or ``QUOTA_API_KEY_PROD``, of which there is little doubt."""
    split = words_of(name)
    is_about_one = "per" in split[1:] or not words.EXTREMES.isdisjoint(split[:1])
    return not is_about_one and bool(_CREDENTIAL.search("_".join(split)))


@cache
def names_a_secret(name: str) -> bool:
    """``TOKEN_TTL``, ``requests_per_key`` and ``max_api_keys`` are only about one."""
    word, after = _last_secret_word(name)
    is_counted = word in words.MANY_SECRETS and has_limit_word(name)
    is_about_one = has_limit_word(after) or says(after, _AMOUNTS) or is_counted
    return is_credential(name) or (bool(word) and not is_about_one)


def _may_be_an_amount(name: str) -> bool:
    """``tokens``, ``max_token``, ``key_buffer`` and ``timeout_password_reset`` could be either."""
    word, after = _last_secret_word(name)
    if word in words.MANY_SECRETS or not words.EXTREMES.isdisjoint(words_of(name)[:1]):
        return True
    has_other_sense = (
        word in words.EVERYDAY_SECRETS or has_limit_word(name) or says(name, _MEASURES)
    )
    return bool(after) and has_other_sense and not is_credential(name)


def _last_secret_word(name: str) -> tuple[str, str]:
    """And the words after it. What follows "per" does not count."""
    split = "_".join(words_of(name)).partition("_per_")[0].split("_")
    for place in reversed(range(len(split))):
        word = split[place].rstrip("0123456789")
        if word in words.SECRETS or word in words.MANY_SECRETS or _GLUED_SECRET.search(word):
            return word, " ".join(split[place + 1 :])
    return "", ""


def is_round(figure: str) -> bool:
    """Whether a person would choose its numbers as amounts, as 3600 or 65536."""
    numbers = re.findall(r"\d+", figure)
    # The last eight digits show whether 256 divides a number, however long that is.
    return all(_ROUND.fullmatch(digits) or not int(digits[-8:]) % 256 for digits in numbers)
