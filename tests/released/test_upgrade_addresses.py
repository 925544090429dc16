"""An upgrade from format 1 follows what that format spelled differently, and approves no change."""

import json

import pytest

from edit.transcripts import updated

SHARE = "a.py:f/MAX_SIZE"
GUARD = "if end > MAX_SIZE * 0.8: raise Full"
HELPER = 'MAX_PIXELS = int_from_env("APP_PIXELS")\n'
PIXELS = "a.py:MAX_PIXELS"


def entry(address, figure, **keys):
    values = {"figure": figure, "why": "Mine."} | keys
    lines = (f"{key} = {json.dumps(value)}\n" for key, value in values.items() if value)
    return f'[limits."{address}"]\n{"".join(lines)}'


def upgrade(repo, source, *tables, options=("--inherit",), version=1):
    """What `update` reports, less the change of format and the patterns."""
    repo.write("a.py", source)
    settings = f'format = {version}\n[sweep]\nreason_optional = ["implicit"]\n'
    repo.write("limits.toml", "\n".join([settings, *tables]))
    always = ("changed format", "added sweep.exclude_if")
    return [line for line in updated(repo, *options) if not line.startswith(always)]


def explained(repo):
    """The figures that have a reason which nothing doubts."""
    settled = (pair for pair in repo.entries.items() if pair[1].get("why") and "was" not in pair[1])
    return {address: values["figure"] for address, values in settled}


@pytest.mark.parametrize(
    ("stored", "timeout", "is_respelled"),
    [
        ("share=0.8", "MAX_WAIT * 0.8", True),
        ("30", "30 if slow else 5", True),
        ("2 * OLD_NAME", "2 * MAX_WAIT", True),
        ("30", "31", False),
        ("30 if ... else 5", "30", False),
        ("OLD_NAME", "7", False),
    ],
)
def test_a_figure_that_keeps_its_numbers_is_respelled_in_place(repo, stored, timeout, is_respelled):
    source = f"MAX_WAIT = 60\ndef f(): get(timeout={timeout})"
    upgrade(repo, source, entry("a.py:f/get.timeout", stored))
    assert repo.entries["a.py:f/get.timeout"].get("was") == (None if is_respelled else stored)


def test_the_other_figures_at_a_respelled_address_stay(repo):
    source = "def f(): get(timeout=7), get(timeout=30 if slow else 5)"
    report = upgrade(repo, source, entry("a.py:f/get.timeout", ["7", "30"]))
    assert report == ["changed a.py:f/get.timeout: 30 to 30 if ... else 5"]
    assert explained(repo) == {"a.py:f/get.timeout": ["7", "30 if ... else 5"]}


def test_a_shift_that_overflows_in_javascript_is_respelled(repo):
    repo.write(
        "b.ts", "function f() { get({ timeout: 1 << 31 }); get({ timeout: slow ? 30 : 5 }) }"
    )
    upgrade(repo, "", entry("b.ts:f/get.timeout", ["1 << 31", "30"]))
    assert explained(repo) == {"b.ts:f/get.timeout": ["-2147483648", "30 if ... else 5"]}


@pytest.mark.parametrize(("stored", "now"), [("10", "10MB"), ("10", "10k"), ("10", "10GiB")])
def test_a_number_is_the_same_with_or_without_its_unit(repo, stored, now):
    upgrade(repo, f'MAX_BODY = "{now}"', entry("a.py:MAX_BODY", stored))
    assert explained(repo) == {"a.py:MAX_BODY": now}


@pytest.mark.parametrize(("version", "options"), [(1, []), (2, ["--inherit"]), (3, ["--inherit"])])
def test_only_adopting_from_the_first_format_respells_in_place(repo, version, options):
    source = "def f(): get(timeout=30 if slow else 5)"
    upgrade(repo, source, entry("a.py:f/get.timeout", "30"), options=options, version=version)
    assert repo.entries["a.py:f/get.timeout"]["was"] == "30"


def test_a_figure_that_is_gone_from_an_address_is_still_a_change(repo):
    upgrade(repo, "def f(): get(timeout=7)", entry("a.py:f/get.timeout", ["7", "30"]))
    assert repo.entries["a.py:f/get.timeout"]["was"] == ["7", "30"]


def test_a_changed_figure_does_not_hand_its_reason_to_a_neighbour(repo):
    upgrade(repo, "def f(): get(timeout=7), cut(text[:300])", entry("a.py:f/get.timeout", "300"))
    assert explained(repo) == {}


def test_a_number_that_now_looks_harmless_is_respelled_at_its_own_address(repo):
    source = "def f():\n  if n > 500: raise Full\n  show(n % 7)"
    upgrade(repo, source, entry("a.py:f/n", ["> 500", "share=7"]))
    assert explained(repo) == {"a.py:f/n": ["> 500", "7"]}


