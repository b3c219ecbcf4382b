"""What contraction hierarchies do before a search."""

from core.jobs import Job, Shared
from core.layout import Layout
from core.search.arcs import OfArcs
from core.search.hierarchy import Climb, Hierarchy
from core.spaces.arcs import hierarchies
from core.spaces.table import space_of


def prepare(layout: Layout, problem: OfArcs) -> Job[Climb]:
    """One hierarchy serves every trip, so moving a flag does not even interrupt its making."""
    arcs, watched = problem.arcs, space_of(layout).is_small(layout)
    if "hierarchy" not in arcs.memo:
        job = hierarchies.told(arcs, layout.unit) if watched else hierarchies.kept(arcs)
        arcs.memo["hierarchy"] = Shared(job)
    hierarchy: Hierarchy = yield from arcs.memo["hierarchy"].wait()
    return Climb(hierarchy, problem.start, problem.goal)
