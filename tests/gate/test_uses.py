"""A limit is its figure, its uses, its setting and the reason that was written for that value."""

import pytest

CAPS = "MAX_BODY = 1000\nSHORT_WAIT = 2\nLONG_WAIT = 600\nHOUR = 3600\n"
SOURCE = """\
import os
from datetime import timedelta
from caps import HOUR, LONG_WAIT, MAX_BODY, SHORT_WAIT
POOL_SIZE = int(os.getenv("ACME_POOL", "4"))
def send(s, body):
    if len(body) > MAX_BODY: raise TooLarge(f"at most {MAX_BODY}")
    s.post(body, timeout=LONG_WAIT, max_age=timedelta(days=SHORT_WAIT))
    s.get(timeout=30, ttl=2 * HOUR)
"""


@pytest.fixture
def adopted(repo):
    repo.write("caps.py", CAPS)
    repo.write("other.py", "MAX_BODY = 5\n")
    repo.adopt(SOURCE)
    repo.explain()
    return repo


def only_finding(repo):
    [finding] = repo.json("check")["findings"]
    return finding


def test_a_use_has_an_entry_that_owes_nothing(adopted):
    assert adopted.entries["a.py:send/len(body)"] == {
        "figure": "> MAX_BODY",
        "same_as": "caps.py:MAX_BODY",
        "stops": "above",
    }


@pytest.mark.parametrize(
    ("path", "old", "new", "address", "direction"),
    [
        ("a.py", "timeout=LONG_WAIT", "timeout=SHORT_WAIT", "send/s.post.timeout", "tighter"),
        ("a.py", "timeout=LONG_WAIT", "timeout=601", "send/s.post.timeout", "looser"),
        ("a.py", "timeout=LONG_WAIT", "timeout=None", "send/s.post.timeout", None),
        ("a.py", "timeout=30", "timeout=LONG_WAIT", "send/s.get.timeout", "looser"),
        ("a.py", "> MAX_BODY", ">= MAX_BODY", "send/len(body)", "tighter"),
        ("a.py", "days=", "minutes=", "send/s.post.max_age", "tighter"),
        (
            "a.py",
            "POOL_SIZE =",
            "from other import MAX_BODY\nPOOL_SIZE =",
            "send/len(body)",
            "tighter",
        ),
        ("caps.py", "3600", "60", "send/s.get.ttl", "tighter"),
        ("caps.py", "600\nHOUR", "900\nHOUR", "LONG_WAIT", None),
        ("a.py", "ACME_POOL", "ACME_SIZE", "POOL_SIZE", None),
        ("a.py", 'int(os.getenv("ACME_POOL", "4"))', "4", "POOL_SIZE", None),
    ],
)
def test_another_amount_in_force_is_one_finding_and_needs_an_answer(
    adopted, path, old, new, address, direction
):
    adopted.replace(path, old, new)
    finding = only_finding(adopted)
    assert (finding["kind"], finding["direction"]) == ("changed", direction)
    assert finding["address"].endswith(f":{address}")
    assert adopted.run("update").status == 1
    assert adopted.findings() == [f"unexplained {finding['address']}"]
    assert adopted.run("set", finding["address"], "--why", "Now for this.").status == 0


@pytest.mark.parametrize(
    ("old", "new", "finding"),
    [
        ("if len(body) > MAX_BODY: raise", "raise", "vanished a.py:send/len(body)"),
        ("    s.get", "    s.put(body[:MAX_BODY])\n    s.get", "appeared a.py:send/body"),
    ],
)
def test_update_settles_a_use_that_comes_but_not_one_that_goes(adopted, old, new, finding):
    adopted.replace("a.py", old, new)
    assert adopted.findings() == [finding]
    assert adopted.run("update").status == finding.startswith("vanished")
    assert adopted.run("update", "--prune").status == 0


@pytest.mark.parametrize(
    "mention",
    [
        'log.info("at most %d", MAX_BODY)',
        'note = "at most %d" % MAX_BODY',
        'note = "at most {}".format(MAX_BODY)',
        'note = "at most " + str(MAX_BODY)',
        "raise TooLarge(MAX_BODY)",
    ],
)
def test_a_mention_is_no_use(adopted, mention):
    adopted.write("b.py", f"from caps import MAX_BODY\ndef f():\n    {mention}\n")
    assert adopted.findings() == []


