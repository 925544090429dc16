"""Which file an import means, and which constant a name then reads."""

import pytest

from support import resolved

WAIT = "WAIT = 5"
EXPORT = "export const WAIT = 5;"


def constants_read(path, source, others):
    sites = resolved({**others, path: source}).sites_in(path)
    return [address for site in sites for address in site.reads]


@pytest.mark.parametrize(
    ("importer", "module", "files", "meant"),
    [
        ("a.py", "caps", "caps/__init__.py", "caps/__init__.py"),
        ("a.py", "caps", "caps.py caps.ts", "caps.py"),
        ("tools/a.py", "acme.caps", "src/acme/caps.py", "src/acme/caps.py"),
        ("api/a.py", "caps", "api/caps.py jobs/caps.py", "api/caps.py"),
        ("api/a.py", "caps", "api/caps.py caps.py", "api/caps.py"),
        ("api/a.py", "caps", "api/__init__.py api/caps.py caps.py", "caps.py"),
        ("api/a.py", "caps", "api/v1/caps.py caps.py", "caps.py"),
        ("api/a.py", ".caps", "api/caps.py old/api/caps.py", "api/caps.py"),
        ("api/v1/a.py", "..caps", "api/caps.py api/v1/caps.py caps.py", "api/caps.py"),
        ("api/a.py", ".", "api/__init__.py", "api/__init__.py"),
        ("a.py", ".", "__init__.py", "__init__.py"),
        ("api/a.py", ".caps", "old/api/caps.py", None),
        ("a.py", "caps", "api/caps.py jobs/caps.py", "api/caps.py jobs/caps.py"),
        ("a.py", "csv", "tools/csv.py", None),
        ("app/a.py", "csv", "csv.py", None),
        ("tools/a.py", "csv", "tools/csv.py", "tools/csv.py"),
        ("a.py", "caps", "mycaps.py", None),
        ("a.py", "acme.caps", "caps.py", None),
    ],
)
def test_a_python_import_means_the_nearest_file_of_that_name(importer, module, files, meant):
    others = {path: EXPORT if path.endswith(".ts") else WAIT for path in files.split()}
    read = constants_read(importer, f"from {module} import WAIT\nget(timeout=WAIT)", others)
    assert read == [f"{path}:WAIT" for path in (meant or "").split()]


@pytest.mark.parametrize(
    ("module", "path", "is_meant"),
    [
        ("./caps", "web/caps.ts", True),
        ("./caps.js", "web/caps.ts", True),
        ("./caps", "web/caps/index.ts", True),
        ("./caps/index.js", "web/caps/index.ts", True),
        ("./", "web/index.ts", True),
        ("..", "index.ts", True),
        ("./caps.config", "web/caps.config.ts", True),
        ("@/lib/caps", "web/src/lib/caps.ts", True),
        ("~/caps", "web/caps.ts", True),
        ("#/caps", "web/caps.ts", True),
        ("$lib/caps", "web/src/lib/caps.ts", True),
        ("@acme/caps", "packages/caps/src/index.ts", True),
        ("@acme/caps", "packages/caps/index.ts", True),
        ("@acme/lib/caps", "packages/lib/caps.ts", True),
        ("@acme/lib/caps", "packages/lib/src/caps.ts", True),
        (".", "web/index.ts", True),
        ("./caps.config", "web/caps.ts", False),
        ("./caps", "old/web/caps.ts", False),
        ("./re", "web/reindex.ts", False),
        ("caps", "web/caps.ts", False),
        ("acme/caps", "web/caps.ts", False),
        ("@acme/caps", "web/caps.ts", False),
        ("acme/caps", "packages/caps/src/index.ts", False),
    ],
)
def test_a_script_imports_by_path_alias_or_workspace(module, path, is_meant):
    source = f"import {{ WAIT }} from '{module}';\nsetTimeout(run, WAIT);"
    assert constants_read("web/a.ts", source, {path: EXPORT}) == [f"{path}:WAIT"] * is_meant


def test_a_constant_that_is_exported_under_another_name_is_still_found():
    source = "import { PAUSE } from './caps';\nsetTimeout(run, PAUSE);"
    others = {"caps.ts": "const WAIT = 5;\nexport { WAIT as PAUSE };"}
    assert constants_read("a.ts", source, others) == ["caps.ts:WAIT"]


