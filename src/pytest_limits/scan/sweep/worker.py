"""A worker process: batches of files in on standard input, one line out for each file."""

import gc
import json
import sys

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.language import RECURSION_FRAMES
from pytest_limits.scan.sweep.recording import record_of


def main() -> None:
    # Looking for cycles slows the parser down, so that is done once for each batch.
    gc.disable()
    sys.setrecursionlimit(RECURSION_FRAMES)
    while header := sys.stdin.buffer.readline():
        batch = [(path, sys.stdin.buffer.read(size)) for path, size in json.loads(header)]
        for path, content in batch:
            record = record_of(path, content, isolated=True)
            if isinstance(record, SourceError):
                print(json.dumps([str(record), record.line]), flush=True)
            else:
                print(record.line.decode(), flush=True)
        gc.collect(0)
