"""Each piece of TypeScript's syntax gives the figure and the address that it should."""

import pytest

from support import found, sites

CUT = "text.slice(-500)"


@pytest.mark.parametrize(
    ("written", "figure"),
    [
        ("0b101", "0b101"), ("0o17", "0o17"), ("0XFF", "0XFF"), ("017", "0o17"), ("1e3", "1e3"),
        ("-5", "-5"), ("~5", "~5"), ("7 % 4 - 1 + 2", "7 % 4 - 1 + 2"), ("8 / 2", "8 / 2"),
        ("64 >> 2", "64 >> 2"), ("6 | 3 ^ 1", "6 | 3 ^ 1"), ("5 * 0", "5 * 0"),
        ("1n << 40n", "1 << 40"), ("Math.pow(2, 10)", "2**10"), ("Number.POSITIVE_INFINITY", "inf"),
        ("null", "None"), ("undefined", "None"), ("void 0", "None"), ("`10mb`", "10mb"),
        ("(/* Rows. */ 5)!", "5"), ("<number>5", "5"), ("big ? 9 : 5", "9 if ... else 5"),
    ],
)  # fmt: skip
def test_a_value_is_spelled_as_python_would_spell_it(written, figure):
    assert found(f"const MAX_A = {written};", ".ts") == [f"constant MAX_A = {figure}"]


@pytest.mark.parametrize("written", ["true", "false", "0 / 0", "!5", "typeof 5", "void f()"])
def test_what_is_no_amount_is_no_constant(written):
    assert [site for site in sites(f"const MAX_A = {written};", ".ts") if "constant" in site] == []


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        ("substring(0, 500)", ["first=500"]), ("substr(0, 500)", ["first=500"]),
        ("subarray(0, 500)", ["first=500"]), ("slice(-500)", ["last=500"]),
        ("substr(-500)", ["last=500"]), ("slice(start, start + 500)", ["next=500"]),
    ],
)  # fmt: skip
def test_the_methods_that_cut_are_slices(call, expected):
    slices = [site for site in sites(f"send(text.{call})", ".ts") if site.startswith("slice")]
    assert [site.rpartition(" = ")[2] for site in slices] == expected


@pytest.mark.parametrize("call", ["substr(start, 500)", "slice(a, 500, b)", "splice(a, 500)"])
def test_a_length_after_a_start_or_a_third_argument_makes_an_ordinary_call(call):
    method = call.partition("(")[0]
    assert sites(f"send(text.{call})", ".ts") == [f"argument <module>/text.{method} = 500"]


def test_a_shift_wraps_at_32_bits_unless_it_is_of_big_integers():
    source = "const MAX_A = 1n << 40n, MAX_B = 1 << 40"
    assert found(source, ".ts") == ["constant MAX_A = 1 << 40", "constant MAX_B = 256"]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("a.timeout || 30", "lookup f/a.timeout = 30"),
        ("a.timeout ?? b.wait ?? 30", "lookup f/a.timeout = 30"),
        ("a.timeout && 30", "number f/b = 30"),
        ("(await load()).slice(-500)", "slice f/load = last=500"),
    ],
)
def test_or_gives_a_fallback_and_await_is_looked_through(value, expected):
    assert sites(f"async function f() {{ const b = {value} }}", ".ts") == [expected]


@pytest.mark.parametrize("body", ["500", "{ return 500 }"])
def test_an_arrow_function_returns_its_expression(body):
    assert sites(f"const timeout = () => {body}", ".ts") == ["default timeout/return = 500"]


@pytest.mark.parametrize(
    "statement",
    [
        "if (@) {}", "if (a) @; else b", "if (a) b; else { @ }", "while (@) {}",
        "do { @ } while (a)", "new A(@)",
        "for (@;;) {}", "for (;@;) {}", "for (;;@) {}", "for (;;) { @ }", "for (a of @) {}",
        "for (a in b) @", "try { @ } finally {}", "try {} catch { @ }", "try {} finally { @ }",
        "switch (@) {}", "switch (a) { case @: }", "switch (a) { default: a; @ }", "throw @",
        "return @", "outer: { @ }", "with (a) { @ }", "let a, b = @", "var a = @", "using a = @",
        "const [a] = @", "const { a } = @", "a ||= @", "a += @", "a = await @", "void @",
        "g(...@)", "g({ ...@ })", "g({ a, [@]: b })", "g({ 1: @ })", "g(`${@}`)", "g`${@}`", "a[@]",
        "g(a && b && @)", "g(a ?? @)", "g((a) => @)", "g(function* () { yield @ })", "(a, @)",
    ],
)  # fmt: skip
def test_a_figure_is_found_in_any_statement_or_expression(statement):
    source = f"async function f() {{ {statement.replace('@', CUT)} }}"
    assert sites(source, ".ts").count("slice f/text = last=500") == 1


