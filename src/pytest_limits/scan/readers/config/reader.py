"""Read a configuration file. Nothing is rendered, run, or included from elsewhere."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from importlib import import_module

from pytest_limits.errors import SourceError
from pytest_limits.figures.expression import spell_expression
from pytest_limits.figures.names import has_limit_word
from pytest_limits.scan.readers.config import nginx_format
from pytest_limits.scan.readers.config.commands import flags_in, programs_in, words_in
from pytest_limits.scan.readers.config.settings import Keys, Node, Setting, settings_in
from pytest_limits.scan.readers.config.templating import without_actions
from pytest_limits.scan.readers.config.values import default_site, sites_for
from pytest_limits.scan.readers.formats import format_of
from pytest_limits.scan.readers.language import CONFIG
from pytest_limits.scan.readers.marks import MARKER
from pytest_limits.scan.readers.texts import Scalar, WrittenSite, contents_of, text_of
from pytest_limits.scan.sites.site import Contents, Outline
from pytest_limits.scan.sites.strings import embedded_in

MAX_CONFIG_BYTES = 1024 * 1024
TOO_LARGE = (
    f"is larger than {MAX_CONFIG_BYTES // 1024**2} MiB, which no configuration is. "
    "If it is data, add it to [sweep] exclude"
)

_NO_CODE = re.compile(r"#|//|/\*|;|$")
_COMMENT = re.compile(r""""(?:[^"\\]|\\.)*+"|'[^']*+'|(?<![^\s;,])(?:#|//|/\*|;(?=\s*NOT))(.*)""")
_NUMBER_IN_USE = re.compile(r"(?m)^[^#\n]*?(?<![\w.])\d")
# `process.env.WAIT ?? '600'` or `60 * 5`. Each of its numbers is a site.
_IS_EXPRESSION = re.compile(r"\s(?:\?\?|\|\|)\s|^[\d_. ]+\*[\d_. *]+(?<!\*)$")
_NUMBER = re.compile(r"(?<![\w.])\d[\d_.]*(?!\w)")
_ENVIRONMENT_KEY = re.compile("(?i:env)|ARG$")
_ASSIGNMENTS = re.compile(r'[A-Za-z_][\w.]*=.*|"[\s\S]*')
_COMMAND_KEY = re.compile(r"(?i)command|cmd|entrypoint|arg|opt|flag|exec|start|healthcheck|^test$")
_STARTS_GUNICORN = re.compile(r"(?:.*/)?gunicorn")
_APPLICATION = re.compile(":|wsgi")
# Where gunicorn's timeout could come from, other than a flag that is written out.
_UNSEEN_FLAGS = re.compile(r"_|(?:--timeout|-t|--config|-c|\$\{?(?:@|\w*(?:ARGS|OPT|FLAGS))).*")


def read(source: bytes, format: str, isolated: bool) -> Contents:
    if len(source) > MAX_CONFIG_BYTES:
        raise SourceError(TOO_LARGE)
    text = text_of(source)
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if MARKER in line]
    comments = [(number, "".join(_COMMENT.findall(line))) for number, line in lines]
    contents = contents_of(_sites(text, format), text, comments, _NO_CODE)
    return contents._replace(outline=partial(_outline, text, format))


def _outline(text: str, format: str) -> Outline:
    """All the keys below each block."""
    if _is_nginx(text, format):
        paths = list(nginx_format.keys_in(text))
    else:
        paths = [setting.keys for setting in settings_in(_documents(text, format))]
    names: dict[str, set[str]] = defaultdict(set)
    for keys in paths:
        for depth in range(len(keys)):
            names[".".join(keys[:depth])].update(keys[depth:])
    return Outline(dict(names))


def _is_nginx(text: str, format: str) -> bool:
    return format == "conf" and bool(nginx_format.SIGN.search(text))


def _sites(text: str, format: str, *, is_embedded: bool = False) -> Iterator[WrittenSite]:
    if _is_nginx(text, format):
        yield from nginx_format.sites_in(text)
        return
    for setting in settings_in(_documents(text, format)):
        if setting.keys and setting.words:
            inner = "" if is_embedded else _embedded_format(setting)
            is_file = inner in CONFIG.formats
            yield from _embedded(setting, inner) if is_file else _with_case(setting)


