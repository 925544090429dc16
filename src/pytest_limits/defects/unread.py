"""A constant or a setting that nothing reads. Only ``audit`` shows these."""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from math import ceil

from pytest_limits.defects.defect import SETTINGS_FILE, Defect, Program
from pytest_limits.figures.address import name_of, scope_of
from pytest_limits.figures.names import is_bound, words_of
from pytest_limits.resolve.site import ResolvedSite
from pytest_limits.scan.libraries.table import defect_table
from pytest_limits.scan.readers.language import PYTHON, TYPESCRIPT, language_of
from pytest_limits.scan.sweep.files import reader_of

_CONSTANT = re.compile(rb"\b[A-Z][A-Z\d]*+(?:_[A-Z\d]++)++\b")
_MAY_READ = re.compile(r"\.(?:pyw?|[cm]?[jt]sx?|vue|svelte|astro|html?|j2|jinja2?|txt|sh|mako)$")


def defects(program: Program) -> Iterator[Defect]:
    limits = program.limits.in_source.values()
    sites = [
        limit.sites[0] for limit in limits if not limit.read_by and _is_constant(limit.sites[0])
    ]
    lines = _lines_naming(program) if sites else Counter()
    defined = Counter(name_of(site.address) for site in program.guarded)
    packages = _packages(program) if sites else set()
    for site in sites:
        name = name_of(site.address)
        if lines[name] > defined[name] or not _is_its_own(site, program, lines, packages):
            continue
        place = program.place(site)
        message = f"{name} is {place.reading}, but nothing in this repository reads it."
        yield Defect("unapplied", [place], message, "Use it where it should apply, or delete it.")


def _is_constant(site: ResolvedSite) -> bool:
    name = name_of(site.address)
    is_code = language_of(site.path) in (PYTHON, TYPESCRIPT) and "/" not in site.symbol
    is_named = bool(_CONSTANT.fullmatch(name.encode())) and is_bound(name)
    # A name that spells its own value, as HTTP_408_REQUEST_TIMEOUT does, labels a code.
    is_amount = site.figure not in ("None", *name.split("_"))
    is_held = site.shape in ("constant", "environment", "lookup")
    return is_code and is_named and is_amount and is_held


def _lines_naming(program: Program) -> Counter[str]:
    """Tests and templates count, and so does any text: a name may be looked up by its spelling."""
    paths = filter(_MAY_READ.search, program.limits.sweep.listing.tree)
    lines = (line for path in paths for line in reader_of(program.project)(path).splitlines())
    found = Counter[str]()
    for names in filter(None, (_CONSTANT.findall(line) for line in lines if b"_" in line)):
        # A line such as `A_B = env("A_B")` names it twice, and is one. A minified line is many.
        for name, count in Counter(names).items():
            found[name.decode()] += ceil(count / 2)
    return found


def _packages(program: Program) -> set[str]:
    """The words in the names of the project's Python dependencies."""
    texts = program.manifests
    names = (name for text in texts for name in re.findall(r"""(?m)^[ \t"']*+([\w-]++)""", text))
    return {word for name in names for word in words_of(name)}


def _is_its_own(
    site: ResolvedSite, program: Program, lines: Counter[str], packages: Collection[str]
) -> bool:
    """Whether nothing outside the project can be what reads it."""
    record, scope = program.limits.sweep.records[site.path], scope_of(site.address)
    bases = " ".join(record.definitions.classes.get(scope, ()))
    if "Enum" in bases or (scope and scope not in record.definitions.classes):
        return False
    if not (site.path.endswith(".py") and SETTINGS_FILE.search(f"{site.path} {scope}")):
        return not bases or "Model" in bases  # A base class elsewhere may read it.
    name = name_of(site.address)
    first, known = name.partition("_")[0], defect_table()["settings"]["read_by_others"].split()
    if name.lower().startswith(tuple(f"{start}_" for start in known)):
        return False
    if first in ("MAX", "MIN"):
        return True
    # Settings that share a first word, and of which the project reads none, are some package's.
    own = {word.decode() for word in _CONSTANT.findall(program.content(site.path))}
    kin = [other for other in own - {name} if other.startswith(f"{first}_")]
    is_a_packages = any(word.startswith(first.lower()) for word in packages)
    return any(lines[other] > 1 for other in kin) if kin else not is_a_packages
