"""A constant or a function is followed through each way of importing and exporting it."""

import pytest

from support import resolved

CAPS = "export const MAX_A = 5;"


def constants_read(source, **others):
    files = {"caps.ts": CAPS, "a.ts": source} | {f"{name}.ts": others[name] for name in others}
    return [address for site in resolved(files).sites_in("a.ts") for address in site.reads]


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("import { MAX_A } from './caps'", "MAX_A"),
        ("import other, { b, MAX_A as WAIT } from './caps'", "WAIT"),
        ("import * as caps from './caps'", "caps.MAX_A"),
        ("const caps = require('./caps')", "caps.MAX_A"),
        ("var { b, MAX_A } = require('./caps')", "MAX_A"),
        ("const { MAX_A: WAIT } = require('./caps')", "WAIT"),
    ],
)
def test_an_imported_constant_is_the_one_that_is_read(statement, name):
    assert constants_read(f"{statement}\nget({{ timeout: {name} }})") == ["caps.ts:MAX_A"]


@pytest.mark.parametrize(
    ("statement", "name"),
    [
        ("import { b } from './caps'", "MAX_A"),
        ("import './caps'", "MAX_A"),
        ("const caps = load('./caps')", "caps.MAX_A"),
        ("const caps = require(`./caps`, b)", "caps.MAX_A"),
        ("const caps = require()", "caps.MAX_A"),
        ("const { MAX_A: { WAIT } } = require('./caps')", "WAIT"),
    ],
)
def test_a_name_that_is_not_imported_reads_nothing(statement, name):
    assert constants_read(f"{statement}\nget({{ timeout: {name} }})") == []


@pytest.mark.parametrize(
    ("index", "imported", "name"),
    [
        ("export * from './caps'", "{ MAX_A }", "MAX_A"),
        ("export { MAX_A } from './caps'", "{ MAX_A }", "MAX_A"),
        ("export { MAX_A as WAIT } from './caps'", "{ WAIT }", "WAIT"),
        ("export * as caps from './caps'", "{ caps }", "caps.MAX_A"),
        ("import { MAX_A } from './caps'; export { MAX_A }", "{ MAX_A }", "MAX_A"),
        ("import { MAX_A } from './caps'; export { MAX_A as WAIT }", "{ WAIT }", "WAIT"),
        ("import { MAX_A } from './caps'; export default MAX_A", "WAIT", "WAIT"),
    ],
)
def test_a_constant_is_followed_through_a_file_that_passes_it_on(index, imported, name):
    source = f"import {imported} from './index'\nget({{ timeout: {name} }})"
    assert constants_read(source, index=index) == ["caps.ts:MAX_A"]


def test_a_shorthand_property_reads_its_constant():
    [_, site] = resolved({"a.ts": f"{CAPS} const CAPS = {{ MAX_A }}"}).sites_in("a.ts")
    assert (site.address, site.reads) == ("a.ts:CAPS.MAX_A", ["a.ts:MAX_A"])


@pytest.mark.parametrize(
    "pattern", ["{ retries = 3 }", "{ retries: n = 3 }", "{ a: { retries = 3 } }"]
)
def test_a_default_beside_a_require_is_not_lost(pattern):
    sites = resolved({"a.js": f"const {pattern} = require('./caps')"}).sites_in("a.js")
    assert [site.figure for site in sites] == ["3"]


@pytest.mark.parametrize(
    ("suffix", "definition", "imported", "subject"),
    [
        ("ts", "export function cut(maxChars) {}", "{ cut }", "cut.maxChars"),
        ("js", "export function cut(maxChars) {}", "{ cut }", "cut.maxChars"),
        ("js", "export function cut(maxChars = a) {}", "{ cut }", "cut.maxChars"),
        ("ts", "export const cut = maxChars => a", "{ cut }", "cut.maxChars"),
        ("ts", "export function cut(this: A, maxChars: B) {}", "{ cut }", "cut.maxChars"),
        ("ts", "export default function trim(maxChars) {}", "cut", "cut.maxChars"),
        ("ts", "export function trim(maxChars) {}", "cut", "cut"),
        ("ts", "export function cut({ maxChars }) {}", "{ cut }", "cut"),
    ],
)
def test_an_argument_takes_the_name_of_its_parameter(suffix, definition, imported, subject):
    files = {f"tools.{suffix}": definition, "a.ts": f"import {imported} from './tools'\ncut(300)"}
    [site] = resolved(files).sites_in("a.ts")
    assert site.address == f"a.ts:<module>/{subject}"


def test_an_inherited_constant_is_read_through_extends_and_not_through_implements():
    source = """
        class Base { static MAX_A = 5 }
        class Other { static MAX_B = 6 }
        class A extends Base {}
        class B implements Other {}
        get({ timeout: A.MAX_A, retries: B.MAX_B })
    """
    assert constants_read(source) == ["a.ts:Base.MAX_A"]
