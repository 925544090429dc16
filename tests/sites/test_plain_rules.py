"""Which plain rule decides a site, and where each of them leaves it to the weights."""

from tables import examples, rules


@examples("""
    use(max_rows=7)                 → name
    use(timeout=1)                  → name
    use(max_wait=0.5)               → name
    use(max_gap=1e-3)               → name
    MAX_JOBS = 1                    → name
    MAX_JOBS = 0                    → name
    MIN_JOBS = 1                    → -
    use(min_gap=0.5)                → -
    use(retries=0)                  → -
    use(max_seen=1)                 → -
    use(job_cap=1)                  → -
    use(MAX=7)                      → -
    use(max_width=7)                → -
    use(max_rows=0xFF)              → -
    MAX_JOBS = cores * 2            → -
    A = 5; B = 6; MAX_C = 7         → -; -; -
    REQUEST_TIMEOUT = 408           → -
    GATEWAY_TIMEOUT = 504           → -
    use(score_threshold=7)          → -
    use(exit_timeout=7)             → -
    DEMO = {"timeout": 7}           → -
    def max_rows(): return 7        → -
    use(max_rows > 7)               → -
    use(max_rows[:7])               → -
""")
def test_a_name_states_a_limit_unless_its_value_or_its_other_words_cast_doubt(source, expected):
    assert rules(source) == expected


@examples("""
    BYTES_PER_MB = 10**6            → unit
    minutes = 7                     → -
    use(MINUTES=7)                  → -
    MAX_ROWS = None                 → name
    class A: timeout: int = None    → name
    getenv("MAX_ROWS")              → name
    use(timeout=None)               → unset
    use(delay=None)                 → unset
    httpx.get(url, timeout=None)    → known_limit
    import httpx; httpx.get(url)    → default
    SIZE = 7; log.info(text, SIZE)  → -; mention
""")
def test_units_none_and_mentions(source, expected):
    assert rules(source) == expected


@examples("""
    SIZE = 7; use(timeout=SIZE)                     → applied
    SIZE = 7; use(SIZE); use(timeout=SIZE)          → applied
    SIZE = 7; use(text[:SIZE])                      → applied
    SIZE = 7; use(min(n, SIZE))                     → applied
    SIZE = 7; use(max(n, SIZE))                     → -
    SIZE = 7; use(rows[SIZE])                       → -
    SIZE = 1; use(text[:SIZE])                      → -
    SIZE = 0x10; use(text[:SIZE])                   → -
    SIZE = 7; use(digest[:SIZE])                    → -
    NONCE = 7; use(text[:NONCE])                    → -
    SIZE = 7
    if len(body) > SIZE: raise E                    → applied
    SIZE = 7
    if job.count >= SIZE: raise E                   → applied
    SIZE = 7
    if len(body) < SIZE: raise E                    → -
    SIZE = 7
    if len(body) > SIZE: go()                       → -
    SIZE = 7
    if code > SIZE: raise E                         → -
    NONCE = 7
    if len(body) > NONCE: raise E                   → -
    SIZE = 7; use(attempt > SIZE)                   → -
""")
def test_a_constant_is_a_limit_if_any_use_applies_it_as_one(source, expected):
    assert rules(source)[:1] == expected


@examples("""
    maxFiles: 7                 → key
    poll_interval: 7            → key
    keep_last: 7                → key
    backoff: 7                  → key
    workers: 7                  → key
    pool_size: 7                → key
    jobs_per_host: 7            → key
    topK: 7                     → key
    read_buffers: 7             → key
    waitsecs: 7                 → key
    db.timeout: 7               → key
    timeouts.read: 7            → -
    thing: 7s                   → key
    thing: 7MB                  → key
    thing: 7m                   → -
    thing: 7                    → -
    shoe_size: 7                → -
    pool: 7                     → -
    timeouts: {read: 7}         → key
    retry: {count: 7}           → key
    other: {count: 7}           → -
    page_size: {default: 7}     → key
    port: {default: 7}          → other_key
    default: 7                  → -
    port: 7                     → other_key
    font_width: 7               → other_key
    timeouts: {port: 7}         → other_key
    example: {timeout: 7}       → other_key
    examples: {timeout: 7}      → other_key
    enable_throttle: 1          → other_key
    throttle_enable: 0          → other_key
    enable_throttle: 7          → key
    use_timeout: 1              → other_key
    max_use: 1                  → key
    throttle: 1                 → key
    sample_ratio: 0.5           → other_key
    max_ratio: 0.5              → key
    jitter_ratio: 0.5           → key
    disk_percent: 7             → -
""")
def test_in_configuration_the_keys_decide(source, expected):
    assert rules(source, ".yaml") == expected


@examples("""
    {{ post.body|slice:":8" }}      → cut
    {{ commit.sha|slice:":8" }}     → fixed_cut
    {{ made.year|slice:":2" }}      → fixed_cut
    {{ last_minute|slice:":8" }}    → cut
""")
def test_a_template_may_shorten_an_identifier_or_a_date(source, expected):
    assert rules(source, ".html") == expected
