"""The ``<script>`` elements of a Vue or Svelte file."""

import re

_SCRIPT = re.compile(
    rb"""(?s)<!--.*?-->|<script\b(?P<attributes>(?:"[^"]*"|'[^']*'|[^>"'])*+)>(?P<code>.*?)</script\s*>"""
)
_LANGUAGE = re.compile(rb"""\blang=["']?(tsx|ts|jsx)""")
_OTHER_TYPE = re.compile(rb"""\btype=["']?\w+/(?!javascript|typescript)""")
_NOT_LINE_END = re.compile(rb"[^\r\n]")
_CHARACTER = re.compile(rb"[^\r\n][\x80-\xbf]*")


def only_scripts(source: bytes) -> tuple[bytes, str]:
    """The code with spaces in place of all else, and the suffix that a file of it would have."""
    code, suffix = bytearray(_NOT_LINE_END.sub(b" ", source)), ".js"
    for script in _scripts(source):
        code[script.start("code") : script.end("code")] = script["code"]
        if language := _LANGUAGE.search(script["attributes"]):
            suffix = f".{language[1].decode()}"
    return bytes(code), suffix


def without_scripts(source: bytes) -> bytes:
    """With a space for each character of the code, so that the markup keeps its columns."""
    markup = bytearray(source)
    for script in reversed(_scripts(source)):
        markup[script.start("code") : script.end("code")] = _CHARACTER.sub(b" ", script["code"])
    return bytes(markup)


def _scripts(source: bytes) -> list[re.Match[bytes]]:
    tags = _SCRIPT.finditer(source)
    return [tag for tag in tags if tag["code"] and not _OTHER_TYPE.search(tag["attributes"])]
