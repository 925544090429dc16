"""Each row is a sound file, and the edit that gives it a defect."""

import pytest

CELERY = "from celery import shared_task\n@shared_task({})\ndef work(): pass"
PYDANTIC = "from pydantic import BaseModel, Field\nclass A(BaseModel):\n    limit: int = Field({})"
POD = """\
kind: Pod
spec:
  containers:
    - name: web
      resources: {requests: {memory: 512Mi}, limits: {memory: 1Gi}}
"""
COMPOSE = """\
services:
  web:
    command: gunicorn app --graceful-timeout 20
    stop_grace_period: 30s
"""
LAMBDA = """\
resource "aws_sqs_queue" "jobs" {
  visibility_timeout_seconds = 900
}
resource "aws_lambda_function" "worker" {
  timeout = 300
}
resource "aws_lambda_event_source_mapping" "jobs" {
  event_source_arn = aws_sqs_queue.jobs.arn
  function_name    = aws_lambda_function.worker.arn
}
"""
SLOWAPI = 'from slowapi import Limiter\n@app.get("/")\n@limiter.limit("3/hour")\ndef view(): pass'
SESSION = "import requests\ndef f():\n    s = requests.Session()\n    s.get(url, timeout=9)"
DOCSTRING = (
    'def f(timeout=30):\n    """:param timeout: Defaults to 30."""\n    get(timeout=timeout)'
)
GUARD = 'def f(a):\n    if len(a) > 90:\n        raise ValueError("At most 90 characters")'
OPTION = 'parser.add_argument("--max-rows", type=int, default=20, help="(default: 20)")'
SLEEP = "import time\nWAIT_MS = 250\ndef f(): time.sleep(WAIT_MS / 1000)"
UNREAD = "MAX_ROWS = 50\ndef f(rows): return rows[:MAX_ROWS]"
CLICK = '@click.option("--limit", default=3, type=click.IntRange(1, 10))\ndef f(limit): pass'
MEMORY = "services:\n  web:\n    mem_limit: 512m\n    mem_reservation: 256m"
LOCKED = '@shared_task(time_limit=600)\ndef work():\n    with cache.lock("a", timeout=900): go()'

ROWS = [
    ("unapplied", "a.py", "def f(timeout=9): get(url, timeout=timeout)", ", timeout=timeout", ""),
    ("unapplied", "a.py", SESSION, "s.get(url, timeout=9)", "s.timeout = 9"),
    ("unapplied", "a.py", SLOWAPI, 'Limiter\n@app.get("/")\n@limiter.limit("3/hour")',
     'Limiter\n@limiter.limit("3/hour")\n@app.get("/")'),
    ("unapplied", "a.py", UNREAD, "[:MAX_ROWS]", ""),
    ("misstated", "a.py", "def f(): get(timeout=300)  # 5 minutes", "5 m", "10 m"),
    ("misstated", "a.ts", "setTimeout(abort, 30_000); // 30 seconds", "30 s", "3 s"),
    ("misstated", "a.py", DOCSTRING, "to 30", "to 10"),
    ("misstated", "a.py", GUARD, "most 90", "most 50"),
    ("misstated", "a.py", OPTION, ": 20", ": 25"),
    ("wrong-unit", "a.py", SLEEP, " / 1000", ""),
    ("wrong-unit", "a.py", "TTL_DAYS = 7\nf(ttl=timedelta(days=TTL_DAYS))", "(days", "(hours"),
    ("outlasts", "a.py", CELERY.format("time_limit=60, lock_expiry=90"), "90", "30"),
    ("outlasts", "compose.yaml", COMPOSE, "30s", "10s"),
    ("outlasts", "main.tf", LAMBDA, "900", "60"),
    ("impossible", "a.py", CELERY.format("soft_time_limit=50, time_limit=60"), "50", "70"),
    ("impossible", "a.py", PYDANTIC.format("default=80, le=80"), "default=80", "default=81"),
    ("impossible", "a.py", PYDANTIC.format("ge=5, le=80"), "ge=5", "ge=500"),
    ("impossible", "a.py", PYDANTIC.format("default=80, lt=81"), "lt=81", "lt=80"),
    ("impossible", "a.py", CLICK, "default=3", "default=30"),
    ("impossible", "compose.yaml", MEMORY, "256m", "1g"),
    ("outlasts", "a.py", LOCKED, "900", "60"),
    ("unapplied", "a.py", f"{SESSION}\nb.timeout", "s.get(url, timeout=9)", "s.timeout = 9"),
    ("impossible", "pod.yaml", POD, "512Mi", "2048Mi"),
]  # fmt: skip


@pytest.mark.parametrize(("kind", "path", "text", "old", "new"), ROWS)
def test_an_edit_brings_its_defect(audit, kind, path, text, old, new):
    assert audit({path: text}) == []
    assert [defect.split()[0] for defect in audit({path: text.replace(old, new)})] == [kind]


@pytest.mark.parametrize(
    "text",
    [
        "def f(timeout=9): raise NotImplementedError",
        "def f(timeout=9): get(**locals())",
        "@hook\ndef f(timeout=9): get(url)",
        "class A(B):\n    def f(self, timeout=9): get(url)",
        'def f(timeout=9):\n    """timeout is ignored."""\n    get(url)',
        "def f(): get(timeout=31 * 86400)  # 1 month",
        "def f(): get(timeout=300)  # twice the 150 seconds of a cold start",
        GUARD.replace("> 90", "> 89"),
        GUARD.replace("At most 90", "Version 2 takes at most 90"),
        GUARD.replace("At most 90 characters", "Too long (error 4001)"),
        LOCKED.replace("900", "60") + "\n    more()",
        DOCSTRING.replace("Defaults to 30", "Keep it short, since nginx's default is 60"),
        PYDANTIC.format("default=0, ge=1"),
        PYDANTIC.format("default=500, max_length=80"),
    ],
)
def test_a_look_alike_is_no_defect(audit, text):
    assert audit({"a.py": text}) == []


@pytest.mark.parametrize(
    "files",
    [
        {"settings.py": "DATA_UPLOAD_MAX_NUMBER_FIELDS = 2500\nCELERY_TASK_TIME_LIMIT = 60"},
        {"a.py": "MAX_ROWS = 50", "b.py": 'print(getattr(a, "MAX_ROWS"))'},
        {"a.py": "MAX_ROWS = 50", "page.html": "{{ MAX_ROWS }}"},
    ],
)
def test_a_constant_that_is_read_out_of_sight(audit, files):
    assert audit(files) == []


@pytest.mark.parametrize(
    ("name", "misnamed", "unconverted"), [("WAIT_MINUTES", 300, 5), ("WAIT_MS", 5, 500)]
)
def test_an_amount_may_show_that_only_its_name_is_wrong(audit, name, misnamed, unconverted):
    source = "import requests\n{0} = {1}\nrequests.get(url, timeout={0})\n"
    assert audit({"a.py": source.format(name, misnamed)}) == []
    assert audit({"a.py": source.format(name, unconverted)}) == ["wrong-unit a.py:3 a.py:2"]
