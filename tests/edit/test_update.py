import os

import pytest

SOURCE = "MAX_A = 1\nMAX_M = 5\nMAX_Z = 9\n"
HEAD = "# About the file.\nformat = 3\n\n"
A = '''\
# About A.
[limits."a.py:MAX_A"]   # Beside A.
figure   =   1  # One.
why = """
[Two] # lines
"""
effect = "reject"

'''
BANNER = "# --- The rest ---\n\n"
M = '[limits."a.py:MAX_M"]\nfigure = "5"\ninherited = true\n\n'
Z = "[limits.'a.py:MAX_Z']\nfigure = '9'\nwhy = 'Z.'\n"
INVENTORY = HEAD + A + BANNER + M + Z


@pytest.fixture
def written(repo):
    repo.write("a.py", SOURCE)
    repo.write("limits.toml", INVENTORY)
    return repo


def test_with_nothing_to_do_the_file_is_left_alone(written):
    before = os.stat("limits.toml")
    assert written.run("update").status == 0
    after = os.stat("limits.toml")
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)


@pytest.mark.parametrize(
    ("option", "reason", "status"), [([], 'why = ""', 1), (["--inherit"], "inherited = true", 0)]
)
def test_a_new_figure_is_added_in_order_and_owes_its_reason(written, option, reason, status):
    written.write("a.py", SOURCE + "MAX_P = 7\n")
    assert written.run("update", *option).status == status
    added = f'[limits."a.py:MAX_P"]\nfigure = "7"\n{reason}\n\n'
    assert written.read() == HEAD + A + BANNER + M + added + Z


