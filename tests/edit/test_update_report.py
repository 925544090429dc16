"""`update` says each thing that it did, and quotes the words that a person should read again."""

from subprocess import CalledProcessError

import pytest

from edit.transcripts import updated

WAIT = "MAX_WAIT = 30\n"
CALL = "a.py:f/get.timeout"
QUEUE = """
# Ask operations.
[unswept.queue]
figure = "500"
path = "queue.rb"
contains = "max_length = 500"
why = "A minute of work."
"""
# A source, what it becomes, and the report. Each entry is inherited.
REPORTS = {
    "no edit": (WAIT, WAIT, ["Nothing to update."]),
    "another spelling": ("MAX_A = 1024", "MAX_A = 1 << 10", ["Nothing to update."]),
    "a new limit": (WAIT, f"{WAIT}MAX_B = 5", ["added a.py:MAX_B: 5"]),
    "a harmless constant": (
        WAIT, f"{WAIT}EXIT_USAGE = 2", ["excluded a.py:EXIT_USAGE: a process exit code"],
    ),
    "a changed figure": (WAIT, "MAX_WAIT = 20", ["changed a.py:MAX_WAIT: 30 to 20, tighter"]),
    "one more figure": (
        "def f(): get(timeout=5)",
        "def f(): get(timeout=5), get(timeout=7)",
        [f"changed {CALL}: 5 to 5; 7"],
    ),
    "a number that becomes a use": (
        f"{WAIT}def f(): get(timeout=30)",
        f"{WAIT}def f(): get(timeout=MAX_WAIT)",
        [f"changed {CALL}: 30 to MAX_WAIT"],
    ),
    "a renamed function": (
        "def g(): get(timeout=5)",
        "def f(): get(timeout=5)",
        [f"moved {CALL}: 5, from a.py:g/get.timeout"],
    ),
    "one of two figures moves": (
        "def f(): get(timeout=5), get(timeout=7)",
        "def f(): get(timeout=5)\ndef g(): get(timeout=7)",
        [f"moved a.py:g/get.timeout: 7, from {CALL}"],
    ),
    "a limit that is gone": (f"{WAIT}MAX_B = 5", WAIT, ["removed a.py:MAX_B: 5"]),
    "a limit that gets a comment": (
        "MAX_B = 5", "MAX_B = 5  # NOT_A_LIMIT: a sample", ["removed a.py:MAX_B: 5"],
    ),
    "one of two figures gets a comment": (
        "def f():\n  get(timeout=5)\n  get(timeout=7)",
        "def f():\n  get(timeout=5)\n  get(timeout=7)  # NOT_A_LIMIT: a sample",
        [f"changed {CALL}: 5; 7 to 5"],
    ),
    "a harmless constant that is gone": (
        f"{WAIT}EXIT_USAGE = 2",
        WAIT,
        ["removed a.py:EXIT_USAGE: a stale exclusion", '"a.py:EXIT_USAGE" = "a process exit code"'],
    ),
}  # fmt: skip


@pytest.mark.parametrize(("before", "after", "report"), REPORTS.values(), ids=REPORTS)
def test_each_edit_is_reported_once(repo, before, after, report):
    repo.adopt(before)
    repo.write("a.py", after)
    assert updated(repo) == report
    assert updated(repo) == ["Nothing to update."]


def test_a_changed_figure_is_shown_with_its_reason_and_its_effect(repo):
    repo.adopt("MAX_A = 5")
    repo.run("set", "a.py:MAX_A", "--why", "A screen.", "--effect", "reject", "--title", "Rows")
    repo.write("a.py", "MAX_A = 6")
    assert updated(repo) == [
        "changed a.py:MAX_A: 5 to 6, looser", 'why = "A screen."', 'effect = "reject"',
    ]  # fmt: skip


def test_a_changed_figure_is_shown_with_the_reason_that_it_shares(repo):
    repo.write("a.py", "MAX_A = 5\nMAX_B = 6")
    repo.inventory("""
        limits."a.py:MAX_A" = { figure = "5", why = "A screen." }
        limits."a.py:MAX_B" = { figure = "5", same_as = "a.py:MAX_A" }
    """)
    assert updated(repo) == ["changed a.py:MAX_B: 5 to 6, looser", 'why = "A screen."']


def test_a_changed_setting_is_shown_with_the_old_one_and_the_reason(repo):
    repo.adopt('MAX_A = int(os.getenv("OLD", 5))')
    repo.explain("A screen.")
    repo.replace("a.py", "OLD", "NEW")
    assert updated(repo) == [
        "changed a.py:MAX_A: It is now set by NEW, and no longer by OLD.",
        'setting = "OLD"',
        'why = "A screen."',
    ]


def test_a_stated_move_to_another_unit_is_shown_with_the_reason(repo):
    repo.adopt("WAIT_MS = 50")
    repo.explain("A blink.")
    repo.write("a.py", "WAIT_S = 50")
    assert updated(repo, "--move", "a.py:WAIT_MS", "a.py:WAIT_S") == [
        "moved a.py:WAIT_S: from a.py:WAIT_MS",
        "changed a.py:WAIT_S: its unit, from ms to s",
        'why = "A blink."',
    ]


def test_a_use_whose_text_is_the_same_is_shown_with_what_it_reads_now(repo):
    repo.write("long.py", "MAX_WAIT = 60")
    repo.write("short.py", "MAX_WAIT = 5")
    repo.adopt("from long import MAX_WAIT\ndef f(): get(timeout=MAX_WAIT)")
    repo.replace("a.py", "long", "short")
    assert updated(repo) == [f"changed {CALL}: MAX_WAIT now reads short.py:MAX_WAIT, tighter"]


