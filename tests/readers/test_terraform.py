"""Terraform, other HCL, and Prisma's schemas."""

import pytest

from support import found


def limits(text, suffix=".tf"):
    return [figure.removeprefix("config ") for figure in found(text + "\n", suffix)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('resource "aws_lambda" "a" {\n timeout = 60 # 1\n}', "aws_lambda.a.timeout = 60"),
        ('variable "max_rows" {\n default = 5\n}', "var.max_rows.default = 5"),
        ("locals {\n ttl = 60 * 5\n}", "local.ttl = 60 * 5"),
        ('module "db" {\n pool = { "max_size" : 5 }\n}', "module.db.pool.max_size = 5"),
        ('rule {\n name = "login"\n limit = 5\n}', "rule.login.limit = 5"),
        ("policy = jsonencode({ maxReceiveCount = 5 })", "policy.maxReceiveCount = 5"),
        ('env = [{ name = "MAX_MB", value = "5" }]', "env.MAX_MB = 5"),
        ("timeout = var.big ? 60 : 30", "timeout = 60 if ... else 30"),
        ("timeout = try(var.waits[0], 30)", "timeout = 30"),
        ("type = object({ ttl = optional(number, 30) })", "type.ttl = 30"),
        ("timeout = min(var.wait * 2, 900)", "timeout = unknown=(2, 900)"),
        ("values = [<<-END\n  proxy:\n    timeout: 5\n  END\n]", "values.proxy.timeout = 5"),
    ],
)
def test_a_value_goes_by_the_keys_that_terraform_gives_it(text, expected):
    assert limits(text) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        'resource "a" "timeout" {\n count = var.on ? 1 : 0\n}',
        'variable "ttl" {\n description = "At most 900 seconds, or timeout = 5."\n}',
        'resource "aws_metric_alarm" "a" {\n period = 60\n threshold = 5\n}',
        "port_range_max = 22",
        "/* timeout = 5\nttl = 6 */\n// ttl = 7",
    ],
)
def test_switches_descriptions_alarms_and_comments_owe_no_entry(text):
    assert limits(text) == []


def test_other_hcl_that_the_grammar_refuses_is_read_line_by_line():
    assert limits("job = = {\n  timeout = 5\n}", ".hcl") == ["job.timeout = 5"]


def test_a_prisma_schema_gives_its_lengths_and_the_defaults_of_limits():
    text = """
        datasource db {
          url = "postgres://db/shop?connection_limit=7"
        }
        model Team {
          name     String  @map("title") @db.VarChar(80) // was @db.VarChar(40)
          price    Decimal @db.Decimal(10, 2)
          maxSeats Int     @default(5)
          rank     Int     @default(9)
          joined   DateTime @db.Timestamptz(6)
        }
    """
    assert limits(text, ".prisma") == [
        "datasource.db.url.connection_limit = 7", "Team.name = length=80",
        "Team.price = max_digits=10", "Team.maxSeats = 5",
    ]  # fmt: skip
