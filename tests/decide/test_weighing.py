"""How ``explain`` words the evidence, and what other files add to it."""

import pytest

from pytest_limits.resolve.decide.wording import in_words, weighing
from support import resolved, weight_table


@pytest.mark.parametrize(
    ("evidence", "words"),
    [
        ("nameless", "it has no name"),
        ("last:size", 'its name ends in "size"'),
        ("last:size:guard", 'its name ends in "size"'),
        ("last.class:time", 'its name ends in a word from the group "time"'),
        ("language:python:slice", "it is in python code, with the shape slice"),
        ("path:keyword>call", "the syntax around it, innermost first, is: keyword, then call"),
        ("near:wait", 'a name close by contains "wait"'),
        ("near.other:wait", 'a name close by contains "wait"'),
        ("near.class:time:guard", 'a name close by contains a word from the group "time"'),
        ("loop.calls:time", 'its loop contains a word from the group "time"'),
        ("used:slice", "its variable later appears in: slice"),
        ("used.with:wait", 'its variable is later used with a name that contains "wait"'),
        (
            "used.class:time",
            'its variable is later used with a name that contains a word from the group "time"',
        ),
    ],
)
def test_a_piece_of_evidence_reads_as_a_phrase(evidence, words):
    assert in_words(evidence) == words


def test_the_total_comes_first_with_both_thresholds_and_what_weighs_nothing_is_left_out():
    limit, unsure = (weight_table()[f"threshold:{name}"] for name in ("limit", "unsure"))
    assert list(weighing(12, ["name:zzyzx"])) == [
        f"The code around it scores 12 points. It takes {limit} to be a limit, "
        f"and {unsure} to be unsure. What counted most:"
    ]


def test_the_six_heaviest_pieces_follow_whichever_way_they_point():
    table = weight_table()
    evidence = [piece for piece in table if piece.startswith("name:") and piece.count(":") == 1]
    _, *lines = weighing(0, evidence)
    shown = [int(line.split()[0]) for line in lines]
    assert list(map(abs, shown)) == sorted(abs(table[piece]) for piece in evidence)[::-1][:6]
    assert set(lines) <= {f"{table[piece]:+d} {in_words(piece)}" for piece in evidence}


def test_pieces_that_read_alike_are_added_up():
    table = weight_table()
    evidence = [piece for piece in table if piece.startswith("class:time:")]
    _, line = weighing(0, evidence)
    assert len(evidence) > 1
    assert line == f'{sum(map(table.get, evidence)):+d} its name has a word from the group "time"'


def test_a_parameter_in_another_file_is_evidence():
    def score(parameter):
        files = {"lib.py": f"def mix({parameter}): ...", "a.py": "from lib import mix\nmix(64)"}
        [site] = resolved(files).sites_in("a.py")
        assert not site.ruling.because
        return site.ruling.score

    assert score("batch_size") > score("color")


def test_a_constant_is_applied_by_a_use_in_any_file():
    files = {"caps.py": "SIZE = 80", "a.py": "import caps\nsend(text[: caps.SIZE])"}
    [site] = resolved(files).sites_in("caps.py")
    assert site.ruling.because == "It is a constant that is applied as a limit."


@pytest.mark.parametrize(
    ("path", "source", "decision", "because"),
    [
        ("a.yaml", "flavour: 7", "unsure", "Its key does not say whether it is a limit."),
        (
            "a.py",
            "ROWS = 5\nmix(ROWS)",
            "harmless",
            "It has no number of its own that could be weighed.",
        ),
    ],
)
def test_what_cannot_be_weighed_says_so(path, source, decision, because):
    site = resolved({path: source}).sites_in(path)[-1]
    assert (site.ruling.decision, site.ruling.because) == (decision, because)
