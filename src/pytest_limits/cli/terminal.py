"""Printing that no text from a repository can abuse."""

from pytest_limits.report.safety import printable


def say(*lines: str) -> None:
    if lines:
        print(printable("\n".join(lines)))
