"""A grid, seen as a graph."""

from collections.abc import Iterator
from functools import cached_property, partial, reduce

import numpy as np

from core.derived import Latest
from core.jobs import Job
from core.search.cost import INFINITE, Numbers
from core.search.problem import Changeable, LowerBound
from core.spaces import formula
from core.spaces.grid.cost import UNIT
from core.spaces.grid.edits import paint
from core.spaces.grid.heuristics import HEURISTICS
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.margin import grown
from core.spaces.grid.model import PLAIN, Grid
from core.spaces.grid.movement import DIRECTIONS, KING_LENGTHS, LENGTHS, exits, steps_by_exits

CELLS_A_SLICE = 1 << 14


class GridProblem(Changeable):
    """A grid as a search sees it. If it is `backward`, it runs from the goal to the start.

    `lower_bound` comes from landmarks, and raises the usual estimate wherever it knows better.
    """

    def __init__(
        self, layout: GridLayout, backward: bool = False, lower_bound: LowerBound | None = None
    ):
        grid, settings = layout.passable, layout.settings
        source, target = (layout.goal, layout.start) if backward else (layout.start, layout.goal)
        self.layout = layout
        self.backward = backward
        self.size = grid.size
        self.start = grid.node(source)
        self.goal = grid.node(target)
        self.other_goals = frozenset(map(grid.node, layout.other_goals))
        self.other_cells = np.array(layout.other_goals, np.int32).reshape(-1)
        self.terrain = grid.cells.reshape(-1).data
        self.exits = exits(grid, settings.moves, settings.corners).data
        self.lengths = KING_LENGTHS if settings.king_moves else LENGTHS
        self._steps = steps_by_exits(grid.width, self.lengths)
        self._width = grid.width
        self._targets = [(grid.node(cell), *cell) for cell in (target, *layout.other_goals)]
        self._lower_bound = lower_bound
        chosen = HEURISTICS.get(settings.heuristic_used)
        distance = (chosen and chosen.distance) or HEURISTICS[settings.usual_heuristic].distance
        assert distance is not None
        self._distance = distance

    def neighbours(self, node: int) -> list[tuple[int, int]]:
        terrain, backward, found = self.terrain, self.backward, []
        for step, length in self._steps[self.exits[node]]:
            there = node + step
            # Backward, the step is really taken the other way, so it is `node` that is entered.
            found.append((there, length * terrain[node if backward else there]))
        return found

    def estimate(self, node: int) -> int:
        """Return the least of the estimates to each goal."""
        (y, x), bound, least = divmod(node, self._width), self._lower_bound, INFINITE
        for goal, goal_x, goal_y in self._targets:
            h = self._distance(abs(x - goal_x), abs(y - goal_y))
            if bound is not None:
                h = max(h, bound(goal, node) if self.backward else bound(node, goal))
            least = h if h < least else least
        return least

    def is_goal(self, node: int) -> bool:
        return node == self.goal or node in self.other_goals

    def steps(self, nodes: Numbers) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
        allowed, terrain = np.asarray(self.exits)[nodes], np.asarray(self.terrain)
        for bit, (dx, dy) in enumerate(DIRECTIONS):
            here = nodes[np.flatnonzero(allowed >> bit & 1)]
            there = here + dy * self._width + dx
            length = np.int64(self.lengths[bit])
            yield here, there, terrain[here if self.backward else there] * length

    def _like(self, layout: GridLayout, backward: bool) -> "GridProblem":
        return GridProblem(layout, backward, self._lower_bound)

    def reversed(self) -> "GridProblem":
        return self._like(self.layout, not self.backward)

    def after(self, ground: Grid, start: int) -> "GridProblem":
        return self._like(self.layout.on(ground, start=ground.cell(start)), self.backward)

    def touched(self, ground: Grid) -> Iterator[int]:
        """Return the cells that have changed, and those beside them."""
        old, ground = self.layout.passable, grown(ground, self.layout.settings.radius)
        rows = ground.rows_unlike(old, 1)
        first = rows.start * ground.width
        near = np.pad(old.cells[rows] != ground.cells[rows], 1)
        near = near[:-2] | near[1:-1] | near[2:]
        return map(int, first + np.flatnonzero(near[:, :-2] | near[:, 1:-1] | near[:, 2:]))

    def sparing(self, ground: Grid, node: int) -> Grid:
        if ground.is_open(cell := ground.cell(node)):
            return ground
        return paint(self.layout.on(ground, start=self.layout.goal), [cell], PLAIN).grid


_ESTIMATES = Latest[Numbers]()


class TableProblem(GridProblem):
    """A grid with an unproven heuristic, which is worked out for every cell before the search."""

    def __init__(self, layout: GridLayout, backward: bool, to_goal: Numbers) -> None:
        super().__init__(layout, backward)
        self._to_goal = to_goal

    @classmethod
    def prepared(cls, layout: GridLayout) -> Job["TableProblem"]:
        grid, heuristic = layout.grid, layout.settings.formula or HEURISTICS[layout.heuristic_used]
        key = heuristic, layout.trip
        if (to_goal := _ESTIMATES.get(grid, key)) is None:
            to_goal = np.empty(grid.size, np.int64)
            at_once = CELLS_A_SLICE // len(layout.goals)
            for begin in range(0, grid.size, at_once):
                nodes = np.arange(begin, min(begin + at_once, grid.size))
                to_goal[nodes] = _estimates(layout, nodes)
                yield None
            _ESTIMATES.put(grid, to_goal, key)
        return cls(layout, False, to_goal)

    @cached_property
    def table(self) -> memoryview:
        """This is each cell's h. Backward, it is how far h falls from the start to that cell."""
        if not self.backward:
            return self._to_goal.data
        falls: Numbers = np.maximum(self._to_goal[self.goal] - self._to_goal, 0)
        return falls.data

    def estimate(self, node: int) -> int:
        return self.table[node]

    def estimates(self, nodes: Numbers) -> Numbers:
        return np.asarray(self.table)[nodes]

    def _like(self, layout: GridLayout, backward: bool) -> "TableProblem":
        return TableProblem(layout, backward, self._to_goal)


def _estimates(layout: GridLayout, nodes: Numbers) -> Numbers:
    """Return h for some nodes. A wall may have any value, since no search asks about it."""
    if not layout.settings.formula:
        return GridProblem(layout).estimates(nodes)
    y, x = np.divmod(nodes, layout.grid.width)
    typed = partial(formula.parse(layout.settings.formula).at, x * 1.0, y * 1.0, layout.start)
    values = reduce(np.minimum, map(typed, layout.goals))
    walls = layout.grid.cells.reshape(-1)[nodes] == 0
    values[walls & ~((values >= 0) & (values <= formula.LARGEST))] = 0
    return formula.costs(values, UNIT, lambda index: layout.name_of(int(nodes[index])))
