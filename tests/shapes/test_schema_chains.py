"""The shape `schema` in TypeScript: bounds in a chain of calls, as zod and Joi write them."""

from pytest_limits.figures.traits import Trait
from support import sites
from tables import examples, facts, names, traits


@examples("""
    const S = z.number().gte(2).lt(9)               → schema S = ge=2, lt=9
    const S = z.number().gt(2).int().lte(9)         → schema S = gt=2, le=9
    const S = z.number().max(9).default(7)          → schema S = default=7, max=9
    const S = z.number().default(7).catch(5)        → schema S = fallback=5, default=7
    const S = z.string().max(9).default(usual)      → schema S = max=9
    const S = z.string().max(9).default()           → schema S = max=9
    const S = z.string().max(9).array().max(5)      → schema S = items.max=9, max=5
    const S = z.string().max(9).array(of).max(5)    → schema S = max=9, max=5
    const S = z.string().max(9).trim().max(5)       → schema S = max=9, max=5
    const S = z.array(z.string().max(9)).max(5)     → schema S = items.max=9; schema S = max=5
    const S = z.record(k, z.set(z.string().max(9))) → schema S = items.items.max=9
    const S = z.optional(z.string().max(9))         → schema S = max=9
    const S = z.array(z.object({ a: z.string().max(9) }))   → schema S.a = max=9
    const S = Name.max(9)                           → schema S = max=9
    const S = nameSchema.min(9).length(5)           → schema S = min=9, length=5
    const S = Name.default(9)                       → schema S = default=9
    const S = this.z.string().length(9)             → schema S = length=9
    import * as check from "zod"
    const S = check.string().length(9)              → schema S = length=9
""")
def test_a_chain_makes_one_figure(source, expected):
    assert sites(source, ".ts") == expected


@examples("""
    query.max(9)                    → argument
    Name.length(9)                  → argument
    Math.max(9)                     → argument
    Decimal.min(9)                  → argument
    redis.max(9)                    → argument
    z.string().padEnd(9)            → argument
    z.string().padEnd(3).max(9)     → argument; schema
    z.string().default("7").max(9)  → argument; schema
""")
def test_a_chain_that_is_no_schema(source, expected):
    assert facts(source, "shape", suffix=".ts") == expected


@examples("""
    const S = z.object({ a: z.object({ b: z.string().max(9) }) })       → S.a.b
    const S = () => z.object({ a: z.string().max(9) })                  → S.a
    class C { s = z.object({ a: z.string().max(9) }) }                  → C.s.a
    function f() { const s = z.object({ a: z.string().max(9) }) }       → f/s.a
    function f() { return z.object({ a: z.string().max(9) }) }          → f/a
    function f() { return z.string().max(9) }                           → f/schema
    function f() { const s = () => z.object({ a: z.string().max(9) }) } → f.s/a
    const S = z.lazy(() => z.object({ a: z.string().max(9) }))          → S.a
    const S = { make() { go(); return { a: z.string().max(9) } } }      → S.make/a
    function f() { use(z.string().max(9).parse) }                       → f/schema
""")
def test_it_is_addressed_by_the_keys_and_the_name_above_it(source, expected):
    assert facts(source, "symbol", suffix=".ts") == expected


@examples("""
    z.string().length(9)            → exact
    z.string().min(2).length(9)     → exact
    z.string().length(9).array()    → exact
    z.string().maxLength(9)         → -
""")
def test_only_length_must_be_met_exactly(source, expected):
    assert traits(source, Trait.EXACT, ".ts") == expected


def test_it_goes_by_its_last_key():
    assert names("const S = z.object({ wait: z.number().default(7) })", ".ts") == ["wait"]


def test_python_has_no_such_chains():
    assert sites("z.string().max(9)") == ["argument <module>/z.string.max = 9"]
