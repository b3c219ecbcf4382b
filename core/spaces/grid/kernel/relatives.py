"""The compiled twins of A*'s relatives. Each returns None where only its coroutine will do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial, wraps
from itertools import chain
from types import SimpleNamespace
from typing import Any

import numpy as np

from core import kernels
from core.jobs import Job
from core.replay.timeline import Timeline
from core.search.anytime import weights
from core.search.cost import INFINITE, millionths
from core.search.events import Kind, Milestone
from core.search.outcome import Found, Outcome, Unreachable, as_path
from core.search.replanning import Planner
from core.search.rules import Rules
from core.search.tables import Pausing
from core.spaces.arcs import driving
from core.spaces.grid import jump_points
from core.spaces.grid.cost import DIAGONAL, UNIT
from core.spaces.grid.kernel import SLICE, arguments, can_search, record, record_if_able
from core.spaces.grid.model import MAX_SIDE
from core.spaces.grid.movement import DIRECTIONS
from core.spaces.grid.problem import GridProblem, TableProblem

KERNEL = "core.spaces.grid.kernel._relatives"
WAITING = 1
"""This is the standing of an open node, as in `nodes.pxi`."""

Twin = Callable[[Any, Rules, Timeline], Job[Outcome]]


def _if_able(twin: Twin) -> Callable[[Any, Rules, Timeline], Job[Outcome] | None]:
    @wraps(twin)
    def job(problem: Any, rules: Rules, timeline: Timeline) -> Job[Outcome] | None:
        ours = type(problem) in (GridProblem, TableProblem) and rules.revisit == "never"
        able = ours and not problem.other_goals and can_search(problem, rules)
        able = able and kernels.load(KERNEL)
        return twin(problem, rules, timeline) if able else None

    return job


def _side(problem: GridProblem, order: str, weight: float = 1, per_g: int = 1) -> Any:
    return kernels.load(KERNEL).Side(*arguments(problem), order, per_g, millionths(weight))


def _to_its_end(search: Any, timeline: Timeline, most_at_once: int = 20) -> Job[None]:
    return driving.run_in_slices(kernels.load(KERNEL), search, timeline, SLICE // 4, most_at_once)


def _best_first(
    order: str, per_g: int, problem: GridProblem, rules: Rules, timeline: Timeline
) -> Job[Outcome]:
    if not per_g:
        timeline.widen()
    yield from _to_its_end(side := _side(problem, order or rules.ties, 1, per_g), timeline)
    cost = side.cost(problem.goal)
    return Unreachable() if cost is None else Found(as_path(side.route(problem.goal)), cost)


def astar(problem: Any, rules: Rules, timeline: Timeline) -> Job[Outcome] | None:
    """Run A* in the grid's fastest kernel or, under other conventions, on the plain heap."""

    def unusual(problem: GridProblem, _: Rules, timeline: Timeline) -> Job[Outcome]:
        side = _side(problem, rules.ties, rules.weight)
        side.stops_early = rules.goal_test == "reached"
        yield from _to_its_end(side, timeline)
        cost = side.cost(problem.goal)
        return Unreachable() if cost is None else Found(as_path(side.route(problem.goal)), cost)

    if job := record_if_able(problem, rules, timeline):
        return job
    usual = replace(rules, ties="larger-g", goal_test="taken")
    return _if_able(unusual)(problem, usual, timeline) if rules.ties != "route" else None


def first_plan(planner: Planner, rules: Rules, timeline: Timeline) -> Job[None] | None:
    """Make D* Lite's first plan, and leave the planner as its own `begin` would."""

    def job() -> Job[None]:
        side = _side(problem, "smaller-g", rules.weight)
        yield from _to_its_end(SimpleNamespace(advance=side.plan), timeline)
        costs, parents, standings = side.table()
        reached = np.flatnonzero(standings)
        yield None
        is_open = standings[reached] == WAITING
        yield from planner.adopt(reached, costs[reached], parents[reached], is_open)

    problem: Any = planner.backward
    is_ours = type(problem) is GridProblem and rules.inflation == 1 and kernels.load(KERNEL)
    usual = replace(rules, ties="smaller-g", goal_test="taken")
    return job() if is_ours and can_search(problem, usual) else None


breadth_first = _if_able(partial(_best_first, "oldest", 1))
depth_first = _if_able(partial(_best_first, "newest", 1))
greedy = _if_able(partial(_best_first, "", 0))


