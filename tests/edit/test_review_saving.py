"""What an answer in `review` writes into the inventory, and which answers are refused."""

import pytest

from edit.transcripts import reviewed

A, B = "a.py:MAX_ROWS", "b.py:MAX_ROWS"
WAIT, CALL = "a.py:MAX_WAIT", "b.py:f/get.timeout"


def pair(repo, first, second='why = "Theirs."'):
    for path in ("a.py", "b.py"):
        repo.write(path, "MAX_ROWS = 50")
    repo.inventory(f'[limits."{A}"]\nfigure = "50"\n{first}\n')
    repo.append(f'[limits."{B}"]\nfigure = "50"\n{second}\n')


def adopt_wait(repo, readers):
    """A constant in a.py, and what reads it in b.py."""
    repo.write("b.py", f"from a import MAX_WAIT\n{readers}\n")
    repo.adopt("MAX_WAIT = 30\n")


def exclude_wait(repo):
    shown = reviewed(repo, "/not a sample", paths=["a.py"])
    assert "1 answer saved" in shown
    return shown


@pytest.mark.parametrize(
    ("keys", "reply", "expected"),
    [
        ('why = ""', "Mine.", {"why": "Mine."}),
        ('why = ""', "/same 1", {"same_as": B}),
        ('why = "Old."\nwas = "40"', "y", {"why": "Old."}),
        ('why = "Old."\nwas = "40"', "Mine.", {"why": "Mine."}),
        ('why = "Old."\nwas = "40"\nreading = "few"', "y", {"why": "Old.", "reading": "few"}),
        (
            'why = "Old."\nwas = "40"\nreading = "few"',
            "Mine.",
            {"why": "Mine.", "was": "40", "reading": "few"},
        ),
    ],
)
def test_an_answer_settles_what_it_speaks_for_and_no_more(repo, keys, reply, expected):
    pair(repo, keys)
    reviewed(repo, reply)
    assert repo.entries[A] == {"figure": "50"} | expected


def test_restating_a_twin_loses_no_words(repo):
    pair(repo, 'why = "Old."\nwas = "40"')
    reviewed(repo, "/same 1")
    assert repo.entries[A]["same_as"] == B
    assert "Old." in repo.read()


@pytest.mark.parametrize(("path", "text"), [("a.py", ""), ("limits.toml", "format = 3")])
def test_an_answer_for_what_has_gone_meanwhile_is_not_saved(repo, path, text):
    def delete_then_answer():
        repo.write(path, text)
        return "Mine."

    repo.adopt("MAX_ROWS = 50")
    shown = reviewed(repo, delete_then_answer)
    assert f"Not saved: {A} is no longer in limits.toml and in the source" in shown
    assert "Mine." not in repo.read()


def test_what_was_wrong_before_does_not_stop_an_answer(repo):
    repo.adopt("MAX_ROWS = 50")
    repo.write("b.py", "MAX_NEW = 7")
    reviewed(repo, "/not a sample")
    assert repo.data["NOT_A_LIMIT"] == {A: "a sample"}
    assert repo.findings() == ["appeared b.py:MAX_NEW"]


def test_a_debt_passes_to_the_entry_that_restated_the_excluded_one(repo):
    pair(repo, 'why = ""', f'same_as = "{A}"')
    reviewed(repo, "/not a sample", paths=["a.py"])
    assert repo.entries == {B: {"figure": "50", "why": ""}}


def test_an_answer_that_would_add_a_debt_to_the_gate_is_not_saved(repo):
    pair(repo, "inherited = true", "")
    repo.replace("limits.toml", "format = 3", f'format = 3\nsweep.reason_optional = ["{B}"]')
    assert f"Not saved: it would fail the gate at {A}" in reviewed(repo, "/same 1")
    assert repo.findings() == []


def test_the_words_of_an_excluded_entry_become_comments_on_its_exclusion(repo):
    pair(repo, '# Ask design.\nadvice = "Raise it."\nunit = "rows"\ninherited = true')
    reviewed(repo, "/not a sample")
    assert f'\n# Ask design.\n# advice = "Raise it."\n"{A}" = "a sample"\n' in repo.read()


