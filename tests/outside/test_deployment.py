import pytest

SOURCE = """
    import os
    class Settings(BaseSettings):
        jobs: int = Field(2, ge=1, le=8)
    MAX_BODY_BYTES = int(os.getenv("BODY_MB", "1")) * 1024 * 1024
"""
RULE = """
    [[coupled]]
    left = "a.py:MAX_BODY_BYTES"
    is = "<"
    right = "{}"
    why = "The proxy must let it through."
"""


@pytest.fixture
def deployed(repo):
    repo.write("compose.yaml", "services: {web: {environment: {JOBS: 1, BODY_MB: 2}}}")
    repo.write("nginx.conf", "client_max_body_size 4m;")
    repo.adopt(SOURCE)
    repo.append(RULE.format("nginx.conf:client_max_body_size"))
    assert repo.findings() == []
    return repo


def test_the_page_shows_both_values(deployed):
    page = deployed.run("page").out
    assert "2 by default; 1 in compose.yaml" in page
    assert "1 MiB by default; 2 MiB in compose.yaml" in page


@pytest.mark.parametrize(("old", "new"), [("JOBS: 1", "JOBS: 9"), ("BODY_MB: 2", "BODY_MB: 4")])
def test_a_deployed_value_is_held_to_bounds_and_rules(deployed, old, new):
    deployed.replace("compose.yaml", old, new)
    address = f"compose.yaml:services.web.environment.{old.partition(':')[0]}"
    assert deployed.findings() == [f"changed {address}", f"uncoupled {address}"]


def test_a_rule_takes_an_unswept_side(repo):
    repo.adopt(SOURCE)
    repo.append('[unswept.cdn]\nfigure = "2 MiB"\nwhy = "The plan."\n')
    repo.append(RULE.format("unswept.cdn"))
    assert repo.findings() == []
    repo.replace("limits.toml", "2 MiB", "512 KiB")
    assert repo.findings() == ["uncoupled a.py:MAX_BODY_BYTES"]


@pytest.mark.parametrize(
    ("line", "status", "said"),
    [
        ("BODY_MB=3", 0, "BODY_MB  1 MiB    3 MiB"),
        ("BODY_MB=5", 1, "The proxy must let it through."),
        ("BODY_MB=3MB", 1, "its value is no number"),
        ("BODY_MB=hunter2", 1, "its value is no number"),
        ("BODY_MB=2.5", 1, "no whole number"),
        ("jobs=9", 1, "it must be at most 8"),
        ("BODY_MBS=3", 0, "Did you mean BODY_MB?"),
    ],
)
def test_doctor(deployed, tmp_path, line, status, said):
    (tmp_path / "env").write_text(f"DB_PASSWORD=hunter2\n{line}\n")
    result = deployed.run("doctor", "--env-file", str(tmp_path / "env"))
    assert (result.status, said in result.out) == (status, True), result
    assert "hunter2" not in result.out
    assert "DB_PASSWORD" not in result.out


def test_doctor_reads_the_environment(deployed, monkeypatch):
    monkeypatch.setenv("JOBS", "4")
    rows = {each["setting"]: each for each in deployed.json("doctor")["settings"]}
    assert (rows["JOBS"]["default"], rows["JOBS"]["in_force"]) == ("2", "4")


@pytest.mark.parametrize(("bound", "status"), [("le", 0), ("lt", 1), ("ge", 0), ("gt", 1)])
def test_a_value_on_the_bound_itself(repo, bound, status):
    repo.write(".env.example", "JOBS=8")
    repo.write("a.py", f"class S(BaseSettings):\n    jobs: int = Field(8, {bound}=8)")
    assert repo.run("init").status == status


