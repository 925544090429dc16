"""Which format a file is in, by its path. No path is passed over here: the inventory does that."""

import re
from functools import cache

from pytest_limits import lazy_re


def _by_suffix(suffixes: dict[str, str]) -> dict[str, str]:
    return {suffix: format for format, listed in suffixes.items() for suffix in listed.split()}


_CONFIGURATION = _by_suffix({
    "yaml": ".yaml .yml", "toml": ".toml", "json": ".json .jsonc", "env": ".env .flaskenv",
    "ini": ".ini .cnf .service .socket .timer .container",
    "conf": ".conf .nginx .cfg .properties .hocon .htaccess",
    "dockerfile": ".dockerfile", "shell": ".sh .bash .ksh .zsh .envrc",
    "terraform": ".tf .tfvars .tofu", "hcl": ".hcl .nomad", "prisma": ".prisma",
})  # fmt: skip
_MARKUP = _by_suffix({
    "html": ".html .htm .djhtml .ejs .erb .hbs .liquid .njk .twig",
    "component": ".vue .svelte",
    "template": ".jinja .jinja2 .j2 .tpl .tmpl .tftpl .gotmpl",
})  # fmt: skip
SCRIPTS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
_CODE = (".py", ".pyw", *SCRIPTS, ".vue", ".svelte")
_TEXT_TEMPLATES = (".txt", ".md", ".xml", ".eml")
BY_FIRST_LINE = "by-first-line"
"""The format of a file such as ``bin/start``. It is a shell script if its first line says so."""

# nginx.conf.template is still an nginx file, and config.yml.example still YAML.
_WRAPPERS = "example|sample|template|(?:go)?tmpl|(?:tf)?tpl|dist|default|j2|jinja2?|erb|in"
_WRAPPER = lazy_re.compile(rf"(?:[.-](?:{_WRAPPERS})){{1,4}}$")
_NO_ENV = "license|md|gpg|enc|age|vault|asc|patch|diff|php|rb|go|exs|ps1|bat"
_ENV = lazy_re.compile(
    rf"\.env(?:[._-](?!.*(?:{_NO_ENV})$).+)?|env\.(?:example|sample|template|dist|prod\w*)"
)
_DOCKERFILE = lazy_re.compile(r"(?:docker|container)file(?:[._-](?!.*ignore|md$).+)?")
_BY_NAME = {"procfile": "procfile", "caddyfile": "conf", "sshd_config": "conf"}
# What nginx and Apache read from these folders can have any name, such as a site's host.
_SITES_FOLDER = lazy_re.compile(r"(?:^|/)sites-(?:available|enabled)$")
_NGINX_FOLDER = lazy_re.compile(r"(?:^|/)nginx(?:/(?:conf\.d|includes|snippets|templates))?$")
_NO_SITE = lazy_re.compile(r"readme|license|\.(?:md|txt|rst|pem|crt|key|gitkeep|gitignore|keep)$")


@cache
def format_of(path: str) -> str:
    """``yaml``, ``html`` and the like. For any other file, its suffix, such as ``.py``."""
    folder, _, name = path.lower().rpartition("/")
    if (suffix := _suffix_of(name)) in _CODE:
        return _MARKUP.get(suffix, suffix)
    if format := _configuration(name, folder):
        return format
    if suffix in _TEXT_TEMPLATES and "/templates/" in f"/{folder}/":
        return "template"
    return _MARKUP.get(suffix, suffix or BY_FIRST_LINE)


def _suffix_of(name: str) -> str:
    return name[name.rfind(".") :] if "." in name else ""


def _configuration(name: str, folder: str) -> str:
    plain = _WRAPPER.sub("", name)
    format = _CONFIGURATION.get(suffix := _suffix_of(plain), "")
    if suffix == ".config" and folder.endswith(".ebextensions"):
        return "yaml"
    if _ENV.fullmatch(name) or "/.envs/" in f"/{folder}/":
        return format if format in ("yaml", "json", "toml", "shell") else "env"
    if format in ("", "conf") and _DOCKERFILE.fullmatch(name):
        return "dockerfile"
    is_site = _SITES_FOLDER.search(folder) or (_NGINX_FOLDER.search(folder) and not suffix)
    if not format and not _NO_SITE.search(name) and (is_site or _is_included(suffix, folder)):
        return "conf"
    return format or _BY_NAME.get(plain.partition(".")[0] if not plain.endswith(".md") else "", "")


def _is_included(suffix: str, folder: str) -> bool:
    return suffix in (".inc", ".include", ".vhost") and bool(
        re.search("nginx|apache|httpd", folder)
    )
