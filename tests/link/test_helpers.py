"""A call of the project's own function for reading an environment variable."""

import pytest

from support import resolved

HELPERS = """
    import os
    def number(name, default, floor=None):
        return int(os.environ.get("ACME_" + name, default))
    def of_jobs(name, default):
        return number("JOBS_" + name, default)
    def get_number(name, default):
        return number(name, default)
    def of_table(name, default):
        return table(name, default)
    def of_nothing(name, default):
        return elsewhere(name, default)
    def table(name, column): ...
    def ping(name, default):
        return pong(name, default)
    def pong(name, default):
        return ping(name, default)
"""


def only_site(source):
    files = {"cfg.py": HELPERS, "a.py": f"from cfg import *\n{source}"}
    [site] = resolved(files).sites_in("a.py")
    return site


@pytest.mark.parametrize(
    ("call", "setting"),
    [
        ("number('WAIT', 30)", "ACME_WAIT"),
        ("number(default=30, name='WAIT')", "ACME_WAIT"),
        ("of_jobs('WAIT', 30)", "ACME_JOBS_WAIT"),
    ],
)
def test_the_setting_has_each_prefix_that_is_put_before_it(call, setting):
    site = only_site(f"WAIT = {call}")
    assert (site.shape, site.control, site.setting) == ("environment", "operator", setting)


@pytest.mark.parametrize(
    "call",
    [
        "number('WAIT', other, 30)",
        "number(name, 30, 'WAIT')",
        "number(name, 30)",
        "of_table('WAIT', 30)",
        "of_nothing('WAIT', 30)",
        "ping('WAIT', 30)",
    ],
)
def test_only_the_default_of_a_variable_that_is_read_is_an_operators(call):
    assert only_site(f"WAIT = {call}").control != "operator"


@pytest.mark.parametrize(
    ("source", "symbol"),
    [
        ("def f(): use(of_jobs('WAIT', 30))", "f/WAIT"),
        ("import cfg\ndef f(): use(cfg.get_number('WAIT', 30))", "f/cfg.WAIT"),
        ("class Jobs:\n wait = of_jobs('WAIT', 30)", "Jobs.wait"),
    ],
)
def test_its_address_is_that_of_its_key_or_of_the_field_that_it_fills(source, symbol):
    assert only_site(source).symbol == symbol


@pytest.mark.parametrize(
    ("name", "variable", "unit"),
    [("WAIT_MS", "WAIT", "ms"), ("WAIT", "WAIT_MS", "ms"), ("WAIT_MS", "WAIT_SECONDS", "ms")],
)
def test_its_unit_is_that_of_its_name_or_else_of_its_variable(name, variable, unit):
    assert only_site(f"{name} = of_jobs('{variable}', 30)").unit == unit


@pytest.mark.parametrize(
    ("source", "excluded"),
    [
        ("MAIL_PORT = of_jobs('PORT', 25)", ["a.py:MAIL_PORT"]),
        ("mail_port = of_jobs('PORT', 25)", []),
        ("class MAIL:\n PORT = of_jobs('PORT', 25)", []),
    ],
)
def test_as_an_upper_case_module_constant_it_needs_an_exclusion(repo, source, excluded):
    repo.write("cfg.py", HELPERS)
    repo.adopt(f"from cfg import *\n{source}")
    assert (list(repo.data.get("NOT_A_LIMIT", ())), repo.entries) == (excluded, {})


def test_the_name_of_its_variable_can_make_it_a_limit():
    site = only_site("port = of_jobs('MAX_ROWS', 30)")
    assert site.ruling.because == "Its name says that it is a limit."


def test_an_entry_stays_where_it_is_once_its_callee_reads_the_environment(repo):
    repo.write("a.py", "from cfg import *\ndef f(): use(of_jobs('WAIT', 30))")
    repo.inventory('limits."a.py:f/of_jobs" = { figure = 30, why = "Because." }')
    assert repo.findings() == []
    repo.write("cfg.py", HELPERS)
    [site] = repo.json("list")["figures"]
    assert (site["address"], site["shape"]) == ("a.py:f/of_jobs", "environment")


def test_a_scaled_default_has_the_unit_of_the_local_that_takes_it():
    site = only_site("def f(): wait_ms = get_number('WAIT_SECONDS', 30) * 1000")
    assert (site.figure, site.unit) == ("30 * 1000", "ms")
