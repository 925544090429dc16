"""What a value in a configuration file is taken for, and which are never kept."""

import pytest

from pytest_limits.figures.traits import Trait
from support import kept


def sites(text):
    return kept("a.yaml", text)


def figures(text):
    return [site.figure for site in sites(text)]


@pytest.mark.parametrize(
    ("written", "figure"),
    [
        ("2y", "730d"), ("PT1H30M", "1h30min"), ("'01:00:30'", "1h30s"), ("'00:02:00'", "2min"),
        ("'00:00:00'", "0s"), ("1h 30m", "1h30m"), ("5 per minute", "5 per minute"),
        ("\"'30'\"", "30"), ("${T-30}", "30"), ("${T:=30}", "30"), ("${app.wait:30s}", "30s"),
    ],
)  # fmt: skip
def test_a_duration_or_a_default_is_written_as_the_grammar_has_it(written, figure):
    assert figures(f"timeout: {written}") == [figure]


@pytest.mark.parametrize(
    "line",
    [
        "opens: '09:00:00'", "timeout: ${T}", "mode: inf", "release: 1.2.3",
        "url: db://a?port=5", "query: select a from b", "pattern: ^a{1,5}$",
    ],
)  # fmt: skip
def test_text_that_only_looks_like_an_amount_is_no_figure(line):
    assert figures(line) == []


@pytest.mark.parametrize(
    ("line", "unit"),
    [
        ("timeout_ms: 5", "ms"), ("max_upload_mb: 5", "MB"), ("max_surge: 25%", "%"),
        ("timeout_ms: 5s", ""), ("timeout: 5", ""), ("limits: {cpu: 5}", ""),
    ],
)  # fmt: skip
def test_a_key_gives_its_unit_to_a_figure_that_has_none(line, unit):
    assert [site.unit for site in sites(line)] == [unit]


@pytest.mark.parametrize(
    ("key", "findings"), [("timeout", []), ("length", ["changed a.yaml:length"])]
)
def test_a_bare_m_is_minutes_only_under_a_key_for_a_time(repo, key, findings):
    repo.inventory(f"""
        sweep.languages = ["config"]
        limits."a.yaml:{key}" = {{ figure = "120s", why = "Because." }}
    """)
    repo.write("a.yaml", f"{key}: 2m")
    assert repo.findings() == findings


def test_a_substituted_variable_is_the_figures_setting():
    found = [(site.setting, site.control) for site in sites("a: ${JOBS:-1}\nb: 1")]
    assert found == [("JOBS", "operator"), ("", "")]


@pytest.mark.parametrize(
    ("text", "is_variable"),
    [
        ("web: {JOBS: 1}", True), ("env: {jobs: 1}", True), ("environment: [jobs=1]", True),
        ("web: {jobs: 1}", False), ("env: {web: {jobs: 1}}", False),
    ],
)  # fmt: skip
def test_a_key_in_capitals_or_under_env_sets_a_variable(text, is_variable):
    assert [site.has(Trait.VARIABLE) for site in sites(text)] == [is_variable]


@pytest.mark.parametrize(
    "key",
    """
        password pin otp salt seed token apiKey auth_code pwd2 pin_prod passwordless_x mysecretvalue
        rate_limit_key timeout_token size_secret
    """.split(),
)
def test_a_number_that_may_be_a_secret_is_not_kept(key):
    assert figures(f"{key}: 4815") == []


@pytest.mark.parametrize(
    "key", "token_ttl key_size password_length secret_bytes max_per_key quotaPerToken".split()
)
def test_a_number_that_is_only_about_a_secret_is(key):
    assert figures(f"{key}: 4815") == ["4815"]


def test_in_a_kubernetes_secret_only_limits_and_sizes_are_kept():
    assert figures("kind: Secret\ndata: {shop: 4815, ttl: 60, pool_size: 5}") == ["60", "5"]


@pytest.mark.parametrize(
    ("text", "excluded"),
    [
        ("a: 1  # NOT_A_LIMIT: x\nb: 2", ["1"]),
        ("# NOT_A_LIMIT: x\n\n# More.\na: 1\nb: 2", ["1"]),
        ("a:  # NOT_A_LIMIT: x\n  b: 1\n\n  c:\n    d: 2\ne: 3", ["1", "2"]),
        ("a:\n  # NOT_A_LIMIT: x\n  b:\n    c: 1\n  d: 2\ne: 3", ["1"]),
        ("a: 1\n# NOT_A_LIMIT: x", []),
        ("a: 1\n# NOT_A_LIMIT: x\n", []),
        ("a: 1  # See NOT_A_LIMIT in the manual.", []),
        ("a: {b: 1, c: ' # NOT_A_LIMIT: x'}", []),
        ('a: {b: 1, c: " # NOT_A_LIMIT: x"}', []),
        ("a: {b: 1, c: d#NOT_A_LIMIT}", []),
    ],
)
def test_a_comment_covers_its_line_or_the_next_with_all_that_is_indented_below(text, excluded):
    assert [site.figure for site in sites(text) if site.comment] == excluded


def test_a_mention_of_the_marker_is_no_exclusion_that_could_go_stale(repo):
    repo.adopt("timeout: 5\n# See NOT_A_LIMIT in the manual.\n", "a.yaml")
    assert repo.findings() == []
