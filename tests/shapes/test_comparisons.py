"""The shape `guard`: its subject, its figure, its unit and what its branch does."""

from support import in_function, sites
from tables import examples, facts, names, rules


@examples("""
    7 < n                   → guard f/n = > 7
    7 >= n                  → guard f/n = <= 7
    7 != n                  → guard f/n = != 7
    not n < 7               → guard f/n = >= 7
    not n <= 7              → guard f/n = > 7
    not n > 7               → guard f/n = <= 7
    not n >= 7              → guard f/n = < 7
    not n == 7              → guard f/n = != 7
    not n != 7              → guard f/n = == 7
    not 2 < n <= 7          → guard f/n = > 2, <= 7
    low < n <= 7            → guard f/n = <= 7
    2 < n < m < 7           → guard f/n = > 2; guard f/m = < 7
    n in range(2, 7)        → guard f/n = >= 2, < 7
    n in range(low, 7)      → guard f/n = < 7
    n in range(7)           → argument f/range = 7
    n in pick(low, 7)       → argument f/pick = 7
    CAP < n                 → guard f/n = > CAP
    CAP > 7                 → number f/CAP = CAP; guard f/CAP = > 7
    LOW < CAP               → number f/LOW = LOW; guard f/LOW = < CAP
    7 > 5                   → number f/number = 7; number f/number = 5
    version > (3, 7)        → number f/version = (3, 7)
    7 < n in m              → number f/number = 7
    (now - made).days > 7   → guard f/made.days = > 7
    (now - made).seconds > 7            → guard f/made.seconds = > 7
    (now - made).total_seconds() > 7    → guard f/made = > 7
    abs(now - made) > 7     → guard f/made = > 7
    age.days > 7            → guard f/age.days = > 7
    time() > 7              → guard f/time = > 7
""")
def test_the_subject_goes_on_the_left(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    for (let i = 0; i < 7; i++) { try { return go() } catch {} }        → f/attempts
    for (let i = 0; i < 7; i++) { try { go(); break } catch {} }        → f/attempts
    for (let retry = 0; retry < 7; retry++) { try { return } catch {} } → f/retry
    for (let i = 0; i < 7; i++) { try { go() } catch {} }               → f/i
    for (let i = 0; i < 7; i++) { return go() }                         → f/i
    while (i < 7) { try { return go() } catch {} }                      → f/i
""")
def test_a_counting_loop_that_catches_and_can_stop_counts_attempts(source, expected):
    assert facts(f"function f() {{ {source} }}", "symbol", suffix=".ts")[-1:] == expected


@examples("""
    if n > 7: log(); raise E            → refuses
    if n > 7: parser.error(text)        → refuses
    if n > 7: errors.append(text)       → refuses
    if n > 7: return deny()             → refuses
    if n > 7: sys.exit()                → refuses
    if n > 7: return go()               → -
    if n > 7: return error              → -
    if n < 7: go()
    else: abort()                       → admits
    if n < 7: go()
    else: stop()                        → -
    while go():
        if n > 7: break                 → refuses
    while go():
        if n == 7: break                → -
    while n < 7: go()                   → admits
    while n > 7: go()                   → -
    while n >= 7: go()                  → -
    if n in range(low, 7): raise E      → refuses
    if not 2 < n < 7: raise E           → admits
    if not (a or not (b and n > 7)): raise E    → refuses
    if any(n > 7 for n in ns): raise E          → refuses
    if not all(n < 7 for n in ns): raise E      → admits
    if sum(n > 7 for n in ns): raise E          → -
    if any(n for n in (m > 7)): raise E         → -
    if n > 0: raise E                   → -
""")
def test_its_sense_is_what_the_branch_does(source, expected):
    assert facts(in_function(source), "sense") == expected


@examples("""
    wait_ms > 7                 → ms
    stat.st_size > 7            → bytes
    stat.st_size - now() > 7    → bytes
    job.get("wait_ms") > 7      → ms
    len(rows) > 7               → -
    sum(row.n for row in rows) > 7  → -
    rows - other > 7            → -
""")
def test_a_name_states_the_unit_only_of_its_own_value(source, expected):
    assert facts(source, "unit") == expected


@examples("""
    body.byteLength > 7                 → bytes
    body.byteLength.length > 7          → -
    expiry - Date.now() > 7             → ms
    performance.now() - started > 7     → ms
    clock.now() - started > 7           → -
""")
def test_javascripts_clocks_count_milliseconds(source, expected):
    assert facts(source, "unit", suffix=".ts") == expected


@examples("""
    if seats > 250: raise E             → refusal
    if seats < 5: raise E               → refusal
    if not 2 < seats < 250: raise E     → refusal
    if not 0 < seats < 250: raise E     → refusal
    if seats > 251: raise E             → -
    if seats > -5: raise E              → -
    if seats > 2 * BASE: raise E        → -
    if seats > 255: raise E             → -
    if seats > 90: raise E              → -
    if seats > 360: raise E             → -
    if seats > 0xFA: raise E            → -
    if seats == 250: raise E            → -
    if seats > 250: abort()             → -
    assert seats < 250                  → -
    if year > 250: raise E              → -
    if score > 250: raise E             → -
    if width > 250: raise E             → -
    if seats > 0: raise E               → trivial
    time() - started > 7                → spent
    ends - time() > 1                   → spent
    time() - started == 7               → -
    time() + wait > 7                   → -
    ends - started > 7                  → -
    redis.incr(key) > 2                 → spent
    await redis.incr(key) > 2           → spent
    redis.incr(key) > 1                 → -
    redis.setex(key) > 2                → -
    attempt == 2                        → spent
    attempt > 1                         → -
    page > 7                            → spent
    hops < 7                            → spent
    page == 7                           → -
    use(attempts[:7])                   → -
    use(validate=lambda n: n < 2)       → bound
    use(validators=[lambda n: n < 7])   → bound
    validator(lambda n: n < 7)          → bound
    use(validate=lambda n: n < 1)       → -
    use(key=lambda n: n < 7)            → -
    use(validate=n < 7)                 → -
    validate(a if n < 7 else b)         → -
""")
def test_which_comparisons_are_limits_for_certain(source, expected):
    assert rules(in_function(source)) == expected


@examples("""
    s.refine((n) => n < 7)              → bound
    s.filter((n) => n < 7)              → -
""")
def test_a_refinement_of_a_schema_is_a_bound(source, expected):
    assert rules(source, ".ts") == expected


@examples("""
    job.wait > 7            → wait
    job.wait.value > 7      → wait
    job.rows.length > 7     → rows
    job.wait > 0            → wait
    value > 7               → -
""")
def test_it_goes_by_the_last_name_that_says_anything(source, expected):
    assert names(source) == expected
