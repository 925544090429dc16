"""Which edits inside a function leave a limit the same one, and where its reason then goes."""

import pytest

from support import in_function

GET = "a.py:f/get.timeout"


def edit(repo, before, after, head="", new_head=None):
    repo.adopt(head + in_function(before))
    repo.explain()
    repo.write("a.py", (head if new_head is None else new_head) + in_function(after))


def kinds(repo):
    return sorted(finding.split()[0] for finding in repo.findings())


def reasons(repo):
    return {address: entry["why"] for address, entry in repo.entries.items() if "why" in entry}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("get(timeout=30)", "get(request_timeout=30)"),
        ("get(timeout=30)", "client.fetch(timeout=30)"),
        ("asyncio.Semaphore(value=8)", "Semaphore(8)"),
        ("Semaphore(8)", "asyncio.Semaphore(value=8)"),
        ("asyncio.Semaphore(8)", "Semaphore(value=8)"),
        ("max_rows = 30", "row_limit = 30"),
        ("timeout = 30", "max_wait = 30"),
        ("send(text[:200])", "send(body[:200])"),
        ("if len(text) > 200: raise E", "if len(body) > 200: raise E"),
        ("if seconds > 7200: raise TimeoutError", "if elapsed > 7200: raise TimeoutError"),
    ],
)
def test_the_same_amount_under_a_related_subject_has_moved(repo, before, after):
    edit(repo, before, after)
    assert kinds(repo) == ["moved"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("get(timeout=30)", "connect(deadline=30)"),
        ("get(timeout=30)", "get(read_timeout=31)"),
        ("send(text[:200])", "send(body[-200:])"),
        ("if len(text) > 200: raise E", "if len(body) < 200: raise E"),
        ("if len(text) > 200: raise E", "if len(body) >= 200: raise E"),
        ("rows = Field(le=200)", "jobs = Field(le=200)"),
        ('timeout = int(os.getenv("A", "30"))', 'max_wait = int(os.getenv("B", "30"))'),
        *(
            ("get(timeout=30)", f"get(max_{amount}=30)")
            for amount in ("size", "tokens", "attempts", "threads")
        ),
        *(
            ("if age > 7200: raise TimeoutError", f"if age.{part} > 7200: raise TimeoutError")
            for part in ("days", "seconds", "microseconds")
        ),
    ],
)
def test_one_that_bounds_something_else_takes_no_reason(repo, before, after):
    edit(repo, before, after)
    assert kinds(repo) == ["appeared", "vanished"]


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("get(timeout=30)", "put(timeout=30), post(timeout=30)", ["appeared", "moved"]),
        ("get(timeout=30), put(timeout=30)", "post(timeout=30)", ["moved", "vanished"]),
        ("get(timeout=30)", "get(timeout=5), put(timeout=30)", ["appeared", "changed"]),
        ("get(timeout=30), put(timeout=5)", "put(timeout=30)", ["changed", "vanished"]),
    ],
)
def test_a_figure_moves_once_and_never_from_or_to_a_changed_one(repo, before, after, expected):
    edit(repo, before, after)
    assert kinds(repo) == expected


@pytest.mark.parametrize(("path", "function"), [("a.py", "g"), ("b.py", "f")])
def test_a_related_subject_in_another_function_is_no_move(repo, path, function):
    repo.adopt("def f(): get(timeout=30)")
    repo.write("a.py", "")
    repo.write(path, f"def {function}(): put(timeout=30)")
    assert kinds(repo) == ["appeared", "vanished"]


@pytest.mark.parametrize(("old", "new"), [("30", "WAIT"), ("WAIT", "30"), ("60", "2 * WAIT")])
def test_the_same_amount_in_other_words_is_a_move_in_place(repo, old, new):
    edit(repo, f"get(timeout={old})", f"get(timeout={new})", "WAIT = 30\n")
    [finding] = repo.json("check")["findings"]
    expected = {
        "kind": "moved",
        "address": GET,
        "line": 3,
        "old": old,
        "new": new,
        "message": f"{old} is now written {new}, which is the same amount.",
        "remedy": "Run `pytest-limits update`. The reason moves with it.",
    }
    assert finding.items() >= expected.items()
    assert repo.run("update").status == 0


def test_a_figure_that_is_rewritten_does_not_hide_a_second_one(repo):
    edit(repo, "get(timeout=30)", "get(timeout=WAIT), get(timeout=WAIT)", "WAIT = 30\n")
    assert kinds(repo) == ["changed", "moved"]


