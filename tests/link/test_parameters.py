"""When a positional argument takes the name of a parameter, and what comes with that name."""

import pytest

from support import resolved

BUCKET = "class Bucket:\n    def drain(self, max_items): ...\n    def fill(self, max_items): ..."


def only_site(source, others=None, path="a.py"):
    [site] = resolved({**(others or {}), path: source}).sites_in(path)
    return site


@pytest.mark.parametrize(
    ("source", "symbol"),
    [
        ("pail.drain(65)", "<module>/pail.drain.max_items"),
        ("make().drain(65)", "<module>/make.drain.max_items"),
        ("drain(65)", "<module>/drain"),
        ("import pail\npail.drain(65)", "<module>/pail.drain"),
        ("import shed\nshed.pail.drain(65)", "<module>/shed.pail.drain"),
        ("class A(Foreign):\n def f(self): self.drain(65)", "A.f/drain"),
        ("class A(Foreign):\n def f(self): super().drain(65)", "A.f/super.drain"),
        ("def f(): super().drain(65)", "f/super.drain"),
    ],
)
def test_a_method_is_guessed_only_for_an_object_of_unknown_origin(source, symbol):
    assert only_site(source, {"lib.py": BUCKET}).symbol == symbol


@pytest.mark.parametrize(
    "others",
    [
        {"lib.py": "def drain(max_items): ..."},
        {"lib.ts": "class Bucket { drain(maxItems) {} }"},
        {"lib.py": BUCKET, "more.py": "class Sink:\n def drain(self): ..."},
    ],
)
def test_a_guess_needs_methods_of_the_same_language_that_all_agree(others):
    assert only_site("pail.drain(65)", others).symbol == "<module>/pail.drain"


@pytest.mark.parametrize(
    "method", ["decode", "setdefault", "pop", "discard", "zfill", "seek", "group", "put", "send"]
)
def test_a_method_that_built_in_types_have_is_never_guessed(method):
    others = {"lib.py": f"class Own:\n def {method}(self, max_items): ..."}
    assert only_site(f"thing.{method}(65)", others).symbol == f"<module>/thing.{method}"


def test_a_guess_does_not_outrank_a_library():
    others = {"lib.py": "class Own:\n def settimeout(self, color): ..."}
    site = only_site("sock.settimeout(65)", others)
    assert (site.symbol, site.decision) == ("<module>/sock.settimeout", "limit")


@pytest.mark.parametrize(
    ("call", "subject"),
    [
        ("tidy(a, b, 65)", "tidy.max_chars"),
        ("tidy(a, 65)", "tidy"),
        ("tidy(a, b, c, 65)", "tidy"),
        ("tidy(*given, 65, c)", "tidy"),
        ("tidy(65, *given)", "tidy.text"),
        ("tidy(*given, 65, c, d)", "tidy"),
        ("tidy(a, max_lines=65)", "tidy.max_lines"),
    ],
)
def test_an_argument_is_named_only_where_its_position_shows_a_name(call, subject):
    source = f"def tidy(text, _, max_chars, *more, **options): ...\n{call}"
    assert only_site(source).symbol == f"<module>/{subject}"


def test_a_lookup_keeps_the_name_of_its_key():
    site = only_site("def setting(key, default): ...\ndef f(): use(setting('max_rows', 65))")
    assert (site.shape, site.symbol) == ("lookup", "f/max_rows")


def test_super_in_a_script_is_the_constructor_of_the_base():
    source = """
        class Pool { constructor(maxSize) {} }
        class Small extends Pool { constructor() { super(25) } }
    """
    assert only_site(source, path="a.ts").symbol == "Small.constructor/super.maxSize"


def test_super_skips_the_method_that_calls_it():
    source = """
        class Base:
            def drain(self, max_items): ...
        class Own(Base):
            def drain(self, color): super().drain(65)
    """
    assert only_site(source).symbol == "Own.drain/super.drain.max_items"


@pytest.mark.parametrize(
    ("argument", "symbol"), [("caps.ROWS", "<module>/tidy.max_chars"), ("ROWS", "<module>/tidy")]
)
def test_a_name_fills_a_parameter_only_if_it_is_a_constant_of_the_project(argument, symbol):
    source = f"import caps\ndef tidy(max_chars): ...\ntidy({argument})"
    assert only_site(source, {"caps.py": "ROWS = 65"}).symbol == symbol


@pytest.mark.parametrize(("parameter", "unit"), [("timeout_ms", "ms"), ("timeout", "")])
def test_the_projects_own_parameter_gives_the_unit_and_not_a_librarys(parameter, unit):
    caller = "class Own:\n def f(self): self.settimeout(65)\n"
    assert only_site(caller).unit == "s"
    assert only_site(f"{caller} def settimeout(self, {parameter}): ...").unit == unit


@pytest.mark.parametrize(
    ("source", "subject"),
    [
        ("import acme_sdk\nacme_sdk.gate(k, 65)", "acme_sdk.gate.max_hits"),
        ("import acme_sdk as sdk\nsdk.gate(k, 65)", "sdk.gate.max_hits"),
        ("from acme_sdk import gate as door\ndoor(k, 65)", "door.max_hits"),
        ("from vendor import acme_sdk\nacme_sdk.gate(k, 65)", "acme_sdk.gate.max_hits"),
        ("from other_sdk import gate\ngate(k, 65)", "gate"),
        ("from not_acme_sdk import gate\ngate(k, 65)", "gate"),
        ("from acme_sdk import gateway\ngateway(k, 65)", "gateway"),
    ],
)
def test_the_vocabulary_names_the_parameters_of_one_foreign_function(repo, source, subject):
    repo.write("a.py", source)
    repo.inventory('vocabulary.calls."acme_sdk.gate" = ["key", "max_hits"]')
    [site] = repo.json("explain", "a.py:2")["sites"]
    assert site["address"] == f"a.py:<module>/{subject}"


def test_the_vocabulary_knows_a_default_import_by_its_module(repo):
    repo.write("a.ts", "import sdk from 'acme';\nsdk.gate(k, 65);")
    repo.inventory("""
        sweep.languages = ["typescript"]
        vocabulary.calls."acme.gate" = ["key", "maxHits"]
    """)
    assert repo.findings() == ["appeared a.ts:<module>/sdk.gate.maxHits"]


def test_a_taught_parameter_keeps_what_its_library_knows(repo):
    repo.write("a.py", "sock.settimeout(65)")
    repo.inventory('vocabulary.calls.settimeout = ["color"]')
    repo.run("update")
    assert repo.entries["a.py:<module>/sock.settimeout.color"]["unit"] == "s"
    [site] = repo.json("explain", "a.py:1")["sites"]
    assert site["because"][-1] == "The library or syntax that it is used with makes it a limit."
