"""Seeded secrets in every position. None is in any output, in any file written, or in the cache."""

import random
import re
import string
import uuid

import pytest

# TOKEN looks random, PIN is all digits, and WORD can be told only by where it stands.
PLACES = {
    "values.yaml": """
        timeout: 5
        api_key: TOKEN
        db: {password: PIN, timeout: 5, dsn: 'postgres://app:PIN@db/shop?connect_timeout=5'}
        QUOTA_API_KEY_PROD: PIN
        passwords: {alice: PIN, WORD: PIN, old: [PIN], deep: {db: {timeout: PIN}}}
        secrets: {smtp: PIN, more: [[PIN]]}
        rate_limits: {TOKEN: 5, other: {TOKEN: {burst: 5}}}
        api_keys: {WORD: {rate_limit: 5}, PIN: alice}
        limits_by_api_key: {WORD: 5}
        tokens: [{name: WORD1, ttl: 5}, {id: WORD, ttl: 6}]
        partner_api_keys: {prod: {WORD1: {burst: 5}}}
        rate_limit_storage: redis://:PIN@cache:6379/0
        rate_limit_bypass: TOKEN
        brokers:
          - {host: 'amqp://app:WORD@mq', timeout: 5}
          - {host: 'app:WORD/WORD@mq', timeout: 6}
          - {host: 'WORD@db', timeout: 4}
          - {host: 'Server=db;Pwd=WORD', timeout: 7}
          - {path: /hooks/TOKEN, timeout: 8}
          - {path: '/hook?access=WORD', type: chat, timeout: 9}
          - {name: Bearer TOKEN, timeout: 10}
          - {name: 'password: WORD', timeout: 11}
          - {id: TOKEN, timeout: 12}
          - {title: 'token=WORD', timeout: 13}
        env: [DB_PASSWORD=PIN, {name: SMTP_PASS, value: PIN}, {key: PIN_CODE, value: PIN}]
        command: serve --timeout 5 --password PIN -p PIN --token=TOKEN PIN
        config: |
          timeout: 5
          password: PIN
          TOKEN: 5
        ---
        kind: Secret
        stringData: {smtp: PIN, ttl: 5}
    """,
    "app.json": '{"timeout": 5, "pins": {"PIN": "alice"}, "quotas": {"TOKEN": 5}, "secret": PIN}',
    "app.toml": 'timeout = 5\npasscode = PIN\n[limits."TOKEN"]\nburst = 5\n[passwords]\nWORD = PIN',
    "app.ini": "[TOKEN]\ntimeout = 5\npassword = PIN\n[passwords]\nWORD = PIN",
    "redis.conf": "maxclients 5\nrequirepass PIN\n  maxmemory 5mb\nuser app on >WORD PIN",
    "nginx.conf": """
        server {
          location /hooks/TOKEN { send_timeout 5; }
          location = /hooks/TOKEN { send_timeout 6; }
          location /in/TOKEN { send_timeout 7; proxy_set_header X-Api-Key PIN; }
          set $secret PIN;
          fastcgi_param DB_PASSWORD PIN;
        }
        map $key $limit { TOKEN 5; PIN 6; }
    """,
    ".env.example": "TIMEOUT=5\nQUOTA_API_KEY_PROD=PIN\nDB_PASS=PIN\nURL=https://a:PIN@b/PIN",
    "Dockerfile": "FROM a\nENV TIMEOUT=5 SECRET=PIN\nARG TOKEN\nRUN login -p PIN --timeout 5",
    "start.sh": "DB_PASS=PIN\nmysql -pWORD --password PIN --connect-timeout 5\necho PIN | passwd",
    "main.tf": 'db "a" {\n password = PIN\n timeout = 5\n limits = { "TOKEN" = 5 }\n}\n',
    "site.j2": "password = PIN\nkey = TOKEN\nmax_rows = 5",
    "form.html": "<input name=TOKEN maxlength=5>",
    "keys.py": "QUOTA_API_KEY_PROD = PIN\nMAX_ROWS = 5",
    "rates.py": "RATE_LIMITS = {'TOKEN': 500, 'https://a:WORD@b': 5}\nlogin(password='WORD')",
}
COMMANDS = [
    "check", "check --format json", "check --format github", "check --format sarif", "diff HEAD",
    "diff HEAD --format json", "update", "list", "list --unsure", "page --stdout", "find 5",
    "find timeout --format json", "doctor", "list --format json",
]  # fmt: skip


def token(rng):
    def of(alphabet, length):
        return "".join(rng.choices(alphabet, k=length))

    base62 = string.ascii_letters + string.digits
    return rng.choice([
        f"sk-{of(base62, 20)}", f"ghp_{of(base62, 36)}", f"a{of('0123456789abcdef', 31)}",
        f"K{of(base62, 39)}", f"AKIA{of(string.ascii_uppercase + '234567', 16)}",
        str(uuid.UUID(int=rng.getrandbits(128))),
    ])  # fmt: skip


def planted(text, rng, secrets):
    makers = {
        "TOKEN": lambda: token(rng),
        "PIN": lambda: str(rng.randrange(100_001, 999_999) | 1),
        "WORD": lambda: "".join(rng.choices("bdgkmnz", k=1) + rng.choices("aeioubdg", k=7)),
    }

    def fill(placeholder):
        secrets.append(makers[placeholder[0]]())
        return secrets[-1]

    return re.sub(r"(?<![A-Z_])(?:TOKEN|PIN|WORD)(?![A-Z_])", fill, text)


