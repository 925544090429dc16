"""Where valid code trips a grammar, what is blanked is the type or the statement, and no more."""

import pytest

from pytest_limits.errors import SourceError
from pytest_limits.scan.readers.typescript.parsing import parse
from support import sites

# The grammars take the start of `in_c` for an operator. Its numbers rule out blanking a statement.
TRIPPING = "{ b: 1\n in_c: 2 }"
CUT = "text.slice(-500)"


def assert_reads_as(source, plain, suffix=".ts"):
    source, plain = (text.replace("%", CUT) for text in (source, plain))
    expected = sites(plain, suffix)
    assert expected
    assert sites(source, suffix) == expected


@pytest.mark.parametrize(
    "place",
    [
        "type A = @\n%", "type A = @\n;[%]", "export type A<T> = @; %", "declare type A = @\n%",
        "export interface A { a: @ }\n%", "export default interface A { a: @ }\n%",
        "interface A extends B<3>, C<4> { a: @ }\n%", "interface A extends B<@> {}\n%",
        "const a: @ = %", "let a: @ = %", "var a: @ = %",
        "function f(a: @, b = %) {}", "function f(a?: @) { % }", "function f(): @ { % }",
        "function f<T>(): @ { % }", "function f<T extends @>(a = %) {}", "class A<T = @> { a = % }",
        "class A { a: @ = % }", "class A extends B<@> { a = % }",
        "const f = (a): @ => %", "const f = async (a): @ => %", "const f = <T>(a): @ => %",
        "function f() { return (a): @ => % }", "export default (a): @ => %",
        "const f = (a: @) => %", "g(a as @, %)", "g(a satisfies @, %)", "g(b ? a as @ : %)",
        "new A<@>(%)", "g<@>`${%}`", "g<@>(); %", "class A<@> { a = % }",
    ],
)  # fmt: skip
def test_a_type_is_blanked_wherever_it_stands(place):
    assert_reads_as(place.replace("@", TRIPPING), place.replace("@", "T"))


@pytest.mark.parametrize(
    "place", ["type A = @\n%", "const a: @ = %", "const f = (a): @ => %", "function f(): @ { % }"]
)
@pytest.mark.parametrize(
    "form",
    [
        "@ | 3", "| 3 | @ | -4", "@ & B<3>", "@[3][]", "'3' | @ | `4`", "a.B<@, 3>", "B<C<@>>[3]",
        "B<<T>(a: 3) => @>", "keyof @ | typeof a[3]", "readonly [3, @]", "(@ | 3)",
        "import('./v3').B<@>", "() => @ | 3", "(...a) => @ | 3", "(a: 3) => @", "(a?: 3) => @",
        "new <T>(a: 3) => @", "(a: @) => a is 3", "@ extends 3 ? 4 : 5",
        "B extends @ ? C extends 3 ? 4 : 5 : 6",
    ],
)  # fmt: skip
def test_a_type_is_blanked_to_its_end_whatever_its_form(place, form):
    assert_reads_as(place.replace("@", form.replace("@", TRIPPING)), place.replace("@", "T"))


@pytest.mark.parametrize(
    "code",
    [
        "type\nretries = 3", "type = 3", "const b = a < 3 || c > (4)", "g(a < 3, c > (4))",
        "g(a<3, c>(4))", "g({ retries: 3 })", "g(a ? b : 3)", "const MAX_B = 6 & 3", "[3].map(g)",
        "switch (a) { case b: g(3) }", "for (const type of g(3)) {}", "g(type as A, { a: 3 })",
    ],
)  # fmt: skip
def test_values_that_look_like_types_survive_beside_one_that_is_blanked(code):
    assert_reads_as(f"{code};\ntype A = {TRIPPING}\n{code}", f"{code};\n{code}")


@pytest.mark.parametrize(
    ("suffix", "statement"),
    [
        (".ts", "export * from './v2' with { type: 'json' }"),
        (".ts", "import source v2 from './v2'"),
        (".js", "import typeof * as v2 from './v2'"),
        (".js", "import type { A } from './v2' assert { a: 'b' }"),
        (".js", "import * as v2 from './v2' assert { a: 'b' }"),
        (".js", "declare opaque type A: 3"),
        (".js", "declare export default 3"),
        (".js", "export declare function f(a: ?3): ?() => 4"),
        (".js", "opaque type A: B<3> = {| a: 3 |}"),
        (".js", "type A = { a: * , +b: 3 } | *"),
        (".js", "type A = B?.['a'] | {| +a: 3 |}"),
        (".js", "type A = interface { +a: 3 }"),
    ],
)
def test_a_statement_that_defines_no_value_may_go_with_its_numbers(suffix, statement):
    assert_reads_as(f"{statement};\n%", "%", suffix)


@pytest.mark.parametrize(
    "before",
    [
        "a = 3 + b",
        "a = 3 + 'b'",
        "g(3)",
        "a[3]",
        "a = { b: 3 }",
        "a[3]++",
        "a[3]--",
        "g(3) as A<B>",
    ],
)
def test_a_statement_needs_no_semicolon_to_be_told_from_a_faulty_one(before):
    assert_reads_as(f"{before}\nconst = b\nconst MAX_A = 5", f"{before}\nconst MAX_A = 5")


@pytest.mark.parametrize(
    "place",
    [
        "g(3, @, 4)", "a = [3, @, 4]", "function f() { @ } const MAX_A = 5",
        "switch (a) { default: @; % }", "if (a < 3) { @ } else { % }", "/* 3 */ @ /* 4 */; %",
        "for (;a < 3;) { @; b > 4 }",
    ],
)  # fmt: skip
def test_the_smallest_part_around_an_error_goes_if_it_holds_no_number(place):
    assert_reads_as(place.replace("@", "b c"), place.replace("@", "b"))


@pytest.mark.parametrize("sign", ["+", "-"])
def test_a_field_keeps_its_figure_when_its_variance_goes(sign):
    assert_reads_as(f"class A {{ {sign}maxRows: B = 50 }}", "class A { maxRows = 50 }", ".js")


@pytest.mark.parametrize(
    "source",
    [
        "const a = = /b{5}/", "const a = = `${MAX_A}`", "const a = = .5", "const a = = b.#MAX_A",
        "const a = = <p>5</p>", "const a = { b: 5 5 }", "const a = = b +\n 5",
        "const a = = b\n + 5", "const a = = new\n A(5)", "const a = = b\n instanceof A(5)",
        "const a = = {} [5]", "export const MAX_A = = 5", "import(a b 5)", "declare = = 5",
        "a = b c * 5", "function f() { a = (b", "const a = = b<5, c>(d)", "-a b 5",
        "const a = { b: c: 5 d, maxRows: 5 }", "g(a<5, b => void>(4))", "a const MAX_A = 5 b",
        "a * 5 b", "type\nretries = 3 b", "a b: 5 c",
    ],
)  # fmt: skip
def test_an_error_in_a_statement_that_may_hold_a_figure_is_refused(source):
    with pytest.raises(SourceError, match="syntax error"):
        parse(source.encode(), ".tsx")


def test_the_error_that_is_reported_is_the_one_that_could_not_be_mended():
    with pytest.raises(SourceError) as refusal:
        parse(b"let a: B = c;\nconst = d;\n\nconst MAX_A = = 5;", ".js")
    assert refusal.value.line == 4


def test_what_only_looks_like_type_arguments_goes_if_it_holds_no_number():
    assert_reads_as("g<b c>(%)", "g(%)")
