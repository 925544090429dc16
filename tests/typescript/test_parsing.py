import pytest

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
    ],
)
def test_valid_code_that_trips_a_grammar_is_still_read(suffix, source):
    assert found(f"{source}\nconst MAX_A = 6 & 3;", suffix) == ["constant MAX_A = 6 & 3"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("const MAX_A = 1;\nconst = ;\n", "a.ts:2: syntax error"),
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
    assert sorted(repo.entries) == ["a.ts:f/setTimeout", "units.ts:MAX_WAIT"]
