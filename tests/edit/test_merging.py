import subprocess

import pytest


@pytest.fixture(params=["merge", "diff3"])
def merge(repo, request):
    repo.adopt("MAX_A = 1\n")
    repo.explain("First.")
    repo.append('[page]\npath = "limits.md"\n')
    repo.run("update")
    repo.commit()

    def run(ours, theirs):
        for branch, edit in (("theirs", theirs), ("ours", ours)):
            repo.git("checkout", "-b", branch, "main")
            edit()
            repo.run("update")
            repo.commit()
        with pytest.raises(subprocess.CalledProcessError):
            repo.git("-c", f"merge.conflictStyle={request.param}", "merge", "theirs")
        assert "merge-conflict markers" in repo.error()
        return repo.run("update")

    return run


def test_both_sides_entries_rules_and_comments_stay(repo, merge):
    def add(name):
        repo.write(f"{name}.py", "MAX_N = 5\nPORT = 80")
        repo.append(f"""
            # About {name}.
            [limits."{name}.py:MAX_N"]
            figure = "5"
            why = "For {name}."

            [[coupled]]
            left = "a.py:MAX_A"
            is = "<"
            right = "{name}.py:MAX_N"
            why = "Rule {name}."
        """)

    assert merge(lambda: add("b"), lambda: add("c")).status == 0
    for name in "bc":
        assert f'# About {name}.\n[limits."{name}.py:MAX_N"]' in repo.read()
        assert f"For {name}." in repo.read("limits.md")
        assert f"Rule {name}." in repo.read("limits.md")
    assert "<<<<" not in repo.read("limits.md")


def test_two_reasons_for_one_entry_are_both_kept_and_asked_about(repo, merge):
    merge(
        lambda: repo.replace("limits.toml", "First.", "Ours."),
        lambda: repo.replace("limits.toml", "First.", "Theirs."),
    )
    assert repo.entries["a.py:MAX_A"]["why"] == "Ours. (The other side:) Theirs."
    assert repo.findings() == ["unexplained a.py:MAX_A"]


@pytest.mark.parametrize("order", [1, -1])
def test_a_reason_for_the_old_figure_is_asked_about(repo, merge, order):
    def change():
        repo.write("a.py", "MAX_A = 2\n")
        repo.replace("limits.toml", '"1"', '"2"')

    merge(*[change, lambda: repo.replace("limits.toml", "First.", "One is enough.")][::order])
    assert repo.entries["a.py:MAX_A"] == {"figure": "2", "why": "One is enough.", "was": "1"}


def test_an_entry_that_one_side_moved_does_not_come_back(repo, merge):
    def move():
        repo.write("a.py", "")
        repo.write("z.py", "MAX_A = 1\n")

    def add():
        repo.write("b.py", "MAX_B = 2\n")
        repo.run("update", "--inherit")
        repo.replace("limits.toml", '[limits."a.py', '# A note.\n[limits."a.py')

    merge(move, add)
    assert sorted(repo.entries) == ["b.py:MAX_B", "z.py:MAX_A"]
    assert "# A note." in repo.read()


def test_what_each_side_took_out_of_a_list_stays_out(repo, merge):
    repo.replace("limits.toml", "exclude = []", 'exclude = ["b/", "c/", "d/"]')
    repo.commit()
    merge(
        lambda: repo.replace("limits.toml", '"b/", ', ""),
        lambda: repo.replace("limits.toml", '"c/", ', ""),
    )
    assert repo.data["sweep"]["exclude"] == ["d/"]
