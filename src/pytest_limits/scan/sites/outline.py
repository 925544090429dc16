"""What each part of a file mentions. That shows whether the code around a lost figure stays."""

import ast

from pytest_limits.scan.sites import syntax
from pytest_limits.scan.sites.bindings import bindings_of
from pytest_limits.scan.sites.site import Outline
from pytest_limits.scan.sites.subjects import key_of
from pytest_limits.scan.sites.tree import Tree, dotted
from pytest_limits.scan.sites.walk import descendants


def outline_of(tree: Tree) -> Outline:
    names: dict[str, set[str]] = {}
    reads: dict[str, set[str]] = {}
    sources: dict[str, set[str]] = {}
    for node in tree.inside(tree.root)[1:]:
        scope = tree.scope(node)
        own = syntax.name_of(node) or syntax.bound_name(node) or syntax.keyword_name(node)
        for depth in range(len(scope) + 1):
            outer = ".".join(scope[:depth])
            names.setdefault(outer, set()).add(own or key_of(node))
            if isinstance(node, ast.Name | ast.Attribute):
                reads.setdefault(outer, set()).add(dotted(node))
        for given in bindings_of(tree, node):
            own_sources = sources.setdefault(tree.inline(node, given.name), set())
            own_sources.update(map(syntax.name_of, descendants(node)))
    return Outline(names, reads, sources)