def leaked(repo, secrets, shown):
    written = [
        repo.root / "limits.toml",
        *repo.root.glob("*.md"),
        *repo.root.glob(".limits_cache/*"),
    ]
    everything = "".join([*shown, *(file.read_text() for file in written)])
    # An address has `_` for most signs, so the longest stretch of letters and digits is looked for.
    stretches = (max(secret.replace("_", "-").split("-"), key=len) for secret in secrets)
    return [stretch for stretch in stretches if stretch in everything]


@pytest.mark.parametrize("seed", range(8))
def test_no_planted_secret_gets_out(repo, seed):
    rng, secrets = random.Random(seed), []
    repo.adopt("MAX_A = 5")
    repo.append('[page]\npath = "limits.md"')
    repo.run("update")
    repo.commit()
    for path, text in PLACES.items():
        repo.write(path, planted(text, rng, secrets))
    results = [repo.run(*command.split()) for command in COMMANDS]
    for path, text in PLACES.items():
        results += (
            repo.run("explain", f"{path}:{line}")
            for line in range(1, text.count("\n") + 2, 1 + seed)
        )
    assert {result.status for result in results} == {0, 1}
    assert len(repo.entries) >= 30
    assert leaked(repo, secrets, [result.out + result.err for result in results]) == []


@pytest.mark.parametrize("where", ["local", "global"])
def test_a_file_that_only_ones_own_excludes_ignore_is_never_read(
    repo, tmp_path, monkeypatch, where
):
    repo.adopt("MAX_A = 5")
    repo.commit()
    if where == "local":
        repo.write(".git/info/exclude", ".env\n")
    else:
        (tmp_path / "ignored").write_text(".env\n")
        (tmp_path / "config").write_text(f"[core]\nexcludesFile = {tmp_path / 'ignored'}\n")
        monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    repo.write(".env", "MY_QUOTA=481516")
    assert (
        leaked(repo, ["481516"], [repo.run(command).out for command in ("check", "update")]) == []
    )


@pytest.mark.parametrize(
    "line",
    [
        "max_api_keys: 10",
        "password: {min_length: 10}",
        "api_key_ttl: 10",
        "passwords: {min_length: 10}",
    ],
)
def test_a_limit_on_secrets_is_still_a_limit(repo, line):
    repo.adopt(line, "a.yaml")
    assert [entry["figure"] for entry in repo.entries.values()] == ["10"]


STORED = """
    format = 2
    [sweep]
    languages = ["python", "config"]
    [page]
    path = "limits.md"
    documents = ["docs/a.md"]
    [limits."a.yaml:hooks.in_access_hunterzz.timeout"]
    figure = "5"
    why = "The sender gives up after six."
    [limits."a.yaml:rate_limits.sk-live-4fKq81ZxPm"]
    figure = "20"
    why = "What the plan allows."
    [limits."a.yaml:QUOTA_API_KEY_PROD"]
    figure = "481516"
    why = "The vendor gave us 481516."
    [limits."a.yaml:passwords.db.timeout"]
    figure = "623421"
    inherited = true
    [limits.".env:MY_QUOTA"]
    figure = "918273"
    inherited = true
    [limits."a.py:f/ghp_16C7e42F292c6912E7710c8.get.timeout"]
    figure = "6"
    why = "The client waits ten."
    [NOT_A_LIMIT]
    "a.py:DB_PASSWORD" = { figure = "564738", why = "A password." }
"""
STORED_SECRETS = ["hunterzz", "4fKq81ZxPm", "481516", "623421", "918273", "564738", "16C7e42F292c"]


def test_an_upgrade_takes_out_the_secrets_that_are_stored_and_prints_none(repo):
    client = "clients['ghp_16C7e42F292c6912E7710c8']"
    repo.write("a.py", f"DB_PASSWORD = 564738\ndef f(): {client}.get(timeout=6)")
    repo.write("a.yaml", """
        hooks: [{path: '/in?access=hunterzz', timeout: 5}]
        rate_limits: {sk-live-4fKq81ZxPm: 20}
        QUOTA_API_KEY_PROD: 481516
        passwords: {db: {timeout: 623421}}
    """)  # fmt: skip
    repo.write("limits.toml", STORED)
    marker = "limits:figure a.yaml:rate_limits.sk-live-4fKq81ZxPm"
    repo.write("docs/a.md", f"<!-- {marker} -->20<!-- limits:end -->")
    repo.commit()
    repo.write(".git/info/exclude", ".env\n")
    repo.write(".env", "MY_QUOTA=918273")
    repo.write(".limits_cache/.gitignore", "*")
    repo.write(".limits_cache/older", f"{'0' * 64} 6 0\n481516")

    results = {command: repo.run(*command.split()) for command in COMMANDS}

    assert "may be secrets" in results["check"].out
    assert results["update"].out.count("its figure may be a secret") == 4
    assert (
        leaked(repo, STORED_SECRETS, [result.out + result.err for result in results.values()]) == []
    )
    assert {address: entry["why"] for address, entry in repo.entries.items()} == {
        "a.py:f/clients.get.timeout": "The client waits ten.",
        "a.yaml:hooks.timeout": "The sender gives up after six.",
        "a.yaml:rate_limits": "What the plan allows.",
    }
    assert repo.data["unswept"] == {
        "a-yaml-QUOTA_API_KEY_PROD": {"figure": "not kept", "why": "The vendor gave us ...."}
    }
    assert repo.findings() == []
