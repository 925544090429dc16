"""The rows and sections of the page for end users."""

import pytest

from pages.tables import column, headings, public_page, rows, take_stock, under


def public(title, figure=5, **keys):
    return {"figure": figure, "title": title, "public": True, "why": "Private."} | keys


def page_of(repo, *entries, **tables):
    """The entries are those of A, B and so on."""
    take_stock(repo, "", dict(zip("ABCDE", entries, strict=False)), **tables)
    return public_page(repo)


def test_a_row_holds_only_what_is_meant_for_end_users(repo):
    private = {"reader": "worker", "kind": "policy", "advice": "Raise it.", "setting": "SEATS"}
    entry = public(
        "Seats", was="4", control="operator", effect="admission", description="Per team."
    )
    assert rows(page_of(repo, entry | private)) == [
        {
            "Limit": "Seats", "Value": "5", "Who can change it": "The operator",
            "On reaching it": "Admits no more", "Description": "Per team.",
        }
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, ""),
        ({"control": "fixed"}, "No one"),
        ({"control": "caller", "setting": "size"}, "The calling code"),
        ({"control": "delegated"}, "A delegate"),
        ({"control": "user"}, "You"),
        ({"control": "user", "setting": "--size"}, "You, with `--size`"),
        ({"control": "user", "figure": "le=9"}, "You, within a fixed bound"),
        ({"control": "operator", "figure": "le=9"}, "The operator"),
    ],
)
def test_who_can_change_it(repo, keys, expected):
    assert column("Who can change it", page_of(repo, public("Size", **keys))) == [expected]


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ({"control": "fixed"}, "You, within a fixed bound"),
        ({"control": "operator"}, "You<br>The operator"),
        ({"control": "operator", "figure": "le=9"}, "You, within a fixed bound<br>The operator"),
    ],
)
def test_another_figure_in_the_row_can_bound_what_a_user_sets(repo, other, expected):
    page = page_of(repo, public("Size", control="user"), public("Size", **other))
    assert column("Who can change it", page) == [expected]


def test_entries_that_share_a_row_join_their_descriptions_and_stack_their_effects(repo):
    page = page_of(
        repo,
        public("Size", 5, effect="reject", description="One."),
        public("Size", 9, effect="clamp", description="Two."),
        public("Size", 9, effect="clamp", description="Two."),
    )
    assert rows(page) == [
        {
            "Limit": "Size", "Value": "5; 9", "On reaching it": "Rejects<br>Clamps",
            "Description": "One. Two.",
        }
    ]  # fmt: skip


def test_a_private_entry_adds_nothing_to_a_public_row(repo):
    private = public("Size", 9, public=False, description="Secret.")
    page = page_of(repo, public("Size"), private, private | {"figure": 5, "same_as": "a.py:A"})
    assert rows(page) == [{"Limit": "Size", "Value": "5"}]


def test_an_entry_that_restates_a_public_one_has_no_row(repo):
    page = page_of(repo, public("Size"), public("Size again", same_as="a.py:A"))
    assert column("Limit", page) == ["Size"]


def test_rows_go_by_order_and_then_by_title(repo):
    entries = [public("Z"), public("Y"), public("X", order=1), public("W", order=2)]
    page = page_of(repo, *entries, public("Zero", order=0))
    assert column("Limit", page) == ["Zero", "X", "W", "Y", "Z"]


def test_one_title_in_two_sections_makes_two_rows(repo):
    page = page_of(repo, public("Size", 5, section="Jobs"), public("Size", 9, section="Mail"))
    assert [column("Value", under(name, page)) for name in ("Jobs", "Mail")] == [["5"], ["9"]]


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ([{"figure": "le=9"}], {"Value": "at most 9"}),
        ([{"figure": "le=9", "control": "fixed"}], {"Value": "at most 9"}),
        ([{"figure": "le=9", "control": "user"}], {"Range": "at most 9"}),
        ([{"figure": "le=9", "control": "operator"}], {"Range": "at most 9"}),
        ([{"figure": "le=9", "control": "caller"}], {"Range": "at most 9"}),
        ([{"figure": "5", "control": "user"}], {"Value": "5"}),
        ([{"figure": "default=5, le=9"}], {"Default": "5", "Range": "at most 9"}),
        ([{"figure": "default=5, le=9"}, {"figure": 7}], {"Default": "5; 7", "Range": "at most 9"}),
    ],
)
def test_a_range_has_a_column_if_it_has_a_default_or_bounds_a_setting(repo, entries, expected):
    [row] = rows(page_of(repo, *(public("Size", **keys) for keys in entries)))
    assert {name: row[name] for name in ("Value", "Default", "Range") if name in row} == expected


def test_sections_stand_in_the_authors_order_and_then_by_name(repo):
    entries = [public("It", section=name) for name in ("Mail", "Jobs", "Uploads", "Search", "")]
    page = page_of(repo, *entries, page={"sections": {"Uploads": "", "Search": "By words."}})
    assert headings(page) == ["Uploads", "Search", "Jobs", "Mail"]
    assert page.startswith("# Limits\n\n| Limit | Value |\n")
    assert under("Search", page).startswith("By words.\n\n| Limit |")


def test_a_section_with_only_private_entries_keeps_its_introduction_private(repo):
    sections = {"Fraud": "Secret.", "Abuse": "Secret.", "Empty": "", "Notes": "We host nothing."}
    page = page_of(
        repo,
        public("It", section="Fraud", public=False),
        unswept={"bans": public("It", section="Abuse", public=False)},
        page={"sections": sections},
    )
    assert page == "# Limits\n\n## Notes\n\nWe host nothing.\n"
