"""Which format a file is in, by its path. Only configuration of the program itself has one."""

import re
from functools import cache

_BY_SUFFIX = {
    ".yaml": "yaml", ".yml": "yaml", ".toml": "toml", ".json": "json", ".jsonc": "json",
    ".ini": "ini", ".cfg": "ini", ".cnf": "ini", ".service": "ini", ".conf": "conf",
    ".nginx": "conf", ".env": "env", ".dockerfile": "dockerfile",
}  # fmt: skip
_MARKUP = {
    ".html": "html", ".htm": "html", ".djhtml": "html", ".vue": "component", ".svelte": "component",
    ".jinja": "template", ".jinja2": "template", ".j2": "template",
}  # fmt: skip
SCRIPTS = (".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs")
_CODE = (".py", *SCRIPTS, ".vue", ".svelte")
_TEXT_TEMPLATES = (".txt", ".md", ".xml", ".eml")
# nginx.conf.template is still an nginx file, and config.yml.example still YAML.
_WRAPPER = re.compile(r"(?:[.-](?:example|sample|template|tmpl|tpl|dist|default|j2|jinja2?|in))+$")
_NO_ENV = "license|md|gpg|enc|age|vault|sh"
_ENV = re.compile(rf"\.env(?:[._-](?!.*(?:{_NO_ENV})$).+)?|env\.(?:example|sample|template|dist)")
_DOCKERFILE = re.compile(r"(?:docker|container)file(?:[._-](?!.*ignore|md$).+)?")
_NGINX_FOLDER = re.compile(r"(?:^|/)(?:nginx|nginx/conf\.d|sites-available|sites-enabled)$")

# Translations, fixtures, and what belongs to a developer's tools.
_OTHER_FOLDER = re.compile(r"""(?x)
      \.(?!docker|helm|k8s|kube|deploy|ebextensions|platform|streamlit|do$|envs$|\.$).+
    | locales? | lang | langs | languages | i18n | l10n | intl | translations? | po
    | (?:\w+[_-])?fixtures? | __\w+__ | test[_-]?data | snapshots? | cassettes | mocks
    | ci | continuous.integration | cypress | playwright | crds? | dashboards | grafana
""")
_OTHER_FILE = re.compile(r"""(?x)
      \..* | .*[.-]lock\.\w+ | npm-shrinkwrap\.json | limits\.toml | .*\.schema\.json
    | (?:pyproject|cargo|ruff|uv|pdm|poetry|hatch|mise|pixi|book|cliff|typos|towncrier)\.toml
    | (?:setup|babel|mypy|pytest|tox|pylint|alembic|coverage|pyvenv)\.(?:cfg|ini)
    | (?:package|composer|bower|biome|turbo|lerna|nx|deno|renovate|angular|typedoc|cspell|knip
        |manifest|components|pyrightconfig|devcontainer|cypress|nodemon|tslint|nest-cli)\.jsonc?
    | (?:[tj]sconfig|lighthouse|jest|eslint|stylelint|prettier|commitlint)[\w.-]*\.jsonc?
    | (?:mkdocs|codecov|crowdin|appveyor|azure-pipelines|bitbucket-pipelines|buildspec|cloudbuild
        |lefthook|taskfile|skaffold|pnpm-workspace|chartpress)[\w.-]*\.ya?ml
    | (?:environment|action|chart)\.ya?ml
""")


@cache
def format_of(path: str) -> str:
    """``yaml``, ``html`` and the like. For any other file, its suffix, such as ``.py``."""
    folder, _, name = path.rpartition("/")
    suffix = name[name.rfind(".") :]
    if suffix in _CODE:
        return _MARKUP.get(suffix, suffix)
    name = name.lower()
    if format := _configuration(name, folder):
        is_other = format != "env" and _OTHER_FILE.fullmatch(name)
        return "" if is_other or _is_other_folder(folder) else format
    if suffix in _TEXT_TEMPLATES and "/templates/" in f"/{folder}/":
        return "template"
    return _MARKUP.get(suffix, suffix)


def _configuration(name: str, folder: str) -> str:
    if _ENV.fullmatch(name) or "/.envs/" in f"/{folder}/":
        return "env"
    if _DOCKERFILE.fullmatch(name):
        return "dockerfile"
    if name == "procfile":
        return "procfile"
    name = _WRAPPER.sub("", name)
    if "." not in name and _NGINX_FOLDER.search(folder):
        return "conf"
    return _BY_SUFFIX.get(name[name.rfind(".") :], "")


@cache
def _is_other_folder(folder: str) -> bool:
    return any(map(_OTHER_FOLDER.fullmatch, folder.lower().partition(".envs/")[0].split("/")))
