"""What never changes in a level: the sea, the island, its patches of ground, and its trees."""

from functools import lru_cache
from itertools import product
from math import dist
from zlib import crc32

import numpy as np
import pygame

from core.layout import Layout
from core.play import journey
from core.play.debrief import GROUNDS
from core.play.level import GRAPH, Level
from game.play import art
from game.play.areas import DEPTH, SHORE, Area, GridArea, StreetArea, area_of, square
from game.play.theme import LOOKS, PATCHES, SHALLOWS, SOIL, Look, world_of
from game.spaces.geometry import nearest_on
from game.theme import WHITE, Colour, Theme, Type, mix
from game.widgets.box import Box
from game.widgets.painter import Painter

ISLAND_OF_GAME = {
    "fool": "marsh",
    "longest": "hills",
    **dict.fromkeys(("chase", "slide", "park"), "depot"),
}
WAVES, WAVE_SIZE = 34, 38
DETAILED_FROM = 14
"""A cell of fewer points than this is too small for its cost, or for specks."""


def look_of(level: Level) -> Look:
    """Return the look of a level's island or, off the journey, of the one that suits its game."""
    if stop := journey.stop_of(level.name):
        return LOOKS[stop.island.key]
    return LOOKS[
        "town" if level.any_layout.space == GRAPH else ISLAND_OF_GAME.get(level.game, "meadow")
    ]


@lru_cache(maxsize=1024)
def chance(*about: object) -> float:
    """Return a number from 0 to 1 that looks random, and is always the same for the same things."""
    return crc32(repr(about).encode() * 3) % 9973 / 9973


def sea(paint: Painter, box: Box, clear: Box | None = None) -> None:
    """Fill a box with the sea, which has no waves where an island is to go."""
    paint.fill(box, world_of(paint.theme).sea)
    waves(paint, box, clear)


def waves(paint: Painter, box: Box, clear: Box | None = None) -> None:
    for n in range(0 if world_of(paint.theme).outline else WAVES):
        point = box.x + box.w * chance(n, "across"), box.y + 12 + box.h * chance("down", n)
        if not (clear and clear.inset(-WAVE_SIZE / 2).holds(point)):
            paint.centre(art.sprite("wave", paint.pixels(WAVE_SIZE)), *point)


def shore(box: Box, unit: float) -> Box:
    """Return all that an island covers, given its ground and the size of a cell."""
    whole = box.inset(-unit * SHORE)
    return whole._replace(h=whole.h + unit * DEPTH)


def slab(paint: Painter, box: Box, unit: float, look: Look) -> None:
    """Draw a thick island round a box."""
    if outline := world_of(paint.theme).outline:
        paint.fill(box.inset(-3), WHITE, 0, outline, 3)
        return
    top = box.inset(-unit * 0.2)
    paint.fill(shore(box, unit).cut_top(unit * 0.2)[1], SHALLOWS, unit * 0.6)
    for colour, drop in ((SOIL[1], 1.1), (SOIL[0], 0.7), (look.rim, 0.25), (look.ground, 0)):
        paint.fill(top._replace(y=top.y + unit * DEPTH * drop), colour, unit * 0.42)


def _patch(
    paint: Painter, area: GridArea, cells: set[tuple[int, int]], colour: Colour, rim: float
) -> None:
    """Draw cells as one shape with round corners, by also filling between each two and four."""
    for (x, y), (across, down) in product(cells, ((0, 0), (1, 0), (0, 1), (1, 1))):
        if {(x + across, y), (x, y + down), (x + across, y + down)} <= cells:
            box = square(area, (x, y)).inset(area.size * rim)
            box = box._replace(w=box.w + across * area.size, h=box.h + down * area.size)
            paint.fill(box, colour, area.size * (0.3 - rim))


def _ground(paint: Painter, area: GridArea, look: Look) -> None:
    grid, size, is_detailed = area.grid, area.size, area.size >= DETAILED_FROM
    for cell in area.places:
        if sum(cell) % 2:
            paint.fill(square(area, cell), look.chequer, size * 0.1)
        if is_detailed and grid[cell] == 1 and chance(cell, "speck") < 0.36:
            speck = look.specks[int(chance("which", cell) * len(look.specks))]
            aside = [size * (chance(way, cell) - 0.5) * 0.6 for way in "xy"]
            art.stand(paint, speck, tuple(np.add(area.centre(cell), aside)), size)
    for kind, patch in PATCHES.items():
        cells = {cell for cell in area.places if GROUNDS[grid[cell]] == kind}
        _patch(paint, area, cells, patch.rim, 0.01)
        _patch(paint, area, cells, patch.fill, 0.065)
        for cell in cells if is_detailed else ():
            paint.centre(art.sprite(kind, paint.pixels(size)), *area.centre(cell))
    for cell in area.places:
        if not grid[cell]:
            wall = look.walls[int(chance("wall", cell) * len(look.walls))]
            art.stand(paint, wall, area.centre(cell), size * 1.08)


