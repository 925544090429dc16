"""A defect in the gate, from its first day to its mending."""

import pytest

SOUND = "def f():\n    get(timeout=300)  # 5 minutes\n"
WRONG = SOUND.replace("5 m", "10 m")
AT = "a.py:f/get.timeout"
ITEM = f'[[accepted]]\nkind = "misstated"\nat = ["{AT}"]\nwhy = "Known."\n'


@pytest.fixture
def accepted(repo):
    repo.adopt(SOUND)
    repo.commit()
    repo.write("a.py", WRONG)
    repo.append(ITEM)
    assert repo.run("update").status == 0
    return repo


def test_init_accepts_what_is_there_and_counts_it(repo):
    repo.write("a.py", WRONG)
    assert "1 defect" in repo.run("init").out
    assert [item["inherited"] for item in repo.data["accepted"]] == [True]
    assert (repo.findings(), repo.run("audit").status) == ([], 0)


def test_a_new_one_outlasts_update_until_it_is_inherited(repo):
    repo.adopt(SOUND)
    repo.write("a.py", WRONG)
    repo.run("update", "--prune")
    assert (repo.findings(), repo.run("audit").status) == ([f"defect {AT}"], 1)
    assert repo.run("update", "--inherit").status == 0


def test_the_remedy_can_be_pasted_and_needs_its_reason(repo):
    repo.adopt(SOUND)
    repo.write("a.py", WRONG)
    lines = repo.run("check").out.splitlines()
    repo.append("\n".join(line.strip() for line in lines if line.startswith("      ")))
    assert repo.findings() == [f"defect {AT}"]
    repo.replace("limits.toml", 'why = ""', 'why = "Known."')
    assert repo.findings() == []


def test_it_covers_only_the_figures_that_it_was_written_for(accepted):
    accepted.replace("a.py", "10 m", "20 m")
    accepted.run("update")
    assert accepted.findings() == [f"defect {AT}"]


def test_it_follows_a_move(accepted):
    (accepted.root / "a.py").rename(accepted.root / "b.py")
    assert accepted.run("update").status == 0
    [item] = accepted.data["accepted"]
    assert (item["at"], item["why"]) == (["b.py:f/get.timeout"], "Known.")


def test_it_goes_with_its_defect_and_update_quotes_its_reason(accepted):
    accepted.write("a.py", SOUND)
    assert accepted.findings() == []
    assert "Known." in accepted.run("update").out
    assert "accepted" not in accepted.data


def test_diff_shows_a_new_acceptance(accepted):
    assert "Known." in accepted.run("diff", "main").out


def test_an_unread_constant_is_no_finding_and_can_be_accepted(repo):
    repo.adopt("MAX_ROWS = 50")
    assert (repo.findings(), repo.run("audit").status) == ([], 1)
    repo.append(ITEM.replace("misstated", "unapplied").replace(AT, "a.py:MAX_ROWS"))
    assert repo.run("update").status == repo.run("audit").status == 0


TASK = "WAIT_S = 610\n@shared_task(soft_time_limit=WAIT_S, time_limit=600)\ndef work(): pass"


def test_it_covers_the_amount_behind_a_name_and_no_other(repo):
    repo.adopt(TASK)
    repo.replace("a.py", "610", "86400")
    assert "defect" in [finding.split()[0] for finding in repo.findings()]


def test_inheriting_never_stretches_a_reason(accepted):
    accepted.replace("a.py", "10 m", "20 m")
    assert accepted.run("update", "--inherit").status == 1


FORMS = """\
from pydantic import BaseModel
class Member(Base):
    blog = Column(String(200))
class Profile(BaseModel):
    blog: str
def save(body: Profile): Member(blog=body.blog)
"""


@pytest.mark.parametrize(("kept", "status"), [("", 0), ("class Profile(BaseModel): blog: str", 1)])
def test_it_follows_a_renamed_input_and_never_passes_to_another(repo, kept, status):
    repo.adopt(FORMS)
    repo.commit()
    repo.write("a.py", FORMS.replace("Profile", "Signup") + kept)
    assert repo.run("update").status == status
    repo.run("update", "--inherit")
    assert ("is accepted" in repo.run("diff", "main").out) == bool(status)


def test_diff_shows_a_format_that_was_lowered(accepted):
    accepted.replace("limits.toml", "format = 3", "format = 2")
    assert "so less is checked" in accepted.run("diff", "main").out
