"""An edit leaves the rest of the inventory byte for byte, however its owner has laid it out."""

import pytest

A = '#Tight.\n##  Odd.\n[limits."a.py:MAX_A"]\nfigure = "1"\nwhy = "A."\n# After the last key.\n'
M = '[limits."m.py:MAX_M"]\nfigure = "5"\nwhy = "M."\n'
Z = '[limits."z.py:MAX_Z"]\nfigure = "9"\nwhy = "Z."\n'
N = '[limits."n.py:MAX_N"]\nfigure = "7"\ninherited = true\n'
BANNER = "#--- The rest ---\n"
VOCABULARY = '[vocabulary]\nlimit = ["seats"]\n'


@pytest.fixture(params=[("", "\n"), ("\ufeff", "\r\n")], ids=["LF", "BOM and CRLF"])
def edited(repo, request):
    """Runs a command on an inventory of these paragraphs, and gives the paragraphs after it."""
    bom, newline = request.param
    for name, value in (("a", 1), ("m", 5), ("z", 9)):
        repo.write(f"{name}.py", f"MAX_{name.upper()} = {value}")

    def run(paragraphs, *command):
        text = "\n".join(["format = 3\n", *paragraphs])
        repo.write("limits.toml", (bom + text.replace("\n", newline)).encode())
        assert repo.run(*command).status in (0, 1)
        assert repo.read().startswith(bom + "format")
        return [
            paragraph.replace(newline, "\n").rstrip("\n") + "\n"
            for paragraph in repo.read().split(newline * 2)[1:]
        ]

    return run


def test_a_new_entry_does_not_sort_or_gather_the_others(repo, edited):
    repo.write("n.py", "MAX_N = 7")
    assert edited([M, VOCABULARY, Z, A], "update", "--inherit") == [M, VOCABULARY, N, Z, A]


def test_a_moved_entry_takes_its_own_comments_and_leaves_a_banner(repo, edited):
    (repo.root / "a.py").rename(repo.root / "n.py")
    assert edited([A, BANNER, M, Z], "update") == [BANNER, M, A.replace("a.py", "n.py"), Z]


def test_a_comment_beside_a_removed_key_stays_in_its_place(edited):
    doubted = M.replace("why", 'was = "4"  #Beside.\nwhy')
    confirmed = M.replace("why", "#Beside.\nwhy")
    assert edited([A, doubted, Z], "set", "m.py:MAX_M", "--confirm") == [A, confirmed, Z]


def test_a_comment_inside_a_rewritten_list_goes_above_it(edited):
    before = M.replace('"5"', '[\n  "5",  #First.\n  "6",\n]')
    after = M.replace("figure", "#First.\nfigure") + 'was = ["5", "6"]\n'
    assert edited([A, before, Z], "update") == [A, after, Z]


def test_a_moved_exclusion_keeps_its_comments_and_the_others_their_order(repo, edited):
    repo.write("c.py", "SIZE = 42")
    repo.write("x.py", "WIDTH = 3\nHEIGHT = 4")
    others = '[NOT_A_LIMIT]\n"x.py:WIDTH" = "W."\n"x.py:HEIGHT" = "H."\n'
    moving = '#Above.\n"b.py:SIZE"  =  "S."   #Beside.\n'
    moved = others.replace("]\n", "]\n" + moving.replace("b.py", "c.py"))
    assert edited([A, M, Z, others + moving], "update") == [A, M, Z, moved]


def test_a_list_that_names_a_moved_address_keeps_its_lines(repo, edited):
    (repo.root / "z.py").rename(repo.root / "y.py")
    sweep = '[sweep]\nreason_optional = [\n  "pause",\n  "z.py:MAX_Z",  # "z.py:MAX_Z" is new.\n]\n'
    after = [sweep.replace("z.py", "y.py", 1), A, M, Z.replace("z.py", "y.py")]
    assert edited([sweep, A, M, Z], "update") == after
