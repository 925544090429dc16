import resource
import subprocess
import sys
from textwrap import dedent

import pytest

from support import kept, resolved

FILES = {
    "config/app.yaml": (
        """
        base: &base {timeout: 30, port: 80}
        web:
          <<: *base
          timeout: 5
          secret: !vault 123456
        jobs: *base
        ---
        kind: Deployment
        metadata: {name: web}
        containers:
          - name: api
            args: [--workers, 4, --max-wait=10s]
            env: [{name: MAX_ROWS, value: 50}]
            resources: {limits: {cpu: 500m}, requests: {cpu: 100m}}
        """,
        {
            "base.timeout = 30", "web.timeout = 5", "jobs.timeout = 30",
            "Deployment.web.containers.api.args.--workers = 4",
            "Deployment.web.containers.api.args.--max-wait = 10s",
            "Deployment.web.containers.api.env.MAX_ROWS = 50",
            "Deployment.web.containers.api.resources.limits.cpu = 500m",
        },
    ),
    "chart/templates/web.yaml": (
        """
        {{- /* A comment. */ -}}
        probe:
          {{- if .Values.slow }}
          periodSeconds: {{ .Values.period | default 20 }}
          {{- else }}
          periodSeconds: 5
          {{- end }}
          retries: {{ if .Values.many }}9{{ else }}3{{ end }}
          labels: {{- toYaml .Values.labels | nindent 4 }}
        """,
        {"probe.periodSeconds = 20", "probe.periodSeconds = 5",
         "probe.retries = 9 if ... else 3"},
    ),
    "config/app.toml": (
        """
        [http]
        max_files = 20
        [[queue]]
        name = "mail"
        retries = 3
        """,
        {"http.max_files = 20", "queue.mail.retries = 3"},
    ),
    "config/app.json": (
        """
        { // Comments are allowed.
          "url": "http://db/?connect_timeout=10&password=1234",
          "upload": {"maxFiles": 20,},
        }
        """,
        {"upload.maxFiles = 20", "url.connect_timeout = 10"},
    ),
    "uwsgi.ini": (
        """
        [uwsgi]
        master
        harakiri = 10 ; seconds
        env = MAX_A=20
        env = MAX_B=30
        """,
        {"uwsgi.harakiri = 10", "uwsgi.env.MAX_A = 20", "uwsgi.env.MAX_B = 30"},
    ),
    ".env.example": ("\nPORT=80\n\nexport MAX_UPLOAD_MB=25 # A comment.\n", {"MAX_UPLOAD_MB = 25"}),
    "deploy/nginx.conf": (
        """
        limit_req_zone $addr zone=login:10m rate=5r/m;
        server {
            listen 80;
            client_max_body_size 16m;
            location /api/ { proxy_read_timeout 120; return 404; }
        }
        """,
        {
            "limit_req_zone.login.rate = 5/min", "limit_req_zone.login.zone = 10m",
            "server.client_max_body_size = 16m", "server.location.api.proxy_read_timeout = 120",
        },
    ),
    "Dockerfile": (
        """
        FROM python:3.13 AS web
        RUN git clone --depth 5 example.com
        ENV MAX_ROWS=50 \\
            PORT=80
        CMD gunicorn app:site -t 120
        """,
        {"web.ENV.MAX_ROWS = 50", "web.CMD.--timeout = 120"},
    ),
    "templates/form.html": (
        """
        <progress max="100"></progress><td width="20">
        <input {% if a > b %}required{% endif %} name="age" min="18" max="120">
        <input name="count" min="0">
        <!-- <input name="old" maxlength="5"> -->
        {{ post.body|truncatechars:80 }} {{ commit.sha|slice:":8" }}
        """,
        {"form/age = min=18, max=120", "template/post.body = first=80"},
    ),
    "web/Name.svelte": (
        """
        <script>const MAX_TAGS = 9;</script>
        <input on:input={() => n > 1} bind:value={title} maxlength={40}>
        """,
        {"MAX_TAGS = 9", "form/title = maxlength=40"},
    ),
}  # fmt: skip


def figures(path, content):
    limits = resolved({path: content}).in_source.values()
    return {f"{each.symbol} = {each.figure}" for limit in limits for each in limit.sites}


@pytest.mark.parametrize("path", FILES)
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.lstrip("\n"),
        lambda text: text.replace("\n", "\r\n"),
    ],
    ids=["plain", "bom", "crlf"],
)
def test_each_format_however_it_is_saved(path, saved):
    text, expected = FILES[path]
    assert figures(path, saved(dedent(text)).encode()) == expected


