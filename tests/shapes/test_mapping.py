"""A value under a key: the shape `mapping`, and JSON Schema written as a dict."""

from support import in_function, sites
from tables import examples, facts, names, rules


@examples("""
    CAPS = {"db": {"pool": 7}}              → mapping CAPS.db.pool = 7
    CAPS = {"db": [{"pool": 7}]}            → mapping CAPS.db.pool = 7
    CAPS = {"a b": {"pool": 7}}             → mapping CAPS.pool = 7
    CAPS = {"db": {"a b": 7}}               → mapping CAPS.db = 7
    CAPS = {Plan.free: 7}                   → mapping CAPS.free = 7
    CAPS = {"properties": {"pool": 7}}      → mapping CAPS.properties.pool = 7
    CAPS = [("pool", 7)]                    → mapping CAPS.pool = 7
    CAPS = (("pool", 7), ("a", b))          → mapping CAPS.pool = 7
    def f(): caps = {"pool": 7}             → mapping f/caps.pool = 7
    def f(): caps["pool"] = 7               → mapping f/caps.pool = 7
    def f(): use({"pool": 7})               → mapping f/use.pool = 7
    def f(): use(caps={"pool": 7})          → mapping f/caps.pool = 7
    def f(): return {"pool": 7}             → mapping f/pool = 7
    def f(): return {"a b": 7}              → mapping f/dict = 7
""")
def test_it_is_addressed_by_the_keys_that_lead_to_it(source, expected):
    assert sites(source) == expected


@examples("""
    use({7: name})              → number f/use = 7
    use(("pool", 7))            → number f/use = 7
    use([(7, "pool")])          → number f/number = 7
    use([("a b", 7)])           → number f/number = 7
    use([["pool", 7]])          → number f/number = 7
    use([("pool", 7, more)])    → number f/number = 7
""")
def test_a_key_and_an_item_of_no_pair_are_plain_numbers(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    S = {"maximum": 9, "default": 7, "minimum": 2}  → schema S = default=7, maximum=9, minimum=2
    S = {"type": "integer", "default": 7}           → schema S = default=7
    S = {"default": "7", "maxLength": 9}            → mapping S.default = 7; schema S = maxLength=9
    S = {"default": 7}                              → mapping S.default = 7
    S = {"order": 7, "maxItems": 9}                 → mapping S.order = 7; schema S = maxItems=9
    S = {"a": {"anyOf": [{"maximum": 9}]}}          → schema S.a = maximum=9
    S = {"maximum": 9, "minimum": low}              → schema S = maximum=9
""")
def test_the_bounds_of_a_json_schema_make_one_figure(source, expected):
    assert sites(source) == expected


@examples("""
    CAPS = {"a": {"b": {"c": 7}}}           → c b a CAPS
    CAPS = {"wait": {"default": 7}}         → wait CAPS
    S = {"a": {"b": {"maximum": 9}}}        → b
""")
def test_it_goes_by_its_keys_from_the_inside_out(source, expected):
    assert names(source) == expected


@examples("""
    const S = { properties: { q: { maxLength: 9 } } }   → mapping S.q.maxLength = 9
    const S = { minimum: 2, maximum: 9 }    → mapping S.minimum = 2; mapping S.maximum = 9
    api.get(url, { retry: { count: 7 } })   → mapping <module>/get.retry.count = 7
    get(url, given ?? { wait: 7 })          → mapping <module>/get.wait = 7
    express.json({ limit: "2mb" })          → mapping <module>/express.json.limit = 2MiB
    express.json({ limit: "2KB" })          → mapping <module>/express.json.limit = 2KiB
    express.json({ limit: 2000 })           → mapping <module>/express.json.limit = 2000
    other.json({ limit: "2mb" })            → mapping <module>/other.json.limit = 2mb
    redis.set(k, v, { size: "2mb" })        → mapping <module>/redis.set.size = 2mb
""")
def test_in_typescript_each_key_has_its_own_address(source, expected):
    assert sites(source, ".ts") == expected


@examples("""
    const s = { maximum: 3 }        → bound
    const s = { maximum: 2 }        → -
    use({ maximum: 3 })             → bound
    const s = { order: 3 }          → -
    redis.set(k, v, { EX: 7 })      → known_limit
""")
def test_in_typescript_a_schemas_key_or_a_library_makes_it_a_limit(source, expected):
    assert rules(source, ".ts") == expected


@examples("""
    redis.set(k, v, { PX: 7 })      → ms
    use({ waitSeconds: 7 })         → s
""")
def test_an_option_takes_its_unit_from_its_library_or_its_name(source, expected):
    assert facts(source, "unit", suffix=".ts") == expected
