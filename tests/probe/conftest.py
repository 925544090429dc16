import json
from textwrap import dedent

import pytest


@pytest.fixture
def probe(repo):
    """Probe `app.py` with these tests. Gives each limit's tests, or else its verdict or cause."""

    def run(app, tests, *arguments, path="app.py"):
        repo.write(path, app)
        repo.write("test_app.py", "import pytest\nimport app\n" + dedent(tests))
        result = repo.run("probe", "--format", "json", *arguments)
        assert result.status == 0, result
        return {
            row["address"].partition(":")[2]: " ".join(
                test.partition("::")[2] for test in row["tests"]
            )
            or row["cause"]
            or row["verdict"]
            for row in json.loads(result.out)["limits"]
        }

    return run


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("pytest_limits.probing.runner.HANG_AFTER_S", 2)
