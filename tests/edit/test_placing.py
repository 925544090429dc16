"""Where new text goes in the inventory, and how other ways to write TOML are edited."""

import pytest

FORMAT = "format = 3\n"
A = '[limits."a.py:MAX_A"]\nfigure = "1"\ninherited = true\n'
M = '[limits."m.py:MAX_M"]\nfigure = "5"\ninherited = true\n'
Z = '[limits."z.py:MAX_ROWS"]\nfigure = "9"\nunit = "rows"\ninherited = true\n'
SOURCES = {A: ("a.py", "MAX_A = 1"), M: ("m.py", "MAX_M = 5"), Z: ("z.py", "MAX_ROWS = 9")}
CONFIG = "timeout: 30  # NOT_A_LIMIT: only for tests\n"
SWEEP, PAGE = "[sweep]\nexclude = []\n", "[page]\nbacklog = true\n"
VOCABULARY = '[vocabulary]\nlimit = ["seats"]\n'
QUEUE = '[unswept.queue]\nfigure = "500"\nwhy = "Queue."\n'


@pytest.fixture
def updated(repo):
    """Gives what `update --inherit` makes of a text, when the source has these entries' figures."""

    def run(text, *entries):
        for entry, (path, source) in SOURCES.items():
            repo.write(path, source if entry in entries else "")
        repo.write("limits.toml", text.encode())
        result = repo.run("update", "--inherit")
        assert result.status == 0, result
        return repo.read()

    return run


@pytest.mark.parametrize(
    ("above", "below"),
    [
        ([], []),
        ([], [QUEUE]),
        ([SWEEP], [QUEUE]),
        ([SWEEP, PAGE], [QUEUE]),
        ([PAGE, SWEEP, VOCABULARY], [QUEUE]),
    ],
)
def test_the_first_entries_follow_the_settings_in_the_order_of_their_addresses(
    updated, above, below
):
    text = "\n".join([FORMAT, *above, *below])
    assert updated(text, A, Z) == "\n".join([FORMAT, *above, A, Z, *below])


@pytest.mark.parametrize(
    ("before", "entries", "after"),
    [
        (f"{A}{Z}", (A, M, Z), f"{A}\n{M}\n{Z}"),
        (f"{A}{M}", (A, M, Z), f"{A}{M}\n{Z}"),
        (f"{M}{Z}\n\n", (A, M, Z), f"\n{A}\n{M}{Z}\n\n"),
        (A.rstrip(), (A, Z), f"{A}\n{Z}"),
        (f"{A}{M}{Z}", (A, Z), f"{A}\n{Z}"),
        (f"{A}\n{M}\n\n\n{Z}", (A, Z), f"{A}\n{Z}"),
        (f"{A}\n{Z}", (A,), A),
        (f"{A}\n{Z}\n# The end.", (A,), f"{A}\n# The end.\n"),
        (f"{A}\n{Z}# The end.", (A, M, Z), f"{A}\n{M}\n{Z}# The end.\n"),
    ],
)
def test_one_blank_line_marks_a_seam_and_the_other_spacing_stays(updated, before, entries, after):
    assert updated(FORMAT + before, *entries) == FORMAT + after


@pytest.mark.parametrize(("crlf_lines", "newline"), [(1, "\n"), (2, "\n"), (3, "\r\n")])
def test_new_lines_end_as_most_lines_do(updated, crlf_lines, newline):
    text = (FORMAT + A).replace("\n", "\r\n", crlf_lines)
    assert updated(text, A, Z) == text + f"\n{Z}".replace("\n", newline)


def test_a_first_sweep_table_follows_the_format(repo, updated):
    repo.write("app.yaml", CONFIG)
    sweep = '[sweep]\nlanguages = ["python", "config"]\n'
    assert updated(f"{FORMAT}\n{PAGE}\n{A}", A) == f"{FORMAT}\n{sweep}\n{PAGE}\n{A}"


def test_a_new_setting_goes_last_in_its_table_and_above_a_closing_comment(repo, updated):
    repo.write("app.yaml", CONFIG)
    sweep = (
        "[sweep]\nskip_shapes = []\n\n# Apart.\n\nexclude = []\nreason_optional = []\n{}# End.\n"
    )
    expected = sweep.format('languages = ["python", "config"]\n')
    assert updated(FORMAT + sweep.format("")) == FORMAT + expected


def test_a_table_that_gets_its_header_leaves_its_subtable_alone(repo, updated):
    repo.write("app.yaml", CONFIG)
    subtable = '[sweep.exclude_if]\ntest = ["tests/"]\n'
    assert subtable in updated(f"{FORMAT}\n{subtable}")
    assert repo.data["sweep"] == {
        "languages": ["python", "config"],
        "exclude_if": {"test": ["tests/"]},
    }