def _documents(text: str, format: str) -> list[Node]:
    # Each parser is imported only when there is a file for it.
    parser = import_module(f"{__package__}.{'ini' if format == 'conf' else format}_format")
    try:
        return list(parser.parse(text))
    except SourceError:
        if format == "conf" and not re.search(r"(?m)^\[[\w:. -]+\]", text):
            return []  # Some other program's own syntax.
        if "{%" in text and not _NUMBER_IN_USE.search(without_actions(text)):
            return []  # A template that only rendering makes valid, with no number to lose.
        raise


def _embedded_format(setting: Setting) -> str:
    """``conf`` for several lines under the key ``nginx.conf``."""
    if setting.kind != "value" or "\n" not in setting.words[0].text:
        return ""
    return "conf" if setting.keys[-1].endswith("-snippet") else format_of(setting.keys[-1])


def _embedded(setting: Setting, format: str) -> Iterator[WrittenSite]:
    """A whole file under its name, as a ConfigMap holds one."""
    file = setting.words[0]
    lines_above = file.line - 1
    with suppress(SourceError):
        for site, values in list(_sites(file.text, format, is_embedded=True)):
            symbol = ".".join([*setting.keys, site.symbol])
            moved = [value._replace(line=value.line + lines_above) for value in values]
            yield WrittenSite(site._replace(symbol=symbol, line=site.line + lines_above), moved)


def _with_case(setting: Setting) -> Iterator[WrittenSite]:
    for site, values in _of_setting(setting):
        cases = [f"{', '.join(setting.case)}: {site.figure}"] if setting.case else ()
        yield WrittenSite(site._replace(cases=cases), values)


def _of_setting(setting: Setting) -> Iterable[WrittenSite]:
    keys, words, kind, _ = setting
    is_environment = _ENVIRONMENT_KEY.match(keys[-1])
    if kind == "list":
        return () if is_environment else _of_command(keys, words)
    if is_environment and _ASSIGNMENTS.fullmatch(words[0].text):
        return _of_assignments(keys, words[0])
    if kind == "value":
        return _of_value(keys, words[0])
    return () if _COMMAND_KEY.search(keys[-1]) else sites_for(keys, words[0])


def _of_assignments(keys: Keys, value: Scalar) -> Iterator[WrittenSite]:
    """``A=1``, or systemd's ``"A=1" "B=2"``."""
    if value.text.startswith('"'):
        for word in words_in(value):
            yield from _of_setting(Setting(keys, [word], "item"))
    else:
        name = value.text.partition("=")[0]
        yield from _of_value((*keys, name), value.piece(len(name) + 1))


def _of_value(keys: Keys, value: Scalar) -> Iterator[WrittenSite]:
    if sites := sites_for(keys, value):
        yield from sites
    elif _COMMAND_KEY.search(keys[-1]) or _STARTS_GUNICORN.fullmatch(value.text.partition(" ")[0]):
        yield from _of_command(keys, [value])
    elif has_limit_word(keys[-1]) and _IS_EXPRESSION.search(value.text):
        for number in value.pieces(_NUMBER):
            yield from sites_for(keys, number._replace(line=value.line))
    elif "\n" not in value.text:
        # postgres://db/acme?connect_timeout=10
        for names, expression, _ in embedded_in(value.text):
            if names and has_limit_word(names[-1]):
                start = value.text.replace(" ", "_").lower().find(names[-1].lower())
                number = Scalar(spell_expression(expression), value.line, value.column + start)
                yield from sites_for((*keys, *names), number)


def _of_command(keys: Keys, words: list[Scalar]) -> Iterator[WrittenSite]:
    for program in programs_in(words):
        texts = [word.text for word in program]
        gunicorn = next(filter(_STARTS_GUNICORN.fullmatch, texts), "")
        for flag, value in flags_in(program):
            yield from sites_for((*keys, flag), value, "gunicorn" if gunicorn else "")
        if gunicorn and _leaves_timeout_unset(texts[texts.index(gunicorn) + 1 :]):
            yield default_site((*keys, "--timeout"), program[0].line, "gunicorn")


def _leaves_timeout_unset(arguments: list[str]) -> bool:
    """True of ``gunicorn app:site``, but not of ``pip install gunicorn``, which serves nothing."""
    has_application = any(map(_APPLICATION.search, arguments))
    return has_application and not any(map(_UNSEEN_FLAGS.fullmatch, arguments))
