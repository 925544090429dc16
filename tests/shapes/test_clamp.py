"""The shape `clamp`: a value held within a number."""

from support import in_function, sites
from tables import examples, facts, names, rules


@examples("""
    min(asked, 600)             → clamp f/min(asked) = ceiling=600
    max(5, asked)               → clamp f/max(asked) = floor=5
    np.minimum(asked, 600)      → clamp f/minimum(asked) = ceiling=600
    np.maximum(asked, 5)        → clamp f/maximum(asked) = floor=5
    min(asked, 600, 900)        → clamp f/min(asked) = ceiling=600, ceiling=900
    clip(asked, 5, 600)         → clamp f/clip(asked) = floor=5, ceiling=600
    clamp(asked, 2, 2 * BASE)   → clamp f/clamp(asked) = floor=2, ceiling=2 * BASE
    clip(asked, 0, 600)         → clamp f/clip(asked) = floor=0; clamp f/clip(asked) = ceiling=600
    clip(asked, 1, 600)         → clamp f/clip(asked) = floor=1; clamp f/clip(asked) = ceiling=600
    clip(asked, 0, 1)           → clamp f/clip(asked) = floor=0; clamp f/clip(asked) = ceiling=1
    clip(7, low, 600)           → argument f/clip = 7; clamp f/clip(low) = ceiling=600
    clip(1, low, high)          → argument f/clip = 1
    min(CAP, asked)             → clamp f/min(asked) = ceiling=CAP
    min(CAP, asked, 600)        → clamp f/min(asked) = ceiling=CAP; clamp f/min(asked) = ceiling=600
    min(600, CAP)               → clamp f/min(CAP) = ceiling=600; clamp f/min(CAP) = ceiling=CAP
    min(now() - started, 600)   → clamp f/min(started) = ceiling=600
    wait = min({}, 600)         → clamp f/min(wait) = ceiling=600
    min({}, 600)                → clamp f/min(value) = ceiling=600
""")
def test_it_is_addressed_by_what_is_held(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    min(5, 600)                 → argument f/min = 5; argument f/min = 600
    min(600)                    → argument f/min = 600
    min(CAPS)                   → argument f/min = CAPS
    frame.min(axis, 600)        → argument f/frame.min = 600
    clip(asked, 600)            → argument f/clip = 600
    pick(asked, low, 600)       → argument f/pick = 600
""")
def test_a_call_that_holds_nothing_is_no_clamp(source, expected):
    assert sites(in_function(source)) == expected


def test_a_constant_that_is_clamped_keeps_its_own_name():
    assert sites("WORKERS = min(cores, 8)") == ["clamp WORKERS = ceiling=8"]


@examples("""
    wait_ms = min(asked_seconds, 600)   → ms
    min(asked_seconds, 600)             → s
    min(job.get("wait_ms"), 600)        → ms
    min(job["wait_ms"], 600)            → ms
    min(len(wait_ms), 600)              → -
""")
def test_its_unit_is_that_of_the_result_or_else_of_what_is_held(source, expected):
    assert facts(in_function(source), "unit") == expected


@examples("""
    max(0, asked)   → trivial
    max(7, asked)   → -
""")
def test_a_floor_of_zero_only_keeps_the_sign(source, expected):
    assert rules(source) == expected


def test_it_goes_by_what_is_held_and_where_that_goes():
    assert names("wait = min(job.asked, 600)") == ["asked wait"]
