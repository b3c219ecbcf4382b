"""Contraction hierarchies, as a method for any space whose steps are laid out as arcs."""

from collections.abc import Callable
from typing import Any

from core.derived import Latest
from core.jobs import Job, Shared
from core.layout import Layout
from core.methods.catalog import Method
from core.search.arcs import OfArcs
from core.search.contraction import contract
from core.search.hierarchy import Climb, Hierarchy, climb
from core.spaces.arcs.guide import HIERARCHY
from core.spaces.arcs.hierarchies import load_or_contract

_CONTRACTION = Latest[Shared[Hierarchy]]()


def contraction(is_watched: Callable[[Any], bool]) -> Method:
    """Return the method. On a layout that `is_watched`, its preparation is part of the timeline."""

    def prepare(layout: Layout, problem: OfArcs) -> Job[Climb]:
        """Share one hierarchy between all trips, so that moving a flag does not restart it."""
        arcs = problem.arcs
        if not (shared := _CONTRACTION.get(arcs)):
            job = contract(arcs, layout.unit) if is_watched(layout) else load_or_contract(arcs)
            shared = _CONTRACTION.put(arcs, Shared(job))
        return Climb((yield from shared.wait()), problem.start, problem.goal)

    return Method(
        "Contraction hierarchies",
        climb,
        lambda layout, rules: 1.0,
        HIERARCHY,
        "Prepares shortcuts once, and then only climbs from both flags.",
        informed=False,
        needs_one_goal=True,
        prepare=prepare,
        brief="Hierarchies",
    )
