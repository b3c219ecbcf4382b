"""The cells' colours, drawn as one palette surface whatever the size of the grid."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import cast

import numpy as np
import pygame

from core import kernels
from core.analysis.audit import LEVELS
from core.replay.marks import Mark
from core.search.cost import Bytes, Flags
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import PLAIN, STEEPEST, WALL
from game.spaces.colours import alert_colour, heat_colour, mark_colour
from game.spaces.grid.view import WHOLE_FROM, GridView
from game.spaces.picture import Picture
from game.theme import Colour, Theme, mix
from game.widgets.painter import Painter
from game.widgets.shapes import pixel

# A palette index is 10 × mark + terrain, so that terrain 0 is a wall; or a level of heat.
HEAT, MARGIN, ALERT = 100, 126, 127
PARTLY_WALL = 128
"""This is added to the index of a pixel that covers both walls and open cells."""


def terrain_colour(theme: Theme, base: Colour, terrain: int) -> Colour:
    return base if terrain == PLAIN else mix(base, theme.terrain, 0.04 + 0.045 * terrain)


def margin_colour(theme: Theme) -> Colour:
    return mix(theme.card, theme.wall, 0.3)


@lru_cache(maxsize=4)
def palette(theme: Theme) -> list[Colour]:
    colours = [theme.wall] * PARTLY_WALL
    for mark in Mark:
        for terrain in range(PLAIN, STEEPEST + 1):
            # An open cell must be known at a glance, so the ground does not tint it.
            tint = PLAIN if mark in (Mark.OPEN, Mark.OPEN_BACK) else terrain
            colours[10 * mark + terrain] = terrain_colour(theme, mark_colour(theme, mark), tint)
    for level in range(1, LEVELS + 1):
        colours[HEAT + level] = heat_colour(theme, level)
    colours[MARGIN] = margin_colour(theme)
    colours[ALERT] = alert_colour(theme)
    return colours + [mix(colour, theme.wall, 0.7) for colour in colours]


def cropped(view: GridView, per_node: Bytes) -> Bytes:
    left, top, right, bottom = view.span
    return per_node.reshape(view.grid.height, view.grid.width)[top:bottom, left:right]


def margin(picture: Picture, part: Callable[[Bytes], Bytes]) -> Flags:
    """Return which of some cells are no walls, but too near one for the robot."""
    layout = cast(GridLayout, picture.layout)
    return np.asarray(part(layout.grid.cells) != part(layout.passable.cells))


def indices(picture: Picture, part: Callable[[Bytes], Bytes], marked: bool = True) -> Bytes:
    """Return the palette index of each cell that `part` cuts out of an array over all nodes."""
    layout = cast(GridLayout, picture.layout)
    found = part(layout.grid.cells)
    if picture.state and marked:
        found = part(picture.marks) * np.uint8(10) + found
    if layout.settings.radius:
        found = np.maximum(found, margin(picture, part) * np.uint8(MARGIN))
    if picture.heat:
        levels = part(picture.heat.levels)
        found = np.maximum(found, (levels + np.uint8(HEAT)) * (levels > 0).view(np.uint8))
    if picture.audit:
        found = np.maximum(found, part(picture.audit.over) * np.uint8(ALERT))
    return found


def draw(
    paint: Painter, view: GridView, picture: Picture | None = None, marked: bool = True
) -> None:
    """Draw the ground and, if `marked`, colour it by the search's marks."""
    terrain = cropped(view, view.grid.cells)
    show(paint, view, indices(picture, partial(cropped, view), marked) if picture else terrain)


def show(paint: Painter, view: GridView, colours: Bytes, line: Colour | None = None) -> None:
    """Draw the cells in view, given the palette index of each, with lines between large ones."""
    terrain = cropped(view, view.grid.cells)
    area = view.area(*view.span)
    if view.scale < 1:
        colours = shrunk(colours, terrain, area.size)
    height, width = colours.shape
    small = pygame.image.frombuffer(np.ascontiguousarray(colours).data, (width, height), "P")
    small.set_palette(palette(paint.theme))
    paint.surface.blit(small if view.scale < 1 else pygame.transform.scale(small, area.size), area)
    if view.scale >= max(WHOLE_FROM, 8 * paint.scale):
        _lines(paint, view, area, line or paint.theme.line)
    else:
        pygame.draw.rect(paint.surface, paint.theme.line, area.inflate(2, 2), 1)


def shrunk(indices: Bytes, terrain: Bytes, size: tuple[int, int]) -> Bytes:
    """Each pixel takes the highest index and any wall among its cells, so nothing thin is lost."""
    columns, rows = (np.arange(n + 1) * indices.shape[1 - i] // n for i, n in enumerate(size))
    # The pixel that each column of cells falls in.
    owners = columns.searchsorted(np.arange(indices.shape[1]), "right")
    shared = np.zeros((int(np.diff(columns).max()) - 1, len(owners)), np.uint8)
    for offset, row in enumerate(shared, 1):
        row[:-offset][owners[offset:] == owners[:-offset]] = 255
    if kernel := kernels.load("game.spaces.grid._shrinking"):
        return cast(Bytes, kernel.shrunk(indices, terrain, rows, columns, shared, PARTLY_WALL))

    def gathered(values: Bytes) -> Bytes:
        """Return one row per row of pixels, with each pixel's highest value in its first cell."""
        firsts, lasts = rows[:-1], np.maximum(rows[1:] - 1, rows[:-1])
        highest: Bytes = values.take(firsts, 0)
        for offset in range(1, int((lasts - firsts).max()) + 1):
            np.maximum(highest, values.take(np.minimum(firsts + offset, lasts), 0), out=highest)
        for offset, row in enumerate(shared, 1):
            further = highest[:, offset:] & row[:-offset]
            np.maximum(highest[:, :-offset], further, out=highest[:, :-offset])
        return highest

    # Picking out columns is the slow part, so it is done once, at the end.
    both = gathered(indices) + gathered((terrain == WALL).view(np.uint8)) * np.uint8(PARTLY_WALL)
    pixels: Bytes = both.take(columns[:-1], 1)
    return pixels


def _lines(paint: Painter, view: GridView, area: pygame.Rect, colour: Colour) -> None:
    thick, size, surface = max(1, int(paint.scale)), int(view.scale), paint.surface
    seen = pygame.Rect(area.topleft, (area.w + thick, area.h + thick)).clip(surface.get_clip())
    pixels = pygame.surfarray.pixels2d(surface)[seen.left : seen.right, seen.top : seen.bottom]
    for offset in range(thick):
        across, down = (area.x - seen.x + offset) % size, (area.y - seen.y + offset) % size
        pixels[across::size] = pixels[:, down::size] = pixel(surface, colour)
