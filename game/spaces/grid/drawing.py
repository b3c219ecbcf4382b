"""A whole picture of a grid, drawn layer by layer."""

from dataclasses import replace
from functools import lru_cache
from math import pi, sin
from typing import cast

import numpy as np
import pygame

from core.search.cost import Numbers
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import Grid
from core.spaces.grid.movement import filled
from core.spaces.grid.shapes import Area, Symmetry
from game.spaces.camera import Camera
from game.spaces.grid import cells, details, routes, rulers, wedges
from game.spaces.grid.view import GridView, framing
from game.spaces.parts import Thumbnail
from game.spaces.picture import Picture
from game.spaces.signs import badge, colour_of, flag_kind, layout_flag
from game.theme import TINY, Colour, mix
from game.widgets import robot
from game.widgets.box import Box, Point
from game.widgets.easing import ease
from game.widgets.painter import Line, Painter, set_line
from game.widgets.shapes import fill, rounded

THUMBNAIL_CELLS = 256
OVERHANG = 6
"""A flag on the edge may stick out of the grid's box by this many points."""


def draw(paint: Painter, box: Box, view: GridView, picture: Picture) -> None:
    theme, layout = paint.theme, cast(GridLayout, picture.layout)
    view = replace(view, grid=layout.grid)  # A robot's walk, rewound, is on the grid of that time.
    large = details.ALL_NUMBERS_FROM <= view.scale / paint.scale <= 400
    with paint.clipped(box.inset(-1)):
        roomy = view.scale * paint.enlarged >= details.MARKS_FROM * paint.scale
        in_wedges = roomy and wedges.are_shown(picture)
        cells.draw(paint, view, picture, marked=not in_wedges)
        _draw_easing(paint, view, picture)
        if in_wedges:
            wedges.draw(paint, view, picture)
        if roomy:
            details.marks(paint, view, picture)
        for cell, colour in picture.rings * large:
            routes.circle(paint, view, cell, mix(getattr(theme, colour), theme.card, 0.3))
        routes.route(paint, view, picture.path, theme.path)
        routes.route(paint, view, picture.rival, theme.accent, 0.1)
        routes.route(paint, view, _without_gaps(picture.trail, layout.grid.width), theme.ink, 0.08)
        for draw_detail in (details.arrows, details.numbers, details.costs) if roomy else ():
            draw_detail(paint, view, picture)
    names = details.numbers_shown(paint, view, picture)
    with paint.clipped(box.inset(-OVERHANG)):
        for cell, colour in picture.rings * (not large):
            routes.ring(paint, view, cell, getattr(theme, colour))
        if picture.current is not None:
            routes.ring(paint, view, layout.grid.cell(picture.current), theme.ink)
        for cell in picture.landmarks:
            ink = theme.accent if layout.grid.is_open(cell) else theme.line
            badge(paint, *routes.badge_place(paint, view, cell, bool(names)), "landmark", ink)
        for index, (x, y) in reversed([*enumerate(layout.flags)]):
            if aside := any(details.written(picture, names, layout.grid.node((x, y)))):
                inside = view.area(x, y, x + 1, y + 1).inflate(-4, -4)
                routes.outline(paint, inside, colour_of(theme, flag_kind(index)))
            shares_a_cell = (x, y) == layout.start and layout.start in layout.goals
            shift = (0.25 if index else -0.25) * shares_a_cell
            centre, pixels = routes.badge_place(paint, view, (x, y), aside, shift)
            layout_flag(paint, picture, index, centre, across := pixels / paint.scale)
            heading = layout.settings.goal_heading if index else layout.settings.start_heading
            if heading is not None and layout.settings.turn_cost:
                ink = colour_of(theme, flag_kind(index))
                paint.polygon(wedges.pointer(centre, across, heading), ink, ink)
        if picture.robot is not None:
            cell = layout.grid.cell(picture.robot)
            (left, top), size = view.centre(cell), view.scale / paint.scale
            lift = size * 0.36 if names else 0  # Clear of the numbers.
            centre = left / paint.scale - lift, top / paint.scale - lift
            across = min(max(size * (0.5 if names else 1.1), 24), 56)
            robot.draw(paint, centre, across, robot.Pose())


