"""How an address spells the subject and the scope of an inline figure."""

from support import in_function
from tables import examples, facts


@examples("""
    self.job.size                   → job.size
    job.self                        → job.self
    self                            → self
    a.b.c.d                         → b.c.d
    job["size"]                     → job.size
    job[key].size                   → job.size
    job["a sentence"]               → job
    job[prefix + "_size"]           → job._size
    job[f"{prefix}_size"]           → job._size
    job.get("size", usual)          → job.size
    job.get(key)                    → job.get
    job.find("size")                → job.find
    getattr(job, "size", usual)     → job.size
    job.name.strip()                → job.name
    sum(sorted(sizes))              → sizes
    ", ".join(parts)                → parts
    job.sum()                       → job.sum
    measure(job)                    → measure
    len(job.rows)                   → len(job.rows)
    len("abc")                      → len(value)
    (size := measure())             → size
    -size                           → size
    await size                      → size
    max(*sizes)                     → sizes
    sum(row.n for row in rows for _ in more)    → rows
    len([row for row in rows])      → len(rows)
    len({row for row in rows})      → len(rows)
    len({row: row for row in rows}) → len(rows)
    head * tail                     → head
    len("a" + tail)                 → len(tail)
    (head if a else tail)           → head
    (None if a else tail)           → tail
    (head or tail)                  → head
    len([None, tail])               → len(tail)
    len(f"{head}: {tail}.")         → len(tail)
    now - start + pause             → start
    time_now - start                → start
    {} + start                      → start
    {}                              → value
""")
def test_a_subject_is_the_last_few_names_of_what_is_bounded(source, expected):
    [subject] = expected
    assert facts(in_function(f"use({source} > 7)"), "symbol") == [f"f/{subject}"]


@examples("""
    go(7)                                   → <module>/go
    job = go(7)                             → job/go
    job: Job = go(7)                        → job/go
    first = second = go(7)                  → first/go
    app.job = go(7)                         → <module>/go
    class A: job = go(7)                    → A.job/go
    def f(): job = go(7)                    → f/go
    async def f():
        def g(): go(7)                      → f.g/go
    def f():
        class A: job = go(7)                → f.A.job/go
    @go(7)
    class A: ...                            → A/go
    with a:
        for b in c:
            job = go(7)                     → job/go
""")
def test_a_scope_is_the_definitions_around_it(source, expected):
    assert facts(source, "symbol") == expected


@examples("""
    caps = min(a or -(await ask(b, 7)), c)  → f/ask
    caps = min(a or {"jobs": 7}, c)         → f/caps.jobs
    caps = int({"jobs": 7})                 → f/caps.jobs
    caps = max(a, {"jobs": 7})              → f/caps.jobs
    caps = a if b else {"jobs": 7}          → f/caps.jobs
    caps = a if {"jobs": 7} else b          → f/jobs
    caps = merge({"jobs": 7})               → f/merge.jobs
    caps = min(a, key={"jobs": 7})          → f/key.jobs
    caps = {"db": a or {"jobs": 7}}         → f/db.jobs
""")
def test_a_value_is_followed_to_its_name_through_what_passes_it_on(source, expected):
    assert facts(in_function(source), "symbol") == expected


@examples("""
    from time import sleep as nap; nap(7)           → pause s
    import time as clock; clock.sleep(7)            → pause s
    from . import sleep as nap; nap(7)              → pause
    from time import sleep as nap
    def g(): from other import nap
    nap(7)                                          → pause s
    from other import nap
    from time import sleep as nap
    nap(7)                                          → pause s
    make().time.sleep(7)                            → pause s
""")
def test_an_import_alias_is_followed_and_the_last_at_the_top_level_wins(source, expected):
    assert facts(source, "shape", "unit") == expected


@examples("""
    import { a as sleep } from "./chunk"; sleep(7)      → pause
    import sleep from "./util/x"; sleep(7)              → pause
    import web from "express"; web.json({ limit: 7 })   → mapping bytes
""")
def test_a_bundlers_letter_and_a_path_say_less_than_the_local_name(source, expected):
    assert facts(source, "shape", "unit", suffix=".ts") == expected
