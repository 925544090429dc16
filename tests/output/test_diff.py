import pytest

SOURCE = "TIMEOUT_S = 30\nMAX_ROWS = 50\nPORT = 80\ndef f():\n    return text[:200]\n"
RULE = '[[coupled]]\nleft = "a.py:MAX_ROWS"\nis = "=="\nright = "a.py:MAX_ROWS"\nwhy = "x"\n'


@pytest.fixture
def branch(repo):
    repo.write("b.py", "MAX_B = 5\nANSWER = 42  # NOT_A_LIMIT: the answer\n")
    repo.adopt(SOURCE)
    repo.replace("limits.toml", '"s"\ninherited = true', '"s"\nwhy = "Users wait."')
    repo.append(RULE)
    repo.commit()
    repo.git("switch", "--create", "topic")
    return repo


def events(repo):
    names = ("tightened", "loosened", "removed", "inherited", "excluded", "narrowed")
    assert repo.run("diff", "main").status == 0
    return {name for name in names if repo.run("diff", "main", "--fail-on", name).status == 1}


def test_the_report_in_each_format(branch):
    branch.replace("a.py", "30", "5")
    branch.run("update")
    status = branch.git("status", "--short")
    text = branch.run("diff", "main").out
    assert (
        "a.py:TIMEOUT_S: 30 s to 5 s, tighter\n      Users wait. (This reason is unchanged.)"
        in text
    )
    assert (
        "| `a.py:TIMEOUT_S` | 30 s to 5 s, tighter |"
        in branch.run("diff", "main", "--format", "markdown").out
    )
    [change] = branch.json("diff", "main")["changes"]
    assert change.items() >= {"kind": "tightened", "old": "30", "new": "5"}.items()
    assert branch.git("status", "--short") == status


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        ("a.py", "50", "80", {"loosened"}),
        ("a.py", "def f", "def g", set()),
        ("a.py", "text[:200]", "text", {"removed"}),
        ("a.py", "PORT", "MAX_NEW = 7\nPORT", {"inherited"}),
        ("a.py", "PORT", "NEW = 7  # NOT_A_LIMIT: x\nPORT", {"excluded"}),
        ("a.py", "[:200]", "[:200], text[:900]", {"inherited"}),
        ("b.py", "42", "9**9**9", set()),
        ("limits.toml", 'why = "Users wait."', "inherited = true", {"inherited"}),
        ("limits.toml", "[NOT_A_LIMIT]", '[NOT_A_LIMIT]\nMAX_B = "x"', {"excluded", "removed"}),
        ("limits.toml", '"tests/",', '"tests/", "new/",', {"narrowed"}),
        ("limits.toml", "[sweep]", '[sweep]\ninclude = ["a.py"]', {"narrowed", "removed"}),
        ("limits.toml", "[sweep]", '[sweep]\nskip_shapes = ["guard"]', {"narrowed"}),
        ("limits.toml", '"pause"', '"pause", "guard"', {"narrowed"}),
        ("limits.toml", RULE, "", {"narrowed"}),
        ("limits.toml", '"tests/",', "", set()),
    ],
)
def test_what_fail_on_can_name(branch, path, old, new, expected):
    branch.replace(path, old, new)
    branch.run("update", "--inherit")
    assert events(branch) == expected


@pytest.mark.parametrize(
    ("before", "after", "kinds"),
    [
        ("MAX_A = 5", "MAX_C = 5", ["moved"]),
        ("MAX_A = 5", "MAX_C = 5\nMAX_D = 5", ["added", "added", "removed"]),
        ("MAX_A = 5\nMAX_B = 5", "MAX_C = 5", ["added", "removed", "removed"]),
    ],
)
def test_a_reason_shows_a_move_only_if_no_other_could_be_meant(repo, before, after, kinds):
    repo.adopt(before)
    repo.explain()
    repo.commit()
    (repo.root / "limits.toml").unlink()
    repo.adopt(after)
    repo.explain()
    assert sorted(each["kind"] for each in repo.json("diff", "main")["changes"]) == kinds


def test_a_figure_changed_by_hand_cannot_stay_inherited(branch):
    branch.replace("a.py", "50", "80")
    branch.replace("limits.toml", '"50"', '"80"')
    assert events(branch) == {"loosened", "inherited"}


def test_a_new_cap_cannot_borrow_from_an_inherited_one(branch):
    branch.replace("a.py", "PORT", "MAX_USERS = 50\nPORT")
    branch.append('[limits."a.py:MAX_USERS"]\nfigure = 50\nsame_as = "a.py:MAX_ROWS"')
    assert events(branch) == {"inherited"}