@pytest.mark.parametrize(("start", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_change_touches_only_the_figure_and_prints_the_reason(written, start, newline):
    written.write("limits.toml", (start + INVENTORY.replace("\n", newline)).encode())
    os.chmod("limits.toml", 0o640)
    written.replace("a.py", "1", "2")
    result = written.run("update")
    edited = INVENTORY.replace("=   1", '=   "2"').replace('"reject"\n', '"reject"\nwas = "1"\n')
    assert written.read() == start + edited.replace("\n", newline)
    assert os.stat("limits.toml").st_mode & 0o777 == 0o640
    assert all(text in result.out for text in ("1 to 2, looser", "[Two] # lines", '"reject"'))


@pytest.mark.parametrize("option", [[], ["--inherit"]])
def test_a_changed_figure_is_no_longer_inherited(written, option):
    written.replace("a.py", "5", "6")
    written.run("update", *option)
    assert written.findings() == ["unexplained a.py:MAX_M"]


def test_a_move_takes_its_comments_along_and_leaves_others(written):
    written.replace("a.py", "MAX_A = 1\n", "")
    written.write("b.py", "MAX_A = 1\n")
    assert written.run("update").status == 0
    moved = A.replace("a.py", "b.py").removesuffix("\n")
    assert written.read() == f"{HEAD}{BANNER}{M}{Z}\n{moved}"


def test_a_persons_words_go_only_with_prune(written):
    written.write("a.py", "MAX_Z = 9\n")
    assert "removed  a.py:MAX_M" in written.run("update").out
    assert written.findings() == ["vanished a.py:MAX_A"]
    assert "# About A." in written.run("update", "--prune").out
    assert written.read() == HEAD + BANNER + Z


def test_a_stated_move_keeps_the_text_even_after_a_plain_update(written):
    written.replace("a.py", "MAX_Z = 9", "MAX_Y = 10")
    written.run("update")
    result = written.run("update", "--move", "a.py:MAX_Z", "a.py:MAX_Y")
    assert written.entries["a.py:MAX_Y"] == {"figure": "10", "why": "Z.", "was": "9"}
    assert "9 to 10" in result.out
    assert written.findings() == ["unexplained a.py:MAX_Y"]


@pytest.mark.parametrize(
    ("old", "new"), [("a.py:MAX_A", "a.py:MAX_M"), ("a.py:NONE", "a.py:MAX_M"), ("a.py:MAX_Z", "b")]
)
def test_a_move_that_did_not_happen_is_refused(written, old, new):
    written.replace("a.py", "MAX_Z = 9", "")
    assert "--move" in written.error("update", "--move", old, new)
    assert written.read() == INVENTORY


def test_splitting_and_joining_functions_loses_no_reason(repo):
    repo.adopt("def f():\n    get(timeout=1)\n    get(timeout=2)")
    repo.explain("First.")
    repo.write("a.py", "def g():\n    get(timeout=1)\ndef h():\n    get(timeout=2)")
    assert repo.run("update").status == 0
    assert [entry["why"] for entry in repo.entries.values()] == ["First.", "First."]
    repo.replace("limits.toml", '"2"\nwhy = "First."', '"2"\nwhy = "Second."\ntitle = "T"')
    repo.write("a.py", "def g():\n    get(timeout=1)\n    get(timeout=2)")
    assert repo.run("update").status == 0
    assert repo.entries == {
        "a.py:g/get.timeout": {"figure": ["1", "2"], "why": "First. Second.", "title": "T"}
    }


def test_same_as_follows_a_move_and_inherits_a_pruned_reason(written):
    written.write("c.py", "LIMIT = 9")
    written.append('[limits."c.py:LIMIT"]\nfigure = "9"\nsame_as = "a.py:MAX_Z"\n')
    (written.root / "a.py").rename(written.root / "b.py")
    assert written.run("update").status == 0
    assert written.entries["c.py:LIMIT"]["same_as"] == "b.py:MAX_Z"
    written.replace("b.py", "MAX_Z = 9", "")
    assert written.run("update", "--prune").status == 0
    assert written.entries["c.py:LIMIT"] == {"figure": "9", "why": "Z."}


def test_exclusions_move_and_only_the_tools_are_dropped_unasked(repo):
    repo.adopt("PORT = 80\nEXIT_OK = 0\n")
    repo.write("a.py", repo.read("a.py") + "ANSWER = 42\nOTHER = 7\n")
    repo.append('# Above.\n"a.py:ANSWER" = "Mine."  # Beside.\n"a.py:OTHER" = "Also mine."\n')
    assert repo.run("update").status == 0
    assert repo.entries == {}
    (repo.root / "a.py").unlink()
    repo.write("b.py", "PORT = 80\nANSWER = 42\n")
    repo.run("update")
    assert '# Above.\n"b.py:ANSWER" = "Mine."  # Beside.\n' in repo.read()
    assert sorted(repo.data["NOT_A_LIMIT"]) == ["a.py:OTHER", "b.py:ANSWER", "b.py:PORT"]
    assert repo.run("update", "--prune").status == 0


def test_a_stated_move_is_still_suggested_after_an_update_and_keeps_every_byte(written):
    written.replace("a.py", "MAX_A", "MAX_B")
    assert "--move a.py:MAX_A a.py:MAX_B" in written.run("update").out
    assert written.run("update", "--move", "a.py:MAX_A", "a.py:MAX_B").status == 0
    assert A.replace("MAX_A", "MAX_B") in written.read()


def test_a_stated_move_to_another_unit_is_a_change(repo):
    repo.adopt("WAIT_MS = 5000")
    repo.write("a.py", "WAIT_S = 5000")
    repo.run("update", "--move", "a.py:WAIT_MS", "a.py:WAIT_S")
    assert repo.entries == {"a.py:WAIT_S": {"figure": "5000", "unit": "s", "why": ""}}


@pytest.mark.parametrize("merged", ["f", "g"])
def test_merging_with_an_inherited_entry_does_not_settle_an_owed_reason(repo, merged):
    repo.adopt("def f(): get(timeout=5)\n")
    repo.write("a.py", "def f(): get(timeout=5)\ndef g(): get(timeout=999)\n")
    repo.run("update")
    repo.write("a.py", f"def {merged}(): get(timeout=5), get(timeout=999)\n")
    repo.run("update")
    assert repo.findings() == [f"unexplained a.py:{merged}/get.timeout"]


@pytest.mark.parametrize("reason", ['why = "Mine."', "inherited = true"])
@pytest.mark.parametrize("target", ["A", "B"])
def test_the_last_of_a_group_is_left_with_its_reason(repo, reason, target):
    repo.write("a.py", "C = 5")
    repo.inventory(f"""
        limits."a.py:A" = {{ figure = 5, {reason} }}
        limits."a.py:B" = {{ figure = 5, same_as = "a.py:A" }}
        limits."a.py:C" = {{ figure = 5, same_as = "a.py:{target}" }}
    """)
    assert repo.run("update", "--prune").status == 0
    assert repo.read().endswith(f'[limits."a.py:C"]\nfigure = 5\n{reason}\n')


def test_what_is_dropped_is_printed_and_a_phrase_under_any_key_is_kept(written):
    written.replace("limits.toml", "inherited = true", 'inherited = true\nsetting = "A, or --a"')
    written.replace("a.py", "MAX_M = 5", "")
    assert "kept     a.py:MAX_M" in written.run("update").out
    written.replace("limits.toml", "A, or --a", "ACME_M")
    assert 'setting = "ACME_M"' in written.run("update").out


def test_an_address_under_reason_optional_follows_a_move(repo):
    repo.write("b.py", "A = 5")
    repo.inventory('sweep.reason_optional = ["a.py:A"]\n[limits."a.py:A"]\nfigure = 5')
    assert repo.run("update").status == 0


def test_a_comment_on_the_tools_own_exclusion_goes_only_with_prune(repo):
    repo.adopt("PORT = 8080\nMAX_A = 5\n")
    repo.replace("limits.toml", '"a.py:PORT"', '# The firewall knows it.\n"a.py:PORT"')
    repo.write("a.py", "MAX_A = 5\n")
    assert repo.run("update").status == 1
    assert "# The firewall knows it." in repo.read()
    assert "# The firewall knows it." in repo.run("update", "--prune").out
    assert repo.findings() == []
