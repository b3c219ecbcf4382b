"""Runs the compiled searches of a vehicle, where they are built and follow the rules."""

from typing import Any

from core import kernels
from core.jobs import Job
from core.replay.timeline import Timeline
from core.search.best_first import astar, dijkstra
from core.search.cost import millionths
from core.search.events import Kind, Milestone
from core.search.outcome import Found, Outcome, Unreachable, as_path
from core.search.rules import Rules
from core.spaces.arcs import driving
from core.spaces.methods import with_kernels
from core.spaces.vehicle.hybrid import EXHAUSTED, Steering, hybrid, shot_from
from core.spaces.vehicle.lattice import LatticeProblem

SLICE, HYBRID_SLICE = 8192, 512
"""This many events are written between pauses, which takes about a millisecond."""


def _kernel(rules: Rules) -> Any:
    usual = rules.ties in ("larger-g", "smaller-g") and rules.goal_test == "taken"
    return usual and rules.revisit == "never" and kernels.load("core.spaces.vehicle._search")


def _on_lattice(problem: LatticeProblem, rules: Rules, timeline: Timeline) -> Job[Outcome] | None:
    def job() -> Job[Outcome]:
        search = kernel.LatticeSearch(problem, millionths(rules.weight), rules.ties == "larger-g")
        most = max(map(len, problem.lattice.from_slot)) + 2
        yield from driving.run_in_slices(kernel, search, timeline, SLICE, most)
        return Unreachable() if search.cost < 0 else Found(as_path(search.route()), search.cost)

    return job() if (kernel := _kernel(rules)) else None


def _hybrid(problem: Steering, rules: Rules, timeline: Timeline) -> Job[Outcome] | None:
    def job() -> Job[Outcome]:
        search = kernel.HybridSearch(problem, millionths(rules.weight), rules.ties == "larger-g")

        def note_shots() -> None:
            for place, *shot in search.take_shots():
                timeline.milestones.add(place, shot_from(*shot))

        most = problem.headings + 9
        yield from driving.run_in_slices(kernel, search, timeline, HYBRID_SLICE, most, note_shots)
        if search.cost < 0:
            return EXHAUSTED
        timeline.extend([Milestone(Kind.DONE, problem.goal, search.cost)])
        return Found(problem.drive_to(search.row, onward=True), search.cost)

    return job() if (kernel := _kernel(rules)) else None


RECORD = with_kernels({astar: _on_lattice, dijkstra: _on_lattice, hybrid: _hybrid})
