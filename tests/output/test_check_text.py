"""How findings, their excerpts and the closing line are laid out for a person."""

import pytest

RULE = "limits.toml records each limit with its reason, and must match the source."


def excerpt(repo):
    """The lines of the first finding that quote a file."""
    block = repo.run("check").out.partition("\n\n")[0]
    return [line for line in block.splitlines()[1:3] if " | " in line]


def test_a_clean_check_counts_as_inherited_only_what_has_no_reason(repo):
    repo.write("a.py", "MAX_A = 1\nMAX_B = 2\nMAX_C = 3\nEXIT_USAGE = 4\nEXIT_BUSY = 5")
    repo.inventory("""
        [NOT_A_LIMIT]
        "EXIT_*" = "exit codes"
        [limits]
        "a.py:MAX_A" = { figure = "1", inherited = true }
        "a.py:MAX_B" = { figure = "2", inherited = true, why = "Because." }
        "a.py:MAX_C" = { figure = "3", why = "Because." }
    """)
    assert (
        repo.run("check").out == "limits: ok, 3 entries (1 inherited), 2 excluded, 1 file swept\n"
    )


def test_a_use_is_not_counted_as_inherited(repo):
    repo.adopt("WAIT_S = 5\nget(timeout=WAIT_S)")
    assert "2 entries (1 inherited)" in repo.run("check").out


def test_each_finding_is_a_block_and_the_last_line_counts_them_by_kind(repo):
    repo.adopt("MAX_A = 1")
    repo.write("a.py", "MAX_A = 2\nMAX_B = 30\nMAX_C = 40")
    changed, *appeared, closing = repo.run("check").out.split("\n\n")
    *head, remedy = changed.splitlines()
    assert head == [
        "a.py:1: changed: a.py:MAX_A",
        "    1 | MAX_A = 2",
        "      |         ^",
        "  1 is now 2, which is looser.",
    ]
    assert remedy.startswith("  If the change is meant, run `pytest-limits update`")
    assert len(appeared) == 2
    assert closing == f"limits: 3 findings (1 changed, 2 appeared). {RULE}\n"


def test_what_is_gone_is_shown_at_its_entry_with_no_carets(repo):
    repo.write("a.py", "")
    repo.inventory('\n  [limits."a.py:MAX_A"]\nfigure = "1"\nwhy = "Because."')
    assert repo.run("check").out.startswith("limits.toml:3: vanished: a.py:MAX_A\n")
    assert excerpt(repo) == ['    3 | [limits."a.py:MAX_A"]']


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("\n" * 9 + "MAX_A = 50", ["    10 | MAX_A = 50", "       |         ^^"]),
        ("MAX_A =\t50", ["    1 | MAX_A = 50", "      |         ^^"]),
        ("TIMEOUT = (3,  \n 30)", ["    1 | TIMEOUT = (3,", "      |           ^^^"]),
        ("'\x1b'; MAX_A = 5", ["    1 | '\\u001b'; MAX_A = 5", f"      | {' ' * 18}^"]),
        ("'\uff21'; MAX_A = 5", ["    1 | '\uff21'; MAX_A = 5", f"      | {' ' * 14}^"]),
    ],
    ids=["two digits", "tab", "two lines", "escaped", "full width"],
)
def test_the_carets_stay_under_the_figure(repo, source, expected):
    repo.inventory()
    repo.write("a.py", source.encode())
    assert excerpt(repo) == expected


@pytest.mark.parametrize(("length", "shown"), [(160, 160), (161, 3 + 80 + 2)])
def test_a_line_loses_its_start_only_if_the_figure_would_not_fit(repo, length, shown):
    repo.inventory()
    repo.write("a.py", "; MAX_A = 50".rjust(length, "x"))
    text, carets = (
        line.removeprefix("    1 | ").removeprefix("      | ") for line in excerpt(repo)
    )
    assert (len(text), text[-10:]) == (shown, "MAX_A = 50")
    assert carets == "^^".rjust(shown)


def test_the_carets_of_a_long_figure_end_where_its_line_is_cut(repo):
    line = f"MAX_A = 5 +{' ' * 200}5"
    repo.inventory()
    repo.write("a.py", line)
    text, carets = excerpt(repo)
    assert text.endswith("...")
    assert len(carets) == len(text) - len("...")


def test_a_line_of_configuration_shows_only_its_key_and_figure(repo):
    repo.inventory('[sweep]\nlanguages = ["config"]')
    repo.write("app.yaml", "db: {password: hunter2, timeout: 30}")
    assert excerpt(repo) == ["    1 | timeout = 30"]


def test_a_command_that_writes_lists_its_changes_and_quotes_the_words_that_it_drops(repo):
    repo.adopt("MAX_A = 1")
    repo.explain("Mine.")
    repo.write("a.py", "")
    changes = repo.run("update", "--prune").out.partition("\n\n")[0]
    assert changes.splitlines() == ["removed  a.py:MAX_A: 1", '           why = "Mine."']
    assert repo.run("update").out.startswith("Nothing to update.\n\nlimits: ok, 0 entries")


def test_an_inventory_of_another_name_is_not_withheld_as_configuration(repo):
    repo.write("a.py", "")
    repo.write("caps.toml", 'format = 3\n[limits."a.py:MAX_A"]\nfigure = "1"\nwhy = "Because."')
    assert '    2 | [limits."a.py:MAX_A"]\n' in repo.run("check", "--file", "caps.toml").out


def test_a_change_with_no_detail_ends_at_its_subject(repo):
    repo.adopt("def f(): get(timeout=5)")
    assert repo.run("name", "a.py:f/get.timeout", "WAIT_S").out.splitlines()[:2] == [
        "wrote    a.py",
        "moved    a.py:WAIT_S: from a.py:f/get.timeout",
    ]