@pytest.mark.parametrize(
    ("before", "constant", "after"),
    [
        ("get(timeout=30)", "WAIT = 30", "get(timeout=WAIT)"),
        ("get(timeout=(3, 30))", "WAIT = (3, 30)", "get(timeout=WAIT)"),
    ],
)
def test_an_extracted_constant_takes_the_reason_and_leaves_a_bare_use(
    repo, before, constant, after
):
    edit(repo, before, after, new_head=f"{constant}\n")
    assert repo.run("update").status == 0
    assert reasons(repo) == {"a.py:WAIT": "Because."}


def test_an_extracted_constant_may_itself_read_another(repo):
    base = "WAIT = 30\n"
    edit(
        repo,
        "get(timeout=2 * WAIT)",
        "get(timeout=LONG_WAIT)",
        base,
        f"{base}LONG_WAIT = 2 * WAIT\n",
    )
    assert repo.findings() == ["moved a.py:LONG_WAIT"]


def test_an_extracted_constant_takes_the_reason_though_the_receiver_is_renamed_too(repo):
    edit(repo, "get(timeout=30)", "client.get(timeout=WAIT)", new_head="WAIT = 30\n")
    assert repo.run("update").status == 0
    assert reasons(repo)["a.py:WAIT"] == "Because."


def test_a_constant_extracted_into_another_file_takes_the_reason_unasked(repo):
    edit(repo, "get(timeout=30)", "get(timeout=Http.WAIT)", new_head="from b import Http\n")
    repo.write("b.py", "class Http:\n    WAIT = 30")
    assert repo.findings() == ["moved b.py:Http.WAIT"]
    assert repo.run("update").status == 0
    assert reasons(repo) == {"b.py:Http.WAIT": "Because."}


def test_a_constant_that_is_only_a_factor_of_the_old_figure_owes_its_own_reason(repo):
    edit(repo, "get(timeout=60)", "get(timeout=2 * WAIT)", new_head="WAIT = 30\n")
    assert repo.findings() == ["appeared a.py:WAIT", f"moved {GET}"]


def test_a_constant_that_is_no_limit_takes_no_reason(repo):
    unit = "MINUTE = 60  # NOT_A_LIMIT: a unit\n"
    edit(repo, "get(timeout=60)", "get(timeout=MINUTE)", new_head=unit)
    assert repo.run("update").status == 0
    assert reasons(repo) == {GET: "Because."}


@pytest.mark.parametrize("name", ["WAIT", "PATIENCE"])
def test_a_constant_that_had_an_entry_keeps_only_its_own_reason(repo, name):
    repo.adopt("WAIT = 30\n" + in_function("put(timeout=WAIT), get(timeout=30)"))
    repo.explain()
    repo.run("set", GET, "--why", "Inline.")
    repo.replace("a.py", "timeout=30", "timeout=WAIT")
    repo.replace("a.py", "WAIT", name)
    assert repo.run("update").status == 0
    assert reasons(repo) == {f"a.py:{name}": "Because.", GET: "Inline."}


def test_a_constant_extracted_from_two_places_takes_both_reasons(repo):
    before, after = "get(timeout=30), put(timeout=30)", "get(timeout=WAIT), put(timeout=WAIT)"
    edit(repo, before, after, new_head="WAIT = 30\n")
    moves = [(row["moved_from"], row["address"]) for row in repo.json("check")["findings"]]
    assert moves == [(GET, "a.py:WAIT"), ("a.py:f/put.timeout", "a.py:WAIT")]


@pytest.mark.parametrize("callee", ["get", "client.get"])
def test_an_inlined_constant_hands_its_reason_to_the_place_that_used_it(repo, callee):
    edit(repo, "get(timeout=WAIT)", f"{callee}(timeout=30)", "WAIT = 30\n", "")
    assert repo.run("update").status == 0
    assert reasons(repo) == {f"a.py:f/{callee}.timeout": "Because."}


def test_an_inlined_constant_is_one_finding(repo):
    edit(repo, "get(timeout=WAIT)", "get(timeout=30)", "WAIT = 30\n", "")
    [finding] = repo.json("check")["findings"]
    assert finding["message"] == "30 has moved here from a.py:WAIT."