@pytest.mark.parametrize(
    ("suffix", "source", "scope"),
    [
        (".ts", "const f = () => %", "f"),
        (".ts", "const f = function inner() { % }", "f"),
        (".ts", "exports.f = () => %", "f"),
        (".ts", "module.exports = function f() { % }", "f"),
        (".ts", "export = function f() { % }", "f"),
        (".ts", "export default function f() { % }", "f"),
        (".ts", "export default function () { % }", "<module>"),
        (".ts", "function* f() { % }", "f"),
        (".ts", "g({ f() { % } })", "f"),
        (".ts", "g({ 'f': () => % })", "f"),
        (".ts", "g({ 'not a name': () => % })", "<module>"),
        (".ts", "const $f = () => %", "$f"),
        (".ts", "class A { #f() { % } }", "A.#f"),
        (".ts", "class A { f = () => % }", "A.f"),
        (".js", "class A { f = () => % }", "A.f"),
        (".ts", "class A { static { % } }", "A"),
        (".ts", "class A { [%]() {} }", "A"),
        (".ts", "abstract class A { abstract a: B; abstract b(): C; f() { % } }", "A.f"),
        (".ts", "const A = class { f() { % } }", "A.f"),
        (".ts", "namespace N.M { function f() { % } }", "M.f"),
        (".ts", "class A extends g(%) implements B {}", "A"),
        (".js", "class A extends g(%) {}", "A"),
        (".tsx", "const F = () => <a b={%} />", "F"),
        (".tsx", "const F = () => <a {...%} />", "F"),
        (".tsx", "const F = () => <a>text {%}</a>", "F"),
    ],
)
def test_a_function_takes_the_name_that_it_is_given_to(suffix, source, scope):
    assert sites(source.replace("%", CUT), suffix) == [f"slice {scope}/text = last=500"]


@pytest.mark.parametrize(
    ("suffix", "source", "expected"),
    [
        (".js", "function f(a, retries = 3) {}", "default f/retries = 3"),
        (".ts", "function f({ retries = 3 }) {}", "default f/retries = 3"),
        (".ts", "function f({ a: { retries: n = 3 } }) {}", "default f/retries = 3"),
        (".ts", "function f({ a: { retries = 3 } = {} }) {}", "default f/retries = 3"),
        (".ts", "function f([retries = 3]) {}", "default f/retries = 3"),
        (".ts", "function f() { const { retries = 3 } = a }", "default f/retries = 3"),
        (".ts", "function f() { var retries = 3 }", "default f/retries = 3"),
        (".ts", "function f() { for (let retries = 3; a; b) {} }", "default f/retries = 3"),
        (".ts", "function f() { a.retries ??= 3 }", "default f/a.retries = 3"),
        (".ts", "var MAX_A = 3", "constant MAX_A = 3"),
        (".ts", "class A { static maxRows = 3; static b }", "constant A.maxRows = 3"),
        (".ts", "class A { maxRows = 3; b }", "default A.maxRows = 3"),
        (".ts", "const CAPS = { 'max-rows': 3 }", "mapping CAPS.max-rows = 3"),
        (".tsx", "const F = () => <ui.List maxRows={3} open />", "mapping F/List.maxRows = 3"),
        (".ts", "@cached({ ttl: 3 }) export class A {}", "mapping A/cached.ttl = 3"),
        (".ts", "class A { @cached({ ttl: 3 }) f() {} g() {} }", "mapping A.f/cached.ttl = 3"),
        (".ts", "class A { f(@cached({ ttl: 3 }) a) {} }", "mapping A.f/cached.ttl = 3"),
    ],
)
def test_defaults_fields_and_decorators_have_their_shapes(suffix, source, expected):
    assert found(source, suffix) == [expected]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("if (a && b && rows.length >= 500) throw e", "guard f/rows.length = >= 500"),
        ("if (!(rows.length <= 500)) throw e", "guard f/rows.length = > 500"),
        ("for (let i = 0; i < 5; i++) try { return a() } catch {}", "guard f/attempts = < 5"),
        ("timeout += 500", "budget f/timeout = plus=500"),
    ],
)
def test_conditions_and_loops_mean_what_they_mean_in_python(body, expected):
    assert found(f"function f() {{ {body} }}", ".ts") == [expected]


@pytest.mark.parametrize(
    "source",
    [
        "interface A { maxRows: 500 }", "type A = 500", "declare const MAX_A = 500",
        "function f(a: 500): 500;", "const a: 500 = f<500>()", "class A implements B<500> {}",
    ],
)  # fmt: skip
def test_a_number_in_a_type_is_no_site(source):
    assert sites(source, ".ts") == []
