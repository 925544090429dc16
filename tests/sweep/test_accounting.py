"""Each file is swept, or is left out by something that the inventory says and `explain` names."""

import pytest

WAIT = "timeout: 30\n"
SCRIPT = "export const MAX_ROWS = 5;\n"
MANIFEST = f"kind: Deployment\n{WAIT}"
SHIPPED = {
    "packages/chat.js/src/a.ts": SCRIPT,
    "web/api.js": f"/** @version 1.0.0 */\n{SCRIPT}",
    "web/logo.js": f"export const logo = '{'A' * 2000}';\n{SCRIPT}",
    "web/app/vendor/page.tsx": SCRIPT,
    "web/app/tests/page.tsx": SCRIPT,
    "web/pages/test/index.tsx": SCRIPT,
    "web/src/vendor/fees.ts": SCRIPT,
    "web/src/dist/plot.ts": SCRIPT,
    "web/vite.config.ts": SCRIPT,
    "latest/a.ts": SCRIPT,
    "speed-test/a.ts": SCRIPT,
    "shop/templates/tests/exam.html": "<input name=a maxlength=9>",
    "shop/tester.py": "MAX_ROWS = 5\ndef test_connection(): ...",
    "build/Dockerfile": "ENV MAX_ROWS=5",
    "dist/web.service": "[Service]\nTimeoutSec=5",
    "services/translation/config.yaml": WAIT,
    "roles/web/vars/environment.yml": WAIT,
    ".infra/web.yaml": WAIT,
    ".github/k8s/web.yaml": WAIT,
    "ci/web.yaml": MANIFEST,
    "crds/operator.yaml": f"kind: CustomResourceDefinition\n---\n{MANIFEST}",
    "crds/web.yaml": f"kind: CustomResourceDefinition\n---\nkind: ConfigMap\n{WAIT}",
    "config/db.json": '{"address": "redis:host", "title": "Inventory", "timeout": 30}',
    "services/translation/app.conf": "send_timeout 30;",
    "web/own.js": f"/** Copyright Acme. @since 1.2.0 */\n{SCRIPT}",
    "shop/latest_rates.py": "MAX_ROWS = 5\ndef test_connection():\n    assert ping()",
    "web/app.js": f"/** Acme v1.2.0. Copyright Acme. @license MIT */\n{SCRIPT}",
    "shop/test_connection.py": "MAX_ROWS = 5\ndef test_connection(url): ...",
    "infra/envs/test/main.tf": "timeout = 30\n",
    "k8s/migrations/01-job.yaml": f"kind: Job\n{WAIT}",
    "services/translations/eu/config.yaml": WAIT,
    "roles/vendor/defaults/main.yml": WAIT,
    ".ebextensions/web.config": WAIT,
    "config/redis-lock.yaml": WAIT,
    "grafana/grafana.ini": "timeout = 30",
    "nginx/sites-available/example.com": "send_timeout 30;",
}
LEFT_OUT = {
    "playwright.config.ts": ("test", SCRIPT),
    "web/src/test/setup.ts": ("test", SCRIPT),
    "latest/tests/helpers.ts": ("test", SCRIPT),
    "shop/browser_tests/login.py": ("test", "import pytest\nMAX_ROWS = 5\ndef test_a(): ..."),
    "features/steps/login.py": ("test", "from behave import given\nMAX_ROWS = 5"),
    "load/script.js": ("test", f"import http from 'k6/http';\n{SCRIPT}"),
    "static/tip.b2a3c241.js": ("generated", "setTimeout(()=>e(n),1500)"),
    "web/static/vendor/a.js": ("vendored", SCRIPT),
    ".github/workflows/deploy.yml": ("tooling", WAIT),
    "environment.yml": ("tooling", f"dependencies: []\n{WAIT}"),
    "web/locales/pt-BR/common.json": ("translation", '{"timeout": "30 seconds"}'),
    "ops/latency.json": ("data", '{"panels": [], "schemaVersion": 1, "maxPoints": 30}'),
    "shop/fixtures/plans.yaml": ("data", WAIT),
}


@pytest.fixture
def adopted(repo):
    repo.write("web/main.ts", "")
    repo.adopt("MAX_A = 5", "shop/__init__.py")
    return repo


@pytest.mark.parametrize("path", SHIPPED)
def test_a_name_alone_leaves_out_nothing_that_ships(adopted, path):
    adopted.write(path, SHIPPED[path])
    assert [finding.partition(":")[0] for finding in adopted.findings()] == [f"appeared {path}"]
    assert adopted.run("explain", path).out.startswith(f"{path} is swept")


@pytest.mark.parametrize("path", LEFT_OUT)
def test_explain_names_the_pattern_that_leaves_a_file_out_and_a_team_can_undo_it(adopted, path):
    kind, content = LEFT_OUT[path]
    adopted.write(path, content)
    assert adopted.findings() == []
    said = adopted.run("explain", path).out
    assert f"under [sweep.exclude_if] {kind} matches it" in said
    assert said.split('"')[1] in adopted.data["sweep"]["exclude_if"][kind]

    head, opening, rest = adopted.read().partition(f"\n{kind} = [")
    patterns, closing, tail = rest.partition("\n]" if rest[0] == "\n" else "]")
    adopted.write(
        "limits.toml", f'{head}{opening}{patterns.rstrip(",")}, "!/{path}"{closing}{tail}'
    )
    assert adopted.run("explain", path).out.startswith(f"{path} is swept")


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("old/a.py", '"old/" under [sweep] exclude matches it'),
        ("main.go", "this tool cannot read Go"),
        ("out/a.py", "git ignores it"),
        ("a.yaml", '"config" is not among the [sweep] languages'),
        ("limits.toml", "it is the inventory"),
    ],
)
def test_explain_gives_any_other_cause(repo, path, cause):
    repo.write(path, "")
    repo.write(".gitignore", "out/")
    repo.write("a.py", "")
    repo.inventory('sweep.exclude = ["old/"]')
    assert cause in repo.run("explain", path).out
    assert cause in repo.error("explain", f"{path}:1")


def test_explain_takes_a_folder(adopted):
    adopted.write("shop/conftest.py", "")
    rows = adopted.json("explain", "shop")["files"]
    assert {row["path"]: row["swept"] for row in rows} == {
        "shop/__init__.py": True, "shop/conftest.py": False,
    }  # fmt: skip


@pytest.mark.parametrize("command", ["list", "list --owing", "check", "find 5", "doctor", "schema"])
def test_the_tools_own_json_fails_no_gate(adopted, command):
    options = [] if command == "schema" else ["--format", "json"]
    adopted.write("rows.json", adopted.run(*command.split(), *options).out)
    before = adopted.read()
    assert adopted.run("update").status == 0
    assert adopted.read() == before


def test_init_counts_what_it_leaves_out_and_what_it_cannot_read(repo):
    for path in ("a.py", "a.go", "b.go", "db/a.sql", "logo.png", "tests/test_a.py"):
        repo.write(path, "")
    said = repo.run("init").out
    assert "Files left out, by kind: test (1)." in said
    assert "Files of source that it cannot read: Go (2), SQL (1)." in said


def test_init_names_a_table_that_it_excludes_and_takes_no_manifest_for_one(repo):
    repo.write("models.yaml", "".join(f"m{n}: {{max_tokens: 9}}\n" for n in range(200)))
    repo.write("prod.yaml", "---\n".join([MANIFEST] * 200))
    assert "Under [sweep] exclude: /models.yaml\n" in repo.run("init").out
