"""Paths, flags and outlines: what stays visible however small the cells are."""

from math import ceil

import numpy as np
import pygame

from core.search.cost import Numbers
from core.spaces.grid.model import Cell
from game.spaces import signs
from game.spaces.grid.view import WHOLE_FROM, GridView
from game.theme import Colour
from game.widgets import icons
from game.widgets.box import Point
from game.widgets.painter import Painter
from game.widgets.shapes import polyline, rounded

MANY_DOTS = 200_000
SMOOTH_UP_TO = 300
"""A line with more corners than this is drawn in one call, without smoothing."""


def route(
    paint: Painter, view: GridView, nodes: Numbers, colour: Colour, share: float = 0.21
) -> None:
    """Draw a line through some cells, whose thickness is `share` of a cell."""
    if len(nodes) < 2:
        return
    if view.scale < WHOLE_FROM:
        _dotted(paint, view, nodes, colour, max(paint.pixels(share * 10), ceil(view.scale)))
        return
    thick = min(max(round(view.scale * share), paint.pixels(share * 12)), paint.pixels(share * 44))
    ys, xs = np.divmod(nodes.astype(np.int32), np.int32(view.grid.width))
    left, top, right, bottom = view.span
    near = np.flatnonzero((xs >= left - 1) & (xs <= right) & (ys >= top - 1) & (ys <= bottom))
    for piece in np.split(near, np.flatnonzero(np.diff(near) > 1) + 1):
        if len(piece) < 2:
            continue
        turns = np.diff(nodes[piece], 2) != 0
        corners = piece[np.concatenate(([True], turns, [True]))]
        cells = zip(xs[corners].tolist(), ys[corners].tolist(), strict=True)
        points = [view.centre(cell) for cell in cells]
        if len(near) > 4 * SMOOTH_UP_TO or len(points) > SMOOTH_UP_TO:
            pygame.draw.lines(paint.surface, colour, False, points, thick)
        else:
            polyline(paint.surface, colour, points, thick)


def _dotted(paint: Painter, view: GridView, nodes: Numbers, colour: Colour, thick: int) -> None:
    """Draw a route through very small cells as overlapping squares."""
    every = max(1, int(thick / view.scale / (2 if len(nodes) < MANY_DOTS else 1)))
    ys, xs = np.divmod(nodes[::every].astype(np.int32), np.int32(view.grid.width))
    area = view.rect.inflate(2 * thick, 2 * thick).clip(paint.surface.get_rect())
    shift, size = 0.5 * view.scale - thick / 2 + 0.5, np.float32(view.scale)
    lefts = (xs.astype(np.float32) * size + (view.left + shift)).astype(np.int32)
    tops = (ys.astype(np.float32) * size + (view.top + shift)).astype(np.int32)
    signs.squares(paint, area, lefts, tops, thick, colour)


def badge_size(paint: Painter, view: GridView) -> int:
    return min(max(round(view.scale * 0.86), paint.pixels(18)), paint.pixels(34))


def badge_place(
    paint: Painter, view: GridView, cell: Cell, aside: bool, shift: float = 0
) -> tuple[Point, int]:
    """Return a badge's centre and its pixels across. If `aside`, it leaves room for numbers."""
    across, (x, y) = badge_size(paint, view), view.centre(cell)
    if aside:
        across = min(max(round(view.scale * 0.32), paint.pixels(13)), across)
        out = max(view.scale * 0.48 - across / 2, view.scale * 0.1 + across * 0.4)
        x, y = x - out, y - out
    return ((x + across * shift) / paint.scale, y / paint.scale), across


def outline(paint: Painter, rect: pygame.Rect, colour: Colour, thickness: float = 2) -> None:
    grow = max(paint.pixels(9) - rect.w, 0)
    rect = pygame.Rect(rect.topleft, (rect.w + 1, rect.h + 1)).inflate(grow, grow)
    rounded(paint.surface, rect, None, paint.pixels(3), colour, paint.pixels(thickness))


def ring(paint: Painter, view: GridView, cell: Cell, colour: Colour) -> None:
    outline(paint, view.area(*cell, cell[0] + 1, cell[1] + 1), colour, 2.4)


def circle(paint: Painter, view: GridView, cell: Cell, colour: Colour) -> None:
    """Circle a large cell's numbers, since a square could be taken for a flag's outline."""
    x, y = view.centre(cell)
    sprite = icons.disc(int(view.scale * 0.94), None, colour, paint.pixels(3.5))
    paint.centre(sprite, x / paint.scale, y / paint.scale)
