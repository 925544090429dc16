"""An edit to configuration that changes no limit keeps each reason, and asks for none."""

import pytest

SERVER = "server {{\n  listen {};\n  server_name a.org;\n  root /srv;\n  {}\n}}\n"
SIZE = "client_max_body_size 20m;"
REDIRECT = "server {{\n  listen 80;\n  return 301 /;\n  {}\n}}\n"
TASK = "- name: {}\n  wait_for:\n    {}\n"
ANCHORED = "x-base: &base\n  timeout: 30\nweb:\n  <<: *base\n"


def edited(repo, path, before, after, with_git):
    repo.adopt(before, path)
    repo.explain()
    if with_git:
        repo.commit()
    repo.write(path, after)
    return repo.run("update").status


@pytest.mark.parametrize("with_git", [True, False])
@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("a.conf", SERVER.format(443, SIZE), SERVER.format(443, SIZE) + REDIRECT.format("")),
        ("a.conf", SERVER.format(443, SIZE) + REDIRECT.format(""), SERVER.format(443, SIZE)),
        ("Dockerfile", "FROM a\nENV MAX_A=5", "FROM a AS web\nENV MAX_A=5"),
        ("Dockerfile", "FROM a AS web\nENV MAX_A=5", "FROM a AS runtime\nENV MAX_A=5"),
        ("a.yml", TASK.format("Wait", "timeout: 30"), TASK.format("Wait for it", "timeout: 30")),
        ("a.yml", "web:\n  timeout: 30\n", ANCHORED),
        ("a.yml", ANCHORED, f"{ANCHORED}worker:\n  <<: *base\n"),
    ],
)
def test_the_reason_is_carried(repo, path, before, after, with_git):
    assert edited(repo, path, before, after, with_git) == 0
    assert "Because." in repo.read()
    assert repo.findings() == []


@pytest.mark.parametrize(
    ("path", "before", "after"),
    [
        ("a.conf", SERVER.format(443, SIZE), SERVER.format(443, "") + REDIRECT.format(SIZE)),
        ("a.conf", SERVER.format(443, SIZE), SERVER.format(443, f"location /a {{ {SIZE} }}")),
        (
            "Dockerfile",
            "FROM a AS build\nRUN make\nFROM b\nENV MAX_A=5\nCMD a",
            "FROM a AS build\nENV MAX_A=5\nRUN make\nFROM b\nCMD a",
        ),
        (
            "a.yml",
            TASK.format("Wait", "timeout: 30") + TASK.format("Poll", "state: up"),
            TASK.format("Wait", "state: up") + TASK.format("Poll", "timeout: 30"),
        ),
        ("a.yml", "- {path: /upload, timeout: 30}", "- {path: /login, timeout: 30}"),
        ("a.yml", "web:\n  timeout: 30\n", "web:\n  timeout: 30\nworker:\n  timeout: 30\n"),
    ],
)
def test_a_figure_that_now_bounds_something_else_needs_a_person(repo, path, before, after):
    assert edited(repo, path, before, after, with_git=True) == 1
