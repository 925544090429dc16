"""The shape `option`: the flag, the default and the bounds of a command-line option."""

from support import in_function, sites
from tables import examples, facts, names, rules


@examples("""
    p.add_argument("-j", "--jobs", "--j", default=7)    → option f/--jobs = 7
    p.add_argument("-longest", "--j", default=7)        → option f/--j = 7
    p.add_option("-j", default=7)                       → option f/-j = 7
    p.addoption("--jobs", default=JOBS)                 → option f/--jobs = JOBS
    click.argument("jobs", default=7)                   → option f/jobs = 7
    click.Option(["-j", "--jobs"], default=7)           → option f/--jobs = 7
    define("jobs", "how many to run", default=7)        → option f/jobs = 7
    option("-j", type=IntRange(2, 9), default=7)        → option f/-j = default=7, min=2, max=9
    option("-j", type=FloatRange(max=9), default=n)     → option f/-j = max=9
    option("-j", type=IntRange(2, 9, max_open=True))    → option f/-j = min=2, lt=9
    option("-j", type=IntRange(2, 9, min_open=True))    → option f/-j = gt=2, max=9
    option("-j", choices=range(2, 9))                   → option f/-j = ge=2, lt=9
    option("-j", choices=range(9))                      → option f/-j = lt=9
    option("-j", min=2, max=9)                          → option f/-j = min=2, max=9
    option("-j", type=pick(), max=9)                    → option f/-j = max=9
    option("-j", nargs=2)                               → argument f/option.nargs = 2
    add_argument(flag, max=7)                           → argument f/add_argument.max = 7
    other("-j", default=7)                              → argument f/other.default = 7
""")
def test_it_is_addressed_by_its_longest_flag(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    def f(a_b=typer.Option(7)): ...                     → option f/a_b 7 --a-b
    def f(n=typer.Option(7, "--jobs", "-j")): ...       → option f/n 7 --jobs
    def f(n=typer.Option(7, "jobs")): ...               → option f/n 7 --n
    def f(n=typer.Argument(default=7, max=9)): ...      → option f/n default=7, max=9 --n
    def f(n: Annotated[int, typer.Option(min=2)] = 7): ...  → option f/n default=7, min=2 --n
    def f(n: Annotated[int, typer.Option()] = 7): ...   → option f/n 7 --n
    def f(n=7, m=typer.Option(5)): ...                  → default f/n 7 n; option f/m 5 --m
    def f(n=typer.other(7)): ...                        → argument f/typer.other 7
    typer.echo(7)                                       → argument <module>/typer.echo 7
""")
def test_typer_declares_an_option_as_a_parameter(source, expected):
    assert facts(source, "shape", "symbol", "figure", "setting") == expected


def test_an_operator_moves_it():
    assert facts('option("--jobs", default=7)', "control", "setting") == ["operator --jobs"]


def test_it_goes_by_its_flag_and_its_destination():
    assert names('option("-j", dest="jobs", default=7)') == ["-j jobs"]


@examples("""
    option("-j", max=9)                 → bound
    option("-j", min=1)                 → trivial
    option("-j", default=7)             → -
    option("--max-jobs", default=7)     → name
""")
def test_its_bounds_and_its_name_decide_it(source, expected):
    assert rules(source) == expected
