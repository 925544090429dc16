"""What may be a secret, and so is written nowhere. All of it goes by names and by looks."""

import re
from functools import cache

from pytest_limits.figures import words
from pytest_limits.figures.keys import Keys, Label, holds_a_limit, telling
from pytest_limits.figures.names import ends_in, has_limit_word, says, words_of

MAX_KEY_CHARS = 200

# A password in a URL, a value that is given to a name, or a word such as Bearer before one.
_CREDENTIAL = re.compile(r"""(?x)
      :\S*@ | \w=\S | \?\w{6} | (?i:password|passwd|pwd|secret|token|key):\ *\w
    | (?:(?i:password|passwd|pwd|secret|token|key|bearer|hooks?)s?[\ /]|\w:|\ -p)
      (?=[^\s/]{6})(?=[^\s/]*[A-Za-z])[^\s/]*(?:\d|[a-z][A-Z][a-z]?[A-Z])
""")
# The prefixes that providers give their keys, and a UUID.
_ISSUED = re.compile(r"""(?x)(?<![A-Za-z0-9])(?:
      (?:[spr]k[-_]|gh[opsur]_|github_pat_|glpat-|xox[a-z]-|whsec_|hf_|SG\.|AIza|eyJ)[\w-]{8}
    | A[KS]IA[A-Z0-9]{12} | [0-9a-fA-F]{8}-[0-9a-fA-F]{4}-
)""")
_RUN = re.compile(r"[A-Za-z0-9]{8,}")
_PIECE = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_NO_WORD = re.compile(r"(?i)\d{8}|[a-z]{20}|[b-df-hj-np-tv-xz]{7}")
_GLUED_LIMIT = re.compile(r"(?i)timeout|limit|max|size|length|interval")
# Random characters change between digits, lower case and upper case more often than words do.
MIN_CHARS_PER_WORD = 2.7
MIN_TOKEN_CHARS = 12

_ENVIRONMENT = "prod|production|live|dev|development|stage|staging|test|old|new|admin|[0-9]+"
_NAMED_CREDENTIAL = re.compile(
    r"(?:^|_)(?:api_?key|passw(?:or)?d|passcode|passphrase|pin|secret(?:_key)?"
    rf"|(?:access|api|auth)_token)\d*(?:_(?:{_ENVIRONMENT}))*$"
)
_API_KEY = re.compile(r"(?:^|_)(?:api_?key|api_token|(?:by|per)_(?:key|token))(?:_|$)")
_PASSWORDS = frozenset("passwords passphrases passcodes pins".split())
_COLLECTIONS = _PASSWORDS | frozenset("apikeys credentials keys secrets tokens".split())
# These also stand in many names that hold no secret: key_buffer, error_code.
_EVERYDAY = frozenset("auth code hash key seed token".split())
_HOLDERS = (words.SECRETS - _EVERYDAY) | _COLLECTIONS | {"token"}
_SIZES = words.MEASURES | words.SIZE_UNITS
_AMOUNTS = _SIZES | words.CAPACITIES | words.CLASSES["resource"] | words.CLASSES["attempt"]
_KINDS_OF_TOKEN = frozenset("access default id invite refresh reset session verify".split())
# Up to three digits and then zeros: 86400, but not 4815.
_ROUND = re.compile(r"\d{1,3}0*")
_LONG_NUMBER = re.compile(r"\d{8}")


@cache
def may_be_secret(name: str) -> bool:
    """Of a key, or of the name, host or path that a block goes by."""
    return len(name) > MAX_KEY_CHARS or bool(_CREDENTIAL.search(name)) or holds_a_token(name)


def holds_a_token(text: str) -> bool:
    return bool(_ISSUED.search(text)) or any(map(_is_random, _RUN.findall(text)))


def _is_random(run: str) -> bool:
    pieces = _PIECE.findall(run)
    if sum(map(str.isdigit, pieces)) > 2:  # NOT_A_LIMIT: as many as in ec2ToS3
        return True
    if len(run) >= MIN_TOKEN_CHARS and len(run) < MIN_CHARS_PER_WORD * len(pieces):
        return True
    return any(_NO_WORD.search(piece) and not _GLUED_LIMIT.search(piece) for piece in pieces)


def screened(keys: Keys) -> Keys:
    """Without those that may be secrets, by their looks or by the key that they stand under."""
    pairs = zip(("", *keys), keys, strict=False)
    return tuple(key for above, key in pairs if not _is_unfit(key, _own(above)))


@cache
def _is_unfit(key: str, above: str) -> bool:
    """``api_keys`` and ``limits_by_api_key`` are tables with a secret for each key."""
    is_table = ends_in(above, _COLLECTIONS) and not says(above, words.BOUNDS)
    if is_table or _API_KEY.search("_".join(words_of(above))):
        is_own_word = holds_a_limit(key) or says(key, _SIZES) or key in _KINDS_OF_TOKEN
        return not is_own_word or may_be_secret(key)
    return may_be_secret(key)


def hides(keys: Keys, figure: str) -> bool:
    """Whether the figure under these keys may be a secret. A password can be all digits."""
    name, parent = telling(keys[::-1][:3])
    holders = [key for key in map(_own, keys) if not has_limit_word(key)]
    if any(ends_in(key, _PASSWORDS) for key in holders) or _names_a_secret(name, figure):
        return True
    if holds_a_limit(name, parent) or says(name, _SIZES):
        return False
    if any(ends_in(key, _HOLDERS) for key in holders if key != name):
        return True
    return bool(_LONG_NUMBER.search(figure)) and not is_round(figure)


def _own(key: str) -> str:
    """A task that is called "Rotate the keys" holds none."""
    return "" if isinstance(key, Label) else key


@cache
def is_credential(name: str) -> bool:
    """``DB_PASSWORD`` or ``QUOTA_API_KEY_PROD``, of which there is little doubt."""
    split = words_of(name)
    is_about_one = "per" in split[1:] or not words.EXTREMES.isdisjoint(split[:1])
    return not is_about_one and bool(_NAMED_CREDENTIAL.search("_".join(split)))


def _names_a_secret(name: str, figure: str) -> bool:
    """``TOKEN_TTL`` and ``requests_per_key`` are only about one. In doubt, the number decides."""
    if is_credential(name):
        return True
    subject = "_".join(words_of(name)).partition("_per_")[0]
    split = [word.rstrip("0123456789") for word in subject.split("_")]
    if not (places := [place for place, word in enumerate(split) if _is_secret_word(word)]):
        return False
    word, after = split[places[-1]], " ".join(split[places[-1] + 1 :])
    if has_limit_word(after) or says(after, _AMOUNTS):
        return False
    if word in _COLLECTIONS or split[0] in words.EXTREMES:
        return not (has_limit_word(name) and word in _COLLECTIONS) and not is_round(figure)
    is_in_doubt = after and (word in _EVERYDAY or has_limit_word(name) or says(name, _SIZES))
    return not (is_in_doubt and is_round(figure))


def _is_secret_word(word: str) -> bool:
    return word in words.SECRETS or word in _COLLECTIONS or "pass" in word or "secret" in word


def is_round(figure: str) -> bool:
    """Whether a person would choose its numbers as amounts, as 3600 or 65536."""
    numbers = re.findall(r"\d+", figure)
    # The last eight digits show whether 256 divides a number, however long that is.
    return all(_ROUND.fullmatch(digits) or not int(digits[-8:]) % 256 for digits in numbers)
