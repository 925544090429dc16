"""What goes along with a figure that moves, and what stays behind."""

import pytest

F, G = "a.py:f/get.timeout", "a.py:g/get.timeout"
WAIT = "a.py:MAX_WAIT"
CEILING = '[unswept.ceiling]\nfigure = "900"\nwhy = "The proxy."\n'


def add_rule(repo, left, keys=""):
    rule = f'left = "{left}"\nis = "<"\nright = "unswept.ceiling"\nwhy = "Rule."\n{keys}'
    repo.append(f"{CEILING}\n[[coupled]]\n{rule}\n")


def test_an_extracted_constant_takes_the_whole_entry_and_its_rules(repo):
    repo.adopt("def f(): get(timeout=30)")
    repo.replace("limits.toml", "inherited = true", 'why = "Mine."  # Measured.\ntitle = "Wait"')
    add_rule(repo, F)
    repo.write("a.py", "MAX_WAIT = 30\ndef f(): get(timeout=MAX_WAIT)")
    assert repo.run("update").status == 0
    assert repo.entries == {
        WAIT: {"figure": "30", "why": "Mine.", "title": "Wait"},
        F: {"figure": "MAX_WAIT", "same_as": WAIT},
    }
    assert repo.data["coupled"][0]["left"] == WAIT
    assert repo.read().count("# Measured.") == 1


def test_a_rule_goes_to_an_extracted_constant_though_the_call_is_renamed(repo):
    repo.adopt("def f(): session.get(timeout=30)")
    add_rule(repo, "a.py:f/session.get.timeout")
    repo.write("a.py", "MAX_WAIT = 30\ndef f(): client.get(timeout=MAX_WAIT)")
    assert repo.run("update").status == 0
    assert repo.data["coupled"][0]["left"] == WAIT


def test_a_rule_names_no_part_of_a_constant_that_was_extracted_from_a_bound(repo):
    repo.adopt("class Job(BaseModel):\n  wait: int = Field(le=30)")
    add_rule(repo, "a.py:Job.wait", 'left_part = "le"')
    repo.write("a.py", "MAX_WAIT = 30\nclass Job(BaseModel):\n  wait: int = Field(le=MAX_WAIT)")
    assert repo.run("update").status == 0
    [rule] = repo.data["coupled"]
    assert (rule["left"], rule.get("left_part")) == (WAIT, None)


def test_a_number_that_stays_beside_an_extracted_constant_keeps_its_reason(repo):
    repo.adopt("def f(): get(timeout=30), get(timeout=5)")
    repo.explain()
    repo.write("a.py", "MAX_WAIT = 30\ndef f(): get(timeout=MAX_WAIT), get(timeout=5)")
    assert repo.run("update").status == 0
    assert repo.entries == {
        WAIT: {"figure": "30", "why": "Because."},
        F: {"figure": ["MAX_WAIT", "5"], "why": "Because.", "reads": [WAIT]},
    }


def test_a_use_that_leaves_a_number_takes_none_of_its_words(repo):
    repo.adopt("MAX_WAIT = 30\ndef f(): get(timeout=5), get(timeout=MAX_WAIT)")
    repo.explain()
    repo.write("a.py", "MAX_WAIT = 30\ndef f(): get(timeout=5)\ndef g(): get(timeout=MAX_WAIT)")
    assert f"{G}: MAX_WAIT, from {F}" in repo.run("update").out
    assert repo.findings() == []
    assert repo.entries[F] == {"figure": "5", "why": "Because."}
    assert repo.entries[G] == {"figure": "MAX_WAIT", "same_as": WAIT}


def test_a_use_that_moves_whole_takes_its_own_words(repo):
    repo.adopt("MAX_WAIT = 30\ndef f(): get(timeout=MAX_WAIT)")
    repo.run("set", F, "--advice", "Ask the vendor.")
    entry = repo.entries[F]
    repo.replace("a.py", "def f", "def g")
    assert repo.run("update").status == 0
    assert (repo.entries[G], F in repo.entries) == (entry, False)


@pytest.mark.parametrize(("timeout", "why"), [("MAX_WAIT", "Own."), ("30", "Own. Shared.")])
def test_a_number_brings_the_reason_that_it_shared_but_a_use_brings_none(repo, timeout, why):
    repo.write("a.py", f"MAX_WAIT = 30\ndef g(): get(timeout=5), get(timeout={timeout})")
    repo.inventory(f"""
        limits."{WAIT}" = {{ figure = "30", why = "Shared." }}
        limits."{F}" = {{ figure = "{timeout}", same_as = "{WAIT}" }}
        limits."{G}" = {{ figure = "5", why = "Own." }}
    """)
    assert repo.run("update").status == 0
    assert repo.entries[G]["why"] == why


