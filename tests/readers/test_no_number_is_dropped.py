"""Seeded files of each format, against a scanner of digits that shares no code with the readers.

Each number outside a comment lies in some site. One under a limit's key is also in a figure that
the gate holds the inventory to.
"""

import random
from itertools import chain, count

import pytest

from support import resolved

LIMIT_KEYS = ["timeout", "max_rows", "MAX_UPLOAD_MB", "retryDelay", "pool_size"]
OTHER_KEYS = ["image", "port", "title", "password", "answer", "command", "url"]
# Each # becomes a number that occurs nowhere else in its file.
WORDS = ["#", "#s", ".#", "0x#", "#.#", "-#", "#%", "#e#", "#r/s", "#,#", "#x", "#-#", "#min#s"]
PHRASES = [
    *WORDS, "#min #s", "# * #", "${A:-#}", "${A:-${B:-#}}", "${oc.env:A,#}", "{{ a | d(#) }}",
    "{{ ternary # # .a }}", "{{ mul # .a }}s", "{% if a > # %}#{% else %}#{% endif %}",
    "<%= a || # %>", "about # days", "#mb #mb #", "rate(# minutes)", "a=# b=#", "# burst=#",
]  # fmt: skip
TEXTS = [*PHRASES, "db:#", "https://a.org:#/#?b=#", "run --wait # -p # #", "1.#.#"]
# How a key and its value are written, a comment, and what stands before and after them all.
FORMATS = {
    "a.yaml": (
        [
            "KEY: VALUE",
            "KEY: 'VALUE'",
            "aN:\n  KEY: VALUE",
            'aN:\n- KEY: "VALUE"',
            "KEY: >\n  VALUE",
            "aN: [{name: KEY, value: 'VALUE'}]",
            "KEY: ['VALUE']",
            "aN: ['KEY=VALUE']",
        ],
        "# TEXT",
        "",
        "",
    ),
    "a.json": (
        ['"KEY": "VALUE",', '"aN": {"KEY": ["VALUE"]},', '"KEY": [["WORD"]],'],
        "// TEXT",
        "{",
        "}",
    ),
    "a.toml": (
        ['aN.KEY = "VALUE"', "aN = {KEY = 'VALUE'}", '[aN]\nKEY = [\n"VALUE",\n]'],
        "# TEXT",
        "",
        "",
    ),
    "a.ini": (["KEY = VALUE", "[aN]\nKEY: VALUE"], "; TEXT", "", ""),
    "a.conf": (
        ["KEY VALUE", "aN {\n  KEY = VALUE\n}", "<aN>\n  KEY WORD\n</aN>"],
        "# TEXT",
        "b = c",
        "",
    ),
    "nginx.conf": (["KEY WORD;", "location /aN { KEY 'VALUE'; }"], "# TEXT", "server {", "}"),
    "a.env": (['KEY="VALUE"', "export KEY=WORD"], "# TEXT", "", ""),
    "Dockerfile": (
        ['ENV KEY="VALUE"', "ARG KEY=WORD", "CMD a --KEY WORD", "RUN a --KEY=WORD"],
        "# TEXT",
        "",
        "",
    ),
    "Procfile": (["aN: a --KEY WORD", "aN: KEY=WORD a"], "# TEXT", "", ""),
    "a.sh": (['KEY="VALUE"', "a --KEY WORD | b", "aN() { export KEY=WORD; }"], "# TEXT", "", ""),
    "a.tf": (
        ['KEY = "WORD"', 'a "aN" {\n  KEY = ["WORD"]\n}', "KEY = max(var.a, INT)"],
        "// TEXT",
        "",
        "",
    ),
    "a.prisma": (
        ["aN String @db.VarChar(INT)", "KEY Int @default(INT)"],
        "// TEXT",
        "model A {",
        "}",
    ),
    "a.html": (
        ['<input name=KEY maxlength="INT">', '<input name=KEY max="{{ a|add:INT }}">'],
        "<!-- TEXT -->",
        "",
        "",
    ),
    "a.py": (["KEY = INT", "run(KEY=INT)", "aN = {'KEY': INT}"], "# TEXT", "", ""),
    "a.ts": (["let KEY = INT;", "run({ KEY: INT });"], "// TEXT", "", ""),
}


def generated(path, seed):
    """A file, the numbers in its comments, and those under a limit's key."""
    choose, numbers, names = random.Random(seed).choice, count(101), count()
    templates, comment, opening, closing = FORMATS[path]
    lines, commented, guarded = [], set(), set()
    for _ in range(12):
        kind = choose([commented, guarded, guarded, set()])
        keys, values = (LIMIT_KEYS, PHRASES) if kind is guarded else (OTHER_KEYS, TEXTS)
        line = choose(templates).replace("KEY", choose(keys)).replace("aN", f"a{next(names)}")
        line = line.replace("VALUE", choose(values)).replace("WORD", choose(WORDS))
        line = line.replace("INT", "#")
        while "#" in line:
            kind.add(number := str(next(numbers)))
            line = line.replace("#", number, 1)
        lines.append(
            comment.replace("TEXT", line.replace("\n", " ")) if kind is commented else line
        )
    return "\n".join([opening, *lines, closing, ""]), commented, guarded


def runs_of_digits(text):
    """Each planted number, with its line and its column."""
    for line_number, line in enumerate(text.split("\n"), 1):
        run = ""
        for column, character in enumerate(f"{line} ", 1):
            if character in "0123456789":
                run += character
                continue
            if len(run) >= 3:
                yield run, (line_number, column - len(run))
            run = ""


@pytest.mark.parametrize("path", FORMATS)
@pytest.mark.parametrize("first_seed", range(0, 200, 50))
def test_no_number_is_dropped(path, first_seed):
    for seed in range(first_seed, first_seed + 50):
        text, commented, guarded = generated(path, seed)
        limits = resolved({path: text.encode()})
        spans = [span for site in limits.sites_in(path) for span in site.spans]
        held = " ".join(site.figure for site in chain(limits.chosen, *limits.to_watch.values()))
        for number, place in runs_of_digits(text):
            is_in_a_site = any(span[:2] <= place < span[2:] for span in spans)
            line = text.split("\n")[place[0] - 1]
            assert is_in_a_site == (number not in commented), (seed, number, line)
            assert number in held or number not in guarded, (seed, number, line)
