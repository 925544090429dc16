"""Every word list that decides whether a name speaks of a limit, for all languages."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Words that make a name a limit's.

CEILINGS = _words("""
    max maximum limit limits cap caps ceiling quota quotas timeout timeouts ttl retries budget
    concurrency
""")
FLOORS = _words("min minimum")
EXTREMES = FLOORS | _words("max maximum")
BOUNDS = CEILINGS | FLOORS | _words("threshold thresholds")
POLICIES = _words("""
    allowance backlog backoff burst capacity concurrent cooldown cutoff deadline debounce
    expiration expire expires expiry grace highwater hwm keepalive lease leeway lifetime linger
    lookback older olderthan parallel parallelism patience prefetch qps retention rpm rps throttle
    tolerance tpm truncate truncation validity water watermark
""")
ATTEMPTS = _words("attempt attempts retry retries tries redirects reconnects restarts")
TIME_UNITS = _words("""
    ms msec msecs millis milliseconds sec secs seconds mins minutes hours days weeks
""")
TIMES = TIME_UNITS | _words("""
    age delay delays duration heartbeat idle interval intervals jitter pause period periodicity
    sleep wait
""")
TIME_BOUNDS = _words("backoff cooldown deadline grace lifetime timeout ttl")
# Before "time", these make it a span that someone chose, and not a moment.
SPANS = _words(
    "ban block check cache hold live lock poll reconnect reconnection recycle refresh retry"
)
CADENCES = _words("after every")
RATES = _words("freq frequency window")
SIZE_UNITS = _words("bytes kb kib mb mib gb gib chars characters tokens")
RESOURCES = SIZE_UNITS | _words("""
    results conns connections cores cpus daily depth gpus hourly iterations jobs lines memory
    nproc pools processes procs rounds slots threads turns workers
""")
MEASURES = _words("size sizes len length count amount amt n num nbytes")
CONTAINERS = _words("""
    array backup batch blk block body buf buffer cache chunk context excerpt fetch file history
    log message output packet page part payload pool preview process queue read request response
    result sample segment snippet split tail thread upload window worker write
""")
PROVISIONED = _words("backup connection prefetch process thread worker")
# Beside a count of anything: keep_turns, recent_events. And after "per": rows_per_page.
SELECTORS = _words("keep recent tail")
ALLOTTEES = _words("""
    account batch call child client connection day domain host hour ip job key minute min month
    page process request run sec second session task tenant user worker
""")

# Words that take a name's limit word back.

NEVER_LIMITS = _words("""
    port version year stacklevel verbosity indent precision errno
""")
LABELS = _words("""
    at bit bits class cls code codes color colour disabled enabled err errnos error event exceeded
    exception expired field flag flags format header id ids idx index key keys kind label level
    mask message method mode msg name number offset op opcode option policy pos position prefix
    priority rank reached reason seed signal slot sqlstate state status statuses strategy suffix
    tag type types unit url weight
""")
OUTCOMES = _words("code codes enabled error exceeded exception flag header name reached status")
STATUSES = _words("code codes status statuses")
SPECIMENS = _words("example examples")
ENUMERATIONS = _words("codes states statuses")
CODE_TABLES = _words(
    "code codes error errors flags levels methods opcodes state states status statuses"
)
TALLIES = _words("""
    actual average avg cached completion consumed cost price current elapsed estimated input last
    mean observed processed prompt reasoning received remaining seen sent spent start sum total
    usage used
""")
FORMATS = _words("""
    addr address aes bom checksum cipher crc digest footer guid hash hdr header hex hmac iv key
    mac magic md5 nonce prefix privkey pubkey salt sha sha1 sha256 sig signature sizeof struct tag
    uuid word
""")
AXES = _words("x y z")
LAYOUT = AXES | _words("""
    alpha angle bar border col cols column columns dim dims dpi fig font height icon kernel margin
    marker opacity pad padding pixels px radius spacing width zoom
""")
SIZE_NAMES = _words("""
    bit bits byte bytes kb mb gb tb kib mib gib tib kilobyte megabyte gigabyte terabyte kilobytes
    megabytes gigabytes
""")
UNIT_NAMES = SIZE_NAMES | _words("""
    ns us ms nanos micros millis nanosecond nanoseconds microsecond microseconds millisecond
    milliseconds sec secs second seconds minute minutes hour hours day days week weeks month
    months year years
""")
# What follows one of these says when or for what, and cannot take a limit word back.
PREPOSITIONS = _words("after before between for on per until when")
CONNECTIVES = _words("per in to a an one of")

# What a comparison or a slice is about.

CLOCKS = _words("time monotonic perf_counter now utcnow today time_ns monotonic_ns")
MOMENTS = _words("at mtime time timestamp")
ELAPSED = _words("elapsed remaining waited uptime wall since")
BUDGETS = _words("""
    allowance backoff budget capacity deadline delay expiration expires expiry interval left lease
    lifetime remaining reserve wall
