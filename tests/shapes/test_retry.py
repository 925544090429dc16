"""Waiting and trying again: the shapes `pause` and `retry`."""

from support import in_function, sites
from tables import examples, facts, names, rules


@examples("""
    time.sleep(7)               → pause f/time.sleep = 7
    safe_sleep(7)               → pause f/safe_sleep = 7
    sleep(delay=7)              → pause f/sleep = 7
    sleep(seconds=7)            → pause f/sleep = 7
    sleep(secs=7)               → pause f/sleep = 7
    sleep(wait, 7)              → argument f/sleep = 7
    sleep(result=7)             → argument f/sleep.result = 7
    sleep_mode(7)               → argument f/sleep_mode = 7
    task.delay(7)               → argument f/task.delay = 7
    sleep(uniform(2, 7))        → pause f/sleep = min=2, max=7
    sleep(randint(low, 7))      → pause f/sleep = max=7
    delay = uniform(2, 7)       → pause f/delay = min=2, max=7
    angle = uniform(low, 7)     → argument f/uniform = 7
    turn(uniform(low, 7))       → argument f/uniform = 7
""")
def test_the_length_of_a_sleep_is_a_pause(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    delay(7)                                    → pause f/delay = 7
    await setTimeout(7)                         → pause f/setTimeout = 7
    setTimeout(resolve, 7)                      → pause f/setTimeout = 7
    setTimeout(res, 7)                          → pause f/setTimeout = 7
    setTimeout(done, 7)                         → pause f/setTimeout = 7
    setTimeout(() => resolve(), 7)              → pause f/setTimeout = 7
    setTimeout(() => resolve(late), 7)          → argument f/setTimeout = 7
    setTimeout(() => { resolve(); go() }, 7)    → argument f/setTimeout = 7
    setTimeout(() => { throw late }, 7)         → argument f/setTimeout = 7
    setTimeout(abort, 7)                        → argument f/setTimeout = 7
    setTimeout(resolve, wait, 7)                → argument f/setTimeout = 7
    setInterval(resolve, 7)                     → argument f/setInterval = 7
""")
def test_a_timer_is_a_pause_only_if_it_does_nothing_but_wait(source, expected):
    assert sites(f"async function f() {{ {source} }}", ".ts") == expected


@examples("""
    sleep(0)                    → trivial
    sleep(1)                    → known_limit
    sleep(uniform(0, 2))        → known_limit
    for attempt in range(7): go()   → known_limit
    for poll in range(7): go()      → known_limit
    for _ in range(7): go()         → -
    wait = 3 * 2**n             → known_limit
""")
def test_a_real_wait_and_a_count_of_attempts_are_limits(source, expected):
    assert rules(in_function(source)) == expected


@examples("""
    time.sleep(7)               → s
    time.sleep(uniform(2, 7))   → s
    clock.sleep(7)              → -
    for attempt in range(7): go()   → admits
""")
def test_its_unit_and_its_sense(source, expected):
    assert facts(in_function(source), "unit", "sense") == expected


@examples("""
    for attempt in range(7): go()       → retry f/attempt = 7
    for failures in range(7): go()      → retry f/failures = 7
    for _ in range(7): go()             → retry f/attempts = 7
    for _ in range(TRIES): go()         → retry f/attempts = TRIES
    for _ in range(1, 7): go()          → retry f/attempts = >= 1, < 7
    for _ in range(0, 7): go()          → argument f/range = 0; retry f/attempts = 7
    for _ in range(start, 7): go()      → retry f/attempts = 7
    for _ in range(2, end): go()        → argument f/range = 2
    for _ in range(start, 7, step): go()    → argument f/range = 7
    for _ in pages(7): go()             → argument f/pages = 7
    use(range(7))                       → argument f/range = 7
    for delay in (1, 2, 4): go()        → retry f/delay = (1, 2, 4)
    for () in (1, 2, 4): go()           → number f/number = (1, 2, 4)
""")
def test_a_loop_of_fixed_length_is_a_retry(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    sleep(3 * 2**n)             → retry f/backoff = 3 * 2**n
    sleep(min(2**n, most))      → retry f/backoff = 2**n
    delay = 2**n + 3            → retry f/backoff = 2**n + 3
    delay = 3 * pow(2, n)       → retry f/backoff = 3 * 2**n
    use(pow(2, attempt))        → retry f/backoff = 2**attempt
    use(2**attempt)             → retry f/backoff = 2**attempt
    sleep(2 * attempt)          → retry f/backoff = 2 * attempt
    sleep(2 * attempt * step)   → retry f/backoff = 2 * attempt * step
    sleep(2 + attempt)          → budget f/attempt = plus=2
    sleep(2 * n)                → budget f/n = factor=2
    use(2 * attempt)            → budget f/attempt = factor=2
    use(2**n)                   → number f/n = 2
    delay = n**2                → number f/n = 2
    delay = 3 * mix(n, m)       → budget f/mix = factor=3
""")
def test_a_wait_that_grows_is_one_figure(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    for n in range(7): go()         → n
    for delay in (1, 2, 4): go()    → delay
    delay = uniform(2, 7)           → delay
    sleep(2**n)                     → backoff
    sleep(7)                        → -
""")
def test_the_names_that_it_goes_by(source, expected):
    assert names(in_function(source)) == expected