@pytest.mark.parametrize(
    ("other", "files", "holds"),
    [
        ("b/b.py", {"c.yaml": "web: {env: {WAIT_S: 30}}\nproxy: {env: {GIVE_UP_S: 20}}"}, False),
        ("b/b.py", {"c.yaml": "web: {env: {WAIT_S: 70}}\nproxy: {env: {GIVE_UP_S: 80}}"}, True),
        ("b.py", {"c.yaml": "web: {env: {WAIT_S: 70}}\njobs: {env: {GIVE_UP_S: 80}}"}, False),
        ("b.py", {"c.yaml": "web: {env: {GIVE_UP_S: 20}}", "web.env": "WAIT_S=30"}, False),
    ],
)
def test_a_rule_is_checked_with_what_each_service_gets(repo, other, files, holds):
    for path, text in files.items():
        repo.write(path, text)
    repo.write(other, "TIMEOUT_S = int(os.getenv('GIVE_UP_S', 60))")
    repo.adopt("WAIT_S = int(os.getenv('WAIT_S', 5))")
    repo.append(
        f'[[coupled]]\nleft = "a.py:WAIT_S"\nis = "<"\nright = "{other}:TIMEOUT_S"\nwhy = "So."'
    )
    assert (repo.findings() == []) == holds


def test_a_rule_needs_a_reason(repo):
    repo.adopt("MAX_A = 1\nMAX_B = 2")
    repo.append('[[coupled]]\nleft = "a.py:MAX_A"\nis = "<"\nright = "a.py:MAX_B"')
    assert repo.findings() == ["unexplained a.py:MAX_A"]


def test_a_limit_that_is_off_is_above_any_other(deployed):
    deployed.replace("nginx.conf", "4m", "0")
    assert deployed.findings() == ["changed nginx.conf:client_max_body_size"]
    assert (
        "nginx.conf"
        in deployed.run("page").out.partition("What is unbounded")[2].partition("##")[0]
    )


def test_a_setting_with_bounds_and_no_default_is_required(repo):
    repo.adopt(
        """
        class S(BaseSettings):
            max_seats: int = Field(le=30)
            user: str = Field(max_length=9)
    """
    )
    assert [each["problem"] for each in repo.json("doctor")["settings"]] == [
        "it is required, but not set"
    ]
    repo.write("a.env", "MAX_SEATS=99")
    assert "uncoupled a.env:MAX_SEATS" in repo.findings()


@pytest.mark.parametrize("mark", ["", "# NOT_A_LIMIT: a step on the way"])
def test_a_rule_sees_a_deployed_value_that_is_several_constants_away(repo, mark):
    repo.write("compose.yaml", "services: {web: {environment: {BODY_MB: 1}}}")
    repo.adopt(f"""
        import os
        MAX_MB = int(os.getenv("BODY_MB", 1))
        MAX_KB = MAX_MB * 1024  {mark}
        MAX_BODY_BYTES = MAX_KB * 1024
        MAX_PROXY_BYTES = 2 * 1024 * 1024
    """)
    repo.append(RULE.format("a.py:MAX_PROXY_BYTES"))
    assert repo.findings() == []
    repo.replace("compose.yaml", "1", "50")
    assert "uncoupled compose.yaml:services.web.environment.BODY_MB" in repo.findings()


def test_a_setting_that_a_person_names_is_deployed_too(repo):
    repo.write("compose.yaml", "services: {web: {environment: {APP_MAX_BODY: 900}}}")
    repo.adopt("MAX_BODY_BYTES = 100\nMAX_PROXY_BYTES = 200\n")
    repo.append(RULE.format("a.py:MAX_PROXY_BYTES"))
    assert repo.findings() == []
    repo.run("set", "a.py:MAX_BODY_BYTES", "--setting", "APP_MAX_BODY")
    assert repo.findings() == ["uncoupled compose.yaml:services.web.environment.APP_MAX_BODY"]


@pytest.mark.parametrize("bounds", [(64, 8), (8, 64)])
def test_a_deployed_value_is_held_to_the_bounds_of_every_reader(repo, bounds):
    repo.write("compose.yaml", "services: {web: {environment: {MAX_JOBS: 9}}}")
    field = "class S{0}(BaseSettings):\n    max_jobs: int = Field(2, le={0})\n"
    repo.write("a.py", "".join(map(field.format, bounds)))
    repo.run("init")
    assert repo.findings() == ["uncoupled compose.yaml:services.web.environment.MAX_JOBS"]
