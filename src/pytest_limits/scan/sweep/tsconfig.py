"""What ``paths`` and ``baseUrl`` in a ``tsconfig.json`` make of an import."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from pytest_limits.errors import LimitsError, SourceError, located
from pytest_limits.figures.keys import Keys

Aliases = Mapping[str, Sequence[tuple[str, str]]]
"""For each folder, as a prefix of paths: its patterns, each with the path that it stands for."""

Read = Callable[[str], bytes | None]
# Vite and Angular keep a project's own paths in the second of these.
NAMES = ("tsconfig.json", "tsconfig.app.json", "jsconfig.json")


def aliases_in(tree: Iterable[str], read: Read) -> Aliases:
    aliases: dict[str, list[tuple[str, str]]] = {}
    for path in sorted(
        path for path in tree if path.endswith("config.json") or path.endswith(NAMES)
    ):
        if (name := posixpath.basename(path)) in NAMES and "node_modules/" not in path:
            aliases.setdefault(path.removesuffix(name), []).extend(_patterns(path, read))
    return aliases


def _patterns(path: str, read: Read) -> Iterator[tuple[str, str]]:
    """The longest first, as TypeScript tries them. ``baseUrl`` serves for any other import."""
    base, home, paths = None, "", {}
    for folder, options in reversed(list(_with_extended(path, read, set()))):
        base = next((posixpath.join(folder, url) for url in options.get(("baseUrl",), ())), base)
        if own := {
            keys[1]: texts for keys, texts in options.items() if keys[0] == "paths" and keys[1:]
        }:
            home, paths = folder, own
    for pattern in sorted(paths, key=lambda pattern: -len(pattern.partition("*")[0])):
        yield from (
            (pattern, posixpath.join(home if base is None else base, to)) for to in paths[pattern]
        )
    if base is not None:
        yield "*", posixpath.join(base, "*")


def _with_extended(
    path: str, read: Read, seen: set[str]
) -> Iterator[tuple[str, dict[Keys, list[str]]]]:
    """A file's folder and compiler options, and then those of the files that it extends."""
    from pytest_limits.scan.readers.config import json_format
    from pytest_limits.scan.readers.texts import Scalar, text_of

    try:
        documents = json_format.documents_in(Scalar(text_of(read(path) or b"")))
    except SourceError as error:
        raise LimitsError(
            located(path, error.line, f"{error}, so imports cannot be followed")
        ) from None
    values = dict(pair for document in documents for pair in _texts(document, ()))
    folder = posixpath.dirname(path)
    yield (
        folder,
        {keys[1:]: values[keys] for keys in values if keys[0] == "compilerOptions" and keys[1:]},
    )
    for name in reversed(values.get(("extends",), [])):
        extended = posixpath.normpath(posixpath.join(folder, name.removesuffix(".json") + ".json"))
        if name.startswith(".") and extended not in seen and not extended.startswith(".."):
            yield from _with_extended(extended, read, {*seen, path})


def _texts(node: object, keys: Keys) -> Iterator[tuple[Keys, list[str]]]:
    for key, value in getattr(node, "pairs", ()):
        items = value if isinstance(value, list) else [value]
        yield (*keys, key), [item.text for item in items if hasattr(item, "text")]
        yield from _texts(value, (*keys, key))