@pytest.mark.parametrize("options", [[], ["--inherit"]])
def test_an_entry_moves_to_the_new_address_of_its_number_with_all_that_names_it(repo, options):
    rule = f'[[coupled]]\nleft = "{SHARE}"\nis = "<="\nright = "{SHARE}"\nwhy = "Rule."'
    tables = "# Measured.\n" + entry(SHARE, "share=0.8"), rule
    report = upgrade(repo, f"def f():\n  {GUARD}", *tables, options=options)
    assert report == [f"moved a.py:f/end: > MAX_SIZE * 0.8, from {SHARE}"]
    doubt = {} if options else {"was": SHARE}
    assert repo.entries == {
        "a.py:f/end": {"figure": "> MAX_SIZE * 0.8", "why": "Mine.", "stops": "above"} | doubt
    }
    assert '# Measured.\n[limits."a.py:f/end"]' in repo.read()
    assert repo.data["coupled"][0]["left"] == "a.py:f/end"


@pytest.mark.parametrize(
    ("old", "source", "new"),
    [
        ("a.py:f/cut", "def f(): send(text[:300])", "a.py:f/text"),
        ("a.py:f/cut", "def f():\n  def g(): send(text[:300])", "a.py:f.g/text"),
        ("a.py:f.g/cut", "def f(): send(text[:300])", "a.py:f/text"),
        ("a.py:<module>/cut", "def f(): send(text[:300])", "a.py:f/text"),
        ("a.py:f/cut", "def f(): show(n % 300)", "a.py:f/n"),
        ("a.py:f/cut", "def g(): send(text[:300])", None),
        ("a.py:f/cut", "def far(): send(text[:300])", None),
        ("a.py:f/cut", "def f(): send(text[:301])", None),
        ("a.py:f/cut", "def f(): send(text[:300])  # NOT_A_LIMIT: a sample", None),
        ("b.py:f/cut", "def f(): send(text[:300])", None),
    ],
)
def test_the_new_address_has_the_same_number_in_or_around_the_same_scope(repo, old, source, new):
    upgrade(repo, source, entry(old, "ceiling=300"))
    assert list(explained(repo)) == [new or old]


@pytest.mark.parametrize(
    ("body", "new"),
    [
        ("show(rows % 300), send(text[:300])", "text"),
        ("send(text[:300]), send(rows[:300])", "rows"),
    ],
)
def test_a_limit_is_preferred_and_then_a_subject_of_the_same_name(repo, body, new):
    upgrade(repo, f"def f(): {body}", entry("a.py:f/page.rows", "ceiling=300"))
    assert list(explained(repo)) == [f"a.py:f/{new}"]


def test_a_site_that_has_its_own_entry_takes_no_other(repo):
    tables = entry("a.py:f/cut", "ceiling=300"), entry("a.py:f/text", "first=300", why="Own.")
    upgrade(repo, "def f(): send(text[:300])", *tables)
    assert repo.entries["a.py:f/text"] == {"figure": "first=300", "why": "Own."}
    assert repo.findings() == ["vanished a.py:f/cut"]


def test_each_site_takes_one_figure(repo):
    tables = entry("a.py:f/cut", "ceiling=300"), entry("a.py:f/trim", "ceiling=300")
    assert upgrade(repo, "def f(): send(text[:300]), send(rows[:300])", *tables) == [
        "moved a.py:f/text: first=300, from a.py:f/cut",
        "moved a.py:f/rows: first=300, from a.py:f/trim",
    ]


def test_a_mention_in_a_message_takes_no_figure(repo):
    source = 'MAX_ROWS = 50\ndef f(): raise Full(f"Over {MAX_ROWS} rows")'
    upgrade(repo, source, entry("a.py:f/cut", "first=MAX_ROWS"))
    assert repo.findings() == ["vanished a.py:f/cut"]


def test_a_figure_that_stays_keeps_the_entry_and_its_comment(repo):
    source = "def f(): get(timeout=7), send(text[:300])"
    table = "# Measured.\n" + entry("a.py:f/get.timeout", ["7", "ceiling=300"])
    upgrade(repo, source, table)
    assert explained(repo) == {"a.py:f/get.timeout": "7", "a.py:f/text": "first=300"}
    assert repo.read().count("# Measured.") == 1


