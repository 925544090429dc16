"""The signs by which `[sweep.exclude_if]` tells each kind of file from shipped code."""

import pytest

from pytest_limits.scan.sweep.default_patterns import DEFAULTS
from pytest_limits.scan.sweep.files import Scope, listing_of

SCOPE = Scope(languages=["python", "typescript"], exclude_if=DEFAULTS)


def is_swept(path, content="", beside=()):
    """In a project whose one package is `app`. The files beside it are empty."""
    tree = ["app/__init__.py", path, *beside]
    return path in listing_of(tree, SCOPE, lambda name: content.encode() * (name == path)).files


@pytest.mark.parametrize(
    "path",
    [
        "tests/a.py", "web/tests/a.ts", "test/a.py", "e2e/a.ts", "web/cypress/a.ts",
        "app/__tests__/a.ts", "app/__mocks__/a.ts", "app/conftest.py", "web/a.stories.tsx",
        "app/migrations/0001_a.py", "app/migrations/_1.py", "app/migrations/v2/a.py",
        "db/alembic/versions/1a.py", "app/_vendor/a.py", "app/_vendored/a.py", "vendor/a.ts",
        "vendored/a.ts", "web/third_party/a.ts", "docs/a.py", "doc/a.py", "examples/app.py",
        "build/a.py", "web/dist/a.ts", "a.min.js", "a.bundle.mjs", "a.min.cjs", "a.d.ts", "a.d.mts",
        "a.d.cts",
    ],
)  # fmt: skip
def test_some_files_are_left_out_whatever_they_hold(path):
    assert not is_swept(path)


@pytest.mark.parametrize(
    "path",
    [
        "app/test/a.py", "web/src/tests/Exam.tsx", "app/tests/a.py", "test_a.py", "web/docs/a.py",
        "web/examples/a.py", "web/build/a.py", "2024/migrations/a.py", "migrations/a2.py",
        "vendor/a.py", "_app/vendor/a.py", "a.js", "admin.js",
    ],
)  # fmt: skip
def test_a_name_that_only_looks_like_one_of_those_is_swept(path):
    assert is_swept(path)


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("test_a.py", "def test_a(): ..."),
        ("a_test.py", "class A:\n    async def test_a(): ..."),
        ("app/tests.py", "class TestA: ..."),
        ("test_a.py", "import pytest"),
        ("test_a.py", "from unittest import mock"),
        ("test_a.py", "from django.test import Client"),
        ("a.test.ts", "describe('a', run)"),
        ("a.spec.ts", "test.each`a`"),
        ("a.cy.ts", "it('a', run)"),
        ("a.test.ts", "await expectTypeOf<A>()"),
        ("a.test.ts", "Deno.test('a', run)"),
        ("migrations/a.py", "class Migration(Base): ..."),
        ("migrations/a.py", "down_revision = None"),
        ("migrations/a.py", "async def upgrade(): ..."),
        ("migrations/a.py", "def migrate(): ..."),
        ("migrations/a.py", "def forwards(): ..."),
        ("migrations/a.ts", "class A implements MigrationInterface {}"),
        ("migrations/a.ts", "exports.up = run"),
        ("migrations/a.ts", "export function up() {}"),
        ("vendor/a.py", "# Copyright Someone"),
        ("vendor/a.py", "# MIT License"),
        ("vendor/a.py", "__version__ = '1'"),
        ("a.js", "a()\n//# sourceMappingURL=a.map"),
        ("a.mjs", "__webpack_require__(1)"),
        ("a.cjs", "var a = __commonJS({})"),
        ("a.js", "/*!\n * widget@1.2.3\n */"),
    ],
)
def test_others_are_left_out_for_what_they_hold(path, content):
    assert is_swept(path)
    assert not is_swept(path, content)


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("test_a.py", "class Testimony: ..."),
        ("test_a.py", "import pytest_limits"),
        ("a.test.ts", "items(a)"),
        ("migrations/a.py", "def upgrade_all(): ..."),
        ("migrations/a.ts", "function update() {}"),
        ("a.js", "/** Our client.\n * @version 1.2.3\n * @license MIT */"),
        ("a.js", "a()\n/*! Widget v1.2.3 */"),
        ("a.js", "/*! Ours */ const VERSION = 'v 1.2.3'"),
    ],
)
def test_content_that_only_looks_like_those_is_swept(path, content):
    assert is_swept(path, content)


def test_a_script_is_minified_once_its_lines_average_more_than_500_characters():
    assert is_swept("a.js", "a" * 999 + "\n")
    assert not is_swept("a.js", "a" * 1000 + "\n")


@pytest.mark.parametrize("notice", ["LICENSE.txt", "Licence", "COPYING", "NOTICE", "six/README.md"])
def test_a_licence_counts_only_inside_the_vendored_folder(notice):
    assert not is_swept("vendor/a.py", beside=[f"vendor/{notice}"])
    assert is_swept("vendor/a.py", beside=[notice])


def test_one_licensed_file_speaks_for_its_folder_and_one_python_file_needs_it():
    assert not is_swept("vendor/a.py", "# Copyright", beside=["vendor/b.py"])
    assert is_swept("vendor/a.ts", beside=["vendor/b.py"])


@pytest.mark.parametrize(
    ("path", "imports", "is_ours"),
    [
        ("app/_vendor/a.py", "import os\nimport app.core", True),
        ("app/_vendor/a.py", "from shop import core", True),
        ("app/_vendor/a.py", "from ..core import b", True),
        ("app/_vendor/six/a.py", "from ...core import b", True),
        ("app/_vendor/a.py", "from .b import c", False),
        ("app/_vendor/six/a.py", "from ..b import c", False),
        ("app/_vendor/a.py", "from app._vendor.b import c", False),
        ("app/_vendor/a.py", "from app import _vendor", False),
        ("app/_vendor/a.py", "import apple", False),
        ("app/_vendor/a.py", "import email", False),
        ("app/_vendor/a.py", "import six", False),
        ("app/_vendor/a.ts", "import app from 'app'", False),
    ],
)
def test_vendored_code_imports_nothing_of_the_project(path, imports, is_ours):
    packages = ["src/shop/__init__.py", "app/email/__init__.py", "vendor/six/__init__.py"]
    assert is_swept(path, imports, beside=[*packages, "app/_vendor/b.py"]) is is_ours


@pytest.mark.parametrize("folder", ["_vendor", "docs", "examples"])
@pytest.mark.parametrize("name", ["apps.py", "models.py", "urls.py", "views.py"])
def test_an_application_is_swept_whatever_its_folder_is_called(folder, name):
    assert is_swept(f"{folder}/a.py", beside=[f"{folder}/{name}"])


@pytest.mark.parametrize("name", ["__init__.py", "app.py", "wsgi.py", "asgi.py"])
def test_an_entry_point_makes_a_program_of_docs_but_not_of_examples(name):
    assert is_swept("docs/a.py", beside=[f"docs/{name}"])
    assert not is_swept("examples/a.py", beside=[f"examples/{name}"])


def test_a_package_that_is_called_build_is_swept():
    assert is_swept("build/a.py", beside=["build/__init__.py"])


def test_a_migration_does_not_take_the_code_beside_it_along():
    assert is_swept("migrations/runner.py", beside=["migrations/0001_a.py"])


@pytest.mark.parametrize("folder", ["e2etests", "api/tests"])
def test_an_application_that_holds_no_test_is_swept_whatever_it_is_called(folder):
    assert is_swept(f"{folder}/views.py", beside=[f"{folder}/__init__.py"])
