import pytest

MEMORY = "READ_MAX_LIMIT = 200"
AGENT = """
    LOOP_CAPS = {
        "max_tool_calls": 25, "max_wall_time_ms": 300_000,
        "max_tokens": 200_000, "max_output_tokens": 8_192,
    }
    SESSION_IDLE_MS = 30 * 60_000
    LISTING_QUEUE_WAIT_MS = 2_000
    CATALOG_BUDGET_MS = 5_000
"""
SHEET = """
    class Llm(BaseModel):
        max_history_messages: int = Field(default=40, ge=0, le=200)
        follow_up_window_seconds: int = Field(default=900, ge=0, le=1800)
        max_tool_calls_per_task: int = 25
        max_task_seconds: int = 300
        max_tokens_per_task: int = 200_000
        max_tokens_per_turn: int = 8_192
"""
RULES = [
    ("memory.py:READ_MAX_LIMIT", "==", "sheet.py:Llm.max_history_messages", "le"),
    ("agent.py:SESSION_IDLE_MS", "==", "sheet.py:Llm.follow_up_window_seconds", "le"),
    ("agent.py:LOOP_CAPS.max_tool_calls", "==", "sheet.py:Llm.max_tool_calls_per_task", ""),
    ("agent.py:LOOP_CAPS.max_wall_time_ms", "==", "sheet.py:Llm.max_task_seconds", ""),
    ("agent.py:LOOP_CAPS.max_tokens", "==", "sheet.py:Llm.max_tokens_per_task", ""),
    ("agent.py:LOOP_CAPS.max_output_tokens", "==", "sheet.py:Llm.max_tokens_per_turn", ""),
    ("agent.py:LISTING_QUEUE_WAIT_MS", "<", "agent.py:CATALOG_BUDGET_MS", ""),
]


def couple(repo, left, relation, right, part=""):
    repo.append(f"""
        [[coupled]]
        left = "{left}"  # A comment.
        is = "{relation}"
        right = "{right}"
        right_part = "{part}"
        why = "They are one decision."
    """)


def uncoupled(repo):
    return [
        each["message"] for each in repo.json("check")["findings"] if each["kind"] == "uncoupled"
    ]


@pytest.fixture
def pairs(repo):
    repo.write("memory.py", MEMORY)
    repo.write("agent.py", AGENT)
    repo.adopt(SHEET, "sheet.py")
    for rule in RULES:
        couple(repo, *rule)
    assert repo.findings() == []
    return repo


@pytest.mark.parametrize(
    ("path", "old", "new", "shown"),
    [
        ("memory.py", "200", "100", "100 == 200"),
        ("sheet.py", "le=1800", "le=3600", "30 * 60_000 ms == 3600 s"),
        ("agent.py", "300_000", "300", "300 ms == 300 s"),
        ("sheet.py", "25", "26", "25 == 26"),
        ("agent.py", "2_000", "5_000", "5_000 ms < 5_000 ms"),
    ],
)
def test_one_of_a_pair_cannot_move_alone_even_through_update(pairs, path, old, new, shown):
    pairs.replace(path, old, new)
    pairs.run("update")
    [message] = uncoupled(pairs)
    assert f"{shown} is false. Its reason: They are one decision." in message


@pytest.mark.parametrize(
    ("relation", "holds_at"),
    [("==", {5}), ("<", {4}), ("<=", {4, 5}), (">", {6}), (">=", {5, 6})],
)
@pytest.mark.parametrize("left", [4, 5, 6])
def test_each_relation_below_at_and_above_the_other_side(repo, relation, holds_at, left):
    repo.adopt(f"MAX_A = {left}\nMAX_B = 5")
    couple(repo, "a.py:MAX_A", relation, "a.py:MAX_B")
    assert repo.findings() == ([] if left in holds_at else ["uncoupled a.py:MAX_A"])


def test_update_rewrites_the_addresses_in_rules(pairs):
    (pairs.root / "agent.py").rename(pairs.root / "loop.py")
    assert uncoupled(pairs) == []
    assert pairs.run("update").status == 0
    assert 'left = "loop.py:SESSION_IDLE_MS"  # A comment.' in pairs.read()


@pytest.mark.parametrize(
    ("source", "part", "cause"),
    [
        ("A_CHARS = 5\nB = 5", "", None),
        ("BASE = 2\nA_KIB = BASE * 2\nB = '4096 bytes'\nMAX_B = '4096 bytes'", "", None),
        ("A_CHARS = 5\nMAX_TOKENS = 5", "", "chars and tokens do not convert"),
        ("A_BYTES = 5\nMAX_CHARS = 5", "", "bytes and chars do not convert"),
        ("A = 5\nMAX_B = None", "", "None is not one number"),
        ("A = 5\nB = 2 * UNKNOWN", "", "2 * UNKNOWN is not one number"),
        ("A = 5\nB = Field(ge=2, le=5)", "", "Name one of ge, le"),
        ("A = 5\nB = Field(ge=2, le=5)", "lt", "has no part lt"),
        ("A_MS = 5\nB = 30", "", "give a.py:B a unit too"),
    ],
)
def test_a_rule_that_cannot_be_evaluated_says_why(repo, source, part, cause):
    repo.adopt(source)
    names = [line.partition(" ")[0] for line in source.split("\n")]
    left = next(name for name in names if name.startswith("A"))
    couple(repo, f"a.py:{left}", "<=", f"a.py:{names[-1]}", part)
    assert [cause in message for message in uncoupled(repo)] == ([True] if cause else [])


