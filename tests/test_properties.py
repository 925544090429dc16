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
