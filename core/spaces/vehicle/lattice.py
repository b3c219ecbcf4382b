"""A state lattice: the same few steps from every cell, which differ only by heading."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from math import hypot, inf, pi, sqrt
from typing import NamedTuple

import numpy as np

from core.layout import Layout
from core.search.cost import Numbers
from core.search.problem import Listable
from core.spaces.grid.cost import UNIT
from core.spaces.vehicle.body import Body, Span, Walls, swept
from core.spaces.vehicle.controls import ControlSet, Move
from core.spaces.vehicle.curves import Poses

QUARTER_SPIN = 4
"""A quarter turn on the spot costs as much as this many cells."""


class Step(NamedTuple):
    begin: int
    dy: int
    dx: int
    end: int
    """`begin` and `end` number headings. Steps sort by where they lead, and then by cost."""
    cost: int
    spans: Sequence[Span] = ()
    """These cells, counted from the one that it begins at, must have no wall."""
    move: int = 0
    is_backward: bool = False

    def turned_round(self) -> "Step":
        """Return the step over the same ground from its end to its beginning."""
        begin, dy, dx, end, cost, spans, move, is_backward = self
        moved = [(row - dy, left - dx, right - dx) for row, left, right in spans]
        return Step(end, -dy, -dx, begin, cost, moved, move, not is_backward)


class Lattice:
    def __init__(self, steps: Iterable[Step], headings: int, moves: Sequence[Move] = ()) -> None:
        """With several headings there is a slot for no heading too, which has every step."""
        self.steps, self.headings, self.moves = sorted(steps), headings, moves
        self.slots = headings + (headings > 1)
        self.from_slot = [[it for it in self.steps if it.begin == n] for n in range(headings)]
        self.from_slot += [sorted(self.steps, key=lambda it: it[1:])] * (headings > 1)

    def reversed(self, sweeps: bool = True) -> "Lattice":
        """Return the lattice for searching from the goal. Without `sweeps` it ignores walls."""
        steps = (each if sweeps else each._replace(spans=()) for each in self.steps)
        return Lattice(map(Step.turned_round, steps), self.headings)

    def poses(self, step: Step) -> Poses:
        """Return the poses of a step, from the origin."""
        poses = self.moves[step.move].poses
        return np.asarray(poses[::-1] + (step.dx, step.dy, 0)) if step.is_backward else poses

    @cached_property
    def per_cell(self) -> float:
        """No step costs less than this for each cell of the straight line between its ends."""
        rates = (it.cost / hypot(it.dx, it.dy) for it in self.steps if it.dx or it.dy)
        return min(rates, default=UNIT) * (1 - 1e-12)

    @cached_property
    def tables(self) -> tuple[Numbers, Numbers, Numbers]:
        """These are the steps as a kernel reads them: each slot's first, the steps, and spans."""
        rows, spans = list[list[int]](), [(0, 0, 0)]
        for step in (step for steps in self.from_slot for step in steps):
            own = np.array([*step.spans, (step.dy, step.dx, step.dx)])
            (top, left, _), (bottom, _, right) = own.min(axis=0), own.max(axis=0)
            first = len(spans)
            spans += own.tolist() if step.spans else []
            rows.append([*step[1:5], left, top, right, bottom, first, len(spans)])
        firsts = np.cumsum([0, *map(len, self.from_slot)])
        return firsts.astype(np.int64), np.array(rows, np.int64), np.array(spans, np.int64)


@lru_cache(maxsize=8)
def lattice_for(controls: ControlSet, body: Body, reverse: float) -> Lattice:
    steps = []
    for number, move in enumerate(controls.moves):
        spin = abs(move.poses[-1, 2] - move.poses[0, 2]) / (pi / 2) * QUARTER_SPIN
        (dx, dy), cost = move.shift, round((move.length or spin) * UNIT)
        step = Step(move.begin, dy, dx, move.end, cost, swept(move.poses, body), number)
        steps.append(step)
        if move.length and reverse != inf:
            steps.append(step.turned_round()._replace(cost=round(cost * reverse)))
    return Lattice(steps, len(controls.headings), controls.moves)


class Estimate(NamedTuple):
    """The parts of a heuristic. Each is a lower bound, and h is the highest of them."""

    goal: tuple[int, int] = (0, 0)
    per_cell: float = 0
    """This is what a cell of the straight line to the goal costs."""
    by_cell: Numbers | None = None
    near_goal: Numbers | None = None
    """This has a cost for each row, column and heading of a square with the goal in its middle."""


class LatticeProblem(Listable):
    layout: Layout
    work = 0
    """This many expansions went into the tables of its heuristic."""

    def __init__(
        self, lattice: Lattice, walls: Walls, start: int, goals: Sequence[int], h: Estimate
    ) -> None:
        self.lattice, self.walls, self.start, self.h = lattice, walls, start, h
        self.goal, self.other_goals = goals[0], frozenset(goals[1:])
        self.size = walls.width * walls.height * lattice.slots

    def options(self, node: int) -> Iterator[tuple[Step, int | None]]:
        """Yield each step from a node, with the node that it leads to, or None if it is blocked."""
        for step, there in self._ends(node):
            yield step, there if self._is_free(node, step) else None

    def _ends(self, node: int) -> Iterator[tuple[Step, int]]:
        cell, slot = divmod(node, slots := self.lattice.slots)
        for step in self.lattice.from_slot[slot]:
            yield step, (cell + step.dy * self.walls.width + step.dx) * slots + step.end

    def _is_free(self, node: int, step: Step) -> bool:
        (y, x), clear = divmod(node // self.lattice.slots, self.walls.width), self.walls.are_absent
        return clear(x + step.dx, y + step.dy, x + step.dx, y + step.dy) and all(
            clear(x + left, y + row, x + right, y + row) for row, left, right in step.spans
        )

    def step_between(self, here: int, there: int) -> Step:
        """Return the cheapest step from a node to one of its neighbours."""
        ends = self._ends(here)
        return next(step for step, end in ends if end == there and self._is_free(here, step))

    def neighbours(self, node: int) -> Iterable[tuple[int, int]]:
        cheapest: dict[int, int] = {}
        for step, there in self.options(node):
            if there is not None:
                cheapest.setdefault(there, step.cost)
        return cheapest.items()

    def estimate(self, node: int) -> int:
        cell, slot = divmod(node, self.lattice.slots)
        (goal_x, goal_y), per_cell, by_cell, near_goal = self.h
        dx, dy = cell % self.walls.width - goal_x, cell // self.walls.width - goal_y
        h = int(sqrt(dx * dx + dy * dy) * per_cell)
        if by_cell is not None:
            h = max(h, by_cell.item(cell))
        if near_goal is not None and max(abs(dx), abs(dy)) <= (reach := len(near_goal) // 2):
            h = max(h, near_goal.item(dy + reach, dx + reach, slot))
        return h
