"""The search for the limits that tests notice, with no pytest behind it."""

from hypothesis import given
from hypothesis import strategies as st

from pytest_limits.probing.suspects import Suspects

LIMITS = [f"limit {index}" for index in range(40)]


def search(noticed):
    runs = []

    def failing(limits, tests):
        runs.append(limits)
        return [test for test in tests if noticed[test] & set(limits)]

    suspects = Suspects(dict.fromkeys(noticed, LIMITS), failing)
    found = {(test, one) for one, tests in suspects.remaining() for test in failing([one], tests)}
    return found, len(runs)


@given(st.dictionaries(st.text(max_size=1), st.sets(st.sampled_from(LIMITS), max_size=4)))
def test_it_finds_every_pair(noticed):
    assert search(noticed)[0] == {(test, limit) for test in noticed for limit in noticed[test]}


def test_it_takes_far_fewer_runs_than_there_are_limits():
    noticed = {f"test {index}": {LIMITS[index]} for index in (3, 17, 22, 39)}
    assert search(noticed)[1] <= 12
