"""A worker process: batches of files in on standard input, one line of JSON out for each file."""

from __future__ import annotations

import gc
import json
import sys

from pytest_limits.sweep.settle import record_of


def main() -> None:
    # Syntax trees hold no cycles, and looking for some slows the parser down.
    gc.disable()
    while header := sys.stdin.buffer.readline():
        batch = [(path, sys.stdin.buffer.read(size)) for path, size in json.loads(header)]
        for path, content in batch:
            print(json.dumps(record_of(path, content, isolated=True)), flush=True)
        gc.collect(0)