LINES = {
    "a.yaml": ("timeout: {}", "# {}"),
    "a.toml": ("timeout = {}", "# {}"),
    "a.json": ('{{"timeout": {}}}', "// {}"),
    "a.ini": ("timeout = {}", "; {}"),
    "a.env": ("TIMEOUT={}", "# {}"),
    "nginx.conf": ("send_timeout {};", "# {}"),
    "Dockerfile": ("ENV TIMEOUT={}", "# {}"),
    "a.html": ("<input name=a maxlength={}>", "<!-- {} -->"),
}


@pytest.mark.parametrize("path", LINES)
def test_quotes_and_comments_change_nothing(path):
    line, comment = LINES[path]
    plain = figures(path, line.format(30))
    assert len(plain) == 1
    assert figures(path, comment.format(line.format(9)) + "\n" + line.format('"30"')) == plain


@pytest.mark.parametrize("path", LINES)
def test_a_comment_excludes_the_next_line(path):
    line, comment = LINES[path]
    selection = resolved({path: f"{comment.format('NOT_A_LIMIT: a test')}\n{line.format(30)}"})
    assert (len(selection.in_source), len(selection.excluded)) == (0, 1)


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.yaml", "a: 1\nhunter2: [1\n"), ("a.toml", "a = 1\nb = hunter2"),
        ("a.json", '{"a": 1,\n hunter2}'), ("a.ini", "[a]\n[hunter2"), ("a.env", "A=1\nB='hunter2"),
        ("nginx.conf", "gzip_level 1;\nserver { hunter2 }"),
    ],
)  # fmt: skip
def test_a_broken_file_is_an_error_with_its_line_and_none_of_its_text(repo, path, text):
    repo.adopt("MAX_A = 1")
    repo.write(path, text)
    assert repo.error().startswith((f"error: {path}:2: ", f"error: {path}:3: "))
    assert "hunter2" not in repo.error()


@pytest.mark.parametrize(
    "path",
    [
        "package-lock.json", "locales/de.json", "app/fixtures/a.yaml", ".github/workflows/a.yml",
        "pyproject.toml", "tsconfig.json", ".prettierrc.json", "tests/a.json",
    ],
)  # fmt: skip
def test_what_is_no_configuration_stops_nothing(repo, path):
    repo.write(path, "timeout: [30")
    repo.adopt("MAX_A = 1")
    assert list(repo.entries) == ["a.py:MAX_A"]


def test_init_leaves_a_table_of_data_out_where_one_can_see_it(repo):
    repo.write("models.yaml", "".join(f"m{n}: {{max_tokens: 4096}}\n" for n in range(200)))
    repo.adopt("MAX_A = 1")
    assert repo.data["sweep"]["exclude"] == ["/models.yaml"]


BOMB = "a0: &a0 {timeout: 1}\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 30)
)


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("a.yaml", BOMB, "aliases"),
        ("a.yaml", "[" * 200_000, "levels deep"),
        ("a.json", "[" * 200_000, "levels deep"),
        ("a.toml", "a = " + "[" * 200_000, "levels deep"),
        ("nginx.conf", "server {" * 50_000, "levels deep"),
        ("a.yaml", "a: 1\n" * 500_000, "larger than"),
    ],
    ids=lambda value: value[:12],
)
def test_hard_input_is_refused_quickly_in_little_memory(repo, path, text, cause):
    repo.adopt("MAX_A = 1")
    repo.write(path, text)
    done = subprocess.run(
        [sys.executable, "-m", "pytest_limits", "check"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (400 << 20, 400 << 20)),
        capture_output=True,
        text=True,
        timeout=30,
    )
    assert done.returncode == 2
    assert cause in done.stderr


def test_no_text_but_key_and_figure_gets_out(repo, monkeypatch):
    repo.adopt("MAX_A = 1")
    repo.write("a.yaml", "# hunter2\ndb: {password: hunter2, pin: 987654, timeout: 30} # hunter2\n")
    monkeypatch.setattr("builtins.input", lambda _: "/quit")
    commands = [
        "check",
        "update",
        "review",
        "list --format json",
        "explain a.yaml:2",
        "page",
        "find 30",
    ]
    shown = [repo.run(*each.split()).out for each in commands]
    shown += (each.read_text() for each in (repo.root / ".limits_cache").iterdir())
    assert "timeout = 30" in shown[0]
    assert not [each for each in shown if "hunter2" in each or "987654" in each]


