"""The ways in which a branch makes the gate look at less, or check less."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from pytest_limits.commands.diff.difference import Weakening
from pytest_limits.figures import formula
from pytest_limits.figures.address import fits
from pytest_limits.inventory.fields import UNSWEPT
from pytest_limits.inventory.model import Coupled, Inventory
from pytest_limits.resolve.run import sweep_scope
from pytest_limits.scan.sweep.files import includes, within

MAX_FILES_NAMED = 3


def narrowings(
    before: Inventory, after: Inventory, paths: Sequence[str], moved: Mapping[str, str]
) -> Iterator[Weakening]:
    """``paths`` are the files of the work tree."""
    yield from _of_lists(before, after, moved)
    yield from _of_files(before, after, paths)
    yield from _of_rules(before, after, moved)
    yield from _of_documents(before, after)


def _gained(key: str, old: Container[str], new: Iterable[str]) -> list[Weakening]:
    return [Weakening("narrowed", key, f'now has "{item}"') for item in new if item not in old]


def _lost(key: str, old: Iterable[str], new: Container[str]) -> list[Weakening]:
    gone = (item for item in old if item not in new)
    return [Weakening("narrowed", key, f'no longer has "{item}"') for item in gone]


def _of_lists(before: Inventory, after: Inventory, moved: Mapping[str, str]) -> Iterator[Weakening]:
    old, new = before.sweep, after.sweep
    still_in = [path for path in old.include if any(includes(top, path) for top in new.include)]
    exceptions = (line for line in old.exclude if line.startswith("!"))
    patterns = (line for line in new.exclude if not line.startswith(("!", "#")))
    yield from _lost("sweep.include", old.include, still_in)
    yield from _lost("sweep.exclude", exceptions, new.exclude)
    yield from _gained("sweep.exclude", old.exclude, patterns)
    optional = [moved.get(item, item) for item in old.reason_optional]
    yield from _lost("sweep.languages", old.languages, new.languages)
    yield from _gained("sweep.skip_shapes", old.skip_shapes, new.skip_shapes)
    yield from _gained("sweep.reason_optional", optional, new.reason_optional)
    for kind, of_kind in new.exclude_if.items():
        known = (*old.exclude_if.get(kind, ()), *old.exclude)
        yield from _gained(f"sweep.exclude_if.{kind}", known, of_kind)
    taught, now = before.vocabulary, after.vocabulary
    yield from _gained("vocabulary.harmless", taught.harmless, now.harmless)
    yield from _lost("vocabulary.limit", taught.limit, now.limit)
    yield from _lost("vocabulary.calls", taught.calls, now.calls)
    for call, parameters in now.calls.items():
        yield from _lost(f'vocabulary.calls."{call}"', taught.calls.get(call, ()), parameters)


def _of_files(before: Inventory, after: Inventory, paths: Sequence[str]) -> Iterator[Weakening]:
    """Merely reordering patterns can narrow the sweep."""
    if lost := sorted({*within(paths, sweep_scope(before))} - {*within(paths, sweep_scope(after))}):
        named = ", ".join(lost[:MAX_FILES_NAMED])
        more = f" and {len(lost) - MAX_FILES_NAMED:,} more" if lost[MAX_FILES_NAMED:] else ""
        yield Weakening("narrowed", "sweep", f"no longer reads {named}{more}")


def _of_rules(before: Inventory, after: Inventory, moved: Mapping[str, str]) -> Iterator[Weakening]:
    kept = {_stated(rule, {}) for rule in after.coupled}
    for rule in before.coupled:
        if _stated(rule, moved) not in kept:
            yield Weakening("narrowed", "coupled", f"no longer has {_stated(rule, {})}", rule.why)
    for address, old in before.limits.items():
        new = after.limits.get(moved.get(address, address))
        if new and old.same_as in after.limits and not (new.same_as or old.constants):
            yield Weakening("narrowed", address, f"no longer has to equal {old.same_as}", new.why)


def _stated(rule: Coupled, moved: Mapping[str, str]) -> str:
    def side(address: str, part: str) -> str:
        return formula.renamed(address, lambda one: moved.get(one, one)) + (
            f" ({part})" if part else ""
        )

    return f"{side(rule.left, rule.left_part)} {rule.relation} {side(rule.right, rule.right_part)}"


def _of_documents(before: Inventory, after: Inventory) -> Iterator[Weakening]:
    for name, old in before.unswept.items():
        text = after.unswept.get(name, old).contains
        if text != old.contains and text in old.contains:
            message = f"is checked by less text: `{text}`" if text else "is no longer checked"
            yield Weakening("narrowed", UNSWEPT + name, message, old.why)
    olds, news = before.page.documents, after.page.documents
    kept = [old for old in olds for new in news if fits(new, old)]
    yield from _lost("page.documents", olds, kept)
    for key in ("path", "public_path"):
        if getattr(before.page, key) and not getattr(after.page, key):
            yield Weakening("narrowed", f"page.{key}", "is gone, so that page is no longer checked")
