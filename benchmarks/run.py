"""Time pytest-limits beside its peers on source trees. docs/speed.md says how to read it.

    python benchmarks/run.py TREE [TREE ...] [--copies N] [--runs N]

Each tree is copied to a scratch git repository first. Needs git, ruff and a POSIX system.
"""

import argparse
import compileall
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import pytest_limits

TOOL = [sys.executable, "-m", "pytest_limits"]
RUFF = (shutil.which("ruff") or "ruff", "check", "--no-cache", "--select", "PLR2004", "--quiet")
PARSE_LOOP = """
import ast, contextlib, pathlib
for path in pathlib.Path().rglob("*.py"):
    with contextlib.suppress(SyntaxError):
        ast.parse(path.read_bytes())
"""
MOVED = 1000


class Case(NamedTuple):
    label: str
    command: tuple
    expected: tuple = (0,)
    before: object = None


def timed(command, root, expected):
    """Wall seconds, and the peak memory in MB of the process or of any child."""
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=root, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode not in expected:
        sys.exit(f"{' '.join(command)} exited {process.returncode}")
    return seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


class Bench:
    def __init__(self, root, runs):
        self.root, self.runs = root, runs

    def measure(self, *cases):
        """The first case is the others' peer. They take turns, since a machine's speed drifts."""
        results = {case: [] for case in cases}
        for run in range(self.runs):
            for case in cases:
                if case.before:
                    case.before(run)
                results[case].append(timed(case.command, self.root, case.expected))
        peers = [seconds for seconds, _ in results[cases[0]]]
        for case, measured in results.items():
            seconds = [each for each, _ in measured]
            ratio = statistics.median(own / peer for own, peer in zip(seconds, peers, strict=True))
            peak = max(megabytes for _, megabytes in measured)
            print(f"| {case.label} | {statistics.median(seconds):.2f} | {ratio:.2f} | {peak:.0f} |")

    def write(self, name, text):
        (self.root / name).write_text(text)

    def tool(self, *arguments):
        done = subprocess.run([*TOOL, *arguments], cwd=self.root, capture_output=True, text=True)
        if done.returncode not in (0, 1):
            sys.exit(done.stderr)
        return done.stdout


def functions(prefix):
    return "".join(f"def {prefix}_{n}():\n    get(timeout=5)\n" for n in range(MOVED))


def measure_a_restored_cache(bench):
    """As CI has it: a new checkout, an environment with one more package, and one more file."""
    with tempfile.TemporaryDirectory() as scratch:
        elsewhere = Bench(Path(scratch, "checkout"), bench.runs)
        package = Path(sysconfig.get_path("purelib"), "limits_benchmark-1.0.dist-info")

        def restore(run):
            shutil.rmtree(elsewhere.root, ignore_errors=True)
            shutil.copytree(bench.root, elsewhere.root)
            elsewhere.write("added.py", f"import os\n\ndef added{run}(path):\n    return path\n")

        package.mkdir()
        try:
            elsewhere.measure(
                Case("`check --no-cache`", (*TOOL, "check", "--no-cache"), before=restore),
                Case("`check`, a restored cache", (*TOOL, "check"), before=restore),
            )
        finally:
            package.rmdir()


def run_on(tree, copies, runs):
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), runs)
        lines = 0
        for copy in range(copies):
            for source in tree.rglob("*.py"):
                target = bench.root / f"copy{copy}" / source.relative_to(tree)
                target.parent.mkdir(parents=True, exist_ok=True)
                # Made distinct, since the cache would serve identical files from one record.
                content = source.read_bytes() + f"\n# {copy}\n".encode()
                target.write_bytes(content)
                lines += content.count(b"\n") - 2
        bench.write("edited.py", "MAX_ROWS = 1\n")
        bench.write("moved.py", "")
        for arguments in (["init", "--quiet"], ["add", "--all"]):
            subprocess.run(["git", *arguments], cwd=scratch, check=True)
        adoption = timed((*TOOL, "init"), bench.root, (0,))
        subprocess.run(["git", "add", "limits.toml"], cwd=scratch, check=True)
        entries = re.search(r"([\d,]+) entr", bench.tool("check"))[1]
        print(f"\n{tree.name} x {copies}: {lines:,} lines, {entries} entries\n")
        print("| Case | Seconds | Times its peer | Peak MB |\n| --- | --- | --- | --- |")
        print("| `init` | {:.2f} | | {:.0f} |".format(*adoption))

        bench.measure(
            Case("`ast.parse` loop", (sys.executable, "-Wignore", "-c", PARSE_LOOP)),
            Case("`check --no-cache`", (*TOOL, "check", "--no-cache")),
        )
        measure_a_restored_cache(bench)

        def edit(name, text):
            return lambda run: bench.write(name, text(run))

        # A file of middling size, so that reading it again costs what it would.
        by_size = sorted(bench.root.rglob("*.py"), key=lambda each: each.stat().st_size)
        name = by_size[len(by_size) * 3 // 4]
        text = name.read_text()
        bench.tool("check")
        bench.measure(
            Case("ruff", RUFF, (0, 1)),
            Case(
                "`check`, an edit to no figure",
                (*TOOL, "check"),
                (0,),
                edit(name, lambda run: f"{text}# {run}\n"),
            ),
        )
        for label, addition in (
            ("an import and a signature", "import json\ndef added{}(path, mode): ...\n"),
            ("a harmless number", "print(rows[{}])\n"),
        ):
            change = edit(name, lambda run, addition=addition: f"{text}\n{addition.format(run)}")
            passing = Case(f"`check`, {label} added", (*TOOL, "check"), before=change)
            bench.measure(Case("ruff", RUFF, (0, 1)), passing)
        bench.measure(
            Case("ruff", RUFF, (0, 1)),
            Case(
                "`check`, a figure changed",
                (*TOOL, "check"),
                (1,),
                edit("edited.py", lambda run: f"MAX_ROWS = {run + 1000}\n"),
            ),
            Case(
                "`check`, an import and a use added",
                (*TOOL, "check"),
                (1,),
                edit("user.py", lambda run: f"from edited import MAX_ROWS\nrows{run}[:MAX_ROWS]\n"),
            ),
        )
        bench.measure(
            Case("ruff", RUFF, (0, 1)),
            Case(
                "`update` of one entry",
                (*TOOL, "update"),
                (1,),
                edit("edited.py", lambda run: f"MAX_ROWS = {run + 2}\n"),
            ),
        )
        bench.write("moved.py", functions("first"))
        bench.tool("update", "--inherit")
        move = edit("moved.py", lambda run: functions(f"then{run}"))
        bench.measure(Case(f"`update` of {MOVED:,} moves", (*TOOL, "update"), (1,), move))
        findings = json.loads(bench.tool("check", "--format", "json"))["findings"]
        assert [each["kind"] for each in findings] == ["unexplained"], findings


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("trees", nargs="+", type=Path)
    parser.add_argument("--copies", type=int, default=1, help="sweep this many copies at once")
    parser.add_argument("--runs", type=int, default=5, help="report the median of this many")
    options = parser.parse_args()
    # As an installer leaves it. An editable install may have to compile itself on every run.
    compileall.compile_dir(pytest_limits.__path__[0], quiet=1)
    for each in options.trees:
        run_on(each, options.copies, options.runs)
