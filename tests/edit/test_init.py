from pytest_limits.scan.readers.language import Language

LIMIT = "MAX_ROWS = 5\n"
TEST = f"{LIMIT}def test_it(): pass\n"


def swept_paths(repo):
    return sorted({address.partition(":")[0] for address in repo.entries})


def test_it_inherits_what_is_there_and_fills_in_what_the_source_shows(repo):
    repo.adopt("WAIT_S = int(os.getenv('ACME_TIMEOUT', '30'))\nEXIT_USAGE = 2\n")
    assert repo.entries == {
        "a.py:WAIT_S": {
            "figure": "30", "unit": "s", "control": "operator", "setting": "ACME_TIMEOUT",
            "reads": ["$ACME_TIMEOUT"], "inherited": True,
        }
    }  # fmt: skip
    assert repo.data["NOT_A_LIMIT"] == {"a.py:EXIT_USAGE": "a process exit code"}
    assert repo.data["sweep"]["reason_optional"] == ["pause", "implicit"]
    assert repo.findings() == []


def test_it_never_overwrites(repo):
    repo.write("limits.toml", "Anything at all.")
    assert "exists already" in repo.error("init")
    assert repo.read() == "Anything at all."


def test_a_name_alone_does_not_make_shipped_code_a_test(repo):
    shipped = [
        "build/__init__.py", "pkg/__init__.py", "pkg/benchmarks/a.py", "pkg/connection_test.py",
        "pkg/db/__init__.py", "pkg/db/migrations/runner.py", "pkg/docs/a.py", "pkg/test/client.py",
    ]  # fmt: skip
    for path in [*shipped, "tests/util.py", "docs/conf.py", "examples/a.py", "pkg/_vendor/a.py"]:
        repo.write(path, LIMIT)
    for path in ("pkg/tests/test_a.py", "pkg/b_test.py", "pkg/test_c.py"):
        repo.write(path, TEST)
    repo.write("pkg/migrations/0001_initial.py", f"{LIMIT}class Migration(Base): ...")
    assert repo.run("init").status == 0
    assert swept_paths(repo) == shipped


def test_it_points_out_names_that_repeat(repo):
    for number in range(5):
        repo.write(f"locale{number}.py", "NUMBER_GROUPING = 3")
    assert "NUMBER_GROUPING, in 5 files" in repo.run("init").out


def test_a_file_that_cannot_be_parsed_can_be_left_out(repo):
    repo.write("a.py", LIMIT)
    repo.write("template/b.py", "print 'old'")
    assert "--exclude" in repo.error("init")
    assert repo.run("init", "--exclude", "/template/").status == 0


def test_a_repository_with_only_typescript(repo):
    limit = "const MAX_ROWS = 5;\n"
    sources = [f"src/a.{suffix}" for suffix in "cjs cts js jsx mjs mts ts tsx".split()]
    repo.write("src/a.test.ts", f"{limit}test('it', () => {{}});")
    for path in [*sources, "src/a.d.ts", "src/a.min.js", "vendor/a.js"]:
        repo.write(path, limit)
    repo.write("static/app.js", limit.strip() + "f();" * 500)
    repo.write("static/chunk.js", f"{limit}//# sourceMappingURL=chunk.js.map")
    assert repo.run("init").status == 0
    assert repo.data["sweep"]["languages"] == ["typescript", "config", "markup"]
    assert swept_paths(repo) == sources


def test_without_the_extra_it_is_mentioned_and_asking_for_it_is_an_error(repo, monkeypatch):
    monkeypatch.setattr(Language, "is_installed", property(lambda self: not self.modules))
    repo.write("a.py", LIMIT)
    repo.write("a.ts", "const MAX_ROWS = 5;")
    assert "pytest-limits[typescript]" in repo.run("init").out
    repo.inventory('[sweep]\nlanguages = ["python", "typescript"]')
    assert "pytest-limits[typescript]" in repo.error()


def test_a_folder_with_an_inventory_of_its_own_is_left_out(repo):
    repo.write("service/limits.toml", "format = 3")
    repo.write("service/b.py", LIMIT)
    repo.adopt(LIMIT)
    assert (swept_paths(repo), repo.data["sweep"]["exclude"]) == (["a.py"], ["/service/"])


def test_an_inventory_in_a_folder_guards_the_repository(repo):
    for path in ("src/a.py", "ci/deploy.py", "docs/conf.py", "tests/test_a.py"):
        repo.write(path, LIMIT)
    repo.commit()
    result = repo.run("init", "--file", "ci/limits.toml")
    assert "pytest -p limits -o limits_file=ci/limits.toml" in result.out
    listed = repo.json("list", "--file", "ci/limits.toml")["figures"]
    assert [each["path"] for each in listed] == ["../src/a.py", "deploy.py"]


def test_with_no_python_tests_it_advises_check(repo):
    repo.write("a.py", LIMIT)
    assert "add `pytest-limits check` to CI" in repo.run("init").out
