"""`update` after a merge. Each test runs in both styles of conflict, and from both branches."""

import subprocess

import pytest

A = "a.py:MAX_A"
TWO_VERSIONS = "two versions, from a merge"
RULE = f'[[coupled]]\nleft = "{A}"\nis = "<"\nright = "unswept.queue"\nwhy = "Rule."\n'
QUEUE = '[unswept.queue]\nfigure = "500"\nwhy = "Queue."\n'
RATE = '[unswept.rate]\nfigure = "9"\nwhy = "Rate."\n'
INVENTORY = f"""\
format = 3

[sweep]
exclude = ["b/", "c/", "d/"]
reason_optional = ["pause"]

[page]
path = "limits.md"
public_path = "public.md"

[page.sections]
Uploads = "Intro."

[limits."{A}"]
figure = "1"
title = "Apples"
why = "First."

[NOT_A_LIMIT]
MAX_ROWS = "Excluded."

{RULE}
{QUEUE}
{RATE}"""


class Merge:
    def __init__(self, repo, style, order):
        self.repo, self.style, self.order = repo, style, order

    def __call__(self, one, other, **options):
        self.conflict(one, other, **options)
        result = self.repo.run("update")
        assert result.status in (0, 1), result
        return result

    def conflict(self, one, other, *, is_whole=True):
        """An edit is a function, or an old and a new text of the inventory.

        With ``is_whole``, the inventory is one conflict even where git could merge its lines.
        """
        repo, versions = self.repo, {}
        repo.run("page")
        repo.commit()
        base = repo.read()
        for branch, edit in zip(("theirs", "ours"), self.pair(one, other)[::-1], strict=True):
            repo.git("checkout", "-b", branch, "main")
            edit() if callable(edit) else repo.replace("limits.toml", *edit)
            repo.run("update" if callable(edit) else "page")
            repo.commit()
            versions[branch] = repo.read()
        if is_whole:
            repo.write(".git/info/attributes", "limits.toml -merge\n")
        with pytest.raises(subprocess.CalledProcessError):
            repo.git("-c", f"merge.conflictStyle={self.style}", "merge", "theirs")
        if is_whole:
            middle = f"||||||| base\n{base}" if self.style == "diff3" else ""
            text = f"<<<<<<< a\n{versions['ours']}{middle}=======\n{versions['theirs']}>>>>>>> b\n"
            repo.write("limits.toml", text.encode())
        assert "merge-conflict markers" in repo.error()

    def pair(self, one, other):
        """As ours and theirs."""
        return [one, other][:: self.order]

    def joined(self, one, other):
        return " (The other side:) ".join(self.pair(one, other))

    def dispute(self, at, one, other):
        return dict(zip(("at", "ours", "theirs"), [at, *self.pair(one, other)], strict=True))


@pytest.fixture(params=[1, -1], ids=["forward", "backward"])
def order(request):
    return request.param


@pytest.fixture(params=["merge", "diff3"])
def merge(repo, request, order):
    repo.write("a.py", "MAX_A = 1\n")
    repo.write("x.py", "MAX_ROWS = 4\n")
    repo.write("limits.toml", INVENTORY)
    return Merge(repo, request.param, order)


def dig(data, *key):
    for part in key:
        data = (data or {}).get(part)
    return data


UNRELATED = ('why = "Queue."', 'why = "Unrelated."')


# What merges with no question


