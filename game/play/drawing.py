"""A round, drawn as a game: chequered ground, blocks, lines and the robot."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame

from core.replay.marks import Mark
from core.spaces.grid.model import PLAIN, Cell, Grid
from game.play import art
from game.play.round import POP_SECONDS, Ghost, Line, Round
from game.spaces import signs
from game.theme import SMALL, Colour, Theme, Type, mix
from game.widgets import icons, lettering, robot, shapes
from game.widgets.box import Box, Point
from game.widgets.easing import along, ease, pop
from game.widgets.painter import Painter

LARGEST_CELL = 104
EASING_EVENTS = 0.06
"""A cell eases in over this share of a search's events."""
MUD = (150, 110, 50)


class GridArea:
    """The place of a grid on screen. Each cell is a whole number of pixels."""

    def __init__(self, paint: Painter, box: Box, grid: Grid) -> None:
        room, self.scale, self.grid = paint.rect(box), paint.scale, grid
        fitted = min(room.w // grid.width, room.h // grid.height, paint.pixels(LARGEST_CELL))
        self.pixels = max(fitted, 1)
        self.size = self.pixels / paint.scale
        self.rect = pygame.Rect(0, 0, grid.width * self.pixels, grid.height * self.pixels)
        self.rect.center = room.center
        self.box = Box(*(each / paint.scale for each in self.rect))

    def centre(self, place: Point) -> Point:
        return self.box.x + (place[0] + 0.5) * self.size, self.box.y + (place[1] + 0.5) * self.size

    def cell_at(self, point: Point) -> Cell:
        return int((point[0] - self.box.x) // self.size), int((point[1] - self.box.y) // self.size)

    def square(self, cell: Cell, share: float = 1) -> Box:
        return Box(*self.centre(cell), 0, 0).centred(self.size * share, self.size * share)


@lru_cache(maxsize=1)
def _ground(grid: Grid, size: int, theme: Theme) -> pygame.Surface:
    surface = pygame.Surface((grid.width * size, grid.height * size))
    wall = art.block(size, mix(theme.wall, theme.card, 0.1))
    tint = mix(theme.muted, theme.accent, 0.4)
    for (y, x), terrain in np.ndenumerate(grid.cells):
        colour = mix(theme.card, tint, 0.11 if (x + y) % 2 else 0.055)
        if terrain > PLAIN:
            colour = mix(colour, MUD, 0.1 + 0.06 * int(terrain))
        surface.fill(colour, (x * size, y * size, size, size))
        if not terrain:
            surface.blit(wall, (x * size, y * size))
    rim = max(size // 5, 1)  # Rounds the corners.
    around = surface.get_rect().inflate(2 * rim, 2 * rim)
    shapes.rounded(surface, around, None, 2 * rim, theme.card, rim)
    return surface


def _draw_costs(paint: Painter, area: GridArea) -> None:
    """Write each cell's terrain cost in its corner, where no line runs through it."""
    if area.size < 14:
        return
    size, rect = area.pixels, area.rect
    for y, x in np.argwhere(area.grid.cells > PLAIN).tolist():
        digit = lettering.render(str(area.grid[x, y]), round(size * 0.3), True, paint.theme.ink)
        paint.surface.blit(digit, (rect.x + (x + 0.11) * size, rect.y + (y + 0.02) * size))


def _tint(paint: Painter, area: GridArea, cells: list[Cell], colour: Colour, share: float) -> None:
    side = max(round(area.pixels * share / 2) * 2, 2)
    tile = shapes.stamp(side, side, colour, side // 6, None, 1)
    left, top = (edge + (area.pixels - side) // 2 for edge in area.rect.topleft)
    size = area.pixels
    paint.surface.fblits([(tile, (left + x * size, top + y * size)) for x, y in cells])


def _search_colours(theme: Theme) -> tuple[Colour, Colour]:
    return mix(theme.open, theme.accent, 0.15), mix(theme.card, theme.expanded, 0.6)


def _draw_search(paint: Painter, area: GridArea, round_: Round) -> None:
    theme, shading = paint.theme, round_.shading
    waiting, expanded = _search_colours(theme)
    if not isinstance(shading, tuple):
        _tint(paint, area, [c for c in shading or () if area.grid.is_open(c)], expanded, 0.86)
        return
    run, events = shading
    state, span = run.state.seek(int(events)), max(len(run.timeline) * EASING_EVENTS, 1)
    nodes = np.flatnonzero(state.marks > int(Mark.SEEN))
    places = nodes if run.bases is None else run.bases[nodes]
    is_open = np.isin(state.marks[nodes], (Mark.OPEN, Mark.OPEN_BACK))
    stages = np.minimum((events - state.last[nodes]) / span * 4, 4).astype(int)
    stages = np.where(events >= len(run.timeline), 4, stages)
    for stage in np.unique(stages).tolist():
        for chosen, colour in ((is_open, waiting), (~is_open, expanded)):
            cells = [area.grid.cell(node) for node in places[chosen & (stages == stage)].tolist()]
            _tint(paint, area, cells, colour, 0.4 + 0.46 * ease(stage / 4))


def _draw_line(paint: Painter, area: GridArea, line: Line) -> None:
    points, colour = [area.centre(cell) for cell in line.cells], getattr(paint.theme, line.colour)
    if line.look == "dotted":
        for step in pairwise(points):
            for third in range(3):
                paint.dot(*along(step, third / 3), max(area.size * 0.04, 1.2), colour)
    elif len(points) > 1 and line.drawn:
        reach = ease(line.drawn) * (len(points) - 1)
        points = [*points[: int(reach) + 1], along(points, reach)]
        paint.stroke(points, colour, max(area.size * (0.15 if line.look == "bold" else 0.06), 2))


def _draw_ghost(paint: Painter, area: GridArea, ghost: Ghost) -> None:
    theme, centre = paint.theme, area.centre(ghost.cell)
    if ghost.refusal:
        paint.centre(art.ghost(area.pixels, theme.card, theme.warning), *centre)
        paint.icon("close", *centre, area.size * 0.6, theme.warning)
    elif ghost.label:
        paint.centre(art.ghost(area.pixels, theme.selected, theme.accent), *centre)
        style = Type(max(area.size * min(0.34, 1.2 / len(ghost.label)), 9), True)
        paint.text(ghost.label, area.square(ghost.cell, 4), style, theme.accent, "centre")


def draw(paint: Painter, area: GridArea, round_: Round) -> None:
    theme, layout, ghost = paint.theme, round_.level.layout, round_.ghost
    paint.surface.blit(_ground(layout.grid, area.pixels, theme), area.rect)
    _draw_search(paint, area, round_)
    if ghost:
        _tint(paint, area, ghost.shut_in, mix(theme.card, theme.goal, 0.22), 0.86)
    _draw_costs(paint, area)
    if ghost:
        _draw_line(paint, area, Line(ghost.way, "accent", "dotted"))
    for line in round_.lines:
        _draw_line(paint, area, line)
    for cell in round_.walls:
        size = round(area.pixels * pop(round(round_.progress(cell, POP_SECONDS) * 8) / 8))
        paint.centre(art.block(max(size, 1), theme.accent, True), *area.centre(cell))
    if round_.ring:
        ring = icons.disc(round(area.pixels * 0.8), None, theme.warning, paint.pixels(4))
        paint.centre(ring, *area.centre(round_.ring))
    across = max(round(area.pixels * 0.74), paint.pixels(14))
    if round_.robot != layout.start:
        signs.badge(paint, area.centre(layout.start), round(across * 0.7), "start", theme.path)
    signs.badge(paint, area.centre(layout.goal), across, "goal", theme.goal)
    if ghost:
        _draw_ghost(paint, area, ghost)
    robot.draw(paint, area.centre(round_.robot), max(area.size * 0.98, 20), round_.pose)


def legend(paint: Painter, box: Box, round_: Round, style: Type = SMALL) -> None:
    """Draw a key to the lines and shading, leaving out whatever is obvious."""
    theme, lines = paint.theme, [line for line in round_.lines if len(line.cells) > 1]
    keys: list[tuple[str, Colour, float]] = [
        (line.label, getattr(theme, line.colour), 6 if line.look == "bold" else 2.5)
        for line in lines
        if len(lines) > 1
    ]
    waiting, expanded = _search_colours(theme)
    if round_.shading:
        keys.append(("Looked at", expanded, 13))
    if isinstance(round_.shading, tuple):
        keys.append(("Waiting", waiting, 13))
    widths = [paint.width(label, style) + 40 for label, _, _ in keys]
    box = box.centred(sum(widths), box.h)
    for (label, colour, height), width in zip(keys, widths, strict=True):
        key, box = box.cut_left(width)
        sign, words = key.cut_left(18, 6)
        paint.fill(sign.centred(16, height), colour, 3)
        paint.text(label, words, style, theme.muted)