@pytest.mark.parametrize("text", ['f"SELECT a FROM b LIMIT {MAX_BODY}"', 'f"/a?n={MAX_BODY}"'])
def test_a_constant_that_takes_effect_in_a_string_is_a_use(adopted, text):
    adopted.write("b.py", f"from caps import MAX_BODY\ndef f():\n    run({text})\n")
    assert [each.split()[0] for each in adopted.findings()] == ["appeared"]


def test_was_keeps_the_first_figure_and_goes_if_that_comes_back(adopted):
    for old, new in (("=30", "=5"), ("=5", "=7")):
        adopted.replace("a.py", old, new)
        adopted.run("update")
    assert adopted.entries["a.py:send/s.get.timeout"]["was"] == "30"
    adopted.replace("a.py", "=7", "=30")
    assert adopted.run("update").status == 0


@pytest.mark.parametrize(("answer", "why"), [("y", "Because."), ("It is faster.", "It is faster.")])
def test_review_confirms_or_replaces_a_reason(adopted, monkeypatch, answer, why):
    adopted.replace("a.py", "=30", "=5")
    adopted.run("update")
    monkeypatch.setattr("builtins.input", lambda prompt: answer)
    assert "It was 30" in adopted.run("review").out
    assert adopted.entries["a.py:send/s.get.timeout"]["why"] == why
    assert adopted.findings() == []


def test_someone_who_edits_the_figure_by_hand_owes_nothing_more(adopted):
    adopted.replace("a.py", "=30", "=5")
    adopted.replace("limits.toml", 'figure = "30"', 'figure = "5"')
    assert adopted.findings() == []


def test_a_setting_that_the_source_does_not_show_is_a_persons_word(adopted):
    keys = ("--control", "operator", "--setting", "ACME_BODY")
    assert adopted.run("set", "caps.py:MAX_BODY", *keys).status == 0
    assert adopted.run("update").status == 0
    assert adopted.entries["caps.py:MAX_BODY"]["setting"] == "ACME_BODY"


def test_a_setting_that_contradicts_the_source_is_a_finding(adopted):
    adopted.replace("limits.toml", 'setting = "ACME_POOL"', 'setting = "ACME_OTHER"')
    assert adopted.findings() == ["changed a.py:POOL_SIZE"]


def test_the_page_shows_where_a_limit_applies(adopted):
    adopted.append('[page]\ncolumns = ["applied_at"]')
    rows = {
        line.split("`")[1]: line for line in adopted.run("page").out.splitlines() if "| [`" in line
    }
    assert "No use was found" in rows["POOL_SIZE"]
    assert "`send`" in rows["LONG_WAIT"]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ("cut(text[:100]), cut(text[:4000])", ["appeared a.py:f/text"]),
        ("cut(text[:100]), cut(text[:100])", ["appeared a.py:f/text"]),
        ("cut(text[:900])", ["appeared a.py:f/text", "stale-exclusion a.py:f/text"]),
    ],
)
def test_an_exclusion_of_an_inline_address_covers_only_its_figure(repo, edit, expected):
    repo.write("a.py", "def f():\n    cut(text[:100])\n")
    repo.inventory('[NOT_A_LIMIT]\n"a.py:f/text" = "a field"  # Mine.\n')
    assert repo.findings() == ["changed a.py:f/text"]
    assert repo.run("update").status == 0
    assert '{ why = "a field", figure = "first=100" }  # Mine.' in repo.read()
    repo.replace("a.py", "cut(text[:100])", edit)
    assert repo.findings() == expected


def test_an_exclusion_may_be_written_as_a_table(repo):
    repo.write("a.py", "def f():\n    cut(text[:100])\n")
    repo.inventory('# Mine.\n[NOT_A_LIMIT."a.py:f/text"]\nwhy = "a field"\nfigure = "first=100"\n')
    repo.replace("a.py", "def f", "def g")
    assert repo.run("update").status == 0
    assert repo.data["NOT_A_LIMIT"] == {"a.py:g/text": {"why": "a field", "figure": "first=100"}}
    assert "# Mine." in repo.read()