@pytest.mark.parametrize("is_whole", [True, False])
def test_both_sides_additions_stay_and_their_comments_stay_with_them(repo, merge, is_whole):
    def records(name):
        return [
            f'# Entry {name}.\n[limits."{name}.py:MAX_N"]\n'
            f'figure = "5"  #{name}\nwhy = "For {name}."\n',
            f"# Rule {name}.\n" + RULE.replace("unswept.queue", f"{name}.py:MAX_N"),
            f'# Unswept {name}.\n[unswept.{name}]\nfigure = "7"\nwhy = "U."  # Beside {name}.\n',
            f'# Exclusion {name}.\n"{name}.py:MAX_E" = "No limit."  # Aside {name}.\n',
        ]

    def add(name):
        *tables, exclusion = records(name)
        repo.write(f"{name}.py", "MAX_N = 5\nMAX_E = 6\nPORT = 80")
        repo.replace("limits.toml", "MAX_ROWS =", f"{exclusion}MAX_ROWS =")
        repo.append("\n".join(tables))

    assert merge(lambda: add("m"), lambda: add("n"), is_whole=is_whole).status == 0
    for name in "mn":
        assert [text for text in records(name) if repo.read().count(text) != 1] == []
        assert f"For {name}." in repo.read("limits.md")
    assert "<<<<" not in repo.read("limits.md")


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ('MAX_ROWS = "Excluded."\n', ("NOT_A_LIMIT", "MAX_ROWS")),
        ('[NOT_A_LIMIT]\nMAX_ROWS = "Excluded."\n', ("NOT_A_LIMIT",)),
        (RULE, ("coupled",)),
        (RATE, ("unswept", "rate")),
        ('why = "Rate."\n', ("unswept", "rate", "why")),
        ('title = "Apples"\n', ("limits", A, "title")),
        ('Uploads = "Intro."\n', ("page", "sections", "Uploads")),
        ('[page.sections]\nUploads = "Intro."\n', ("page", "sections")),
        ('public_path = "public.md"\n', ("page", "public_path")),
        ('reason_optional = ["pause"]\n', ("sweep", "reason_optional")),
    ],
)
def test_what_one_side_deleted_stays_deleted_with_its_comment(repo, merge, text, key):
    repo.replace("limits.toml", text, f"# Gone.\n{text}")
    merge((f"# Gone.\n{text}", ""), UNRELATED)
    assert dig(repo.data, *key) is None
    assert "Gone." not in repo.read()
    assert repo.data["unswept"]["queue"]["why"] == "Unrelated."
    assert "disputed" not in repo.data


def test_an_exclusion_stays_deleted_where_the_other_side_added_its_neighbour(repo, merge):
    repo.write("x.py", "MAX_ROWS = 4\nMAX_TAGS = 5\n")
    exclusion = 'MAX_ROWS = "Excluded."\n'
    merge((exclusion, ""), (exclusion, f'{exclusion}MAX_TAGS = "New."\n'), is_whole=False)
    assert repo.data["NOT_A_LIMIT"] == {"MAX_TAGS": "New."}
    assert repo.findings() == ["unexplained x.py:MAX_ROWS"]


def test_a_list_gains_and_loses_what_each_side_put_in_and_took_out(repo, merge):
    merge(('"b/", ', '"e/", '), ('"c/", ', ""), is_whole=False)
    assert sorted(repo.data["sweep"]["exclude"]) == ["d/", "e/"]


def test_different_keys_of_one_rule_are_merged(repo, merge):
    assert merge(('is = "<"', 'is = "<="'), ("Rule.", "Better.")).status == 0
    assert [(rule["is"], rule["why"]) for rule in repo.data["coupled"]] == [("<=", "Better.")]


def test_a_new_table_of_settings_comes_with_its_comments(repo, merge):
    table = '# Our words.\n[vocabulary]\n# For the plans.\nlimit = ["seats"]  # Beside.\n'
    assert merge(("[page]\n", f"{table}\n[page]\n"), UNRELATED).status == 0
    assert table in repo.read()


def test_a_reworded_comment_replaces_the_old_one_and_a_new_banner_is_kept(repo, merge):
    repo.replace("limits.toml", "[[coupled]]", "# Old.\n[[coupled]]")
    merge(("# Old.\n", "# --- Rules ---\n\n# New.\n"), UNRELATED)
    assert "# New.\n[[coupled]]" in repo.read()
    assert "# --- Rules ---" in repo.read()
    assert "# Old." not in repo.read()


def test_a_comment_that_one_side_moved_is_kept(repo, merge):
    repo.replace("limits.toml", RATE, f"# Mine.\n{RATE}")
    merge((f"# Mine.\n{RATE}", f"# Mine.\n\n{RATE}"), UNRELATED)
    assert repo.read().count("# Mine.") == 1
    assert repo.read().index("# Mine.") < repo.read().index(RATE)


def test_a_table_that_one_side_deleted_keeps_the_other_sides_new_key(repo, merge):
    old = 'Uploads = "Intro."\n'
    merge((f"[page.sections]\n{old}", ""), (old, f'{old}Plans = "New."\n'))
    assert repo.data["page"]["sections"] == {"Plans": "New."}


def test_an_address_is_the_same_in_another_spelling(repo, merge):
    assert merge((f'[limits."{A}"]', f'[limits."./{A}"]'), ("First.", "Better.")).status == 0
    assert [entry["why"] for entry in repo.entries.values()] == ["Better."]


