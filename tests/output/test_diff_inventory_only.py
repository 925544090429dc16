"""What `diff` says of a branch that edits the inventory and leaves the source alone."""

import pytest

INVENTORY = """
    [vocabulary.calls]
    "sdk.run" = ["timeout"]
    [page]
    documents = ["a.md"]
    [limits."a.py:WAIT"]
    figure = 30
    unit = "ms"
    why = "Mine."
    [unswept.queue]
    figure = 5
    unit = "KiB"
    inherited = true
"""


@pytest.fixture
def branch(repo):
    repo.write("a.py", "WAIT = 30")
    repo.write("a.md", "")
    repo.inventory(INVENTORY)
    repo.commit()
    return repo


@pytest.mark.parametrize(
    ("old", "new", "event"),
    [
        ("figure = 5", "figure = 5000", "inherited"),
        ('["a.md"]', "[]", "narrowed"),
        ('["timeout"]', '["colour"]', "narrowed"),
    ],
)
def test_it_weakens_the_gate(branch, old, new, event):
    assert branch.run("diff", "HEAD", "--fail-on", event).status == 0
    branch.replace("limits.toml", old, new)
    assert branch.run("diff", "HEAD", "--fail-on", event).status == 1


@pytest.mark.parametrize(
    ("old", "new", "message"), [('"ms"', '"s"', "30 ms to 30 s"), ("KiB", "MiB", "5 KiB to 5 MiB")]
)
def test_another_unit_is_a_change(branch, old, new, message):
    branch.replace("limits.toml", old, new)
    assert [change["message"] for change in branch.json("diff", "HEAD")["changes"]] == [message]


def test_a_wider_pattern_of_documents_narrows_nothing(branch):
    branch.replace("limits.toml", '"a.md"', '"*.md"')
    assert branch.json("diff", "HEAD")["weakenings"] == []
