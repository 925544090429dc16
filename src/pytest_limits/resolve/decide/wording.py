"""Say in plain words how the weights decided a site."""

from collections import Counter
from collections.abc import Iterable, Iterator

from pytest_limits.scan.signs import weights

MAX_REASONS = 6

# What each kind of evidence means. Its details fill the braces, and any further one is its setting.
_KINDS = {
    "form": "it stands as {}",
    "language": "in {} it stands as {}",
    "value": "its value is {}",
    "size": "its size is {}",
    "round": "its roundness is {}",
    "scale": "its amount is of the kind {}",
    "factor": "it could convert one unit into another",
    "class.scale": "a name of the kind {} goes with an amount of the kind {}",
    "written": "it is written as {}",
    "trait": "it is {}",
    "nameless": "no name goes with it",
    "whole": 'its name is "{}"',
    "name": 'its name has the word "{}"',
    "first": 'its name begins with "{}"',
    "last": 'its name ends in "{}"',
    "ending": 'its name ends in "{}"',
    "class": "its name has a word of the kind {}",
    "last.class": "its name ends in a word of the kind {}",
    "ending.class": "its name ends in words of the kinds {} and {}",
    "case": "its name is in {} case",
    "length": "its name has {} word(s)",
    "also": 'another name for it has "{}"',
    "linked": "it fills a parameter of the project's own",
    "path": "it is used thus, from the inside out: {}",
    "within": "it stands within {}",
    "callee": 'it is handed to "{}"',
    "near": 'a name close by has "{}"',
    "far": 'a name in its statement has "{}"',
    "function": 'its function\'s name has "{}"',
    "member": "its class's name or a base's has \"{}\"",
    "owner": 'its method\'s class has "{}" in its name',
    "inside": "it stands inside {}",
    "type": 'its type has "{}"',
    "beside": 'a name beside it has "{}"',
    "passed": 'another argument has "{}"',
    "said": 'a string beside it has "{}"',
    "arguments": "the call has {} argument(s), and the count of numbers among them is {}",
    "items": "its collection has {} item(s), and the count of numbers among them is {}",
    "keys": "its mapping's keys are of type {}",
    "family": "{} of the constants around it share its first word",
    "siblings": "of {} constants around it, {} have a limit word",
    "consecutive": "a constant beside it differs by one",
    "sense": "whether the code refuses or admits what satisfies it: {}",
    "branch": "its branch is or ends in {}",
    "message": 'its branch\'s message has "{}"',
    "does": 'its branch does "{}"',
    "loop": "its loop holds {}",
    "counter": "its loop {} the counter",
    "subject": "what it is applied to is also used thus: {}",
    "origin": 'what it is applied to comes from "{}"',
    "repeated": "the same number stands again, in {}",
    "used": "it is later used thus: {}",
    "read": "it is read in {}",
    "unread": "nothing is seen to read it",
    "used.with": 'it is later used with a name that has "{}"',
    "subject.with": 'what it is applied to is also used with a name that has "{}"',
}


def weighing(score: int, evidence: Iterable[str]) -> Iterator[str]:
    table = weights.table()
    limit, unsure = table[weights.LIMIT_FROM], table[weights.UNSURE_FROM]
    rule = f"A limit weighs {limit} or more, and from {unsure} a site is unsure"
    yield f"Its evidence weighs {score}. {rule}. What counted most:"
    totals: Counter[str] = Counter()
    for piece in evidence:
        if weight := table.get(piece):
            totals[in_words(piece)] += weight
    heaviest = sorted(totals, key=lambda phrase: -abs(totals[phrase]))[:MAX_REASONS]
    yield from (f"{totals[phrase]:+d} {phrase}" for phrase in heaviest)


def in_words(evidence: str) -> str:
    """``near.class:time:guard`` is like ``near:...``, but for a kind of word."""
    kind, *details = evidence.split(":")
    general, _, variant = kind.partition(".")
    template = _KINDS.get(kind) or _KINDS[general]
    if variant in ("class", "calls") and kind not in _KINDS:
        template = _KINDS.get(f"{general}.with", template)
        template = template.replace('"{}"', "{}").format("a word of the kind {}")
    return template.format(*(detail.replace(">", ", then ") for detail in details))