def test_an_unswept_name_is_no_path(repo, merge):
    merge(("[unswept.rate]", '[unswept."./rate"]'), UNRELATED)
    assert repo.data["unswept"].keys() == {"queue", "./rate"}


def test_a_reason_for_the_old_figure_is_asked_about(repo, merge):
    def change():
        repo.write("a.py", "MAX_A = 2\n")
        repo.replace("limits.toml", '"1"', '"2"')

    merge(change, ("First.", "One is enough."))
    assert repo.entries[A] == {
        "figure": "2",
        "title": "Apples",
        "why": "One is enough.",
        "was": "1",
    }


def test_inheriting_one_figure_does_not_excuse_the_other_sides(repo, merge):
    repo.replace("limits.toml", "First.", "")
    merge(lambda: repo.write("a.py", "MAX_A = 2\n"), ('why = ""', "inherited = true"))
    assert repo.findings() == [f"unexplained {A}"]


def test_a_reason_fills_the_other_sides_blank(repo, merge):
    def add(why):
        repo.write("b.py", "MAX_B = 2\n")
        repo.append(f'[limits."b.py:MAX_B"]\nfigure = "2"\nwhy = "{why}"\n')

    assert merge(lambda: add(""), lambda: add("Two."), is_whole=False).status == 0
    assert repo.entries["b.py:MAX_B"] == {"figure": "2", "why": "Two."}


def test_an_entry_that_one_side_moved_does_not_come_back(repo, merge):
    def move():
        repo.write("a.py", "")
        repo.write("z.py", "MAX_A = 1\n")

    def add():
        repo.write("b.py", "MAX_B = 2\n")
        repo.run("update", "--inherit")
        repo.replace("limits.toml", '[limits."a.py', '# A note.\n[limits."a.py')

    assert merge(move, add, is_whole=False).status == 0
    assert sorted(repo.entries) == ["b.py:MAX_B", "z.py:MAX_A"]
    assert "# A note." in repo.read()


def test_line_ends_and_a_byte_order_mark_stay(repo, merge):
    repo.write("limits.toml", ("\ufeff" + INVENTORY.replace("\n", "\r\n")).encode())
    merge(('"Rate."', '"One."\r\n\r\n# A.'), ('"Rate."', '"Two."\r\n\r\n# B.'), is_whole=False)
    assert repo.read().startswith("\ufeff")
    assert repo.read().count("\n") == repo.read().count("\r\n")
    assert all(text in repo.read() for text in ("One.", "Two.", "# A.", "# B."))


# Disputes over an entry


def test_two_reasons_for_one_entry_are_both_kept_and_asked_about(repo, merge):
    merge(("First.", "One."), ("First.", "Two."), is_whole=False)
    assert repo.entries[A]["why"] == merge.joined("One.", "Two.")
    assert "# The other side had" not in repo.read()
    assert repo.findings() == [f"unexplained {A}"]
    assert repo.run("update", "--inherit", "--prune").status == 1
    assert repo.run("set", A, "--confirm").status == 0


@pytest.mark.parametrize("answer", ['why = "First."', "inherited = true"])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ('title = "Pears"', 'title = "Plums"'),
        ('title = "Pears"', ""),
        ('title = "Apples"\norder = 0', 'title = "Apples"\norder = 3'),
    ],
)
def test_two_values_of_a_key_are_both_kept_and_asked_about(repo, merge, answer, one, other):
    repo.replace("limits.toml", 'why = "First."', answer)
    merge(('title = "Apples"', one), ('title = "Apples"', other))
    assert repo.entries[A]["was"] == TWO_VERSIONS
    assert all(line in repo.read() for line in f"{one}\n{other}".splitlines())
    assert repo.findings() == [f"unexplained {A}"]


def test_an_entry_is_private_while_the_sides_differ_on_that(repo, merge):
    repo.replace("limits.toml", 'why = "First."', 'why = "First."\n# End.')
    merge(("# End.", "public = true"), ("# End.", "public = false"), is_whole=False)
    assert repo.entries[A]["public"] is False
    assert "# The other side had: public = true" in repo.read()
    assert "Apples" not in repo.read("public.md")
    assert repo.findings() == [f"unexplained {A}"]


