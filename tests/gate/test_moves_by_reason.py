"""`diff` sees a move that a person has stated, since the reason went along."""

import pytest


def revision(repo, source, entries):
    repo.write("a.py", f"MAX_BASE = 500\n{source}")
    rows = "".join(f'"a.py:{symbol}" = {{ {keys} }}\n' for symbol, keys in entries.items())
    repo.inventory(f'[limits]\n"a.py:MAX_BASE" = {{ figure = 500, why = "Base." }}\n{rows}')


def changes(repo):
    rows = repo.json("diff", "main")["changes"]
    return sorted(f"{row['kind']} {row['address'].removeprefix('a.py:')}" for row in rows)


WHY, SAME = 'why = "One."', 'same_as = "a.py:MAX_BASE"'
UNRELATED = ["added MAX_JOBS", "removed MAX_ROWS"]


@pytest.mark.parametrize(
    ("before", "after", "figure", "expected"),
    [
        (WHY, WHY, 500, ["moved MAX_JOBS"]),
        (WHY, WHY, 900, ["loosened MAX_JOBS"]),
        (SAME, SAME, 500, ["moved MAX_JOBS"]),
        (WHY, 'why = "Two."', 500, UNRELATED),
        (SAME, "inherited = true", 500, UNRELATED),
        ("inherited = true", "inherited = true", 500, UNRELATED),
    ],
)
def test_only_a_persons_words_join_two_names(repo, before, after, figure, expected):
    revision(repo, "MAX_ROWS = 500", {"MAX_ROWS": f"figure = 500, {before}"})
    repo.commit()
    revision(repo, f"MAX_JOBS = {figure}", {"MAX_JOBS": f"figure = {figure}, {after}"})
    assert changes(repo) == expected


def test_two_uses_of_one_constant_are_not_one_limit(repo):
    use = f'figure = "MAX_BASE", {SAME}'
    revision(repo, "def f(): get(limit=MAX_BASE)", {"f/get.limit": use})
    repo.commit()
    revision(repo, "def g(): put(size=MAX_BASE)", {"g/put.size": use})
    assert changes(repo) == ["added g/put.size", "removed f/get.limit"]


@pytest.mark.parametrize(
    ("source", "symbol", "figure", "kind"),
    [
        ("MAX_JOBS = 700", "MAX_JOBS", "700", "moved"),
        ("def g():\n    if len(jobs) > 700: raise E", "g/len(jobs)", "> 700", "moved"),
        ("def g():\n    if len(jobs) >= 700: raise E", "g/len(jobs)", ">= 700", "tightened"),
    ],
)
def test_a_guard_may_become_a_constant_but_not_change_its_operator(
    repo, source, symbol, figure, kind
):
    guard = "def f():\n    if len(rows) > 700: raise E"
    revision(repo, guard, {"f/len(rows)": f'figure = "> 700", {WHY}'})
    repo.commit()
    revision(repo, source, {symbol: f'figure = "{figure}", {WHY}'})
    assert changes(repo) == [f"{kind} {symbol}"]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ({"ROWS": 5}, {"ROWS": 9, "JOBS": 5}, ["added MAX_JOBS", "loosened MAX_ROWS"]),
        ({"ROWS": 5, "JOBS": 2}, {"JOBS": 5}, ["loosened MAX_JOBS", "removed MAX_ROWS"]),
        ({"ROWS": 5}, {"JOBS": 5, "FILES": 5}, ["added MAX_FILES", *UNRELATED]),
        ({"ROWS": 5, "FILES": 5}, {"JOBS": 5}, [*UNRELATED, "removed MAX_FILES"]),
    ],
)
def test_a_reason_that_several_entries_share_joins_none(repo, before, after, expected):
    def write(caps):
        source = "".join(f"MAX_{name} = {figure}\n" for name, figure in caps.items())
        entries = {f"MAX_{name}": f"figure = {figure}, {WHY}" for name, figure in caps.items()}
        revision(repo, source, entries)

    write(before)
    repo.commit()
    write(after)
    assert changes(repo) == sorted(expected)
