import pytest

from support import in_function, swept


@pytest.mark.parametrize(
    ("source", "sense"),
    [
        ("if len(a) > 500: raise E", "refuses"),
        ("if not len(a) <= 500: raise E", "refuses"),
        ("if not (a and len(a) <= 500): raise E", "admits"),
        ("assert len(a) <= 500", "admits"),
        ("if len(a) > 500: note()", ""),
    ],
)
def test_says_which_side_is_refused_only_where_the_code_shows_it(source, sense):
    assert swept(in_function(source))[0].sense == sense
