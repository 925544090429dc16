"""Which files are swept."""

import os
import posixpath
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import filterfalse
from pathlib import Path
from typing import NamedTuple

from pytest_limits.errors import LimitsError, SourceError
from pytest_limits.figures.address import fits
from pytest_limits.phrases import grouped
from pytest_limits.repository.kinds import FileKind
from pytest_limits.repository.project import Project
from pytest_limits.scan.cache.run import Cache
from pytest_limits.scan.readers import language
from pytest_limits.scan.readers.formats import BY_FIRST_LINE, format_of
from pytest_limits.scan.readers.language import (
    CONFIG,
    LANGUAGES,
    MARKUP,
    TYPESCRIPT,
    language_of,
)
from pytest_limits.scan.sweep.ignoring import IgnoreRules, excluder
from pytest_limits.scan.sweep.kinds import INSTALLED, Kinds, LeftOut, Read

_NEVER_WALKED = {".git", *INSTALLED}
_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")


class Scope(NamedTuple):
    include: Sequence[str] = (".",)
    exclude: Sequence[str] = ()
    languages: Sequence[str] = ("python",)
    exclude_if: Mapping[FileKind, Sequence[str]] = {}
    waiting: Sequence[str] = ()
    """Formats that are swept only once an older inventory is upgraded."""


class Listing(NamedTuple):
    files: Sequence[str] = ()
    """Those to sweep, from the inventory's folder."""
    unlisted: Mapping[str, Sequence[str]] = {}
    """Those that would be swept too, by the language that the inventory does not list."""
    tree: Collection[str] = ()
    """Every file that is not ignored, source or not."""


def list_files(project: Project, scope: Scope, cache: Cache | None = None) -> Listing:
    for included in scope.include:
        project.resolve(included)
    own = os.path.relpath(project.resolve(project.inventory.name), project.folder)
    tree = frozenset(tree_of(project, scope.include)) - {project.inventory.name, own}
    looked_into: dict[str, str] = {}

    def read(path: str) -> bytes:
        content = reader_of(project)(path)
        looked_into[path] = Cache.key(path, content)
        return content

    # A listing depends on the paths, and on the files that it has to look into.
    inputs = [scope, sorted(tree)]
    known = cache and cache.recall("listing", inputs)
    if known and all(Cache.key(path, read(path)) == key for path, key in known["judged"].items()):
        return Listing(known["files"], known["unlisted"], tree)
    listing = listing_of(tree, scope, read)
    if cache:
        known = {"files": listing.files, "unlisted": listing.unlisted, "judged": looked_into}
        cache.remember("listing", inputs, known)
    return listing


def listing_of(tree: Iterable[str], scope: Scope, read: Read) -> Listing:
    everything = frozenset(tree)
    paths, left_out = judged(everything, scope, read)
    kept = ((language_of(path), path) for path in paths if path not in left_out)
    by_language = grouped((written_in.name, path) for written_in, path in kept if written_in)
    if TYPESCRIPT.is_installed and TYPESCRIPT.name not in scope.languages:
        components = (path for path in by_language[MARKUP.name] if format_of(path) == "component")
        by_language[TYPESCRIPT.name] += (path for path in components if b"<script" in read(path))
    files = sorted(path for name in set(scope.languages) for path in by_language.pop(name, ()))
    return Listing(files, _worth_listing(by_language, read), everything)


def judged(tree: Collection[str], scope: Scope, read: Read) -> tuple[list[str], dict[str, LeftOut]]:
    """The files that some language could read, and those of them that are of some other kind."""
    paths = within(tree, scope._replace(languages=list(LANGUAGES)))
    left_out = Kinds(tree, read).left_out(paths, scope.exclude_if)
    return [path for path in paths if path in left_out or is_source(path, read)], left_out


def is_source(path: str, read: Read) -> bool:
    if format_of(path) == BY_FIRST_LINE:
        return language.is_shell_script(read(path))
    return language_of(path) is not None


def reader_of(project: Project) -> Read:
    """A file that cannot be read is left for the sweep to report."""

    def read(path: str) -> bytes:
        with suppress(LimitsError):
            return project.read(path) or b""
        return b""

    return read


def _worth_listing(unlisted: dict[str, list[str]], read: Read) -> dict[str, list[str]]:
    """Nearly every project has some JSON or HTML, which alone is no cause for a finding."""
    for name in (CONFIG.name, MARKUP.name):
        unlisted[name] = [path for path in unlisted.get(name, ()) if _has_limit(path, read(path))]
    return {name: paths for name, paths in unlisted.items() if paths}


