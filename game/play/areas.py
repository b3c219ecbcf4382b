"""Where the places of a level are on screen: the cells of a grid, or the corners of streets."""

from functools import cached_property
from math import dist
from typing import Any, cast

import numpy as np
import pygame

from core.layout import Layout, Place
from core.play.level import GRID
from core.play.scoring import steps_of
from core.spaces.grid.model import Grid
from game.spaces.geometry import unit
from game.widgets.box import Box, Point
from game.widgets.painter import Painter

LARGEST_CELL, LARGEST_CORNER = 104, 84
SHORE, DEPTH = 0.4, 0.32
"""The island reaches this share of a cell beyond the ground, and its soil this much lower."""
SIDES = (0, 1), (0, -1), (0.7, 0.7), (-0.7, 0.7), (1, 0), (-1, 0), (0.7, -0.7), (-0.7, -0.7)


class GridArea:
    """A grid, each of whose cells is a whole number of pixels."""

    def __init__(self, paint: Painter, room: Box, layout: Layout) -> None:
        self.layout, self.grid = layout, cast(Grid, layout.ground)
        across, down, rect = self.grid.width, self.grid.height, paint.rect(room)
        fitted = min(rect.w / (across + 2 * SHORE), rect.h / (down + SHORE + DEPTH + 0.2))
        pixels = max(int(min(fitted, paint.pixels(LARGEST_CELL))), 1)
        self.size = pixels / paint.scale
        left, top = (
            rect.centerx - across * pixels // 2,
            rect.centery - int((down + DEPTH) * pixels / 2),
        )
        self.box = Box(
            *(each / paint.scale for each in (left, top, across * pixels, down * pixels))
        )

    @property
    def places(self) -> list[Place]:
        return [(x, y) for y in range(self.grid.height) for x in range(self.grid.width)]

    def centre(self, place: Place) -> Point:
        return self.box.x + (place[0] + 0.5) * self.size, self.box.y + (place[1] + 0.5) * self.size

    def place_at(self, point: Point) -> Place | None:
        return int((point[0] - self.box.x) // self.size), int((point[1] - self.box.y) // self.size)

    def beside(self, place: Place, way: tuple[int, int]) -> Place:
        """Return the place that an arrow key leads to."""
        cell = place[0] + way[0], place[1] + way[1]
        return cell if cell in self.grid else place


class StreetArea:
    """A small graph, stretched to fill its island."""

    paved: tuple[list[tuple[Point, Point]], pygame.Surface] | None = None
    """This holds the streets that were last drawn, and the picture of the island with them."""

    def __init__(self, paint: Painter, room: Box, layout: Layout) -> None:
        self.layout, graph = layout, layout.ground
        self.places = [graph.place(node) for node in range(graph.size)]
        usual = min(LARGEST_CORNER, room.h / 6)
        self.box = room.centred(min(room.w - 2 * SHORE * usual, room.h * 2.1), room.h - usual * 0.9)
        self.box = self.box._replace(y=self.box.y - usual * DEPTH / 2)
        inner = self.box.inset(usual * 0.9, usual * 0.62)
        positions = np.asarray(cast(Any, graph).positions, float)
        spans = np.ptp(positions, axis=0)
        shares = np.where(spans > 0, (positions - positions.min(axis=0)) / spans.clip(1), 0.5)
        points = (shares * (inner.w, inner.h) + (inner.x, inner.y)).tolist()
        self._centres = {place: (x, y) for place, (x, y) in zip(self.places, points, strict=True)}
        gaps = (dist(one, other) for n, one in enumerate(points) for other in points[:n])
        self.size = max(min(usual, min(gaps, default=usual) * 0.85), usual * 0.5)

    @cached_property
    def streets(self) -> list[tuple[Place, Place, int, bool]]:
        """Each street is from, to, its cost, and whether it is the same both ways."""
        steps = dict(zip(self.places, map(steps_of(self.layout), self.places), strict=True))
        every = [
            (a, b, cost, steps[b].get(a) == cost) for a in steps for b, cost in steps[a].items()
        ]
        return [street for street in every if not street[3] or street[0] < street[1]]

    def centre(self, place: Place) -> Point:
        return self._centres[place]

    def clearest_way(self, place: Place) -> Point:
        """Return the side of a place that its streets leave most room on, by choice below."""
        ends = [b if a == place else a for a, b, _, _ in self.streets if place in (a, b)]
        ways = unit(np.subtract([*map(self.centre, ends or [place])], self.centre(place)))
        crowding = (np.array(SIDES) @ ways.T).max(axis=1).clip(0.72)
        return SIDES[int(crowding.argmin())]

    def place_at(self, point: Point) -> Place | None:
        nearest = min(self.places, key=lambda place: dist(self.centre(place), point))
        return nearest if dist(self.centre(nearest), point) <= self.size * 0.6 else None

    def beside(self, place: Place, way: tuple[int, int]) -> Place:
        """Return the place that an arrow key leads to: the nearest that lies that way."""

        def detour(other: Place) -> float:
            dx, dy = np.subtract(self.centre(other), self.centre(place))
            ahead, aside = dx * way[0] + dy * way[1], abs(dx * way[1] - dy * way[0])
            return float(ahead + 1.5 * aside) if ahead > 0 else np.inf

        return min([place, *self.places], key=detour)


Area = GridArea | StreetArea


def area_of(paint: Painter, room: Box, layout: Layout) -> Area:
    return (GridArea if layout.space == GRID else StreetArea)(paint, room, layout)


def square(area: Area, place: Place, share: float = 1) -> Box:
    return Box(*area.centre(place), 0, 0).inset(-area.size * share / 2)
