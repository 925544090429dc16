"""Small random programs, each statement of which holds exactly one figure."""

from hypothesis import strategies as st

STATEMENTS = [
    "session.get(url, timeout=@)",
    "if len(body) > @: raise TooLarge",
    "log(f'{name!r:>10} said {{\"{text[:@]}\"}}' 'x')",
    "tail = output[-@:]",
    "wait = min(wait, @)",
    "time.sleep(@)",
    "rows = settings.get('max_rows', @)",
    "deadline = time.monotonic() + @",
    "for attempt in range(@): pass",
    "db.execute(f'SELECT a FROM {table} LIMIT @')",
    "options = {'pool_size': @}",
    "batch_size = @",
]
TOP_LEVEL = [
    "MAX_ROWS = @",
    "WAIT = int(os.getenv('ACME_TIMEOUT', '@'))",
    "Name = Annotated[str, Field(max_length=@)]",
]
NUMBERS = st.sampled_from(["100", "250", "4000"])


@st.composite
def programs(draw):
    def lines(templates, indent):
        chosen = draw(st.lists(st.sampled_from(templates), max_size=4))
        return [indent + each.replace("@", draw(NUMBERS)) for each in chosen]

    source = ["SEED_LIMIT = 100", *lines(TOP_LEVEL, "")]
    for name in draw(st.lists(st.sampled_from(["load", "save", "send"]), unique=True)):
        source += [f"def {name}():", "    pass", *lines(STATEMENTS, "    ")]
    return "\n".join(source) + "\n"
