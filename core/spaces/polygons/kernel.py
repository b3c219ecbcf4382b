"""Runs the compiled Polyanya, where it is built."""

from typing import Any

from core import kernels
from core.derived import cached
from core.jobs import Job
from core.replay.timeline import Timeline
from core.search.events import GOAL, Event
from core.search.outcome import Outcome, Unreachable
from core.search.rules import Rules
from core.spaces.arcs import driving
from core.spaces.grid.cost import UNIT
from core.spaces.polygons import land
from core.spaces.polygons.mesh import Mesh
from core.spaces.polygons.points import GRAIN
from core.spaces.polygons.problem import MeshProblem

KERNEL = "core.spaces.polygons._polyanya"
SLICE = 12_000
"""This many events are written between pauses, which takes under a millisecond."""
SIGNS = {"larger-g": -1, "smaller-g": 1, "name": 0, "first": 0}
"""Ties go by this times g, and then by a wedge's number, which is also its age."""


@cached
def _edges(mesh: Mesh) -> Any:
    return kernels.load(KERNEL).Edges(mesh)


def polyanya(problem: MeshProblem, rules: Rules, timeline: Timeline) -> Job[Outcome] | None:
    def job() -> Job[Outcome]:
        edges = _edges(problem.mesh)
        search = kernel.Search(edges, problem, UNIT, GRAIN, SIGNS[rules.ties])
        timeline.widen()

        def note_wedges() -> None:
            if search.count * 6 > len(drawn := problem.land.trip.wedges):
                search.add_new_wedges(drawn)
            timeline.node_count = max(timeline.node_count, search.count)

        most = (3 + len(problem.starts)) * edges.largest
        yield from driving.run_in_slices(kernel, search, timeline, SLICE, most, note_wedges)
        if search.last < 0:
            return Unreachable()
        parent, vertices = search.ending()
        found = problem.found([land.START, *(land.VERTICES + it for it in vertices), land.GOAL])
        timeline.append(Event(GOAL, search.last, found.cost, 0, found.cost, parent))
        return found

    return job() if (kernel := kernels.load(KERNEL)) else None
