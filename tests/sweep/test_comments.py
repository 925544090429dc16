import pytest

from support import swept

PYTHON = [
    ("f(timeout=1, retries=2)  # NOT_A_LIMIT: x\ng(timeout=3)", "1 2"),
    ("# NOT_A_LIMIT: x\n# More words.\nf(timeout=1, retries=2)\ng(timeout=3)", "1 2"),
    ("f(\n    timeout=1, retries=2\n)  # NOT_A_LIMIT: x", "1 2"),
    ("A = (\n    1  # NOT_A_LIMIT: x\n)", "1"),
    ("f(\n    timeout=1,  # NOT_A_LIMIT: x\n    retries=2,\n)", "1"),
    ("f(\n    timeout=1,\n    # NOT_A_LIMIT: x\n    retries=2,\n)", "2"),
    ("f(\n    a=g(\n        timeout=1\n    ),  # NOT_A_LIMIT: x\n    retries=2,\n)", "1"),
    ("f(\n    timeout=1,\n    a=g(retries=2)  # NOT_A_LIMIT: x\n)", "2"),
    ("f(  # NOT_A_LIMIT: x\n    timeout=1,\n    retries=2,\n)", "1 2"),
    ("def f(timeout=1):  # NOT_A_LIMIT: x\n    g(timeout=2)", "1"),
    ("# NOT_A_LIMIT: x\ndef f(\n    timeout=1,\n):\n    g(timeout=2)", "1"),
    ("# NOT_A_LIMIT: x\n@cached\ndef f(timeout=1): ...", "1"),
    ("# NOT_A_LIMIT: x\n@cached(ttl=1)\ndef f(timeout=2): ...", "1"),
    ("if (\n    len(a) > 100  # NOT_A_LIMIT: x\n    or len(b) > 200\n): ...", "> 100"),
    ("if len(a) > 100: g(timeout=2)  # NOT_A_LIMIT: x", "2"),
    ("A = 1; B = 5  # NOT_A_LIMIT: x", "5"),
    ("é = 'é'; A = 1  # noqa: X  # NOT_A_LIMIT: x", "1"),
    ("k: int = Field(\n    default=3,\n    le=9,  # NOT_A_LIMIT: x\n)", "le=9"),
    ("f(f'{a[:100]}')  # NOT_A_LIMIT: x", "first=100"),
    ("A = 1; s = '# NOT_A_LIMIT: x'", ""),
    ("A = 1  # See NOT_A_LIMIT: it is explained there.", ""),
]
TYPESCRIPT = [
    ("const A = 1; // NOT_A_LIMIT: x\nconst B = 5;", "1"),
    ("export const A = 1 // NOT_A_LIMIT: x\nconst B = 5", "1"),
    ("// NOT_A_LIMIT: x\nexport const A = 1;\nconst B = 5;", "1"),
    ("/**\n * About A.\n * NOT_A_LIMIT: x\n */\nconst A = 1;", "1"),
    ("/** NOT_A_LIMIT: x */\nconst A = 1;", "1"),
    ("f({\n  timeout: 1, // NOT_A_LIMIT: x\n  retries: 2,\n});", "1"),
    ("f({\n  timeout: 1,\n  // NOT_A_LIMIT: x\n  retries: 2,\n});", "2"),
    ("f({\n  timeout: 1,\n  retries: 2,\n}); // NOT_A_LIMIT: x", "1 2"),
    ("function f(timeout = 1) { // NOT_A_LIMIT: x\n  g({ timeout: 2 });\n}", "1"),
    ("// NOT_A_LIMIT: x\nconst f = (timeout = 1) => {\n  g({ timeout: 2 });\n};", "1"),
    ("setTimeout(() => {\n  g({ timeout: 2 });\n}, 500); // NOT_A_LIMIT: x", "500"),
    ("const A = z\n  .string()\n  .min(5) // NOT_A_LIMIT: x\n  .max(9);", "min=5"),
]


@pytest.mark.parametrize(
    ("suffix", "source", "excluded"),
    [*((".py", *each) for each in PYTHON), *((".ts", *each) for each in TYPESCRIPT)],
)
def test_what_a_comment_excludes(suffix, source, excluded):
    assert " ".join(each.figure for each in swept(source, suffix) if each.comment) == excluded
