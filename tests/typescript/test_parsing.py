import pytest

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.typescript.parsing import parse
from support import found


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        (".ts", 'export type * from "./types";'),
        (".ts", "interface Box<in out T> {}"),
        (".ts", 'const a = await load<typeof import("a")>();'),
        (".ts", "\ufeffconst a = <number>b;\r\n"),
        (".tsx", '<a href="?a=1&b=2">Q & A</a>;'),
        (".js", "class C {\n  #a\n\n  [b] = null\n}"),
        (".ts", "await prisma.$queryRaw<User[]>`select 1`;"),
        (".tsx", "const B = styled.div<{\n  a: boolean;\n  b: () => void;\n}>`x`;"),
        (".cjs", "#!/usr/bin/env node"),
        (".ts", "interface Mail {\n  kind: 1 | 2\n  in_reply_to: string\n  instanceof_a: 3\n}"),
        (".ts", "type Pick2 = {\n  <K>(n: 2): K\n  <K>(k: K, n: 2): K\n}"),
        (".ts", "let zip: {\n  <L>(l: L): [L, 0]\n  <L, R>(l: L, r: R): [L, R]\n} = make()"),
        (".ts", "class Cell<\n  in I = 0,\n  out O = never,\n> {}"),
        (".ts", "abstract class A extends B { abstract override readonly a: string }"),
        (".ts", "expect(a).toBe<<C extends 200>(code: C) => void>();"),
        (".ts", "type Hint<T extends string> =\n  `use \\`${T}<Self>()({ ... })\\``"),
        (".ts", 'import defer * as v2 from "./v2";'),
        (".ts", 'export type * as v2 from "./v2";'),
        (".ts", 'export { default } from "./v2.json" with { type: "json" };'),
        (".ts", 'import v2 from "./v2.json" assert { type: "json" };'),
        (".js", 'import v2 from "./v2.json" assert { type: "json" };'),
        (".ts", 'declare module "v2" { export default function (a: 1): 2; global { let a } }'),
        (".ts", "class A { static accessor a = b; @c() accessor #d; @(e.f()) g() {} }"),
        (".ts", "const a = { b: c } satisfies { b: D\n in_e?: 1 };"),
        (".js", "type Props = {| +size: 1 | 2, ...Rest, done?: ?() => void |};"),
        (".js", "export opaque type Id: string = string;\ndeclare export var a: 1;"),
        (".js", "function f(a: interface {}, b: string => void): ?() => void {}"),
        (".js", "function f(a: mixed): boolean %checks { return !!a; }"),
    ],
)
def test_valid_code_that_trips_a_grammar_is_still_read(suffix, source):
    assert found(f"{source}\nconst MAX_A = 6 & 3;", suffix) == ["constant MAX_A = 6 & 3"]


@pytest.mark.parametrize(
    ("suffix", "template", "tripping", "plain"),
    [
        (".ts", "function f(a: @, retries = 3) { f(a.slice(0, 50)) }", "{ b: 1\n in_c: 2 }", "A"),
        (".ts", "const f = (a): @ => a.slice(0, 50)", "{ b: B\n in_c: C }", "A"),
        (".ts", "function f() { for (@ a of b) { f(a.slice(0, 50)) } }", "await using", "const"),
        (".ts", "function f() { @ a = open({ timeout: 50 }) }", "await using", "const"),
        (".ts", "class A<@ T> { m() { f(a.slice(0, 50)) } }", "in out", ""),
        (".ts", "class A { static @ maxRows = 50 }", "accessor", ""),
        (".js", "function f(a: @, b: B) { f(a.slice(0, 50)) }", "interface {}", "A"),
        (".js", "class A { @maxRows: number = 50 }", "+", ""),
        (".js", "class A { m(): @ { f(a.slice(0, 50)) } }", "?(a: B) => void", "C"),
        (".js", "const CAPS: @ = { maxRows: 50 };", "{ [string]: number, ... }", "A"),
        (".tsx", "const F = () => <p>@ {a.slice(0, 50)}</p>;", "Q & A", "Q"),
        (".ts", "function f() { @; f(a.slice(0, 50)) }", "const = b", ""),
        (".ts", "function f() { switch (a) { case 1: @; f(a.slice(0, 50)) } }", "b c", ""),
    ],
)
def test_figures_beside_an_error_keep_their_address(suffix, template, tripping, plain):
    expected = found(template.replace("@", plain), suffix)
    assert expected
    assert found(template.replace("@", tripping), suffix) == expected


def test_blanking_keeps_positions_far_down_a_file():
    source = "interface É {\n  é: 1\n  in_é: 2\n}\n".encode() * 2000 + b"f(50)"
    root = parse(source, ".ts")
    assert not root.has_error
    call = root.children[-1]
    assert (source[call.start_byte : call.end_byte], call.start_point[0]) == (b"f(50)", 8000)


@pytest.mark.parametrize("suffix", [".ts", ".tsx", ".js"])
@pytest.mark.parametrize(
    "source",
    [
        "const MAX_A = = 5;",
        "const MAX_A = b c 5;",
        "const a = b c, MAX_A = 5;",
        "const wait = = MAX_WAIT;",
        "const wait = = '30s';",
        "const caps = { a b, maxRows: 5 5 };",
        "function f() { if (a) { b(); }\nfunction g() { a.slice(0, 50) }",
        "function f() { a() } }\na.slice(0, 50)",
        "function f g() { a.slice(0, 50) }",
        "interface A {\nconst MAX_A = 5;",
        "const a = `b;\nconst MAX_A = 5;",
        "/* a\nconst MAX_A = 5;",
    ],
)
def test_an_error_that_could_hide_or_move_a_figure_is_refused(source, suffix):
    with pytest.raises(SourceError, match="syntax error"):
        parse(source.encode(), suffix)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("const MAX_A = 1;\nconst = 2;\n", "a.ts:2: syntax error"),
        ("function f() {\n  g(;\n}", "[sweep] exclude"),
        ("const MAX_A = " + "1 + " * 10_000 + "1", "levels deep"),
        ("const MAX_A = 9 ** 9 ** 9", "bits"),
        ("const MAX_A = 1;".encode("utf-16"), "UTF-16"),
    ],
    ids=lambda value: str(value[:20]),
)
def test_a_file_is_never_read_in_part(repo, content, message):
    repo.inventory('[sweep]\nlanguages = ["typescript"]')
    repo.write("a.ts", content)
    assert message in repo.error()


def test_the_use_of_an_imported_unit_is_the_figure(repo):
    repo.write("units.ts", "export const MINUTE = 60_000;\nexport const MAX_WAIT = 5;")
    repo.adopt(
        'import { MINUTE, MAX_WAIT } from "./units.js";\n'
        "function f() { setTimeout(g, MINUTE); setInterval(g, MAX_WAIT) }",
        "a.ts",
    )
    assert sorted(repo.entries) == ["a.ts:f/setInterval", "a.ts:f/setTimeout", "units.ts:MAX_WAIT"]
    assert repo.entries["a.ts:f/setTimeout"]["reads"] == ["units.ts:MINUTE = 60000"]


def test_a_tagged_template_may_hold_an_unfinished_escape():
    source = "const a = String.raw`\\u${b.padStart(4)}`;\nconst MAX_A = 6;"
    assert found(source, ".js") == ["constant MAX_A = 6"]


def test_division_by_zero_is_infinity():
    assert found("const INF = 1 / 0;\nconst MAX_A = 1 / 0;", ".js") == ["constant MAX_A = inf"]