""")
COUNTERS = ATTEMPTS | _words("""
    failures fails errors strikes misses timeouts consecutive depth nesting iteration iterations
    polls hops steps failed streak counter
""")
TOTALS = _words("size length len count total rss free used pending running queued active")
CODES = NEVER_LIMITS | _words("""
    byte c ch char code codepoint cp day digit hour idx index level major micro minor minute mode
    month ndim offset opcode ord patch pos position priority proto protocol rank rc returncode
    second status ver weekday
""")
PROPORTIONS = _words("""
    alpha confidence fraction lat latitude lon longitude opacity pct percent percentage prob
    probability progress ratio red green blue
""")
RECORDS = _words("""
    addr address args argv axes bits cols columns components coords dims fields header hdr key
    magic pair params pieces parts point row segments shape sockaddr split stack tuple version
""")
WIRE = _words("buf buffer frame packet raw data")
IDENTIFIERS = _words("""
    checksum commit date datetime digest fingerprint guid hash hex hexdigest id identity iso
    isoformat key md5 nonce oid random rev revision secret sha sha1 sha256 stamp strftime time
    timestamp token urandom uuid uuid1 uuid4 version
""")
SEARCHES = _words("nearest neighbors query retrieve retriever search similar similarity")
READERS = _words("""
    iterator reader scan search fetch fetchmany head iter peek read read1 readline readlines
    receive recv recvfrom stream tail
""")
HOLDERS = _words("cache executor limiter lru pool queue semaphore")
ACTIONS = _words("bounded clip excerpt limited shorten truncate truncated truncator")
QUESTIONS = _words("arg argmax argmin axis error exceeded is has record")
PACING = _words("base calls factor initial multiplier period rate step times total")
# Limits by the convention of one library or another.
IDIOMS = _words("ex paginate_by take")
MEASURERS = SIZE_NAMES | _words("duration quantity relativedelta size timedelta timespan")
SETTINGS = _words("cfg conf config configuration settings")
REFUSALS = ("at most", "too many", "too long", "too large", "more than", "exceed", "limit", "max")

# The unit that a name's last word states.
UNIT_SUFFIXES = TIME_UNITS | SIZE_UNITS | _words("s ns us")
COUNTED = _words("attempts connections entries files items lines pages retries rows workers")

# What may follow a limit word with no separator: maxlen, MAXAGE, bufsize.
GLUED_FIRST = _words("max min buf buffer block blk chunk page batch pool cache array")
GLUED_ENDINGS = {"timeout": ("timeout",), "limit": ("limit",), "maxsize": ("max", "size")}
GLUED_LAST = (
    MEASURES | TIMES | RESOURCES | ATTEMPTS | COUNTED | _words("conn fun iter results value")
)

# What a constant that is no limit's is, by its last word or else its first.

HARMLESS_ENDINGS = {
    "STATUS": _words("status statuses"),
    "ERROR": _words("err errno error exceeded exception"),
    "PORT": _words("port"),
    "VERSION": _words("major micro minor patch revision ver version"),
    "FLAG": _words("bit disabled enabled flag flags mask mode permissions perms umask"),
    "CODE": _words("""
        code codes color colour event format id key kind level magic marker oid op opcode seed
        signal sqlstate state tag type critical debug info notset warning
    """),
    "POSITION": _words("idx index number offset order pos position priority rank shift slot"),
    "LAYOUT": _words("dpi height indent opacity padding px radius spacing width"),
    "PRICE": _words("cost price"),
    "MATHEMATICS": _words("e eps epsilon inf infinity nan phi pi tau"),
}
HARMLESS_BEGINNINGS = {
    "STATUS": _words("status"),
    "ERROR": _words("e err errno error"),
    "PORT": _words("port"),
    "VERSION": _words("protocol version"),
    "FLAG": _words("flag flags mask mode o"),
    "CODE": _words("close cmd code event kind level msg op opcode sig state tag type"),
    "POSITION": _words("idx index offset priority"),
    "FORMAT": _words("sizeof"),
}

JSON_SCHEMA_BOUNDS = _words("""
    minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems
    minProperties maxProperties minContains maxContains
""")
JSON_SCHEMA_STRUCTURE = _words("properties anyOf oneOf allOf")

STYLES = _words("animate animation css style styles sx theme transition")
GEOMETRY = LAYOUT | STYLES | _words("bottom left right scale scroll top x1 x2 y1 y2")
