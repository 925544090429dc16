"""The reason that is written for a constant that is no limit. Inventories store these words."""

import pytest

from pytest_limits.resolve.decide.harmless import harmless_as
from pytest_limits.scan.sweep.recording import record_of

WORDS = {
    "a status code": "status statuses",
    "a process exit code": "exit",
    "an error code": "err errno error exception",
    "a network port": "port",
    "a version number": "major micro minor patch protocol revision ver version",
    "a flag or bit mask": "disabled enabled flag flags mask mode permissions perms umask",
    "a code that names something": (
        "cmd code color event id kind level magic op opcode signal state tag type"
    ),
    "a position or a rank": "idx index offset order pos position priority rank slot",
    "a size in a layout": "dpi height indent opacity padding px radius spacing width",
    "a price": "cost price",
    "a mathematical constant": "eps epsilon phi pi tau",
}
NO_SIGN = "no sign that it bounds anything"


def reasons(source, decision="harmless"):
    record = record_of("a.py", source.encode(), isolated=True)
    return {site.symbol: harmless_as(site, decision) for site in record.sites}


@pytest.mark.parametrize("template", ["ACME_{}", "{}_ACME"])
@pytest.mark.parametrize("reason", WORDS)
def test_the_first_or_last_word_of_a_name_says_what_it_is(template, reason):
    names = [template.format(word.upper()) for word in WORDS[reason].split()]
    assert reasons("\n".join(f"{name} = 7" for name in names)) == dict.fromkeys(names, reason)


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("SECONDS_PER_HOUR = 3600", "a unit conversion"),
        ("HTTP_CONTINUE = 100", "a status code"),
        ("HTTP_LAST = 599", "a status code"),
        ("HTTP_PORT = 8080", "a network port"),
        ("HTTP_PORT = 80", "a network port"),
        ("HTTP_ACME = 600", NO_SIGN),
        ("ACME = 404", NO_SIGN),
        ("NONCE_SIZE = 12", "a size fixed by a format"),
        ("SALT_BYTES = 16", "a size fixed by a format"),
        ("ERROR_COUNT = 7", NO_SIGN),
        ("ACME_EXIT_CODE = 7", "a process exit code"),
        ("ERROR_PORT = 7", "a network port"),
        ("ACME_PORT_NAME = 7", NO_SIGN),
        ("BIT_ACME = 7", "a flag or bit mask"),
        ("ACME = 0x10", "a flag or bit mask"),
        ("ACME = 0o644", "a flag or bit mask"),
        ("ACME = 0b101", "a flag or bit mask"),
        ("ACME = 1 << 4", "a flag or bit mask"),
        ("ACME = 4 | 8", "a flag or bit mask"),
        ("ACME_ERROR = 0x10", "an error code"),
        ("RED = 1\nGREEN = 2\nBLUE = 3\nBLACK = 4", "a code that names something"),
    ],
)
def test_otherwise_its_value_and_its_neighbours_do(source, reason):
    assert set(reasons(source).values()) == {reason}


@pytest.mark.parametrize(
    ("name", "decision", "reason"),
    [
        ("ACME", "unsure", "too little sign that it is a limit"),
        ("ACME_PORT", "unsure", "a network port"),
        ("ACME_PORT", "limit", ""),
        ("acme_port", "harmless", ""),
    ],
)
def test_only_an_upper_case_constant_that_is_no_limit_gets_a_reason(name, decision, reason):
    assert reasons(f"{name} = 7", decision) == {name: reason}