def _plain_ground(paint: Painter, area: GridArea) -> None:
    theme = paint.theme
    for cell in area.places:
        cost = area.grid[cell]
        fill = (
            mix(theme.card, theme.terrain, (cost > 1) * (0.14 + cost * 0.04))
            if cost
            else theme.wall
        )
        paint.fill(square(area, cell), fill, 0, theme.line)


def _houses(paint: Painter, area: StreetArea, look: Look) -> None:
    """Put houses wherever they are clear of every street."""
    size, box = area.size, area.box
    streets = np.array([[area.centre(a), area.centre(b)] for a, b, _, _ in area.streets])
    for down, across in product(range(int(box.h / size)), range(int(box.w / size))):
        x = box.x + size * (across + 0.45 + 0.3 * chance(across, down))
        point = x, box.y + size * (down + 0.5 + 0.2 * chance(down, across, "y"))
        if (
            nearest_on(streets, point)[0].min() < size * 0.66
            or chance("house", point[0] // size, down) > 0.62
        ):
            continue
        if min(dist(point, area.centre(place)) for place in area.places) > size * 1.05:
            name = look.walls[int(chance(down, "kind", across) * len(look.walls))]
            art.stand(paint, name, point, size * 0.82)


def _costs(paint: Painter, area: GridArea) -> None:
    """Write each cell's cost in its corner, where no line runs through it."""
    for cell in area.places if area.size >= DETAILED_FROM else ():
        if (cost := area.grid[cell]) > 1:
            across = max(area.size * 0.29, 11)
            spot = square(area, cell, 0.86).cut_bottom(across)[0].cut_right(across)[0]
            colour = world_of(paint.theme).outline or PATCHES[GROUNDS[cost]].badge
            paint.fill(spot, colour, across / 2)
            paint.text(str(cost), spot.inset(-2), Type(across * 0.7, True), WHITE, "centre")


def island(paint: Painter, area: Area, look: Look) -> None:
    """Draw an island on a surface that has nothing else on it yet."""
    world = world_of(paint.theme)
    slab(paint, area.box, area.size, look)
    if isinstance(area, StreetArea):
        if not world.outline and area.streets:
            _houses(paint, area, look)
    elif world.outline:
        _plain_ground(paint, area)
    else:
        _ground(paint, area, look)
    light(paint)
    if isinstance(area, GridArea):
        _costs(paint, area)


def light(paint: Painter) -> None:
    """Darken all that has been drawn, if it is dusk."""
    if (colour := world_of(paint.theme).light) != WHITE:
        paint.surface.fill(colour, special_flags=pygame.BLEND_RGB_MULT)


def canvas(box: Box, scale: float, theme: Theme) -> Painter:
    """Return a painter of a new surface that covers a box. Once it is lit, it is the sea."""
    world, size = world_of(theme), Painter(pygame.Surface((1, 1)), scale, theme).rect(box).size
    surface = pygame.Surface((max(size[0], 1), max(size[1], 1)))
    unlit = (min(round(255 * a / b), 255) for a, b in zip(world.sea, world.light, strict=True))
    surface.fill([*unlit])
    return Painter(surface, scale, theme)


class Backdrop:
    """An island, drawn once and kept until its layout, its place or the theme changes."""

    area: Area

    def __init__(self) -> None:
        self._drawn_for: object = None

    def draw(self, paint: Painter, room: Box, layout: Layout, look: Look) -> Area:
        """Draw the island in a room, and return where its places are."""
        if self._drawn_for != (key := (room, paint.scale, paint.theme, layout.ground, look)):
            self.area, self._drawn_for = area_of(paint, room, layout), key
            wide = shore(self.area.box, self.area.size).inset(-1)
            own, self._rect = canvas(wide, paint.scale, paint.theme), paint.rect(wide)
            left, top = (edge / paint.scale for edge in self._rect.topleft)
            island(own, area_of(own, room._replace(x=room.x - left, y=room.y - top), layout), look)
            self._surface = own.surface
        paint.surface.blit(self._surface, self._rect)
        return self.area
