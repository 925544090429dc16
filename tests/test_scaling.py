"""Time stays linear. Each bound is many times what it takes, and far below the square."""

import time


def test_many_figures_changed_at_one_address(repo):
    def calls(start):
        return "def f():\n" + "".join(f"    get(timeout={start + n})\n" for n in range(2000))

    repo.adopt(calls(10))
    repo.write("a.py", calls(10_000))
    started = time.process_time()
    assert repo.findings() == ["changed a.py:f/get.timeout"]
    repo.run("update")
    assert time.process_time() - started < 10


def test_many_wildcards_with_no_path(repo):
    repo.write("a.py", "".join(f"MAX_{n}_ROWS = 5\n" for n in range(5000)))
    repo.inventory("[NOT_A_LIMIT]\n" + "".join(f'"MAX_{n}_*" = "a test"\n' for n in range(5000)))
    started = time.process_time()
    assert repo.findings() == []
    assert time.process_time() - started < 10
