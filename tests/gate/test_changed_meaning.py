"""A number that bounds another kind of thing is another limit, and takes over no reason."""

import pytest


@pytest.mark.parametrize(
    ("old", "new"),
    [("timeout", "max_retries"), ("max_retries", "timeout"), ("timeout", "max_bytes")],
)
def test_a_time_does_not_move_to_a_count_in_the_same_call(repo, old, new):
    repo.adopt(f"def f(s):\n    s.get(u, {old}=30)\n")
    repo.explain()
    repo.replace("a.py", old, new)
    assert sorted(repo.findings()) == [
        f"appeared a.py:f/s.get.{new}",
        f"vanished a.py:f/s.get.{old}",
    ]
    assert repo.run("update").status == 1
    assert repo.entries[f"a.py:f/s.get.{new}"]["why"] == ""
