"""When one entry moves onto another, no word and no debt of either is lost."""

import pytest

OLD, NEW = "a.py:MAX_OLD", "a.py:MAX_NEW"
TWO_VERSIONS = "two versions, from a merge"


@pytest.fixture
def join(repo):
    """Moves an entry with the keys ``old`` onto one with the keys ``new``, and gives the result."""

    def run(old, new):
        repo.write("a.py", "MAX_NEW = 5\nMAX_BASE = 5\n")
        repo.inventory(
            '[limits."a.py:MAX_BASE"]\nfigure = "5"\nwhy = "Base."\n\n'
            f'[limits."{NEW}"]\nfigure = "5"\n{new}\n\n[limits."{OLD}"]\nfigure = "5"\n{old}\n'
        )
        result = repo.run("update", "--move", OLD, NEW)
        assert result.status in (0, 1), result
        assert OLD not in repo.entries
        return {name: value for name, value in repo.entries[NEW].items() if name != "figure"}

    return run


@pytest.mark.parametrize(
    ("old", "new", "joined"),
    [
        ('why = "Old."', 'why = "New."', {"why": "New. Old."}),
        ('why = "Old."', 'why = "Old. And more."', {"why": "Old. And more."}),
        ('why = "Old."', "inherited = true", {"why": "Old."}),
        ('why = "Old."', 'why = ""\ninherited = true', {"why": "Old."}),
        ('why = "Old."', 'why = ""\ntitle = "Mine"', {"why": "Old.", "title": "Mine"}),
        ('same_as = "a.py:MAX_BASE"', 'why = "New."', {"why": "New. Base."}),
        (f'same_as = "{NEW}"', 'why = "New."', {"why": "New."}),
        ("inherited = true", 'why = "New."', {"why": "New."}),
        ("inherited = true", 'why = ""', {"inherited": True}),
        ("inherited = true", "inherited = true", {"inherited": True}),
    ],
)
def test_the_reasons_of_both_stay_and_each_is_said_once(join, old, new, joined):
    assert join(old, new) == joined


@pytest.mark.parametrize(
    ("old", "new", "joined"),
    [
        ('why = ""', "inherited = true", {"why": ""}),
        ('why = ""', 'inherited = true\nwhy = "New."', {"why": "New."}),
        (
            'why = ""',
            'inherited = true\nsame_as = "a.py:MAX_BASE"',
            {"same_as": "a.py:MAX_BASE"},
        ),
        ('why = ""\ninherited = true', "inherited = true", {"inherited": True}),
        ("", "inherited = true", {"inherited": True}),
    ],
)
def test_a_reason_that_was_owed_is_not_excused_by_the_others_inheritance(join, old, new, joined):
    assert join(old, new) == joined


@pytest.mark.parametrize(
    ("old", "new", "joined", "noted"),
    [
        ('title = "A"', "", {"title": "A"}, False),
        ('title = "A"', 'title = "A"', {"title": "A"}, False),
        ('title = ""', "", {}, False),
        ('title = "A"', 'title = "B"', {"title": "B"}, True),
        ('unit = "rows"', 'unit = "items"', {"unit": "items"}, True),
        ('advice = "A."', "", {"advice": "A."}, False),
        ('advice = "A."', 'advice = "B."', {"advice": "B. A."}, False),
        ('description = "A."', 'description = "B."', {"description": "B."}, True),
        ('was = "4"', "", {"was": "4"}, False),
    ],
)
def test_a_value_that_has_no_room_becomes_a_comment(repo, join, old, new, joined, noted):
    answer = "inherited = true\n"
    assert join(answer + old, answer + new) == {"inherited": True, **joined}
    assert repo.comments() == ([f"# From {OLD}: {old}"] if noted else [])


def test_the_comments_of_both_stand_above_the_joined_entry(repo, join):
    join('why = "Old."  # Beside.\n# Below.', 'why = "New."\n# Own.')
    assert f'# Beside.\n# Below.\n[limits."{NEW}"]\n' in repo.read()
    assert repo.comments() == ["# Beside.", "# Below.", "# Own."]


def test_the_figure_is_the_sources_and_leaves_no_comment(repo):
    repo.write("a.py", "MAX_NEW = 6\n")
    repo.inventory(f"""
        [limits."{NEW}"]
        figure = "6"
        why = "New."

        [limits."{OLD}"]
        figure = "5"
        inherited = true
    """)
    repo.run("update", "--move", OLD, NEW)
    assert (repo.entries, repo.comments()) == ({NEW: {"figure": "6", "why": "New."}}, [])


def test_a_setting_that_the_old_entry_read_and_the_new_does_not_is_asked_about(join):
    joined = join('why = "Old."\nsetting = "OLD"\nreads = ["$OLD"]', 'why = "New."')
    assert joined == {"why": "New. Old.", "was": "5, set by OLD"}


def test_an_entry_does_not_come_to_restate_itself(join):
    assert join('why = "Old."', f'same_as = "{OLD}"') == {"why": "Old."}


SPLIT = "def f(s):\n    s.get(timeout=5)\n    s.get(timeout=6)\n"


@pytest.mark.parametrize("target", ["", "def g(s):\n    s.get(timeout=7)\n"], ids=["new", "listed"])
def test_an_entry_that_gives_up_one_figure_shares_its_reason_and_keeps_its_comments(repo, target):
    repo.adopt(SPLIT + target)
    repo.explain()
    header = '[limits."a.py:f/s.get.timeout"]'
    repo.replace("limits.toml", header, f"# Mine.\n{header}")
    rest = target or "def g(s):\n"
    repo.write("a.py", f"def f(s):\n    s.get(timeout=5)\n{rest}    s.get(timeout=6)\n")
    repo.run("update")
    assert repo.entries["a.py:g/s.get.timeout"]["why"] == "Because."
    assert repo.comments().count("# Mine.") == 1
    assert f"# Mine.\n{header}" in repo.read()


@pytest.mark.parametrize(
    ("earlier", "was"),
    [("4", ["4", "5, set by OLD"]), (TWO_VERSIONS, TWO_VERSIONS)],
)
def test_a_new_doubt_joins_an_earlier_one_unless_that_covers_everything(join, earlier, was):
    joined = join('inherited = true\nreads = ["$OLD"]', f'why = "New."\nwas = "{earlier}"')
    assert joined["was"] == was


def test_the_settings_that_both_entries_read_are_asked_about(join):
    joined = join('why = "Old."\nreads = ["$OLD"]', 'why = "New."\nreads = ["$NEW"]')
    assert joined["was"] == "5, set by NEW, OLD"
