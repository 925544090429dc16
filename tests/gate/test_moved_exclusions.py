"""An exclusion follows its number only where no new limit could be taking its place."""

import pytest

ANSWER = "ANSWER = 42\n"


def in_class(name):
    return f"class {name}:\n    MAX_ROWS = 5\n"


def followed(repo, patterns, files):
    for path, source in files.items():
        repo.write(path, source)
    repo.inventory("[NOT_A_LIMIT]\n" + "".join(f'"{pattern}" = "Mine."\n' for pattern in patterns))
    findings = repo.json("check")["findings"]
    return sorted((row["moved_from"], row["address"]) for row in findings if row["moved_from"])


@pytest.mark.parametrize(
    ("patterns", "files", "expected"),
    [
        pytest.param(
            ["a.py:Old.MAX_ROWS"],
            {"a.py": in_class("New")},
            [("a.py:Old.MAX_ROWS", "a.py:New.MAX_ROWS")],
            id="a renamed scope",
        ),
        pytest.param(
            ["x/a.py:ANSWER"],
            {"y/a.py": ANSWER, "y/b.py": ANSWER},
            [("x/a.py:ANSWER", "y/a.py:ANSWER")],
            id="the file of the same name",
        ),
        pytest.param(
            ["x/a.py:ANSWER", "y/a.py:ANSWER", "b.py:GONE"],
            {"src/x/a.py": ANSWER, "src/y/a.py": ANSWER},
            [("x/a.py:ANSWER", "src/x/a.py:ANSWER"), ("y/a.py:ANSWER", "src/y/a.py:ANSWER")],
            id="the longest common path",
        ),
        pytest.param(
            ["x/a.py:ANSWER", "x/b.py:ANSWER"],
            {"y/a.py": ANSWER, "y/renamed.py": ANSWER},
            [("x/a.py:ANSWER", "y/a.py:ANSWER"), ("x/b.py:ANSWER", "y/renamed.py:ANSWER")],
            id="what is left once the surer ones are paired",
        ),
        pytest.param(
            ["a.py:count"],
            {"b.py": "count = 3"},
            [("a.py:count", "b.py:count")],
            id="a number that needs no entry",
        ),
        pytest.param(
            ["a.py:HTTP_*"],
            {"b.py": "HTTP_OK = 200", "c.py": "MAX_A = 5"},
            [("a.py:HTTP_*", "b.py:HTTP_OK")],
            id="a wildcard",
        ),
        pytest.param(
            ["a.py:Old.MAX_ROWS"],
            {"a.py": in_class("Old") + in_class("New")},
            [],
            id="not while it still covers something",
        ),
        pytest.param(
            ["Old.MAX_ROWS"],
            {"a.py": in_class("New")},
            [],
            id="not a bare name",
        ),
        pytest.param(
            ["*.pyi:ANSWER"],
            {"a.py": ANSWER},
            [],
            id="not a wildcard for files",
        ),
        pytest.param(
            ["a.py:ANSWER"],
            {"b.py": ANSWER, "c.py": "ANSWER = 42  # NOT_A_LIMIT: its own"},
            [("a.py:ANSWER", "b.py:ANSWER")],
            id="a number that is excluded already is no rival",
        ),
    ],
)
def test_where_an_exclusion_goes(repo, patterns, files, expected):
    assert followed(repo, patterns, files) == expected


def test_it_does_not_follow_onto_a_listed_limit(repo):
    repo.adopt("MAX_ROWS = 5", "b.py")
    repo.append('[NOT_A_LIMIT]\n"a.py:MAX_ROWS" = "Mine."')
    assert repo.findings() == ["stale-exclusion a.py:MAX_ROWS"]


@pytest.mark.parametrize(
    ("is_reworded", "expected"),
    [
        (False, ["moved b.py:WEB_PORT"]),
        (True, ["appeared b.py:WEB_PORT", "stale-exclusion a.py:WEB_PORT"]),
    ],
)
def test_out_of_a_file_that_remains_it_follows_only_in_the_tools_words(repo, is_reworded, expected):
    repo.adopt("WEB_PORT = 80")
    if is_reworded:
        repo.replace("limits.toml", repo.data["NOT_A_LIMIT"]["a.py:WEB_PORT"], "Mine.")
    repo.write("a.py", "")
    repo.write("b.py", "WEB_PORT = 80")
    assert repo.findings() == expected


def test_one_without_a_reason_does_not_pass_for_the_tools(repo):
    repo.write("a.py", "")
    repo.write("b.py", "MAX_ROWS = 5")
    repo.inventory('NOT_A_LIMIT."a.py:MAX_ROWS" = ""')
    assert "appeared b.py:MAX_ROWS" in repo.findings()


def test_the_finding_shows_the_number_that_the_pattern_will_cover(repo):
    repo.write("b.py", "OTHER = 7  # NOT_A_LIMIT: x\nHTTP_OK = 200")
    repo.inventory('NOT_A_LIMIT."a.py:HTTP_*" = "Mine."')
    [finding] = repo.json("check")["findings"]
    assert finding["message"] == "200 seems to be the number that was excluded as a.py:HTTP_*."
    assert (finding["line"], finding["old"], finding["new"]) == (2, "200", "200")


def test_a_rule_follows_an_excluded_number(repo):
    repo.write("b.py", ANSWER)
    repo.inventory("""
        NOT_A_LIMIT."a.py:ANSWER" = "Mine."
        coupled = [{ left = "a.py:ANSWER", is = "==", right = "a.py:ANSWER", why = "A." }]
    """)
    assert repo.findings() == ["moved b.py:ANSWER"]


def test_the_exclusion_of_a_whole_file_does_not_pass_to_a_file_of_another_name(repo):
    repo.write("b.py", "MAX_ROWS = 5000")
    repo.inventory('[NOT_A_LIMIT]\n"a.py:*" = "generated"')
    assert repo.run("update").status == 1
    assert repo.entries["b.py:MAX_ROWS"]["why"] == ""
