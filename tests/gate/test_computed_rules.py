"""Rules whose sides are arithmetic on figures."""

import pytest

SOURCE = """
    MAX_ATTEMPTS = 3
    TRY_TIMEOUT_S = 20
    PAUSE_MS = 500
    DEADLINE_MS = 61_000
    MAX_BODY_BYTES = 4096
    MAX_WAIT = 7
    class Job(BaseModel):
        retries: int = Field(2, le=5)
"""


def broken(repo, left, right="a.py:DEADLINE_MS", more=""):
    repo.adopt(SOURCE)
    left = left.replace("{", "{a.py:")
    repo.append(
        f'[[coupled]]\nleft = "{left}"\nis = "<"\nright = "{right}"\nwhy = "Or it leaves."\n{more}'
    )
    return "".join(finding["message"] for finding in repo.json("check")["findings"])


@pytest.mark.parametrize(
    ("left", "message"),
    [
        ("{MAX_ATTEMPTS} * {TRY_TIMEOUT_S}", ""),
        ("{MAX_ATTEMPTS}*{TRY_TIMEOUT_S}+{PAUSE_MS}", ""),
        ("{TRY_TIMEOUT_S}*2/3", ""),
        (
            "({MAX_ATTEMPTS} + 1) * {TRY_TIMEOUT_S}",
            "(3 attempts + 1) * 20 s = 80 s < 61_000 ms is false",
        ),
        ("{MAX_ATTEMPTS} * ({TRY_TIMEOUT_S} + {PAUSE_MS})", "(20 s + 500 ms) = 61.5 s <"),
        ("{TRY_TIMEOUT_S} + 45s", "20 s + 45s = 65 s <"),
        ("{TRY_TIMEOUT_S} + {MAX_WAIT}", "7 needs a unit, since it is added to 20 s"),
        ("{TRY_TIMEOUT_S} + {MAX_BODY_BYTES}", "20 s and 4096 bytes cannot be added"),
        ("{TRY_TIMEOUT_S} * {PAUSE_MS}", "has no unit that can be compared"),
        ("{MAX_ATTEMPTS} * {MAX_WAIT}", "a unit too"),
        ("{MAX_GONE} * 2", "there is no figure at a.py:MAX_GONE"),
        ("{Job.retries} * {TRY_TIMEOUT_S}", "has several parts"),
        ("{TRY_TIMEOUT_S} / 0", "divides by zero"),
    ],
)
def test_a_failure_shows_each_value_and_the_result(repo, left, message):
    told = broken(repo, left)
    assert message in told
    assert bool(told) == bool(message)


def test_a_part_is_about_the_figures_that_have_several(repo):
    told = broken(repo, "{Job.retries} * {TRY_TIMEOUT_S}", more='left_part = "le"')
    assert "5 retries * 20 s = 100 s" in told


@pytest.mark.parametrize("left", ["{a.py:A} ** 2", "{a.py:A} * B", "{a.py:A} {a.py:B}", "{A} * 2"])
def test_any_other_arithmetic_is_refused_with_its_line(repo, left):
    repo.inventory(f'[[coupled]]\nleft = "{left}"\nis = "<"\nright = "a.py:B"')
    assert "limits.toml:3: left: " in repo.error()


def test_a_rule_follows_a_move_and_is_found_and_shown(repo):
    assert not broken(repo, "{MAX_ATTEMPTS} * {TRY_TIMEOUT_S}")
    repo.commit()
    repo.replace("a.py", "MAX_ATTEMPTS = 3\n", "")
    repo.write("b.py", "MAX_ATTEMPTS = 3\n")
    assert repo.run("update").status == 0
    assert repo.data["coupled"][0]["left"] == "{b.py:MAX_ATTEMPTS} * {a.py:TRY_TIMEOUT_S}"
    assert repo.json("diff", "main")["weakenings"] == []
    assert repo.json("find", "MAX_ATTEMPTS")["limits"][0]["rules"]
    assert "3 attempts \N{MULTIPLICATION SIGN} 20 seconds" in repo.run("page").out


def test_a_deployed_value_is_put_into_the_arithmetic(repo):
    repo.write("compose.yaml", "services:\n  web:\n    environment:\n      RETRIES: 9\n")
    repo.adopt('MAX_TRIES = int(getenv("RETRIES", 2))\nWAIT_S = 10\nDEADLINE_S = 60\n')
    sides = 'left = "{a.py:MAX_TRIES} * {a.py:WAIT_S}"\nis = "<"\nright = "a.py:DEADLINE_S"'
    repo.append(f'[[coupled]]\n{sides}\nwhy = "Or it leaves."')
    assert "9 retries * 10 s = 90 s < 60 s is false" in repo.run("check").out