def test_a_figure_joins_those_that_are_listed_at_its_new_address(repo):
    tables = entry("a.py:f/cut", "ceiling=300"), entry("a.py:f/text", "first=900", why="Own.")
    report = upgrade(repo, "def f(): send(text[:900]), send(text[:300])", *tables)
    assert report == ["moved a.py:f/text: first=300, from a.py:f/cut"]
    assert repo.entries == {
        "a.py:f/text": {"figure": ["first=900", "first=300"], "why": "Own. Mine."}
    }


def test_a_certain_move_still_takes_its_markers_along(repo):
    repo.write("a.md", "<!-- limits:figure b.py:MAX_A -->5<!-- limits:end -->")
    upgrade(repo, "MAX_A = 5", entry("b.py:MAX_A", "5"), '[page]\ndocuments = ["a.md"]')
    assert "limits:figure a.py:MAX_A" in repo.read("a.md")


@pytest.mark.parametrize("options", [[], ["--inherit"]])
def test_a_move_that_is_only_likely_asks_nothing_of_an_adoption(repo, options):
    upgrade(repo, "def f(): get(timeout=5)", entry("b.py:g/get.timeout", "5"), options=options)
    assert explained(repo) == ({"a.py:f/get.timeout": "5"} if options else {})


@pytest.mark.parametrize(
    ("path", "stored", "now"),
    [("c.py", "1 << 20", 7), ("c.py", "1 << 40", 256), ("c.ts", "1 << 40", 7)],
)
def test_any_other_change_to_a_shift_is_a_change(repo, path, stored, now):
    repo.write(path, f"{'const ' if path == 'c.ts' else ''}MAX_A = {now}")
    upgrade(repo, "", entry(f"{path}:MAX_A", stored))
    assert repo.entries[f"{path}:MAX_A"]["was"] == stored


@pytest.mark.parametrize(
    ("source", "setting", "is_respelled"),
    [
        ('MAX_A = int(os.getenv("ROWS", 5))', "max_a", True),
        ('MAX_A = int(os.getenv("ROWS", 5))', "app.rows", True),
        ('MAX_A = int(os.getenv("ROWS", 5))', "OLD", False),
        ('MAX_A = int(os.getenv("APP_ROWS", 5))', "ROWS", False),
        ('MAX_A = env.int("ROWS", 5)', "OLD", False),
        ('class S(BaseSettings):\n  max_rows: int = Field(5, le=9, alias="ROWS")', "OLD", True),
    ],
)
def test_a_setting_is_respelled_unless_its_variable_is_gone(repo, source, setting, is_respelled):
    repo.write("a.py", source)
    [row] = repo.json("list")["figures"]
    address, figure = row["address"], row["figure"]
    report = upgrade(repo, source, entry(address, figure, control="operator", setting=setting))
    now = repo.entries[address]
    assert now["setting"].endswith("ROWS")
    assert now.get("was") == (None if is_respelled else f"{figure}, set by {setting}")
    message = f"changed {address}: It is now set by {now['setting']}, and no longer by {setting}."
    assert report.count(message) == 1


def test_a_setting_that_is_no_site_now_takes_its_rules_and_markers_to_unswept(repo):
    repo.write("a.md", f"<!-- limits:figure {PIXELS} -->None<!-- limits:end -->")
    tables = (
        entry("a.py:MAX_FRAMES", "None", why="Shared."),
        entry(PIXELS, "None", why="", same_as="a.py:MAX_FRAMES", setting="APP_PIXELS", title="P"),
        f'[[coupled]]\nleft = "{PIXELS}"\nis = "=="\nright = "a.py:MAX_FRAMES"\nwhy = "Rule."',
        '[page]\ndocuments = ["a.md"]',
    )
    report = upgrade(repo, f"{HELPER}MAX_FRAMES = None", *tables)
    assert report[0] == f"moved unswept.a-py-MAX_PIXELS: None, from {PIXELS}"
    assert repo.data["unswept"] == {
        "a-py-MAX_PIXELS": {
            "figure": "None", "setting": "APP_PIXELS", "title": "P", "why": "Shared.",
            "path": "a.py", "contains": "APP_PIXELS",
        }
    }  # fmt: skip
    assert repo.data["coupled"][0]["left"] == "unswept.a-py-MAX_PIXELS"
    assert "limits:figure unswept.a-py-MAX_PIXELS" in repo.read("a.md")


@pytest.mark.parametrize(
    ("keys", "options"),
    [
        ({"setting": "APP_PIXELS"}, []),
        ({"setting": "APP_PIXELS", "why": "", "inherited": True}, ["--inherit"]),
        ({}, ["--inherit"]),
    ],
)
def test_nothing_becomes_unswept_without_adoption_words_and_a_variable(repo, keys, options):
    upgrade(repo, HELPER, entry(PIXELS, "None", **keys), options=options)
    assert "unswept" not in repo.data
