"""Each finding says what is wrong, and the exact next step."""

import pytest

from support import in_function

UPDATE, PRUNE = "`pytest-limits update`", "`pytest-limits update --prune`"
GET = "a.py:f/get.timeout"


def told(repo, *options):
    findings = repo.json("check", *options)["findings"]
    return [(finding["message"], finding["remedy"]) for finding in findings]


def test_a_new_figure_is_shown_the_entry_that_it_needs(repo):
    repo.write("a.py", "MAX_FILES = 20")
    repo.inventory()
    [finding] = repo.json("check")["findings"]
    assert (finding["message"], finding["new"]) == ("20 has no entry.", "20")
    assert finding["remedy"].splitlines() == [
        f"Add this to limits.toml, or run {UPDATE}, and fill in `why`:",
        '    [limits."a.py:MAX_FILES"]',
        '    figure = "20"',
        '    unit = "files"',
        '    why = ""',
        "If it is not a limit, put `# NOT_A_LIMIT: what it is` beside it instead.",
    ]


@pytest.mark.parametrize(
    ("path", "source", "advice"),
    [
        ("b.ts", "const MAX_A = 5", "put `// NOT_A_LIMIT: what it is` beside it instead."),
        (
            "config.json",
            '{"timeout": 30}',
            "list its address under [NOT_A_LIMIT] instead, with what it is.",
        ),
    ],
)
def test_the_way_to_exclude_a_figure_suits_its_file(repo, path, source, advice):
    repo.write(path, source)
    repo.inventory('sweep.languages = ["typescript", "config"]')
    [(_, remedy)] = told(repo)
    assert remedy.endswith(f"\nIf it is not a limit, {advice}")


def test_a_new_use_is_asked_for_no_reason(repo):
    repo.adopt("WAIT = 5\n")
    repo.write("a.py", "WAIT = 5\n" + in_function("get(timeout=WAIT)"))
    assert told(repo) == [("WAIT has no entry.", f"Run {UPDATE} to record it. It needs no reason.")]


@pytest.mark.parametrize(("path", "typed"), [("a.py", "a.py"), ("-a.py", "./-a.py")])
def test_a_constant_that_seems_harmless_is_offered_both_ways_out(repo, path, typed):
    repo.write(path, "WEB_PORT = 80")
    repo.inventory()
    [(_, remedy)] = told(repo)
    repo.run("update")
    [guess] = repo.data["NOT_A_LIMIT"].values()
    assert remedy.splitlines() == [
        f"It does not seem to be a limit: {guess}. Run {UPDATE} to exclude it.",
        f"If it is one, run: pytest-limits add {typed}:WEB_PORT --why REASON",
    ]


@pytest.mark.parametrize(
    ("paths", "unswept", "expected"),
    [
        (["b.ts"], "", "b.ts is not swept."),
        (["b.ts", "c.ts", "d.ts"], "", "b.ts is not swept, nor are 2 more files."),
        (
            ["b.ts", "c.ts"],
            'unswept.b = { figure = 5, path = "b.ts", why = "A." }',
            "c.ts is not swept.",
        ),
    ],
)
def test_an_unlisted_language_is_one_finding_for_its_unrecorded_files(
    repo, paths, unswept, expected
):
    repo.write("a.py", "")
    for path in paths:
        repo.write(path, "const MAX_A = 5")
    repo.inventory(unswept)
    assert told(repo) == [
        (
            f'"typescript" is not among the languages, so {expected}',
            f'List "typescript" under [sweep] languages, as {UPDATE} does, or exclude those files.',
        )
    ]


NOT_SWEPT = "5 is no longer swept: its file is gone or excluded, or its shape is skipped."


