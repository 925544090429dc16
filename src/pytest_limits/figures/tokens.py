"""Whether a text looks like a password or a token, wherever it stands."""

import re
from functools import cache, lru_cache

from pytest_limits import lazy_re
from pytest_limits.figures import words
from pytest_limits.figures.names import has_limit_word, says

MAX_KEY_CHARS = 200
MAX_REMEMBERED_KEYS = 8192
MIN_TOKEN_CHARS = 14
MAX_GLUED_WORDS_CHARS = 18
# A name is made of words. Random letters seldom fall into a run that could be one.
MIN_SHARE_IN_WORDS = 0.6

# What stands before a URL's host, a value that is given to a name, or one after a word like Bearer.
_CREDENTIAL = lazy_re.compile(r"""(?x)
      [^\s/]@\w | \w=\S | \?\w{6} | (?i:password|passwd|pwd|secret|token|key):\ *\w
    | (?:(?i:password|passwd|pass|pwd|secret|token|key|bearer|hooks?)s?[\ /]|\w:|\ -p)
      (?=[^\s/]{6})(?=[^\s/]*[A-Za-z])[^\s/]*(?:\d|[a-z][A-Z][a-z]?[A-Z])
""")
# The prefixes that providers give their keys, a UUID, and a licence key.
_ISSUED = lazy_re.compile(r"""(?x)(?<![A-Za-z0-9])(?:
      (?:[spr]k[-_]|gh[opsur]_|github_pat_|glpat-|xox[a-z]-|whsec_|hf_|SG\.|AIza|eyJ)[\w-]{8}
    | A[KS]IA[A-Z0-9]{12} | [0-9a-fA-F]{8}-[0-9a-fA-F]{4}-
    | (?=[A-Z-]{0,20}+\d)(?:[A-Z0-9]{4}-){3}[A-Z0-9]{4}
)""")
_RUN = lazy_re.compile(rf"[A-Za-z0-9_-]{{8,{MAX_KEY_CHARS}}}")
_SERIAL = lazy_re.compile(r"\d{8}|(?:\d++[A-Za-z]++){2}\d|(?=[a-f]*+\d)(?=\d*+[a-f])[a-f\d]{12}")
_PIECE = lazy_re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_SYLLABLES = lazy_re.compile(r"(?:[^aeiouy]{0,4}+[aeiouy]{1,3}+)++[^aeiouy]{0,4}+")
_RARE_IN_WORDS = lazy_re.compile(r"q(?!u|l)|[jv][^aeiouy]|[^aeiouy]{2}[jxz]|^x[^m]|z[^aeiouyz]|^\d")


@cache
def may_be_secret(name: str) -> bool:
    """Of a key, or of the name, host or path that a block goes by."""
    return len(name) > MAX_KEY_CHARS or bool(_CREDENTIAL.search(name)) or holds_a_token(name)


@lru_cache(MAX_REMEMBERED_KEYS)
def holds_a_token(text: str) -> bool:
    return bool(_ISSUED.search(text)) or any(map(_is_random, _RUN.findall(text)))


def _is_random(run: str) -> bool:
    if _SERIAL.search(run):
        return True
    pieces = _PIECE.findall(run)
    length = sum(map(len, pieces))
    # Short words and abbreviations are no sign where each stands between separators: db_tls_ttl.
    apart = {word for word in re.split("[_-]", run) if len(word) <= MAX_GLUED_WORDS_CHARS}
    in_words = sum(len(piece) for piece in pieces if piece in apart or _is_a_word(piece))
    is_garbled = length >= MIN_TOKEN_CHARS and in_words < MIN_SHARE_IN_WORDS * length
    return is_garbled and not says(run, words.CEILINGS)


def _is_a_word(piece: str) -> bool:
    word = piece.lower()
    is_sayable = word[2:] and _SYLLABLES.fullmatch(word) and not _RARE_IN_WORDS.search(word)
    return bool(is_sayable) or has_limit_word(word)
