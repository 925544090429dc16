"""Odd spellings, values inside texts, and the dialects that no parser here is for."""

import pytest

from support import resolved


def limits(path, text):
    return [f"{site.symbol} = {site.figure}" for site in resolved({path: text}).chosen]


@pytest.mark.parametrize(
    ("written", "figure"),
    [
        (".5", ".5"),
        ("0x4000", "0x4000"),
        ("1min 30s", "1min30s"),
        ("+5", "5"),
        ("P30D", "30d"),
        ("${A:-${B:-30}}", "30"),
        ('"{{ wait | d(30) }}s"', "30s"),
        ("{{ default 30 .a }}", "30"),
        ("<%= ENV.fetch('WAIT', 30) %>", "30"),
        ("${oc.env:WAIT,30}", "unknown=(30,)"),
        ("{{ ternary 300 30 .big }}", "unknown=(300, 30)"),
        ("6 months", "unknown=(6 * months,)"),
        ("32mb 8mb 60", "unknown=(32mb, 8mb, 60)"),
        ("1,000", "unknown=(1, 000)"),
        ("{% if n > 4 %}60{% else %}30{% endif %}", "unknown=(4, 60, 30)"),
    ],
)
def test_a_value_under_a_limits_key_is_worked_out_or_else_guarded_by_its_numbers(written, figure):
    assert limits("a.yaml", f"timeout: {written}") == [f"timeout = {figure}"]


def test_such_a_figure_reads_unknown_and_has_no_direction(repo):
    repo.adopt("timeout: {{ ternary 300 30 .big }}", "a.yaml")
    assert [row["reading"] for row in repo.json("list")["figures"]] == ["unknown"]
    repo.replace("a.yaml", "300", "900")
    [finding] = repo.json("check")["findings"]
    assert (finding["kind"], finding["direction"]) == ("changed", None)


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.yaml", "literals: [MAX_MB=10]", "literals.MAX_MB = 10"),
        ("a.yaml", "vars: [{key: MAX_MB, value: 10}]", "vars.MAX_MB = 10"),
        ("a.yaml", "sysctl: {name: fs.file-max, value: 10}", "sysctl.fs.file-max = 10"),
        ("a.json", '[{"ParameterKey": "MaxSize", "ParameterValue": "10"}]', "MaxSize = 10"),
        ("a.yaml", "wait_for: port=80 timeout=10", "wait_for.timeout = 10"),
        ("a.yaml", "shell: fetch --max-time 10 a", "shell.--max-time = 10"),
        ("a.yaml", "dsn: Server=a;Connect Timeout=10", "dsn.Connect_Timeout = 10"),
        ("a.yaml", "JAVA: -Dhttp.timeout=10 -Dport=80", "JAVA.http.timeout = 10"),
        ("a.yaml", "config: |\n  db:\n    port: 80\n    timeout: 10\n", "config.db.timeout = 10"),
        (
            "a.yaml",
            "block: |\n  location /a {\n    send_timeout 10;\n  }\n",
            "block.location.a.send_timeout = 10",
        ),
        ("a.yaml", "snippet: 'send_timeout 10;'", "snippet.send_timeout = 10"),
        ("a.yaml", "{% set max_rows = 10 %}\na: b", "max_rows = 10"),
        ("a.conf", '[p]\nenvironment=LANG="C",MAX_MB="10"', "p.environment.MAX_MB = 10"),
        ("a.yaml", "{{- $wait := .wait | default 10 }}\na: b", "wait = unknown=(10,)"),
        ("a.yaml", "a: |\n  - op: add\n    path: /b/ttl\n    value: 10\n", "a.b.ttl = 10"),
        ("a.yaml", "conn: Server=a;Max Pool Size=10", "conn.Max_Pool_Size = 10"),
        ("a.conf", "akka { timeout = 10 seconds }", "akka.timeout = 10 seconds"),
        ("a.conf", "* soft nofile 10", "nofile = 10"),
        ("a.conf", "map $plan $rate_limit { free 10; }", "map.rate_limit = 10"),
        ("a.sh", "uv run serve -timeout 10", "serve.-timeout = 10"),
        ("a.sh", "redis-cli config set maxmemory 10mb", "redis-cli.maxmemory = 10mb"),
        ("a.sh", "find /tmp -mtime +10 -delete", "find.-mtime = 10"),
        ("Procfile", "web: MAX_MB=10 serve", "web.MAX_MB = 10"),
        ("Dockerfile", "RUN echo 'post_max_size = 10M' > a.ini", "RUN.post_max_size = 10M"),
    ],
)
def test_a_limit_that_has_a_name_is_read_wherever_it_stands(path, text, expected):
    assert limits(path, text) == [expected]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.conf", "server {\n  timeout = 30s\n  hosts = [\n    a\n  ]\n}", "server.timeout = 30s"),
        (
            "a.conf",
            "<VirtualHost *:80>\n  LimitRequestBody 30\n</VirtualHost>",
            "VirtualHost.80.LimitRequestBody = 30",
        ),
        (
            "a.cfg",
            "backend web\n  server a 10.0.0.1:80 maxconn 30",
            "backend.web.server.maxconn = 30",
        ),
        ("a.properties", "db.pool.timeout: 30", "db.pool.timeout = 30"),
        ("a.yaml", 'on: {{ if .a }}"y"{{ else }}"n"{{ end }}\ntimeout: 30', "timeout = 30"),
        ("a.yaml", "# From {{\ntimeout: 30\n# to }}", "timeout = 30"),
        ("a.yaml", 'a: "{# "\ntimeout: 30\nb: "#}"', "timeout = 30"),
        ("a.yaml", "a: &a.b {timeout: 30}", "a.timeout = 30"),
        ("a.yaml", "a: 'bell \a'\ntimeout: 30", "timeout = 30"),
        ("a.json", '{"a": "{{", "timeout": 30, "b": "}}"}', "timeout = 30"),
        ("a.yaml", 'a: @project.version@\nb: "\\ud83d\\ude00"\ntimeout: 30', "timeout = 30"),
        ("a.json.tpl", '{"a": "${names["b"]}", "timeout": 30}', "timeout = 30"),
        ("a.json", '{"a": 1}\n{"timeout": 30}', "timeout = 30"),
        ("a.json", '{ {% for a in b %}"a": {{ a }} {% endfor %}\n"timeout": 30\n}', "timeout = 30"),
        (".env", 'FROM="Acme" <a@acme.org>\nTIMEOUT=30', "TIMEOUT = 30"),
        (".env", "if [ -f a ]; then\n  source a\nfi\nexport TIMEOUT=30", "TIMEOUT = 30"),
        (".env.yaml", 'TIMEOUT: "30"', "TIMEOUT = 30"),
        ("A.YML", "timeout: 30", "timeout = 30"),
        ("a.js", "{% load static %}\nconst MAX_ROWS = 30;", "MAX_ROWS = 30"),
    ],
)
def test_a_valid_file_is_read_whatever_its_dialect(path, text, expected):
    assert limits(path, text) == [expected]


