import builtins

import pytest

SOURCE = """\
MAX_BODY = 4096
def receive():
    if len(body) > 4096:
        raise TooLarge
    send(
        timeout=7,
        retries=3,
    )
"""


@pytest.fixture
def review(repo, monkeypatch):
    repo.adopt(SOURCE)

    def run(*answers, paths=()):
        waiting = list(answers)

        def answer(prompt):
            if not waiting:
                raise KeyboardInterrupt
            given = waiting.pop(0)
            return given() if callable(given) else given

        monkeypatch.setattr(builtins, "input", answer)
        result = repo.run("review", *paths)
        assert (result.status, waiting) == (0, []), result
        return result.out

    return run


def test_one_answer_serves_a_group_and_survives_ctrl_c(repo, review):
    shown = review("", "Bounds memory.", "all")
    assert (
        "[2 of 4] a.py:MAX_BODY = 4096\n>     1 | MAX_BODY = 4096\n      2 | def receive():"
        in shown
    )
    assert repo.entries["a.py:MAX_BODY"] == {"figure": "4096", "why": "Bounds memory."}
    assert repo.entries["a.py:receive/len(body)"] == {
        "figure": "> 4096",
        "stops": "above",
        "same_as": "a.py:MAX_BODY",
    }
    assert "2 answers saved. 2 entries owe a reason." in shown


def test_same_as_an_offered_twin_and_skipping(repo, review):
    review("/same 7", "/same 1", "/quit")
    assert repo.entries["a.py:MAX_BODY"]["inherited"]
    assert repo.entries["a.py:receive/len(body)"]["same_as"] == "a.py:MAX_BODY"


def test_no_limit_in_the_inventory_or_in_a_comment(repo, review):
    review("", "", "/comment a test value", "/not", "a count")
    assert repo.read("a.py") == SOURCE.replace(
        "   timeout", "   # NOT_A_LIMIT: a test value\n        timeout"
    )
    assert repo.data["NOT_A_LIMIT"] == {
        "a.py:receive/send.retries": {"why": "a count", "figure": "3"}
    }
    assert repo.findings() == []


def test_a_comment_that_would_cover_more_is_refused(repo, review):
    repo.replace("a.py", "7,\n        retries", "7, retries")
    repo.replace("a.py", "(\n        timeout", "(timeout")
    before = repo.read("a.py")
    assert "Use /not instead" in review("", "", "/comment x")
    assert repo.read("a.py") == before


@pytest.mark.parametrize("words", ["# Ask the store's owner.", 'advice = "Make it a setting."'])
def test_a_comment_that_would_lose_a_persons_words_is_refused(repo, review, words):
    repo.replace("limits.toml", 'figure = "7"', f'{words}\nfigure = "7"')
    before = repo.read()
    assert "/not keeps them" in review("", "", "/comment a test value")
    assert (repo.read("a.py"), repo.read()) == (SOURCE, before)

    review("", "", "/not a test value")
    assert repo.data["NOT_A_LIMIT"] == {
        "a.py:receive/send.timeout": {"why": "a test value", "figure": "7"}
    }
    assert words in repo.read()


def test_a_stray_key_is_not_taken_for_a_reason(repo, review):
    before = repo.read()
    review("y", "/nope", "/sam 1", "q")
    assert repo.read() == before


def test_an_edit_made_meanwhile_loses_nobodys_words(repo, review):
    def edit_then_answer():
        repo.replace("limits.toml", '"4096"\ninherited = true', '"4096"\nwhy = "Theirs."  # Note.')
        return "Mine."

    review("", edit_then_answer, "")
    assert 'why = "Theirs. Mine."  # Note.' in repo.read()


def test_it_can_be_narrowed_to_a_path(repo, review):
    repo.write("pkg/b.py", "MAX_B = 5")
    repo.run("update")
    assert "MAX_BODY" not in review("Mine.", paths=["pkg"])
    assert repo.findings() == []


def test_what_refuses_a_user_comes_first(review):
    assert "[1 of 4] a.py:receive/len(body)" in review()


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("b.py", "MAX_B = 5  # One screen of rows.  # noqa: E501"),
        ("b.py", "# MAX_B = 4\n# One screen\n# of rows.\nMAX_B = 5"),
        ("b.py", 'MAX_B = 5\n"""One screen of rows."""'),
        ("b.ts", "/**\n * One screen of rows.\n */\nconst MAX_B = 5; // eslint-disable-line"),
    ],
)
def test_the_comment_beside_a_figure_is_taken_with_one_key(repo, review, path, source):
    repo.write(path, source)
    repo.run("update")
    review("y", paths=[path])
    assert repo.entries[f"{path}:MAX_B"]["why"] == "One screen of rows."


@pytest.mark.parametrize(
    ("path", "source", "reason"),
    [
        ("b.py", "MAX_B = 5\n", "its encoding: latin-1"),
        ("b.ts", "// eslint-disable-next-line\nconst MAX_B = 5;\n", "a count"),
        ("b.json", '{"maxB": 5}', "a count"),
    ],
)
def test_a_comment_never_changes_what_a_file_means(repo, review, path, source, reason):
    repo.write(path, source)
    repo.run("update")
    review(f"/comment {reason}", paths=[path])
    assert repo.read(path).endswith(source)
    assert "coding" not in repo.read(path)