@pytest.mark.parametrize(
    ("source", "setting", "message"),
    [
        ("", "", "5 is no longer in the source."),
        (in_function("get(timeout=5)"), 'sweep.exclude = ["a.py"]', NOT_SWEPT),
        (in_function("get(timeout=5)"), 'sweep.skip_shapes = ["argument"]', NOT_SWEPT),
    ],
)
def test_a_vanished_figure_says_whether_it_is_gone_or_unseen(repo, source, setting, message):
    repo.write("a.py", source)
    repo.write("b.py", "")
    repo.inventory(f'limits."{GET}" = {{ figure = 5, inherited = true }}\n{setting}')
    assert told(repo) == [
        (message, f"If you meant to remove the limit, run {PRUNE} to drop its entry.")
    ]
    [finding] = repo.json("check")["findings"]
    assert (finding["path"], finding["line"], finding["old"]) == ("a.py", 0, "5")
    assert finding["location"] == {"path": "limits.toml", "line": 2}


@pytest.mark.parametrize(
    ("why", "remedy"),
    [
        ("", f"If you meant to remove the limit here, run {UPDATE}."),
        ("Mine.", f"If you meant to remove the limit, run {PRUNE} to drop its entry."),
    ],
)
def test_a_vanished_use_names_the_constant_that_no_longer_applies(repo, why, remedy):
    repo.adopt("WAIT = 5\n" + in_function("get(timeout=WAIT)"))
    repo.replace("limits.toml", 'figure = "WAIT"', f'figure = "WAIT"\nwhy = "{why}"')
    repo.write("a.py", "WAIT = 5")
    message = "WAIT is no longer in the source, and nothing applies a.py:WAIT now."
    step = "If you meant to remove that protection, say why: pytest-limits update --why REASON"
    assert told(repo) == [(message, step)]
    repo.write("a.py", "")
    assert ("WAIT is no longer in the source.", remedy) in told(repo)


def test_both_sides_of_a_suspected_move_ask_about_the_other(repo):
    repo.adopt("MAX_ROWS = 50")
    repo.write("a.py", "MAX_JOBS = 50")
    command = "run: pytest-limits update --move a.py:MAX_ROWS a.py:MAX_JOBS"
    assert [remedy.splitlines()[0] for _, remedy in told(repo)] == [
        f"If it has become a.py:MAX_JOBS, {command}",
        f"If it is a.py:MAX_ROWS under a new name, {command}",
    ]


def test_an_entry_without_a_reason_is_shown_where_to_write_one(repo):
    repo.write("a.py", "MAX_A = 5")
    repo.inventory('limits."a.py:MAX_A".figure = 5')
    assert told(repo) == [
        (
            "5 has an entry, but no reason.",
            "Write the reason as `why` in limits.toml:2, or run `pytest-limits review`.\n"
            "If it is not a limit, put `# NOT_A_LIMIT: what it is` beside it instead.",
        )
    ]


def test_the_comment_that_is_offered_says_what_the_number_seems_to_be(repo):
    repo.adopt("WEB_PORT = 80")
    [guess] = repo.data["NOT_A_LIMIT"].values()
    repo.inventory('limits."a.py:WEB_PORT".figure = 80')
    [(_, remedy)] = told(repo)
    assert remedy.endswith(f"put `# NOT_A_LIMIT: {guess}` beside it instead.")


@pytest.mark.parametrize(
    ("table", "address", "message"),
    [
        ('[unswept.q]\nfigure = "9"', "unswept.q", "9 has an entry, but no reason."),
        (
            '[[coupled]]\nleft = "a.py:A"\nis = "<"\nright = "a.py:B"\nwhy = ""',
            "a.py:A",
            "The rule a.py:A < a.py:B gives no reason.",
        ),
        ('NOT_A_LIMIT.A = ""', "A", "This exclusion gives no reason."),
    ],
)
def test_any_other_missing_reason_points_into_the_inventory(repo, table, address, message):
    repo.write("a.py", "A = 5  # NOT_A_LIMIT: x\nB = 9  # NOT_A_LIMIT: x")
    repo.inventory(f"\n{table}")
    [finding] = (row for row in repo.json("check")["findings"] if row["kind"] == "unexplained")
    assert (finding["address"], finding["message"]) == (address, message)
    assert finding["remedy"] == "Write the reason in limits.toml:3."
    assert finding["location"] == {"path": "limits.toml", "line": 3}