@pytest.mark.parametrize("path", ["big.json", "big.py"])
def test_a_git_lfs_pointer_stops_nothing(repo, path):
    repo.write(path, "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n")
    repo.adopt("MAX_A = 5")
    assert list(repo.entries) == ["a.py:MAX_A"]


def test_init_excludes_a_link_to_what_is_not_there_yet(repo):
    (repo.root / ".env").symlink_to("generated.conf")
    repo.adopt("MAX_A = 5")
    assert repo.data["sweep"]["exclude"] == ["/.env"]


def test_a_number_in_a_text_is_a_site_that_cannot_be_given_an_entry(repo):
    repo.adopt("image: postgres:15\ntimeout: 5", "a.yaml")
    assert "inside a text" in repo.run("explain", "a.yaml:1").out
    assert "[unswept]" in repo.error("add", "a.yaml:1", "--why", "The last that we tried.")
    repo.replace("a.yaml", "15", "16")
    assert repo.findings() == []


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.yaml", "max_passengers: 1234", "max_passengers = 1234"),
        ("a.yaml", "tokens: {magic_link: {ttl: 30}}", "tokens.magic_link.ttl = 30"),
        ("a.yaml", "horizontalpodautoscaler: {max: 30}", "horizontalpodautoscaler.max = 30"),
        ("a.yaml", "max_burst: burst:20", "max_burst = unknown=(20,)"),
        ("a.yaml", "rate_limit: 100@60", "rate_limit = unknown=(100, 60)"),
        ("a.yaml", "timeout: {{ .ec2ToS3v2 | add 30 }}", "timeout = unknown=(30,)"),
        ("a.sh", "TIMEOUT=$((TIMEOUT * 60))", "TIMEOUT = unknown=(60,)"),
        ("a.sh", "./log-shipper --timeout 30", "log-shipper.--timeout = 30"),
    ],
)
def test_a_limit_that_only_looks_like_a_secret_a_counter_or_a_message_is_guarded(
    path, text, expected
):
    assert limits(path, text) == [expected]