def test_only_in_python_can_an_imported_name_be_a_module():
    source = "import { caps } from './lib/';\nsetTimeout(run, caps.WAIT);"
    assert constants_read("a.ts", source, {"lib/.caps.ts": EXPORT, "lib/caps.ts": EXPORT}) == []
    source = "from lib import caps\nsleep(caps.WAIT)"
    assert constants_read("a.py", source, {"lib/caps.py": WAIT}) == ["lib/caps.py:WAIT"]


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("ROWS = 9", ["one.py:WAIT"]),
        ("from one import WAIT", ["one.py:WAIT"]),
        (WAIT, ["two.py:WAIT"]),
    ],
)
def test_the_last_star_import_that_has_a_name_gives_it(second, expected):
    source = "from one import *\nfrom two import *\nget(timeout=WAIT)"
    assert constants_read("a.py", source, {"one.py": WAIT, "two.py": second}) == expected


@pytest.mark.parametrize(
    ("others", "expected"),
    [
        ({"caps.py": WAIT, "web/settings.ts": EXPORT}, ["site/settings/base.py:WAIT"]),
        ({"site/settings/live.py": "from .base import *"}, ["site/settings/base.py:WAIT"]),
        (
            {"site/settings/live.py": "WAIT = 9"},
            ["site/settings/base.py:WAIT", "site/settings/live.py:WAIT"],
        ),
    ],
)
def test_djangos_settings_are_the_python_files_of_that_name(others, expected):
    source = "from django.conf import settings\nget(timeout=settings.WAIT)"
    assert constants_read("a.py", source, others | {"site/settings/base.py": WAIT}) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("WAIT = 9\nclass A:\n WAIT = 5\n ttl = WAIT", ["a.py:A.WAIT"]),
        ("WAIT = 9\nclass A:\n ttl = WAIT", ["a.py:WAIT"]),
        ("WAIT = 9\nclass A:\n WAIT = 2 * WAIT", ["a.py:WAIT"]),
        ("WAIT = 9\nclass A:\n WAIT = 5\n def f(self): sleep(WAIT)", ["a.py:WAIT"]),
        ("WAIT = 9\nclass A:\n WAIT = 5\n def f(self): sleep(self.WAIT)", ["a.py:A.WAIT"]),
        ("WAIT = 9\nclass A:\n WAIT = 5\n def f(cls): sleep(cls.WAIT)", ["a.py:A.WAIT"]),
        ("WAIT = 9\nclass A:\n def f(self): sleep(self.WAIT)", []),
        ("WAIT = 9\ndef f(self): sleep(self.WAIT)", []),
    ],
)
def test_a_class_body_sees_its_own_constants_and_a_method_the_modules(source, expected):
    assert constants_read("a.py", source, {}) == expected


def test_this_is_the_class_around_it():
    source = "class A { readonly WAIT = 5; f() { setTimeout(run, this.WAIT) } }"
    assert constants_read("a.ts", source, {}) == ["a.ts:A.WAIT"]


@pytest.mark.parametrize(
    ("bases", "owner"),
    [
        ("Slow, Fast", "Slow"),
        ("Fast, Slow", "Fast"),
        ("Plain, Slow", "Slow"),
        ("Foreign, Slow", "Slow"),
        ("Slower", "Slow"),
    ],
)
def test_a_constant_is_inherited_from_the_first_base_that_has_it(bases, owner):
    classes = (
        "class Slow: WAIT = 50\nclass Fast: WAIT = 2\nclass Plain: ...\nclass Slower(Slow): ..."
    )
    source = f"from bases import *\nclass A({bases}): ...\nget(timeout=A.WAIT)"
    assert constants_read("a.py", source, {"bases.py": classes}) == [f"bases.py:{owner}.WAIT"]


