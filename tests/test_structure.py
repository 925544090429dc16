"""What must stay in step does so by itself, or else fails here."""

import ast
import json
import re
from collections import Counter
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

import grimp
import pytest

from pytest_limits import lazy_re
from pytest_limits.checks.run import CHECKS
from pytest_limits.commands.set_keys import NOT_KEYS
from pytest_limits.inventory.entry import ENTRY_KEYS, Described, Writer

ROOT = Path(__file__).parents[1]
SOURCES = sorted((ROOT / "src/pytest_limits").rglob("*.py"))


def test_the_manuals_table_of_findings_is_what_the_kinds_say():
    table = (ROOT / "docs/commands.md").read_text().partition("| Finding | When |\n")[2]
    rows = table.partition("\n\n")[0].splitlines()[1:]
    assert sorted(rows) == sorted(f"| `{kind.name}` | {kind.when} |" for kind in CHECKS)


def test_code_scanning_is_told_of_every_kind(repo):
    repo.adopt("MAX_A = 1")
    [run] = json.loads(repo.run("check", "--format", "sarif").out)["runs"]
    assert [rule["id"] for rule in run["tool"]["driver"]["rules"]] == [kind.name for kind in CHECKS]


def test_the_manual_names_every_key_of_an_entry():
    manual = (ROOT / "docs/format.md").read_text()
    assert [name for name in ENTRY_KEYS if not re.search(rf"`{name}\b", manual)] == []


def test_set_has_an_option_with_help_for_each_key_that_a_person_writes(repo, capsys):
    with pytest.raises(SystemExit):
        repo.run("set", "--help")
    text = " ".join(capsys.readouterr().out.split())
    for name, field in Described.model_fields.items():
        assert ENTRY_KEYS[name].writer is not Writer.SOURCE
        assert f"--{name.replace('_', '-')}" in text
        assert field.description in text


def test_no_file_imports_itself_by_way_of_others():
    graph = grimp.build_graph("pytest_limits", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    modules = [path for path in SOURCES if path.name != "sitecustomize.py"]
    assert len(list(TopologicalSorter(imports).static_order())) == len(modules)


def test_no_two_classes_share_a_name():
    nodes = (node for path in SOURCES for node in ast.parse(path.read_bytes()).body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_no_key_of_an_entry_is_one_that_set_passes_over():
    assert NOT_KEYS.isdisjoint(ENTRY_KEYS)


def test_every_lazy_pattern_compiles():
    lazy = [path for path in SOURCES if "lazy_re.compile(" in path.read_text()]
    names = (".".join(path.relative_to(ROOT / "src").with_suffix("").parts) for path in lazy)
    values = [value for name in names for value in vars(import_module(name)).values()]
    patterns = [value for value in values if isinstance(value, lazy_re._Waiting)]
    assert len(patterns) >= len(lazy)
    assert all(isinstance(pattern.groups, int) for pattern in patterns)