@pytest.mark.parametrize(
    "change", [("First.", "Better."), ('figure = "1"', 'figure = "1"\nunit = "s"')]
)
def test_an_entry_that_one_side_removed_and_the_other_changed_is_asked_about(repo, merge, change):
    def remove():
        repo.write("a.py", "")
        repo.run("update", "--prune")

    repo.replace("limits.toml", RULE, "")
    repo.replace("limits.toml", 'title = "Apples"', 'title = "Apples"\npublic = true')
    merge(remove, change)
    assert change[1] in repo.read()
    assert "# One side of a merge had deleted this entry." in repo.read()
    assert "Apples" not in repo.read("public.md")
    assert repo.findings() == [f"vanished {A}"]


def test_an_open_dispute_outlasts_the_next_merge(repo, merge):
    merge(('figure = "1"', f'figure = "1"\nwas = "{TWO_VERSIONS}"'), ("First.", "Better."))
    assert repo.findings() == [f"unexplained {A}"]


def test_a_dispute_that_one_side_settled_stays_settled(repo, merge):
    was = f'was = "{TWO_VERSIONS}"\n'
    repo.replace("limits.toml", "title =", f"{was}title =")
    assert merge((was, ""), ("Apples", "Pears")).status == 0


def test_a_comment_names_only_the_value_that_the_entry_lacks(repo, merge):
    merge(('title = "Apples"\n', ""), ("Apples", "Pears"))
    notes = [line for line in repo.read().splitlines() if line.startswith("#")]
    assert notes == ["# The other side had no title."]


# Other disputes


def test_a_reason_that_one_side_emptied_and_the_other_changed_is_disputed(repo, merge):
    merge(("Excluded.", ""), ("Excluded.", "Better."))
    assert repo.data["NOT_A_LIMIT"] == {"MAX_ROWS": "Better."}
    assert repo.data["disputed"] == [merge.dispute("NOT_A_LIMIT.MAX_ROWS.why", '""', "Better.")]


def test_an_empty_value_that_is_no_prose_opposes_the_other_sides(repo, merge):
    merge(*(('"Rate."', f'"Rate."\nunit = "{unit}"') for unit in ("", "s")))
    assert repo.data["disputed"] == [merge.dispute("unswept.rate.unit", '""', "s")]


def test_the_figures_of_an_exclusion_are_not_mixed(repo, merge):
    repo.replace("limits.toml", '"Excluded."', '{ why = "Excluded.", figure = ["4"] }')
    merge(('["4"]', '["4", "5"]'), ('["4"]', '["4", "6"]'))
    assert [table["at"] for table in repo.data["disputed"]] == ["NOT_A_LIMIT.MAX_ROWS.figure"]


@pytest.mark.parametrize(
    ("old", "at"),
    [
        ("Excluded.", "NOT_A_LIMIT.MAX_ROWS.why"),
        ("Rule.", f'coupled."{A} < unswept.queue".why'),
        ("Rate.", "unswept.rate.why"),
        ("Intro.", "page.sections.Uploads"),
    ],
)
def test_other_prose_is_joined_and_disputed(repo, merge, old, at):
    merge((old, "One."), (old, "Two."), is_whole=False)
    assert repo.data["disputed"] == [merge.dispute(at, "One.", "Two.")]
    assert repo.read().count(merge.joined("One.", "Two.")) == 1
    assert len(repo.data["coupled"]) == 1


def test_a_dispute_fails_the_gate_until_its_table_is_deleted(repo, merge):
    merge(("Excluded.", "One."), ("Excluded.", "Two."), is_whole=False)
    assert repo.run("update", "--prune", "--inherit").status == 1
    assert repo.findings() == ["unexplained NOT_A_LIMIT.MAX_ROWS.why"]
    repo.write("limits.toml", repo.read().partition("[[disputed]]")[0].encode())
    assert repo.findings() == []


@pytest.mark.parametrize(
    ("name", "old", "one", "other", "at"),
    [
        ("path", "limits.md", "one.md", "two.md", "page.path"),
        ("figure", "9", "10", "11", "unswept.rate.figure"),
        ("is", "<", "<=", "==", f'coupled."{A} < unswept.queue".is'),
    ],
)
def test_of_two_values_ours_stands_in_and_both_are_recorded(repo, merge, name, old, one, other, at):
    line = f'\n{name} = "{old}"'
    merge((line, line.replace(old, one)), (line, line.replace(old, other)), is_whole=False)
    assert repo.data["disputed"] == [merge.dispute(at, one, other)]
    assert line.replace(old, merge.pair(one, other)[0]) in repo.read()


