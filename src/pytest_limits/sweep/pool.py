"""Sweep files in worker processes, which are plain subprocesses.

Forking is unsafe once pytest's process has threads, spawning reruns an unguarded script, and
multiprocessing's pool hangs when a child dies.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any

from pytest_limits.sweep.sources import Source

MAX_SECONDS_PER_FILE = 300

# -P keeps the working directory, and so the code being swept, off the worker's import path.
_COMMAND = [
    sys.executable,
    "-P",
    "-c",
    "import sys; sys.path.append(sys.argv[1]); import pytest_limits.sweep.worker as w; w.main()",
    os.fspath(Path(__file__).parents[2]),
]


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def run(sources: Iterator[Source], workers: int, done: Callable[[str, Any], None]) -> None:
    """Call ``done`` with each path and its record. No two calls overlap."""
    turn = threading.Lock()
    stopping = threading.Event()

    def take() -> Source | None:
        with turn:
            return None if stopping.is_set() else next(sources, None)

    def serve() -> None:
        source = take()
        while source:
            with _Worker() as worker:
                while source and worker.is_alive:
                    record = worker.sweep(*source)
                    with turn:
                        done(source[0], record)
                    source = take()

    with ThreadPoolExecutor(workers) as threads:
        try:
            for serving in [threads.submit(serve) for _ in range(workers)]:
                serving.result()
        finally:
            stopping.set()


class _Worker:
    def __enter__(self) -> _Worker:
        self.is_alive = True
        self._errors = tempfile.TemporaryFile()
        self._process = subprocess.Popen(
            _COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=self._errors
        )
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)
        self._process.wait()
        self._errors.close()

    def sweep(self, path: str, source: bytes) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        watchdog = threading.Timer(MAX_SECONDS_PER_FILE, self._process.kill)
        watchdog.start()
        try:
            self._process.stdin.write(json.dumps([path, len(source)]).encode() + b"\n" + source)
            self._process.stdin.flush()
            return json.loads(self._process.stdout.readline())
        except (OSError, ValueError):
            self.is_alive = False
            return {"error": [0, self._cause(timed_out=watchdog.finished.is_set())]}
        finally:
            watchdog.cancel()

    def _cause(self, *, timed_out: bool) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(timeout=1)
        if timed_out:
            return f"was not read within {MAX_SECONDS_PER_FILE} seconds"
        self._errors.seek(0)
        last_words = self._errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        cause = last_words or f"exit status {self._process.returncode}"
        return f"the worker reading it died: {cause}"
