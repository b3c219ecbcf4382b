"""Runs the compiled searches, which write their events straight into a timeline."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from core import kernels
from core.derived import Latest
from core.jobs import Job
from core.replay.timeline import Timeline
from core.search.arcs import Arcs
from core.search.cost import INFINITE, millionths
from core.search.events import Kind, Milestone
from core.search.hierarchy import Climb, Hierarchy, without_loops
from core.search.outcome import Found, Outcome, Unreachable, as_path
from core.search.rules import Rules
from core.spaces.arcs import driving

SLICE = 8192
"""This many events are written between pauses, which takes under a millisecond."""
BANDS = 64
"""A usual arc's cost spans this many bands of f, so that each band holds only a few nodes."""
_CLIMBER = Latest[tuple[Any, Any, int]]()


class Compilable(Protocol):
    goal: int

    @property
    def start(self) -> int: ...

    @property
    def followed(self) -> Arcs: ...

    def compiled_estimate(self, kernel: Any) -> Any: ...

    def reversed(self) -> "Compilable": ...


def _kernel(rules: Rules) -> Any:
    """Return the compiled module, if it is built and follows these rules."""
    usual = rules.ties in ("larger-g", "smaller-g") and rules.goal_test == "taken"
    return usual and rules.revisit == "never" and kernels.load("core.spaces.arcs._search")


def _side(kernel: Any, problem: Compilable, rules: Rules, backward: bool = False) -> Any:
    estimate, parts = problem.compiled_estimate(kernel), millionths(rules.weight)
    larger_g, arcs = rules.ties == "larger-g", problem.followed
    return kernel.Side(arcs, estimate, parts, larger_g, backward, _band_bits(arcs))


def _band_bits(arcs: Arcs) -> int:
    sample = arcs.costs[:: len(arcs.costs) // 200 + 1]
    return (int(sample.sum()) // (BANDS * len(sample) + 1)).bit_length()


def astar(problem: Compilable, rules: Rules, timeline: Timeline) -> Job[Outcome] | None:
    def job() -> Job[Outcome]:
        side, arcs = _side(kernel, problem, rules), problem.followed
        side.start, side.goal, events = problem.start, problem.goal, min(SLICE, arcs.size)
        yield from driving.run_in_slices(kernel, side, timeline, events, arcs.most_from_one + 2)
        return Unreachable() if side.cost < 0 else Found(as_path(side.route(side.goal)), side.cost)

    return job() if (kernel := _kernel(rules)) else None


def bidirectional(problem: Compilable, rules: Rules, timeline: Timeline) -> Job[Outcome] | None:
    def job() -> Job[Outcome]:
        back, blind = problem.reversed(), rules.weight == 0 or rules.overestimate_factor == 0
        sides = _side(kernel, problem, rules), _side(kernel, back, rules, backward=True)
        meeting = kernel.Meeting(*sides, blind)
        widest = max(problem.followed.most_from_one, back.followed.most_from_one)
        while not (sink := _slice(kernel, meeting, problem.start, problem.goal, timeline, widest)):
            yield None
        return _ending(timeline, sink, problem.goal, meeting.best, meeting.path)

    able = hasattr(problem, "compiled_estimate")
    return job() if able and (kernel := _kernel(rules)) else None


def climb(problem: Climb, rules: Rules, timeline: Timeline) -> Job[Outcome] | None:
    """Return a compiled search of a hierarchy. It never pauses, so all trips can share memory."""
    kernel = _kernel(rules)
    return _climbing(kernel, problem, timeline) if kernel and not problem.hierarchy.story else None


def _climbing(kernel: Any, problem: Climb, timeline: Timeline) -> Job[Outcome]:
    if not (climber := _CLIMBER.get(hierarchy := problem.hierarchy)):
        climber = _CLIMBER.put(hierarchy, (yield from _climber(kernel, hierarchy)))
    meeting, shortcuts, widest = climber
    while not (sink := _slice(kernel, meeting, problem.start, problem.goal, timeline, widest)):
        pass
    rounds = shortcuts.unfoldings(meeting.path)
    if timeline.length + len(rounds) >= len(timeline.kind):
        timeline.milestones.add_paths(sink.paths)
        timeline.reserve(len(rounds) + 1)
        sink = kernel.Sink(timeline)
    meeting.unfolded(sink, rounds)
    path = without_loops(meeting.path) if hierarchy.has_free_arcs else meeting.path
    return _ending(timeline, sink, problem.goal, meeting.best, path)


def _climber(kernel: Any, hierarchy: Hierarchy) -> Job[tuple[Any, Any, int]]:
    """Lay a hierarchy out for the kernel."""
    names, shortcuts = np.empty_like(hierarchy.ranks), kernel.Shortcuts(hierarchy)
    names[hierarchy.ranks], climber = np.arange(len(names)), kernel.Climber(hierarchy)
    for begin in range(0, len(names), 2000):
        climber.learn(names[begin : begin + 2000], begin)
        shortcuts.learn(begin, begin + 2000)
        yield 1.0
    return climber, shortcuts, max(hierarchy.up.most_from_one, hierarchy.down.most_from_one)


def _slice(kernel: Any, meeting: Any, start: int, goal: int, timeline: Timeline, most: int) -> Any:
    """Search for one slice, and return the sink if it has ended. No node has over `most` arcs."""
    timeline.reserve(SLICE // 2 + 2 * most + 5)
    sink = kernel.Sink(timeline)
    if not timeline.total:
        meeting.begin(sink, start, goal)
    ended = meeting.search(sink, timeline.length + SLICE // 2)
    timeline.length = sink.length
    if ended:
        return sink
    timeline.milestones.add_paths(sink.paths)
    return None


def _ending(timeline: Timeline, sink: Any, goal: int, cost: int, path: Sequence[int]) -> Outcome:
    """Take the last sink's paths, and end the timeline."""
    if cost >= INFINITE:
        return Unreachable()
    timeline.milestones.add_paths(sink.paths)
    place = timeline.total - timeline.length + sink.length
    timeline.milestones.add(place, Milestone(Kind.DONE, goal, cost))
    sink.milestone(Kind.DONE, goal, cost)
    timeline.length = sink.length
    return Found(as_path(path), cost)
