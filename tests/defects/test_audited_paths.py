"""Which program `audit` reads. It never says "no defects" of what it has not read."""

import pytest

WRONG = "def f():\n    get(timeout=300)  # 10 minutes\n"


@pytest.fixture
def project(repo):
    repo.write("app/a.py", WRONG)
    repo.write("lib/b.py", "")
    repo.write("docs/a.md", "")
    repo.write("samples/c.py", WRONG)
    repo.commit()
    return repo


def paths(repo, *arguments):
    return [defect["places"][0]["path"] for defect in repo.json("audit", *arguments)["defects"]]


def test_with_no_inventory_it_writes_nothing(project):
    assert paths(project, "app") == ["app/a.py"]
    assert paths(project, "lib", "docs") == paths(project, "docs") == []
    assert project.git("status", "--short", "--ignored") == ""


def test_a_folder_that_is_left_out_is_a_program_of_its_own(project, monkeypatch):
    project.inventory('[sweep]\nexclude = ["/samples/"]\n')
    assert (paths(project), paths(project, "samples")) == (["app/a.py"], ["c.py"])
    assert "under [sweep] exclude" in project.error("audit", "samples/c.py")
    assert "samples: nothing in it is swept" in project.error("audit", "app", "samples")
    monkeypatch.chdir("samples")
    assert paths(project) == ["c.py"]


def test_so_is_another_repository(project, monkeypatch):
    monkeypatch.chdir(project.root.parent)
    assert paths(project, "repo") == ["app/a.py", "samples/c.py"]
    assert "no such file" in project.error("audit", "nowhere")
