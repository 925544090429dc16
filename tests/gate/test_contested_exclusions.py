"""An exclusion that covers nothing, states no figure, or covers what an entry lists."""

import pytest

from support import in_function

GET = "a.py:f/get.timeout"
KEEP_ONE = "Keep one: delete or narrow the exclusion, or delete the entry in limits.toml:2."
EXCLUDED = "get(timeout={})  # NOT_A_LIMIT: x"


def told(repo):
    return [(finding["message"], finding["remedy"]) for finding in repo.json("check")["findings"]]


@pytest.mark.parametrize(
    ("stated", "lines", "expected"),
    [
        ([5], [EXCLUDED.format(5)], ["stale-exclusion"]),
        ([5], [EXCLUDED.format(9)], ["stale-exclusion"]),
        ([5, 7], [EXCLUDED.format(5)], ["stale-exclusion"]),
        ([5], ["get(timeout=5)", EXCLUDED.format(9)], []),
        ([5], ["get(timeout=5)", EXCLUDED.format(5)], []),
        ([5, 9], ["get(timeout=5)", EXCLUDED.format(9)], ["stale-exclusion"]),
        ([5], ["get(timeout=7)", EXCLUDED.format(9)], ["changed"]),
    ],
)
def test_an_exclusion_contests_only_a_figure_that_its_entry_lacks(repo, stated, lines, expected):
    repo.write("a.py", in_function("\n".join(lines)))
    repo.inventory(f'limits."{GET}" = {{ figure = {stated}, why = "A." }}')
    assert [finding.split()[0] for finding in repo.findings()] == expected


def test_an_excluded_number_beside_a_limit_removes_nothing(repo):
    repo.adopt(in_function(f"get(timeout=5)\n{EXCLUDED.format(9)}"))
    repo.commit()
    assert repo.json("diff", "main")["changes"] == []


@pytest.mark.parametrize(
    ("comment", "exclusion", "subject"),
    [
        ("# NOT_A_LIMIT: x", "", "This NOT_A_LIMIT comment"),
        ("", f'NOT_A_LIMIT."{GET}" = "x"', "This exclusion"),
    ],
)
def test_a_contest_is_one_finding_that_names_the_entry(repo, comment, exclusion, subject):
    repo.write("a.py", in_function(f"get(timeout=5)  {comment}"))
    repo.inventory(f'limits."{GET}" = {{ figure = 5, why = "A." }}\n{exclusion}')
    assert told(repo) == [(f"{subject} covers {GET}, which is listed as a limit.", KEEP_ONE)]


@pytest.mark.parametrize(
    ("exclusion", "hint"),
    [('"x"', ""), ('{ why = "x", figure = [5, 9] }', " It covers only 5; 9.")],
)
def test_one_that_matches_nothing_says_what_it_would_cover(repo, exclusion, hint):
    repo.write("a.py", "")
    repo.inventory(f'NOT_A_LIMIT."{GET}" = {exclusion}')
    remedy = "Correct it, or run `pytest-limits update --prune` to drop it."
    assert told(repo) == [(f"This exclusion matches no figure.{hint}", remedy)]


def test_a_comment_that_covers_nothing_is_reported_on_its_line(repo):
    repo.write("a.py", "\nname = 'x'  # NOT_A_LIMIT\n")
    repo.inventory()
    findings = repo.json("check")["findings"]
    assert [(row["address"], row["line"], row["message"]) for row in findings] == [
        ("a.py", 2, "This NOT_A_LIMIT comment covers no figure."),
        ("a.py", 2, "This NOT_A_LIMIT comment gives no reason."),
    ]


def test_an_inline_exclusion_is_asked_for_its_figure(repo):
    repo.write("a.py", in_function("get(timeout=5)"))
    repo.inventory(f'NOT_A_LIMIT."{GET}" = "x"')
    assert told(repo) == [
        (
            "This exclusion has no `figure`, so it would also hide a new limit there.",
            "Run `pytest-limits update` to write the figure that it covers now.",
        )
    ]
