"""A default that Markdown or reStructuredText states for a setting, against the code's."""

import re
from collections.abc import Iterator, Mapping, Sequence

from pytest_limits import lazy_re
from pytest_limits.defects.defect import Defect, DefectPlace, Program
from pytest_limits.defects.misstated import is_misstated, misstatement
from pytest_limits.figures.address import fits, is_inline, name_of
from pytest_limits.figures.mentions import default_in, units_called
from pytest_limits.figures.names import words_of
from pytest_limits.pages.state import BEGIN, END
from pytest_limits.phrases import grouped
from pytest_limits.resolve.limit import Limits
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.sweep.ignoring import excluder

# Such a document is about the past.
_HISTORY = lazy_re.compile(
    r"(?i)(?<![a-z])(?:change-?logs?|changes|history|news|releases?(?:notes)?|upgrad\w*|migrat\w*"
    r"|blogs?|posts?(?=/)|version(?:s|ed)?|archived?)(?![a-z])"
    r"|(?:^|/)(?:adrs?|rfcs?|plans?|specs?|proposals?|v\d+|v?\d+(?:\.[\dx]+)+|\d{4}(?:-[^/]*)?)"
    r"(?:/|\.\w+$)"
)
_NAME = lazy_re.compile(r"(?:--)?[A-Za-z][\w-]*+")
# A line that begins an entry: a heading, an item, a row, a directive, or a name in code or bold.
_ENTRY = lazy_re.compile(
    r"\s*+(?:#++ |[-*+] |\d++\. |\||\.\. [\w:-]+:: |`|\*\*|[A-Z\d]++_\w++\W*+$)"
)
# A name that follows such a line is in the middle of a sentence.
_UNFINISHED = lazy_re.compile(r"[a-z,]$")
_LABEL = lazy_re.compile(
    r"(?i)\W*+(?:default|type|required|values?|example|description|optional)\b"
)
_UNDERLINE = lazy_re.compile(r"""([=~^"'-])\1{2,}\s*""")


def documents(limits: Limits) -> list[str]:
    """Those of the project's own that describe the program as it is today."""
    settings, tree = limits.inventory.sweep, limits.sweep.listing.tree
    is_excluded = excluder([*settings.exclude_if.get("vendored", ()), *settings.exclude])
    paths = (path for path in tree if path.lower().endswith((".md", ".mdx", ".rst")))
    return sorted(path for path in paths if not (_HISTORY.search(path) or is_excluded(path)))


def settings_of(program: Program) -> Mapping[str, Sequence[ResolvedSite]]:
    """The defaults that each name of a setting stands for."""
    sites = (site for site in program.guarded if not site.is_use)
    return dict(grouped((name, site) for site in sites for name in names_of(site)))


def names_of(site: ResolvedSite) -> set[str]:
    is_own = not is_inline(site.address) and name_of(site.address).isupper()
    is_set = site.setting.isupper() or site.shape in ("lookup", "option", "environment")
    names = {name_of(site.address) if is_own else "", site.setting if is_set else ""}
    return {name for name in names if len(words_of(name)) > 1}


def defects(program: Program) -> Iterator[Defect]:
    settings = settings_of(program)
    for path in documents(program.limits) if settings else ():
        text = program.text(path)
        # The rows of a team's own page have a check of their own.
        is_listed = any(fits(pattern, path) for pattern in program.limits.inventory.page.documents)
        for name, line, stated in (
            _defaults(text, with_rows=not is_listed) if "efault" in text else ()
        ):
            sites = settings.get(name, ())
            in_code = [site for site in sites if site.shape != "config"]
            if in_code and all(is_misstated(stated, site, program) for site in sites):
                place = DefectPlace(f"{path}:{name}", path, line, stated, stated)
                yield misstatement(f"For {name}, the document", place, program.place(in_code[0]))


def entries_of(text: str) -> Iterator[tuple[int, str, str]]:
    """Each line of prose by a person, with its number and the name that begins its entry."""
    name, is_code, is_generated, lines = "", False, False, text.splitlines()
    neighbours = zip(["", *lines], lines, [*lines[1:], ""], strict=False)
    for number, (above, line, following) in enumerate(neighbours, 1):
        is_code ^= line.lstrip().startswith(("```", "~~~"))
        if not is_code and line.strip() in (BEGIN, END):
            is_generated = line.strip() == BEGIN
        if not (is_code or is_generated):
            if _begins_an_entry(line, above) or _UNDERLINE.fullmatch(following):
                name = _subject(line)
            yield number, line, name


def _begins_an_entry(line: str, above: str) -> bool:
    is_wrapped = _UNFINISHED.search(above) and not _ENTRY.match(above)
    is_in_a_sentence = is_wrapped and line.lstrip().startswith(("`", "**"))
    return bool(_ENTRY.match(line)) and not (is_in_a_sentence or _LABEL.match(line))


def _defaults(text: str, *, with_rows: bool) -> Iterator[tuple[str, int, str]]:
    """The first default that each entry states, with the entry's name and the default's line."""
    answered, headings, above = "", list[str](), list[str]()
    for number, line, name in entries_of(text):
        cells = line.strip().split("|") if line.lstrip().startswith("|") else []
        headings = above if cells and not line.strip("|-: \t") else headings
        above, claim = cells, _in_row(dict(zip(headings, cells, strict=False))) or line
        is_new = name != answered and (with_rows or not cells) and not _names_another(line, name)
        if is_new and (stated := default_in(claim)):
            yield (answered := name), number, stated.written


def _in_row(cells: Mapping[str, str]) -> str:
    """Such as "default: 2 minutes", for a 2 under the heading "Default (minutes)"."""
    heading = next((heading for heading in cells if "default" in heading.lower()), "")
    beside = (cell for title, cell in cells.items() if title.strip().lower() in ("unit", "units"))
    unit = next(filter(units_called, [*re.findall(r"\w+", heading), *beside]), "")
    return f"default: {cells[heading].strip()} {unit.strip()}" if heading else ""


def _subject(line: str) -> str:
    first = _NAME.search(re.sub(r"^\s*\.\. [\w:-]+:: ", "", line).replace("\\_", "_"))
    return first[0] if first else ""


def _names_another(line: str, name: str) -> bool:
    """Its default may be the one that is meant."""
    before = re.split(r"(?i)\bdefault", line.replace("\\_", "_"), maxsplit=1)[0]
    return any(other != name for other in re.findall(r"\b[A-Z\d]++(?:_[A-Z\d]++)++", before))
