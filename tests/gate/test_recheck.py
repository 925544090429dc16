"""After a clean run only part of a large project is checked again, with the same result."""

import pytest

from pytest_limits import gate
from pytest_limits.checks.run import all_findings
from pytest_limits.defects import pairs
from pytest_limits.recheck import part, run

pytestmark = pytest.mark.usefixtures("in_parts")

CELERY = 'CELERY_BROKER_TRANSPORT_OPTIONS = {"visibility_timeout": %d}'
TASK = "from celery import shared_task\n@shared_task(time_limit=1200, acks_late=True)\ndef f(): ..."
BASE = "from %s import SQLModel\nclass Base(SQLModel): ..."
TABLE = "import sqlmodel\nfrom base import Base\nclass Shelf(Base, table=True):\n"
TABLE += "    title: str = sqlmodel.Field(max_length=60)"
INPUT = "from pydantic import BaseModel\nclass In(BaseModel):\n    title: %s"
STORING = "from schemas import In\nfrom tables import Shelf\ndef f(a: In): Shelf(title=a.title)"
SETTING = 'import os\nMAX_JOBS = int(os.getenv("JOBS", "4"))'
BOUNDED = """
from caps import MOST
from pydantic import Field
from pydantic_settings import BaseSettings
class Conf(BaseSettings):
    max_jobs: int = Field(4, le=MOST)
"""
COMPOSE = "services:\n  web:\n    environment:\n      MAX_JOBS: 8"
MISSTATED = "def f():\n    requests.get(url, timeout=30)  # 5 minutes"
CUT = "from c import cut\ndef f(text): return cut(text, %d)"
USE = "from a import MAX_A, MAX_B\nclass B:\n    max_scan_size = %s"

