"""A D* Lite robot that walks a step at a time, while walls are dropped in its way."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.errors import LabError
from core.jobs import finish
from core.play import scoring
from core.play.level import Level
from core.search.events import EXPAND, Kind, Report
from core.search.replanning import Planner
from core.search.rules import Rules
from core.spaces.grid.model import Cell
from core.spaces.grid.problem import GridProblem


class Drop(NamedTuple):
    steps: int
    cell: Cell


class Chase:
    def __init__(self, level: Level, drops: Iterable[Drop] = ()) -> None:
        """Start a chase, and play it up to just after the last of these drops."""
        self.level, self.layout = level, level.layout
        self.walked = [level.layout.start]
        self.drops: list[Drop] = []
        self.plan: list[Cell] = []
        """The plan lists the cells from the robot to the goal."""
        self.rethought: list[Cell] = []
        """These cells were taken from the open set to make the latest plan."""
        self.thoughts: list[tuple[list[Cell], list[Cell]]] = []
        """This holds the cells that were taken, and the plan, for each plan so far."""
        self._planner = Planner(GridProblem(level.layout), Rules())
        scoring.shortest(level.layout)
        self._think(self._planner.begin())
        for steps, cell in sorted(drops, key=lambda drop: drop.steps):
            while self.steps < steps and not self.arrived:
                self.step()
            self.drop(cell)

    @property
    def robot(self) -> Cell:
        return self.walked[-1]

    @property
    def steps(self) -> int:
        return len(self.walked) - 1

    @property
    def arrived(self) -> bool:
        return self.robot == self.layout.goal

    @property
    def score(self) -> int:
        """The score is the number of steps that the robot will take if no more walls come."""
        return self.steps + len(self.plan) - 1

    @property
    def walls(self) -> list[Cell]:
        return [drop.cell for drop in self.drops]

    def step(self) -> None:
        if not self.arrived:
            self.plan = self.plan[1:]
            self.walked.append(self.plan[0])

    def check(self, cell: Cell) -> None:
        """Raise a `LabError` that says why no wall can be dropped on this cell now, if so."""
        walls = [*self.walls, cell]
        scoring.check_walls(self.level, walls)
        if self.arrived:
            raise LabError(f"the robot has already arrived, after {self.steps} steps")
        if cell == self.robot:
            raise LabError(f"the robot is standing on {self.layout.label(cell)}")
        scoring.shortest(scoring.walled(self.level, walls).but(start=self.robot))

    def drop(self, cell: Cell) -> None:
        self.check(cell)
        self.drops.append(Drop(self.steps, cell))
        self.layout = scoring.walled(self.level, self.walls)
        grid = self.layout.grid
        self._think(self._planner.repair(grid, grid.node(self.robot)))

    def _think(self, search: Iterator[Report]) -> None:
        cell, taken = self.layout.grid.cell, (EXPAND, Kind.RAISE)
        self.rethought = [cell(event.node) for event in search if event and event.kind in taken]
        self.plan = [cell(node) for node in finish(self._planner.plan())]
        self.thoughts.append((self.rethought, self.plan))