def test_the_parameters_of_a_call_are_not_mixed(repo, merge):
    repo.append('[vocabulary.calls]\nthrottle = ["key"]\n')
    merge(('["key"]', '["key", "rate"]'), ('["key"]', '["key", "burst"]'))
    assert repo.data["vocabulary"]["calls"]["throttle"] == ["key", merge.pair("rate", "burst")[0]]
    assert [table["at"] for table in repo.data["disputed"]] == ["vocabulary.calls.throttle"]


@pytest.mark.parametrize(
    ("text", "word", "key", "is_kept"),
    [
        ('MAX_ROWS = "Excluded."\n', "Excluded", ("NOT_A_LIMIT", "MAX_ROWS"), False),
        ('Uploads = "Intro."\n', "Intro", ("page", "sections", "Uploads"), False),
        ('public_path = "public.md"\n', "public.", ("page", "public_path"), False),
        ('exclude = ["b/", "c/", "d/"]\n', "b/", ("sweep", "exclude"), False),
        (RULE, "Rule", ("coupled",), True),
        (RATE, "Rate", ("unswept", "rate"), True),
    ],
)
def test_deleted_and_changed_is_a_dispute_with_the_stricter_in_place(
    repo, merge, text, word, key, is_kept
):
    repo.replace("limits.toml", text, f"# Mine.\n{text}")
    merge((f"# Mine.\n{text}", ""), (text, text.replace(word, "Reworded")), is_whole=False)
    [dispute] = repo.data["disputed"]
    deleted, changed = merge.pair(dispute["ours"], dispute["theirs"])
    assert (deleted, "Reworded" in changed) == ("", True)
    assert (dig(repo.data, *key) is not None) == is_kept
    assert ("# Mine.\n" + (text[:9] if is_kept else "[[disputed]]")) in repo.read()


def test_an_unswept_entry_is_private_while_the_sides_differ_on_that(repo, merge):
    line = 'why = "Rate."\n'
    merge(*((line, f'{line}title = "Rates"\npublic = {value}\n') for value in ("true", "false")))
    assert repo.data["disputed"] == [merge.dispute("unswept.rate.public", "true", "false")]
    assert "Rates" not in repo.read("public.md")


def test_an_exclusion_with_a_figure_is_disputed_key_by_key(repo, merge):
    old = 'MAX_ROWS = "Excluded."'
    merge((old, 'MAX_ROWS = { why = "One.", figure = "4" }'), (old, 'MAX_ROWS = "Two."'))
    assert repo.data["NOT_A_LIMIT"]["MAX_ROWS"] == {
        "why": merge.joined("One.", "Two."),
        "figure": "4",
    }


def test_open_disputes_of_both_sides_stay_and_a_settled_one_goes(repo, merge):
    table = '[[disputed]]\nat = "{}"\n'.format
    repo.append(table("settled"))
    merge((table("settled"), table("one")), (table("settled"), table("settled") + table("two")))
    assert sorted(dispute["at"] for dispute in repo.data["disputed"]) == ["one", "two"]


def test_sides_that_make_no_valid_inventory_are_an_error_and_nothing_is_written(repo, merge):
    merge.conflict(('"limits.md"', '"both.md"'), ('"public.md"', '"both.md"'))
    before = repo.read(), repo.read("both.md")
    error = repo.error("update")
    assert "by hand" in error
    assert "   page: path and public_path must differ" in error
    assert (repo.read(), repo.read("both.md")) == before


def test_the_markers_alone_serve_as_a_base_once_the_file_is_staged(repo, merge):
    merge.conflict(('MAX_ROWS = "Excluded."\n', ""), UNRELATED)
    repo.git("add", "limits.toml")
    repo.run("update")
    assert "MAX_ROWS" not in repo.data["NOT_A_LIMIT"]
    assert ("disputed" in repo.data) == (merge.style == "merge")


# With no base


