"""Ask each question of each site that it can apply to."""

from collections.abc import Sequence

from pytest_limits.scan.sites.remarks import stated, unused
from pytest_limits.scan.sites.site import Remark, Sighting
from pytest_limits.scan.sites.tree import Tree

_QUESTIONS = {
    "guard": (stated.message,),
    "default": (stated.docstring, unused.dropped, unused.ignored),
    "option": (stated.help_text,),
    "argument": (stated.help_text, unused.above_the_route, unused.unit_of_a_method),
    "string": (unused.above_the_route,),
}


def remarks_on(tree: Tree, sightings: Sequence[Sighting]) -> list[Remark]:
    asked = [(index, own) for index, own in enumerate(sightings) if own.site.shape in _QUESTIONS]
    return [
        Remark(index, *answer)
        for index, sighting in asked
        if (node := sighting.node)
        for question in _QUESTIONS[sighting.site.shape]
        if (answer := question(tree, node))
    ]
