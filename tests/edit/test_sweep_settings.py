"""What `init` and `update` write under [sweep]: languages, and what is left out."""

import json

import pytest

from edit.transcripts import updated
from pytest_limits.scan.readers.language import Language

MIB = 1024 * 1024
TYPESCRIPT = {"*.ts", "*.tsx", "*.mts", "*.cts", "*.js", "*.jsx", "*.mjs", "*.cjs"}


def table(**repeats):
    """JSON in which each key stands so many times."""
    rows = [{key: 30} for key, count in repeats.items() for _ in range(count)]
    return json.dumps({f"row{number}": row for number, row in enumerate(rows)})


@pytest.fixture
def python_only(repo):
    repo.write("a.py", "")
    repo.inventory()
    return repo


@pytest.mark.parametrize(
    ("repeats", "is_data"),
    [
        ({"timeout": 100}, False),
        ({"timeout": 101, "retries": 1}, True),
        ({"timeout": 51, "retries": 51}, False),
        ({"port": 1000, "timeout": 1}, False),
        ({"port": 1001}, True),
    ],
)
def test_a_table_of_records_is_left_out(repo, repeats, is_data):
    repo.write("b.json", table(**repeats))
    repo.adopt("")
    assert repo.data["sweep"]["exclude"] == ["/b.json"] * is_data


@pytest.mark.parametrize(
    ("path", "size", "is_data"),
    [("b.json", MIB, False), ("b.json", MIB + 1, True), ("b.html", MIB + 1, True)],
)
def test_a_file_too_large_to_be_written_by_hand_is_left_out(repo, path, size, is_data):
    repo.write(path, "{}".ljust(size).encode())
    repo.adopt("")
    assert repo.data["sweep"]["exclude"] == [f"/{path}"] * is_data


def test_a_form_with_many_alike_fields_is_no_data(repo):
    forms = (f'<form id="f{n}"><input name="note" maxlength="80"></form>\n' for n in range(101))
    repo.write("b.html", "".join(forms))
    repo.adopt("")
    assert repo.data["sweep"]["exclude"] == []


def test_a_tracked_file_that_is_deleted_is_no_data(repo):
    repo.write("b.json", "{}")
    repo.commit()
    (repo.root / "b.json").unlink()
    repo.adopt("")
    assert repo.data["sweep"]["exclude"] == []


@pytest.mark.parametrize(
    ("folder", "pattern"), [("[id]", r"/\[id\]/"), ("a*", r"/a\*/"), ("a?", r"/a\?/")]
)
def test_a_path_that_is_left_out_is_no_wildcard(repo, folder, pattern):
    repo.write(f"{folder}/limits.toml", "format = 3")
    repo.write(f"{folder}/b.py", "MAX_B = 5")
    repo.adopt("MAX_A = 5", "ab/a.py")
    assert (repo.data["sweep"]["exclude"], list(repo.entries)) == ([pattern], ["ab/a.py:MAX_A"])


def test_an_inventory_above_this_one_excludes_nothing(python_only):
    python_only.write("ci/deploy.py", "MAX_A = 5")
    python_only.commit()
    assert python_only.run("init", "--file", "ci/limits.toml").status == 0
    assert "exclude = []" in python_only.read("ci/limits.toml")


def test_looking_for_data_writes_no_cache_when_told_not_to(repo):
    repo.write("a.py", "")
    repo.write("b.json", table(timeout=1))
    assert repo.run("init", "--no-cache").status == 0
    assert not (repo.root / ".limits_cache").exists()


def test_update_leaves_data_out_before_it_first_sweeps_configuration(python_only):
    python_only.write("data.json", table(timeout=101))
    python_only.write("app.json", '{"retries": 3}')
    assert updated(python_only) == [
        "excluded /data.json: it is data, and no configuration",
        "added sweep.languages: config",
        "added app.json:retries: 3",
    ]
    assert python_only.data["sweep"] == {
        "exclude": ["/data.json"],
        "languages": ["python", "config"],
    }


def test_data_alone_does_not_list_a_language(python_only):
    python_only.write("data.json", table(timeout=101))
    python_only.run("update")
    assert python_only.data["sweep"] == {"exclude": ["/data.json"]}


def test_update_never_leaves_out_configuration_that_is_already_swept(repo):
    repo.adopt("")
    repo.write("data.json", table(timeout=101))
    assert repo.run("update").status == 1
    assert (repo.data["sweep"]["exclude"], len(repo.entries)) == ([], 101)


def test_large_source_in_a_new_language_is_swept_and_not_taken_for_data(python_only):
    python_only.write("b.ts", "const MAX_B = 5;\n".ljust(MIB + 1).encode())
    assert updated(python_only) == ["added sweep.languages: typescript", "added b.ts:MAX_B: 5"]


def test_a_language_that_cannot_be_read_is_excluded_only_at_adoption(python_only, monkeypatch):
    monkeypatch.setattr(Language, "is_installed", property(lambda self: not self.modules))
    python_only.write("b.ts", "const MAX_B = 5;")
    assert python_only.run("update").status == 1
    assert "sweep" not in python_only.data

    [line] = updated(python_only, "--inherit")
    patterns = python_only.data["sweep"]["exclude"]
    assert set(patterns) == TYPESCRIPT
    assert line == f"excluded {' '.join(patterns)}: pytest-limits[typescript] is not installed"
    assert python_only.findings() == []


def test_an_exclude_follows_its_folder_or_goes_and_the_others_keep_their_order(repo):
    repo.write("a.py", "")
    repo.write("new/samples/b.py", "MAX_B = 5")
    repo.inventory('[sweep]\nexclude = ["z_*.py", "/old/samples/", "/gone/", "a_*.py"]')
    assert updated(repo) == [
        "moved /new/samples/: an exclude, from /old/samples/",
        "removed /gone/: an exclude that matches nothing",
    ]
    assert repo.data["sweep"]["exclude"] == ["z_*.py", "/new/samples/", "a_*.py"]
