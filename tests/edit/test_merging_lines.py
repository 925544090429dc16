"""`update` after a merge in which git has merged some lines of the inventory by itself."""

import subprocess

import pytest

A, B = "a.py:MAX_A", "b.py:MAX_B"
FILLER = 'control = "fixed"\nkind = "policy"\n'
ENTRY = f'[limits."{A}"]\nfigure = "30"\ntitle = "Apples"\n{FILLER}why = "First."\n'
RATE = f'[unswept.rate]\nfigure = "9"\ntitle = "Rates"\n{FILLER}why = "Rate."\n'
INVENTORY = f"""\
format = 3

[page]
public_path = "public.md"

{ENTRY}
{RATE}
[unswept.queue]
figure = "500"
why = "Queue."
"""


@pytest.fixture(params=[("merge", 1), ("diff3", -1)], ids=["forward", "backward"])
def conflict(repo, request):
    """Each side is a mapping from old texts to new ones. Both also add a comment at the end."""
    style, order = request.param
    repo.write("a.py", "MAX_A = 30\n")
    repo.write("limits.toml", INVENTORY)

    def run(one, other):
        repo.commit()
        for branch, edits in zip(("ours", "theirs"), [one, other][::order], strict=True):
            repo.git("checkout", "-b", branch, "main")
            for old, new in edits.items():
                repo.replace("a.py" if old.startswith("MAX") else "limits.toml", old, new)
            repo.write("limits.toml", f"{repo.read()}# By {branch}.\n")
            repo.commit()
        repo.git("checkout", "ours")
        with pytest.raises(subprocess.CalledProcessError):
            repo.git("-c", f"merge.conflictStyle={style}", "merge", "theirs")

    return run


@pytest.fixture
def merge(repo, conflict):
    def run(one, other):
        conflict(one, other)
        result = repo.run("update")
        assert result.status in (0, 1), result
        return result

    return run


def disputes(repo):
    return [dispute["at"] for dispute in repo.data.get("disputed", ())]


# Private text

SECRET = {'why = "First."': 'why = "First."\ndescription = "SECRET"'}
PUBLISH = {'"Apples"': '"Apples"\npublic = true'}


@pytest.mark.parametrize("key", ["description", "reading", "section"])
@pytest.mark.parametrize("is_new", [True, False])
@pytest.mark.parametrize("text", [ENTRY, RATE], ids=["entry", "unswept"])
def test_one_side_does_not_publish_what_the_other_wrote_in_private(repo, merge, text, is_new, key):
    old = "[unswept.queue]" if is_new else text
    rest = old if is_new else ""
    if is_new:
        repo.replace("limits.toml", text, "")
    private, public = f'{text}{key} = "SECRET"\n', text.replace("title", "public = true\ntitle")
    assert merge({old: private + rest}, {old: public + rest}).status == 1
    assert "SECRET" in repo.read()
    assert "# It is private until" in repo.read()
    assert "SECRET" not in repo.read("public.md")
    assert repo.findings() == [f"unexplained {A if text == ENTRY else 'unswept.rate.public'}"]


def test_a_side_may_publish_what_it_has_seen(repo, merge):
    repo.replace("limits.toml", 'why = "First."', SECRET['why = "First."'])
    assert merge(PUBLISH, {"Queue.": "Other."}).status == 0
    assert "SECRET" in repo.read("public.md")


def test_both_sides_may_edit_a_public_entry(repo, merge):
    repo.replace("limits.toml", '"Apples"', PUBLISH['"Apples"'])
    assert merge(SECRET, {"Apples": "Pears"}).status == 0
    assert "SECRET" in repo.read("public.md")


# Words that were written for another figure

LOWER = {"MAX_A = 30": "MAX_A = 5", '"30"': '"5"'}


def test_a_reason_for_the_old_figure_is_asked_about(repo, merge):
    assert merge(LOWER, {"First.": "Thirty."}).status == 1
    assert [repo.entries[A][key] for key in ("figure", "why", "was")] == ["5", "Thirty.", "30"]


@pytest.mark.parametrize("why", ["First.", "Five."])
def test_a_reading_of_the_old_figure_is_asked_about(repo, merge, why):
    result = merge(LOWER | {"First.": why}, {FILLER: f'reading = "thirty"\n{FILLER}'})
    assert f"{A}: the two sides differ on its figure" in result.out
    assert '# The other side had: figure = "30"' in repo.read()
    assert repo.findings() == [f"unexplained {A}"]


