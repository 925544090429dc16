"""The sections of the page for contributors, and what each of them lists."""

import pytest

from pages.tables import column, full_page, headings, rows, take_stock, under

SETTINGS, UNBOUNDED = "What an operator can set", "What is unbounded"
BACKLOG, EXCLUSIONS = "Limits with no reason yet", "Numbers that are no limits"
GAPS = "What this page does not cover"
EXPLAINED = {"figure": 5, "why": "Because."}
INHERITED = {"figure": 5, "inherited": True}


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ({}, []),
        ({"A": EXPLAINED}, ["Limits by module", "`a.py`"]),
        ({"A": INHERITED}, [BACKLOG]),
        ({"A": INHERITED | {"section": "Jobs"}}, ["Jobs"]),
        (
            {"A": EXPLAINED, "B": EXPLAINED | {"section": "Jobs"}},
            ["Jobs", "Other limits, by module", "`a.py`"],
        ),
    ],
)
def test_a_section_with_nothing_in_it_is_left_out(repo, entries, expected):
    take_stock(repo, "", entries)
    assert headings(full_page(repo)) == [*expected, GAPS]


def test_the_sections_stand_in_the_manuals_order(repo):
    entries = {
        "A": EXPLAINED | {"section": "Jobs", "control": "operator"},
        "MAX_B": EXPLAINED | {"figure": "inf"},
        "C": INHERITED,
    }
    rule = {"left": "a.py:A", "is": "==", "right": "a.py:C", "why": "Twins."}
    tables = {"coupled": [rule], "unswept": {"cdn": EXPLAINED}, "NOT_A_LIMIT": {"PORT": "a port"}}
    take_stock(repo, "MAX_B = float('inf')", entries, **tables)
    assert headings(full_page(repo)) == [
        SETTINGS, UNBOUNDED, "Jobs", "Other limits, by module", "`a.py`", "Coupled figures",
        "Limits outside the swept source", BACKLOG, EXCLUSIONS, GAPS,
    ]  # fmt: skip


def test_modules_go_by_path_whatever_the_order_of_their_rows(repo):
    limits = {"b.py:A": EXPLAINED | {"order": 1}, "a.py:A": EXPLAINED}
    take_stock(repo, "", limits=limits)
    assert headings(full_page(repo))[1:3] == ["`a.py`", "`b.py`"]


def test_the_backlog_folds_each_module_away(repo):
    repo.adopt("MAX_A = 5", "r&d.py")
    backlog = under(BACKLOG, full_page(repo))
    assert "\n\n<details>\n<summary><code>r&amp;d.py</code></summary>\n\n| Limit |" in backlog
    assert backlog.endswith("|\n\n</details>")


@pytest.mark.parametrize(
    ("names", "gap"), [("A", "1 more limit, which is"), ("AB", "2 more limits, which are")]
)
def test_without_the_backlog_only_a_count_is_left_of_the_housekeeping(repo, names, gap):
    tables = {"page": {"backlog": False}, "NOT_A_LIMIT": {"PORT": "a port"}}
    take_stock(repo, "", dict.fromkeys(names, INHERITED), **tables)
    page = full_page(repo)
    assert (headings(page), "limits.toml" in page) == ([GAPS], False)
    assert under(GAPS, page).startswith(f"- {gap} guarded like these, but with no reason yet.\n")


def test_settings_go_by_name_and_entries_that_agree_share_a_row(repo):
    operator = EXPLAINED | {"control": "operator"}
    entries = {
        "A": operator,
        "B": operator | {"setting": "WAIT", "figure": "default=5, le=9", "title": "Wait"},
        "C": operator | {"setting": "JOBS"},
        "D": operator | {"setting": "JOBS", "why": "Also."},
        "E": operator | {"setting": "SIZE", "control": "user"},
    }
    take_stock(repo, "", entries)
    assert [list(row.values()) for row in rows(under(SETTINGS, full_page(repo)))] == [
        ["`JOBS`", "5", "`a.py:C`<br>`a.py:D`", "Because.<br>Also."],
        ["`WAIT`", "5", "at most 9", "Wait", "Because."],
        ["5", "`a.py:A`", "Because."],
    ]


@pytest.mark.parametrize(
    ("source", "defaults"),
    [
        ("def f(): return settings.MAX_BODY or 100", []),
        ("def f(): return getattr(settings, 'MAX_BODY', 100)", ["100"]),
        ("MAX_BODY = getattr(settings, 'MAX_BODY', 100)", ["100"]),
        ("MAX_BODY = 7\ndef f(): return getattr(settings, 'MAX_BODY', 100)", ["7"]),
    ],
)
def test_a_figure_that_only_stands_in_for_a_setting_is_not_its_default(repo, source, defaults):
    repo.adopt(source)
    for address in repo.entries:
        repo.run("set", address, "--control", "operator", "--setting", "MAX_BODY")
    assert column("Default", under(SETTINGS, full_page(repo))) == defaults


