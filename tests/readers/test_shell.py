"""The variables, commands and loops of shell scripts."""

import pytest

from pytest_limits.figures.traits import Trait
from support import found, kept


def limits(text):
    return [figure.removeprefix("config ") for figure in found(text, ".sh")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("MAX_RETRIES=5", ["MAX_RETRIES = 5"]),
        ('readonly TIMEOUT="${1:-30}"', ["TIMEOUT = 30"]),
        ("TTL=$((60 * 5))", ["TTL = 60 * 5"]),
        ("TTL=$((minutes * 60))", ["TTL = unknown=(60,)"]),
        (': "${WORKERS:=4}"', ["WORKERS = 4"]),
        ("TIMEOUT=9 serve", ["TIMEOUT = 9"]),
        ("exec gunicorn app:site -t 90", ["gunicorn.--timeout = 90"]),
        ("gunicorn app:site", ["implicit gunicorn.--timeout = 30"]),
        (
            "fetch() { curl -m 5 \\\n  --retry 3 a; }",
            ["fetch.curl.--max-time = 5", "fetch.curl.--retry = 3"],
        ),
        ("page=$(sudo /usr/bin/curl --max-time=5 a)", ["curl.--max-time = 5"]),
        ("timeout -s KILL -k 5 30 run", ["timeout.--kill-after = 5", "timeout = 30"]),
        ("ulimit -n 4096", ["ulimit.--max-open-files = 4096"]),
        ("OPTS=(--wait 5 --quiet)", ["OPTS.--wait = 5"]),
        ("for i in $(seq 1 30); do sleep 2; done", ["attempts = 30", "sleep = 2"]),
        ("for i in {30..1}; do sleep 2; done", ["attempts = 30", "sleep = 2"]),
        ('until [ "$n" -ge 9 ]; do sleep 2; done', ["attempts.n = >= 9", "sleep = 2"]),
        ("[[ $retries -gt 3 ]] && exit 1", ["retries = > 3"]),
        ("cat > a.conf <<END\n[db]\nmax_rows = 5\nEND\n", ["db.max_rows = 5"]),
        ("echo 'max_rows = 5' >> a.conf", ["max_rows = 5"]),
        ("if a; then ) (\nMAX_ROWS=5\n", ["MAX_ROWS = 5"]),
        ("TIMEOUT={{ wait | default(5) }}\n", ["TIMEOUT = 5"]),
    ],
)
def test_a_limit_goes_by_its_function_its_program_and_its_name(text, expected):
    assert limits(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "retries=0; retries=$((retries + 1))",
        "waited=$((waited + 5))",
        "TIMEOUT=$1; DELAY=${2}",
        "age=$(date +%s | cut -c 1-10)",
        "echo 'Try --timeout 30' >&2",
        "cat <<END\n  --timeout 30  How long to wait\nEND\n",
        "for i in 1 2 3; do make $i; done",
        "[ $# -lt 2 ] && exit 64",
        "mysql -p 4815 --port 3306 2>&1",
        "# sleep 5",
    ],
)
def test_counters_arguments_and_messages_are_none(text):
    assert limits(text) == []


def test_only_an_exported_variable_reaches_the_program():
    sites = kept("a.sh", "JOBS=1\nexport THREADS=2\nWORKERS=3 serve\nLOCAL_JOBS=4")
    assert [site.symbol for site in sites if site.has(Trait.VARIABLE)] == ["THREADS", "WORKERS"]


def test_a_pause_owes_no_reason(repo):
    repo.adopt("#!/bin/sh\n", "start.sh")
    repo.write("start.sh", "sleep 5")
    assert repo.run("update").status == 0


def test_a_file_with_no_suffix_is_a_script_if_its_first_line_says_so(repo):
    repo.write("bin/serve", "#!/usr/bin/env ruby\nTIMEOUT=5")
    repo.write("NOTES", "TIMEOUT=5")
    repo.adopt("#!/usr/bin/env bash\nTIMEOUT=5", "bin/start")
    assert list(repo.entries) == ["bin/start:TIMEOUT"]
