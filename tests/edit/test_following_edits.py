"""What else in the inventory follows when an entry goes, moves or gets another setting."""

import pytest

A, B, C = "a.py:MAX_A", "b.py:MAX_B", "b.py:MAX_C"


def entry(address, keys, figure="5"):
    return f'[limits."{address}"]\nfigure = "{figure}"\n{keys}\n\n'


@pytest.mark.parametrize(
    ("keys", "is_kept"),
    [
        ("inherited = true", False),
        ('why = ""', False),
        ('why = "  "', False),
        ('was = "two words"', False),
        ('unit = "rows"\ncontrol = "fixed"\nsetting = "ROWS"\norder = 3', False),
        ('reads = ["$ONE", "$TWO"]', False),
        ('same_as = "my folder/b.py:MAX_B"', False),
        ('why = "Mine."', True),
        ('advice = "Raise."', True),
        ('title = "Apples"', True),
        ('reader = "web"', True),
        ('section = "Uploads"', True),
        ('reading = "five"', True),
        ('description = "Five."', True),
        ('effect = "reject"', True),
        ('kind = "policy"', True),
        ('unit = "rows a page"', True),
        ('setting = "ask the admin"', True),
        ("inherited = true  # Mine.", True),
    ],
)
def test_a_vanished_entry_stays_only_if_it_holds_a_persons_words(repo, keys, is_kept):
    repo.write("a.py", "")
    repo.inventory(entry(A, keys))
    repo.run("update")
    assert (A in repo.entries) == is_kept


@pytest.mark.parametrize(
    ("gone", "own", "heir"),
    [
        ('why = "Shared."', "", {"why": "Shared."}),
        ('why = "Shared."', 'why = "Own."', {"why": "Own. Shared."}),
        ('why = "Shared."\nwas = "4"', "", {"why": "Shared.", "was": "4"}),
        ("inherited = true", "", {"inherited": True}),
        ("inherited = true", 'why = "Own."', {"why": "Own."}),
        ('why = ""', "", {"why": ""}),
        (f'same_as = "{B}"', "", {"why": ""}),
    ],
)
def test_the_first_restater_takes_the_place_of_a_pruned_entry(repo, gone, own, heir):
    repo.write("b.py", "MAX_B = 5\nMAX_C = 5\n")
    link = f'same_as = "{A}"\n'
    repo.inventory(entry(A, gone) + entry(C, link) + entry(B, link + own))
    repo.run("update", "--prune")
    assert repo.entries == {B: {"figure": "5", **heir}, C: {"figure": "5", "same_as": B}}


def test_a_reason_is_handed_down_a_chain_of_pruned_entries(repo):
    repo.write("b.py", "MAX_C = 5\n")
    repo.inventory(
        entry("a.py:MAX_X", f'same_as = "{A}"')
        + entry(A, 'why = "Shared."')
        + entry(C, 'same_as = "a.py:MAX_X"')
    )
    assert repo.run("update", "--prune").status == 0
    assert repo.entries == {C: {"figure": "5", "why": "Shared."}}


@pytest.mark.parametrize(
    ("words", "is_heir"), [("", False), ("# Mine.", True), ('advice = "Raise."', True)]
)
def test_a_use_inherits_nothing_from_its_constant_unless_it_has_words(repo, words, is_heir):
    use = "b.py:f/g.timeout"
    repo.write("b.py", "from a import MAX_A\ndef f(): g(timeout=MAX_A)\n")
    repo.write("a.py", "MAX_A = 5  # NOT_A_LIMIT: fixed by the protocol\n")
    repo.inventory(entry(A, 'why = "Shared."') + entry(use, f'same_as = "{A}"\n{words}', "MAX_A"))
    repo.run("update", "--prune")
    assert ("Shared." in repo.read()) == is_heir
    assert words in repo.read()


@pytest.mark.parametrize(
    ("name", "read"), [("MAX_A", "{}.py:MAX_A"), ("HOUR", "{}.py:HOUR = 3600")]
)
def test_what_reads_a_moved_constant_follows_it_with_no_question(repo, name, read):
    repo.write("b.py", f"from a import {name}\nMAX_B = 2 * {name}\n")
    repo.adopt(f"{name} = 3600\n")
    repo.explain()
    assert repo.entries[B]["reads"] == [read.format("a")]
    (repo.root / "a.py").rename(repo.root / "z.py")
    repo.replace("b.py", "from a", "from z")
    assert repo.run("update").status == 0
    assert repo.entries[B]["reads"] == [read.format("z")]


