"""A limit is found however it is spelled."""

import pytest

from support import sites
from tables import examples, facts


@examples("""
    MAX_ROWS = int(os.getenv("MAX_ROWS", "-1"))  → environment MAX_ROWS = -1
    from sys import maxsize
    MAX_ROWS = maxsize                           → constant MAX_ROWS = sys.maxsize
    (MAX_A, MAX_B), MAX_C = (5, 9), 7            → constant MAX_A = 5; constant MAX_B = 9
                                                 → constant MAX_C = 7
    MAX_A, MAX_B = (5, 9), 7                     → constant MAX_A = (5, 9)
                                                 → constant MAX_B = 7
""")
def test_it_is_a_site_under_its_own_name(source, expected):
    assert sites(source) == expected


@examples("""
    if n not in range(1, 65): raise E  → admits
    if not 1 <= n < 65: raise E        → admits
    if n in range(1, 65): raise E      → refuses
""")
def test_a_range_is_what_a_guard_admits_or_refuses(source, expected):
    assert facts(source, "sense") == expected


@pytest.mark.parametrize(
    ("path", "content"),
    [
        (".envs/.local/.django", "MAX_ROWS=50"),
        ("Dockerfile.jsx", "const MAX_ROWS = 50"),
        (".env.mjs", "export const MAX_ROWS = 50"),
        ("Dockerfile", "FROM a\nENV MAX_ROWS=50 \\\n"),
        ("a.html", "<input name=rows :max.number=50>"),
    ],
)
def test_it_is_found_in_a_file_of_any_name_or_ending(repo, path, content):
    repo.adopt(content, path)
    [(address, entry)] = repo.entries.items()
    assert address.startswith(f"{path}:")
    assert entry["figure"].endswith("50")


@pytest.mark.parametrize(
    ("key", "is_site"),
    [("requests_per_key", True), ("costPerToken", True), ("per_user_token", False)],
)
def test_an_amount_per_key_is_no_secret(key, is_site):
    assert bool(sites(f"{key}: 4815", ".yaml")) == is_site


def test_brackets_in_an_included_path_stand_for_themselves(repo):
    repo.write("app/[id]/a.py", "MAX_ROWS = 50")
    repo.inventory('[sweep]\ninclude = ["app/[id]/*.py"]')
    assert repo.findings() == ["appeared app/[id]/a.py:MAX_ROWS"]


def test_a_name_that_spells_out_its_amount_states_no_unit():
    assert facts("TTL_5_MINUTES = 300\nTTL_MINUTES = 5", "unit") == ["-", "minutes"]
