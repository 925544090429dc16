"""What the commands that write say that they did."""

from collections.abc import Iterable, Iterator

from pytest_limits.inventory.change import Change
from pytest_limits.render.safety import one_line


def changes_text(changes: Iterable[Change]) -> Iterator[str]:
    for change in changes:
        detail = f": {change.detail}" if change.detail else ""
        yield one_line(f"{change.action:<8} {change.address}{detail}")
        yield from (f"           {one_line(line)}" for line in change.quoted)
