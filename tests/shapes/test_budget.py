"""A number in arithmetic with a run-time value: the shapes `budget` and `number`."""

from support import in_function, sites
from tables import examples, names, rules


@examples("""
    use(budget + 7)             → budget f/budget = plus=7
    use(7 + budget)             → budget f/budget = plus=7
    use(budget - 7)             → budget f/budget = minus=7
    use(budget * 7)             → budget f/budget = factor=7
    use(budget * 1)             → budget f/budget = factor=1
    use(budget * 0)             → budget f/budget = factor=0
    use(budget * 1.5)           → budget f/budget = factor=1.5
    use(budget * 0.5)           → budget f/budget = share=0.5
    use(budget / 7)             → budget f/budget = divisor=7
    use(budget // 7)            → budget f/budget = divisor=7
    timeout = base + 7          → budget f/base = plus=7
    use(created_at + 7)         → budget f/created_at = plus=7
    use(stat.mtime + 7)         → budget f/stat.mtime = plus=7
    use(7 - budget)             → number f/budget = 7
    use(7 / budget)             → number f/budget = 7
    use(budget % 7)             → number f/budget = 7
    use(side + 7)               → number f/side = plus=7
    use([budget] * 7)           → number f/budget = 7
    budget += 7                 → budget f/budget = plus=7
    budget -= 7                 → budget f/budget = minus=7
    budget *= 7                 → budget f/budget = factor=7
    budget %= 7                 → number f/budget = 7
    side += 7                   → number f/side = plus=7
    job.delay *= 7              → retry f/job.delay = factor=7
    job.delay /= 7              → budget f/job.delay = divisor=7
""")
def test_arithmetic_on_an_allowance_or_a_moment_is_a_budget(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    end = time.time() + 30                  → budget f/end = 30
    cutoff = now - 30                       → budget f/cutoff = 30
    use(current_time + 30)                  → budget f/deadline = 30
    use((start := monotonic()) + 30)        → budget f/deadline = 30
    use(until=now + 30)                     → budget f/deadline = 30
    use(expires=now + 30)                   → budget f/expires = 30
    expiry = made + timedelta(days=3)       → budget f/expiry = timedelta(days=3)
    my_deadline = start + 30                → budget f/my_deadline = 30
    later = made + timedelta(days=3)        → number f/made = plus=timedelta(days=3)
    expiry = made + 30                      → budget f/made = plus=30
    deadline = timeout + 30                 → budget f/timeout = plus=30
    deadline = start + span + 30            → budget f/start = plus=30
    end = now * 30                          → number f/now = factor=30
""")
def test_a_span_from_now_is_a_deadline(source, expected):
    assert sites(in_function(source)) == expected


def test_typescript_calls_every_deadline_deadline():
    source = "function f() { const expiry = Date.now() + 30 }"
    assert sites(source, ".ts") == ["budget f/deadline = 30"]


@examples("""
    use(n + 1)          → trivial
    use(n + 0)          → trivial
    use(n * -1)         → trivial
    use(n + 2)          → -
    use(timeout + 1)    → -
    timeout += 1        → trivial
    use(wait * 1000)    → trivial
    use(wait / 1000)    → trivial
    use(wait * 0.001)   → trivial
    use(wait + 1000)    → -
    use(wait * 60)      → -
    MAX_ROWS *= 10      → known_limit
    MAX_ROWS += 1       → known_limit
    max_rows *= 10      → -
    TOTAL *= 10         → -
""")
def test_a_step_and_a_change_of_unit_are_harmless_but_a_margin_may_not_be(source, expected):
    assert rules(source) == expected


@examples("""
    end = now + 30              → end now
    share = job.budget * 0.4    → budget share
    job.timeout += 30           → timeout
""")
def test_the_names_that_it_goes_by(source, expected):
    assert names(in_function(source)) == expected


@examples("""
    job.rows[3]                 → number f/rows.index = 3
    grid[3, 4]                  → number f/number = 3; number f/number = 4
    kind in (3, 4)              → number f/kind = (3, 4)
    job.kind is 3               → number f/job.kind = 3
    kinds = {3}                 → number f/kinds = 3
    yield 3                     → number f/number = 3
    use(lambda: 3)              → number f/use = 3
""")
def test_any_other_number_is_named_after_what_is_nearest(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    job.rows[3]         → index
    job.kind in (3, 4)  → kind
""")
def test_any_other_number_goes_by_one_name(source, expected):
    assert names(source) == expected


@examples("""
    rows[30]            → trivial
    (30, 40)[at]        → -
""")
def test_an_index_is_harmless(source, expected):
    assert rules(source) == expected