def test_a_pruned_entry_is_quoted_whole(repo):
    repo.write("a.py", "")
    repo.inventory("""
        # Ask design.
        [limits."a.py:MAX_A"]
        figure = "5"
        unit = "rows"
        why = "A screen."
    """)
    assert updated(repo) == [
        "kept a.py:MAX_A: it is gone or excluded, but you wrote in it. Use --prune"
    ]
    assert updated(repo, "--prune") == [
        "removed a.py:MAX_A: 5", "# Ask design.", 'unit = "rows"', 'why = "A screen."',
    ]  # fmt: skip


def test_a_use_that_goes_with_its_constant_is_reported_too(repo):
    repo.adopt(f"{WAIT}MAX_WAIT_TOO = 30\ndef f(): get(timeout=MAX_WAIT_TOO)")
    repo.run("set", "a.py:MAX_WAIT_TOO", "--same-as", "a.py:MAX_WAIT")
    repo.write("a.py", WAIT)
    assert [line for line in updated(repo) if line.startswith("removed")] == [
        "removed a.py:MAX_WAIT_TOO: 30",
        f"removed {CALL}: MAX_WAIT_TOO",
    ]
    assert list(repo.entries) == ["a.py:MAX_WAIT"]


def test_a_use_that_is_excluded_with_its_constant_goes_with_it(repo):
    repo.adopt(f"{WAIT}MAX_WAIT_TOO = 30\ndef f(): get(timeout=MAX_WAIT_TOO)")
    repo.run("set", "a.py:MAX_WAIT_TOO", "--same-as", "a.py:MAX_WAIT")
    repo.append('[NOT_A_LIMIT]\nMAX_WAIT_TOO = "A sample."\n"a.py:f/*" = "A sample."')
    assert updated(repo)[0] == "removed a.py:MAX_WAIT_TOO: 30"
    assert list(repo.entries) == ["a.py:MAX_WAIT"]


def test_an_unswept_entry_goes_only_with_prune_and_once_its_text_is_gone(repo):
    repo.write("a.py", "")
    repo.write("queue.rb", "max_length = 500")
    repo.inventory(QUEUE)
    assert updated(repo, "--prune") == ["Nothing to update."]

    repo.write("queue.rb", "")
    assert updated(repo) == ["Nothing to update."]
    heading, *quoted = updated(repo, "--prune")
    assert heading == "removed unswept.queue: 500"
    assert set(quoted) == set(QUEUE.splitlines()) - {"", "[unswept.queue]"}
    assert repo.data == {"format": 3}


def test_an_exclusion_that_follows_its_file_is_reported(repo):
    repo.adopt("EXIT_USAGE = 2")
    (repo.root / "a.py").rename(repo.root / "b.py")
    assert updated(repo) == ["moved b.py:EXIT_USAGE: its exclusion, from a.py:EXIT_USAGE"]


def test_an_inline_exclusion_is_given_its_figure(repo):
    repo.write("a.py", "def f(): get(timeout=5)")
    repo.inventory(f'[NOT_A_LIMIT]\n"{CALL}" = "A demo."')
    assert updated(repo) == [f"changed {CALL}: its exclusion now states the figure that it covers"]
    assert repo.data["NOT_A_LIMIT"] == {CALL: {"why": "A demo.", "figure": "5"}}


def test_a_persons_stale_exclusion_is_kept_and_then_quoted_when_pruned(repo):
    repo.write("a.py", "")
    repo.inventory('[NOT_A_LIMIT]\n# From the RFC.\nANSWER = "A joke."')
    assert updated(repo) == [
        "kept ANSWER: it matches nothing, but you wrote its reason. Use --prune"
    ]
    assert updated(repo, "--prune") == [
        "removed ANSWER: a stale exclusion", "# From the RFC.", 'ANSWER = "A joke."',
    ]  # fmt: skip


@pytest.mark.parametrize("options", [[], ["--prune"]])
def test_a_persons_exclusion_stands_against_an_entry_that_has_no_reason(repo, options):
    repo.adopt("MAX_A = 5")
    repo.append('[NOT_A_LIMIT]\nMAX_A = "A sample."')
    assert updated(repo, *options) == ["removed a.py:MAX_A: 5"]
    assert repo.data["NOT_A_LIMIT"] == {"MAX_A": "A sample."}


def test_an_entry_with_a_reason_stands_against_an_exclusion_that_is_pruned(repo):
    repo.adopt("MAX_A = 5")
    repo.explain()
    repo.append('[NOT_A_LIMIT]\nMAX_A = "A sample."')
    assert updated(repo, "--prune") == ["removed MAX_A: a stale exclusion", 'MAX_A = "A sample."']
    assert repo.entries == {"a.py:MAX_A": {"figure": "5", "why": "Because."}}


def test_a_merge_that_it_settled_comes_first(repo):
    repo.adopt("MAX_A = 5")
    repo.commit()
    for branch in ("theirs", "ours"):
        repo.git("checkout", "-b", branch, "main")
        repo.explain(branch)
        repo.commit()
    with pytest.raises(CalledProcessError):
        repo.git("merge", "theirs")
    repo.write("b.py", "MAX_B = 7")
    first, *_, last = updated(repo)
    assert (first.split()[0], last) == ("merged", "added b.py:MAX_B: 7")


def test_the_pages_that_it_wrote_come_last(repo):
    repo.write("a.py", "MAX_A = 5")
    repo.inventory('page.path = "limits.md"')
    assert updated(repo) == ["added a.py:MAX_A: 5", "wrote limits.md"]
