import pytest


@pytest.fixture
def audit(repo):
    """The defects in these files, each as its kind and the lines of its places."""

    def run(files):
        for path, text in files.items():
            repo.write(path, text)
        return [
            " ".join(
                [defect["kind"], *(f"{one['path']}:{one['line']}" for one in defect["places"])]
            )
            for defect in repo.json("audit")["defects"]
        ]

    return run
