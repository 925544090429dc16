"""What the commands share: where they work, and how they print."""

import os
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from pytest_limits.errors import LimitsError
from pytest_limits.render.safety import printable
from pytest_limits.repository.project import Project

if TYPE_CHECKING:
    from pytest_limits.commands.saving import Saved


def project_of(options: Namespace) -> Project:
    return Project.at(options.file) if "file" in options else Project.find(Path.cwd())


def under(project: Project, paths: Sequence[Path]) -> Callable[[str], bool]:
    """A test of whether a swept file is in one of these, as the user gave them. None means all."""
    for path in paths:
        if not path.exists():
            raise LimitsError(f"{path}: no such file or folder")
    places = [Path(os.path.realpath(path)) for path in paths]
    return lambda path: (
        not places or any(map((project.root / project.from_root(path)).is_relative_to, places))
    )


def say(*lines: str) -> None:
    try:
        print(*map(printable, lines), sep="\n", end="\n" if lines else "", flush=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise LimitsError(f"the output cannot be written: {error.strerror}") from None


def say_saved(saved: "Saved") -> int:
    from pytest_limits.render.findings import changes_text, verdict_text

    changes = list(changes_text(saved.changes)) or ["Nothing to update."]
    say(*changes, "", verdict_text(saved.verdict))
    return bool(saved.verdict.findings)
