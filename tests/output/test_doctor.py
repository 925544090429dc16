"""`doctor` holds the values in force to their bounds and rules, and prints nothing else."""

import json
from textwrap import dedent

import pytest

SOURCE = """
    import os
    class Settings(BaseSettings):
        jobs: int = Field(2, ge=1, le=8)
    MAX_BODY_BYTES = int(os.getenv("ACME_MAX_BODY", 1024 * 1024))
"""
RULE = """
    [unswept.proxy]
    figure = "{}"
    why = "The plan."
    [[coupled]]
    left = "a.py:MAX_BODY_BYTES"
    is = "<"
    right = "unswept.proxy"
    why = "The proxy must let it through."
"""


def doctor(repo, variables, *options):
    file = repo.root.parent / "variables"
    file.write_text(variables)
    return repo.run("doctor", "--env-file", str(file), *options)


def diagnosis(repo, variables):
    return json.loads(doctor(repo, variables, "--format", "json").out)


def test_the_report_is_a_table_then_the_near_misses_and_then_a_count(repo):
    repo.adopt(SOURCE)
    result = doctor(repo, "JOBS=9\nACME_MAX_BODDY=5\n")
    assert result.status == 1
    assert result.out == dedent("""\
        Setting        Default  In force
        ACME_MAX_BODY  1 MiB    1 MiB
        JOBS           2        9         it must be at most 8

        ACME_MAX_BODDY is set, but nothing reads it. Did you mean ACME_MAX_BODY?
        doctor: 1 problem, 2 settings
    """)


def test_json_has_the_same_facts(repo):
    repo.adopt(SOURCE)
    assert diagnosis(repo, "JOBS=9\nACME_MAX_BODDY=5\n") == {
        "ok": False,
        "settings": [
            {
                "setting": "ACME_MAX_BODY", "address": "a.py:MAX_BODY_BYTES", "default": "1 MiB",
                "in_force": "1 MiB", "is_set": False, "problem": None, "unknown": None,
            },
            {
                "setting": "JOBS", "address": "a.py:Settings.jobs", "default": "2",
                "in_force": "9", "is_set": True, "problem": "it must be at most 8",
                "unknown": None,
            },
        ],
        "broken_rules": [],
        "unknown_rules": [],
        "near_misses": [{"variable": "ACME_MAX_BODDY", "setting": "ACME_MAX_BODY"}],
    }  # fmt: skip


def test_with_no_settings_there_is_no_table(repo):
    repo.adopt("MAX_A = 5\n")
    result = doctor(repo, "")
    assert (result.status, result.out) == (0, "doctor: ok, 0 settings\n")


def test_a_setting_that_is_read_twice_is_shown_and_counted_once(repo):
    repo.write("b.py", SOURCE)
    repo.adopt(SOURCE)
    report = doctor(repo, "JOBS=9").out
    assert report.count("JOBS") == 1
    assert report.endswith("doctor: 1 problem, 2 settings\n")


WHOLE = 'TIMEOUT_S = int(os.getenv("WAIT", "30"))'
FRACTIONAL = 'TIMEOUT_S = float(os.getenv("WAIT", "30"))'
WITH_UNIT = 'TIMEOUT = os.getenv("WAIT", "30s")'


@pytest.mark.parametrize(
    ("source", "value", "in_force", "problem"),
    [
        (WHOLE, "45", "45 seconds", None),
        (WHOLE, '" 45 "', "45 seconds", None),
        (WHOLE, "1_800", "30 minutes", None),
        (WHOLE, "", "unknown", "it is set, but empty"),
        (WHOLE, '"  "', "unknown", "it is set, but empty"),
        (WHOLE, "soon", "unknown", "its value is no number"),
        (WHOLE, "45s", "unknown", "its value is no number"),
        (WHOLE, "2.5", "unknown", "its value is no whole number"),
        (WHOLE, "45.0", "unknown", "its value is no whole number"),
        (FRACTIONAL, "2.5", "2.5 seconds", None),
        (FRACTIONAL, "1e999999", "no limit", None),
        (WITH_UNIT, "45s", "45 seconds", None),
    ],
)
def test_a_value_must_be_one_that_the_program_can_read(repo, source, value, in_force, problem):
    repo.adopt(f"import os\n{source}\n")
    report = diagnosis(repo, f"WAIT={value}\n")
    [setting] = report["settings"]
    assert (setting["in_force"], setting["problem"]) == (in_force, problem)
    assert report["ok"] == (problem is None)


