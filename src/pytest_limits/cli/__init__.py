"""The command line. Exit status 0 is clean, 1 is findings, and 2 is an error."""

import gc
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from pytest_limits.errors import LimitsError, crash_message
from pytest_limits.render.safety import error_text

EXIT_ERROR = 2  # NOT_A_LIMIT: a process exit code


def program() -> NoReturn:
    """``main``, in a process of its own."""
    # A run is short and builds few cycles. Looking for them would take a fifth of its time.
    gc.disable()
    # Other packages' pydantic plugins have no business with the inventory, and some are slow.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    status = main()
    if sys.getprofile() or sys.gettrace():  # Those write their reports as Python exits.
        sys.exit(status)
    os._exit(status)  # Python would first free all that the run has built, piece by piece.


def main(arguments: Sequence[str] | None = None) -> int:
    # Late, so that `program` has turned the collector off by now.
    from pytest_limits.cli.arguments import parser
    from pytest_limits.cli.terminal import say

    words = sys.argv[1:] if arguments is None else arguments
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # What is piped may be a page or a report, which must not depend on the locale.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    try:
        try:
            return _run(parser(*words[:1]).parse_args(words))
        finally:
            say()  # What argparse has printed.
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_ERROR
    except KeyboardInterrupt:
        message = "interrupted"
    except LimitsError as error:
        message = str(error)
    except Exception as error:
        message = crash_message(error)
    with suppress(OSError):
        print(error_text(message), file=sys.stderr)
    return EXIT_ERROR


def _run(options: Namespace) -> int:
    from pytest_limits.render.progress import options_with_progress

    command = getattr(import_module(f"{__name__}.{options.module}"), f"run_{options.command}")
    with options_with_progress(use_cache="no_cache" not in options) as how:
        return int(command(options, how))
