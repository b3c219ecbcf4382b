"""Small grids, for counterexamples."""

from collections.abc import Iterator

import numpy as np

from core.spaces.dice import Dice
from core.spaces.grid.layout import GridLayout, GridSettings
from core.spaces.grid.model import PLAIN, Grid


def random_layout(seed: int, settings: GridSettings) -> GridLayout:
    """Make a small grid. Later seeds give larger ones, and the latest add terrain."""
    dice = Dice(seed)
    width, height = 5 + min(seed // 40, 31), 4 + min(seed // 150, 6)
    cells = (dice.rolls(height, width) % 100 >= 22).astype(np.uint8)
    if seed > 300 and seed % 2:
        cells += cells * (dice.rolls(height, width) % 5 == 0)
    start, goal = ((x, dice.between(0, height - 1)) for x in (0, width - 1))
    for x, y in (start, goal):
        cells[y, x] = PLAIN
    return GridLayout(Grid(cells), start, goal, settings)


def simpler(layout: GridLayout) -> Iterator[GridLayout]:
    """Yield the layout less one row or column, or with one cell made plain."""
    cells = layout.grid.cells
    for axis in (0, 1):
        for line in range(cells.shape[axis]):
            flags = [list(layout.start), list(layout.goal)]
            if all(flag[1 - axis] != line for flag in flags):
                for flag in flags:
                    flag[1 - axis] -= flag[1 - axis] > line
                start, goal = ((x, y) for x, y in flags)
                yield layout.on(Grid(np.delete(cells, line, axis)), start=start, goal=goal)
    for y, x in np.argwhere(cells != PLAIN).tolist():
        plainer = cells.copy()
        plainer[y, x] = PLAIN
        yield layout.on(Grid(plainer))
