"""The ``<script>`` elements of a Vue or Svelte file."""

import re
from codecs import BOM_UTF8

# What is never closed runs to the end of the file, so no text is searched twice.
_OPENING_TAG = rb"""<script\b(?P<attributes>(?:"[^"]*+"|'[^']*+'|[^>])*+)>?"""
_CODE = rb"(?P<code>.*?)(?:</script\s*+>|\Z)"
_SCRIPT = re.compile(rb"(?s)<!--(?:(?!<!--|-->).)*+-->|" + _OPENING_TAG + _CODE)
_LANGUAGE = re.compile(rb"""\blang=["']?(tsx|ts|jsx)""")
_OTHER_TYPE = re.compile(rb"""\btype=["']?\w+/(?!javascript|typescript)""")
_CHARACTER = re.compile(rb"[^\r\n][\x80-\xbf]*")


def only_scripts(source: bytes) -> tuple[bytes, str]:
    """The code with a space for each other character, and the suffix of a file of it."""
    source = source.removeprefix(BOM_UTF8)
    code, end, suffix = bytearray(), 0, ".js"
    for script in _scripts(source):
        code += _CHARACTER.sub(b" ", source[end : script.start("code")]) + script["code"]
        end = script.end("code")
        if language := _LANGUAGE.search(script["attributes"]):
            suffix = f".{language[1].decode()}"
    return bytes(code + _CHARACTER.sub(b" ", source[end:])), suffix


def without_scripts(source: bytes) -> bytes:
    """With a space for each character of the code, so that the markup keeps its columns."""
    markup, end = bytearray(), 0
    for script in _scripts(source):
        markup += source[end : script.start("code")] + _CHARACTER.sub(b" ", script["code"])
        end = script.end("code")
    return bytes(markup + source[end:])


def _scripts(source: bytes) -> list[re.Match[bytes]]:
    tags = _SCRIPT.finditer(source)
    return [tag for tag in tags if tag["code"] and not _OTHER_TYPE.search(tag["attributes"])]
