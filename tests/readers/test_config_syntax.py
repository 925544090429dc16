"""The keys and numbers of YAML, JSON, TOML, INI and files of variables."""

import pytest

from support import kept


def settings(path, text):
    sites = kept(path, text)
    return [f"{site.address.partition(':')[2]} = {site.figure}" for site in sites]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a: &wait 5\nb: *wait", ["a = 5", "b = 5"]),
        ("a: *elsewhere\nb: {<<: *elsewhere, c: 5}", ["b.c = 5"]),
        ("a: &a {x: 1, y: 2}\nb: {y: 3, <<: *a}", ["a.x = 1", "a.y = 2", "b.x = 1", "b.y = 3"]),
        ("a: {<<: [{x: 1}, {x: 2, y: 3}, text]}", ["a.x = 1", "a.y = 3"]),
        ("5\n---\n[6]\n---\na: []", []),
    ],
)
def test_yaml_follows_aliases_and_a_mappings_own_keys_win(text, expected):
    assert settings("a.yaml", text) == expected


@pytest.mark.parametrize(
    "key", "name job_name alert service queue route path host type kind".split()
)
def test_an_item_of_a_list_goes_by_what_names_it(key):
    assert settings("a.yaml", f"jobs: [{{wait: 5, {key}: mail}}]") == ["jobs.mail.wait = 5"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("jobs: [{type: cron, name: mail, wait: 5}]", ["jobs.mail.wait = 5"]),
        ("jobs: [{path: /, host: web, wait: 5}]", ["jobs.web.wait = 5"]),
        ("jobs: [{wait: 5}]", ["jobs.wait = 5"]),
        ("jobs: [[7, {wait: 5}]]", ["jobs = 7", "jobs.wait = 5"]),
        ("points: [[1, 2], [3, 4]]", []),
        ("WORKERS: {value: 4}", ["WORKERS = 4"]),
        ("jobs: [{name: workers, value: 4}]", ["jobs.workers = 4"]),
        ("workers: {value: 4}", ["workers.value = 4"]),
        ("value: 4", ["value = 4"]),
        ("kind: Job\nwait: 5", ["Job.wait = 5"]),
        ("metadata: {name: web}\nwait: 5", ["wait = 5"]),
        ("'a b: /c': {'@d-e': 5}", ["a_b_c.@d-e = 5"]),
    ],
)
def test_a_symbol_is_the_path_of_keys_with_no_position_in_it(text, expected):
    assert settings("a.yaml", text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("wait: {{ .Values.wait | default 30 }}", ["wait = 30"]),
        ("wait: {{ wait | default('30s') }}", ["wait = 30s"]),
        ("wait: {{ .Values.wait }}0\nb: 5", ["wait = unknown=(0,)", "b = 5"]),
        ("wait: {{ mul 60 .Values.minutes }}", ["wait = unknown=(60,)"]),
        ("wait: {{ index .Values 2 | default 30 }}", ["wait = unknown=(2, 30)"]),
        ("wait: {{ 60 * (m | default(5)) }}", ["wait = unknown=(60, 5)"]),
        ("wait: {% if a %}60{% else %}30{% endif %}", ["wait = 60 if ... else 30"]),
        ("wait: {% if a %}60{% else %}off{% endif %}", ["wait = 60 if ... else ..."]),
        ("wait: {% if a %}60{% else %}off{% endif %}s", ["wait = 60s if ... else ..."]),
        ("wait: {% if a %}on{% else %}off{% endif %}\nb: 5", ["b = 5"]),
        ("{% if a %}wait: 5{% endif %}", ["wait = 5"]),
        ("{{- if .a }}wait: 5{{ end }}", ["wait = 5"]),
        ("<% if a %>wait: 5<% end %>\nb: <%= c %>", ["wait = 5"]),
        ("wait: 5 {{ toYaml .a }}\nb: 6 {{ include .c | nindent 2 }}", ["wait = 5", "b = 6"]),
        ("a:\n  {{ .Values.more | default 7 }}\n  wait: 5", ["a.wait = 5"]),
        ("a:\n  {{ .more }} # Others.\n  wait: 5", ["a.wait = 5"]),
        ("{# old: 9\nolder: 8 #}\nwait: 5", ["wait = 5"]),
        ("wait: 5\n{{/*\nold: 9\n*/}}", ["wait = 5"]),
        ("wait: 5\nkey: ${{ secrets.KEY }}", ["wait = 5"]),
    ],
)
def test_a_template_leaves_its_defaults_and_every_branch(text, expected):
    assert settings("a.yaml", text) == expected


