"""``explain`` gives the decision that the gate goes by."""

import pytest


def explained(repo, place):
    [site] = repo.json("explain", place)["sites"]
    return site["decision"], " ".join(site["because"])


def test_with_no_inventory_nothing_has_an_entry_or_an_exclusion(repo):
    repo.write("a.py", "MAX_ROWS = 50\nPORT = 80\n")
    assert explained(repo, "a.py:1") == ("limit", "Its name says that it is a limit.")
    decision, because = explained(repo, "a.py:2")
    assert decision == "harmless"
    assert because.startswith("An upper-case constant needs an exclusion")


def test_a_default_that_another_file_overrules_is_harmless(repo):
    repo.write("Procfile", "web: gunicorn app:app\n")
    repo.adopt("MAX_A = 1")
    assert explained(repo, "Procfile:1")[0] == "limit"
    repo.write("gunicorn.conf.py", "timeout = 60\n")
    (repo.root / "limits.toml").unlink()
    repo.run("init")
    assert explained(repo, "Procfile:1") == (
        "harmless",
        "No value is given here, but another file gives one.",
    )


def test_a_deployed_value_says_why_it_is_a_limit(repo):
    repo.write("compose.yaml", "services:\n  web:\n    environment:\n      ACME_N: 3\n")
    repo.adopt('import os\nMAX_JOBS = int(os.getenv("ACME_N", "2"))')
    assert explained(repo, "compose.yaml:4")[1].endswith("It sets a variable that moves a limit.")


@pytest.mark.parametrize(
    ("source", "inventory", "first"),
    [
        ("MAX_A = 5  # NOT_A_LIMIT: a test", "", "The NOT_A_LIMIT comment on line 1 excludes it."),
        (
            "MAX_A = 5",
            'NOT_A_LIMIT."MAX_*" = "a {test}"',
            "The inventory excludes MAX_*: a {test}.",
        ),
        (
            "MAX_A = 5",
            'sweep.skip_shapes = ["constant"]',
            "The inventory skips the shape constant.",
        ),
    ],
)
def test_what_takes_a_limit_out_of_the_gate_comes_first(repo, source, inventory, first):
    repo.write("a.py", source)
    repo.inventory(inventory)
    assert explained(repo, "a.py:1") == (
        "harmless",
        f"{first} By itself it would be a limit: Its name says that it is a limit.",
    )


def test_any_line_of_a_figure_finds_it(repo):
    repo.adopt("class A(BaseModel):\n    n: int = Field(\n        ge=0,\n        le=9,\n    )\n")
    assert [explained(repo, f"a.py:{line}")[0] for line in (3, 4)] == ["limit", "limit"]
