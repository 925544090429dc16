"""Time a whole `probe` beside the suite's own run. docs/speed.md says how to read it.

    python path/to/benchmarks/probe.py [PYTEST_ARGUMENTS ...]

Run it in a project, with the Python that has that project and this tool installed.
"""

import statistics
import sys

from run import TOOL, timed

RUNS = 3


def main(arguments):
    suite, probe = [sys.executable, "-m", "pytest", *arguments], [*TOOL, "probe", "--", *arguments]
    # They take turns, since a machine's speed drifts. A test that fails anyway does no harm.
    pairs = [(timed(suite, ".", (0, 1))[0], timed(probe, ".", (0,))[0]) for _ in range(RUNS)]
    alone, probed = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(probed / alone for alone, probed in pairs)
    print(f"suite {alone:.1f} s, probe {probed:.1f} s ({ratio:.2f})")


if __name__ == "__main__":
    main(sys.argv[1:])
