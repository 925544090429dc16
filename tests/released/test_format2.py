"""An inventory and pages that version 0.2.0 wrote, and their owner then edited, stay valid.

The projects under format2/ are a record of that version: add to them, but never regenerate them.
"""

import re

import pytest

from released.projects import commented_lines, unpack, without_added_patterns

PHOTO = "shop/settings.py:MAX_PHOTO_BYTES"
QUEUE = "deploy/queue.tf:queue.orders.max_length"
POD = "deploy/relay.yaml:Deployment.relay.spec.template.spec.containers.relay"
# A project, a file, its old and its new text, and the findings other than stale pages.
EDITS = [
    ("shop", "shop/settings.py", "= 50", "= 60", ["changed shop/settings.py:MAX_BASKET_ITEMS"]),
    ("shop", "shop/settings.py", "MINUTE = 60", "MINUTE = 61",
     ["changed shop/settings.py:BASKET_TTL_S"]),
    ("shop", "shop/settings.py", "SHOP_MAX_PHOTO", "SHOP_PHOTO",
     ["changed shop/settings.py:MAX_PHOTO_BYTES"]),
    ("shop", "shop/settings.py", "_S = 20", "_S = 40",
     ["changed shop/settings.py:PAYMENT_TIMEOUT_S",
      "uncoupled shop/settings.py:CHECKOUT_TIMEOUT_S"]),
    ("shop", "shop/orders.py", "len(photo) > MAX_PHOTO_BYTES", "not photo",
     ["vanished shop/orders.py:store_photo/len(photo)"]),
    ("shop", "shop/orders.py", "def label", "def sticker",
     ["moved shop/orders.py:sticker/order.street"]),
    ("shop", "shop/orders.py", "< 12", "< 14",
     ["appeared shop/orders.py:seats_left/len(seats)",
      "stale-exclusion shop/orders.py:seats_left/len(seats)"]),
    ("shop", "compose.yaml", "WORKERS: 4", "WORKERS: 9",
     ["changed compose.yaml:services.web.environment.WORKERS",
      "uncoupled compose.yaml:services.web.environment.WORKERS"]),
    ("shop", "deploy/nginx.conf", "8m", "1m",
     ["changed deploy/nginx.conf:server.client_max_body_size",
      "uncoupled shop/settings.py:MAX_PHOTO_BYTES"]),
    ("shop", "deploy/queue.tf", "500", "900", ["vanished unswept.order-queue"]),
    ("shop", "shop/templates/review.html", "2000", "3000",
     ["changed shop/templates/review.html:form/text",
      "uncoupled shop/templates/review.html:form/text"]),
    ("shop", "shop/tables.py", "= 13", "= 13\nfree_guests = 3",
     ["appeared shop/tables.py:free_guests"]),
    ("shop", "shop/settings.py", "EXIT_USAGE = 64", "", ["stale-exclusion EXIT_USAGE"]),
    ("shop", "shop/settings.py", "= 418", "= 418\nSTATUS_LOCKED = 423", []),
    ("relay", "src/config.ts", "4_000", "5_000",
     ["changed src/config.ts:MAX_MESSAGE_CHARS",
      "uncoupled src/Composer.tsx:Composer/textarea.maxLength"]),
    ("relay", "src/server.ts", "text.length >", "text.length >=",
     ["changed src/server.ts:relay/text.length"]),
    ("relay", "src/server.ts", "max(24)", "max(32)", ["changed src/server.ts:Join.nickname"]),
    ("relay", "src/config.ts", " // NOT_A_LIMIT: fixed by the cipher", "",
     ["appeared src/config.ts:NONCE_LENGTH"]),
    ("relay", "src/Topic.vue", "= 5", "= 6", ["changed src/Topic.vue:MAX_PINNED"]),
    ("relay", "deploy/relay.yaml", "256Mi", "1Gi", [f"changed {POD}.resources.limits.memory"]),
]  # fmt: skip


@pytest.fixture(params=["shop", "relay"])
def project(repo, request):
    return unpack(repo, f"format2/{request.param}")


def pages(repo):
    return {file: file.read_bytes() for file in repo.root.rglob("*.md")}


