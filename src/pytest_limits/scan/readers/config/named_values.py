"""The values that have a name inside a text, such as a URL, a command line or a script."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pytest_limits.figures import words
from pytest_limits.scan.readers.texts import DIGIT, Scalar

_UNITS = "|".join(sorted(words.UNIT_NAMES))
_NAME = r"[A-Za-z_][\w.-]{0,80}+"
_ACTION = (
    r"\{\{[^{}]{0,200}+\}\} | \$\{(?:[^{}]|\{[^{}]{0,200}+\}){0,200}+\} | \$\(\([^()]{0,200}+\)\)"
)
_VALUE = rf"""(?x:
    "[^"\n]{{0,200}}+" | '[^'\n]{{0,200}}+'
    | (?:{_ACTION} | [^\s,;&|"'`<>(){{}}\\] | ,(?=[0-9]) | (?<=[0-9])\ ?\*\ ?(?=[0-9])
       | (?<=[0-9])\ (?=(?:{_UNITS})\b)){{1,200}}+
)"""
_AMOUNT = r"-?[0-9][\w.]*+"
# A value is only looked ahead at, since it can hold more names: OPTS="--wait 5".
_FORMS = [re.compile(form) for form in (
    # A template's own variable: {{ $timeout := .Values.wait | default 30 }}
    rf"(?:\{{-? ?\$|%-? ?set )(?P<name>{_NAME}) ?:?= ?(?P<value>[^{{}}%\n]{{1,200}}+)",
    # --timeout 30, Go's -timeout 30, or the JVM's -Dtimeout=30
    rf"(?<![\w-])(?P<name>(?:--|-(?=[a-z]{{3}})){_NAME})(?:=|[ \t]++)(?=(?P<value>(?!--){_VALUE}))",
    rf"(?<![\w-])-D(?P<name>{_NAME})=(?=(?P<value>{_VALUE}))",
    r"(?<![\w-])(?P<name>-Xm[sx])(?P<value>[0-9]\w*+)",
    # timeout=30, "timeout": 30, or ;Connect Timeout=30 in a connection string
    rf"""(?<![\w.-])(?<!\$\{{)(?P<name>(?:(?<=;)(?:[A-Za-z]{{1,20}}+ ){{1,2}})?{_NAME})"""
    r"""\\?["']?\]?"""
    rf"""(?:[ \t]?(?::?=>?(?!=))[ \t]?|:[ \t]|(?<=["']):)(?=\\?(?P<value>{_VALUE}))""",
    # ${TIMEOUT:-30}
    rf"(?=(?P<value>\$\{{(?P<name>{_NAME}):?[-=][^{{}}]{{0,200}}+\}}[A-Za-z]*+))",
    # client_max_body_size 20m, LIMIT 100, or a statement such as `timeout 30;`
    rf"(?<![\w.$-])(?=[A-Za-z]*+[_-]|max|LIMIT |nofile|nproc)"
    rf"(?P<name>{_NAME})[ \t]++(?P<value>{_AMOUNT})",
    rf"(?m)(?:^|(?<=[{{;]))[ \t]{{0,80}}+(?P<name>{_NAME})[ \t]++(?P<value>{_AMOUNT})(?=;|$)",
    # retries > 3, or a shell's "$retries" -gt 3
    rf"""(?<![\w.-])(?P<name>{_NAME})\}}?"? ?(?P<comparison>[<>]=?|(?<= )-[gl][et])"""
    rf""" ?"?(?P<value>{_AMOUNT})""",
)]  # fmt: skip
_SHELL_COMPARISONS = {"-gt": ">", "-ge": ">=", "-lt": "<", "-le": "<="}


class NamedValue(NamedTuple):
    name: str
    value: Scalar
    comparison: str = ""


def named_values(text: Scalar) -> Iterator[NamedValue]:
    """Those that hold a digit, the surest forms first. One value can come under several names."""
    for form in _FORMS if DIGIT.search(text.text) else ():
        for found in form.finditer(text.text):
            if DIGIT.search(found["value"]):
                sign = found.groupdict().get("comparison", "")
                # `> 0` checks a sign, and `LIMIT 1` asks for the one row that there is.
                if found["value"] not in ("0", "1") or not (sign or found["name"] == "LIMIT"):
                    value = text.piece(*found.span("value")).unquoted()
                    yield NamedValue(found["name"], value, _SHELL_COMPARISONS.get(sign, sign))
