import pytest

from support import found

MATCHES = [
    ("export const TurnId = z.string().min(1).max(128);", ["schema TurnId = min=1, max=128"]),
    (
        "const S = z.object({ top_k: z.number().int().min(1).max(10).default(3) }).strict();",
        ["schema S.top_k = default=3, min=1, max=10"],
    ),
    (
        "const S = z.object({\n  note: z\n    .string()\n    // why\n"
        '    .max(500, "too long")\n    .optional(),\n});',
        ["schema S.note = max=500"],
    ),
    (
        "const S = z.object({ llm: z.object({ window: z.number().lte(1800) }) });",
        ["schema S.llm.window = le=1800"],
    ),
    ("const Rules = z.array(Rule).max(8).superRefine(() => {});", ["schema Rules = max=8"]),
    (
        "const Tags = z.array(z.string().max(20)).max(4);",
        ["schema Tags = items.max=20", "schema Tags = max=4"],
    ),
    ("const S = z.object({ name: Name.max(64) });", ["schema S.name = max=64"]),
    (
        "const S = z.object({ max_tokens: z.number().positive().default(8_192) });",
        ["schema S.max_tokens = default=8_192"],
    ),
    ("const shared = { cpus: z.number().max(64) };", ["schema shared.cpus = max=64"]),
    ("const id = () => z.string().max(64);", ["schema id = max=64"]),
]
NEAR_MISSES = [
    "const A = z.string().max(MAX_CHARS);",
    "const A = z.string().min(1);",
    "const A = z.number().min(0);",
    "const A = z.string().min(1).max(MAX_CHARS);",
    "const A = z.object({ port: z.number().default(8080) });",
]


@pytest.mark.parametrize(("source", "expected"), MATCHES)
def test_matches(source, expected):
    assert found(source, ".ts") == expected


@pytest.mark.parametrize("source", NEAR_MISSES)
def test_near_misses(source):
    assert found(source, ".ts") == []
