"""End users see only what is marked as public."""

import pytest

INVENTORY = """
    [page]
    public_path = "public.md"
    documents = ["guide.md"]

    [unswept.seats]
    figure = "12"
    title = "Seats"
    section = "Plans"
    public = true
    why = "The smallest plan."

    [unswept.fraud]
    figure = "7531"
    title = "Fraud threshold"
    section = "Plans"
    description = "Orders above this are held."
    why = "Below it, a check costs more than it saves."
"""


@pytest.mark.parametrize("marking", ["", "public = false"])
@pytest.mark.parametrize("page", ["public.md", "guide.md"])
def test_a_private_unswept_entry_stays_off_public_tables(repo, page, marking):
    repo.adopt("MAX_A = 1")
    repo.write("guide.md", "<!-- limits:begin Plans -->\n<!-- limits:end -->\n")
    repo.append(INVENTORY + marking)
    assert repo.run("page").status == 0
    assert "Seats" in repo.read(page)
    assert [text for text in ("7531", "Fraud", "held", "costs") if text in repo.read(page)] == []


def test_a_public_entry_is_shown_though_it_restates_a_private_one(repo):
    repo.adopt("MAX_A = 5\nMAX_B = 5\n")
    repo.run("set", "a.py:MAX_A", "--why", "Secret.", "--title", "Hidden")
    repo.run("set", "a.py:MAX_B", "--same-as", "a.py:MAX_A", "--title", "Seats", "--public")
    page = repo.run("page", "--public").out
    assert ("Seats" in page, "Hidden" in page, "Secret" in page) == (True, False, False)


@pytest.mark.parametrize(
    ("item", "address"),
    [
        ("- {host: 'amqp://app:hunter2@mq', timeout: 10}", "brokers.mq.timeout"),
        ("- {path: '/hook?token=hunter2', type: chat, timeout: 10}", "brokers.chat.timeout"),
        ("- {path: /hook/9f8a7b6c5d4ehunter2, timeout: 10}", "brokers.timeout"),
        ("sk_4eC39HqLyj7hunter2: {timeout: 10}", "brokers.timeout"),
        ("- {name: mq2, http2MaxConcurrentStreams: 10}", "brokers.mq2.http2MaxConcurrentStreams"),
    ],
)
def test_no_secret_becomes_part_of_an_address(repo, item, address):
    repo.adopt(f"brokers:\n  {item}", "c.yaml")
    assert list(repo.entries) == [f"c.yaml:{address}"]
    written = (file for file in repo.root.rglob("*") if file.is_file() and file.name != "c.yaml")
    assert not any(b"hunter2" in file.read_bytes() for file in written)
