"""What contraction hierarchies do before a search."""

from core.derived import Latest
from core.jobs import Job, Shared
from core.layout import Layout
from core.search.arcs import OfArcs
from core.search.contraction import contract
from core.search.hierarchy import Climb, Hierarchy
from core.spaces.arcs.hierarchies import load_or_contract
from core.spaces.table import space_of

_CONTRACTION = Latest[Shared[Hierarchy]]()


def prepare(layout: Layout, problem: OfArcs) -> Job[Climb]:
    """One hierarchy serves every trip, so moving a flag does not even interrupt its making."""
    arcs, watched = problem.arcs, space_of(layout).is_small(layout)
    if not (contraction := _CONTRACTION.get(arcs)):
        job = contract(arcs, layout.unit) if watched else load_or_contract(arcs)
        contraction = _CONTRACTION.put(arcs, Shared(job))
    return Climb((yield from contraction.wait()), problem.start, problem.goal)