@_if_able
def bidirectional(problem: GridProblem, rules: Rules, timeline: Timeline) -> Job[Outcome]:
    sides = (_side(each, rules.ties, rules.weight) for each in (problem, problem.reversed()))
    blind = rules.weight == 0 or rules.overestimate_factor == 0
    meeting = kernels.load(KERNEL).Meeting(*sides, blind)
    yield from _to_its_end(meeting, timeline)
    if meeting.best >= INFINITE:
        return Unreachable()
    timeline.extend([Milestone(Kind.DONE, problem.goal, meeting.best)])
    return Found(as_path(meeting.path), meeting.best)


def _cost_of(problem: GridProblem, path: Any) -> int:
    y, x = np.divmod(nodes := np.asarray(path), problem.layout.grid.width)
    lengths = np.where((np.diff(x) != 0) & (np.diff(y) != 0), DIAGONAL, UNIT)
    return int(lengths @ np.asarray(problem.terrain)[nodes[1:]])


@_if_able
def anytime(problem: GridProblem, rules: Rules, timeline: Timeline) -> Job[Outcome]:
    rounds = kernels.load(KERNEL).Rounds(side := _side(problem, rules.ties), problem.size)
    best = Found([], INFINITE)
    for weight in weights(rules.weight):
        timeline.extend([Milestone(Kind.ROUND, problem.start, figures={"weight": weight})])
        rounds.begin(millionths(weight))
        yield from _to_its_end(rounds, timeline)
        if side.cost(problem.goal) is None:
            return Unreachable()
        if rounds.expanded or not best.path:
            path = side.route(problem.goal)
            if (cost := _cost_of(problem, path)) < best.cost:
                best = Found(as_path(path), cost)
        bound = replace(rules, weight=weight).inflation
        figures = {"weight": weight, "bound": bound, "expanded": rounds.expanded}
        timeline.extend([Milestone(Kind.PATH, problem.goal, best.cost, best.path, figures)])
        yield None
    timeline.extend([Milestone(Kind.DONE, problem.goal, best.cost)])
    return best


@_if_able
def jumps(problem: GridProblem, rules: Rules, timeline: Timeline) -> Job[Outcome]:
    grid, moves, bit = problem.layout.grid, problem.layout.settings.moves, DIRECTIONS.index
    branches = [[*map(bit, jump_points.branches(way, moves))] for way in DIRECTIONS]
    turns = [
        [[*map(bit, (turn, *instead))] for turn, instead in jump_points.turns(way, moves)]
        for way in DIRECTIONS
    ]
    side, exact = _side(problem, rules.ties, rules.weight), rules.inflation == 1
    search = kernels.load(KERNEL).Jumps(side, branches, turns, grid.steepest, exact)
    yield from _to_its_end(search, timeline, 2 * MAX_SIDE + 20)
    if (cost := side.cost(problem.goal)) is None:
        return Unreachable()
    y, x = np.divmod(points := np.asarray(side.route(problem.goal)), grid.width)
    counts = np.maximum(np.abs(np.diff(x)), np.abs(np.diff(y)))
    steps = np.repeat(np.append(points[0], np.diff(points) // counts), np.append(1, counts))
    return Found(as_path(steps.cumsum(out=steps)), cost)


def expansions(problem: Any, rules: Rules, planning: bool) -> Pausing[int] | None:
    """Count the expansions of A* or, with `planning`, of D* Lite's first plan.

    With a consistent estimate that is A* from the goal, which stops before the first node that ties
    with the robot on both f and g.
    """

    def counting() -> Pausing[int]:
        timeline, count, tied, last = Timeline(), 0, 0, None
        for _ in chain(record(problem, rules, timeline), [None]):
            kinds = timeline.kind[: len(timeline)]
            taken = np.flatnonzero((kinds == int(Kind.EXPAND)) | (kinds == int(Kind.GOAL)))
            if len(taken):
                f, g = timeline.f[taken], timeline.g[taken]
                same = int(np.count_nonzero((f == f[-1]) & (g == g[-1])))
                tied = tied + same if last == (f[-1], g[-1]) else same
                count, last = count + len(taken), (f[-1], g[-1])
                if kinds[-1] == Kind.GOAL:
                    count -= tied if planning else 1
            timeline.clear()
            yield None
        return int(count)

    if type(problem) is not GridProblem or (planning and rules.inflation > 1):
        return None
    if planning:
        problem, rules = problem.reversed(), replace(rules, ties="smaller-g")
    return counting() if can_search(problem, rules) else None
