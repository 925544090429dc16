"""The documentation's examples are run, so that they cannot go out of date."""

import json
import re
import shlex
import shutil
import tomllib
from pathlib import Path

import pytest

from pytest_limits.figures.shapes import SHAPES
from pytest_limits.inventory.entry import Entry
from pytest_limits.inventory.load import parse
from support import found

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
HOW_TO = ROOT / "docs/how-to.md"


def blocks(language, *paths):
    pattern = rf"(?s)```{language}\n(.*?)```"
    return [block for path in paths for block in re.findall(pattern, path.read_text())]


EXAMPLES = [
    *((".py", block) for block in blocks("python", ROOT / "docs/shapes.md")),
    *((".ts", block) for block in blocks("typescript", ROOT / "docs/shapes.md")),
    *((".html", block) for block in blocks("html", ROOT / "docs/configuration.md")),
]


@pytest.mark.parametrize(("suffix", "source"), EXAMPLES, ids=lambda value: value[:20])
def test_each_example_gives_the_figures_that_it_shows(suffix, source):
    assert found(source, suffix) == re.findall("→ (.*?)(?: -->)?\n", source)


def test_every_shape_has_an_example():
    shown = {shape for _, source in EXAMPLES for shape in re.findall(r"→ (\w+)", source)}
    assert shown == set(SHAPES) - {"config"}


@pytest.mark.parametrize("block", blocks("toml", *PAGES), ids=lambda value: value[:20])
def test_each_piece_of_toml_is_valid(block):
    assert parse("example", f"format = 3\n{block}".encode()).inventory.format == 3


def anchors_of(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text())
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(
    "page",
    [*PAGES, ROOT / "CHANGELOG.md", ROOT / "training/README.md"],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    table = PAGES[0].read_text().partition("| Page | Topic |")[2]
    assert sorted(ROOT / path for path in re.findall(r"\((docs/.*?)\)", table)) == PAGES[1:]


def test_ci_runs_the_readmes_test_command():
    command = blocks("sh", PAGES[0])[0].splitlines()[1]
    assert command in (ROOT / ".ci/run").read_text()


@pytest.fixture
def example(repo):
    shutil.copytree(ROOT / "examples/acme", repo.root, dirs_exist_ok=True)
    shutil.copy(ROOT / "limits.toml.example", "limits.toml")
    assert repo.run("page").status == 0
    return repo


def test_the_example_inventory_is_clean_and_uses_every_key_of_an_entry(example):
    assert example.findings() == []
    entries = tomllib.loads(example.read())["limits"].values()
    rare = {"was", "subject", "cases"}
    assert {key for entry in entries for key in entry} == {*Entry.model_fields} - rare


def test_the_readme_shows_a_real_failure(example):
    example.replace("src/acme/upload.py", "timeout=30", "timeout=5")
    assert example.run("check").out.startswith(blocks("text", PAGES[0])[1])


def test_the_manual_shows_a_real_public_page(example):
    shown = re.search(r"(?m)^\| Limit \|.*\n(?:\|.*\n)+", (ROOT / "docs/pages.md").read_text())
    assert shown[0] in example.read("docs/public-limits.md")


def test_the_manuals_own_table_and_markers_are_checked(example):
    page = ROOT / "docs/pages.md"
    example.write("docs/own.md", "\n".join(blocks("markdown", page) + blocks("html", page)))
    example.replace("limits.toml", "[page]\n", '[page]\ndocuments = ["docs/own.md"]\n')
    assert example.run("update").status == 0
    example.replace("docs/own.md", "10..900", "10..800")
    example.replace("docs/own.md", "15 minutes<", "16 minutes<")
    assert example.findings() == ["stale-page docs/own.md"] * 2


def steps_of(page):
    """Each command of the page's ``console`` blocks, and the output shown below it."""
    steps = re.split(r"(?m)^\$ ", "".join(blocks("console", page)))[1:]
    return [step.split("\n", 1) for step in steps]


def assert_prints(repo, command, shown):
    """A line of ``...`` stands for any lines."""
    variables, _, arguments = command.partition("pytest-limits ")
    with pytest.MonkeyPatch.context() as patch:
        for variable in variables.split():
            patch.setenv(*variable.split("="))
        printed = repo.run(*shlex.split(arguments)).out
    assert re.fullmatch("(?s:.*)".join(map(re.escape, shown.split("...\n"))), printed), printed


def test_the_first_day_goes_as_it_is_told(repo):
    shutil.copytree(ROOT / "examples/acme", repo.root, dirs_exist_ok=True)
    page = ROOT / "docs/first-day.md"
    for command, shown in steps_of(page):
        if command == "pytest-limits check":
            assert blocks("toml", page)[0] in repo.read()
            repo.replace("src/acme/upload.py", "timeout=30", "timeout=5")
        assert_prints(repo, command, shown)
    assert len(steps_of(page)) == 6


def test_the_how_tos_go_as_they_are_told(example):
    example.write("src/acme/plans.py", blocks("python", HOW_TO)[1])
    assert "src/acme/plans.py" not in example.run("list").out
    for command, shown in steps_of(HOW_TO):
        assert_prints(example, command, shown)
    assert len(steps_of(HOW_TO)) == 4


@pytest.mark.parametrize("name", ["deciding.md", "probe.md"])
def test_the_reference_shows_real_output(example, name):
    [(command, shown)] = steps_of(ROOT / "docs" / name)
    assert_prints(example, command, shown)


@pytest.mark.parametrize(
    ("row", "command"),
    [
        ("`check`", "check"),
        ("`list`", "list"),
        ("`find`", "find MAX_BODY_BYTES"),
        ("`explain`", "explain src/acme/upload.py:14"),
        ("`explain` of a path", "explain deploy"),
        ("`audit`", "audit"),
        ("`probe`", "probe src/acme/server.py"),
    ],
)
def test_json_has_the_keys_that_the_manual_lists(example, row, command):
    table = (ROOT / "docs/commands.md").read_text().partition("## JSON")[2]
    cells = re.search(rf"(?m)^\| {row} \|(.*)\|(.*)\|", table).groups()
    keys, keys_of_a_row = (re.findall(r"`(\w+)`", cell) for cell in cells)
    example.replace("src/acme/upload.py", "timeout=30", "timeout=5")
    printed = json.loads(example.run(*command.split(), "--format", "json").out)
    assert set(keys) <= set(printed)
    assert set(keys_of_a_row) <= set(printed[keys[0]][0])


def test_the_readme_opens_with_a_real_defect(repo):
    command, answer = blocks("text", PAGES[0])[0].split("\n", 1)
    shutil.copytree(ROOT / "examples", repo.root / "examples")
    repo.write("a.py", "")
    repo.inventory('[sweep]\nexclude = ["/examples/"]\n')
    assert repo.run(*shlex.split(command)[2:]).out == answer


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [("deploy/nginx.conf", "2m", "512k"), ("compose.yaml", "524288", "3000000")],
)
def test_the_manuals_rule_holds_the_proxy_against_the_application(example, path, old, new):
    assert blocks("toml", HOW_TO)[0] in example.read()
    example.replace(path, old, new)
    assert "uncoupled" in {each.split()[0] for each in example.findings()}


def test_each_file_that_the_design_names_exists():
    named = re.findall(r"`((?:\w+/)+\w+(?:\.py|\.toml)?)`", (ROOT / "docs/design.md").read_text())
    places = (ROOT, ROOT / "src/pytest_limits")
    assert len(named) > 20
    assert [path for path in named if not any((top / path).exists() for top in places)] == []