def test_a_negative_number_is_whole(repo):
    repo.adopt(SOURCE)
    assert diagnosis(repo, "JOBS=-1")["settings"][1]["problem"] == "it must be at least 1"


@pytest.mark.parametrize(
    ("source", "name", "is_read"),
    [
        ('MAX_A = int(os.getenv("ACME_JOBS", "2"))', "ACME_JOBS", True),
        ('MAX_A = int(os.getenv("ACME_JOBS", "2"))', "acme_jobs", False),
        ('MAX_A = int(os.getenv("acme_jobs", "2"))', "acme_jobs", True),
        ('MAX_A = int(os.getenv("acme_jobs", "2"))', "Acme_Jobs", False),
        ("class S(BaseSettings):\n    max_jobs: int = 2", "Max_Jobs", True),
    ],
)
def test_only_pydantic_reads_a_name_in_any_case(repo, source, name, is_read):
    repo.adopt(f"import os\n{source}\n")
    assert [row["is_set"] for row in diagnosis(repo, f"{name}=4")["settings"]] == [is_read]


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ("acme_max_body=5", {"acme_max_body": "ACME_MAX_BODY"}),
        ("ACME_MAXBODY=5", {"ACME_MAXBODY": "ACME_MAX_BODY"}),
        ("ACME_MAX_ROWS=5", {}),
        ("ACME_MAXBODY=5\nACME_MAX_BODY=5", {}),
    ],
)
def test_a_near_miss_is_much_like_a_setting_that_is_not_set(repo, variables, expected):
    repo.adopt(SOURCE)
    report = diagnosis(repo, variables)
    assert {miss["variable"]: miss["setting"] for miss in report["near_misses"]} == expected
    assert report["ok"]


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ('N = int(os.getenv("MAX_JOB", "1"))  # NOT_A_LIMIT: an index', "MAX_JOB"),
        ("class S(BaseSettings):\n    max_job: int = 5", "Max_Job"),
    ],
)
def test_a_variable_that_something_reads_is_no_near_miss(repo, source, name):
    repo.adopt(f'import os\nMAX_A = int(os.getenv("MAX_JOBS", "2"))\n{source}\n')
    assert diagnosis(repo, f"{name}=4")["near_misses"] == []


def test_a_broken_rule_is_a_problem_beside_those_of_the_settings(repo):
    repo.adopt(SOURCE)
    repo.append(RULE.format("2 MiB"))
    assert doctor(repo, "").out.endswith("\ndoctor: ok, 2 settings\n")
    *_, rule, count = doctor(repo, "JOBS=9\nACME_MAX_BODY=9000000").out.splitlines()
    assert rule.startswith("The rule a.py:MAX_BODY_BYTES < unswept.proxy does not hold: ")
    assert rule.endswith(". The proxy must let it through.")
    assert count == "doctor: 2 problems, 2 settings"


def test_a_rule_that_cannot_be_checked_is_no_pass(repo):
    repo.adopt(SOURCE)
    repo.append(RULE.format("30s"))
    report = diagnosis(repo, "")
    [rule] = report["broken_rules"]
    assert rule.startswith("The rule a.py:MAX_BODY_BYTES < unswept.proxy cannot be checked: ")
    assert not report["ok"]


def test_a_file_takes_the_place_of_the_environment(repo, monkeypatch):
    repo.adopt(SOURCE)
    monkeypatch.setenv("JOBS", "9")
    assert (repo.run("doctor").status, doctor(repo, "").status) == (1, 0)


def test_it_needs_no_inventory(repo):
    repo.write("a.py", SOURCE)
    assert "it must be at most 8" in doctor(repo, "JOBS=9").out


def test_a_file_that_cannot_be_read_is_an_error(repo):
    repo.adopt(SOURCE)
    assert "prod: cannot be read: No such file" in repo.error("doctor", "--env-file", "prod")


@pytest.mark.parametrize(("value", "status"), [("5", 0), ("None", 0), ("none", 1)])
def test_a_helper_may_take_the_word_none(repo, value, status):
    repo.adopt("""
        import os
        def envint(name, default):
            text = os.getenv(name, default)
            if text == "None":
                return None
            return int(text)
        MAX_BODY = envint("MAX_BODY", "10000")
    """)
    result = doctor(repo, f"MAX_BODY={value}")
    assert result.status == status
    assert result.out.splitlines()[-1].startswith("doctor: 1 problem" if status else "doctor: ok")
