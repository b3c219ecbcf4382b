"""A grid with its flags, and how to search it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any, Self

from core.errors import LabError
from core.layout import FORMULA, Layout, Settings
from core.spaces.grid.cost import UNIT
from core.spaces.grid.margin import grown
from core.spaces.grid.model import PLAIN, WALL, Cell, Grid

MOVES = (4, 8)
CORNERS = ("never", "one", "always")
DIAGONALS = ("sqrt2", "1")
ARROWS = "→↗↑↖←↙↓↘"
"""These show the headings from 0 to 315 degrees."""


@dataclass(frozen=True)
class _Movement:
    moves: int = 4
    corners: str = "never"
    diagonal: str = "sqrt2"
    radius: float = 0.0
    turn_cost: float = 0.0
    start_heading: float | None = None
    goal_heading: float | None = None
    """A heading is in degrees, anticlockwise from the right. With None, any will do."""


@dataclass(frozen=True)
class GridSettings(Settings, _Movement):
    """Every space's settings, after those that say how a grid's robot moves."""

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

    def with_goals(self, goals: Iterable[Cell], **changes: Any) -> Self:
        """Return a copy with these goals. Only a single goal can have a heading."""
        made = super().with_goals(goals, **changes)
        return made.searched_with(goal_heading=None) if made.other_goals else made

    def on(self, ground: Grid, **changes: Any) -> Self:
        return self.but(grid=ground, **changes)

    @property
    def passable(self) -> Grid:
        """This is the grid with its walls grown by the radius."""
        return grown(self.grid, self.settings.radius)

    @property
    def states_per_node(self) -> int:
        """If turning costs, a cell has a state for each heading, and a last one for none."""
        return self.settings.moves + 1 if self.settings.turn_cost else 1

    def state_name(self, state: int) -> str:
        node, heading = divmod(state, self.states_per_node)
        arrows = ARROWS[:: len(ARROWS) // self.settings.moves]
        return f"{self.name_of(node)} {arrows[heading : heading + 1]}".rstrip()

    @property
    def usual_heuristic(self) -> str:
        return self.settings.usual_heuristic

    @property
    def steps_are_equal(self) -> bool:
        alike = self.settings.moves == 4 or self.settings.king_moves
        return alike and self.grid.is_level and not self.settings.turn_cost

    def label(self, place: Cell) -> str:
        return "{},{}".format(*place)

    def goal_name(self, goal: Cell) -> str:
        """Goals that must all be visited are lettered in reading order."""
        index = self.goals.index(goal)
        return ascii_uppercase[index] if self.visits_all and index < 26 else self.label(goal)

    def described(self, place: Cell) -> str:
        terrain = self.grid[place]
        ground = " · wall" if terrain == WALL else f" · costs {terrain}" if terrain > PLAIN else ""
        too_near = terrain != WALL and not self.passable.is_open(place)
        return self.label(place) + (" · too near a wall" if too_near else ground)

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
