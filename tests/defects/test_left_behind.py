"""What still holds a figure that has changed."""

import builtins

import pytest

SERVER = """\
MAX_SCAN_BYTES = 20 * 1024 * 1024
def store(body):
    if len(body) > MAX_SCAN_BYTES:
        log("Refused a scan of over 20 MB")
        return False
"""
LEFT = ["a.py:4", "docs/scans.md:1", "limits.toml", "web/scan.ts:1"]


@pytest.fixture
def changed(repo):
    repo.write("web/scan.ts", "const maxScanSize = 20971520;\nif (f.size > maxScanSize) throw e;")
    repo.write("docs/scans.md", "`MAX_SCAN_BYTES` is 20 MB.\n# Photos\nA photo may have 20 MB.")
    repo.write("b.py", "MAX_PHOTO_BYTES = 20 * 1024 * 1024")
    repo.adopt(SERVER)
    repo.explain()
    repo.run("set", "b.py:MAX_PHOTO_BYTES", "--why", "No more than the 20 MB of MAX_SCAN_BYTES.")
    repo.commit()
    repo.replace("a.py", "20 * 1024", "8 * 1024")
    return repo


def test_the_finding_lists_twins_messages_documents_and_reasons(changed):
    [finding] = [one for one in changed.json("check")["findings"] if one["kind"] == "changed"]
    places = [f"{one['path']}:{one['line']}" for one in finding["left_behind"]]
    assert all(place.startswith(start) for place, start in zip(places, LEFT, strict=True))


def test_a_twin_that_changed_too_is_not_listed(changed):
    changed.replace("web/scan.ts", "20971520", "8388608")
    assert "web/scan.ts:1: maxScanSize is" not in changed.run("check").out


def test_review_and_diff_show_the_same(changed, monkeypatch):
    changed.run("update")
    monkeypatch.setattr(builtins, "input", lambda prompt: "")
    for shown in (changed.run("review").out, changed.run("diff", "main").out):
        assert [place for place in LEFT if place not in shown] == []
