"""Every word list, for all languages.

The plain rules use the first few. The rest only group words, so that the weights can treat a
rare word like its commoner kin.
"""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


MAXIMA = _words("max maximum")
CEILINGS = MAXIMA | _words("""
    limit limits cap caps ceiling quota quotas timeout timeouts ttl retries budget concurrency
""")
FLOORS = _words("min minimum")
EXTREMES = FLOORS | MAXIMA
BOUNDS = CEILINGS | FLOORS | _words("threshold thresholds")
POLICIES = _words("""
    allowance backlog backoff burst capacity concurrent cooldown cutoff deadline debounce
    expiration expire expires expiry grace highwater hwm keepalive lease leeway lifetime linger
    lookback older parallel parallelism patience prefetch qps remaining reserve retention rpm rps
    throttle tpm truncate truncation validity wall watermark
""")
ATTEMPTS = _words("attempt attempts retry retries tries redirects reconnects restarts")
TIME_UNITS = _words("""
    ms msec msecs millis milliseconds sec secs seconds mins minutes hours days weeks
""")
TIMES = TIME_UNITS | _words("""
    age backoff cooldown deadline delay delays duration elapsed grace heartbeat idle interval
    intervals jitter lifetime pause period remaining sleep timeout ttl uptime wait waited wall
""")
LIFETIMES = _words("exp expiration expire expires expiry lease retention validity window")
SIZE_UNITS = _words("bytes kb kib mb mib gb gib chars characters tokens")
MEASURES = _words("size sizes len length count amount amt n num nbytes")
COUNTED = _words("attempts connections entries files items lines pages retries rows workers")
UNIT_SUFFIXES = TIME_UNITS | SIZE_UNITS | _words("s ns us")
# What is measured in bytes, if the number is a large and round one.
DATA = _words("""
    attachment attachments blob body content download file filesize packet payload request response
    upload uploads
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
NUMBERS = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
""".split()
TENS = {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90, "a hundred": 100}
CAPACITIES = _words("backups children connections forks mem memory processes procs threads workers")
SECRETS = _words("""
    apikey auth code credential credentials dsn hash key otp pass passcode passphrase passwd
    password pin pw pwd salt secret seed token
""")
# These of them also stand in many names that hold none: key_buffer, error_code.
EVERYDAY_SECRETS = _words("auth code hash key seed token")
PASSWORDS = _words("passcodes passphrases passwords pins")
MANY_SECRETS = PASSWORDS | _words("apikeys credentials keys secrets tokens")
# As a key's last word, these make its value a text for people, or the name of something.
TEXTS = _words("""
    about addr address arn comment comments desc description dir doc docs example examples help
    hint host image note notes path pattern placeholder regex summary text title tooltip uri url
    usage
""")
CONFIGURATION = _words("cfg conf config configuration settings")
SETTINGS = CONFIGURATION | _words("budget limits quotas")
LIMITERS = _words("bucket limit limiter ratelimit retry semaphore throttle throttler validator")
CHECKS = _words("assert check enforce ensure guard require validate verify")
OPTIONS = _words("args kwargs options opts params")
# Django REST framework applies what a view names in `pagination_class` or `throttle_scope`.
MOUNTS = _words("class classes scope")
IN_OBJECTS = _words("schema throttler")
# A function whose name begins so answers whether its caller may go on.
PERMISSIONS = _words("allow authorize can")
CHECKSUMS = _words("checksum digest etag fingerprint guid hash md5 sha sha1 sha256 uuid")
# What tells an item of a list from its neighbours.
NAMING_KEYS = _words("id kind label method name path plan role route slug tier title type url")
CLOCKS = _words("time monotonic perf_counter now utcnow today time_ns monotonic_ns timestamp")
STAND_INS = _words("default defaultValue default_value initial value")
JSON_SCHEMA_BOUNDS = _words("""
    minimum maximum exclusiveMinimum exclusiveMaximum minLength maxLength minItems maxItems
    minProperties maxProperties minContains maxContains
""")
JSON_SCHEMA_STRUCTURE = _words("properties anyOf oneOf allOf")

# As a name's last word, these take its limit word back: TIMEOUT_ERROR, max_width, min_version.
LABELS = _words("""
    at bit bits class cls code codes color colour disabled enabled err errno errnos error event
    exceeded exception expired field flag flags format header id ids idx index indent key keys kind
    label level mask message method mode msg name number offset op opcode option permissions policy
    port pos position precision prefix priority rank reached reason seed signal slot sqlstate
    stacklevel state status statuses strategy suffix tag type types unit url verbosity version
    weight year
""")
LAYOUT = _words("""
    alpha angle animate animation bar border bottom col cols column columns css digits dim dims dpi
    fig font height icon kernel left margin marker opacity pad padding pixels px radius right scale
    scroll spacing style styles sx theme transition width x y z zoom
""")

CLASSES = {
    "ceiling": CEILINGS,
    "floor": FLOORS,
    "policy": POLICIES,
    "attempt": ATTEMPTS | _words("consecutive failures fails hops misses polls strikes"),
    "time": TIMES,
    "time-unit": TIME_UNITS,
    "size-unit": SIZE_UNITS,
    "measure": MEASURES,
    "label": LABELS,
    "layout": LAYOUT,
    "resource": COUNTED | _words("""
        conns cores cpus depth gpus iterations jobs memory nproc pools processes procs results
        rounds slots threads turns
    """),
    "container": _words("""
        array backup batch blk block body buf buffer cache chunk context excerpt fetch file history
        log message output packet page part payload pool preview process queue read request
        response result sample segment snippet split tail thread upload window worker write
    """),
    "tally": _words("""
        actual average avg cached completion consumed cost current estimated input last mean
        observed price processed prompt received seen sent spent start sum total usage used
    """),
    "format": _words("""
        addr address aes bom checksum cipher crc digest footer guid hash hdr header hex hmac iv key
        mac magic md5 nonce prefix privkey pubkey salt sha sha1 sha256 sig signature sizeof struct
        tag uuid word
    """),
    "identifier": _words("""
        commit date datetime digest fingerprint guid hash hex hexdigest id iso isoformat oid random
        rev revision secret sha stamp strftime timestamp token urandom uuid uuid4 version
    """),
    "record": _words("""
        args argv axes components coords fields pair params parts pieces point row segments shape
        sockaddr split stack tuple
    """),
    "proportion": _words("""
        confidence fraction lat latitude lon longitude pct percent percentage prob probability
        progress ratio score similarity temperature
    """),
    "calendar": _words("day hour major micro minor minute month patch second weekday year"),
    "specimen": _words("demo dummy example examples fake fixture mock sample test"),
}  # fmt: skip

# What may follow a limit word with no separator: maxlen, MAXAGE, bufsize.
GLUED_FIRST = _words("max min buf buffer block blk chunk page batch pool cache array")
_AMOUNTS = MEASURES | TIMES | SIZE_UNITS | ATTEMPTS | CLASSES["resource"]
GLUED_LAST = _AMOUNTS | _words("conn fun iter value")
GLUED_ENDINGS = ("miterlimit", "timeout", "limit", "maxsize")