@pytest.mark.parametrize(
    ("reason", "expected"),
    [("inherited = true", {"inherited": True}), ('why = "Mine."', {"why": "Mine.", "was": F})],
)
def test_a_move_that_is_only_likely_is_doubted_if_it_carries_a_reason(repo, reason, expected):
    repo.write("b.py", "def g(): get(timeout=5)")
    repo.inventory(f'[limits."{F}"]\nfigure = "5"\n{reason}')
    repo.run("update")
    assert repo.entries == {"b.py:g/get.timeout": {"figure": "5"} | expected}


def test_a_stated_move_takes_along_whatever_names_the_old_address(repo):
    repo.write("a.py", "MAX_NEW = 5\nMAX_TWIN = 5")
    repo.write("a.md", "<!-- limits:figure a.py:MAX_OLD -->5<!-- limits:end -->")
    repo.inventory("""
        page.documents = ["a.md"]
        limits."a.py:MAX_OLD" = { figure = "5", why = "Mine." }
        limits."a.py:MAX_TWIN" = { figure = "5", same_as = "a.py:MAX_OLD" }
    """)
    add_rule(repo, "a.py:MAX_OLD")
    assert repo.run("update", "--move", "a.py:MAX_OLD", "a.py:MAX_NEW").status == 0
    assert "MAX_OLD" not in repo.read() + repo.read("a.md")


def test_a_stated_move_can_carry_an_exclusion(repo):
    repo.write("a.py", "MAX_NEW = 5")
    repo.inventory('[NOT_A_LIMIT]\n"a.py:MAX_OLD" = "A sample."  # Of rows.\n')
    assert repo.run("update", "--move", "a.py:MAX_OLD", "a.py:MAX_NEW").status == 0
    assert repo.read() == 'format = 3\n[NOT_A_LIMIT]\n"a.py:MAX_NEW" = "A sample."  # Of rows.\n'


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("a.py:MAX_A", "a.py:MAX_B", "there is still a figure at a.py:MAX_A"),
        ("a.py:PORT", "a.py:MAX_B", "there is still a figure at a.py:PORT"),
        ("a.py:MAX_GONE", "a.py:MAX_C", "there is no figure at a.py:MAX_C"),
        ("a.py:MAX_NEVER", "a.py:MAX_B", "there is no entry or exclusion for a.py:MAX_NEVER"),
    ],
)
def test_a_stated_move_that_cannot_be_says_why(repo, old, new, message):
    repo.adopt("MAX_A = 5\nPORT = 8080\nMAX_GONE = 7")
    repo.replace("a.py", "MAX_GONE", "MAX_B")
    assert f"--move: {message}" in repo.error("update", "--move", old, new)


@pytest.mark.parametrize(
    ("unit", "name", "expected"),
    [
        ("ms", "WAIT_S", {"unit": "s", "was": "50 ms"}),
        ("Bytes", "MAX_CHARS", {"unit": "chars", "was": "50 Bytes"}),
        ("seconds", "WAIT_S", {"unit": "seconds"}),
        ("ms", "MAX_WAIT", {"unit": "ms"}),
        ("uploads", "MAX_FILES", {"unit": "uploads"}),
        ("letters", "MAX_CHARS", {"unit": "letters"}),
        ("tokens", "MAX_WORDS", {"unit": "tokens"}),
    ],
)
def test_a_new_name_changes_the_unit_only_from_one_known_unit_to_another(
    repo, unit, name, expected
):
    repo.write("a.py", f"{name} = 50")
    repo.inventory(f'limits."a.py:OLD" = {{ figure = "50", unit = "{unit}", why = "Mine." }}')
    repo.run("update", "--move", "a.py:OLD", f"a.py:{name}")
    assert repo.entries == {f"a.py:{name}": {"figure": "50", "why": "Mine."} | expected}


def test_what_reads_an_excluded_constant_follows_it_with_no_question(repo):
    repo.write("units.py", "HOUR = 3600")
    repo.adopt("from units import HOUR\nMAX_AGE = 2 * HOUR")
    repo.explain()
    (repo.root / "units.py").rename(repo.root / "times.py")
    repo.replace("a.py", "units", "times")
    assert "changed" not in repo.run("update").out
    assert repo.entries["a.py:MAX_AGE"]["reads"] == ["times.py:HOUR = 3600"]
    assert repo.findings() == []