def _has_limit(path: str, source: bytes) -> bool:
    from pytest_limits.scan.signs.plain_rules import rule_for

    with suppress(SourceError):
        sightings, *_ = language.read(path, language.readable(path, source, ()), isolated=True)
        return any((rule := rule_for(sighting.site)) and rule.is_limit for sighting in sightings)
    return False


def require_matches(project: Project, scope: Scope, listing: Listing) -> None:
    for included in scope.include:
        if not any(project.has(path) for path in listing.files if includes(included, path)):
            raise LimitsError(
                f'{project.inventory.name}: include "{included}" matches no '
                f"{' or '.join(scope.languages)} source that is not ignored or excluded"
            )


def within(paths: Iterable[str], scope: Scope) -> list[str]:
    """By their paths alone."""
    is_excluded = excluder(scope.exclude)
    return sorted(
        path
        for path in set(paths)
        if (written_in := language_of(path))
        and written_in.name in scope.languages
        and format_of(path) not in scope.waiting
        and any(includes(included, path) for included in scope.include)
        and not is_excluded(path)
    )


def includes(included: str, path: str) -> bool:
    if included == "." or (included := posixpath.normpath(included)) == ".":
        return not path.startswith("../")
    if included.endswith(".."):
        return not path.startswith(f"{included}/../")
    return fits(f"{included}/*", f"{path}/")


def tree_of(project: Project, include: Sequence[str] = (".",)) -> list[str]:
    """Every file that is not ignored, in a virtual environment, or installed and untracked."""
    reaches_up = any(posixpath.normpath(included).startswith("..") for included in include)
    paths = project.index.paths if project.index else list(_walk(project.root, "", []))
    root, own = os.fspath(project.root), project.from_root(".")
    if not reaches_up and own != ".":
        paths = [path for path in paths if path.startswith(f"{own}/")]

    @cache
    def in_environment(folder: str) -> bool:
        if folder in ("", own):
            return False
        return _is_environment(f"{root}/{folder}") or in_environment(folder.rpartition("/")[0])

    def is_installed(path: str) -> bool:
        is_tracked = project.index and project.index.is_tracked(path)
        is_package = not is_tracked and any(f"/{name}/" in f"/{path}" for name in INSTALLED)
        is_copy = not is_tracked and _is_left_by_a_build(root, path)
        return is_package or is_copy or in_environment(path.rpartition("/")[0])

    def is_private(path: str) -> bool:
        """Configuration that a person keeps out of git is where they keep their secrets."""
        index = project.index
        return bool(index and language_of(path) is CONFIG and index.is_private(path))

    kept = filterfalse(is_private, filterfalse(is_installed, paths))
    return relative_to_inventory(project, kept)


def relative_to_inventory(project: Project, paths: Iterable[str]) -> list[str]:
    if (folder := project.from_root(".")) == ".":
        return list(paths)
    return [posixpath.relpath(f"/{path}", f"/{folder}") for path in paths]


def _is_left_by_a_build(root: str, path: str) -> bool:
    """``pip install ./svc`` leaves a copy of the source in ``svc/build/lib``."""
    folder, is_built, _ = f"/{path}".partition("/build/lib")
    manifests = (f"{root}{folder}/{name}" for name in ("pyproject.toml", "setup.py"))
    return bool(is_built) and any(map(os.path.isfile, manifests))


def _is_environment(folder: str) -> bool:
    return any(os.access(f"{folder}/{marker}", os.F_OK) for marker in _ENVIRONMENT_MARKERS)


def _walk(root: Path, folder: str, ignores: list[tuple[str, IgnoreRules]]) -> Iterator[str]:
    """List a tree as git would list it if nothing were tracked yet."""
    ignore_file = root / folder / ".gitignore"
    try:
        entries = list(os.scandir(root / folder))
        if ignore_file.is_file() and not ignore_file.is_symlink():
            lines = ignore_file.read_text("utf-8-sig", "surrogateescape").splitlines()
            ignores = [(folder, IgnoreRules(lines, is_lenient=True)), *ignores]
    except (OSError, ValueError) as error:
        raise LimitsError(f"{folder or './'}: cannot be listed: {error}") from None
    for entry in entries:
        path = folder + entry.name
        if not entry.is_dir(follow_symlinks=False):
            if not _is_ignored(path, ignores):
                yield path
        elif entry.name in _NEVER_WALKED or _is_ignored(f"{path}/", ignores):
            continue
        elif not _is_environment(entry.path) and not os.path.lexists(f"{entry.path}/.git"):
            yield from _walk(root, f"{path}/", ignores)


def _is_ignored(path: str, ignores: list[tuple[str, IgnoreRules]]) -> bool:
    """The nearest .gitignore that has a pattern for it decides."""
    verdicts = (rules.verdict(path.removeprefix(folder)) for folder, rules in ignores)
    return next((verdict for verdict in verdicts if verdict is not None), False)