def test_new_exclusions_are_sorted_in_among_the_others(repo):
    repo.adopt("B_PORT = 80\nD_PORT = 81\n")
    repo.write("a.py", "E_PORT = 1\nD_PORT = 81\nC_PORT = 82\nB_PORT = 80\nA_PORT = 83\n")
    repo.run("update")
    assert list(repo.data["NOT_A_LIMIT"]) == [f"a.py:{letter}_PORT" for letter in "ABCDE"]


@pytest.mark.parametrize(("width", "is_one_line"), [(100, True), (101, False)])
def test_a_list_gets_a_line_for_each_item_only_if_it_is_too_wide(repo, width, is_one_line):
    name = "W" * (width - len('figure = ["5", "2 * "]'))
    repo.adopt(f"def f(): g(timeout=5), g(timeout=2 * {name})\n")
    figures = f'["5", "2 * {name}"]' if is_one_line else f'[\n    "5",\n    "2 * {name}",\n]'
    assert f"figure = {figures}\n" in repo.read()


INLINE = '[limits]\n# Above.\n"a.py:MAX_A" = { figure = "1", why = "Mine." }  # Beside.\n'
DOTTED = '[limits]\n# Above.\n"a.py:MAX_A".figure = "1"\n"a.py:MAX_A".why = "Mine."  # Beside.\n'


@pytest.mark.parametrize("text", [INLINE, DOTTED], ids=["inline", "dotted"])
@pytest.mark.parametrize(
    ("path", "command", "keys"),
    [
        ("a.py", ["set", "a.py:MAX_A", "--unit", "rows"], 'unit = "rows"\n'),
        ("z.py", ["update"], ""),
    ],
    ids=["edited", "moved"],
)
def test_an_entry_with_no_header_gets_one_and_keeps_its_comments(repo, text, path, command, keys):
    repo.write(path, "MAX_A = 1\n")
    repo.inventory(text)
    assert repo.run(*command).status == 0
    table = f'# Above.\n# Beside.\n[limits."{path}:MAX_A"]\nfigure = "1"\nwhy = "Mine."\n{keys}'
    assert repo.read() == f"{FORMAT}[limits]\n\n{table}"


@pytest.mark.parametrize("source", ["MAX_A = 2", "MAX_A = 1\nMAX_B = 7"], ids=["changed", "new"])
def test_entries_that_are_one_inline_table_are_not_edited(repo, source):
    repo.write("a.py", source)
    repo.inventory('limits = { "a.py:MAX_A" = { figure = "1", inherited = true } }\n')
    before = repo.read()
    assert "limits is one inline table, which cannot be edited" in repo.error("update")
    assert repo.read() == before


def test_an_exclusion_is_dropped_from_an_inline_table(repo):
    repo.write("a.py", "PORT = 80\n")
    repo.inventory('NOT_A_LIMIT = { "a.py:GONE" = "", PORT = "A port." }  # Mine.\n')
    assert repo.run("update").status == 0
    assert repo.read() == f'{FORMAT}\n# Mine.\n[NOT_A_LIMIT]\nPORT = "A port."\n'


@pytest.mark.parametrize(
    "text",
    [
        '[NOT_A_LIMIT]\n# Mine.\n"a.py:f/g.timeout" = "A test."\n',
        '[NOT_A_LIMIT]\n# Mine.\n"a.py:f/g.timeout".why = "A test."\n',
        '# Mine.\n[NOT_A_LIMIT."a.py:f/g.timeout"]\nwhy = "A test."\n',
    ],
    ids=["text", "dotted", "table"],
)
def test_an_exclusion_that_gets_its_figure_keeps_its_comment(repo, text):
    repo.write("a.py", "def f(): g(timeout=5)\n")
    repo.inventory(text)
    assert repo.run("update").status == 0
    line = '"a.py:f/g.timeout" = { why = "A test.", figure = "5" }'
    assert repo.read().endswith(f"[NOT_A_LIMIT]\n# Mine.\n{line}\n")


def test_the_last_entry_and_the_last_exclusion_may_go(repo):
    repo.write("a.py", "")
    repo.inventory(f"{A}\n[NOT_A_LIMIT]\nGONE = ''\n")
    assert repo.run("update").status == 0
    assert repo.read() == f"{FORMAT}\n[NOT_A_LIMIT]\n"


def test_text_that_toml_cannot_hold_is_not_written(repo):
    repo.adopt("MAX_A = 1\n")
    before = repo.read()
    error = repo.error("add", "a.py:1", "--why", "Half a character: \udc80")
    assert "limits.toml: not edited, since that would break it" in error
    assert repo.read() == before
