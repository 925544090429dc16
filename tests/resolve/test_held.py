"""An entry keeps hold of its figure where that looks harmless, and takes no other number."""

import json

import pytest

from support import in_function


@pytest.fixture
def holding(repo):
    """Lists some figures of a.py, by symbol, and gives what the gate then holds."""

    def held(source, entries):
        repo.write("a.py", source)
        tables = (
            f'limits."a.py:{symbol}" = {{ figure = {json.dumps(figure)}, why = "Because." }}'
            for symbol, figure in entries.items()
        )
        repo.inventory("\n".join(tables))
        return [f"{row['address']} {row['figure']}" for row in repo.json("list")["figures"]]

    return held


@pytest.mark.parametrize(
    ("stated", "ports", "held"),
    [
        (81, [80, 81, 82], [81]),
        ([80, 80], [80, 80, 80], [80, 80]),
        ([80, 80], [80], [80]),
        ([80, 81], [80, 85], [80, 85]),
    ],
)
def test_each_stated_figure_takes_one_number(holding, stated, ports, held):
    source = in_function("\n".join(f"bind(port={port})" for port in ports))
    assert holding(source, {"f/bind.port": stated}) == [f"a.py:f/bind.port {n}" for n in held]


def test_a_changed_figure_does_not_take_the_number_of_an_unchanged_one(repo, holding):
    holding(in_function("bind(port=81)\nbind(port=85)"), {"f/bind.port": [80, 81]})
    [finding] = repo.json("check")["findings"]
    assert finding["message"] == "80 is now 85."


def test_a_figure_that_changed_to_a_limit_takes_no_harmless_one_too(holding):
    source = in_function("if len(body) > 0: send()\nif len(body) > 9000: raise E")
    assert holding(source, {"f/len(body)": "> 5000"}) == ["a.py:f/len(body) > 9000"]


def test_a_figure_that_changed_in_place_is_not_looked_for_elsewhere(holding):
    source = "def f(): bind(port=81)\ndef g(): bind(port=80)"
    assert holding(source, {"f/bind.port": 80}) == ["a.py:f/bind.port 81"]


def test_of_several_at_its_address_it_takes_the_one_in_its_role(holding):
    source = in_function("use(sha[-12:])\nuse(sha[:1])")
    assert holding(source, {"f/sha": "first=8"}) == ["a.py:f/sha first=1"]


@pytest.mark.parametrize("operator", ["==", "!="])
def test_an_equality_is_no_new_value_for_a_bound(repo, holding, operator):
    holding(in_function(f"if len(body) {operator} 0: send()"), {"f/len(body)": "> 5000"})
    assert repo.findings() == ["vanished a.py:f/len(body)"]


@pytest.mark.parametrize(
    ("symbol", "figure", "source", "held"),
    [
        ("f/bind.port", 80, "def g(): bind(port=80)", "g/bind.port 80"),
        ("f/bind.port", 80, "def f(): listen(port=80)", "f/listen.port 80"),
        ("f/text", "first=8", "def f(): use(sha[:8])", "f/sha first=8"),
        (
            "f/get.timeout",
            30,
            "def f():\n port = 30\n get(timeout=port)",
            "f/port 30; f/get.timeout port",
        ),
        ("f/attempt", 3, "def f():\n for i in range(3): draw(i)", "f/attempts 3"),
    ],
)
def test_it_follows_its_value_to_a_like_name_a_like_role_or_a_local(
    holding, symbol, figure, source, held
):
    assert holding(source, {symbol: figure}) == [f"a.py:{one}" for one in held.split("; ")]


@pytest.mark.parametrize(
    ("symbol", "figure", "source"),
    [
        ("f/bind.port", 80, "def g(): bind(port=81)"),
        ("f/bind.port", 80, "def g(): listen(port=80)"),
        ("f/bind.port", 80, "def f(): paint(color=80)"),
        ("f/text", "first=8", "def g(): use(sha[:8])"),
        ("f/get.timeout", 30, "def f():\n port = 30\n bind(port)"),
        ("f/get.timeout", 30, "def g():\n port = 30\n use(port)"),
    ],
)
def test_an_equal_value_or_a_like_name_alone_is_not_followed(holding, symbol, figure, source):
    assert holding(source, {symbol: figure}) == []


