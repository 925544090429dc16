"""What shows, in one file's name and content, that it is a test, a bundle or data."""

import posixpath
import re
from collections.abc import Callable

from pytest_limits import lazy_re
from pytest_limits.figures.names import says
from pytest_limits.scan.readers.language import is_stand_in

# No one writes lines this long on average. Minifiers do.
MINIFIED_LINE_CHARS = 500
MAX_LINES_OF_A_CHUNK = 5
MAX_LINES_OF_OWN_SCRIPT = 1000

TEST_WORDS = frozenset("conftest cy e2e spec specs stories test tests".split())
_DEFINES_A_TEST = lazy_re.compile(
    rb"(?m)^[ \t]*+(?:(?:async )?def test|class Test[A-Z_(:]|@test "
    rb"|(?:await )?(?:describe|it|test|suite|bench|expect\w*|Deno\.test)(?:\.\w+)*+[(<`])"
)
_USES_A_TEST_TOOL = lazy_re.compile(
    rb"(?m)^[ \t]*+(?:import|from) (?:pytest|unittest|django\.test|playwright|selenium)\b"
    rb"|(?:from |import |require\()['\"](?:vitest|node:test|@jest/|@playwright/test"
    rb"|@testing-library/|(?:ava|jest|cypress|chai|mocha)['\"/])"
)
_IS_RUN_BY_A_TEST_TOOL = lazy_re.compile(rb"(?m)^from (?:behave|locust) import|from ['\"]k6[/'\"]")
_HELPER = lazy_re.compile(rb"(?m)^(?:async )?def test\w*+\(\w")
_ASSERTS = lazy_re.compile(rb"(?m)^[ \t]*+(?:assert\b|self\.assert)|\bexpect\(")
_OF_A_TEST_TOOL = lazy_re.compile(
    r"(?i)conftest\.py|.*\.stories\..*|.*\.tftest\.hcl|setup-?tests\..*"
    r"|(?:playwright|vitest|jest|cypress|karma|wdio|protractor|stryker)[\w.-]*\.(?:conf|setup).*"
)
_MIGRATION = lazy_re.compile(
    rb"(?m)^(?:class Migration\(|down_revision\b|(?:async )?def (?:upgrade|migrate|forwards?)\()"
    rb"|^from alembic import context|\bMigrationInterface\b|exports\.up\b|(?:function|const) up\b",
)

_BUILT_NAME = lazy_re.compile(r"\.(?:d\.[cm]?ts|(?:min|bundle)\.[cm]?js)$")
# NOT_A_LIMIT: the lengths of the hashes that bundlers write
_HASHED_NAME = lazy_re.compile(r"[.-](?=[\w-]*(?:\d|[a-z][A-Z]))[\w-]{8,32}\.[cm]?js$")
_BUILT = lazy_re.compile(
    rb"^//# sourceMappingURL=|__webpack_require__|// webpackBootstrap|__commonJS\b", re.M
)
_WRITTEN_BY_HAND = lazy_re.compile(
    rb"(?m)^(?:export )?(?:const|let|var) \w{3,80}+ = \d[^\n]{0,80}+$"
)
# A release of some library opens with its version, in a comment that `/*!` keeps from minifiers.
# The project's own file may have a version and a licence too, but is seldom as long.
_FIRST_COMMENT = lazy_re.compile(rb"\s*+/\*[*!](?:[^*]|\*(?!/)){0,600}+")
_VERSION = lazy_re.compile(rb"(?<!@version)(?<!@since)[ @]v?\d+\.\d+\.\d+")
LICENCE = lazy_re.compile(rb"(?i)copyright|licen[cs]e|__version__")

_LANGUAGES = """
    af ar az be bg bn bs ca cs cy da de el en eo es et eu fa fi fr ga gl he hi hr hu hy id is it ja
    ka kk km ko lt lv mk ml mn ms nb nl nn no pl pt ro ru si sk sl sq sr sv sw ta te th tr uk ur uz
    vi zh
"""
_KNOWN_LOCALE = lazy_re.compile(
    rf"(?:{'|'.join(_LANGUAGES.split())})(?:[-_@][A-Z0-9]\w*+|[-_][a-z][a-z])*"
)
_ANY_LOCALE = lazy_re.compile(r"[a-z][a-z][a-z]?(?:[-_@][^\W_]++)*+")
_OF_A_SERVICE = frozenset("compose config docker-compose values".split())
_BARE_NUMBER = lazy_re.compile(rb"(?m)[:=] *+[\"']?\d\w*+[\"']? *+(?:[,#}]|\r?$)")

