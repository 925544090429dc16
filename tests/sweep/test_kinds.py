"""What init leaves out goes by what a file is, for files that come later too."""

import pytest

LIMIT = "MAX_ROWS = 5\n"
SCRIPT = "const MAX_ROWS = 5;\n"
SHIPPED = [
    {"app/vendor/__init__.py": "", "app/vendor/fees.py": LIMIT},
    {"app/third_party/pay.py": f"# Copyright us.\nfrom app.core import x\n{LIMIT}"},
    {"vendor/fees.py": f"import app\n{LIMIT}"},
    {"docs/__init__.py": "", "docs/render.py": LIMIT},
    {"docs/models.py": LIMIT},
    {"app/migrations/runner.py": LIMIT},
    {"app/ab_test.py": LIMIT},
    {"app/tests/grading.py": LIMIT},
    {"web/menu.js": f"/*! Licensed under MIT */\n{SCRIPT}"},
    {"web/openapi.spec.ts": SCRIPT},
]
LEFT_OUT = [
    {"tests/factories.py": LIMIT},
    {"app/tests/helpers.py": LIMIT, "app/tests/test_a.py": "def test_a(): ..."},
    {"app/b_test.py": f"{LIMIT}def test_b(): ..."},
    {"app/migrations/0002_more.py": LIMIT},
    {"app/migrations/env.py": f"from alembic import context\n{LIMIT}"},
    {"app/_vendor/six.py": LIMIT},
    {"app/vendor/six.py": LIMIT, "app/vendor/LICENSE": ""},
    {"docs/conf.py": LIMIT},
    {"web/lib.js": f"/*! Widget v3.7.1 | MIT */\n{SCRIPT}"},
    {"web/a.test.ts": f"{SCRIPT}it('works', () => {{}});"},
]


@pytest.fixture
def adopted(repo):
    repo.write("web/main.ts", "")
    repo.adopt("", "app/__init__.py")
    return repo


@pytest.mark.parametrize("files", SHIPPED + LEFT_OUT, ids=lambda files: next(iter(files)))
def test_only_shipped_code_is_swept(adopted, files):
    for path, content in files.items():
        adopted.write(path, content)
    assert len(adopted.findings()) == (files in SHIPPED)


def test_a_language_that_is_not_listed_is_a_finding_until_it_is(repo):
    repo.adopt(LIMIT)
    repo.write("a.ts", SCRIPT)
    assert repo.findings() == ["appeared a.ts"]
    repo.run("update")
    assert repo.findings() == ["unexplained a.ts:MAX_ROWS"]


def test_an_anchored_exclude_that_matches_nothing_is_dropped(repo):
    repo.write("a.py", "")
    repo.inventory('[sweep]\nexclude = [\n  "/old/",  # Mine.\n  "any/",\n]\n')
    assert repo.findings() == ["stale-exclusion /old/"]
    assert repo.run("update").status == 0
    assert repo.data["sweep"]["exclude"] == ["any/"]
    assert "# Mine." in repo.read()


def test_format_1_is_told_once_how_to_upgrade(repo):
    repo.write("a.py", "MAX_ROWS = 5\ndef f(): a[:MAX_ROWS], b[:MAX_ROWS]")
    repo.write("limits.toml", 'format = 1\n[limits."a.py:MAX_ROWS"]\nfigure = "5"\nwhy = "A."\n')
    assert repo.run("check").out.count("update --inherit") == 1
    assert repo.run("update", "--inherit").status == 0
