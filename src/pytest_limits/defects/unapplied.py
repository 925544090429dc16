"""A limit that the code takes, and that then does nothing."""

from collections.abc import Iterator

from pytest_limits.defects.defect import Defect, Program

# For each kind of remark: what is wrong, and how to mend it.
_TEXTS = {
    "dropped": (
        "The parameter {text} is never used or passed on. Neither its default of {reading} nor a "
        "caller's value limits anything.",
        "Pass it to the code that should enforce it, or remove it.",
    ),
    "ignored": (
        "{text} never reads this attribute, so the {reading} limits nothing and a call can hang.",
        "Give it to each call instead.",
    ),
    "above the route": (
        "{text} registers the function before this decorator runs, so {reading} is never enforced.",
        "Put this decorator below the route's.",
    ),
}


def defects(program: Program) -> Iterator[Defect]:
    for site, remark in program.remarks("dropped", "ignored", "above the route"):
        place, (message, remedy) = program.place(site), _TEXTS[remark.kind]
        message = message.format(text=remark.text, reading=place.reading)
        yield Defect("unapplied", [place], message, remedy)
