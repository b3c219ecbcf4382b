"""Changes to a layout. Each gives a new layout; an edit that changes nothing gives the same one."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from core.search.cost import Bytes, Numbers
from core.spaces.grid import regions
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import MAX_SIDE, PLAIN, WALL, Cell, Grid, check_size

Anchor = tuple[float, float]
"""An anchor is the point that stays put, across and down: each is 0, 0.5 or 1."""
NEW = -1


def line(begin: Cell, end: Cell) -> list[Cell]:
    """Return every cell from one to another, each sharing a side with the last.

    A wall drawn this way has no gap that even a diagonal step could slip through.
    """
    (x, y), cells = begin, [begin]
    across, down = abs(end[0] - x), abs(end[1] - y)
    step_x, step_y = (1 if end[0] > x else -1), (1 if end[1] > y else -1)
    went_x = went_y = 0
    while (x, y) != end:
        if (2 * went_x + 1) * down < (2 * went_y + 1) * across:
            x, went_x = x + step_x, went_x + 1
        else:
            y, went_y = y + step_y, went_y + 1
        cells.append((x, y))
    return cells


def footprint(cell: Cell, brush: int) -> tuple[int, int, int, int]:
    """Return a brush's square as left, top, right and bottom, the last two exclusive."""
    left, top = cell[0] - (brush - 1) // 2, cell[1] - (brush - 1) // 2
    return max(left, 0), max(top, 0), max(left + brush, 0), max(top + brush, 0)


def paint(layout: GridLayout, cells: Iterable[Cell], value: int, brush: int = 1) -> GridLayout:
    """Set cells to a wall or a terrain. A wall is never put under a flag."""
    painted = layout.grid.cells.copy()
    for cell in cells:
        left, top, right, bottom = footprint(cell, brush)
        painted[top:bottom, left:right] = value
    if value == WALL:
        for x, y in layout.flags:
            painted[y, x] = layout.grid[x, y]
    return _with_cells(layout, painted)


def clear_walls(layout: GridLayout) -> GridLayout:
    return _with_cells(layout, np.maximum(layout.grid.cells, PLAIN))


def clear_terrain(layout: GridLayout) -> GridLayout:
    return _with_cells(layout, np.minimum(layout.grid.cells, PLAIN))


def with_radius(layout: GridLayout, radius: float) -> GridLayout:
    """Give the robot a radius, and move each flag out of the margin if there is room elsewhere."""
    layout = layout.searched_with(radius=radius)
    if not (room := layout.passable.cells != WALL).any():
        return layout
    start, *goals = (regions.nearest(room, cell) for cell in layout.flags)
    return layout.with_goals(goals, start=start)


def swap(layout: GridLayout) -> GridLayout:
    own = layout.settings
    swapped = layout.searched_with(start_heading=own.goal_heading, goal_heading=own.start_heading)
    return swapped.but(start=layout.goal, goal=layout.start)


def resize(layout: GridLayout, width: int, height: int, anchor: Anchor = (0, 0)) -> GridLayout:
    """Crop or extend on the sides away from the anchor. A border of walls moves with its side.

    A flag that is cut off moves inside, and makes no hole in a border.
    """
    check_size(width, height)
    old = layout.grid.cells
    left, right, top, bottom = map(_is_border, (old[:, 0], old[:, -1], old[0], old[-1]))
    columns = _old_indexes(layout.grid.width, width, anchor[0], left, right)
    rows = _old_indexes(layout.grid.height, height, anchor[1], top, bottom)
    cells = np.pad(old, (0, 1), constant_values=PLAIN)[rows][:, columns]
    for edge, (level, upright) in ((0, (top, left)), (-1, (bottom, right))):
        cells[edge, (columns == NEW) & level] = cells[(rows == NEW) & upright, edge] = WALL

    def moved(cell: Cell) -> Cell:
        x, y = (
            int(np.where(kept == NEW, 2 * MAX_SIDE, np.abs(kept - at)).argmin())
            for kept, at in zip((columns, rows), cell, strict=True)
        )
        if not (left or right or top or bottom):
            cells[y, x] = max(cells[y, x], PLAIN)
        elif not cells.any():
            cells[height // 2, width // 2] = PLAIN
        return (x, y) if cells[y, x] else regions.nearest(cells != WALL, (x, y))

    start, *goals = map(moved, layout.flags)
    landmarks = (
        moved(at) for at in layout.settings.landmarks if at[0] in columns and at[1] in rows
    )
    settings = replace(layout.settings, landmarks=tuple(landmarks))
    return layout.with_goals(goals, ground=Grid(cells), start=start, settings=settings)


def _is_border(side: Bytes) -> bool:
    """Return whether a side of the grid is a wall, perhaps with doors in it."""
    return bool(len(side) > 2 and side[0] == side[-1] == WALL and np.mean(side == WALL) > 0.65)


def _old_indexes(old: int, new: int, anchor: float, first: bool, last: bool) -> Numbers:
    """Return the old index of each row or column, or NEW. Borders stay outermost."""
    first, last = (border and min(old, new) > 2 for border in (first, last))
    inner = np.arange(first, new - last) - int((new - old) * anchor)
    inner[(inner < first) | (inner >= old - last)] = NEW
    return np.array([0] * first + inner.tolist() + [old - 1] * last)


def _with_cells(layout: GridLayout, cells: Bytes) -> GridLayout:
    grid = Grid(cells)
    return layout if grid == layout.grid else replace(layout, grid=grid)
