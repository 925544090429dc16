import pytest

from support import found, swept

MATCHES = [
    (
        'parser.add_argument("-t", "--timeout", type=float, default=600)',
        ["option <module>/--timeout = 600"],
    ),
    (
        'parser.add_argument("--level", choices=range(1, 11))',
        ["option <module>/--level = ge=1, lt=11"],
    ),
    (
        '@click.option("--fan", default=2, type=click.IntRange(1, 8))\ndef run(fan): ...',
        ["option run/--fan = default=2, min=1, max=8"],
    ),
    ('def run(max_rows: int = typer.Option(50, help="x")): ...', ["option run/max_rows = 50"]),
    (
        "def run(fan: Annotated[int, typer.Option(max=8)] = 2): ...",
        ["option run/fan = default=2, max=8"],
    ),
]
NEAR_MISSES = [
    'parser.add_argument("--port", default=8080)',
    'parser.add_argument("--timeout", default=None)',
    'parser.add_argument("--timeout", nargs=2)',
    'parser.add_argument("--seed", type=int, default=7)',
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(source) == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(source) == []


def test_the_flag_is_the_setting():
    [figure] = swept("def run(max_rows: int = typer.Option(50)): ...")
    assert (figure.control, figure.setting) == ("operator", "--max-rows")