# The files, what is added to their inventory, the edit to one of them, and the findings. In each,
# the answer depends on a limit that is in some other file than the one that is edited.
CASES = {
    "a use": (
        {"a.py": "MAX_A = 5", "b.py": ""}, "",
        {"b.py": "from a import MAX_A\nsend(rows[:MAX_A])"}, "appeared",
    ),
    "a parameter that is handed on": (
        {"a.py": "def cut(text, n): return text[:n]", "b.py": ""}, "",
        {"b.py": "from a import cut\nMAX_B = 50\ndef f(): cut(text, MAX_B)"}, "appeared " * 3,
    ),
    "an attribute": (
        {"a.py": "class A:\n    def __init__(self):\n        self.max_rows = 50", "b.py": ""}, "",
        {"b.py": "from a import A\nclass B(A):\n    def f(self): send(rows[: self.max_rows])"},
        "appeared",
    ),
    "a constant that is no limit": (
        {"a.py": "HOUR = 3600", "b.py": "from a import HOUR\nMAX_AGE_S = 2 * HOUR"}, "",
        {"a.py": "HOUR = 360"}, "changed",
    ),
    "same_as": (
        {"a.py": "MAX_A = 5", "b.py": "MAX_B = 5"},
        ('b.py:MAX_B"]', 'b.py:MAX_B"]\nsame_as = "a.py:MAX_A"'),
        {"a.py": "MAX_A = 6"}, "changed uncoupled",
    ),
    "a rule": (
        {"a.py": "MAX_A = 5", "b.py": "MAX_B = 6", "c.py": ""},
        '[[coupled]]\nleft = "a.py:MAX_A"\nis = "<"\nright = "b.py:MAX_B"\nwhy = "So."',
        {"c.py": "MAX_C = 7"}, "appeared",
    ),
    "a twin that is left behind": (
        {"a.py": "MAX_SCAN_BYTES = 500", "b.py": "class B:\n    max_scan_size = 500"}, "",
        {"a.py": "MAX_SCAN_BYTES = 600"}, "changed",
    ),
    "a reason that is left behind": (
        {"a.py": "MAX_ROWS = 500", "b.py": "MAX_B = 7"},
        ('"7"\ninherited = true', '"7"\nwhy = "With 500 as MAX_ROWS, this is enough."'),
        {"a.py": "MAX_ROWS = 600"}, "changed",
    ),
    "a reason that quotes a figure": (
        {"a.py": "", "b.py": "MAX_B = 7"},
        ('"7"\ninherited = true', '"7"\nwhy = "Far below MAX_ROWS (500)."'),
        {"a.py": "MAX_ROWS = 600"}, "appeared defect",
    ),
    "a text beside a use": (
        {
            "a.py": "MAX_ROWS = 500",
            "b.py": "from a import MAX_ROWS\nMAX_B = 500  # 500 of them\nsend(rows[:MAX_ROWS])",
        },
        "", {"a.py": "MAX_ROWS = 600"}, "changed",
    ),
    "a document that fits one of two": (
        {"a.py": "MAX_SIZE = 5", "b.py": "MAX_SIZE = 9", "a.md": "`MAX_SIZE` defaults to 5."}, "",
        {"a.py": "MAX_SIZE = 6"}, "changed defect",
    ),
    "a new document": (
        {"a.py": "MAX_ROWS = 5"}, "", {"a.md": "`MAX_ROWS` defaults to 6."}, "defect",
    ),
    "a library's pair": (
        {"settings.py": CELERY % 1800, "tasks.py": TASK}, "",
        {"settings.py": CELERY % 600}, "changed defect",
    ),
    "the same, when it is the other half that changes": (
        {"settings.py": CELERY % 1800, "tasks.py": TASK}, "",
        {"tasks.py": TASK.replace("1200", "2400")}, "changed defect",
    ),
    "a column": (
        {
            "tables.py": "class Shelf(Base):\n    title = Column(String(60))",
            "schemas.py": INPUT % "str", "views.py": "",
        },
        "", {"views.py": STORING}, "defect",
    ),
    "the first table, by an import": (
        {"base.py": BASE % "own", "tables.py": TABLE, "schemas.py": INPUT % "str", "a.py": STORING},
        "", {"base.py": BASE % "sqlmodel" + "\nMAX_B = 1"}, "appeared defect",
    ),
    "a framework's default": (
        {"a.py": "from flask import Flask\napp = Flask(__name__)", "config.py": ""}, "",
        {"config.py": "MAX_FORM_MEMORY_SIZE = 9000"}, "appeared vanished",
    ),
    "a deployed value": (
        {"a.py": SETTING, "b.py": "", ".env": "JOBS=8\nWAIT_TIMEOUT=5"}, "",
        {"b.py": "MAX_B = 1"}, "appeared",
    ),
    "a comment": (
        {"a.py": "MAX_A = 5  # NOT_A_LIMIT: a test", "b.py": ""}, "",
        {"b.py": "MAX_B = 1"}, "appeared",
    ),
    "an exclusion by name": (
        {"a.py": "EXIT_A = 5", "c.py": ""}, ('"a.py:EXIT_A" =', '"*_A" ='),
        {"c.py": "EXIT_OTHER_A = 1\nMAX_C = 5"}, "appeared",
    ),
    "a pair in one file, through a constant": (
        {
            "a.py": "SOFT_LIMIT_S = 50",
            "b.py": "from a import *\nfrom celery import shared_task\n"
            "@shared_task(soft_time_limit=SOFT_LIMIT_S, time_limit=60)\ndef f(): ...",
        },
        "", {"a.py": "SOFT_LIMIT_S = 70"}, "changed defect",
    ),
    "a recorded test": (
        {"a.py": "MAX_A = 5", "test_a.py": "def test_a(): ..."},
        ('a.py:MAX_A"]', 'a.py:MAX_A"]\ntested_by = ["test_a.py::test_a"]'),
        {"test_a.py": "def test_b(): ..."}, "untested",
    ),
    "a value that the program refuses": (
        {"a.py": BOUNDED, "caps.py": "MOST = 9", "compose.yaml": COMPOSE}, "",
        {"caps.py": "MOST = 7"}, "changed uncoupled",
    ),
    "an acceptance, which a copy of its defect may not borrow": (
        {"a.py": MISSTATED, "b.py": ""}, "", {"b.py": MISSTATED}, "appeared defect",
    ),
    "an entry under an earlier address": (
        {"a.py": CUT % 500, "b.py": "", "c.py": "def cut(text, size): ..."},
        '[limits."a.py:f/cut"]\nfigure = "500"\nwhy = "Because."', {"b.py": CUT % 300}, "appeared",
    ),
    "a proxy that is set in code": (
        {"deploy.py": "client_max_body_size = 10 * 2**20", "a.py": "MAX_CONTENT_LENGTH = 2**20"},
        "", {"a.py": "MAX_CONTENT_LENGTH = 50 * 2**20"}, "changed defect",
    ),
    "the same, when it is the proxy that changes": (
        {"deploy.py": "client_max_body_size = 10 * 2**20", "a.py": "MAX_CONTENT_LENGTH = 2**21"},
        "", {"deploy.py": "client_max_body_size = 2**20"}, "changed defect",
    ),
    "the twin of a use": (
        {"a.py": "MAX_A = 500\nMAX_B = 600", "b.py": USE % "MAX_A", "c.py": "MAX_SCAN_BYTES = 500"},
        "", {"b.py": USE % "MAX_B"}, "changed",
    ),
    "a harmless number in a pair": (
        {
            "a.py": "class Node:\n    VERSION = 2",
            "b.py": "from a import Node\ndef f(): return retry(dict(min=Node.VERSION, max=10))",
        },
        "", {"a.py": "class Node:\n    VERSION = 20\nMAX_A = 5"}, "appeared defect",
    ),
}  # fmt: skip
LOCAL = {"appeared", "changed"}


