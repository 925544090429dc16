"""What the tests share: a sweep of one snippet, and a repository to run commands in."""

import json
import subprocess
import tomllib
from dataclasses import dataclass
from textwrap import dedent

from pytest_limits.cli import main
from pytest_limits.figures.traits import Trait
from pytest_limits.inventory.model import FORMAT, Inventory
from pytest_limits.resolve.run import resolve
from pytest_limits.scan.signs import weights
from pytest_limits.scan.sites.record import Record
from pytest_limits.scan.sweep.recording import record_of
from pytest_limits.scan.sweep.run import Sweep


def resolved(files):
    records = {}
    for path, source in files.items():
        content = source if isinstance(source, bytes) else dedent(source).encode()
        record = record_of(path, content, isolated=True)
        assert isinstance(record, Record), record
        records[path] = record
    return resolve(Sweep.of(records), Inventory(format=FORMAT))


def swept(source, suffix=".py"):
    """The figures that need an entry or have an exclusion."""
    return resolved({f"a{suffix}": source}).chosen


def kept(path, source):
    """The sites of one file whose values are kept, harmless or not."""
    return [
        site for site in resolved({path: source}).sites_in(path) if not site.has(Trait.WITHHELD)
    ]


def sites(source, suffix=".py"):
    """The same, each as "shape symbol = figure"."""
    figures = kept(f"a{suffix}", source)
    return [f"{each.shape} {each.symbol} = {each.figure}" for each in figures]


def found(source, suffix=".py"):
    """The figures that would need an entry of their own, each as "shape symbol = figure"."""
    return [
        f"{each.shape} {each.symbol} = {each.figure}"
        for each in swept(source, suffix)
        if not (each.has(Trait.READ) or each.comment)
    ]


def in_function(body):
    return "def f():\n" + "".join(f"    {line}\n" for line in dedent(body).strip().split("\n"))


@dataclass
class Result:
    status: int
    out: str
    err: str


class Repo:
    def __init__(self, root, capsys):
        self.root, self.capsys = root, capsys

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())

    def read(self, path="limits.toml"):
        return (self.root / path).read_bytes().decode()

    def replace(self, path, old, new):
        assert old in self.read(path)
        self.write(path, self.read(path).replace(old, new).encode())

    def inventory(self, text=""):
        self.write("limits.toml", "format = 3\n" + dedent(text))

    def append(self, text):
        self.write("limits.toml", (self.read() + "\n" + dedent(text)).encode())

    def run(self, *arguments):
        self.capsys.readouterr()
        status = main(arguments)
        return Result(status, *self.capsys.readouterr())

    def adopt(self, source, path="a.py"):
        self.write(path, source)
        result = self.run("init")
        assert result.status == 0, result

    def explain(self, why="Because."):
        self.write(
            "limits.toml", self.read().replace("inherited = true", f'why = "{why}"').encode()
        )

    def json(self, *arguments):
        result = self.run(*arguments, "--format", "json")
        assert result.status in (0, 1), result
        return json.loads(result.out)

    def findings(self):
        return [f"{each['kind']} {each['address']}" for each in self.json("check")["findings"]]

    def listed(self, *options):
        return [row["address"] for row in self.json("list", *options)["figures"]]

    def found(self, query):
        return [row["address"] for row in self.json("find", query)["limits"]]

    def comments(self):
        return [line for line in self.read().splitlines() if line.startswith("#")]

    def error(self, *arguments):
        result = self.run(*(arguments or ["check"]))
        assert result.status == 2, result
        assert "crashed" not in result.err
        return result.err

    @property
    def data(self):
        return tomllib.loads(self.read().removeprefix("\ufeff"))

    @property
    def entries(self):
        return self.data.get("limits", {})

    def git(self, *arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        command = ["git", *identity, *arguments]
        return subprocess.run(
            command, cwd=self.root, check=True, capture_output=True, text=True
        ).stdout

    def commit(self):
        if not (self.root / ".git").exists():
            self.git("init", "--initial-branch=main")
        self.git("add", "--all")
        self.git("commit", "--allow-empty", "--message", "A step")


def weight_table():
    rows = (line.split("\t") for line in weights.TABLE.read_text("utf-8").splitlines())
    return {evidence: int(weight) for evidence, weight in rows}
