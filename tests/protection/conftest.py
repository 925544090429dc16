import pytest


@pytest.fixture(params=["inherited", "explained"])
def edited(repo, before, after, request):
    """A repository that was adopted and committed as `before`, and now holds `after`."""
    for path, text in before.items():
        repo.write(path, text)
    repo.write("seed.py", "MAX_SEED = 5\n")
    assert repo.run("init").status == 0
    if request.param == "explained":
        repo.explain()
    repo.commit()
    for path in before.keys() - after.keys():
        (repo.root / path).unlink()
    for path, text in after.items():
        repo.write(path, text)
    return repo
