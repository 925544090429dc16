"""A file's path decides its format, and so its language and its kind of comment."""

import pytest

from pytest_limits.scan.readers.decoding import lines_of_source
from pytest_limits.scan.readers.formats import format_of
from pytest_limits.scan.readers.language import language_of
from pytest_limits.scan.readers.marks import comment_for, reason_in

FORMATS = {
    "yaml": """
        a.yaml A.YML a.yml.example a.yaml.j2 a.yaml.sample.dist nginx/a.yaml ../a.yaml .helm/a.yaml
        .k8s/a.yaml .do/app.yaml .deploy/a.yaml .infra/a.yaml .env.yaml redis-lock.yaml
    """,
    "toml": "a.toml .streamlit/config.toml",
    "json": "a.json a.jsonc packages.json",
    "ini": "a.ini my.cnf web.service a.ini.in a.ini-dist",
    "conf": """
        a.conf a.cfg a.nginx nginx.conf.template nginx/site deploy/nginx/conf.d/site nginx/site.tmpl
        sites-available/site sites-enabled/example.com nginx/proxy.inc Caddyfile .htaccess
    """,
    "shell": "a.sh A.SH a.bash a.sh.j2 .env.sh .envrc",
    "terraform": "a.tf prod.tfvars",
    "prisma": "schema.prisma",
    "by-first-line": "bin/start my-nginx/site",
    "env": ".env .env.production .env-local web.env env.example .envs/django",
    "dockerfile": "Dockerfile Dockerfile.web Dockerfile-dev Containerfile web.dockerfile",
    "procfile": "Procfile",
    "html": "a.html a.htm a.djhtml templates/a.html",
    "template": """
        a.jinja a.jinja2 a.html.j2 templates/a.txt app/templates/mail/a.md templates/a.xml
        templates/a.eml
    """,
    "component": "A.vue A.svelte",
}
UNREADABLE = """
    a.txt my_templates/a.txt templates/a.css nginx/a.pem Dockerfile.md Dockerfile.dockerignore
    .env.gpg .env.patch sites-available/README.md lib/a.inc
"""


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_is_known_by_its_names(format):
    assert [path for path in FORMATS[format].split() if format_of(path) != format] == []


def test_names_that_only_look_like_those_are_in_no_language():
    assert [path for path in UNREADABLE.split() if language_of(path)] == []


@pytest.mark.parametrize(
    ("language", "paths"),
    [
        ("python", "a.py A.PY a.pyw dockerfile_utils.py fixtures/a.py .hidden/a.py"),
        ("typescript", "a.mts a.cts a.jsx a.mjs a.cjs Dockerfile.tsx dockerfile.ts .env.js"),
    ],
)
def test_code_goes_by_its_suffix_alone(language, paths):
    assert {language_of(path).name for path in paths.split()} == {language}


@pytest.mark.parametrize(
    ("path", "shape", "comment"),
    [
        ("a.py", "constant", "# NOT_A_LIMIT: why"),
        ("a.yaml", "config", "# NOT_A_LIMIT: why"),
        ("a.mjs", "constant", "// NOT_A_LIMIT: why"),
        ("A.vue", "constant", "// NOT_A_LIMIT: why"),
        ("A.vue", "markup", "<!-- NOT_A_LIMIT: why -->"),
        ("a.html", "markup", "<!-- NOT_A_LIMIT: why -->"),
        ("templates/a.txt", "markup", "{# NOT_A_LIMIT: why #}"),
        ("a.json", "config", ""),
    ],
)
def test_a_comment_is_written_in_the_files_own_syntax(path, shape, comment):
    assert comment_for(path, shape, "why") == comment


@pytest.mark.parametrize(
    ("comment", "reason"),
    [
        ("#NOT_A_LIMIT : a port ", "a port"),
        ("# NOT_A_LIMIT -- a port", "a port"),
        ("// NOT_A_LIMIT: a port", "a port"),
        ("/* NOT_A_LIMIT: a port */", "a port"),
        ("/**\n * NOT_A_LIMIT: a port\n * More.\n */", "a port"),
        ("# noqa: E501  # NOT_A_LIMIT: a port", "a port"),
        ("# NOT_A_LIMIT: a port  # type: ignore", "a port"),
        ("# NOT_A_LIMIT: a port  # noqa", "a port"),
        ("# NOT_A_LIMIT: see #12", "see #12"),
        ("# NOT_A_LIMIT", ""),
        ("/* NOT_A_LIMIT */", ""),
        ("# NOT_A_LIMIT comments go here", None),
        ("# NOT_A_LIMITS: a port", None),
        ("# See docs#NOT_A_LIMIT: a port", None),
    ],
)
def test_a_reason_runs_from_the_marker_to_the_next_pragma(comment, reason):
    assert reason_in(comment) == reason


@pytest.mark.parametrize(
    ("path", "source", "lines"),
    [
        ("a.py", b"# coding: latin-1\n\xe9\n", ["# coding: latin-1", "é"]),
        ("a.yaml", b"# coding: latin-1\n\xe9\n", ["# coding: latin-1", "\ufffd"]),
        ("a.ts", b"\xef\xbb\xbfa\r\nb\rc\x0cd\r\n", ["a", "b", "c\x0cd"]),
        ("a.py", b"", []),
    ],
)
def test_only_python_names_its_own_encoding(path, source, lines):
    assert lines_of_source(path, source) == lines
