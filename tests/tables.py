"""Tables of snippets, and what the sweep makes of one snippet."""

from textwrap import dedent

import pytest

from pytest_limits.figures.traits import Trait
from pytest_limits.scan.readers import language
from pytest_limits.scan.signs.plain_rules import PlainRule
from support import resolved

RULES = {rule.sentence: rule.name.lower() for rule in PlainRule}


def examples(table):
    """Parametrize a test by `source` and a list, `expected`.

    An example is one or more lines of source, then an arrow, then items with "; " between. More
    items may follow under an arrow of their own.
    """
    rows, lines = [], []
    for line in dedent(table).strip("\n").split("\n"):
        code, arrow, items = line.partition("→")
        if code.strip():
            lines.append(code.rstrip())
        if arrow and lines:
            rows.append(("\n".join(lines), []))
            lines = []
        if items.strip():
            rows[-1][1].extend(items.strip().split("; "))
    assert not lines, "The last example has no arrow."
    return pytest.mark.parametrize(("source", "expected"), rows, ids=[row[0] for row in rows])


def every_site(source, suffix=".py"):
    return resolved({f"a{suffix}": source}).sites_in(f"a{suffix}")


def facts(source, *fields, suffix=".py"):
    """For each site, those of these fields that it has, or "-" if it has none."""
    values = ([getattr(site, field) for field in fields] for site in every_site(source, suffix))
    return [" ".join(filter(None, row)) or "-" for row in values]


def rules(source, suffix=".py"):
    """For each site, the plain rule that decides it, or "-" if none does."""
    return [RULES.get(site.ruling.because, "-") for site in every_site(source, suffix)]


def traits(source, among, suffix=".py"):
    """For each site, which of these traits it has, or "-" if it has none."""
    held = (Trait(site.traits) & among for site in every_site(source, suffix))
    return [" ".join(trait.name.lower() for trait in some) or "-" for some in held]


def sightings(source, suffix=".py"):
    """Of the numbers and the constants."""
    found = language.read(f"a{suffix}", source.encode(), isolated=True).sightings
    return [sighting for sighting in found if not sighting.site.has(Trait.FOLLOWED)]


def names(source, suffix=".py"):
    """For each site, the names that the rules and the weights go by, nearest first."""
    return [" ".join(sighting.site.names) or "-" for sighting in sightings(source, suffix)]


def evidence(source, *kinds, suffix=".py"):
    """The evidence of these kinds about the first site, in alphabetical order."""
    pieces = sightings(source, suffix)[0].evidence()
    return sorted(piece for piece in pieces if piece.partition(":")[0] in kinds)


def edits(table):
    """Parametrize a test by `before` and `after`, which each map paths to texts.

    An edit begins with `# its name`. A file begins with `@ its path`, and is a.py if none does.
    A line begins with `-` or `+` if only one side has it.
    """
    rows = {}
    for block in f"\n{dedent(table).strip()}".split("\n# ")[1:]:
        (name, *lines), path = block.split("\n"), "a.py"
        before, after = rows[name] = {}, {}
        for line in lines:
            if line.startswith("@ "):
                path = line[2:]
                continue
            for side, other in ((before, "+"), (after, "-")):
                if not line.startswith(other):
                    side[path] = f"{side.get(path, '')}{line[2:]}\n"
    return pytest.mark.parametrize(("before", "after"), rows.values(), ids=rows)