def test_a_kept_entry_names_the_new_address_of_what_it_read(repo):
    repo.write("z.py", "MAX_A = 5\n")
    reads = f'why = "Mine."\nreads = ["{A} = 5", "$B"]'
    untouched = "reads = [ '$C' ]\nwhy = 'Mine.'"
    repo.inventory(entry(A, "inherited = true") + entry(B, reads, "7") + entry(C, untouched, "8"))
    repo.run("update")
    assert repo.entries[B]["reads"] == ["z.py:MAX_A = 5", "$B"]
    assert untouched in repo.read()


@pytest.mark.parametrize(
    "rule",
    [
        '[[coupled]]\nleft = "{0}"  # Was "a.py:MAX_A".\nis = "<="\nright = "{0}"\nwhy = "R."\n',
        'coupled = [{{ left = "{0}", is = "<=", right = "{0}", why = "R." }}]\n',
    ],
    ids=["table", "inline"],
)
def test_both_sides_of_a_rule_follow_a_move_where_they_stand(repo, rule):
    repo.write("z.py", "MAX_A = 5\n")
    repo.inventory(rule.format(A) + entry(A, "inherited = true"))
    assert repo.run("update").status == 0
    assert rule.format("z.py:MAX_A") in repo.read()


def test_a_rule_that_is_written_inline_does_not_stop_a_figure_from_being_named(repo):
    address = "a.py:f/g.timeout"
    repo.write("a.py", "def f(): g(timeout=5)\n")
    rule = f'coupled = [{{ left = "{address}", is = "<=", right = "{address}", why = "R." }}]\n'
    repo.inventory(rule + entry(address, "inherited = true"))
    assert repo.run("name", address, "MAX_A").status == 0
    assert rule.replace(address, A) in repo.read()


@pytest.mark.parametrize(
    ("value", "keys"),
    [
        ('int(os.getenv("NEW", 5))', {"control": "operator", "setting": "NEW", "reads": ["$NEW"]}),
        ("5", {}),
    ],
)
@pytest.mark.parametrize("written", ["OLD", "OLD, in the admin panel"])
def test_the_setting_follows_the_source_and_a_phrase_stays_as_a_comment(repo, value, keys, written):
    repo.write("a.py", f"import os\nMAX_A = {value}\n")
    old = f'why = "Mine."\ncontrol = "user"\nsetting = "{written}"\nreads = ["$OLD"]'
    repo.inventory(entry(A, old))
    repo.run("update")
    assert repo.entries[A] == {"figure": "5", "why": "Mine.", "was": "5, set by OLD", **keys}
    assert (f'# setting = "{written}"\n' in repo.read()) == (" " in written)


@pytest.mark.parametrize(
    ("settings", "keys", "left"),
    [
        ("", "", {"why": ""}),
        ('[sweep]\nreason_optional = ["constant"]\n', "", {}),
        ("", 'why = "Mine."', {"why": "Mine.", "was": "5"}),
    ],
)
def test_a_changed_figure_loses_its_inheritance_and_no_words(repo, settings, keys, left):
    repo.write("a.py", "MAX_A = 6\n")
    repo.inventory(settings + entry(A, f"inherited = true\n{keys}"))
    repo.run("update")
    assert repo.entries[A] == {"figure": "6", **left}


@pytest.mark.parametrize(
    ("sweep", "languages"),
    [
        ("", ["python", "config"]),
        ('languages = ["markup", "python"]', ["markup", "python", "config"]),
    ],
)
def test_a_new_language_is_listed_once_after_the_others(repo, sweep, languages):
    repo.write("a.py", "")
    repo.write("app.yaml", "timeout: 30\n")
    repo.inventory(f"[sweep]\n{sweep}\n")
    repo.run("update")
    assert repo.data["sweep"]["languages"] == languages


def test_a_file_of_data_is_excluded_after_the_patterns_that_are_there(repo):
    repo.write("a.py", "")
    repo.write("rows.yaml", "- timeout: 30\n" * 101)
    repo.inventory('[sweep]\nexclude = ["*.gen.py"]\n')
    repo.run("update")
    assert repo.data["sweep"]["exclude"] == ["*.gen.py", "/rows.yaml"]


@pytest.mark.parametrize(
    ("keys", "is_heir"),
    [('figure = "MAX_A"\nreads = ["$WAIT"]', False), ('figure = ["MAX_A", "5"]', True)],
)
def test_an_entry_with_a_number_of_its_own_is_more_than_a_use(repo, keys, is_heir):
    call = "g(timeout=MAX_A), g(timeout=5)" if is_heir else "g(timeout=MAX_A)"
    repo.write("a.py", f"MAX_A = 5  # NOT_A_LIMIT: fixed by the protocol\ndef f(): {call}\n")
    use = f'[limits."a.py:f/g.timeout"]\n{keys}\nsame_as = "{A}"\n'
    repo.inventory(entry(A, 'why = "Shared."') + use)
    repo.run("update", "--prune")
    assert ("Shared." in repo.read()) == is_heir