def test_it_follows_its_symbol_to_another_file(repo, holding):
    repo.write("b.py", "def f(): bind(port=81)")
    repo.write("c.py", "def f(): bind(port=80)")
    assert holding("", {"f/bind.port": 80}) == ["c.py:f/bind.port 80"]
    assert repo.findings() == ["moved c.py:f/bind.port"]


def test_it_does_not_go_to_an_address_that_has_an_entry_of_its_own(repo, holding):
    repo.write("b.py", "def f(): bind(port=81), bind(port=80)")
    holding("", {"f/bind.port": 80})
    repo.append('limits."b.py:f/bind.port" = { figure = 81, why = "Because." }')
    assert repo.findings() == ["vanished a.py:f/bind.port"]


@pytest.mark.parametrize(
    ("listed_in", "held_in"), [("f", "g"), ("ef", "gh"), ("fg", "gh"), ("g", "g")]
)
def test_a_limit_that_arrives_accounts_for_one_lost_figure(repo, listed_in, held_in):
    repo.write("a.py", "def g():\n if n > 50: raise E\ndef h():\n use(n > 50)\n")
    entries = (f'limits."a.py:{name}/n" = {{ figure = "> 50", why = "So." }}' for name in listed_in)
    repo.inventory("\n".join(entries))
    held = [row["address"] for row in repo.json("list")["figures"]]
    assert held == [f"a.py:{name}/n" for name in held_in]


def test_it_does_not_take_a_number_that_a_comment_excludes(repo, holding):
    source = "def g():\n bind(port=80)  # NOT_A_LIMIT: a port\ndef h():\n bind(port=80)"
    holding(source, {"f/bind.port": 80})
    assert repo.findings() == ["moved a.py:h/bind.port"]


def test_a_use_that_has_become_a_mention_is_gone(repo):
    repo.adopt("MAX_ROWS = 5\ndef f(): return report(MAX_ROWS)")
    repo.replace("a.py", "return", "raise")
    assert repo.findings() == ["vanished a.py:f/report"]


def test_a_constant_that_only_its_entry_makes_a_limit_has_uses(repo, holding):
    source = "class Mail:\n PORT = 25\ndef f(): bind(port=Mail.PORT)"
    assert holding(source, {"Mail.PORT": 25}) == ["a.py:Mail.PORT 25", "a.py:f/bind.port Mail.PORT"]
    assert repo.run("update").status == 0


@pytest.mark.parametrize(
    "inventory",
    [
        'limits."a.py:f/tidy" = { figure = 65, why = "Because." }',
        'limits."a.py:f/tidy.max_chars" = { figure = 65, why = "Because." }',
        'NOT_A_LIMIT."a.py:f/tidy" = { figure = 65, why = "Because." }',
    ],
)
def test_an_argument_may_be_listed_with_or_without_its_parameter(repo, inventory):
    repo.write("a.py", "def tidy(text, max_chars): ...\ndef f(): tidy(text, 65)")
    repo.inventory(inventory)
    assert repo.findings() == []


def test_where_both_are_listed_the_one_with_the_parameter_holds(repo, holding):
    source = "def tidy(text, max_chars): ...\ndef f(): tidy(text, 65)"
    holding(source, {"f/tidy": 65, "f/tidy.max_chars": 65})
    assert repo.findings() == ["vanished a.py:f/tidy"]


def test_a_wrapper_of_the_projects_own_does_not_hide_a_constants_entry(repo, holding):
    holding("def signal(max_rows): ...\nMAX_ROWS = signal(50)", {"MAX_ROWS": 50})
    assert repo.findings() == []


@pytest.mark.parametrize(("now", "figure"), [("2m", "120s"), ("120", "120s"), ("3m", "3m")])
def test_a_quantity_keeps_the_spelling_of_its_entry_while_it_is_equal(repo, now, figure):
    repo.adopt("proxy_read_timeout 120s;", "nginx.conf")
    repo.replace("nginx.conf", "120s", now)
    assert [row["figure"] for row in repo.json("list")["figures"]] == [figure]


def test_a_number_in_code_is_shown_as_the_source_spells_it(holding):
    assert holding("MAX_BODY = 1 << 10", {"MAX_BODY": 1024}) == ["a.py:MAX_BODY 1 << 10"]
