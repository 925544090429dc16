"""Read a configuration file. Nothing is rendered, run, or included from elsewhere."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

from pytest_limits.errors import SourceError
from pytest_limits.figures.expression import spell_expression
from pytest_limits.figures.names import has_limit_word
from pytest_limits.scan.libraries.keys import known_default
from pytest_limits.scan.readers.config import nginx_sites
from pytest_limits.scan.readers.config.commands import flags_in, programs_in, words_in
from pytest_limits.scan.readers.config.nginx_format import is_nginx
from pytest_limits.scan.readers.config.settings import Setting, settings_in
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.config.values import default_site, site_for
from pytest_limits.scan.readers.formats import format_of
from pytest_limits.scan.readers.language import CONFIG
from pytest_limits.scan.readers.marks import MARKER, reason_in
from pytest_limits.scan.readers.spans import Scalar, WrittenSite
from pytest_limits.scan.readers.texts import contents_of, text_of
from pytest_limits.scan.sites.site import Contents
from pytest_limits.scan.sites.strings import embedded_in

MAX_CONFIG_BYTES = 1024 * 1024
TOO_LARGE = (
    f"is larger than {MAX_CONFIG_BYTES // 1024**2} MiB, which no configuration is. "
    "If it is data, add it to [sweep] exclude"
)

_OPENING = re.compile(r"#|//|/\*|;")
_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'|(?<![^\s;,])(?:#|//|/\*|;(?=\s*NOT))(.*)""")
_NUMBER_IN_USE = re.compile(r"(?m)^[^#\n]*?(?<![\w.])\d")
# `process.env.WAIT ?? '600'` or `60 * 5`. Each of its numbers is a figure.
_IS_EXPRESSION = re.compile(r"\s(?:\?\?|\|\|)\s|^[\d_. ]+\*[\d_. *]+(?<!\*)$")
_NUMBER = re.compile(r"(?<![\w.])\d[\d_.]*(?!\w)")
_ASSIGNMENT = re.compile(r"([A-Za-z_][\w.]*)=(.*)")
_COMMAND_KEY = re.compile(r"(?i)command|cmd|entrypoint|arg|opt|flag|exec|start|healthcheck|^test$")
_STARTS_GUNICORN = re.compile(r"(?:.*/)?gunicorn")
# Where gunicorn's timeout could come from, other than a flag that is written out.
_UNSEEN_FLAGS = re.compile(
    r"--timeout.*|-t.*|--config.*|-c.*|_|\$\{?(?:@|\w*(?:ARGS|OPT\w*|FLAGS)).*"
)


def read(source: bytes, format: str, isolated: bool) -> Contents:
    if len(source) > MAX_CONFIG_BYTES:
        raise SourceError(TOO_LARGE)
    text = text_of(source)
    sites = list(_sites(text, format))
    lines = text.split("\n") if MARKER in text else []
    reasons = {
        at: found for at, line in enumerate(lines, 1) if (found := _reason(line)) is not None
    }
    return contents_of(sites, text, reasons, _OPENING)


def _reason(line: str) -> str | None:
    comments = (each[1] for each in _COMMENT.finditer(line) if each[1]) if MARKER in line else ()
    return reason_in(f"# {next(iter(comments), '')}")


def _sites(text: str, format: str, *, is_embedded: bool = False) -> Iterator[WrittenSite]:
    if format == "conf" and is_nginx(text):
        yield from nginx_sites.sites_in(text)
        return
    # Each parser is imported only when there is a file for it.
    parser = import_module(f"{__package__}.{'ini' if format == 'conf' else format}_format")
    try:
        documents = parser.parse(text)
    except SourceError:
        if format == "conf" and not re.search(r"(?m)^\[[\w:. -]+\]", text):
            return  # Some other program's own syntax.
        if "{%" in text and not _NUMBER_IN_USE.search(without_actions(text)):
            return  # A template that only rendering makes valid, and that has no number to lose.
        raise
    for setting in settings_in(documents):
        key = "" if is_embedded else "".join(setting.keys[-1:])
        inner = "conf" if key.endswith("-snippet") else format_of(key)
        if inner in CONFIG.formats and setting.kind == "value" and "\n" in setting.words[0].text:
            yield from _embedded(setting, inner)
        else:
            yield from _of_setting(setting)


def _embedded(setting: Setting, format: str) -> Iterator[WrittenSite]:
    """A whole file under its name, as a ConfigMap holds one."""
    file = setting.words[0]
    lines_above = file.line - 1
    with suppress(SourceError):
        for site, values in list(_sites(file.text, format, is_embedded=True)):
            symbol = ".".join([*setting.keys, site.symbol])
            yield WrittenSite(
                site._replace(symbol=symbol, line=site.line + lines_above),
                [value._replace(line=value.line + lines_above) for value in values],
            )


def _of_setting(setting: Setting) -> Iterator[WrittenSite]:
    keys, words, kind = setting
    if not keys or not words:
        return
    is_environment = re.match("(?i:env)|ARG$", keys[-1])
    if kind == "list":
        yield from () if is_environment else _of_command(keys, words)
    elif is_environment and (assignment := _ASSIGNMENT.fullmatch(words[0].text)):
        yield from _of_value((*keys, assignment[1]), words[0].piece(assignment.start(2)))
    elif is_environment and words[0].text.startswith('"'):
        # systemd's Environment="A=1" "B=2".
        for word in words_in(words[0]):
            yield from _of_setting(Setting(keys, [word], "item"))
    elif kind == "value":
        yield from _of_value(keys, words[0])
    elif not _COMMAND_KEY.search(keys[-1]):
        yield from filter(None, [site_for(keys, words[0])])


def _of_value(keys: tuple[str, ...], value: Scalar) -> Iterator[WrittenSite]:
    if site := site_for(keys, value):
        yield site
    elif _COMMAND_KEY.search(keys[-1]) or _STARTS_GUNICORN.fullmatch(value.text.partition(" ")[0]):
        yield from _of_command(keys, [value])
    elif has_limit_word(keys[-1]) and _IS_EXPRESSION.search(value.text):
        numbers = (number._replace(line=value.line) for number in value.pieces(_NUMBER))
        yield from filter(None, (site_for(keys, number) for number in numbers))
    else:
        yield from _of_options(keys, value)


def _of_options(keys: tuple[str, ...], value: Scalar) -> Iterator[WrittenSite]:
    """``postgres://db/acme?connect_timeout=10``."""
    for names, expression, _ in embedded_in(value.text) if "\n" not in value.text else ():
        if names and has_limit_word(names[-1]):
            start = value.text.replace(" ", "_").lower().find(names[-1].lower())
            number = Scalar(spell_expression(expression), value.line, value.column + start)
            yield from filter(None, [site_for((*keys, *names), number)])


def _of_command(keys: tuple[str, ...], words: list[Scalar]) -> Iterator[WrittenSite]:
    for program in programs_in(words):
        start = next(
            (at for at, word in enumerate(program) if _STARTS_GUNICORN.fullmatch(word.text)), None
        )
        name = "" if start is None else "gunicorn"
        yield from filter(
            None, (site_for((*keys, flag), at, name) for flag, at in flags_in(program))
        )
        given = [] if start is None else program[start + 1 :]
        has_application = any(":" in each.text or "wsgi" in each.text for each in given)
        if has_application and not any(_UNSEEN_FLAGS.fullmatch(each.text) for each in given):
            default = Scalar(known_default(name, "--timeout"), program[0].line)
            yield default_site((*keys, "--timeout"), default, name)
