"""The cells that a line or a rectangle covers, and laying walls or ground on them."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.search.cost import Flags
from core.spaces.grid import edits, kernel
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import WALL, Cell, Grid

Area = tuple[int, int, int, int]
"""An area is left, top, right and bottom, the last two exclusive. It may reach off the grid."""


class Symmetry(NamedTuple):
    across: bool = False
    """If this is set, left and right mirror each other."""
    down: bool = False


def line(begin: Cell, end: Cell, brush: int) -> list[Area]:
    return [edits.footprint(cell, brush) for cell in edits.line(begin, end)]


def between(one: Cell, other: Cell) -> Area:
    (left, right), (top, bottom) = (sorted(pair) for pair in zip(one, other, strict=True))
    return left, top, right + 1, bottom + 1


def rectangle(begin: Cell, end: Cell, brush: int) -> list[Area]:
    return [between(begin, end)]


def outline(begin: Cell, end: Cell, brush: int) -> list[Area]:
    """Return the four sides of a rectangle. A wide brush thickens them inwards."""
    left, top, right, bottom = between(begin, end)
    across, down = min(brush, right - left), min(brush, bottom - top)
    return [
        (left, top, right, top + down),
        (left, bottom - down, right, bottom),
        (left, top, left + across, bottom),
        (right - across, top, right, bottom),
    ]


def filled(grid: Grid, seeds: Iterable[Cell]) -> Flags:
    """Return the cells that a flood fill reaches from the seeds."""
    found = np.zeros(grid.cells.shape, bool)
    for x, y in seeds:
        if not found[y, x]:
            found |= kernel.joined(grid.cells == grid[x, y], (x, y))
    return found


def mirrored(areas: list[Area], grid: Grid, symmetry: Symmetry) -> list[Area]:
    """Return some areas with their reflections in the middle of the grid."""
    if symmetry.across:
        areas = areas + [(grid.width - c, b, grid.width - a, d) for a, b, c, d in areas]
    if symmetry.down:
        areas = areas + [(a, grid.height - d, c, grid.height - b) for a, b, c, d in areas]
    return areas


def slices(area: Area) -> tuple[slice, slice]:
    left, top, right, bottom = (max(edge, 0) for edge in area)
    return slice(top, bottom), slice(left, right)


def laid(
    layout: GridLayout, parts: Iterable[Area | Flags], value: int, spare_walls: bool = False
) -> GridLayout:
    """Set areas or masks to a wall or a terrain. A wall is never put under a flag."""
    cells = layout.grid.cells.copy()
    for part in parts:
        if isinstance(part, tuple):
            cells[slices(part)] = value
        else:
            cells ^= (cells ^ value) * part  # Many times quicker than indexing by a mask.
    if spare_walls:
        cells *= layout.grid.cells != WALL
    for x, y in layout.flags:
        cells[y, x] = cells[y, x] or layout.grid[x, y]
    grid = Grid(cells)
    return layout if grid == layout.grid else replace(layout, grid=grid)