def test_a_line_with_no_number_may_go_to_make_a_template_parse():
    text = """
        jobs:
        {{ if .a }}
          wait: 5
        {{ else }}
          - none
        {{ end }}
    """
    assert settings("a.yaml", text) == ["jobs.wait = 5"]


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("a.json", '{"a": true, "b": null, "c": [1,], "d": -1.5e3}', ["c = 1", "d = -1.5e3"]),
        ("a.json", '{"a": "//", /* "b": 1, */ "c:d": 5}', ["c_d = 5"]),
        ("a.json", '{"a": ${A:-5}, "b": {{ b }}, "c": 6}', ["a = 5", "c = 6"]),
        ("a.json", "// Nothing yet.\n", []),
        ("a.json", "{% for a in b %}{{ a }}: {% endfor %}", []),
        ("a.toml", "a = {{ a }}\nb = 1.50\nc = [{d = 5}]", ["b = 1.50", "c.d = 5"]),
        ("a.toml", 'format = 3\n[limits."a.py:A"]\nfigure = 5', []),
        ("a.toml", '[limits."GET:rows"]\nburst = 5', ["limits.GET_rows.burst = 5"]),
        ("a.ini", "a = 1\n[s]\nb: 2\n  c = 3 # 4", ["a = 1", "s.b = 2", "s.c = 3"]),
        ("a.ini", "[s]\nb = 1\nb = 2", ["s.b = 1", "s.b = 2"]),
        ("a.ini", "[DEFAULT]\nMaxRows = 1\n[s]\nb = 2", ["DEFAULT.MaxRows = 1", "s.b = 2"]),
        ("a.ini", "[s]\nstdout_logfile_maxbytes 10MB", ["s.stdout_logfile_maxbytes = 10MB"]),
        ("a.conf", "[s]\nwait = 5", ["s.wait = 5"]),
        ("a.conf", "maxmemory 100mb", ["maxmemory = 100mb"]),
        ("a.conf", "= some other syntax", []),
        ("a.ini", "send_timeout 5 ;\n[s]\nwait = 6", ["send_timeout = 5", "s.wait = 6"]),
        ("a.env", "UNSET\nEMPTY=\n# A=1\nexport B='2'", ["B = 2"]),
    ],
)  # fmt: skip
def test_each_format_is_read_as_its_programs_write_it(path, text, expected):
    assert settings(path, text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("data:\n  a.ini: |\n    [s]\n    wait = 5\n", ["data.a.ini.s.wait = 5"]),
        ("server-snippet: |\n  send_timeout 5;\n", ["server-snippet.send_timeout = 5"]),
        ('a.ini: ["wait = 5\\n"]', ["a.ini.wait = 5"]),
        ("a.ini: 5", ["a.ini = 5"]),
        ("a.json: |\n  {broken\nwait: 5", ["wait = 5"]),
        ("a.yaml: |\n  b.ini: |\n    wait = 5\n", ["a.yaml.b.ini.wait = 5"]),
        ("notes: |\n  wait = 5\n  db://a?timeout=6\n", []),
    ],
)
def test_a_file_inside_a_file_is_read_under_its_name(text, expected):
    assert settings("a.yaml", text) == expected


@pytest.mark.parametrize(
    ("path", "text", "line"),
    [
        ("a.yaml", "a: {{\n  .a\n}}\nwait: 5", 4),
        ("a.yaml", "{{ if\n  .a }}\nwait: 5", 3),
        ("a.yaml", "command: >\n  run --timeout 5", 2),
        ("a.toml", "[[a]]\nb = true\n[[a]]\n\nb = 5", 5),
        ("a.json", '/*\n*/ {\n"wait":\n5}', 4),
        ("a.ini", "\n[s]\n; A comment.\nwait = 5", 4),
        ("a.env", "A=b\n\n\nWAIT=5", 4),
        ("Dockerfile", "# A comment.\n\nENV A=b \\\n# A comment.\n\n  WAIT=5", 6),
        ("Dockerfile", "ENV WAIT=5 \\\n# A comment.\n\n  A=b", 1),
    ],
)
def test_a_figure_is_reported_on_its_own_line(path, text, line):
    assert [site.line for site in kept(path, text)] == [line]
