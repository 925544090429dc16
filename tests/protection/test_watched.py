"""Numbers that may be limits, exclusions that lapse, and limits that are not worth a reason."""

import pytest

from support import found
from tables import edits

SEATS = "a.yaml:seats"


@pytest.fixture
def watching(repo):
    repo.write("a.yaml", "seats: 77\n")
    repo.adopt("MAX_A = 1\n")
    assert repo.data["watched"] == {SEATS: "77"}
    return repo


@pytest.mark.parametrize(
    ("text", "watched"),
    [
        ("seats: 77\nfloors: 12\n", {"a.yaml:floors": "12", SEATS: "77"}),
        ("hall:\n  seats: 77\n", {"a.yaml:hall.seats": "77"}),
        ("name: a\n", {}),
    ],
)
def test_one_that_comes_goes_or_moves_is_no_finding(watching, text, watched):
    watching.write("a.yaml", text)
    assert watching.findings() == []
    assert watching.run("update").status == 0
    assert watching.data["watched"] == watched


def test_one_that_changes_gets_an_entry_that_owes_a_reason(watching):
    watching.write("a.yaml", "seats: 7\n")
    [finding] = watching.json("check")["findings"]
    assert [finding[key] for key in ("kind", "old", "new")] == ["unsure", "77", "7"]
    watching.run("update")
    assert watching.findings() == [f"unexplained {SEATS}"]
    assert watching.data["watched"] == {}


def test_a_person_may_exclude_it_instead(watching):
    watching.write("a.yaml", "seats: 7  # NOT_A_LIMIT: the chairs in the picture\n")
    assert watching.findings() == []


def test_a_constant_that_the_tool_excluded_for_want_of_signs_is_watched_too(repo, monkeypatch):
    monkeypatch.setattr("pytest_limits.scan.signs.weights.decision_for", lambda _: "unsure")
    repo.adopt("SPICE = 3\nSCHEMA_VERSION = 4\n")
    repo.write("a.py", "SPICE = 9\nSCHEMA_VERSION = 5\n")
    assert repo.findings() == ["unsure a.py:SPICE"]
    repo.run("update")
    assert repo.findings() == ["unexplained a.py:SPICE"]


def test_two_branches_that_refresh_the_table_merge_with_no_dispute(watching):
    watching.commit()
    for branch, key in (("ours", "floors"), ("theirs", "doors")):
        watching.git("checkout", "-b", branch, "main")
        watching.write(f"{branch}.yaml", f"{key}: 12\n")
        watching.run("update")
        watching.commit()
    with pytest.raises(Exception, match="merge"):
        watching.git("merge", "ours")
    assert watching.run("update").status == 0
    assert list(watching.data["watched"]) == [SEATS, "ours.yaml:floors", "theirs.yaml:doors"]


@pytest.mark.parametrize(
    "use", ["if crew.used >= CREW: raise Full", "most = CREW\n    return rows[:most]"]
)
def test_the_tools_exclusion_lapses_when_its_constant_is_applied(repo, use):
    repo.adopt("CREW = 12\nMAX_A = 1\n")
    repo.write("a.py", f"CREW = 12\nMAX_A = 1\ndef f(crew, rows):\n    {use}\n")
    assert repo.findings()[0] == "appeared a.py:CREW"
    repo.run("update")
    assert repo.findings() == ["unexplained a.py:CREW"]


def test_a_persons_exclusion_does_not(repo):
    repo.write("a.py", "CREW = 12\ndef f(rows):\n    most = CREW\n    return rows[:most]\n")
    repo.inventory('NOT_A_LIMIT = { "a.py:CREW" = "the months of a year" }')
    assert repo.findings() == []


def test_arguments_that_fill_one_parameter_are_decided_together():
    source = "def mix(a, amount=5): ...\nmix(a, 7)\n"
    assert found(source) == []
    limited = "def mix(a, max_n=5): ...\nmix(a, 0)\n"
    assert found(limited) == ["default mix/max_n = 5", "argument <module>/mix.max_n = 0"]


def test_a_negative_duration_is_a_duration():
    source = "def f():\n    max_age = timedelta(minutes=-5)\n"
    assert found(source) == ["default f/max_age = timedelta(minutes=-5)"]


@edits("""
    # a column of choices
      class Job(Model):
    +     state = CharField(max_length=20, choices=STATES)
          notes = TextField()
    # a column for a checksum
      class Job(Model):
    +     input_checksum = CharField(max_length=64)
          notes = TextField()
    # the range of an integer type
      class Job(BaseModel):
    +     count: int = Field(ge=-2147483648, le=2147483647)
          notes: str
    # a timer of a user interface
    @ a.tsx
      export function Note({ setShown }) {
    +   setTimeout(() => setShown(false), 4000);
        return <p>Saved</p>;
      }
    # a debounce
    @ a.ts
      import { Component } from "@angular/core";
    + typed.pipe(debounceTime(400));
""")
def test_some_limits_are_guarded_but_owe_no_reason(edited, after):
    assert [finding.split()[0] for finding in edited.findings()] == ["appeared"]
    assert edited.run("update").status == 0


@edits("""
    # a timer that gives up
    @ a.tsx
      export function Note({ control }) {
    +   setTimeout(() => control.abort(), 4000);
        return <p>Saved</p>;
      }
    # a timer of a server
    @ a.ts
      export const name = "a";
    + setTimeout(() => pool.close(), 4000);
    # a length that is only as large as a type
      class Job(Model):
    +     title = CharField(max_length=65535)
          notes = TextField()
""")
def test_their_look_alikes_do_owe_one(edited):
    assert edited.run("update").status == 1


@pytest.mark.parametrize(
    ("source", "suffix", "is_limit"),
    [
        ("search(limit=1)", ".py", False),
        ("db.find({ take: 1 })", ".ts", False),
        ("app.listen(3000)", ".ts", False),
        ("class A:\n    port: int = Field(ge=1, le=65535)", ".py", False),
        ("sleep(retryAfter * 1000)", ".ts", False),
        ("sleep(attempt * 1000)", ".ts", True),
        ("search(limit=2)", ".py", True),
        ("rate_limiter(limit=1)", ".py", True),
    ],
)
def test_a_port_and_one_row_are_no_limits(source, suffix, is_limit):
    assert bool(found(source, suffix)) == is_limit