@pytest.mark.parametrize(
    ("reason", "why"), [("a sample", "A demo; a sample"), ("A demo", "A demo")]
)
def test_an_exclusion_at_the_same_address_keeps_its_words_and_its_figure(repo, reason, why):
    repo.write("b.py", "def f(): get(timeout=5), get(timeout=7)")
    repo.inventory(f"""
        limits."{CALL}" = {{ figure = "7", inherited = true }}
        [NOT_A_LIMIT]
        "{CALL}" = {{ why = "A demo", figure = "5" }}
    """)
    reviewed(repo, f"/not {reason}")
    assert repo.data["NOT_A_LIMIT"] == {CALL: {"why": why, "figure": ["5", "7"]}}
    assert repo.findings() == []


def test_an_entry_is_excluded_whole_though_its_figure_is_out_of_date(repo):
    repo.adopt("MAX_ROWS = 50")
    repo.write("a.py", "MAX_ROWS = 60")
    reviewed(repo, "/not a sample")
    assert (repo.entries, repo.data["NOT_A_LIMIT"]) == ({}, {A: "a sample"})


def test_a_use_that_is_a_limit_by_itself_is_excluded_with_its_constant(repo):
    adopt_wait(repo, "def f(): get(timeout=MAX_WAIT)")
    assert f"excluded {CALL}: it only applies {WAIT}" in exclude_wait(repo)
    assert repo.data["NOT_A_LIMIT"] == {
        WAIT: "a sample",
        CALL: {"why": "a sample", "figure": "MAX_WAIT"},
    }


def test_a_use_that_has_no_entry_yet_is_excluded_too(repo):
    adopt_wait(repo, "")
    repo.write("b.py", "from a import MAX_WAIT\ndef f(): get(timeout=MAX_WAIT)")
    exclude_wait(repo)
    assert list(repo.data["NOT_A_LIMIT"]) == [WAIT, CALL]


def test_a_use_that_is_harmless_by_itself_only_loses_its_entry(repo):
    adopt_wait(repo, "def f(): show(MAX_WAIT)")
    assert len(repo.entries) == 2
    exclude_wait(repo)
    assert (repo.entries, repo.data["NOT_A_LIMIT"]) == ({}, {WAIT: "a sample"})


def test_a_harmless_use_that_holds_words_is_excluded_to_keep_them(repo):
    adopt_wait(repo, "def f(): show(MAX_WAIT)")
    repo.run("set", "b.py:f/show", "--advice", "Hide it.")
    exclude_wait(repo)
    assert '# advice = "Hide it."\n"b.py:f/show" = ' in repo.read()


def test_a_public_use_outlives_its_constant(repo):
    adopt_wait(repo, "def f(): get(timeout=MAX_WAIT)")
    repo.run("set", CALL, "--public", "--title", "Wait", "--description", "How long we wait.")
    exclude_wait(repo)
    assert repo.entries[CALL]["public"]
    assert list(repo.data["NOT_A_LIMIT"]) == [WAIT]


def test_a_number_beside_a_use_keeps_its_entry_and_its_reason(repo):
    adopt_wait(repo, "def f(): get(timeout=MAX_WAIT), get(timeout=7)")
    repo.run("set", CALL, "--why", "Mine.")
    exclude_wait(repo)
    assert repo.entries == {CALL: {"figure": "7", "why": "Mine."}}
    assert repo.data["NOT_A_LIMIT"][CALL] == {"why": "a sample", "figure": "MAX_WAIT"}


def test_a_use_of_another_limit_as_well_stays_guarded(repo):
    adopt_wait(repo, "MAX_GRACE = 7\ndef f(): get(timeout=MAX_WAIT + MAX_GRACE)")
    exclude_wait(repo)
    assert repo.entries[CALL]["reads"] == [f"{WAIT} = 30", "b.py:MAX_GRACE"]
    assert list(repo.data["NOT_A_LIMIT"]) == [WAIT]


def test_a_derived_figure_records_the_value_and_keeps_its_same_as(repo):
    adopt_wait(repo, "MAX_TOTAL = 2 * MAX_WAIT\nMAX_AGE = 60")
    repo.run("set", "b.py:MAX_TOTAL", "--same-as", "b.py:MAX_AGE")
    exclude_wait(repo)
    entry = repo.entries["b.py:MAX_TOTAL"]
    assert (entry["reads"], entry["same_as"]) == ([f"{WAIT} = 30"], "b.py:MAX_AGE")


def test_a_derived_figure_that_has_no_entry_is_left_for_update(repo):
    adopt_wait(repo, "")
    repo.write("b.py", "from a import MAX_WAIT\nMAX_TOTAL = 2 * MAX_WAIT")
    exclude_wait(repo)
    assert repo.findings() == ["appeared b.py:MAX_TOTAL"]
