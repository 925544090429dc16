"""A mistake in the inventory is an error that gives its line and says how to put it right."""

import pytest

ENTRY = '[limits."a.py:MAX_A"]\nfigure = "1"\n'
RULE = '[[coupled]]\nleft = "a.py:MAX_A"\nis = "<"\nright = "a.py:MAX_B"\n'
NO_ADDRESS = "an address is a path, a colon and a symbol, such as src/a.py:MAX_ROWS"

CONFLICT = "unresolved merge-conflict markers. Run `pytest-limits update` before `git add`."


@pytest.fixture
def problems(repo):
    """The lines of the error for a text that follows `format`, each without the file's name."""
    repo.write("a.py", "MAX_A = 1\n")

    def run(text):
        repo.write("limits.toml", f"format = 3\n{text}".encode())
        return [line.partition("limits.toml:")[2].strip() for line in repo.error().splitlines()]

    return run


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ("order = 1,000", ": write a decimal as 0.5 and a thousand as 1000, with no comma"),
        ("why = \u2018Mine.\u2019", ": use straight quotes, not typographic ones"),
        ('why =\N{NO-BREAK SPACE}"Mine."', ": it holds a no-break space; use a plain one"),
        (r'why = "src\a.py"', ": write paths with forward slashes, and any other backslash twice"),
        ("[limits.a.py:MAX_B]", ': put the address in quotes: [limits."path:symbol"]'),
        ("public = True", ": write true and false in lower case"),
        ("public = False", ": write true and false in lower case"),
        ("why = Mine.", ": put the value in quotes"),
        ('why "Mine."', ""),
        ('[limits."a.py:MAX_B"', ""),
        ('why = "Mine." too', ""),
    ],
)
def test_a_line_that_is_no_toml_gets_its_likeliest_cause(problems, line, hint):
    [problem] = problems(f"{ENTRY}{line}\n# The end.\n")
    assert problem.startswith("4: not valid TOML (")
    assert problem.endswith(f"){hint}")
    assert "column" not in problem


def test_a_value_that_never_ends_is_blamed_on_the_last_line(problems):
    assert problems(f'{ENTRY}why = """Mine.\nMore.') == ["5: not valid TOML (Unterminated string)"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("\0", "holds NUL bytes, as UTF-16 does. Save it as UTF-8."),
        (
            "[sweep]\r[page]\r",
            "has lines that end in a lone CR. Save it with LF or CRLF line ends.",
        ),
        (
            f'{ENTRY}figure = "2"\r\n',
            '4: duplicate entry or key: figure = "2". Keep one, with the words of both.',
        ),
        ("\n=======\n", f"3: {CONFLICT}"),
        ("\n>>>>>>> theirs\n", f"3: {CONFLICT}"),
        (f"a = {'1' * 5000}", "holds a number too long or a value too deep to read"),
    ],
    ids=["NUL", "CR", "twice", "middle marker", "last marker", "long"],
)
def test_a_damaged_file_is_told_from_a_typo(problems, text, problem):
    assert problems(text) == [problem]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ('[sweep]\ninclude = "src"', '3: include: should be a list, such as ["a", "b"]'),
        ("[sweep]\ninclude = []", "3: include: should not be empty"),
        ("[sweep]\nlanguages = []", "3: languages: should not be empty"),
        ("[sweep]\nexclude = [\n  'a',\n  5,\n]", "3: exclude: should be text in quotes"),
        ("sweep = 5", "2: sweep: should be a table with keys of its own"),
        ("[page]\nbacklog = 1", "3: backlog: should be true or false, without quotes"),
        (
            '[page]\npath = "a.md"\npublic_path = "./a.md"',
            "2: page: path and public_path must differ",
        ),
        ("[NOT_A_LIMIT]\nPORT = 80", "3: PORT: should be text in quotes"),
        ("NOT_A_LIMIT = 5", "2: NOT_A_LIMIT: should be a valid dictionary"),
        ('[limits."a.py:MAX_A"]\nwhy = "Mine."', '2: the key "figure" is missing'),
        ('[limits."a.py:MAX_A"]\nfigure = []', "3: figure: should not be empty"),
        ('[limits.MAX_A]\nfigure = "1"', f"2: MAX_A: {NO_ADDRESS}"),
        (f'{ENTRY}same_as = "a.py:"', f"4: same_as: {NO_ADDRESS}"),
        (f'{ENTRY}reads = ["MAX_B"]', f"4: reads: {NO_ADDRESS}"),
        (f"{ENTRY}why = 5", "4: why: should be text in quotes"),
        (f'{ENTRY}order = "1"', "4: order: should be a valid integer"),
        (f"{ENTRY}was = true", "4: was: should be text in quotes"),
        (
            f"{ENTRY}kind = 5",
            "4: kind: should be 'domain', 'preset', 'protocol' or 'policy', not 5",
        ),
        (RULE + RULE.replace("a.py:MAX_B", "queue"), f"9: right: {NO_ADDRESS}"),
        (RULE.replace("<", "!="), "4: is: should be '==', '<', '<=', '>' or '>=', not '!='"),
        (
            '[unswept.queue]\nfigure = "5"\ncontains = "5"',
            "2: queue: contains needs a path to look in",
        ),
        (
            '[vocabulary.calls]\nacme.throttle = ["rate"]',
            '3: acme: put a name that holds a dot in quotes: "acme.throttle" = [...]',
        ),
        (
            '[vocabulary.calls]\nthrottle = "rate"',
            '3: throttle: should be a list, such as ["a", "b"]',
        ),
    ],
)
def test_a_value_of_the_wrong_kind_is_named_in_plain_words(problems, text, problem):
    assert problems(text) == [problem]


