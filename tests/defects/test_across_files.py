"""Defects whose places are in two files."""

import pytest

from pytest_limits.defects.joins import JOINS, Pair
from pytest_limits.scan.libraries.table import defect_table

SETTING = 'import os\ndef f(): get(timeout=int(os.getenv("FETCH_TIMEOUT", 30)))'


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("docs/a.md", "## FETCH_TIMEOUT\n\nIn seconds. Default: 30.", 3),
        ("docs/a.md", "- `FETCH_TIMEOUT` defaults to 30 seconds", 1),
        ("README.md", "| Name | Default |\n| --- | --- |\n| `FETCH_TIMEOUT` | 30 |", 3),
        ("conversion/01-config.md", "`FETCH_TIMEOUT` defaults to 30.", 1),
        ("docs/a.rst", "FETCH_TIMEOUT\n-------------\n\nDefault: ``30``", 4),
    ],
)
def test_a_documented_default(audit, path, text, line):
    assert audit({"a.py": SETTING, path: text}) == []
    assert audit({path: text.replace("30", "45")}) == [f"misstated {path}:{line} a.py:2"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("CHANGELOG.md", "- `FETCH_TIMEOUT` defaults to 45"),
        ("docs/v1.2/a.md", "- `FETCH_TIMEOUT` defaults to 45"),
        ("vendor/lib/README.md", "- `FETCH_TIMEOUT` defaults to 45"),
        ("a.md", "<!-- limits:begin -->\n- `FETCH_TIMEOUT` defaults to 45\n<!-- limits:end -->"),
        ("a.md", "| Name | Default (ms) |\n| --- | --- |\n| `FETCH_TIMEOUT` | 30000 |"),
        ("a.md", "`MAX_TRIES`\nHow many fit in\n`FETCH_TIMEOUT` (default: 45)."),
        ("a.md", "Set `FETCH_TIMEOUT=45` on a slow line."),
        ("a.md", "```\n# FETCH_TIMEOUT, default: 45\n```"),
        ("a.md", "## FETCH_TIMEOUT\n\nKeep it above POLL_WAIT, whose default is 45."),
    ],
)
def test_other_amounts_in_a_document(audit, path, text):
    assert audit({"a.py": SETTING, path: text}) == []


def test_a_document_that_is_a_link_to_elsewhere_is_not_read(repo):
    repo.adopt(SETTING)
    (repo.root / "notes.md").symlink_to(repo.root.parent)
    assert repo.run("check").status == repo.run("check").status == repo.run("audit").status == 0


def test_what_is_said_of_a_secret_is_kept_nowhere(repo):
    repo.adopt('p.add_argument("--db-password", default=83920174, help="(default: 83920174)")')
    repo.run("check")
    written = [path for path in repo.root.rglob("*") if path.is_file() and path.name != "a.py"]
    assert [path for path in written if b"83920174" in path.read_bytes()] == []


def test_a_reason_that_quotes_another_limit(repo):
    repo.adopt("MAX_ROWS = 500\nMAX_CELLS = 1000\nprint(MAX_ROWS, MAX_CELLS)")
    assert repo.run("set", "a.py:MAX_CELLS", "--why", "Twice MAX_ROWS (500).").status == 0
    repo.replace("limits.toml", "(500)", "(400)")
    assert repo.findings() == ["defect a.py:MAX_CELLS"]


def test_a_task_against_the_visibility_timeout_only_if_it_is_acknowledged_late(audit):
    task = "from celery import shared_task\n@shared_task(time_limit=7200)\ndef work(): pass"
    settings = 'CELERY_BROKER_TRANSPORT_OPTIONS = {"visibility_timeout": 1800}\n'
    assert audit({"tasks.py": task, "settings.py": settings}) == []
    late = {"settings.py": f"{settings}CELERY_TASK_ACKS_LATE = True"}
    assert audit(late) == ["outlasts tasks.py:2 settings.py:1"]
    assert audit({"tasks.py": task.replace("7200", "7200, acks_late=False")}) == []


def test_attempts_against_the_function_that_names_their_module(audit):
    client = "from botocore.config import Config\n"
    client += 'Config(read_timeout=20, retries={"max_attempts": 2})'
    deployed = "functions:\n  job:\n    handler: other.run\n    timeout: 45"
    assert audit({"job.py": client, "serverless.yml": deployed}) == []
    own = {"serverless.yml": deployed.replace("other", "job")}
    assert audit(own) == ["outlasts job.py:2 serverless.yml:4 job.py:2"]
    assert audit({"job.py": client.replace(", retries", "), Config(retries")}) == []


@pytest.mark.parametrize("row", defect_table()["pairs"], ids=lambda row: row["inner"][:20])
def test_each_pair_of_the_table_is_whole(row):
    pair = Pair(**row)
    assert pair.joined in {"block", *JOINS}
    assert pair.joined != "block" or len(pair.inner.split()) == len(pair.outer.split())


def test_a_name_that_spells_its_own_value_is_a_code(audit):
    source = "HTTP_408_REQUEST_TIMEOUT = 408\nREQUEST_TIMEOUT = 408\n"
    assert audit({"a.py": source}) == ["unapplied a.py:2"]


def test_a_constant_that_is_read_on_its_own_line(audit):
    source = "MAX_ROWS = 5; a = rows[:MAX_ROWS]; b = c[:MAX_ROWS]\n"
    source += "MAX_CELLS = int(os.getenv('MAX_CELLS', 5))\n"
    assert audit({"a.py": source}) == ["unapplied a.py:2"]


def test_two_prisma_schemas_may_have_columns_of_one_length(audit):
    model = "model %s {\n  id Int @id\n  title String @db.VarChar(60)\n}\n"
    assert audit({"a.prisma": model % "A", "b.prisma": model % "B"}) == []
