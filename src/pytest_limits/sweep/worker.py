"""A worker process: batches of files in on standard input, one line of JSON out for each file."""

from __future__ import annotations

import gc
import json
import sys

from pytest_limits.readers.language import RECURSION_FRAMES
from pytest_limits.sweep.reading import record_of


def main() -> None:
    # Looking for cycles slows the parser down, so that is done once for each batch.
    gc.disable()
    sys.setrecursionlimit(RECURSION_FRAMES)
    while header := sys.stdin.buffer.readline():
        batch = [(path, sys.stdin.buffer.read(size)) for path, size in json.loads(header)]
        for path, content in batch:
            print(json.dumps(record_of(path, content, isolated=True)), flush=True)
        gc.collect(0)