def test_inlining_a_constant_that_is_no_limit_moves_nothing_else(repo):
    edit(repo, "get(timeout=MINUTE)", "get(timeout=60)", "MINUTE = 60  # NOT_A_LIMIT: a unit\n", "")
    [finding] = repo.json("check")["findings"]
    assert finding["message"] == "MINUTE is now written 60, which is the same amount."


CAPS = "MAX_ROWS = 50\nMAX_ITEMS = 900\n"
ROWS = "if len(rows) > MAX_ROWS: raise E"


@pytest.mark.parametrize(
    ("before", "after", "replaced"),
    [
        (ROWS, "if len(items) > MAX_ITEMS: raise E", "> MAX_ROWS"),
        ("if len(rows) > 70: raise E", "if len(items) > MAX_ITEMS: raise E", "> 70"),
        ("get(limit=MAX_ROWS)", "put(limit=MAX_ITEMS)", "MAX_ROWS"),
        ("get(limit=MAX_ROWS)", "get(max_pages=MAX_ITEMS)", None),
        (ROWS, "send(items[:MAX_ITEMS])", None),
        (ROWS, "def g():\n    if len(items) > MAX_ITEMS: raise E", None),
    ],
)
def test_a_use_that_stands_where_another_amount_stood_must_be_confirmed(
    repo, before, after, replaced
):
    edit(repo, before, after, CAPS)
    repo.run("update", "--prune")
    [use] = (entry for entry in repo.entries.values() if "same_as" in entry)
    assert use.get("was") == replaced


@pytest.mark.parametrize(
    ("new_head", "figure", "is_told"),
    [
        (CAPS, "MAX_ITEMS", True),
        (CAPS, "2 * MAX_ITEMS", False),
        (CAPS + "MAX_NEW = 70\n", "MAX_NEW", False),
    ],
)
def test_only_the_use_of_a_listed_constant_is_said_to_replace_another(
    repo, new_head, figure, is_told
):
    edit(repo, ROWS, f"if len(items) > {figure}: raise E", CAPS, new_head)
    told = "It replaces a.py:f/len(rows). If that is meant, run `pytest-limits update` and confirm"
    assert (told in repo.run("check").out) == is_told


@pytest.mark.parametrize(
    ("before", "after", "is_free"),
    [
        ("pool(max_size=30)", "pool(min_size=30)", False),
        ("pool(max_size=30)", "pool(min_size=POOL_SIZE)", False),
        ("pool(max_retries=3)", "pool(max_workers=3)", False),
        ("get(connect_timeout=30)", "get(read_timeout=30)", False),
        ("max_retries = 30", "if len(files) > 30: raise TooMany", False),
        ("get(limit=30)", "get(max_chars=30)", True),
        ("max_rows = 30", "if len(files) > 30: raise TooMany", True),
        ("if job.retries > 5: raise TooMany", "if job.attempts > 5: raise TooMany", True),
    ],
)
def test_a_reason_does_not_pass_to_a_name_that_says_the_opposite(repo, before, after, is_free):
    edit(repo, before, after, new_head="POOL_SIZE = 30\n" if "POOL_SIZE" in after else "")
    assert (repo.run("update").status == 0) == is_free


def test_a_constant_can_be_renamed_together_with_what_it_bounds(repo):
    guard = "if len({}) > {}: raise TooMany"
    before, after = guard.format("rows", "MAX_ROWS"), guard.format("items", "MAX_ITEMS")
    edit(repo, before, after, "MAX_ROWS = 10\n", "MAX_ITEMS = 10\n")
    assert repo.run("update").status == 0
    assert reasons(repo) == {"a.py:MAX_ITEMS": "Because."}


def test_a_renamed_keyword_is_followed_past_a_neighbour_of_the_same_amount(repo):
    calls = "send(done=0, max_progress=100)\nsend(done=100, max_progress=100)"
    edit(repo, calls, calls.replace("max_progress", "progress_max"))
    assert repo.run("update").status == 0
    assert reasons(repo) == {"a.py:f/send.progress_max": "Because."}


def test_a_new_constant_does_not_share_the_reason_of_one_that_has_changed(repo):
    edit(
        repo, "get(timeout=WAIT)", "get(timeout=MAX_WAIT)", "WAIT = 5\n", "WAIT = 9\nMAX_WAIT = 5\n"
    )
    repo.run("update")
    assert repo.entries["a.py:MAX_WAIT"] == {"figure": "5", "why": ""}
