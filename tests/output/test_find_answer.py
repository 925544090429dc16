"""What `find` shows of a match, and of none."""

from textwrap import dedent

import pytest

SOURCE = """\
import os
MAX_BODY_BYTES = int(os.getenv("ACME_MAX_BODY", 1024 * 1024))
MAX_PART_BYTES = 4096
MAX_DISK_BYTES = 2**30
def receive(body):
    if len(body) > MAX_BODY_BYTES: raise TooLarge
"""
BODY = "a.py:MAX_BODY_BYTES"
SETTER = "compose.yaml:services.web.environment.ACME_MAX_BODY"
RULES = """
    [[coupled]]
    left = "a.py:MAX_BODY_BYTES"
    is = "<"
    right = "a.py:MAX_DISK_BYTES"
    why = "It is spooled."
    [[coupled]]
    left = "a.py:MAX_PART_BYTES"
    is = "<"
    right = "a.py:MAX_DISK_BYTES"
    why = "So is a part."
    [[coupled]]
    left = "a.py:MAX_PART_BYTES"
    is = "<="
    right = "a.py:MAX_BODY_BYTES"
    why = "A part must fit."
"""


@pytest.fixture
def described(repo):
    repo.write("compose.yaml", "services: {web: {environment: {ACME_MAX_BODY: 524288}}}")
    repo.adopt(SOURCE)
    repo.run(
        "set", BODY, "--title", "Request size", "--why", "Bounds memory.\nAnd time.",
        "--effect", "reject", "--kind", "policy", "--reader", "web", "--advice", "Stream it.",
        "--description", "The largest upload.",
    )  # fmt: skip
    repo.append(RULES)
    return repo


def test_text_has_a_line_for_each_fact(described):
    result = described.run("find", "request", "size")
    assert result.status == 0
    assert result.out.partition("\nAlso")[0] == dedent(f"""\
        {BODY} (line 2): 1 MiB
          Match       strong, by name, words
          Title       Request size
          Figure      1024 * 1024
          Why         Bounds memory. And time.
          Set by      an operator, with ACME_MAX_BODY
          Effect      Rejects
          Applied at  a.py:receive/len(body)
          Deployed    512 KiB at {SETTER}
          Rule        {BODY} < a.py:MAX_DISK_BYTES. It is spooled.
          Rule        a.py:MAX_PART_BYTES <= {BODY}. A part must fit.
          Read by     web
          Kind        Policy
          Advice      Stream it.
    """)


def test_json_has_the_entry_s_keys_and_the_same_facts(described):
    answer = described.json("find", "request size")
    row = answer["limits"][0]
    expected = {
        "address": BODY, "path": "a.py", "line": 2, "figure": "1024 * 1024", "reading": "1 MiB",
        "effect": "reject", "setting": "ACME_MAX_BODY", "uses": ["a.py:receive/len(body)"],
        "deployed": [{"address": SETTER, "figure": "524288", "reading": "512 KiB"}],
        "rules": [
            {"rule": f"{BODY} < a.py:MAX_DISK_BYTES", "why": "It is spooled."},
            {"rule": f"a.py:MAX_PART_BYTES <= {BODY}", "why": "A part must fit."},
        ],
        "last_commit": None, "match": "strong",
    }  # fmt: skip
    assert {key: row[key] for key in expected} == expected
    assert (answer["more"], answer["unsure"]) == (0, [])


def test_the_figure_is_the_source_s_even_where_its_entry_is_behind(repo):
    repo.adopt("MAX_A = 50\n")
    repo.explain()
    repo.replace("a.py", "50", "80")
    assert repo.run("find", "80").out.startswith("a.py:MAX_A (line 1): 80\n")
    assert repo.json("find", "80")["limits"][0]["figure"] == "80"
    repo.run("update")
    assert "  Why         Because.\n  Written for 50\n" in repo.run("find", "80").out


def test_a_limit_that_restates_another_shows_the_reason_that_it_shares(repo):
    repo.adopt("MAX_ROWS = 50\nMAX_TAGS = 50\n")
    repo.run("set", "a.py:MAX_ROWS", "--why", "Fits a page.")
    repo.run("set", "a.py:MAX_TAGS", "--same-as", "a.py:MAX_ROWS")
    assert "  Why         Fits a page.\n" in repo.run("find", "MAX_TAGS").out
    assert repo.json("find", "MAX_TAGS")["limits"][0]["why"] == "Fits a page."


