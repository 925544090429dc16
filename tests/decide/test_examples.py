from pathlib import Path

import pytest

from support import swept

FILES = sorted(Path(__file__).parents[1].glob("examples/*.txt"))
EXAMPLES = [
    (Path(file.stem).suffix, paragraph)
    for file in FILES
    for paragraph in file.read_text("utf-8").strip().split("\n\n")
]


@pytest.mark.parametrize(("suffix", "example"), EXAMPLES, ids=lambda value: value[:60])
def test_it_gives_the_limits_that_it_lists(suffix, example):
    source, *expected = example.split("\n→ ")
    limits = [each for each in swept(source, suffix) if not (each.harmless_as or each.is_use)]
    assert [f"{each.shape} {each.symbol} = {each.figure}" for each in limits] == expected