@pytest.fixture(params=["merge", "diff3", "zdiff3"])
def add_twice(repo, request, order):
    """Both branches add the inventory, and one of them has made an edit to it."""
    repo.write("a.py", "MAX_A = 1\n")
    repo.write("x.py", "MAX_ROWS = 4\n")
    repo.commit()

    def run(old, new, inventory=INVENTORY, *, is_recorded=True):
        assert old in inventory
        texts = [inventory, inventory.replace(old, new)][::order]
        for branch, text in zip(("theirs", "ours"), texts, strict=True):
            repo.git("checkout", "-b", branch, "main")
            repo.write("limits.toml", text)
            repo.commit()
        with pytest.raises(subprocess.CalledProcessError):
            repo.git("-c", f"merge.conflictStyle={request.param}", "merge", "theirs")
        if not is_recorded:
            repo.git("update-ref", "-d", "AUTO_MERGE")
        result = repo.run("update")
        assert result.status in (0, 1), result
        return [dispute["at"] for dispute in repo.data.get("disputed", ())]

    return run


@pytest.mark.parametrize("text", [RULE, RATE, 'title = "Apples"\n', 'why = "First."\n'])
def test_with_no_base_what_only_guards_or_explains_is_kept(repo, add_twice, text):
    assert add_twice(text, "") == []
    assert text in repo.read()
    assert repo.findings() == []


@pytest.mark.parametrize(
    ("old", "new", "key", "value"),
    [
        ('MAX_ROWS = "Excluded."\n', "", ("NOT_A_LIMIT", "MAX_ROWS"), None),
        ('"b/", ', '"e/", ', ("sweep", "exclude"), ["c/", "d/"]),
        ("[sweep]", '[sweep]\ninclude = ["a.py"]', ("sweep", "include"), None),
        ('Uploads = "Intro."\n', "", ("page", "sections", "Uploads"), None),
        ('public_path = "public.md"\n', "", ("page", "public_path"), None),
        ('"9"', '"9"\ninherited = true', ("unswept", "rate", "inherited"), None),
    ],
)
def test_with_no_base_what_weakens_or_publishes_is_left_out(repo, add_twice, old, new, key, value):
    assert add_twice(old, new) == [".".join(key)]
    assert dig(repo.data, *key) == value


@pytest.mark.parametrize(
    ("table", "name", "one", "other"),
    [
        ("sweep", "include", "a.py", "x.py"),
        ("sweep", "languages", "config", "python"),
        ("vocabulary", "limit", "fuel", "gas"),
        ("page", "documents", "one.md", "two.md"),
    ],
)
def test_with_no_base_a_list_guards_what_either_side_did(repo, add_twice, table, name, one, other):
    repo.write("one.md", "")
    repo.write("two.md", "")
    inventory = f"{INVENTORY}[vocabulary]\n".replace(f"[{table}]", f'[{table}]\n{name} = ["{one}"]')
    assert add_twice(f'["{one}"]', f'["{other}"]', inventory) == [f"{table}.{name}"]
    assert sorted(repo.data[table][name]) == [one, other]


@pytest.mark.parametrize(
    "text",
    [
        "public = true\n",
        'description = "Secret."\n',
        f'[limits."{A}"]\nfigure = "1"\ntitle = "Apples"\npublic = true\n'
        'description = "Secret."\nwhy = "First."\n',
    ],
)
def test_with_no_base_text_that_one_side_lacks_is_not_published(repo, add_twice, text):
    public = INVENTORY.replace('"Apples"\n', '"Apples"\npublic = true\ndescription = "Secret."\n')
    add_twice(text, "", public)
    assert "Secret." in repo.read()
    assert "Secret." not in repo.read("public.md")
    assert repo.findings() == [f"unexplained {A}"]


def test_with_no_base_an_owed_reason_stays_owed(repo, add_twice):
    add_twice(
        "inherited = true", 'why = ""', INVENTORY.replace('why = "First."', "inherited = true")
    )
    assert repo.findings() == [f"unexplained {A}"]


def test_with_no_base_the_later_format_holds(repo, add_twice):
    assert add_twice("format = 3", "format = 2") == []


def test_with_no_base_an_open_dispute_stays(repo, add_twice):
    assert add_twice(RATE, f'{RATE}[[disputed]]\nat = "open"\n') == ["open"]


def test_with_no_base_an_exclusion_keeps_its_figure(repo, add_twice):
    assert add_twice('"Excluded."', '{ why = "Excluded.", figure = "4" }') == []


def test_the_lines_that_both_added_files_share_are_no_base(repo, add_twice):
    disputed = add_twice('MAX_ROWS = "Excluded."\n', "", is_recorded=False)
    assert disputed == ["NOT_A_LIMIT.MAX_ROWS"]
