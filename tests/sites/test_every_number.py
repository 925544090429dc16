"""Every number is in a site, and no shortcut or layout loses one."""

import ast
import cProfile
import io
import sysconfig
import tokenize
from collections import Counter
from itertools import accumulate
from pathlib import Path

import pytest

from pytest_limits.scan.readers import language
from pytest_limits.scan.sites import constants, leads, syntax
from support import resolved, sites

ROOT = Path(__file__).parents[2]
LIBRARY = Path(sysconfig.get_path("stdlib"))
MODULES = "argparse calendar ftplib http/client imaplib ipaddress logging/handlers random tarfile"
AWKWARD = b"""
from limits import max_rows, CAPS as C
class A(Base, size=3):
    MAX_ROWS = (
        None
    )
def f(a):
    get(
        timeout
        =
        None,
    )
    match a:
        case 4 | [5, *_] | {6: _}: return.5
    return a if 1 else 2, x1[0], lambda b=7: b[:max_rows], C["k"], f"{a[:9]:>{10}}", sys.maxsize
def g(rows, start, size, plan, data):
    if (len(rows) > size): send(getattr(settings, "ROWS"), data["settings"]["rows"])
    return rows[start : start + size], Team(**data), min(size, plan.seats), f"?first={size}"
class Team(BaseModel): ...
"""
SOURCES = {
    "awkward": AWKWARD,
    **{name: (LIBRARY / f"{name}.py").read_bytes() for name in MODULES.split()},
    **{path.name: path.read_bytes() for path in ROOT.glob("tests/released/**/*.py.txt")},
}


@pytest.mark.parametrize("name", SOURCES)
def test_trying_every_read_finds_the_same_sites(name, monkeypatch):
    def every_read(tree, held):
        wholes = (leads.whole_read(tree, node) for node in tree.nodes_named(tree.named))
        return [node for node in wholes if not syntax.is_assigned_to(node)]

    quick = placeless(SOURCES[name])
    monkeypatch.setattr(leads, "reads_to_try", every_read)
    assert placeless(SOURCES[name]) == quick


@pytest.mark.parametrize("name", SOURCES)
def test_a_line_break_at_every_bracket_and_comma_changes_no_site(name):
    text = SOURCES[name].decode()
    broken = "".join(with_breaks(text)).encode()
    assert ast.dump(ast.parse(broken)) == ast.dump(ast.parse(text))
    assert placeless(broken) == placeless(SOURCES[name])


def placeless(source):
    sightings = language.read("a.py", source, isolated=True).sightings
    return Counter(
        repr((sighting.site._replace(line=0, comment=0), sorted(sighting.evidence())))
        for sighting in sightings
    )


def with_breaks(text):
    """Its pieces, with a line break after each operator that is inside brackets."""
    starts = [0, 0, *accumulate(map(len, io.StringIO(text)))]
    done = depth = in_string = 0
    for token in tokenize.generate_tokens(io.StringIO(text).readline):
        kind = tokenize.tok_name[token.type]
        in_string += kind.endswith("STRING_START") - kind.endswith("STRING_END")
        if kind == "OP" and not in_string:
            depth += (token.string in "([{") - (token.string in ")]}")
            if depth:
                end = starts[token.end[0]] + token.end[1]
                yield text[done:end] + "\n"
                done = end
    yield text[done:]


@pytest.mark.parametrize("name", MODULES.split())
def test_every_number_of_a_file_is_in_a_site(name):
    numbers, stack = set(), [ast.parse(SOURCES[name])]
    while stack:
        node = stack.pop()
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            numbers.add((node.lineno, node.col_offset))
        elif not isinstance(node, ast.JoinedStr):
            stack += ast.iter_child_nodes(node)
    sightings = language.read("a.py", SOURCES[name], isolated=True).sightings
    assert numbers - {at for each in sightings for at in each.positions} == set()


@pytest.mark.parametrize(
    "source",
    [
        "switch (a) { case 17: break }",
        "label: { with (a) { f(17) } }",
        "for (let i = 0; ; i += 17) {}",
        "for (const { a = 17 } of b) {}",
        "try {} catch ({ a = 17 }) {}",
        "class A { @Max(17) a: number; }",
        "class A { m(@Max(17) a) {} }",
        "class A { [17]() {} }",
        "class A extends mixin(17) {}",
        "@Component({ a: 17 }) export class A {}",
        "export default 17;",
        "const [a = 17] = b;",
        "({ a = 17 } = b);",
        "const a = <p {...f(17)}></p>;",
        "function* g() { yield 17 }",
        "a = (b, 17);",
        "a = `${b[17]}`;",
        "enum A { B = 17 }",
        "do {} while (a < 17);",
    ],
)
def test_every_number_of_typescript_is_in_a_site(source):
    assert any(each.endswith("17") for each in sites(source, ".tsx"))


@pytest.mark.parametrize(
    "value",
    [
        "5",
        "'5'",
        "'a'",
        "{'a': 5}",
        "None",
        "float('inf')",
        "OTHER",
        "getenv('MAX_A')",
        "re.compile('^a{1,9}$')",
    ],
)
def test_passing_over_constants_of_text_loses_no_link(value, monkeypatch):
    def links():
        source = f"OTHER = 7\nSOME = {value}\ndef f(): g(timeout=SOME), rows[: SOME['a']]"
        return [(at.symbol, at.reads) for at in resolved({"a.py": source}).decisions.notable]

    quick = links()
    monkeypatch.setattr(constants, "is_no_number", lambda tree, name: False)
    assert links() == quick


@pytest.mark.parametrize(
    ("template", "item"),
    [
        ("{0} = {0}", "max_a%d"),
        ("def f({}): ...", "max_a%d=v"),
        ("f({})", "a%d, None"),
        ("if x < ({}): ...", "a%d"),
        ("x = min({})", "a%d"),
    ],
)
def test_a_long_list_takes_no_more_steps_for_each_item(template, item):
    def steps(count):
        source = template.format(",".join(item % index for index in range(count)))
        with cProfile.Profile() as profile:
            language.read("a.py", source.encode(), isolated=True)
        return sum(entry.callcount for entry in profile.getstats())

    steps(1)
    assert steps(400) < 6 * steps(100)