@pytest.mark.parametrize("word", ["seat*", "a.b", "_", ""])
def test_the_vocabulary_takes_only_words(problems, word):
    problem = f"3: limit: {word!r} is no word of a name, such as seats. It takes no wildcard"
    assert problems(f'[vocabulary]\nlimit = ["{word}"]') == [problem]


@pytest.mark.parametrize("keys", ['figure = "1 +"', 'figure = "1"\nreads = ["a.py:B = 1 +"]'])
def test_a_figure_must_follow_the_grammar(problems, keys):
    [problem] = problems(f'[limits."a.py:MAX_A"]\n{keys}')
    assert problem.endswith(": expected a number, found the end")


@pytest.mark.parametrize(
    ("table", "typo", "nearest"),
    [
        ("", "swep", "sweep"),
        ("[page]\n", "publicpath", "public_path"),
        ("[page]\n", "reason", "sections"),
        ("[vocabulary]\n", "limits", "limit"),
        (ENTRY, "because", "why"),
        (ENTRY, "Same-As", "same_as"),
        (RULE, "iss", "is"),
        (RULE, "reason", "why"),
        ('[unswept.queue]\nfigure = "5"\n', "contain", "contains"),
        ('[[disputed]]\nat = "a"\n', "our", "ours"),
        ("[NOT_A_LIMIT.PORT]\n", "reason", "why"),
        ("[NOT_A_LIMIT.PORT]\n", "figures", "figure"),
    ],
)
def test_an_unknown_key_gets_the_nearest_one_of_its_own_table(problems, table, typo, nearest):
    line = table.count("\n") + 2
    problem = f'{line}: unknown key "{typo}". The nearest known key is "{nearest}".'
    assert problems(f'{table}{typo} = "a"') == [problem]


@pytest.mark.parametrize("name", ["same_as", "was", "reads"])
def test_an_unswept_entry_takes_no_key_that_needs_a_source(problems, name):
    [problem] = problems(f'[unswept.queue]\nfigure = "5"\n{name} = "a.py:MAX_A"')
    assert problem.startswith(f'4: unknown key "{name}"')


def test_every_mistake_is_listed_in_the_order_of_the_lines(problems):
    assert problems("[limits.'.\\a.py:MAX_A']\nfigure = 1\nwhy = 5\n[sweep]\ninclude = []") == [
        "4: why: should be text in quotes",
        "6: include: should not be empty",
    ]


@pytest.mark.parametrize("first", ['format = "3"', "format = 3.0", "format = true", "[sweep]"])
def test_the_format_is_a_whole_number(repo, first):
    repo.write("limits.toml", first)
    assert "must begin with `format = 3`, a number with no quotes" in repo.error()


def test_there_is_no_format_before_the_first(repo):
    repo.write("limits.toml", "format = 0")
    assert "limits.toml:1: format: should be greater than or equal to 1" in repo.error()


def test_utf_16_is_recognised_in_either_byte_order(repo):
    repo.write("limits.toml", "\ufeffformat = 3".encode("utf-16-be"))
    assert "is saved as UTF-16" in repo.error()
