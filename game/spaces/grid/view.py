"""How a grid is fitted into a rectangle of the screen. Everything here is in whole pixels."""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, floor

import numpy as np
import pygame

from core.spaces.grid.model import Cell, Grid
from game.spaces.camera import Framing, View
from game.widgets.box import Box, Point

WHOLE_FROM = 6
"""From this size a cell is a whole number of pixels, so that every cell is as large as the next."""
FEWEST_CELLS = 4


@dataclass(frozen=True)
class GridView(View):
    """The scale is the side of a cell, and the grid's first cell begins at `left` and `top`."""

    grid: Grid
    left: int
    top: int

    @property
    def rect(self) -> pygame.Rect:
        return pygame.Rect(self.box)

    def cell_at(self, pixel: Point) -> Cell:
        """Return the cell at a pixel, even if that is off the grid."""
        return floor((pixel[0] - self.left) / self.scale), floor((pixel[1] - self.top) / self.scale)

    def top_left(self, cell: Cell) -> tuple[int, int]:
        return round(self.left + cell[0] * self.scale), round(self.top + cell[1] * self.scale)

    def centre(self, cell: Cell) -> Point:
        return self.left + (cell[0] + 0.5) * self.scale, self.top + (cell[1] + 0.5) * self.scale

    def area(self, left: int, top: int, right: int, bottom: int) -> pygame.Rect:
        (x, y), (far_x, far_y) = self.top_left((left, top)), self.top_left((right, bottom))
        return pygame.Rect(x, y, max(far_x - x, 1), max(far_y - y, 1))

    @cached_property
    def span(self) -> tuple[int, int, int, int]:
        """The visible cells run from a left and a top to just before a right and a bottom."""
        left, top = self.cell_at(self.box[:2])
        right = min(ceil((self.box.right - self.left) / self.scale), self.grid.width)
        bottom = min(ceil((self.box.bottom - self.top) / self.scale), self.grid.height)
        return max(left, 0), max(top, 0), right, bottom


def framing(rect: pygame.Rect, grid: Grid) -> Framing[GridView]:
    def snapped(box: Box, size: float, middle: Point) -> GridView:
        size = min(size, max(largest, 1))
        size = floor(size) if size >= WHOLE_FROM else size
        left = _edge(rect.left, rect.w, grid.width * size, middle[0] / grid.width)
        top = _edge(rect.top, rect.h, grid.height * size, middle[1] / grid.height)
        return GridView(box, size, ((box.cx - left) / size, (box.cy - top) / size), grid, left, top)

    largest, middle = min(rect.size) / FEWEST_CELLS, np.divide((grid.width, grid.height), 2)
    fitted = min(max(rect.w - 1, 1) / grid.width, max(rect.h - 1, 1) / grid.height)
    most = largest / max(min(rect.w / grid.width, rect.h / grid.height), 1e-9)
    return Framing(snapped, Box(*rect), fitted, middle, (1, most))


def _edge(begin: int, room: int, length: float, middle: float) -> int:
    """Return where the grid begins on one axis: centred if it fits, and otherwise with no gap."""
    if length <= room:
        return begin + int((room - length) / 2)
    return begin + round(min(max(room / 2 - middle * length, room - length - 1), 0))