@pytest.mark.parametrize(("home", "holds"), [("pkg.units", True), ("somelib", False)])
def test_a_name_in_a_figure_is_the_constant_that_was_imported(repo, home, holds):
    repo.write("pkg/units.py", "BASE = 10")
    repo.adopt(f"from {home} import BASE\nMAX_A = 2 * BASE\nMAX_B = 20")
    couple(repo, "a.py:MAX_A", "==", "a.py:MAX_B")
    assert (uncoupled(repo) == []) == holds


def test_restating_a_pause_is_no_reason(repo):
    repo.write("a.py", "MAX_USERS = 5\ndef f(): sleep(5)")
    repo.inventory("""
        sweep.reason_optional = ["pause"]
        limits."a.py:f/sleep" = { figure = 5 }
        limits."a.py:MAX_USERS" = { figure = 5, same_as = "a.py:f/sleep" }
    """)
    assert repo.findings() == ["unexplained a.py:MAX_USERS"]


def test_naming_one_part_of_a_rule_keeps_the_rule(repo):
    repo.adopt("MAX_A = 9\nclass M:\n    k: int = Field(ge=0, le=9)")
    couple(repo, "a.py:MAX_A", "==", "a.py:M.k", "le")
    assert repo.run("name", "a.py:M.k", "N_MAX").status == 0


def test_a_missing_address(pairs):
    couple(pairs, "memory.py:READ_MAX_LIMIT", "==", "gone.py:A")
    [message] = uncoupled(pairs)
    assert "there is no figure at gone.py:A" in message


def test_python_and_typescript_share_a_rule(repo):
    repo.write("web/upload.ts", "export const MAX_UPLOAD_MIB = 10;")
    repo.adopt("MAX_UPLOAD_BYTES = 10 * 1024 * 1024")
    couple(repo, "a.py:MAX_UPLOAD_BYTES", "==", "web/upload.ts:MAX_UPLOAD_MIB")
    assert repo.findings() == []
    for path, expected in (("a.py", 1), ("web/upload.ts", 0), ("a.py", 1)):
        source = repo.read(path)
        repo.write(
            path,
            source.replace("= 10", "= 20") if "= 10" in source else source.replace("= 20", "= 10"),
        )
        assert len(uncoupled(repo)) == expected


@pytest.mark.parametrize(
    ("original", "target", "problem"),
    [
        ("MAX_BODY = 1 << 20", "MAX_BODY", None),
        ("MAX_BODY = Field(min_length=1, max_length=2**20)", "MAX_BODY", None),
        ("MAX_BODY = Field(default=2**20, le=2**21)", "MAX_BODY", "but this is <= 1024 * 1024"),
        ("MAX_BODY = 1000", "MAX_BODY", "but this is <= 1024 * 1024 and that is 1000"),
        ("", "MAX_BODY", "has no entry"),
        ("", "f/len(body)", "never reaches a reason"),
    ],
)
def test_same_as(repo, original, target, problem):
    repo.adopt(f"{original}\ndef f(): assert len(body) <= 1024 * 1024")
    repo.replace("limits.toml", 'above"\ninherited = true', f'above"\nsame_as = "a.py:{target}"')
    assert [problem in message for message in uncoupled(repo)] == ([True] if problem else [])


@pytest.mark.parametrize("sides", [("MAX_THING", "TIMEOUT_MS"), ("TIMEOUT_MS", "MAX_THING")])
@pytest.mark.parametrize("relation", ["<", ">"])
def test_either_side_needs_a_unit_against_a_time(repo, sides, relation):
    repo.adopt("MAX_THING = 30\nTIMEOUT_MS = 5000\n")
    left, right = (f"a.py:{side}" for side in sides)
    repo.append(f'[[coupled]]\nleft = "{left}"\nis = "{relation}"\nright = "{right}"\nwhy = "A."')
    assert "give a.py:MAX_THING a unit too" in repo.run("check").out


@pytest.mark.parametrize("relation", ["==", "<=", ">="])
def test_every_rule_owes_a_reason(repo, relation):
    repo.adopt("MAX_A = 30\nMAX_B = 30\n")
    repo.append(
        f'[[coupled]]\nleft = "a.py:MAX_A"\nis = "{relation}"\nright = "a.py:MAX_B"\nwhy = ""'
    )
    assert repo.findings() == ["unexplained a.py:MAX_A"]