def thumbnail(layout: GridLayout) -> Thumbnail:
    every = -(-max(layout.grid.width, layout.grid.height) // THUMBNAIL_CELLS)
    flags = [(x // every, y // every) for x, y in layout.flags]
    small = Grid(layout.grid.cells[::every, ::every])

    def draw(paint: Painter, box: Box) -> None:
        cells.draw(paint, view := Camera().view(framing(paint.rect(box), small)))
        for index, (x, y) in enumerate(map(view.centre, flags)):
            colour = colour_of(paint.theme, flag_kind(index))
            paint.dot(x / paint.scale, y / paint.scale, 3.5, colour)

    return draw


def _draw_easing(paint: Painter, view: GridView, picture: Picture) -> None:
    """Make a new wall swell for a moment, and any other cell's new colour grow to fill it."""
    for node, share in picture.easing.items() if view.scale >= 10 else ():
        x, y = cell = view.grid.cell(node)
        rect = view.area(x, y, x + 1, y + 1)
        if not view.grid.is_open(cell):
            swell = 2 * round(view.scale * 0.14 * sin(pi * min(share, 1)))
            rounded(paint.surface, rect.inflate(swell, swell), paint.theme.wall, swell)
        elif rim := int(view.scale * 0.19 * (1 - ease(share))):
            inside = pygame.Rect(rect.x + 1, rect.y + 1, rect.w - 1, rect.h - 1)
            ground = cells.terrain_colour(paint.theme, paint.theme.card, view.grid[cell])
            pygame.draw.rect(paint.surface, ground, inside, rim)


def draw_rulers(paint: Painter, view: GridView) -> None:
    scale, theme = paint.scale, paint.theme
    seen = Box(*(each / scale for each in view.area(*view.span).clip(view.rect)))
    origin = view.left / scale, view.top / scale
    paint.lines(_numerals(seen, origin, view.scale / scale, view.span, scale, theme.muted))


@lru_cache(maxsize=4)
def _numerals(
    seen: Box, origin: Point, size: float, span: Area, scale: float, ink: Colour
) -> list[Line]:
    labels = rulers.labels(seen, origin, size, span)
    return [set_line(text, place, TINY, ink, align, scale) for text, place, align in labels]


def _without_gaps(nodes: Numbers, width: int) -> Numbers:
    """Return a route with the cells filled in between its jump points."""
    gaps = np.abs(np.diff(np.divmod(nodes, width))).max(initial=0) > 1
    return np.asarray(filled(nodes.tolist(), width), np.int64) if gaps else nodes


def draw_axes(paint: Painter, view: GridView, symmetry: Symmetry) -> None:
    """Draw the dashed lines in which strokes are mirrored."""
    whole, dash = view.area(0, 0, view.grid.width, view.grid.height), paint.pixels(7)
    seen, thick = whole.clip(view.rect), paint.pixels(2)
    for y in range(seen.top, seen.bottom, 2 * dash) if symmetry.across else ():
        fill(paint.surface, paint.theme.accent, (whole.centerx - thick // 2, y, thick, dash))
    for x in range(seen.left, seen.right, 2 * dash) if symmetry.down else ():
        fill(paint.surface, paint.theme.accent, (x, whole.centery - thick // 2, dash, thick))


def draw_selected(paint: Painter, view: GridView, area: Area) -> None:
    rect = view.area(*area).clip(view.rect.inflate(20, 20))
    veil = pygame.Surface(rect.size)
    veil.fill(paint.theme.accent)
    veil.set_alpha(36)
    paint.surface.blit(veil, rect)
    routes.outline(paint, rect, paint.theme.accent, 2.5)
