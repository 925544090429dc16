"""After a clean run, `check` still sees a change that touches no swept file."""


def assert_turned_red(repo):
    cached = repo.run("check")
    assert cached.status == 1
    assert cached == repo.run("check", "--no-cache")


def test_it_sees_that_an_excluded_file_is_gone(repo):
    repo.write("scripts/once.py", "MAX_B = 2")
    repo.write("a.py", "MAX_A = 1")
    repo.run("init", "--exclude", "/scripts/once.py")
    assert repo.run("check").status == 0
    (repo.root / "scripts/once.py").unlink()
    assert_turned_red(repo)


def test_it_sees_a_test_in_an_unlisted_language_turn_into_source(repo):
    repo.write("test_speed.py", "def test_speed(): get(timeout=5)")
    repo.adopt("timeout: 30", "a.yaml")
    assert "python" not in repo.data["sweep"]["languages"]
    assert repo.run("check").status == 0
    repo.write("test_speed.py", "def measure(): get(timeout=5)")
    assert_turned_red(repo)
