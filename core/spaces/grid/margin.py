"""Growing the walls by a robot's radius, so that the robot can be searched for as a point."""

from math import ceil, sqrt

import numpy as np

from core.derived import Latest
from core.spaces.grid.model import WALL, Grid

LARGEST_RADIUS = 200
_GROWN = Latest[Grid]()


def grown(grid: Grid, radius: float) -> Grid:
    """Return the grid with a wall on each cell whose middle is too near a wall or the border."""
    if radius <= 0.5:  # No wall's square comes nearer than that to another cell's middle.
        return grid
    return _GROWN.get(grid, radius) or _GROWN.put(grid, within(grid, radius), radius)


def within(grid: Grid, radius: float) -> Grid:
    """Work out what `grown` returns, a row of the robot's disc at a time."""
    reach = ceil(radius)
    walls = np.pad(grid.cells == WALL, ((reach, reach), (1, 1)), constant_values=True)
    columns = np.arange(grid.width + 2, dtype=np.int16)
    left = np.maximum.accumulate(np.where(walls, columns, 0), axis=1)
    right = np.minimum.accumulate(np.where(walls, columns, columns[-1])[:, ::-1], axis=1)[:, ::-1]
    along_row = np.minimum(columns - left, right - columns)[:, 1:-1]
    clear = np.ones(grid.cells.shape, bool)
    for down in range(-reach, reach + 1):
        if (spare := radius**2 - max(abs(down) - 0.5, 0) ** 2) > 1e-9:
            nearest = ceil(sqrt(spare) + 0.5 - 1e-9)  # A wall in that row must be so many away.
            clear &= along_row[reach + down :][: grid.height] >= nearest
    return Grid(grid.cells * clear)
