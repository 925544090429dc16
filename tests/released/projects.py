"""The projects that released versions left behind. Each file has .txt added to its name."""

import re
from pathlib import Path


def unpack(repo, name):
    folder = Path(__file__).parent / name
    for file in folder.rglob("*.txt"):
        repo.write(file.relative_to(folder).with_suffix(""), file.read_bytes())
    return repo


def commented_lines(text):
    """Each line that has a comment, with its table. A comment above a header belongs to it."""
    found, table, above = set(), "", []
    for line in text.splitlines():
        if line.startswith("#"):
            above.append(line)
            continue
        if line.startswith("["):
            table = line
        found |= {(table, comment) for comment in above}
        above = []
        if beside := re.search(r"\s# .*", line):
            found.add((table, line.partition(" = ")[0], beside[0]))
    return found | {(table, comment) for comment in above}
