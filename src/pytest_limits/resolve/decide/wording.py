"""Say in plain words how the weights decided a site."""

from collections import Counter
from collections.abc import Iterable, Iterator

from pytest_limits.scan.signs import weights

MAX_REASONS = 6

# What each kind of evidence means. Its details fill the braces, and any further one is its setting.
_KINDS = {
    "form": "its shape is {}",
    "language": "it is in {} code, with the shape {}",
    "value": "its value is {}",
    "size": "its value is in the range {}",
    "round": "its value is {}",
    "scale": "its value is {}",
    "factor": "its value could be a factor between two units",
    "class.scale": 'its name has a word from the group "{}", and its value is {}',
    "written": "it is written {}",
    "trait": "it is {}",
    "nameless": "it has no name",
    "whole": 'its name is "{}"',
    "name": 'its name has the word "{}"',
    "first": 'its name begins with "{}"',
    "last": 'its name ends in "{}"',
    "ending": 'its name ends in "{}"',
    "class": 'its name has a word from the group "{}"',
    "last.class": 'its name ends in a word from the group "{}"',
    "ending.class": 'its name ends in words from the groups "{}" and "{}"',
    "case": "its name is in {} case",
    "length": "its name has {} word(s)",
    "also": 'another name for it contains "{}"',
    "linked": "it is passed to a function of this project",
    "path": "the syntax around it, innermost first, is: {}",
    "within": "the syntax further out includes: {}",
    "callee": 'it is passed to "{}"',
    "near": 'a name close by contains "{}"',
    "far": 'a name in the same statement contains "{}"',
    "function": 'the name of its function contains "{}"',
    "member": 'the name of its class, or of a base class, contains "{}"',
    "owner": 'it is in a method of a class whose name contains "{}"',
    "inside": "it is inside a block of the type {}",
    "type": 'its type annotation contains "{}"',
    "beside": 'a name beside it contains "{}"',
    "passed": 'another argument contains "{}"',
    "said": 'a string beside it contains "{}"',
    "arguments": "its call has {} argument(s), including {} number(s)",
    "items": "its collection has {} item(s), including {} number(s)",
    "keys": "its mapping's keys are of type {}",
    "family": "{} of the constants around it share its first word",
    "siblings": "it is near {} other constant(s), with {} named like a limit",
    "consecutive": "a constant beside it differs by one",
    "sense": "what the code does with a value that meets the comparison: {}",
    "branch": "the branch that it guards is, or ends in: {}",
    "message": 'a message in the branch that it guards contains "{}"',
    "does": 'the code in the branch that it guards contains "{}"',
    "loop": "its loop contains {}",
    "counter": "its loop {} the counter",
    "subject": "the variable that it applies to also appears in: {}",
    "origin": 'the variable that it applies to comes from "{}"',
    "repeated": "the same number appears again in its function, in: {}",
    "used": "its variable later appears in: {}",
    "read": "it is read in code of the shape {}",
    "unread": "no code was found that reads it",
    "used.with": 'its variable is later used with a name that contains "{}"',
    "subject.with": 'the variable that it applies to is also used with a name that contains "{}"',
}
# For the details of those kinds that are not words of the source.
_DETAILS = {
    "round": {
        "few": "a whole number below 5", "fine": "a precise fraction", "uneven": "no round number",
        "twentieths": "a round fraction", "power-of-two": "a power of two",
        "all-ones": "one less than a power of two",
    },
    "scale": {
        "none": "zero or less", "fraction": "between 0 and 1", "one": "1", "few": "between 1 and 5",
        "round": "a round number", "uneven": "no round number",
    },
    "written": {
        "0b": "in binary", "0o": "in octal", "0x": "in hexadecimal", "duration": "as a timedelta",
        "name": "as a name", "quantity": "with its unit", "string": "as a string",
        "series": "as a sequence", "unary": "with a sign", "conditional": "as a conditional",
        "with-names": "with a name in it", "withe": "with an exponent",
    },
    "trait": {
        "bounded": "a bound that a library enforces", "computed": "worked out at run time",
        "declared": "an upper-case constant", "known_limit": "a library's limit",
        "numbered": "one of a run of constants that count up", "small": "at most 1",
        "technical": "in hexadecimal or octal, a sequence, or the end of an integer type",
    },
}  # fmt: skip
_STARTS = {"times-": "a multiple of {}", "series-of-": "as a sequence of {}", "with": 'with "{}"'}


def weighing(score: int, evidence: Iterable[str]) -> Iterator[str]:
    limit, unsure = map(weights.weight_of, (weights.LIMIT_FROM, weights.UNSURE_FROM))
    rule = f"It takes {limit} to be a limit, and {unsure} to be unsure"
    yield f"The code around it scores {score} points. {rule}. What counted most:"
    totals: Counter[str] = Counter()
    for piece in evidence:
        if weight := weights.weight_of(piece):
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
        template = template.replace('"{}"', "{}").format('a word from the group "{}"')
    if kind == "class.scale":
        details[1] = _plainly("scale", details[1])
    elif general in _DETAILS:
        details[0] = _plainly(general, details[0])
    return template.format(*(detail.replace(">", ", then ") for detail in details))


def _plainly(kind: str, detail: str) -> str:
    starts = (start for start in _STARTS if detail.startswith(start))
    others = (_STARTS[start].format(detail.removeprefix(start)) for start in starts)
    return _DETAILS[kind].get(detail) or next(others, detail)