@pytest.mark.parametrize("other", [{"Rate.": "Nine."}, {"Rate.": "Eight.", '"9"': '"8"'}])
def test_a_reason_for_another_unswept_figure_is_one_dispute(repo, merge, other):
    merge(other, {'"9"': '"10"'})
    assert disputes(repo) == ["unswept.rate.figure"]


def test_a_new_figure_with_its_reason_merges_with_a_new_title(repo, merge):
    assert merge({'"9"': '"10"', "Rate.": "Ten."}, {"Rates": "Speed"}).status == 0


def test_two_figures_are_left_to_the_source(repo, merge):
    result = merge(LOWER, {'"30"': '"7"'})
    assert "the two sides differ" not in result.out
    assert repo.entries[A]["figure"] == "5"


@pytest.mark.parametrize(("key", "value"), [("inherited", "true"), ("same_as", f'"{A}"')])
def test_an_answer_takes_the_place_of_the_other_sides_blank(repo, merge, key, value):
    repo.write("b.py", "MAX_B = 30\n")
    new = f'[limits."{B}"]\nfigure = "30"\n'
    sides = ({RATE: f"{new}{line}\n\n{RATE}"} for line in (f"{key} = {value}", 'why = ""'))
    assert merge(*sides).status == 0
    assert repo.entries[B].keys() == {"figure", key}


def test_a_reason_stays_beside_the_other_sides_same_as(repo, merge):
    repo.write("b.py", "MAX_B = 30\n")
    repo.append(f'[limits."{B}"]\nfigure = "30"\nwhy = "Second."\n')
    merge({"First.": "Better."}, {'"Apples"': f'"Apples"\nsame_as = "{B}"'})
    assert repo.entries[A]["why"] == "Better."


# Edits made since the merge


def test_an_edit_is_kept_and_private_text_stays_private(repo, conflict):
    conflict(SECRET, PUBLISH)
    repo.replace("limits.toml", "Apples", "Pears")
    repo.replace("limits.toml", RATE, "")
    repo.replace("limits.toml", "[page]", "# Mine.\n[page]")
    assert f"{A}: the two sides differ on its public" in repo.run("update").out
    assert (repo.entries[A]["title"], repo.entries[A]["description"]) == ("Pears", "SECRET")
    assert "# Mine.\n[page]" in repo.read()
    assert list(repo.data["unswept"]) == ["queue"]
    assert "SECRET" not in repo.read("public.md")
    assert repo.findings() == [f"unexplained {A}"]


def test_an_edit_may_undo_what_git_merged(repo, conflict):
    conflict({"Apples": "Pears"}, {})
    repo.replace("limits.toml", "Pears", "Apples")
    assert repo.run("update").status == 0
    assert repo.entries[A]["title"] == "Apples"


def test_a_conflict_that_was_settled_by_hand_stays_settled(repo, conflict):
    conflict({"First.": "One.", "Rate.": "Fast."}, {"First.": "Two.", "Rate.": "Slow."})
    text = repo.read()
    end = text.index("\n", text.index(">>>>>>>"))
    repo.replace("limits.toml", text[text.index("<<<<<<<") : end], 'why = "Both."')
    result = repo.run("update")
    assert repo.entries[A]["why"] == "Both."
    assert result.out.count("the two sides differ") == 1
    assert repo.findings() == ["unexplained unswept.rate.why"]


def test_line_ends_that_git_converts_are_kept(repo, conflict):
    conflict(SECRET, PUBLISH)
    repo.write("limits.toml", repo.read().replace("\n", "\r\n").encode())
    assert repo.run("update").status == 1
    assert repo.read().count("\n") == repo.read().count("\r\n")


def test_the_markers_serve_where_git_has_not_recorded_what_it_wrote(repo, conflict):
    conflict({"First.": "One."}, {})
    repo.git("update-ref", "-d", "AUTO_MERGE")
    repo.replace("limits.toml", "Apples", "Pears")
    assert repo.run("update").status == 0
    assert (repo.entries[A]["title"], repo.entries[A]["why"]) == ("Pears", "One.")


def test_a_base_that_is_no_valid_inventory_counts_as_none(repo, merge):
    repo.replace("limits.toml", "format = 3", "format = 3\ntypo = 1")
    merge({"typo = 1": "", RATE: ""}, {"typo = 1": ""})
    assert repo.data["unswept"].keys() == {"queue", "rate"}


# An upgrade on one side

PATTERNS = "tests/ migrations/ conftest.py **/alembic/versions/ vendor/ _vendor/ vendored/"
PATTERNS += " _vendored/ third_party/ /test/ /docs/ /doc/ /examples/ /build/ /dist/"


