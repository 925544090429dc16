"""The shape `slice`: which end of something is kept, and how much of it."""

from support import in_function, sites
from tables import examples, facts, names, rules


@examples("""
    text[:80]                   → slice f/text = first=80
    text[0:80]                  → number f/text.index = 0; slice f/text = first=80
    text[-80:]                  → slice f/text = last=80
    text[-8 * 1024 :]           → slice f/text = last=8 * 1024
    text[-2 * 3 * 4 :]          → slice f/text = last=2 * 3 * 4
    text[:WIDTH]                → slice f/text = first=WIDTH
    del rows[80:]               → slice f/rows = first=80
    del rows[:-80]              → slice f/rows = last=80
    rows[at : at + 80]          → slice f/rows = next=80
    "abc"[:80]                  → slice f/text = first=80
""")
def test_a_slice_says_which_end_is_kept(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    text[80:]                   → number f/text.index = 80
    text[:-80]                  → number f/text.index = -80
    text[~80:]                  → number f/text.index = ~80
    text[-8 + 3 :]              → number f/text.index = -8 + 3
    text[5:80]                  → number f/text.index = 5; number f/text.index = 80
    text[:80:step]              → number f/text.index = 80
    page.text[80:]              → number f/text.index = 80
    text[: size - 80]           → number f/size = minus=80
    del rows[:80]               → number f/rows.index = 80
    del rows[-80:]              → number f/rows.index = -80
    rows[:80] = more            → number f/rows.index = 80
    rows[at : other + 80]       → number f/other = plus=80
    rows[lo : lo - 80]          → number f/lo = minus=80
    del rows[lo : lo + 80]      → number f/lo = plus=80
""")
def test_a_slice_that_keeps_no_fixed_amount_is_a_plain_number(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    islice(rows, 80)                → slice f/rows = first=80
    islice(rows, None, 80)          → slice f/rows = first=80
    islice(rows, 0, 80)             → argument f/islice = 0; slice f/rows = first=80
    islice(rows, start, 80)         → argument f/islice = 80
    shorten(text, 80)               → slice f/text = first=80
    shorten(text, 80, dots)         → slice f/text = first=80
    shorten(text, width=80)         → slice f/text = first=80
    shorten(text, tabsize=4)        → argument f/shorten.tabsize = 4
    nlargest(80, rows)              → slice f/rows = first=80
    heapq.nsmallest(80, rows, key)  → slice f/rows = first=80
    frame.head(80)                  → slice f/frame = first=80
    frame.tail(80)                  → slice f/frame = last=80
    tally.most_common(80)           → slice f/tally = first=80
    log.seek(-80, SEEK_END)         → slice f/log = last=80; argument f/log.seek = SEEK_END
    log.seek(80)                    → argument f/log.seek = 80
    log.seek(size - 80)             → slice f/log = last=80
    log.seek(max(start, size - 80)) → slice f/log = last=80
    log.seek(min(start, size - 80)) → number f/size = minus=80
    log.seek(size + 80)             → number f/size = plus=80
    log.seek(80 - size)             → number f/size = 80
    log.read(size - 80)             → number f/size = minus=80
""")
def test_a_call_that_cuts_is_a_slice(source, expected):
    assert sites(in_function(source)) == expected


@examples("""
    for row in rows[:7]: go()       → looped
    [row for row in rows[:7]]       → looped
    use(rows[:7])                   → -
    for row in rows[:1]: go()       → -
    for byte in digest[:7]: go()    → -
""")
def test_a_cut_that_is_looped_over_is_a_limit(source, expected):
    assert rules(in_function(source)) == expected


def test_it_goes_by_what_is_cut_and_where_that_goes():
    assert names("preview = page.body[:80]") == ["body preview"]


def test_the_name_of_what_is_cut_gives_it_no_unit():
    assert facts("use(delays_ms[:80])", "unit") == ["-"]
