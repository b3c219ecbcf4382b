"""A grid with its flags, and how to search it."""

from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any, Self

from core.errors import LabError
from core.layout import FORMULA, Layout, Settings
from core.spaces.grid.cost import UNIT
from core.spaces.grid.model import PLAIN, WALL, Cell, Grid

MOVES = (4, 8)
CORNERS = ("never", "one", "always")
DIAGONALS = ("sqrt2", "1")


@dataclass(frozen=True)
class _Movement:
    moves: int = 4
    corners: str = "never"
    diagonal: str = "sqrt2"


@dataclass(frozen=True)
class GridSettings(Settings, _Movement):
    """Every space's settings, after a grid's moves, its corner rule and a diagonal's length."""

    @property
    def king_moves(self) -> bool:
        """This is true if there are diagonal steps, and they cost the same as straight ones."""
        return self.moves == 8 and self.diagonal == "1"

    @property
    def usual_heuristic(self) -> str:
        return "manhattan" if self.moves == 4 else "chebyshev" if self.king_moves else "octile"

    @property
    def heuristic_used(self) -> str:
        return FORMULA if self.formula else self.heuristic or self.usual_heuristic


@dataclass(frozen=True)
class GridLayout(Layout):
    """A grid with a start and one or more goals, all of which must be on open cells."""

    space = "grid"
    noun = "cell"
    name_order = "the first in reading order"
    unit = UNIT

    grid: Grid
    start: Cell
    goal: Cell
    settings: GridSettings = field(default_factory=GridSettings)
    name: str = ""
    note: str = ""
    extras: tuple[tuple[str, str], ...] = ()
    other_goals: tuple[Cell, ...] = ()
    visit: str = "any"

    def __post_init__(self) -> None:
        check_flag(self.grid, "start", self.start)
        for goal in self.goals:
            check_flag(self.grid, "goal", goal)

    @property
    def ground(self) -> Grid:
        return self.grid

    def on(self, ground: Grid, **changes: Any) -> Self:
        return self.but(grid=ground, **changes)

    @property
    def usual_heuristic(self) -> str:
        return self.settings.usual_heuristic

    @property
    def steps_are_equal(self) -> bool:
        return (self.settings.moves == 4 or self.settings.king_moves) and self.grid.is_level

    def label(self, place: Cell) -> str:
        return "{},{}".format(*place)

    def goal_name(self, goal: Cell) -> str:
        """Goals that must all be visited are lettered in reading order."""
        index = self.goals.index(goal)
        return ascii_uppercase[index] if self.visits_all and index < 26 else self.label(goal)

    def described(self, place: Cell) -> str:
        terrain = self.grid[place]
        ground = " · wall" if terrain == WALL else f" · costs {terrain}" if terrain > PLAIN else ""
        return self.label(place) + ground

    def by_name(self, first: int, second: int) -> tuple[str, str]:
        level = first // self.grid.width == second // self.grid.width
        return ("y", "smaller x") if level else ("", "smaller y")


def check_flag(grid: Grid, flag: str, cell: Cell) -> None:
    x, y = cell
    if cell not in grid:
        raise LabError(
            f"the {flag} {x},{y} is off the grid, "
            f"which runs from 0,0 to {grid.width - 1},{grid.height - 1}"
        )
    if not grid.is_open(cell):
        raise LabError(f"the {flag} {x},{y} is on a wall")
