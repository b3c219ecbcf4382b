"""Our two searches and their peers, on the same scenarios in the same run."""

import os
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np

from core.files import opening
from core.runs.run import Run
from core.search.best_first import astar
from core.search.events import Kind
from core.search.rules import Rules
from core.spaces.grid.edits import paint
from core.spaces.grid.formats import movingai
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import WALL, Cell, Grid
from core.spaces.grid.problem import GridProblem

MAPS = ("Berlin_0_512", "maze512-4-0", "16room_000")
Solver = Callable[[Cell, Cell], int]
"""Returns the number of steps, so that all sides can be held to the same answer."""


def longest(maps: Path, name: str, count: int) -> list[movingai.Scenario]:
    rows = movingai.read_scenarios((maps / f"{name}.map.scen").read_text(), name)
    valid = [row for row in rows if isinstance(row, movingai.Scenario)]
    return sorted(valid, key=lambda row: -row.length)[:count]


def compiled(grid: Grid) -> Solver:
    """As the window runs it: every event is recorded, in a new timeline."""
    return lambda start, goal: Run(GridLayout(grid, start, goal)).finish().found.steps


def coroutine(grid: Grid) -> Solver:
    """Every event is made and yielded."""

    def solve(start: Cell, goal: Cell) -> int:
        ending = []

        def events():
            ending.append((yield from astar(GridProblem(GridLayout(grid, start, goal)), Rules())))

        deque(events(), maxlen=0)
        return ending[0].steps

    return solve


def python_pathfinding(grid: Grid) -> Solver:
    from pathfinding.core.grid import Grid as TheirGrid
    from pathfinding.finder.a_star import AStarFinder

    theirs, finder = TheirGrid(matrix=grid.cells.tolist()), AStarFinder()

    def solve(start: Cell, goal: Cell) -> int:
        return len(finder.find_path(theirs.node(*start), theirs.node(*goal), theirs)[0]) - 1

    def reset() -> None:
        """Wiping its nodes between searches is left out of its time."""
        theirs.cleanup()
        theirs.dirty = False

    solve.reset = reset
    return solve


def pyastar2d(grid: Grid) -> Solver:
    import pyastar2d as theirs

    weights = np.where(grid.cells, 1, np.inf).astype(np.float32)
    return lambda start, goal: len(theirs.astar_path(weights, start[::-1], goal[::-1])) - 1


def tcod(grid: Grid) -> Solver:
    from tcod import path

    graph = path.SimpleGraph(cost=grid.cells.copy(), cardinal=1, diagonal=0)

    def solve(start: Cell, goal: Cell) -> int:
        finder = path.Pathfinder(graph)
        finder.add_root(start[::-1])
        return len(finder.path_to(goal[::-1])) - 1

    return solve


def w9_pathfinding(grid: Grid) -> Solver:
    from w9_pathfinding.envs import Grid as TheirGrid
    from w9_pathfinding.pf import AStar

    finder = AStar(TheirGrid(np.where(grid.cells, 1, -1).tolist()))
    return lambda start, goal: len(finder.find_path(start, goal)) - 1


def repairs(maps: Path, name: str, side: int) -> tuple[float, float]:
    """D* Lite meets a square of walls just ahead: the median ms to its new plan, and expansions."""
    grid, row = opening.from_file(maps / f"{name}.map").ground, longest(maps, name, 1)[0]
    layout = GridLayout(grid, row.start, row.goal).searched_with(algorithm="dstar-lite", moves=8)
    run, found = Run(layout).finish(), []
    path = run.found.path
    for step in range(330, 0, -30):  # Backward, so that each is the walk's only change.
        walled = paint(layout, [grid.cell(path[step + side + 3])], WALL, side).grid
        began = time.perf_counter()
        plans = run.with_change(step, walled).timeline.places(Kind.PATH)
        while len(plans) < 2:
            run.advance()
        found.append((1000 * (time.perf_counter() - began), run.timeline.milestones[plans[1]]))
        run.finish().with_change(step, grid).finish()  # Taking it back is no part of the next.
    return median(ms for ms, _ in found), median(plan.figures["expanded"] for _, plan in found)


COMPILED_SIDES = (compiled, pyastar2d, tcod, w9_pathfinding)
PYTHON_SIDES = (coroutine, python_pathfinding)
ROUNDS = 5
"""A compiled side takes only milliseconds, so its time is the median of so many turns."""


def measure(
    maps: Path, count: int, sides=COMPILED_SIDES + PYTHON_SIDES
) -> dict[str, dict[str, float]]:
    """For each map and side, the geometric mean of its seconds. Sides take turns on each row."""
    assert not os.environ.get("ASTAR_LAB_PURE")
    means = {}
    for name in MAPS:
        grid = opening.from_file(maps / f"{name}.map").ground
        solvers = {side.__name__: side(grid) for side in sides}
        times: dict[str, list[float]] = {side: [] for side in solvers}
        for row in longest(maps, name, count):
            answers = set()
            taken: dict[str, list[float]] = {side: [] for side in solvers}
            again = [side for side in COMPILED_SIDES if side in sides] * (ROUNDS - 1)
            for side in (each.__name__ for each in (*sides, *again)):
                getattr(solvers[side], "reset", int)()
                began = time.perf_counter()
                answers.add(solvers[side](row.start, row.goal))
                taken[side].append(time.perf_counter() - began)
            for side, seconds in taken.items():
                times[side].append(median(seconds))
            assert len(answers) == 1, f"{name}, line {row.line}: the sides disagree: {answers}"
        means[name] = {side: geometric_mean(seconds) for side, seconds in times.items()}
    return means
