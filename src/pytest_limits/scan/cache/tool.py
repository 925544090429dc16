"""A digest of the code that writes the cache. No other code may believe what it holds."""

import hashlib
import os
import sys
from functools import cache
from importlib.util import find_spec
from io import FileIO

import pytest_limits

# Each module that makes sense of a file for us, with its package. No other can change a result.
_READERS = {"yaml": "pyyaml", "dotenv": "python_dotenv", "markdown_it": "markdown_it_py"} | {
    name: name
    for name in """
        libcst pathspec pydantic tomli tree_sitter tree_sitter_bash tree_sitter_hcl
        tree_sitter_javascript tree_sitter_typescript
    """.split()
}


@cache
def digest() -> str:
    state = hashlib.sha256(repr(sys.version_info).encode())
    for folder, folders, names in os.walk(pytest_limits.__path__[0]):
        folders[:] = sorted(set(folders) - {"__pycache__"})
        for name in sorted(names):
            with FileIO(f"{folder}/{name}") as file:
                state.update(file.readall())
    state.update(repr(_versions_of_readers()).encode())
    return state.hexdigest()


def _versions_of_readers() -> list[str]:
    """A version stands in the name of a package's metadata folder, which is cheap to list."""
    origins = (spec.origin for name in _READERS if (spec := find_spec(name)) and spec.origin)
    homes = {os.path.dirname(os.path.dirname(origin)) for origin in origins}
    names = (name.lower() for home in filter(os.path.isdir, homes) for name in os.listdir(home))
    folders = (name for name in names if name.endswith("-info"))
    return sorted(name for name in folders if name.partition("-")[0] in _READERS.values())
