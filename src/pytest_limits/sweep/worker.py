"""A worker process: files in on standard input, one line of JSON out for each."""

from __future__ import annotations

import gc
import json
import sys

from pytest_limits.sweep.settle import record_of


def main() -> None:
    # Syntax trees hold no cycles, and looking for some would add half to the time of parsing.
    gc.disable()
    while header := sys.stdin.buffer.readline():
        path, size = json.loads(header)
        record = record_of(path, sys.stdin.buffer.read(size), isolated=True)
        print(json.dumps(record), flush=True)
        gc.collect(0)
