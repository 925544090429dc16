"""What the values of a valid inventory are taken to mean."""

import pytest

from pytest_limits.inventory.entry import Entry
from pytest_limits.inventory.load import parse

A, B, C = "a.py:MAX_A", "a.py:MAX_B", "a.py:MAX_C"


def load(text):
    return parse("limits.toml", f"format = 3\n{text}".encode())


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("figure = 0.10", ["0.10"]),
        ("figure = inf", ["inf"]),
        ("figure = 1_000", ["1000"]),
        ('figure = [5, " 6 "]', ["5", "6"]),
        ("was = 4", ["4"]),
        ('why = "  Mine.\\n"', "Mine."),
        ('control = " Operator "', "operator"),
        ('effect = "REJECT"', "reject"),
        ('kind = "Policy"', "policy"),
        (r"same_as = '.\src\a.py:MAX_B'", "src/a.py:MAX_B"),
        ("reads = ['$ROWS', './a.py:B', './a.py:C = 5']", ["$ROWS", "a.py:B", "a.py:C = 5"]),
    ],
)
def test_a_key_of_an_entry_takes_the_spellings_that_people_use(line, value):
    name = line.split()[0]
    figure = "" if name == "figure" else "figure = 1\n"
    entry = load(f'[limits."{A}"]\n{figure}{line}').inventory.limits[A]
    assert getattr(entry, name) == value


@pytest.mark.parametrize(
    ("name", "written", "meant"),
    [
        ("include", r".\src\acme", "src/acme"),
        ("languages", "Python", "python"),
        ("skip_shapes", "Slice", "slice"),
        ("reason_optional", "Pause", "pause"),
        ("reason_optional", "MAX_*", "MAX_*"),
        ("reason_optional", "./a.py:MAX_A", "a.py:MAX_A"),
        ("exclude", r"src\old", "src/old"),
        ("exclude", r"src\.cache", "src/.cache"),
        ("exclude", "build\\", "build/"),
        ("exclude", r"\#notes\[1\].py", r"\#notes\[1\].py"),
        ("exclude", "src\tools", "src/tools"),
    ],
)
def test_a_list_of_the_sweep_takes_any_case_and_either_slash(name, written, meant):
    assert getattr(load(f"[sweep]\n{name} = ['{written}']").inventory.sweep, name) == [meant]


@pytest.mark.parametrize(
    ("keys", "is_use", "constants", "settings"),
    [
        ({"figure": "> MAX_B", "same_as": B}, True, {B: ""}, []),
        ({"figure": "MAX_B", "same_as": B, "reads": ["$Z", "$Y"]}, True, {B: ""}, ["Y", "Z"]),
        ({"figure": "5", "same_as": B}, False, {}, []),
        ({"figure": ["MAX_B", "5"], "same_as": B}, False, {}, []),
        ({"figure": "MAX_B"}, False, {}, []),
        ({"figure": "2 * MAX_C", "same_as": B, "reads": [C, "$Y"]}, False, {C: ""}, ["Y"]),
        ({"figure": "2 * MAX_C", "reads": [f"{C} = 60"]}, False, {C: "60"}, []),
    ],
)
def test_same_as_marks_a_use_only_if_each_figure_is_a_name_and_nothing_else_is_read(
    keys, is_use, constants, settings
):
    entry = Entry.model_validate(keys)
    assert (entry.is_use, entry.constants, entry.settings) == (is_use, constants, settings)


@pytest.mark.parametrize(
    ("first", "second", "original", "reason"),
    [
        ('why = "A."', "", A, "A."),
        (f'same_as = "{B}"', 'why = "B."', B, "B."),
        (f'same_as = "{B}"\nwhy = "A."', 'why = "B."', B, "A."),
        (f'same_as = "{B}"', f'same_as = "{C}"', C, "C."),
        (f'same_as = "{B}"', "inherited = true", B, ""),
        (f'same_as = "{B}"', f'same_as = "{A}"', None, ""),
        (f'same_as = "{B}"', 'same_as = "a.py:GONE"', None, ""),
    ],
)
def test_an_entry_with_no_reason_shares_the_one_at_the_end_of_its_chain(
    first, second, original, reason
):
    tables = {A: first, B: second, C: 'why = "C."'}.items()
    text = "".join(f'[limits."{address}"]\nfigure = 1\n{keys}\n' for address, keys in tables)
    inventory = load(text).inventory
    assert (inventory.original_of(A), inventory.reason_for(A)) == (original, reason)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("effect", "reject", "Rejects"),
        ("effect", "checkpoint", "Saves and stops"),
        ("effect", "excerpt", "Cuts short"),
        ("effect", "admission", "Admits no more"),
        ("effect", "clamp", "Clamps"),
        ("effect", "expire", "Expires"),
        ("effect", "stop", "Stops"),
        ("effect", None, ""),
        ("kind", "protocol", "Protocol"),
        ("reader", "the web worker", "the web worker"),
    ],
)
def test_a_reader_sees_a_value_in_words(name, value, words):
    assert Entry.model_validate({"figure": 1, name: value}).in_words(name) == words


@pytest.mark.parametrize("key", ['path = "a.md"', 'public_path = "a.md"'])
def test_either_page_alone_is_kept_up_to_date(repo, key):
    repo.adopt("MAX_A = 1\n")
    repo.append(f"[page]\n{key}\n")
    assert repo.findings() == ["stale-page a.md"]


@pytest.mark.parametrize(
    ("key", "line"),
    [
        (("limits", A), 2),
        (("limits", B), 4),
        (("NOT_A_LIMIT", A), 7),
        (("coupled", "1"), 12),
        (("NOT_A_LIMIT", "absent"), 6),
        (("page",), 1),
    ],
)
def test_a_finding_points_at_the_line_of_its_key_or_of_the_nearest_table(key, line):
    rule = f'[[coupled]]\nleft = "{A}"\nis = "<"\nright = "{B}"\n'
    entries = f"[limits.\"{A}\"]\nfigure = 1\n[limits.'./{B}']\nfigure = 2\n"
    assert load(f'{entries}[NOT_A_LIMIT]\n"{A}" = "No."\n{rule}{rule}').line_of(key) == line
