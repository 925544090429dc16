"""Sweep files in worker processes, which are plain subprocesses.

Forking is unsafe once pytest's process has threads, spawning reruns an unguarded script, and
multiprocessing's pool hangs when a child dies.
"""

import json
import os
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from subprocess import PIPE, Popen, TimeoutExpired

import pytest_limits
from pytest_limits.errors import SourceError
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sweep.sources import Source

WORKER_TIMEOUT_S = 300
BATCH_BYTES = 128 * 1024

_SCRIPT = f"import sys; sys.path += sys.argv[1:]; from {__package__}.recording import main; main()"
# -P keeps the working directory, and so the code being swept, off the worker's import path.
_COMMAND = [sys.executable, "-P", "-c", _SCRIPT, os.path.dirname(pytest_limits.__path__[0])]
# Without these, glibc hands the parser's memory back after each file and faults it in again.
_ALLOCATOR = dict.fromkeys(("MALLOC_TRIM_THRESHOLD_", "MALLOC_MMAP_THRESHOLD_"), str(2**25))


def run(
    sources: Iterator[Source], workers: int, done: Callable[[str, Record | SourceError], None]
) -> None:
    """Call ``done`` with each path and its record. No two calls overlap.

    If a worker dies, the record of the file that it was reading is an error, and the sweep stops.
    """
    turn = threading.Lock()
    stopping = threading.Event()

    def take() -> list[Source]:
        batch, size = [], 0
        with turn:
            while size < BATCH_BYTES and not stopping.is_set() and (source := next(sources, None)):
                batch.append(source)
                size += len(source[1]) + len(source[0])
        return batch

    def serve() -> None:
        with closing(_Worker()) as worker:
            batch = take()
            while batch and worker.is_alive:
                worker.send(batch)
                # The next batch is read from disk while the worker is busy with this one.
                following = take()
                records = worker.receive(len(batch))
                with turn:
                    for (path, _), record in zip(batch, records, strict=False):
                        done(path, record)
                batch = following
            if not worker.is_alive:
                stopping.set()

    with ThreadPoolExecutor(workers) as threads:
        try:
            for serving in [threads.submit(serve) for _ in range(workers)]:
                serving.result()
        finally:
            stopping.set()


class _Worker:
    def __init__(self) -> None:
        self.is_alive = True
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        env = _ALLOCATOR | dict(os.environ)
        self._process = Popen(_COMMAND, env=env, stdin=PIPE, stdout=PIPE, stderr=self._errors)

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.__exit__(None, None, None)
        self._process.wait()
        self._errors.close()

    def send(self, batch: list[Source]) -> None:
        assert self._process.stdin
        header = json.dumps([[path, len(content)] for path, content in batch]).encode()
        with suppress(OSError):  # A worker that has died says so by not answering.
            self._process.stdin.write(b"".join([header, b"\n", *(content for _, content in batch)]))
            self._process.stdin.flush()

    def receive(self, count: int) -> list[Record | SourceError]:
        """Fewer records if the worker dies, with an error for the file that it died on."""
        assert self._process.stdout
        records: list[Record | SourceError] = []
        watchdog = threading.Timer(WORKER_TIMEOUT_S, self._process.kill)
        watchdog.start()
        try:
            for _ in range(count):
                line = self._process.stdout.readline()
                is_record = line.endswith(b"\n") and not line.startswith(b"[")
                record = Record(line) if is_record else SourceError(*json.loads(line))
                records.append(record)
        except ValueError:
            self.is_alive = False
            records.append(SourceError(self._cause()))
        finally:
            watchdog.cancel()
        return records

    def _cause(self) -> str:
        with suppress(TimeoutExpired):
            self._process.wait(timeout=1)
        self._errors.seek(0)
        last_words = self._errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        cause = last_words or f"exit status {self._process.returncode}"
        return f"the worker that was reading it died, or ran out of time ({cause})"
