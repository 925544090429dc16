"""Evidence from the statement and the definitions around a number, and from what is beside it."""

from tables import evidence, examples, sightings


@examples("""
    go(7)                   → call0
    go(a, b, 7)             → call2
    go(a, b, c, d, 7)       → call3
    go(*a, 7)               → call
    go(n=7)                 → keyword>call
    go(7).a                 → call0>receiver
    go(7)()                 → call0
    a(b(c(d(e(7)))))        → call0>call0>call0>call0
    int(not await go(7))    → call0
    f"{go(7)}"              → call0>formattedvalue
    {a: 7}                  → value
    {7: a}                  → key
    n = 7                   → local
    n: int = 7              → local
    (n := 7)                → local
    a[b] = 7                → assigned
    def g(n=7): ...         → parameter
    n + 7                   → add
    7 / n                   → div
    n < 7                   → ordered
    n == 7                  → matched
    n or 7                  → boolop-or
    n -= 7                  → augassign-sub
    a[7]                    → subscript
    a[7:]                   → from>subscript
    a[:7]                   → to>subscript
    now - a > 7             → ordered-elapsed
    a - b > 7               → ordered-formula
    "-" * 7                 → mult-literal
    [a] * 7                 → mult-literal
    a[True] > 7             → ordered-item
    a[b] > 7                → ordered
    len(a) > 7              → ordered-length
    a.length > 7            → ordered-length
    time() > 7              → ordered-clock
    return 7                → return
    for a in go(7): b       → call0>for
""")
def test_the_path_from_a_number_to_its_statement(source, expected):
    longest = max(evidence(f"async def f():\n    {source}", "path"), key=len)
    assert [longest.removeprefix("path:").removesuffix(">expr")] == expected


def test_each_beginning_of_the_path_counts_and_each_later_step():
    assert evidence("a = go(n=7)", "path", "within") == [
        "path:keyword",
        "path:keyword>call",
        "path:keyword>call>module",
        "within:call:argument",
        "within:module:argument",
    ]


@examples("""
    wait = ant.bee.goOn(cat=7)  → callee:go_on:argument; far.class:time:argument; far.name:wait
                                → near.callee:bee; near.callee:go; near.callee:on; near.name:cat
    ant(bee(cat(7)))            → callee:ant:argument; callee:bee:argument; callee:cat:call0
                                → far.callee:ant; near.callee:bee; near.callee:cat
    ant.bee.wait + 7            → near.class:time:budget-sum; near.name:bee; near.name:wait
    {"ant": 7}.bee              → near.name:ant; near.name:bee
    ant or 7                    → near.name:ant
    ant[7]                      → near.name:ant
    for ant in (7,): b          → near.name:ant
    [b for ant in (7,)]         → near.name:ant
""")
def test_the_names_along_that_path(source, expected):
    kinds = [f"{place}.{kind}" for place in ("near", "far") for kind in ("name", "callee", "class")]
    assert evidence(source, "callee", *kinds) == expected


@examples("""
    def wait(): go(7)                   → function.class:time; function:wait
    def ant():
        async def bee(): go(7)          → function:bee
    class Ant(a.Bee[T]): go(7)          → member:ant; member:bee
    def ant():
        class Bee: go(7)                → member:bee
    class Ant(Bee):
        def cat(): go(7)                → function:cat; owner:ant; owner:bee
    while a:
        for b in c: go(7)               → inside:for; inside:while
    while a:
        def ant():
            try: b
            except E: go(7)             → function:ant; inside:excepthandler
""")
def test_the_definitions_around_it(source, expected):
    assert evidence(source, "function", "function.class", "member", "owner", "inside") == expected


def test_a_callback_takes_the_function_around_it():
    source = "function ant() { go(() => { a(); b(7) }) }"
    assert evidence(source, "function", suffix=".ts") == ["function:ant"]


@examples("""
    go(7)                       → arguments:1:all
    go(a, 7, b=c)               → arguments:3:1
    go(7, 7, 7, 7, a, b)        → arguments:6:3
    go(7, a, b, c, d, e, f)     → arguments:many:1
    ["a", 7]                    → items:2:1
    {7, 7}                      → items:2:all
    {7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, a}        → items:many:3
    {7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, 7, a}     → items:many:all
    {"a": 7, b: c}              → items:2:1; keys:str
    {a: 7}                      → items:1:all; keys:name
""")
def test_how_many_stand_beside_it_and_how_many_of_those_are_numbers(source, expected):
    assert evidence(source, "arguments", "items", "keys") == expected


@examples("""
    go(a.wait, cat=7, dog=b)                → beside:dog; passed.class:time; passed:wait
    {"cat": 7, "wait": a}                   → beside.class:time; beside:wait
    def f(ant, cat=7): ...                  → beside:ant
    go(7, _("Cats wait"))                   → said.class:time; said:cat; said:wait
    ("cat", 7)                              → said:cat
    n: a.Cats = 7                           → type:cat
    go(7, "a a a a a a a a a a a b c")      → said:a; said:b
    go(7, a, a, a, a, b, c)                 → passed:a; passed:b
    go(7, a=n, b=n, c=n, d=n, e=n, f=n, g=n)
                → beside:a; beside:b; beside:c; beside:d; beside:e; beside:f
    {"a": 7, a: n, a: n, a: n, a: n, b: n, c: n}    → beside:b
    (7, "a", "a", "a", "a", "b", "c")       → said:a; said:b
    go(7, "a", "a", "a", "a", "a", "a", "a", "a", "a", "a", "b", "c")   → said:a; said:b
""")
def test_the_first_few_names_and_texts_beside_it(source, expected):
    kinds = ("beside", "beside.class", "passed", "passed.class", "said", "said.class", "type")
    assert evidence(source, *kinds) == expected


@examples("""
    E_A = 7                                     → family:0; siblings:0:0
    E_A = 7; E_B = 6; F_A = 9                   → consecutive; family:1; siblings:2:0
    E_A = 7; E_B = 9; MAX_A = 5                 → family:1; siblings:2:1
    A = 7; B = 9; C = 9; D = 9; A_MAX = 8       → family:0; siblings:3:0
    A = 7
    class B: A_MAX = 8                          → consecutive; family:0; siblings:0:0
    A = 7.5; B = 9                              →
""")
def test_the_constants_beside_it(source, expected):
    assert evidence(source, "family", "siblings", "consecutive") == expected


def test_three_constants_on_either_side_count():
    last = sightings("E_A = 9; E_B = 9; E_C = 9; F_A = 9; E_D = 7")[-1]
    assert {"family:2", "siblings:3:0"} <= set(last.evidence())