@pytest.mark.parametrize("name", CASES)
def test_the_report_is_that_of_a_whole_run(repo, in_parts, name):
    files, addition, edits, kinds = CASES[name]
    for path, text in (files | {"apart.py": "MAX_APART = 3\nEXIT_APART = 4"}).items():
        repo.write(path, text)
    repo.run("init")
    repo.replace("limits.toml", *addition) if isinstance(addition, tuple) else repo.append(addition)
    assert repo.run("check").status == 0
    for path, change in edits.items():
        repo.write(path, change)
    assert repo.run("check") == repo.run("check", "--no-cache")
    assert bool(in_parts) == LOCAL.issuperset(kinds.split())
    assert all("apart.py:MAX_APART" not in addresses for addresses in in_parts)
    assert sorted(finding.split()[0] for finding in repo.findings()) == kinds.split()


@pytest.mark.parametrize(
    ("added", "is_enough"),
    [("import os", True), ("def f(path): ...", True), ("print(rows[0])", False)],
)
def test_a_part_is_enough_to_pass_only_if_no_site_has_changed(repo, in_parts, added, is_enough):
    repo.write("b.py", "MAX_B = 6\nEXIT_USAGE = 2")
    repo.adopt("MAX_A = 5")
    summary = repo.run("check").out
    repo.write("a.py", f"MAX_A = 5\n{added}")
    assert repo.run("check").out == summary
    assert in_parts == ([{"a.py:MAX_A"}] if is_enough else [])


def test_the_groups_serve_on_after_a_pass_that_was_confirmed(repo, in_parts, monkeypatch):
    repo.write("b.py", "MAX_B = 6")
    repo.adopt("MAX_A = 5")
    repo.run("check")
    monkeypatch.setattr(run, "groups_of", None)
    for source in ("MAX_A = 5\nprint(rows[0])", "import os\nMAX_A = 5\nprint(rows[0])"):
        repo.write("a.py", source)
        assert repo.run("check").status == 0
    assert in_parts == [{"a.py:MAX_A"}]


@pytest.mark.parametrize("smallest", [0, 1000])
def test_a_file_that_is_saved_during_a_run_is_not_taken_for_checked(repo, monkeypatch, smallest):
    def saving_afterwards(comparison):
        findings = all_findings(comparison)
        repo.write("a.md", "`MAX_ROWS` defaults to 6.")
        return findings

    monkeypatch.setattr(run, "MIN_ENTRIES_TO_GROUP", smallest)
    repo.write("a.md", "`MAX_ROWS` defaults to 5.")
    repo.write("b.py", "")
    repo.adopt("MAX_ROWS = 5")
    with monkeypatch.context() as patch:
        patch.setattr(gate, "all_findings", saving_afterwards)
        assert repo.run("check").status == 0
    assert repo.run("check").status == 1
    repo.write("b.py", "import os")
    assert repo.run("check").status == 1


def test_a_missing_tie_lets_nothing_pass(repo, monkeypatch):
    monkeypatch.setattr(pairs, "ties", lambda site: ())
    files, _, edits, _ = CASES["a harmless number in a pair"]
    for path, text in files.items():
        repo.write(path, text)
    repo.run("init")
    repo.run("check")
    repo.write("a.py", edits["a.py"].removesuffix("MAX_A = 5"))
    assert repo.findings() == ["defect b.py:f/retry.min"]


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [(run, "MIN_ENTRIES_TO_GROUP", 3), (part, "MAX_SHARE_OF_SITES", 0.4)],
)
def test_a_small_project_or_a_large_part_is_checked_whole(
    repo, in_parts, monkeypatch, module, name, value
):
    monkeypatch.setattr(module, name, value)
    repo.write("b.py", "MAX_B = 6")
    repo.adopt("MAX_A = 5")
    repo.run("check")
    repo.write("a.py", "MAX_A = 6")
    assert (repo.findings(), in_parts) == (["changed a.py:MAX_A"], [])