_WORKLOAD = lazy_re.compile(
    rb"(?m)^kind: (?:Deployment|StatefulSet|DaemonSet|(?:Cron)?Job|Ingress"
    rb"|HorizontalPodAutoscaler)\b"
)
# GitHub's and conda's names for these are everyday words.
_SIGNS_OF_TOOLS = {"action": b"runs:", "environment": b"dependencies:"}
# Each is a file of records if it holds all of these.
_RECORDS = (
    (b"lockfileVersion",), (b"__metadata:", b"checksum:"), (b'"content-hash"',),
    (b'"terraform_version"', b'"format_version"'),
    (b'"panels"', b'"schemaVersion"'),
    (b'"model":', b'"fields":', b'"pk":'), (b"interactions:", b"request:", b"response:"),
)  # fmt: skip
# Rows with an address as this tool writes it, the beginning of its other JSON, or its schema.
_OWN_ROWS = lazy_re.compile(rb'"address":\s*+"[^":\n]*+:[A-Za-z_<.-]')
_OWN_KEYS = lazy_re.compile(rb'"(?:figure|why|remedy|same_as)":')
_OWN_OUTPUT = lazy_re.compile(
    rb'\A\s*+\{\s*+"(?:findings|figures)":\s*+\[\s*+\]|"near_misses":|"limits\.toml: every limit'
)
_CRD = {b"CustomResourceDefinition"}
_KIND = lazy_re.compile(rb"(?m)^kind: *+(\w++)")


def is_test(path: str, content: bytes) -> bool:
    """Under a test's name, one sign is enough. Under any other, it takes two."""
    name = posixpath.basename(path)
    if _OF_A_TEST_TOOL.fullmatch(name) or _IS_RUN_BY_A_TEST_TOOL.search(content):
        return True
    defines, uses = _DEFINES_A_TEST.search(content), _USES_A_TEST_TOOL.search(content)
    if says(name, TEST_WORDS):
        # `def test_connection(url)` with no assertion tests something for the program.
        return bool(uses or (defines and (_ASSERTS.search(content) or not _HELPER.search(content))))
    return bool(defines and (uses or (says(path, TEST_WORDS) and _ASSERTS.search(content))))


def helps_tests(content: bytes) -> bool:
    return bool(_DEFINES_A_TEST.search(content) or _USES_A_TEST_TOOL.search(content))


def is_migration(content: bytes) -> bool:
    return bool(_MIGRATION.search(content))


def has_a_built_name(path: str) -> bool:
    return bool(_BUILT_NAME.search(path.lower()))


def is_built(path: str, content: bytes) -> bool:
    lines = content.count(b"\n") + 1
    if len(content) > MINIFIED_LINE_CHARS * lines and not _WRITTEN_BY_HAND.search(content):
        return True
    if _HASHED_NAME.search(path) and lines <= MAX_LINES_OF_A_CHUNK and b" = " not in content:
        return True
    banner = first[0] if (first := _FIRST_COMMENT.match(content)) else b""
    is_library = lines > MAX_LINES_OF_OWN_SCRIPT and LICENCE.search(banner)
    is_release = _VERSION.search(banner) and (b"/*!" in banner or is_library)
    return bool(is_release or _BUILT.search(content))


def names_a_language(path: str) -> bool:
    """``pt-BR/common.json`` or ``messages.de.yaml``."""
    parts = re.split("[/.]", path)
    return any(map(_KNOWN_LOCALE.fullmatch, parts)) and _OF_A_SERVICE.isdisjoint(parts)


def may_be_a_translation(path: str, content: bytes) -> bool:
    """Into a rarer language, such as ``ckb.json``. No value in it is a number."""
    is_named_so = any(map(_ANY_LOCALE.fullmatch, re.split("[/.]", path)[:-1]))
    return is_named_so and not _BARE_NUMBER.search(content)


def may_be_for_a_tool(path: str, read: Callable[[str], bytes]) -> bool:
    sign = _SIGNS_OF_TOOLS.get(posixpath.basename(path).partition(".")[0])
    return not sign or sign in read(path)


def is_deployed(content: bytes) -> bool:
    return b"kind: " in content and bool(_WORKLOAD.search(content))


def is_data(content: bytes) -> bool:
    """A lock file, a dashboard, a CRD, a fixture, a recording, or what this tool has printed."""
    is_records = any(all(sign in content for sign in signs) for signs in _RECORDS)
    is_crds = b"CustomResourceDefinition" in content and {*_KIND.findall(content)} == _CRD
    is_json = content.lstrip()[:1] in (b"{", b"[")
    is_own = is_json and (
        (_OWN_ROWS.search(content) and _OWN_KEYS.search(content)) or _OWN_OUTPUT.search(content)
    )
    return bool(is_records or is_crds or is_own or is_stand_in(content)) and not is_deployed(
        content
    )
