"""The compiled search and fill, for grids. Everything works without them, only more slowly."""

from typing import Any

import numpy as np

from core import kernels
from core.jobs import Job
from core.replay.timeline import Timeline
from core.search.cost import Flags, millionths
from core.search.outcome import Found, Outcome, Unreachable, as_path
from core.search.rules import Rules
from core.spaces.arcs import driving
from core.spaces.grid import regions
from core.spaces.grid.model import Cell
from core.spaces.grid.movement import steps_by_exits
from core.spaces.grid.problem import GridProblem, TableProblem
from core.spaces.grid.turning import Turning

TURNING = "core.spaces.grid.kernel._turning"
SLICE = 16384
"""This many events are written between pauses, which is under a millisecond of work."""
FORMULAS = ("none", "euclidean", "manhattan", "octile", "chebyshev")
"""The kernel can work out these heuristics, and numbers them in this order."""
LARGEST_ESTIMATE = 1 << 39
"""A weighted estimate must be below this, to fit the bits that the kernel gives it."""


def _module(name: str = "search") -> Any:
    return kernels.load(f"core.spaces.grid.kernel._grid_{name}")


def in_use() -> bool:
    """Return whether the kernel was built, and is not turned off by ASTAR_LAB_PURE."""
    return _module() is not None


def joined(like: Flags, cell: Cell) -> Flags:
    """Return the cells of `like` that 4-way moves join to a given one: a flood fill."""
    x, y = cell
    if not _module("fill"):
        labels = regions.label(like.view(np.uint8))
        same: Flags = labels == labels[y, x]
        return same
    left = np.pad(like, 1)
    width, stack = left.shape[1], np.empty(2 * left.size, np.int32)
    _module("fill").take(left.reshape(-1).view(np.uint8), stack, width, (y + 1) * width + x + 1)
    return like & ~left[1:-1, 1:-1]


def can_search(problem: GridProblem, rules: Rules) -> bool:
    """Return whether the kernel, which knows only the usual conventions, can do this search."""
    usual = rules.ties in ("larger-g", "smaller-g") and rules.goal_test == "taken"
    usual = usual and not problem.layout.settings.king_moves
    if not (in_use() and usual and (rules.revisit == "never" or rules.inflation == 1)):
        return False
    if isinstance(problem, TableProblem):
        table = np.asarray(problem.table)
        return bool(table.min() >= 0 and int(table.max()) * rules.weight < LARGEST_ESTIMATE)
    return problem.layout.heuristic_used in FORMULAS


def record_if_able(problem: object, rules: Rules, timeline: Timeline) -> Job[Outcome] | None:
    if isinstance(problem, GridProblem) and can_search(problem, rules):
        return record(problem, rules, timeline)
    if isinstance(problem, Turning) and can_search(problem.cells, rules) and kernels.load(TURNING):
        return _record_turning(problem, rules, timeline)
    return None


def _record_turning(problem: Turning, rules: Rules, timeline: Timeline) -> Job[Outcome]:
    kernel, parts = kernels.load(TURNING), millionths(rules.weight)
    larger_g = rules.ties == "larger-g"
    search = kernel.TurningSearch(problem, *arguments(problem.cells), parts, larger_g)
    yield from driving.run_in_slices(kernel, search, timeline, SLICE // 2, 11)
    return Unreachable() if search.cost < 0 else Found(as_path(search.route()), search.cost)


def record(problem: GridProblem, rules: Rules, timeline: Timeline) -> Job[Outcome]:
    """Run the compiled A*, which writes straight into the timeline, a slice at a time."""
    consistent = rules.overestimate_factor <= 1 and not isinstance(problem, TableProblem)
    how = millionths(rules.weight), rules.ties == "larger-g", consistent
    search = _module().GridSearch(*arguments(problem), *how)
    yield from driving.run_in_slices(_module(), search, timeline, min(SLICE, 5 * problem.size), 9)
    return Unreachable() if search.cost < 0 else Found(as_path(search.route()), search.cost)


def arguments(problem: GridProblem) -> tuple[GridProblem, list[tuple[int, int]], int]:
    """Return what every kernel is given: the problem, its steps and its formula's number."""
    typed, layout = isinstance(problem, TableProblem), problem.layout
    formula = len(FORMULAS) if typed else FORMULAS.index(layout.heuristic_used)
    return problem, steps_by_exits(layout.grid.width)[-1], formula