def test_an_equal_value_alone_is_no_move(branch):
    branch.replace("a.py", "def f():\n    return text[:200]", "MAX_USERS = 200")
    branch.run("update", "--inherit")
    assert events(branch) == {"inherited", "removed"}


def test_an_exclusion_that_moves_to_another_value_is_new(branch):
    branch.git("mv", "a.py", "c.py")
    branch.replace("c.py", "80", "5000")
    branch.run("update")
    assert events(branch) == {"excluded"}


def test_a_figure_that_is_renamed_and_changed_is_listed_once(branch):
    branch.replace("a.py", "TIMEOUT_S = 30", "READ_TIMEOUT_S = 5")
    branch.run("update", "--move", "a.py:TIMEOUT_S", "a.py:READ_TIMEOUT_S")
    [change] = branch.json("diff", "main")["changes"]
    assert change["message"] == "30 s to 5 s, tighter, from a.py:TIMEOUT_S"


def test_renaming_weakens_nothing(branch):
    branch.replace("limits.toml", '200"\ninherited = true', '200"\nwhy = "Fits a card."')
    branch.commit()
    branch.git("branch", "--force", "main")
    branch.run("name", "a.py:f/text", "MAX_CHARS")
    branch.replace("a.py", "TIMEOUT_S", "WAIT_S")
    branch.run("update", "--move", "a.py:TIMEOUT_S", "a.py:WAIT_S")
    assert events(branch) == set()
    branch.commit()
    branch.git("branch", "--force", "main")
    for old, new in (("a.py", "c.py"), ("b.py", "d.py")):
        branch.git("mv", old, new)
    branch.run("update")
    assert events(branch) == set()
    assert {each["kind"] for each in branch.json("diff", "main")["changes"]} == {"moved"}


def test_it_compares_with_the_merge_base(branch):
    branch.git("switch", "main")
    branch.replace("a.py", "50", "80")
    branch.run("update")
    branch.commit()
    branch.git("switch", "topic")
    assert "no limit has changed" in branch.run("diff", "main").out


def test_the_branch_that_adopts_the_tool_weakens_nothing(repo):
    repo.commit()
    repo.adopt(SOURCE)
    assert events(repo) == set()
    assert "the inventory is new, with 3 limits" in repo.run("diff", "main").out


def test_an_unknown_revision_and_a_shallow_clone_get_their_remedy(branch, monkeypatch):
    assert "git fetch origin" in branch.error("diff", "nowhere")
    branch.commit()
    branch.git("clone", "--depth=1", "--no-single-branch", branch.root.as_uri(), "../shallow")
    monkeypatch.chdir("../shallow")
    assert "fetch-depth: 0" in branch.error("diff", "origin/main")


def test_a_new_figure_cannot_hide_under_an_old_exclusion(repo):
    repo.write("a.py", "def f():\n    get(timeout=5)\n")
    repo.inventory('[NOT_A_LIMIT]\n"a.py:f/get.timeout" = "a probe"\n')
    repo.commit()
    assert events(repo) == set()
    repo.replace("a.py", "5)", "5), get(timeout=600)")
    assert events(repo) == {"excluded"}


def test_naming_a_restated_figure_is_a_move(repo):
    repo.write("a.py", "MAX_A = 200\ndef f():\n    return text[:200]\n")
    repo.inventory(
        '[limits."a.py:MAX_A"]\nfigure = 200\nwhy = "x"\n'
        '[limits."a.py:f/text"]\nfigure = "first=200"\nsame_as = "a.py:MAX_A"\n'
    )
    repo.commit()
    assert repo.run("name", "a.py:f/text", "MAX_TEXT").status == 0
    assert [each["kind"] for each in repo.json("diff", "main")["changes"]] == ["moved"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('limit = ["fuel"]', ""),
        ("", 'harmless = ["fuel"]'),
        ('calls = { "acme.run" = ["job", "timeout"] }', ""),
    ],
)
def test_a_vocabulary_that_finds_less_narrows_the_gate(repo, before, after):
    repo.adopt("MAX_A = 5\n")
    start = repo.read()
    for vocabulary in (before, after):
        repo.commit()
        repo.write("limits.toml", f"{start}\n[vocabulary]\n{vocabulary}\n")
    assert repo.run("diff", "HEAD", "--fail-on", "narrowed").status == 1
