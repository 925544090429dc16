import os

import pytest
from hypothesis import HealthCheck, settings

from pytest_limits.recheck import part
from pytest_limits.recheck import run as recheck

pytest.register_assert_rewrite("support")

from support import Repo  # noqa: E402

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _plain_environment(monkeypatch):
    for name in ("GITHUB_ACTIONS", "GITHUB_STEP_SUMMARY", "PYTEST_ADDOPTS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)


@pytest.fixture
def repo(tmp_path, monkeypatch, capsys):
    root = tmp_path / "repo"
    root.mkdir()
    monkeypatch.chdir(root)
    return Repo(root, capsys)


@pytest.fixture
def committed(repo):
    repo.write("lib/b.py", "MAX_B = 2\n")
    repo.adopt("MAX_A = 1\n")
    repo.commit()
    return repo


@pytest.fixture
def in_parts(monkeypatch):
    """Treats every project as a large one. It lists the addresses of each part that sufficed."""
    monkeypatch.setattr(recheck, "MIN_ENTRIES_TO_GROUP", 0)
    monkeypatch.setattr(part, "MAX_SHARE_OF_SITES", 1)
    parts, check = [], recheck.judge_part_first

    def spy(*arguments):
        verdict = check(*arguments)
        if isinstance(verdict.limits.decisions, part._DecisionsOfAPart):
            parts.append(set(verdict.limits.by_address))
        return verdict

    monkeypatch.setattr(recheck, "judge_part_first", spy)
    return parts
