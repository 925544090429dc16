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