@pytest.mark.parametrize(
    ("source", "default"),
    [("", "1"), ("MAX_JOBS = int(os.getenv('MAX_JOBS', 2))", "2 by default; 1 in compose.yaml")],
)
def test_composes_fallback_is_the_default_only_if_the_source_has_none(repo, source, default):
    compose = "services:\n  web:\n    environment:\n      MAX_JOBS: ${MAX_JOBS:-1}\n"
    repo.write("deploy/compose.yaml", compose)
    repo.adopt(source)
    assert column("Default", under(SETTINGS, full_page(repo))) == [default]


@pytest.mark.parametrize(
    ("source", "how"),
    [
        ("import requests\nrequests.get(url)", ["None is given, and its library has none"]),
        ("import httpx\nhttpx.get(url, timeout=None)", ["Turned off"]),
        ("MAX_A = float('inf')", ["Turned off"]),
        ("import sys\nMAX_ROWS = sys.maxsize", ["Turned off"]),
        ("MAX_A = None", []),
        ("MAX_ROWS = 0x100", []),
    ],
)
def test_only_what_reads_as_no_limit_is_unbounded(repo, source, how):
    repo.adopt(source)
    assert len(repo.entries) == 1
    assert column("How", under(UNBOUNDED, full_page(repo))) == how


def test_a_zero_that_turns_a_limit_off_is_unbounded(repo):
    repo.adopt("server { client_max_body_size 0; }", "nginx.conf")
    address = "nginx.conf:server.client_max_body_size"
    repo.run("set", address, "--title", "Body", "--why", "Streamed.")
    assert rows(under(UNBOUNDED, full_page(repo))) == [
        {"Limit": f"Body<br>`{address}`", "How": "Turned off", "Why": "Streamed."}
    ]


@pytest.mark.parametrize(
    ("relation", "words"),
    [
        ("==", "equals"), ("<", "is less than"), ("<=", "is at most"), (">", "is more than"),
        (">=", "is at least"),
    ],
)  # fmt: skip
def test_a_rule_reads_as_a_sentence(repo, relation, words):
    rule = {
        "left": "a.py:A",
        "left_part": "le",
        "is": relation,
        "right": "unswept.cdn",
        "why": "So.",
    }
    entries = {"A": EXPLAINED | {"figure": "default=1, le=120", "unit": "s"}}
    take_stock(repo, "", entries, coupled=[rule], unswept={"cdn": EXPLAINED})
    assert rows(under("Coupled figures", full_page(repo))) == [
        {
            "This figure": "`a.py:A` (`le`)<br>2 minutes", "Rule": words,
            "That figure": "cdn<br>5", "Why": "So.",
        }
    ]  # fmt: skip


def test_a_side_of_a_rule_that_has_no_entry_has_no_reading(repo):
    rule = {"left": "a.py:A", "is": "<", "right": "a.py:GONE", "why": "So."}
    take_stock(repo, "", {"A": EXPLAINED}, coupled=[rule])
    assert column("That figure", under("Coupled figures", full_page(repo))) == ["`a.py:GONE`"]


def test_exclusions_are_gathered_by_reason_and_a_skipped_shape_needs_none(repo):
    source = "A = 80  # NOT_A_LIMIT: a port\nget(timeout=5)  # NOT_A_LIMIT: skipped anyway"
    exclusions = {"b.py:B": "a port", "EXIT_*": "a code"}
    take_stock(repo, source, NOT_A_LIMIT=exclusions, sweep={"skip_shapes": ["argument"]})
    assert rows(under(EXCLUSIONS, full_page(repo))) == [
        {"Reason": "a code", "Excluded": "`EXIT_*`"},
        {"Reason": "a port", "Excluded": "`a.py:A`<br>`b.py:B`"},
    ]


@pytest.mark.parametrize(
    ("languages", "names"),
    [
        (["python"], "Python"),
        (["python", "config"], "Python or configuration"),
        (["python", "typescript", "markup"], "Python, TypeScript, JavaScript or markup"),
    ],
)
def test_the_page_names_the_languages_that_it_covers(repo, languages, names):
    take_stock(repo, "", {"A": INHERITED}, sweep={"languages": languages})
    first, *others = under(GAPS, full_page(repo)).splitlines()
    assert (first, len(others)) == (f"- Files other than {names}.", 2)


def test_the_page_says_how_the_sweep_is_narrowed(repo):
    sweep = {
        "include": ["a.py"], "exclude": ["old/", "*_pb2.py"], "skip_shapes": ["pause"],
        "exclude_if": {"test": ["tests/"]},
    }  # fmt: skip
    take_stock(repo, "", sweep=sweep)
    assert under(GAPS, full_page(repo)).splitlines()[3:] == [
        "- Anything outside `a.py`.",
        "- Paths that match `old/`, `*_pb2.py`.",
        "- Figures of the shapes `pause`.",
        "- Files of the kinds `test`.",
    ]
