"""Gather every kind of evidence for one site, and cross some kinds with others."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from pytest_limits.scan.sites.candidate import Term
from pytest_limits.scan.sites.evidence import amount, context, flow, neighbours, spelling
from pytest_limits.scan.sites.site import Site
from pytest_limits.scan.sites.tree import Tree
from pytest_limits.scan.sites.value import Value


def evidence_for(tree: Tree, site: Site, terms: Sequence[Term], value: Value) -> list[str]:
    main = max(terms, key=lambda term: abs(term.value.number or Fraction()))
    form = spelling.form_of(site, main.role)
    found = [
        f"form:{form}",
        f"language:{tree.dialect.name}:{form}",
        *amount.evidence(main.value, form, len(terms)),
        *spelling.of_names(site.names, form),
        *context.evidence(tree, site, value.node, form),
        *neighbours.evidence(tree, site, value.node),
        *flow.evidence(tree, site, value, main.value),
    ]
    # What a size or a unit factor means depends on the name that goes with it.
    amounts = [each.partition(":")[2] for each in found if each.startswith(("scale:", "factor:"))]
    kinds = [kind for name in site.names[:2] for kind in spelling.classes_of(name)]
    found += (f"class.scale:{kind}:{each}:{form}" for kind in kinds for each in amounts)
    found += (
        f"{at.replace('path', 'path.scale')}:{amounts[0]}"
        for at in found[:]
        if amounts and _is_short_path(at)
    )
    return list(dict.fromkeys(found))


def _is_short_path(evidence: str) -> bool:
    return evidence.startswith("path:") and evidence.count(">") < 2
