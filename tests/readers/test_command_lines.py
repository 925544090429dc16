"""The flags and variables of commands, in Compose, Dockerfiles and Procfiles."""

import pytest

from support import sites


def settings(text, suffix=".yaml"):
    return [site.removeprefix("config ") for site in sites(text, suffix)]


@pytest.mark.parametrize(
    "key", "command cmd entrypoint args opts flags ExecStart start healthcheck test".split()
)
def test_a_command_is_known_by_its_key(key):
    assert settings(f"{key}: run 7 --wait 5") == [f"{key}.--wait = 5"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("title: run --wait 5", []),
        ("latest: run --wait 5 --jobs 6", ["latest.--wait = 5"]),
        ("run: [a, --wait=5]", ["run.--wait = 5"]),
        ("run: /bin/gunicorn -w 4 -t 9", ["run.--workers = 4", "run.--timeout = 9"]),
        ("args: [sleep, 7]", ["args.sleep = 7"]),
        ("args: [run, 7]", []),
        ("args: [-c, work_mem=4MB, -Xms1g]", ["args.work_mem = 4MB", "args.-Xms = 1g"]),
        ("command: |\n  a --wait \\\n    5\n  # b --old 6", ["command.--wait = 5"]),
        ("command: |\n  a --wait # In seconds.\n  5", ["command.--wait = 5"]),
        ("env: [WAIT=5, a, --old, b, --other=6]", ["env.WAIT = 5"]),
        ("env: [OPTS=--wait 5]", ["env.OPTS.--wait = 5"]),
        ("env_timeout: 5", ["env_timeout = 5"]),
        ("labels: [replicas=5]", ["labels.replicas = 5"]),
    ],
)
def test_only_the_values_of_flags_and_variables_are_figures(text, expected):
    assert settings(text) == expected


@pytest.mark.parametrize("separator", [" &&", " ||", " |", " ;", ";"])
def test_a_short_flag_is_spelled_out_only_for_its_own_program(separator):
    text = f"command: gunicorn -t 9{separator} other -w 4 --wait 5"
    assert settings(text) == ["command.--timeout = 9", "command.--wait = 5"]


@pytest.mark.parametrize(
    "command",
    [
        "gunicorn app:site", "gunicorn --preload app.wsgi", "exec /venv/bin/gunicorn app:site",
        "other -c a.py && gunicorn app:site", "nice -t gunicorn app:site",
        "gunicorn app:site --bind $HOST",
    ],
)  # fmt: skip
def test_gunicorn_without_a_timeout_has_its_own(command):
    assert settings(f"command: {command}") == ["implicit command.--timeout = 30"]


@pytest.mark.parametrize(
    "command",
    [
        "pip install gunicorn flask", "/opt/wsgi/gunicorn --version", "uvicorn app:site",
        "gunicorn app:site --timeout $WAIT", "gunicorn app:site -t$WAIT",
        "gunicorn app:site --config=a.py", "gunicorn app:site $EXTRA_ARGS",
        "gunicorn app:site ${OPTS}", 'gunicorn app:site "$@"', "gunicorn app:site {{ more }}",
    ],
)  # fmt: skip
def test_unless_it_serves_nothing_or_something_unseen_may_set_one(command):
    assert settings(f"command: {command}") == []


@pytest.mark.parametrize(("program", "direction"), [("gunicorn", "looser"), ("other", None)])
def test_a_timeout_of_zero_is_known_to_be_none_only_for_gunicorn(repo, program, direction):
    repo.adopt(f"command: {program} --timeout 9", "a.yaml")
    repo.replace("a.yaml", "9", "0")
    assert [finding["direction"] for finding in repo.json("check")["findings"]] == [direction]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ENV A 1\nARG B 2", ["ENV.A = 1", "ARG.B = 2"]),
        ("ARG A=1\nenv b=2", ["ARG.A = 1", "ENV.b = 2"]),
        ("ENV OPTS --wait 5", ["ENV.OPTS.--wait = 5"]),
        ("ENV\nARG A\nFROM\nEXPOSE 80", []),
        ('ENTRYPOINT ["a", "--wait", "5"]', ["ENTRYPOINT.--wait = 5"]),
        ("HEALTHCHECK --retries=3 CMD a", ["HEALTHCHECK.--retries = 3"]),
        ("FROM a as build\nENV A=1\nFROM b\nENV A=2", ["build.ENV.A = 1", "ENV.A = 2"]),
        ("FROM --platform=a b\nENV A=1", ["ENV.A = 1"]),
        ("RUN a \\\n\n  # A comment.\n  ENV A=1\nENV B=2", ["ENV.B = 2"]),
        ("# ENV A=1 \\\nENV B=2", ["ENV.B = 2"]),
        ("RUN <<-'END'\na\nENV A=1\n\tEND\nENV B=2", ["ENV.B = 2"]),
        ("RUN echo '<<END'\nENV B=2", ["ENV.B = 2"]),
    ],
)  # fmt: skip
def test_a_dockerfile_is_read_for_what_its_image_sets_and_runs(text, expected):
    assert settings(text, ".dockerfile") == expected


def test_a_procfile_has_a_command_for_each_process_that_is_not_commented_out():
    text = "web: a --bind :80 --wait 5\n# old: a --wait 6\nworker: b --wait 7"
    assert settings(text, "/Procfile") == ["web.--wait = 5", "worker.--wait = 7"]
