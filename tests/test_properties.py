import re
import shutil

from hypothesis import given, settings
from hypothesis import strategies as st

from programs import programs

quick = settings(max_examples=30)


def adopt(repo, source):
    for each in repo.root.iterdir():
        shutil.rmtree(each) if each.is_dir() else each.unlink()
    repo.adopt(source)


def annotate(repo):
    """Give each entry a comment and a reason of its own, and return them."""
    numbers = iter(range(1000))
    text = re.sub(r"(?m)^\[limits", lambda _: f"# comment {next(numbers)}.\n[limits", repo.read())
    text = re.sub("inherited = true", lambda _: f'why = "reason {next(numbers)}."', text)
    repo.write("limits.toml", text)
    return re.findall(r"(?:comment|reason) \d+\.", text)


@quick
@given(programs())
def test_init_then_check_is_clean(repo, source):
    adopt(repo, source)
    assert repo.findings() == []


@quick
@given(programs(), programs(), st.sampled_from([(), ("--prune",), ("--inherit",)]))
def test_update_twice_equals_once(repo, before, after, options):
    adopt(repo, before)
    annotate(repo)
    repo.write("a.py", after)
    assert repo.run("update", *options).status in (0, 1)
    once = repo.read()
    repo.run("update", *options)
    assert repo.read() == once


@quick
@given(programs(), programs())
def test_update_keeps_every_comment_and_reason(repo, before, after):
    adopt(repo, before)
    words = annotate(repo)
    repo.write("a.py", after)
    repo.run("update")
    assert [each for each in words if each not in repo.read()] == []
    assert {each.split()[0] for each in repo.findings()} <= {"vanished", "unexplained"}


@quick
@given(programs(), st.data())
def test_changing_any_figure_is_reported(repo, source, data):
    adopt(repo, source)
    number = data.draw(st.sampled_from(list(re.finditer(r"\b(100|250|4000)\b", source))))
    repo.write("a.py", f"{source[: number.start()]}{int(number[0]) + 1}{source[number.end() :]}")
    assert [each.split()[0] for each in repo.findings()] == ["changed"]


@quick
@given(programs(), programs())
def test_cached_and_uncached_runs_agree(repo, before, after):
    adopt(repo, before)
    repo.write("a.py", after)
    repo.write("b.py", before)
    assert repo.run("check") == repo.run("check") == repo.run("check", "--no-cache")


# Each version of one file changes what another file's sites are linked to, or what is compared.
VERSIONS = {
    "caps.py": ["SIZE = 80", "SIZE = 90", "\n\nSIZE = 80", "from other import SIZE", "SIZE = 'a'"],
    "other.py": ["SIZE = 7", "SIZE = 7  # NOT_A_LIMIT: a test", "SIZE = 7\n# NOT_A_LIMIT: a test"],
    "tools.py": ["def cut(text, width): ...", "def cut(text, max_chars): ...", ""],
    "use.py": [
        "from caps import SIZE\nfrom tools import cut\ndef f(): cut(a, 65), a[:SIZE]",
        "from caps import SIZE\nfrom tools import cut\ndef f(): cut(a, 65), print(SIZE)",
    ],
    "test_a.py": ["def test_a(): get(timeout=5)", "def helper(): get(timeout=5)"],
    "a.md": ["", "A <!-- limits:figure caps.py:SIZE -->1<!-- limits:end -->"],
    "guide.md": ["", "`MAX_A` defaults to 1.", "`MAX_A` defaults to 4."],
    "tables.py": ["", "class Shelf(Base):\n    title = Column(String(60))"],
    "schemas.py": [
        "from pydantic import BaseModel\nclass In(BaseModel):\n    title: int",
        "from pydantic import BaseModel\nclass In(BaseModel):\n    title: str",
    ],
    "views.py": [
        "from schemas import In\nfrom tables import Shelf\ndef f(a: In): Shelf(title=a.title)",
        "from schemas import In\nfrom tables import Shelf\ndef f(a: In): Shelf(title=a)",
        "",
    ],
    "proxy.vcl": ["wait 30", "wait 60"],
}
EDITS = st.sampled_from([(path, text) for path in VERSIONS for text in VERSIONS[path]])


@quick
@given(st.lists(st.tuples(EDITS, st.booleans()), min_size=3, max_size=8))
def test_no_shortcut_changes_a_verdict(repo, edits):
    adopt(repo, "MAX_A = 1")
    for path, texts in VERSIONS.items():
        repo.write(path, texts[0])
    repo.append("""
        [page]
        documents = ["a.md"]
        [unswept.proxy]
        figure = 30
        path = "proxy.vcl"
        contains = "wait 30"
        why = "Because."
    """)
    repo.run("update", "--inherit")
    assert repo.run("check").status == 0
    for (path, text), is_adopted in edits:
        repo.write(path, text)
        assert repo.run("check") == repo.run("check", "--no-cache")
        if is_adopted:
            repo.run("update", "--inherit", "--prune")
            assert repo.run("check") == repo.run("check", "--no-cache")
