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


def without_added_patterns(sweep):
    """`[sweep]`, less the patterns that an upgrade writes for the files that were never read."""
    added = ("tooling", "translation", "data")
    kinds = {kind: lines for kind, lines in sweep.pop("exclude_if").items() if kind not in added}
    *own, packages, site_packages = kinds.pop("vendored")
    assert (packages, site_packages) == ("node_modules/", "site-packages/")
    kinds |= {"vendored": own} if own else {}
    return sweep | {"exclude_if": kinds} if kinds else sweep