def lines_but_the_format(repo):
    return re.sub(r"(?m)^format = \d+$", "", repo.read()).splitlines()


def test_only_the_tables_that_are_narrower_now_are_out_of_date(project):
    assert {finding.partition(" ")[0] for finding in project.findings()} == {"stale-page"}
    assert project.run("page").status == 0
    assert project.run("check").status == 0


def test_the_pages_are_written_again_byte_for_byte(project):
    project.run("page")
    before = pages(project)
    for file, content in before.items():
        emptied = re.sub(rb"(?s)(<!-- limits:(?:begin|figure).*?-->).*?(?=<!--)", rb"\1\n", content)
        assert emptied != content
        file.write_bytes(emptied)
    assert project.run("page").status == 0
    assert pages(project) == before


def test_update_inherit_keeps_every_line_of_the_entries_and_of_the_public_pages(project):
    lines, before = lines_but_the_format(project), pages(project)
    assert project.run("update", "--inherit").status == 0
    assert project.run("check").status == 0
    rest = iter(lines_but_the_format(project))
    assert [line for line in lines if not line.startswith("vendored") and line not in rest] == []
    changed = [file.name for file, content in pages(project).items() if content != before[file]]
    assert "limits.md" in changed  # Its tables are narrower.
    assert "public-limits.md" not in changed


def test_terraform_is_read_once_the_inventory_is_upgraded(repo):
    unpack(repo, "format2/shop")
    assert "update --inherit" in repo.run("explain", "deploy/queue.tf").out
    repo.run("update", "--inherit")
    assert repo.entries[QUEUE]["inherited"]


def test_a_new_entry_leaves_every_word_and_comment_in_place(project):
    text, before = project.read(), project.data
    is_python = "python" in before["sweep"]["languages"]
    path = "shop/added.py" if is_python else "src/added.ts"
    project.write(path, "MAX_ADDED = 7" if is_python else "const MAX_ADDED = 7;")

    assert project.run("update", "--inherit").status == 0
    assert project.run("check").status == 0

    after = project.data
    assert after["limits"].pop(f"{path}:MAX_ADDED")["inherited"]
    after["limits"].pop(QUEUE, None)
    assert all(item["inherited"] for item in after.pop("accepted", ()))
    after["sweep"] = without_added_patterns(after["sweep"])
    for entry in after["limits"].values():
        entry.pop("stops", None)
        entry.pop("cases", None)
    assert after | {"format": None} == before | {"format": None}
    assert commented_lines(text)
    assert commented_lines(project.read()) == commented_lines(text)


@pytest.mark.parametrize(("name", "path", "old", "new", "expected"), EDITS)
def test_an_edit_gives_the_findings_that_it_gave_then(repo, name, path, old, new, expected):
    unpack(repo, f"format2/{name}").replace(path, old, new)
    findings = {finding for finding in repo.findings() if not finding.startswith("stale-page")}
    assert findings == set(expected)


def test_a_changed_figure_reaches_the_pages_and_asks_for_its_reason_again(repo):
    unpack(repo, "format2/shop").run("update", "--inherit")
    repo.replace("shop/settings.py", "4 * 1024", "6 * 1024")
    assert repo.run("update").status == 1
    assert repo.findings() == [f"unexplained {PHOTO}"]
    for page in ("README.md", "docs/limits.md", "docs/public-limits.md"):
        assert "6 MiB" in repo.read(page)
    assert repo.run("set", PHOTO, "--confirm").status == 0


def test_a_renamed_constant_takes_its_words_its_rule_and_its_marker_along(repo):
    entry = unpack(repo, "format2/relay").entries["src/config.ts:IDLE_TIMEOUT_MS"]
    for path in ("src/config.ts", "src/server.ts"):
        repo.replace(path, "IDLE_TIMEOUT_MS", "QUIET_TIMEOUT_MS")
    assert repo.run("update").status == 0
    assert repo.entries["src/config.ts:QUIET_TIMEOUT_MS"] == entry
    assert "IDLE_TIMEOUT_MS" not in repo.read() + repo.read("docs/guide.md")