@pytest.fixture(params=[("main", "old"), ("old", "main")], ids=["forward", "backward"])
def upgraded(repo, request):
    """One branch upgrades the inventory, and the other excludes a folder after some line."""

    def run(line):
        lines = "".join(f'    "{pattern}",\n' for pattern in PATTERNS.split())
        repo.write("a.py", "MAX_A = 30\n")
        repo.write("mine/b.py", "")
        repo.write("limits.toml", f"format = 1\n\n[sweep]\nexclude = [\n{lines}]\n\n{ENTRY}")
        repo.commit()
        repo.git("checkout", "-b", "old")
        repo.replace("limits.toml", line, f'{line}\n    "mine/",')
        repo.commit()
        repo.git("checkout", "main")
        repo.run("update", "--inherit")
        repo.commit()
        repo.git("checkout", request.param[0])
        with pytest.raises(subprocess.CalledProcessError):
            repo.git("merge", request.param[1])

    return run


@pytest.mark.parametrize("line", ["exclude = [", '"vendor/",', '"/dist/",'])
def test_an_exclude_from_before_an_upgrade_is_merged(repo, upgraded, line):
    upgraded(line)
    assert repo.run("update").status == 0
    assert (repo.data["format"], repo.data["sweep"]["exclude"]) == (3, ["mine/"])
    assert repo.read().count("mine/") == 1
    assert "migration" in repo.data["sweep"]["exclude_if"]


def test_an_edit_that_cannot_be_merged_is_an_error_and_nothing_is_written(repo, upgraded):
    upgraded("exclude = [")
    repo.replace("limits.toml", '"mine/",', '"mine/" "more/",')
    before = repo.read()
    assert "undo any edits made since the merge" in repo.error("update")
    assert repo.read() == before


# Rules


def rule(operator="<", why="Rule.", **parts):
    lines = "".join(f'{name} = "{part}"\n' for name, part in parts.items())
    sides = f'left = "{A}"\n{lines}right = "unswept.queue"\n'
    return f'[[coupled]]\n{sides}is = "{operator}"\nwhy = "{why}"\n\n'


@pytest.fixture
def rules(repo, merge):
    """Gives the rules after a merge, and the last part of each disputed key."""

    def run(base, one, other):
        repo.replace("limits.toml", RATE, base + RATE)
        merge({base + RATE: one + RATE}, {base + RATE: other + RATE})
        stated = sorted((rule["is"], rule["why"]) for rule in repo.data.get("coupled", ()))
        return stated, [at.rpartition('"')[2] for at in disputes(repo)]

    return run


@pytest.mark.parametrize("other", [rule("<=", "Two."), rule("<", "Two.", left_part="le")])
def test_two_new_rules_on_the_same_addresses_are_both_kept(rules, other):
    stated, disputed = rules("", rule("<", "One."), other)
    assert ([why for _, why in stated], disputed) == (["One.", "Two."], [])


def test_one_new_rule_with_two_reasons_is_disputed(rules):
    stated, disputed = rules("", rule("<", "One."), rule("<", "Two."))
    assert (len(stated), disputed) == (1, [".why"])


def test_a_rule_is_not_taken_for_its_deleted_neighbour(rules):
    first, second = rule("<", "One."), rule("<=", "Two.")
    assert rules(first + second, second, first + rule("<=", "New.")) == ([("<=", "New.")], [])


def test_a_new_rule_is_not_taken_for_its_neighbour(rules):
    merged = rules(rule(), rule("<=", "Two.") + rule(), rule(why="New."))
    assert merged == ([("<", "New."), ("<=", "Two.")], [])


def test_a_rule_that_is_stated_twice_keeps_both_reasons(rules):
    merged = rules("", rule("<", "One.") + rule("<", "Two."), rule("<", "One."))
    assert merged == ([("<", "One."), ("<", "Two.")], [])


@pytest.mark.parametrize(
    ("one", "other", "key"),
    [
        (rule(left_part="le"), rule(left_part="lt"), ".left_part"),
        (rule(left_part="le"), rule("<=", left_part="ge"), ".left_part"),
        (rule(left_part="le"), rule(why="For ge.", left_part="ge"), ".left_part"),
        (rule(left_part="ge", right_part="le"), rule(), ".left_part"),
        (rule(left_part="ge", right_part="le"), rule("<=", left_part="ge"), ".right_part"),
        (rule(left_part="le"), "", ""),
    ],
    ids=["part", "operator", "reason", "other part", "right part", "deleted"],
)
def test_a_changed_part_is_disputed_with_any_other_change(rules, one, other, key):
    stated, disputed = rules(rule(left_part="ge"), one, other)
    assert (len(stated), disputed) == (1, [key])