@pytest.mark.parametrize(
    ("keys", "message", "on_record"),
    [
        (
            'was = "9"\nwhy = "A."\nreading = "about ten"',
            "Its reason and reading were written for 9, not 5.",
            ["Its reading on record: about ten", "The reason on record: A."],
        ),
        (
            'was = "two versions, from a merge"\nwhy = "A.\\nB."',
            "Both sides of a merge changed this entry's text. It now has both versions.",
            ["The reason on record: A. B."],
        ),
    ],
)
def test_an_entry_with_was_shows_the_words_to_confirm(repo, keys, message, on_record):
    repo.write("a.py", "MAX_A = 5")
    repo.inventory(f'[limits."a.py:MAX_A"]\nfigure = 5\n{keys}')
    steps = [
        "If it still holds, delete `was` in limits.toml:2, "
        "or run: pytest-limits set a.py:MAX_A --confirm",
        "If it does not, run: pytest-limits set a.py:MAX_A --why REASON",
    ]
    assert told(repo) == [(message, "\n".join([*on_record, *steps]))]


def test_an_entry_with_was_and_no_words_shows_only_the_figures(repo):
    repo.write("a.py", "MAX_A = 5")
    repo.inventory('[limits."a.py:MAX_A"]\nfigure = 5\nwas = "9"')
    remedy = "If that is meant, run: pytest-limits set a.py:MAX_A --confirm"
    assert told(repo) == [("It was 9, and is now 5.", remedy)]


def test_a_dispute_shows_both_sides(repo):
    repo.write("a.py", "")
    repo.inventory('[[disputed]]\nat = "page.path"\nours = "a.md"\ntheirs = ""')
    assert repo.findings() == ["unexplained page.path"]
    assert told(repo) == [
        (
            "Both sides of a merge changed this. One had a.md, and the other nothing.",
            "Give that key the right value, then delete the table in limits.toml:2.",
        )
    ]


@pytest.mark.parametrize(
    ("right", "why", "ending", "path", "line"),
    [
        ("MAX_B", "A.", "does not hold: 9 < 5 is false. Its reason: A.", "a.py", 2),
        ("MAX_B", "", "does not hold: 9 < 5 is false.", "a.py", 2),
        ("GONE", "A.", "cannot be checked: there is no figure at a.py:GONE.", "limits.toml", 3),
    ],
)
def test_a_rule_is_reported_at_its_left_side_if_it_can_be_checked(
    repo, right, why, ending, path, line
):
    repo.write("a.py", "MAX_B = 5\nMAX_A = 9")
    repo.inventory(
        f'\n[[coupled]]\nleft = "a.py:MAX_A"\nis = "<"\nright = "a.py:{right}"\nwhy = "{why}"'
    )
    [finding] = (row for row in repo.json("check")["findings"] if row["kind"] == "uncoupled")
    assert finding["message"] == f"The rule a.py:MAX_A < a.py:{right} {ending}"
    assert finding["location"] == {"path": path, "line": line}
    assert finding["remedy"].endswith("or correct or delete the rule in limits.toml:3.")


@pytest.mark.parametrize("has_default", [False, True])
def test_a_command_names_an_inventory_that_would_not_be_found(repo, has_default):
    repo.write("a.py", "MAX_A = 5")
    repo.run("init", "--file", "my limits.toml")
    if has_default:
        repo.inventory()
    repo.write("a.py", "MAX_A = 9")
    [(_, remedy)] = told(repo, "--file", "my limits.toml")
    assert "`pytest-limits update --file 'my limits.toml'`" in remedy