@pytest.mark.parametrize("has_inventory", [True, False])
def test_a_limit_is_found_before_it_has_an_entry(repo, has_inventory):
    repo.write("a.py", "MAX_A = 50\n")
    if has_inventory:
        repo.inventory()
    assert "  Why         No reason is on record.\n" in repo.run("find", "50").out


@pytest.mark.parametrize(
    ("keys", "who"),
    [
        ('control = "fixed"', "no one, without a change to the code"),
        ('control = "operator"', "an operator"),
        ('control = "user"\nsetting = "page_size"', "a user, with page_size"),
        ('control = "caller"', "the calling code"),
        ('control = "delegated"', "a delegate"),
        ('setting = "page_size"', "page_size"),
    ],
)
def test_it_says_who_may_move_a_limit(repo, keys, who):
    repo.write("a.py", "MAX_A = 50\n")
    repo.inventory(f'[limits."a.py:MAX_A"]\nfigure = 50\n{keys}')
    assert repo.run("find", "50").out.endswith(f"  Set by      {who}\n")


def test_an_unswept_limit_has_no_line_and_no_commit(repo):
    repo.write("a.py", "")
    repo.inventory('[unswept.queue]\nfigure = "500"\nwhy = "A minute of work."\n')
    repo.commit()
    assert repo.run("find", "500").out.startswith("unswept.queue: 500\n")
    [row] = repo.json("find", "500")["limits"]
    assert (row["figure"], row["line"], row["was"], row["last_commit"]) == ("500", 0, [], None)


@pytest.mark.parametrize(("count", "last"), [(5, []), (7, ["              and 2 more"])])
def test_five_uses_are_shown_and_the_rest_are_counted(repo, count, last):
    uses = "".join(f"def f{number}(s): s.get(timeout=MAX_A)\n" for number in range(count))
    repo.adopt(f"MAX_A = 50\n{uses}")
    shown = [f"  Applied at  a.py:f{number}/s.get.timeout" for number in range(5)]
    assert repo.run("find", "50").out.splitlines()[4:] == shown + last


@pytest.mark.parametrize(
    ("count", "brief", "last"),
    [
        (3, "", []),
        (10, "DEFGHIJ", []),
        (12, "DEFGHIJ", ["  and 2 more limits"]),
    ],
)
def test_three_matches_are_shown_in_full_and_seven_more_in_brief(repo, count, brief, last):
    letters = "ABCDEFGHIJKL"[:count]
    repo.adopt("".join(f"MAX_{letter} = 50\n" for letter in letters))
    headline = {x: f"a.py:MAX_{x} (line {line}): 50" for line, x in enumerate(letters, 1)}
    warning, *blocks = [block.splitlines() for block in repo.run("find", "50").out.split("\n\n")]
    assert warning == ["Nothing matches well. These come closest:"]
    assert [block[0] for block in blocks[:3]] == [headline[letter] for letter in "ABC"]
    also = ["Also, as weak matches:", *(f"  {headline[letter]}" for letter in brief), *last]
    assert blocks[3:] == ([also] if brief else [])
    assert repo.json("find", "50")["more"] == max(count - 10, 0)


@pytest.mark.parametrize(
    ("query", "status", "lines"),
    [
        ("78", 1, ["No entry matches."]),
        (
            "77",
            0,
            [
                "Nothing matches well. These come closest:",
                "",
                "a.yaml:seats (line 1): 77",
                "  Match       weak, by value",
                "  Figure      77",
                "  Why         It has no entry, since it may be no limit.",
            ],
        ),
    ],
)
def test_it_fails_only_with_nothing_to_offer(repo, query, status, lines):
    repo.adopt("seats: 77\n", "a.yaml")
    result = repo.run("find", query)
    assert (result.status, result.out.splitlines()) == (status, lines)


def test_unsure_sites_are_offered_ten_at_most_and_beside_a_limit_only_in_the_first_three(repo):
    repo.write("a.py", "MAX_A = 50\n")
    repo.adopt("".join(f"seats_{letter}: 77\n" for letter in "abcdefghijkl"), "a.yaml")
    assert len(repo.json("find", "77")["unsure"]) == 10
    repo.write("a.py", "MAX_A = 77\n")
    assert [row["rank"] for row in repo.json("find", "77")["unsure"]] == [2, 3]


def test_an_entry_whose_figure_is_gone_is_not_found(repo):
    repo.adopt("MAX_ROWS = 50\n")
    repo.write("a.py", "")
    assert repo.run("find", "MAX_ROWS").status == 1


def test_a_blank_query_is_an_error(repo):
    repo.adopt("MAX_A = 50\n")
    assert "give a value, a name" in repo.error("find", " ")