def test_adding_a_constant_lists_its_new_uses_and_touches_no_other_reader(repo):
    repo.adopt("MAX_WAIT = 30\ndef f(): get(timeout=MAX_WAIT)\n")
    repo.run("set", F, "--advice", "Ask the vendor.")
    listed = repo.entries[F]
    repo.write("a.py", repo.read("a.py") + "def g(): get(timeout=MAX_WAIT)\nMAX_ALL = 2 * MAX_WAIT")
    repo.run("add", WAIT, "--why", "Mine.")
    assert repo.entries == {
        WAIT: {"figure": "30", "why": "Mine."},
        F: listed,
        G: {"figure": "MAX_WAIT", "same_as": WAIT},
    }


def test_a_use_gets_no_words_from_the_call_that_its_constant_came_out_of(repo):
    repo.adopt("def f(): session.get(timeout=30)")
    repo.explain()
    repo.write("a.py", "MAX_WAIT = 30\ndef f(): client.get(timeout=MAX_WAIT)")
    assert repo.run("update").status == 0
    assert repo.entries == {
        WAIT: {"figure": "30", "why": "Because."},
        "a.py:f/client.get.timeout": {"figure": "MAX_WAIT", "same_as": WAIT},
    }


@pytest.mark.parametrize(
    ("old", "unit", "new", "was"),
    [
        ("WAIT_MS", "", "WAIT_S", "30 ms"), ("MAX_FILES", "open files", "WAIT_S", "30 open files"),
        ("WAIT_S", "s", "MAX_FILES", "30 s"), ("MAX_FILES", "files", "MAX_ROWS", None),
        ("WAIT_S", "ticks", "TIMEOUT_S", None),
    ],
)  # fmt: skip
def test_a_stated_move_to_a_name_of_another_unit_is_a_change(repo, old, unit, new, was):
    repo.write("a.py", f"{new} = 30")
    repo.inventory(f'[limits."a.py:{old}"]\nfigure = "30"\nunit = "{unit}"\nwhy = "Mine."')
    repo.run("update", "--move", f"a.py:{old}", f"a.py:{new}")
    assert repo.entries[f"a.py:{new}"].get("was") == was


@pytest.mark.parametrize("public", [F, G])
@pytest.mark.parametrize(
    ("private_keys", "stays_public"),
    [('description = "SECRET"', False), ('section = "SECRET"', False), ("", True)],
)
def test_joining_entries_publishes_no_private_text(repo, public, private_keys, stays_public):
    repo.write("a.py", "def f(): get(timeout=30), get(timeout=40)")
    keys = {F: private_keys, G: private_keys} | {public: 'public = true\ntitle = "Wait"'}
    figures = {F: 30, G: 40}
    tables = (
        f'[limits."{at}"]\nfigure = {figures[at]}\nwhy = "Mine."\n{keys[at]}\n' for at in keys
    )
    repo.inventory("".join(tables))
    assert repo.run("update").status == (0 if stays_public else 1)
    assert repo.entries[F]["public"] == stays_public
    assert "SECRET" not in repo.run("page", "--public").out
    assert ("SECRET" in repo.read()) != stays_public


def test_a_move_to_the_entry_that_it_restates_keeps_its_own_reason(repo):
    repo.write("a.py", "MAX_B = 5")
    repo.inventory("""
        [limits."a.py:MAX_A"]
        figure = 5
        why = "Own words."
        same_as = "a.py:MAX_B"
        [limits."a.py:MAX_B"]
        figure = 5
        why = "Shared."
    """)
    repo.run("update", "--move", "a.py:MAX_A", "a.py:MAX_B")
    assert repo.entries["a.py:MAX_B"]["why"] == "Shared. Own words."


def test_a_dropped_entry_is_quoted_with_a_key_that_is_zero(repo):
    repo.write("a.py", "")
    repo.inventory(f'[limits."{WAIT}"]\nfigure = 5\norder = 0')
    assert "order = 0" in repo.run("update", "--prune").out


@pytest.mark.parametrize(("public", "stays_public"), [("", True), ("public = false", False)])
def test_private_words_that_become_a_comment_leave_an_entry_public(repo, public, stays_public):
    repo.write("a.py", "def f(): get(timeout=30), get(timeout=40)")
    repo.inventory(f"""
        [limits."{F}"]
        figure = 30
        why = "Mine."
        title = "Wait"
        public = true
        [limits."{G}"]
        figure = 40
        why = "Mine."
        title = "SECRET"
        {public}
    """)
    assert repo.run("update").status == (0 if stays_public else 1)
    assert repo.entries[F]["public"] == stays_public
    assert f'# From {G}: title = "SECRET"' in repo.read()
