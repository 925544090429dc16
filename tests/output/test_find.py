import pytest

SOURCE = """\
import os
WAIT_MS = 30_000
MAX_UPLOAD = int(os.getenv("ACME_UPLOAD", 10 * 1024 * 1024))
MAX_TAGS = 30
def store(body, tags):
    if len(body) > MAX_UPLOAD:
        raise ValueError(f"The file {body.name} is larger than {MAX_UPLOAD} bytes")
    prepare()
    if len(tags) > MAX_TAGS:
        raise ValueError("A post may not have %d tags" % len(tags))
    send(timeout=WAIT_MS)
"""


@pytest.fixture
def adopted(repo):
    repo.adopt(SOURCE, "src/acme/a.py")
    return repo


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("30s", "WAIT_MS"), ("Requests die at 30 seconds", "WAIT_MS"), ("10MiB", "MAX_UPLOAD"),
        ("10 MB", "MAX_UPLOAD"), ("10,485,760", "MAX_UPLOAD"), ("10240KB", "MAX_UPLOAD"),
        ("ACME_UPLOAD", "MAX_UPLOAD"), ("max_tags", "MAX_TAGS"), ("30 tags", "MAX_TAGS"),
        ("src/acme/a.py:10", "MAX_TAGS"),
        ('File "/srv/site-packages/acme/a.py", line 7, in store', "MAX_UPLOAD"),
        ("ValueError: The file cat.png is larger than 999 bytes", "MAX_UPLOAD"),
        ("2031-01-02 10:30:00 ERROR A post may not have 44 tags", "MAX_TAGS"),
    ],
)  # fmt: skip
def test_the_best_match_comes_first(adopted, query, name):
    assert adopted.json("find", query)["limits"][0]["address"] == f"src/acme/a.py:{name}"


def test_it_shows_all_that_is_known(adopted):
    adopted.write("compose.yaml", "environment: [ACME_UPLOAD=2097152]")
    adopted.run("update", "--inherit")
    adopted.run("set", "src/acme/a.py:MAX_UPLOAD", "--why", "Bounds memory.", "--unit", "bytes")
    adopted.commit()
    first = adopted.git("rev-parse", "HEAD")[:12]
    adopted.replace("src/acme/a.py", "1024))", "1024))  # As in version 2.")
    adopted.commit()
    shown = adopted.run("find", "MAX_UPLOAD").out
    for text in (
        "10 MiB",
        "Bounds memory.",
        "an operator, with ACME_UPLOAD",
        "store/len(body)",
        "2 MiB at compose",
        first,
    ):
        assert text in shown


def test_with_no_match_it_offers_unsure_sites(adopted):
    adopted.write("a.yaml", "seats: 77")
    assert [each["address"] for each in adopted.json("find", "77")["unsure"]] == ["a.yaml:seats"]
    assert adopted.run("find", "78").status == 1
