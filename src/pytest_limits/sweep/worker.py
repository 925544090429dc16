"""A worker process: batches of files in on standard input, one line of JSON out for each file."""

from __future__ import annotations

import gc
import json
import sys

from pytest_limits.sweep.candidate import MAX_SYNTAX_DEPTH
from pytest_limits.sweep.settle import record_of

# NOT_A_LIMIT: the Python frames that libcst spends on one level of syntax, rounded up
_FRAMES_PER_LEVEL = 10


def main() -> None:
    # Syntax trees hold no cycles, and looking for some slows the parser down.
    gc.disable()
    sys.setrecursionlimit(_FRAMES_PER_LEVEL * MAX_SYNTAX_DEPTH)
    while header := sys.stdin.buffer.readline():
        batch = [(path, sys.stdin.buffer.read(size)) for path, size in json.loads(header)]
        for path, content in batch:
            print(json.dumps(record_of(path, content, isolated=True)), flush=True)
        gc.collect(0)
