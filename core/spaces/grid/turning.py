"""A grid on which turning has a cost, so that a state is a cell and a heading."""

from collections.abc import Iterator

import numpy as np

from core.jobs import Job
from core.layout import Layout
from core.search.cost import INFINITE, Numbers
from core.search.numbering import NO_GOAL
from core.search.problem import Problem
from core.spaces.flood import flood
from core.spaces.grid.cost import UNIT
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.movement import DIRECTIONS
from core.spaces.grid.problem import GridProblem
from core.spaces.methods import Recorder

EIGHTHS = (3, 2, 1, 4, 0, 5, 6, 7)
"""These are the headings of `DIRECTIONS`, in eighths of a turn."""
DEAREST_TURN = 1000


def objection(layout: GridLayout) -> str | None:
    """Explain why a robot of this size, or with these headings, cannot make its trip."""
    own, between = layout.settings, 360 // layout.settings.moves
    for index, cell in enumerate(layout.flags):
        flag, heading = ("goal", own.goal_heading) if index else ("start", own.start_heading)
        if not layout.passable.is_open(cell):
            near = f"too near a wall or the border for a radius of {own.radius:g}"
            return f"The {flag}, {layout.label(cell)}, is {near}."
        if own.turn_cost and heading and heading % between:
            only = f"with {own.moves}-way moves a heading is a multiple of {between}°"
            return f"The {flag} faces {heading:g}°, but {only}."
    if own.turn_cost and layout.visits_all:
        return "A path that visits all goals cannot have a cost for turning."
    return None


class Turning(Problem):
    """Each step first turns the robot its way. A step into a goal also turns it as the goal asks.

    The heading `any` stands for a flag that has none, and turns from it or to it are free.
    """

    def __init__(self, cells: GridProblem) -> None:
        own, width = cells.layout.settings, cells.layout.grid.width
        self.cells, self.any, self.slots = cells, own.moves, own.moves + 1
        self.size = cells.size * self.slots
        first, self.last = (
            self.any if heading is None else round(heading * own.moves / 360)
            for heading in (own.start_heading, own.goal_heading)
        )
        self.start = cells.start * self.slots + first
        self.goal, self.other_goals = cells.goal, cells.other_goals
        apart = np.abs(np.subtract.outer(*[np.arange(own.moves)] * 2))
        eighths = np.minimum(apart, own.moves - apart) * (8 // own.moves)
        self.turns = np.pad(eighths * round(own.turn_cost * UNIT / 2), (0, 1)).astype(np.int64)
        """This is the cost of turning from each heading to each other."""
        self.ways = [
            (dy * width + dx, eighth * own.moves // 8, length)
            for (dx, dy), eighth, length in zip(DIRECTIONS, EIGHTHS, cells.lengths, strict=True)
        ]
        """Each direction has its change of cell, its heading and its length."""

    def base(self, node: int) -> int:
        return node // self.slots

    def is_goal(self, node: int) -> bool:
        cell, heading = divmod(node, self.slots)
        return self.cells.is_goal(cell) and not self.turns[heading, self.last]

    def estimate(self, node: int) -> int:
        return self.cells.estimate(node // self.slots)

    def neighbours(self, node: int) -> Iterator[tuple[int, int]]:
        (cell, facing), cells, turn = divmod(node, self.slots), self.cells, self.turns.item
        if self.last != self.any and cells.is_goal(cell):  # The start faces the wrong way.
            yield cell * self.slots + self.last, turn(facing, self.last)
        for bit, (offset, heading, length) in enumerate(self.ways):
            if cells.exits[cell] >> bit & 1:
                there = cell + offset
                cost = (
                    turn(facing, heading)
                    + length * cells.terrain[cell if cells.backward else there]
                )
                if self.last != self.any and cells.is_goal(there):
                    cost, heading = cost + turn(heading, self.last), self.last
                yield there * self.slots + heading, cost


def states(layout: Layout, problem: GridProblem) -> Problem:
    return Turning(problem) if layout.states_per_node > 1 else problem


def true_costs(layout: GridLayout, record: Recorder) -> Job[Numbers]:
    """Return each cell's cost to a goal from its best heading, by searching back from the goals."""
    heading, least = layout.settings.goal_heading, np.full(layout.grid.size, INFINITE)
    about = heading if heading is None else (heading + 180) % 360
    blind = layout.but(settings=layout.settings.plain().estimating("none"))
    for goal in layout.goals:
        back = blind.with_goals([goal], start=goal)
        cells = GridProblem(back.searched_with(start_heading=about, goal_heading=None), True)
        cells.goal = NO_GOAL
        costs = yield from flood(problem := Turning(cells), problem.size, record)
        np.minimum(least, costs.reshape(-1, problem.slots).min(axis=1), out=least)
    return least
