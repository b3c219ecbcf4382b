"""Layouts made from a seed. Each has a path, and the same options always give the same one."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.errors import LabError, quoted
from core.search.cost import Bytes, number
from core.spaces.dice import Dice
from core.spaces.grid import regions
from core.spaces.grid.generators import kinds
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import PLAIN, Cell, Grid, check_size

USUAL_SIZE = (30, 18)


class Recipe(NamedTuple):
    make: Callable[[Dice, int, int, float], Bytes]
    default_density: float
    density_label: str
    about: str


GENERATORS = {
    "scatter": Recipe(kinds.scatter, 0.25, "Wall density", "Walls scattered at random"),
    "maze": Recipe(kinds.maze, 1.0, "Walls kept", "Winding corridors"),
    "rooms": Recipe(kinds.rooms, 0.7, "Room density", "Rooms joined by doors"),
    "caves": Recipe(kinds.caves, 0.45, "Rock", "Smooth, branching caverns"),
    "hills": Recipe(kinds.hills, 0.6, "High ground", "Terrain that costs more to cross"),
}


def generate(
    kind: str, size: tuple[int, int] = USUAL_SIZE, seed: int = 1, density: float | None = None
) -> GridLayout:
    """Make a layout with the start at the bottom left and the goal at the top right."""
    if kind not in GENERATORS:
        raise LabError(f"there is no generator {quoted(kind)}; choose {', '.join(GENERATORS)}")
    width, height = size
    check_size(width, height)
    density = GENERATORS[kind].default_density if density is None else density
    if not 0 <= density <= 1:
        raise LabError(f"the density must be from 0 to 1, not {density}")
    dice = Dice(seed)
    cells = GENERATORS[kind].make(dice, width, height, density)
    start, goal = (0, height - 1), (width - 1, 0)
    if kind in ("maze", "caves") and cells.any():
        low, high, _, _ = regions.extremes(regions.largest(cells))
        start, goal = (low, high) if low != high else (start, goal)
    _join(cells, start, goal, dice)
    note = f"Made by {kind} at {width}x{height}, seed {seed}, density {number(density, 6)}."
    return GridLayout(Grid(cells), start, goal, name=f"{kind.capitalize()} {seed}", note=note)


def _join(cells: Bytes, start: Cell, goal: Cell, dice: Dice) -> None:
    """If no route joins the flags, dig a staircase between their regions."""
    for x, y in (start, goal):
        cells[y, x] = max(cells[y, x], PLAIN)
    labels = regions.label(cells)
    start_region, goal_region = labels[start[1], start[0]], labels[goal[1], goal[0]]
    if start_region == goal_region:
        return
    across, up = goal[0] - start[0], start[1] - goal[1]
    goes_right = np.argsort(dice.rolls(across + up), kind="stable") < across
    xs = np.concatenate(([0], np.cumsum(goes_right))) + start[0]
    ys = start[1] - np.concatenate(([0], np.cumsum(~goes_right)))
    end = int(np.flatnonzero(labels[ys, xs] == goal_region)[0])
    begin = int(np.flatnonzero(labels[ys[:end], xs[:end]] == start_region)[-1])
    dig = ys[begin:end], xs[begin:end]
    cells[dig] = np.maximum(cells[dig], PLAIN)
