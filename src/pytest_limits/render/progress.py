"""A progress bar, on a terminal and once work has taken over a second."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from pytest_limits.scan.sweep.run import SweepOptions

PROGRESS_DELAY_S = 1


@contextmanager
def options_with_progress(*, use_cache: bool) -> Iterator[SweepOptions]:
    started = time.monotonic()
    bars: list[Any] = []

    def show(done: int, total: int) -> None:
        if not bars and time.monotonic() - started > PROGRESS_DELAY_S:
            from tqdm import tqdm

            bar = tqdm(desc="limits", total=total, initial=done, unit=" files", leave=False)
            bars.append(cleanup.enter_context(bar))
        for bar in bars:
            bar.update(done - bar.n)
            if done == total:
                bar.close()

    with ExitStack() as cleanup:
        yield SweepOptions(use_cache, show if sys.stderr and sys.stderr.isatty() else None)


@contextmanager
def progress_of_tests() -> Iterator[Callable[[str, int, int], None]]:
    """For ``probe``. The bar starts afresh with each run of pytest."""
    from tqdm import tqdm

    with tqdm(unit=" tests", leave=False, delay=PROGRESS_DELAY_S, disable=None) as bar:

        def show(stage: str, done: int, total: int) -> None:
            if done < bar.n:
                bar.reset()
            bar.desc, bar.total = f"probe, {stage}", max(done, total)
            bar.update(done - bar.n)

        yield show
