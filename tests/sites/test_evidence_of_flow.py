"""Evidence from what the code goes on to do with a number, in its own file and in others."""

from support import in_function, resolved
from tables import evidence, examples


@examples("""
    if n > 7: a(); raise E      → branch:raise:ordered; sense:refuses:ordered
    if n != 7: return           → branch:return:matched; sense:unknown:matched
    if n == 7: pass
    else: pass                  → branch:pass:matched; sense:unknown:matched
    if n > 7: pass
    elif a: pass                → branch:elif:ordered; branch:pass:ordered; sense:unknown:ordered
    if a: pass
    elif n > 7: pass            → branch:elif:ordered; branch:pass:ordered; sense:unknown:ordered
    a() if n > 7 else b         → branch:call:ordered; sense:unknown:ordered
    assert n < 7                → sense:admits:ordered
    n in (7,)                   →
""")
def test_how_a_guards_branch_ends(source, expected):
    assert evidence(in_function(source), "branch", "sense") == expected


@examples("""
    if n > 7: a(); b(); c(); d()        → does:a; does:b; does:c
    if n > 7: a(); raise B("Cats wait") → does:b; message.class:time; message:cat; message:wait
    if n > 7: a()
    else: raise B()                     → does:b
    a[:b] + "..." if n > 7 else c()     → does:ellipsis; does:slice
    "…" if n > 7 else a                 → does:ellipsis
    assert n < 7, "cat"                 → message:cat
    while n < 7: a()                    →
""")
def test_what_a_guards_branch_does(source, expected):
    assert evidence(in_function(source), "does", "message", "message.class") == expected


def test_only_the_start_of_a_long_statement_is_read():
    source = in_function(f"if n > 7: [{'a, ' * 60}ant(), {'a, ' * 60}]")
    assert evidence(source, "does") == []


@examples("""
    for n in range(7): sleep(n)         → counter:reads; loop.calls:time
    for n in go(7): await a; break      → counter:ignores; loop:await; loop:break
    for n in range(7):
        try: yield
        except E: continue              → counter:ignores; loop:continue; loop:try; loop:yield
    while n < 7: return; raise          → loop:raise; loop:return
    for n in a[:7]: break               →
    go(a(7))                            →
""")
def test_what_its_loop_holds(source, expected):
    assert evidence(in_function(source), "counter", "loop", "loop.calls") == expected


@examples("""
    n = 7; a(b(wait=n))     → used.class:time; used.with:b; used.with:wait
                            → used:keyword; used:keyword>call
    n = 7; n += a           → used:changed-by-add
    n = 7; n = a()          →
    n = 7; return n[0]      → used:indexed; used:subscript; used:subscript>return
    n = 7; return n["a"]    → used:subscript; used:subscript>return
    n = 7; b.n = n          → used:local
    n = 7; nn(); an()       →
    N = 7; return N         →
""")
def test_what_is_later_done_with_its_variable(source, expected):
    source = in_function(source) + "def g(): other(n)"
    assert evidence(source, "used", "used.with", "used.class", "origin") == expected


@examples("""
    class A:
        def f(self): self.n = 7
        def g(self): return self.n      → used:return
    class A:
        def f(self): n = 7
        def g(self): return n           →
    n = 7
    def g(): return n                   → used:return
    def f(n=7): return n                → used:return
""")
def test_an_attribute_is_followed_through_its_class(source, expected):
    assert evidence(source, "used") == expected


def test_only_the_first_dozen_mentions_are_followed():
    source = in_function(f"n = 7; {'a(n); ' * 10}b(n); c(n)")
    assert evidence(source, "used.with") == ["used.with:a", "used.with:b"]
    source = f"function f() {{ let n = 7; {'a(n); ' * 10}b(n); c(n) }}"
    assert evidence(source, "used.with", suffix=".ts") == ["used.with:a", "used.with:b"]


@examples("""
    n = a.ant(b); n > 7         → origin:ant; origin:call
    n = sorted(b); n > 7        → origin:call; origin:sorted
    n = a.ant; min(n, 7)        → origin:ant; origin:attribute
    for n in a: n > 7           →
    n > 7; return ant(n)        → subject.with:ant; subject:call0; subject:call0>return
    n > 7; n -= a               → subject:changed-by-sub
    n = a; n + 7                →
""")
def test_where_its_subject_comes_from_and_what_else_is_done_with_it(source, expected):
    assert evidence(in_function(source), "origin", "subject", "subject.with") == expected


def test_what_is_sliced_is_followed_too():
    assert evidence(in_function("n = a.ant; n[:7]"), "origin") == ["origin:ant", "origin:attribute"]


def test_a_subject_outside_a_function_is_not_followed():
    assert evidence("n = ant(); n > 7; n[:7]", "origin", "subject", "repeated") == []


@examples("""
    if len(a) > 80: b(a[:80])   → repeated:to
    a[:3]; b / 3; c(30)         → repeated:div
    a * 60; b(60)               → repeated:call0
    wait * 60; b(60)            → repeated:call0
    a > 2; b / 2                →
    a > 7.5; b / 7.5            →
    a > 7; b / 7.0; c("7")      →
    a(7); b / 7                 →
""")
def test_the_same_whole_number_elsewhere_in_its_function(source, expected):
    assert evidence(in_function(source), "repeated") == expected


@examples("""
    CAT = 7                             → unread:constant
    CAT = {"a": 7}                      → unread:mapping
    CAT = getenv("A", 7)                → unread:environment
    CAT = a.get("b", 7)                 → unread:lookup
    CAT = min(a, 7)                     →
    go({"a": 7})                        →
    CAT = 7; print(CAT); print(CAT)     → read:message
    CAT = 7; a.ant(wait=CAT)    → read:argument; used.with:wait; used.class:time; used.with:ant
    CAT = 7; ant = ant[:CAT]            → read:slice-end; used.with:ant
    CAT = 7; assert ant < CAT   → read:guard-below; read:guard-below:admits; used.with:ant
    deque(a, 7)                         →
    go(7)                               →
""")
def test_how_a_constant_is_read(source, expected):
    assert resolved({"a.py": source}).decisions.linked_evidence("a.py", 0) == expected


def test_a_linked_argument_gains_the_name_of_its_parameter():
    decisions = resolved({"a.py": "def go(cat): ...\ngo(7)"}).decisions
    assert {"linked", "name:cat"} <= set(decisions.linked_evidence("a.py", 0))
