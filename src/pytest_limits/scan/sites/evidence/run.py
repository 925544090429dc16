"""Gather every kind of evidence for one site, and cross some kinds with others."""

from collections.abc import Iterator, Sequence

from pytest_limits.scan.sites.evidence import amount, context, flow, neighbours, spelling
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Term, Value, magnitude


def evidence_for(tree: Tree, site: Site, terms: Sequence[Term], value: Value) -> list[str]:
    main = max(terms, key=lambda term: magnitude(term.value.number_or_zero))
    form = spelling.form_of(site, main.role)
    evidence = [
        f"form:{form}",
        f"language:{tree.dialect.name}:{form}",
        *amount.evidence(main.value, form, len(terms)),
        *spelling.of_names(site.names, form),
        *context.evidence(tree, site, value.node, form),
        *neighbours.evidence(tree, site, value.node),
        *flow.evidence(tree, site, value, main.value),
    ]
    groups = [group for name in site.names[:2] for group in spelling.classes_of(name)]
    return list(dict.fromkeys([*evidence, *_crossed_with_scale(evidence, groups, form)]))


def _crossed_with_scale(evidence: list[str], groups: list[str], form: str) -> Iterator[str]:
    """What a size or a unit factor means depends on the name and the use that go with it."""
    scales = [item.partition(":")[2] for item in evidence if item.startswith(("scale:", "factor:"))]
    if scales:
        for group in groups:
            yield from spelling.in_form(f"class.scale:{group}", scales, form)
        for item in evidence:
            if item.startswith("path:") and item.count(">") < 2:
                yield f"{item.replace('path', 'path.scale')}:{scales[0]}"