@pytest.mark.parametrize(
    ("figure", "content", "expected"),
    [
        ("10", "run --quiet --wait 10", []),
        ("10 seconds", "a = 1; wait 10  # Why.", []),
        ("10", "# wait 10", ["vanished"]),
        ("10", "wait 30  // was: wait 10", ["vanished"]),
        ("10", "/* old:\nwait 10\n*/", ["vanished"]),
        ("10", "<!-- wait 10 -->", ["vanished"]),
        ("20", "wait 10", ["changed"]),
    ],
)
def test_unswept_text_must_be_in_force_and_agree_with_its_figure(repo, figure, content, expected):
    repo.write("a.py", "")
    repo.write("a.vcl", content)
    repo.inventory(
        f'[unswept.a]\nfigure = "{figure}"\npath = "a.vcl"\ncontains = "wait 10"\nwhy = "A."'
    )
    assert [each.split()[0] for each in repo.findings()] == expected


@pytest.mark.parametrize(
    ("path", "before", "after", "is_same"),
    [
        (
            "a.py",
            "TTL = timedelta(days=2).total_seconds()",
            "TTL = timedelta(days=2).seconds",
            False,
        ),
        (
            "a.py",
            "TTL = timedelta(hours=2).total_seconds()",
            "TTL = timedelta(hours=2).seconds",
            True,
        ),
        ("a.ts", "const MAX_A = 2 ** 33", "const MAX_A = 1 << 33", False),
        ("a.ts", "const MAX_A = 2 ** 33", "const MAX_A = 1n << 33n", True),
        ("a.ts", "const MAX_A = 2 ** 20", "const MAX_A = 1 << 20", True),
        ("a.ts", "express.json({ limit: '2mb' })", "express.json({ limit: '2000kb' })", False),
        ("a.ts", "express.json({ limit: '2mb' })", "express.json({ limit: '2048kb' })", True),
        (
            "a.ts",
            "A = z.string().max(9).array().max(4)",
            "A = z.string().max(4).array().max(9)",
            False,
        ),
    ],
)
def test_values_are_compared_as_their_language_reads_them(repo, path, before, after, is_same):
    repo.adopt(before, path)
    repo.write(path, after)
    assert (repo.findings() == []) == is_same


def test_a_harmless_constant_stays_so_beside_the_use_of_a_listed_one(repo):
    repo.adopt("""
        MAX_ROWS = 500
        SHAPE = {"r": 8}
        def f():
            return derive([MAX_ROWS, SHAPE["r"]]), MAX_ROWS in known, SHAPE["r"] in known
    """)
    assert repo.findings() == []
    assert [each for each in repo.entries if "/" not in each] == ["a.py:MAX_ROWS"]


GUARD = "from c import MAX_A\n{}\ndef f(x{}):\n    {}\n    if len(x) > MAX_A: raise E"


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("a.py", GUARD.format("", "", ""), GUARD.format("MAX_A *= 10", "", "")),
        ("a.py", GUARD.format("", "", ""), GUARD.format("", ", MAX_A", "")),
        ("a.py", GUARD.format("", "", ""), GUARD.format("", "", "MAX_A = len(y)")),
        (
            "a.py",
            "class A: t: conlist(constr(max_length=20), max_length=5)",
            "class A: t: conlist(constr(max_length=5), max_length=20)",
        ),
        ("vendor/billing.py", "MAX_B = 5", "MAX_B = 500"),
    ],
)
def test_another_amount_in_force_is_a_finding(repo, path, before, after):
    repo.write("c.py", "MAX_A = 60")
    repo.adopt(before, path)
    repo.write(path, after)
    assert repo.findings()


@pytest.mark.parametrize(
    ("path", "text", "old", "new", "status"),
    [
        (
            "a.py",
            "def f():\n  if age.total_seconds() > 7200: raise E",
            "total_seconds()",
            "days",
            1,
        ),
        (
            "a.conf",
            "server { send_timeout 9; }",
            "send_timeout 9;",
            "location /a { send_timeout 9; }",
            1,
        ),
        ("a.py", "def f():\n  for attempt in range(4): send()", "attempt", "i", 0),
    ],
)
def test_update_asks_only_where_the_amount_may_differ(repo, path, text, old, new, status):
    repo.adopt(text, path)
    repo.explain()
    repo.replace(path, old, new)
    assert repo.run("update").status == status
