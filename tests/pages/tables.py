"""Make a page, and read its headings and tables back."""

import re
from typing import get_args

import tomli_w

from pytest_limits.inventory.model import Column

WIDE = {"columns": list(get_args(Column))}


def take_stock(repo, source, entries=None, **tables):
    """Write a.py and its inventory. ``entries`` goes by symbol, and the rest by table."""
    limits = {f"a.py:{symbol}": entry for symbol, entry in (entries or {}).items()}
    repo.write("a.py", source)
    repo.inventory(tomli_w.dumps({"limits": limits} | tables))


def full_page(repo):
    return _printed(repo, "--stdout")


def public_page(repo):
    return _printed(repo, "--public")


def _printed(repo, option):
    result = repo.run("page", option)
    assert result.status == 0, result
    return result.out


def headings(page):
    """Those below the title."""
    return re.findall(r"(?m)^##+ (.*)", page)


def under(heading, page):
    """As far as the next heading of the second level."""
    return page.partition(f"\n## {heading}\n")[2].partition("\n## ")[0].strip()


def rows(markdown):
    """The rows of its tables, each with its cells that are not empty. A link leaves its label."""
    found = []
    for table in re.findall(r"(?m)(?:^\|.*\n?)+", re.sub(r"\[(`.*?`)\]\(.*?\)", r"\1", markdown)):
        columns, _, *lines = (line[2:-2].split(" | ") for line in table.splitlines())
        for cells in lines:
            found.append({name: cell for name, cell in zip(columns, cells, strict=True) if cell})
    return found


def column(name, markdown):
    return [row.get(name, "") for row in rows(markdown)]
