"""What a name says about the number that it holds."""

import pytest

from pytest_limits.figures import names


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("MAX_BODY_BYTES", "max body bytes"),
        ("maxToolCalls", "max tool calls"),
        ("--max-jobs", "max jobs"),
        ("HTTPTimeout", "http timeout"),
        ("readTimeOut", "read timeout"),
        ("sizeMiB", "size mib"),
        ("sha256_rounds", "sha256 rounds"),
        ("maxlen", "max len"),
        ("MAXAGE", "max age"),
        ("bufsize", "buf size"),
        ("maxtimeout", "max timeout"),
        ("sockettimeout", "timeout"),
        ("ratelimit", "limit"),
        ("queuemaxsize", "max size"),
        ("miterlimit", "miterlimit"),
        ("minute", "minute"),
    ],
)
def test_a_name_is_split_into_words_however_they_are_joined(name, words):
    assert names.words_of(name) == tuple(words.split())


@pytest.mark.parametrize(
    ("name", "is_constant"),
    [
        ("HOUR", True), ("units.HOUR", True), ("_MAX_ROWS", True), ("S3_TTL", True),
        ("N", False), ("Hour", False), ("CONFIG.hour", False),
    ],
)  # fmt: skip
def test_a_constant_is_named_in_capitals(name, is_constant):
    assert names.looks_constant(name) is is_constant


@pytest.mark.parametrize(
    ("name", "is_conversion"),
    [
        ("HOUR", True), ("ONE_DAY_IN_SECONDS", True), ("BYTES_PER_MB", True),
        ("SECONDS_PER_DAY", True), ("MS_TO_NS", True), ("MB_SECONDS", True),
        ("BYTES_PER_SECOND", False), ("TTL_SECONDS", False), ("ONE", False),
    ],
)  # fmt: skip
def test_a_name_made_of_units_is_a_conversion_unless_it_is_a_rate(name, is_conversion):
    assert names.is_conversion(name) is is_conversion


@pytest.mark.parametrize(
    "name",
    [
        "max_rows", "read_timeout", "MIN_LENGTH", "alert_threshold", "client.max_rows",
        "max_retries_on_error", "timeout_for_status", "on_timeout", "per_user_limit",
        "default_per_user_limit",
    ],
)  # fmt: skip
def test_a_name_with_a_limit_word_states_a_bound(name):
    assert names.is_bound(name)


@pytest.mark.parametrize(
    "name",
    [
        "rows", "TIMEOUT_ERROR", "max_width", "min_version", "limit_id_default",
        "rows_after_timeout", "retries_on_codes", "retries_for_statuses", "app.RateLimit", "",
    ],
)  # fmt: skip
def test_a_label_or_a_class_takes_the_limit_word_back(name):
    assert not names.is_bound(name)


@pytest.mark.parametrize(
    ("name", "is_off"),
    [
        ("max_rows", True), ("read_timeout", True), ("timeout_ms", True),
        ("timeout_default", True), ("min_rows", True),
        ("timeout_handle", False), ("max_width", False), ("rows", False), ("rows_min_seen", False),
    ],
)  # fmt: skip
def test_none_turns_a_limit_off_only_under_the_limits_own_name(name, is_off):
    assert names.is_switched_off_limit(name) is is_off


@pytest.mark.parametrize(
    ("name", "is_worth_a_look"),
    [("quota", True), ("burst", True), ("tries", True), ("delay", True), ("colour", False)],
)
def test_bounds_policies_attempts_and_times_are_limit_words(name, is_worth_a_look):
    assert names.has_limit_word(name) is is_worth_a_look


@pytest.mark.parametrize(
    ("name", "unit"),
    [
        ("WAIT_MS", "ms"), ("ttlSeconds", "s"), ("TIMEOUT_S", "s"), ("keep_mins", "minutes"),
        ("MAX_UPLOAD_MB", "MB"), ("sizeKiB", "KiB"), ("MAX_CHARACTERS", "chars"),
        ("MAX_ROWS", "rows"), ("workers", "workers"), ("waitMilliSeconds", "ms"),
        ("SPEED_M_S", ""), ("bytes_per_sec", ""), ("MAX_SIZE_OF_FILES", ""),
        ("timeout_for_workers", ""), ("MAX_WIDGETS", ""), ("_", ""), ("FIVE_DAYS", ""),
    ],
)  # fmt: skip
def test_the_last_word_states_the_unit(name, unit):
    assert names.unit_of(name) == unit