def adopt(repo, source):
    (repo.root / "limits.toml").unlink()
    repo.adopt(source)


def test_restating_a_limit_that_has_no_reason_is_owed_in_every_command(repo, review):
    adopt(repo, "MAX_WAIT = 5\ndef f(): time.sleep(5)\n")
    repo.run("set", "a.py:f/time.sleep", "--no-inherited")
    repo.run("set", "a.py:MAX_WAIT", "--same-as", "a.py:f/time.sleep")
    assert repo.findings() == ["unexplained a.py:MAX_WAIT"]
    assert [row["address"] for row in repo.json("list", "--owing")["figures"]] == ["a.py:MAX_WAIT"]
    assert "[1 of 1] a.py:MAX_WAIT" in review("As long as one poll.")
    assert repo.findings() == []


USES = {
    "a limit by itself": "def f(): get(timeout=MAX_WAIT)",
    "harmless by itself": "def f(): print(show(MAX_WAIT))",
    "beside a number": "def f(): get(timeout=MAX_WAIT), get(timeout=7)",
    "beside another use": "MAX_B = 7\ndef f(): get(timeout=MAX_WAIT), get(timeout=MAX_B)",
    "with another constant": "MAX_B = 7\ndef f(): get(timeout=MAX_WAIT + MAX_B)",
    "in a figure of its own": "def f(): get(timeout=3 * MAX_WAIT)",
}


@pytest.mark.parametrize("answer", ["/not", "/comment"])
@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_excluding_a_constant_that_is_read_leaves_the_gate_green(repo, review, use, answer):
    adopt(repo, f"MAX_WAIT = 30\n{use}\n")
    asked = [row["address"] for row in repo.json("list", "--owing")["figures"]]
    skipped = [""] * list(dict.fromkeys(asked)).index("a.py:MAX_WAIT")
    assert "1 answer saved" in review(*skipped, f"{answer} a test value")
    assert repo.findings() == []
    assert "a.py:MAX_WAIT" not in repo.entries
    settled = repo.read()
    assert (repo.run("update").status, repo.read()) == (0, settled)


def test_the_words_of_a_use_outlast_its_constant(repo, review):
    adopt(repo, "MAX_WAIT = 30\ndef f(): get(timeout=MAX_WAIT)\n")
    repo.run("set", "a.py:f/get.timeout", "--advice", "Ask the vendor.")
    assert "excluded a.py:f/get.timeout" in review("/not a test value")
    assert '# advice = "Ask the vendor."' in repo.read()
    assert repo.findings() == []


def test_an_answer_that_would_fail_the_gate_is_not_saved(repo, review):
    adopt(repo, "MAX_A = 30\n")
    repo.write("a.md", "It is <!-- limits:figure a.py:MAX_A -->30<!-- limits:end -->.")
    repo.append('[page]\ndocuments = ["a.md"]\n')
    assert "Not saved: it would fail the gate at a.md" in review("/not a test value")
    assert repo.findings() == []


@pytest.mark.parametrize("encoding", ["latin-1", "cp1252", "utf-8"])
def test_a_comment_is_offered_in_its_files_own_encoding(repo, review, encoding):
    adopt(repo, f"# coding: {encoding}\nMAX_A = 30  # Größe der Anfrage\n".encode(encoding))
    assert "MAX_A = 30  # Größe der Anfrage" in review("y")
    assert repo.entries["a.py:MAX_A"]["why"] == "Größe der Anfrage"


USED = """\
from caps import MAX_LEN
MAX_ALIAS = MAX_LEN
class M(BaseModel):
    name: str = Field(max_length=MAX_LEN)
"""


@pytest.fixture
def used(repo, review):
    repo.write("caps.py", "MAX_LEN = 64\n")
    repo.write("m.py", USED)
    assert repo.run("update", "--inherit").status == 0


def test_a_use_that_is_excluded_with_its_constant_is_excluded_at_that_figure_only(
    repo, review, used
):
    review("/not A width.", paths=["caps.py"])
    assert repo.findings() == []
    repo.write("m.py", USED.replace("= MAX_LEN", "= 7000").replace("=MAX_LEN", "=5000"))
    assert {"appeared m.py:MAX_ALIAS", "appeared m.py:M.name"} <= set(repo.findings())


def test_a_use_that_has_its_own_reason_outlives_its_constant(repo, review, used):
    repo.run("set", "m.py:M.name", "--why", "The column's size.")
    review("/not A width.", paths=["caps.py"])
    assert repo.entries["m.py:M.name"]["why"] == "The column's size."
    assert "caps.py:MAX_LEN" in repo.data["NOT_A_LIMIT"]
    assert repo.findings() == []


def test_an_answer_cannot_trade_a_debt_for_a_broken_marker(repo, review):
    repo.write("b.py", "MAX_NEW = 7\n")
    repo.write("doc.md", "<!-- limits:figure b.py:MAX_NEW --><!-- limits:end -->\n")
    repo.append('[page]\ndocuments = ["doc.md"]\n')
    repo.run("update")
    review("/not A width.", paths=["b.py"])
    assert repo.findings() == ["unexplained b.py:MAX_NEW"]