@pytest.mark.parametrize(
    ("source", "other"),
    [
        ("from b import WAIT\nsleep(WAIT)", "from a import WAIT"),
        ("from b import B\nclass A(B): ...\nsleep(A.WAIT)", "from a import A\nclass B(A): ..."),
        ("class A(B): ...\nclass B(A): ...\nsleep(A.WAIT)", ""),
        ("class A(A): ...\nsleep(A.WAIT)", ""),
        ("WAIT = PAUSE\nPAUSE = WAIT\nsleep(WAIT)", ""),
        ("def WAIT(): ...\nsleep(WAIT)", ""),
        ("import b as WAIT\nsleep(WAIT)", "from c import *"),
    ],
)
def test_a_name_that_never_leads_to_a_number_reads_nothing(source, other):
    assert constants_read("a.py", source, {"b.py": other}) == []


def test_another_name_for_a_constant_reads_the_constant_itself():
    others = {"caps.py": WAIT, "names.py": "from caps import WAIT\nPAUSE = WAIT\nLONG = 2 * WAIT"}
    source = "from names import *\nget(timeout=PAUSE)\nput(timeout=LONG)"
    assert constants_read("a.py", source, others) == ["caps.py:WAIT", "names.py:LONG"]


def test_two_names_for_one_constant_read_it_once():
    source = "from caps import WAIT, WAIT as PAUSE\nget(timeout=(WAIT, PAUSE))"
    assert constants_read("a.py", source, {"caps.py": WAIT}) == ["caps.py:WAIT"]


def test_a_star_import_overrides_what_is_bound_above_it():
    files = {"one.py": WAIT, "two.py": WAIT}
    use = "\nget(timeout=WAIT)"
    assert constants_read("a.py", f"from one import WAIT\nfrom two import *{use}", files) == [
        "two.py:WAIT"
    ]
    assert constants_read("a.py", f"from two import *\nfrom one import WAIT{use}", files) == [
        "one.py:WAIT"
    ]


def test_each_function_has_its_own_imports():
    function = "def {0}():\n    from {0} import WAIT\n    get(timeout=WAIT)\n"
    source, files = (
        function.format("one") + function.format("two"),
        {"one.py": WAIT, "two.py": WAIT},
    )
    assert constants_read("a.py", source, files) == ["one.py:WAIT", "two.py:WAIT"]


def test_a_base_that_two_classes_share_comes_after_both():
    source = """
        class Base: WAIT = 1
        class Left(Base): ...
        class Right(Base): WAIT = 9
        class Both(Left, Right):
            def f(self): get(timeout=self.WAIT)
    """
    assert constants_read("a.py", source, {})[-1] == "a.py:Right.WAIT"


@pytest.mark.parametrize(
    ("module", "configs"),
    [
        ("@/caps", {"tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./lib/*"]}}}'}),
        ("caps", {"jsconfig.json": '{"compilerOptions": {"baseUrl": "lib",}} // A comment.'}),
        ("#c", {"tsconfig.json": '{"compilerOptions": {"paths": {"#c": ["no", "lib/caps.ts"]}}}'}),
        ("@/caps", {"web/tsconfig.json": '{"extends": "../tsconfig.base"}',
                    "tsconfig.base.json": '{"compilerOptions": {"paths": {"@/*": ["lib/*"]}}}'}),
    ],
)  # fmt: skip
def test_tsconfig_says_what_an_import_means(repo, module, configs):
    for path, text in (configs | {"lib/caps.ts": EXPORT, "web/caps.ts": EXPORT}).items():
        repo.write(path, text)
    repo.adopt(f"import {{ WAIT }} from '{module}';\nget({{ timeout: WAIT }});", "web/a.ts")
    assert repo.entries["web/a.ts:<module>/get.timeout"]["same_as"] == "lib/caps.ts:WAIT"


def test_an_edit_to_tsconfig_alone_is_seen(repo):
    repo.write("tsconfig.json", '{"compilerOptions": {"baseUrl": "one"}}')
    repo.write("one/caps.ts", "export const WAIT = 5;")
    repo.write("two/caps.ts", "export const WAIT = 500;")
    repo.adopt("import { WAIT } from 'caps';\nget({ timeout: WAIT });", "a.ts")
    assert repo.run("check").status == 0
    repo.replace("tsconfig.json", "one", "two")
    assert repo.run("check").status == 1
    repo.write("tsconfig.json", "{")
    assert "tsconfig.json:1: not valid JSON" in repo.error()