@pytest.mark.parametrize(
    ("path", "line", "old", "new", "direction"),
    [
        ("nginx.conf", "send_timeout {};", "120", "2m", "same"),
        ("nginx.conf", "client_max_body_size {};", "16m", "0", "looser"),
        ("nginx.conf", "limit_req_zone $a rate={};", "5r/s", "50r/s", "looser"),
        ("a.yaml", "timeout: {}", "PT1M30S", "'00:01:30'", "same"),
        ("nginx.conf", "send_timeout {};", "1m", "1M", "looser"),
        ("nginx.conf", "client_max_body_size {};", "16m", "16384K", "same"),
        ("nginx.conf", "client_max_body_size {};", "16m", "900k", "tighter"),
        ("a.yaml", "limits: {{cpu: {}}}", "500m", "0.5", "same"),
        ("a.yaml", "limits: {{memory: {}}}", "1Gi", "1G", "tighter"),
        ("a.yaml", "stop_grace_period: {}", "1m30s", "90s", "same"),
        ("a.yaml", "mem_limit: {}", "1g", "1024mb", "same"),
    ],
)
def test_a_quantity_is_read_as_its_format_reads_it(repo, path, line, old, new, direction):
    repo.adopt(line.format(old), path)
    repo.write(path, line.format(new))
    found = [each["direction"] for each in repo.json("check")["findings"]]
    assert found == ([] if direction == "same" else [direction])


def test_a_components_script_needs_typescript_listed(repo):
    repo.write("A.vue", "<script>const MAX_A = 5</script><input name=a maxlength=9>")
    repo.inventory('[sweep]\nlanguages = ["markup"]')
    assert repo.findings() == ["appeared A.vue", "appeared A.vue:form/a"]
    repo.run("update", "--inherit")
    assert list(repo.entries) == ["A.vue:MAX_A", "A.vue:form/a"]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("Dockerfile", "RUN echo $((1<<20))\nENV MAX_A=5", {"ENV.MAX_A = 5"}),
        ("Dockerfile", "RUN <<END\nENV B=6\nEND\nENV MAX_A=5", {"ENV.MAX_A = 5"}),
        ("Procfile", "worker: celery worker --time-limit 300", {"worker.--time-limit = 300"}),
        ("environment.prod.yaml", "grace: ${GRACE:-30}s", {"grace = 30s"}),
        ("a.yaml", "ttl: {{ mul 60 (.Values.m | default 5) }}", {"ttl = unknown=(60, 5)"}),
        (
            "a.yaml",
            "r: [{path: /a, burst: 5}, {path: /b, burst: 9}]",
            {"r.a.burst = 5", "r.b.burst = 9"},
        ),
        ("a.yaml", "command: sh -c 'a && b --timeout 7'", {"command.--timeout = 7"}),
        (
            "a.yaml",
            "timeout: ${T:30}\nJAVA_OPTS: -Xmx512m",
            {"timeout = 30", "JAVA_OPTS.-Xmx = 512m"},
        ),
        ("a.service", '[S]\nEnvironment="MAX_A=4" "B=2"', {"S.Environment.MAX_A = 4"}),
        ("haproxy.cfg", "defaults\n  timeout client 50s", {"defaults.timeout_client = 50s"}),
        ("a.yaml", "kind: Secret\ndata: {shop: 5544, ttl: 60}", {"Secret.data.ttl = 60"}),
        (
            "A.vue",
            '<script>const MAX_T = 34</script><input name=t :maxlength="MAX_T">',
            {"MAX_T = 34", "form/t = maxlength=MAX_T"},
        ),
        ("a.yaml", "timeout: !!js \"env.WAIT ?? '600'\"", {"timeout = 600"}),
        ("a.yaml", "ttl: 60 * 5\ncron: 5 * * * *", {"ttl = 60 * 5"}),
        ("a.toml", "format = 1\n[limits]\nrows = 5", {"limits.rows = 5"}),
        (
            "a.conf",
            "location /a { send_timeout 5; }\nlocation /a/ { send_timeout 9; }",
            {"location._a.send_timeout = 5", "location._a_.send_timeout = 9"},
        ),
        (
            "a.html",
            '<![x]><input name=a {% if x %}maxlength="50"{% else %}maxlength="10"{% endif %}>',
            {"form/a = maxlength=50", "form/a = maxlength=10"},
        ),
    ],
)
def test_no_figure_is_lost(path, text, expected):
    assert figures(path, text) == expected


@pytest.mark.parametrize(
    "line",
    [
        "DB_PASSWORD_PROD=4815",
        "DB_PASSWORD2=4815",
        "SECRET_KEY_BASE=4815",
        "CMD=db --requirepass 4815 -p4815",
    ],
)
def test_a_secret_that_is_all_digits_is_not_kept(line):
    assert [site.figure for site in kept("a.env", f"{line}\nTOKEN_TTL=60")] == ["60"]
