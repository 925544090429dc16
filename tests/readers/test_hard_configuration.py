"""Input that would take quadratic time, or multiply through aliases, is read or refused at once."""

import time

import pytest

from pytest_limits.scan.sweep.recording import record_of

DOUBLING = "".join(f"  a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 200))
EMBEDDED = f"a.yaml: &file |\n  a0: &a0 {{timeout: 1}}\n{DOUBLING}"
ALIASES = "".join(f"b{n}: {{a.yaml: *file}}\n" for n in range(300))
HARD = {
    "jinja-comments": ("a.yaml", "timeout: '" + "{# " * 60_000 + "1'"),
    "helm-comments": ("a.yaml", "timeout: '" + "{{/* " * 60_000 + "1'"),
    "actions": ("a.toml", "timeout = '" + "{{ {% <% " * 20_000 + "1'"),
    "location": ("a.conf", f"location {'a:' * 100_000} {{ send_timeout 1; }}"),
    "unfinished-location": ("a.conf", f"location {'/a' * 100_000}"),
    "heredocs": ("Dockerfile", "".join(f"RUN a <<E{n}\n" for n in range(40_000))),
    "shell-heredocs": ("a.sh", "cat <<E\n" * 40_000),
    "embedded-aliases": ("a.yaml", EMBEDDED + ALIASES),
    "aliased-text": ("a.yaml", f"a: &a '{'wait=1 ' * 5000}'\nb: [{'*a, ' * 5000}]"),
    "placeholders": ("a.json", "[" + ", ".join(['"{{ a }}"'] * 30_000) + "]"),
    "bare-placeholders": ("a.json", "[" + ", ".join(["{{ a }}"] * 30_000) + "]"),
    "long-key": ("a.yaml", f"a: |\n  b\n  {'c' * 200_000} 1"),
    "long-word": ("a.sh", f"TIMEOUT='{'a' * 200_000} 1'"),
    "spaces": ("a.env", f"TIMEOUT=1{' ' * 200_000}a"),
    "tabs": ("a.toml", "\t" * 200_000),
    "marks": ("a.yaml", "# NOT_A_LIMIT: a\n" * 20_000 + "a: 1"),
    "arrays": ("a.sh", "a=(" * 100_000),
    "pipeline": ("a.sh", "a|" * 100_000),
    "tags": ("a.html", "<input max=1 " + "<a " * 60_000),
    "markup-comments": ("a.html", "{% comment %}<!-- {# " * 10_000),
    "scripts": ("a.vue", "<script " * 30_000),
}  # fmt: skip
# Far above the second that these may take, so that a busy machine fails none.
MAX_SECONDS = 4


@pytest.mark.parametrize("name", HARD)
def test_hard_input_is_read_or_refused_quickly(name):
    path, text = HARD[name]
    start = time.process_time()
    record_of(path, text.encode(), isolated=True)
    assert time.process_time() - start < MAX_SECONDS


def test_a_thousand_markers_that_name_no_entry_are_reported_quickly(repo):
    repo.adopt("".join(f"MAX_ROWS_{n} = 5\n" for n in range(500)))
    repo.append('[page]\ndocuments = ["a.md"]')
    marker = "<!-- limits:figure a.py:MAX_ROW_{} -->5<!-- limits:end -->\n\n"
    repo.write("a.md", "".join(map(marker.format, range(1000))))
    start = time.process_time()
    assert len(repo.findings()) == 1000
    assert time.process_time() - start < MAX_SECONDS
