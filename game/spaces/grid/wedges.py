"""A cell with a heading, drawn as the wedge of the cell that points that way."""

from collections.abc import Iterator
from functools import lru_cache
from math import cos, pi, radians, sin
from typing import cast

import numpy as np
import pygame

from core.replay.marks import Mark
from core.search.cost import Bytes, Flags
from core.spaces.grid.layout import GridLayout
from game.spaces.colours import mark_colour
from game.spaces.grid.details import stamp
from game.spaces.grid.view import GridView
from game.spaces.picture import Picture
from game.theme import Colour, Theme, mix
from game.widgets import icons
from game.widgets.box import Point
from game.widgets.painter import Painter


def are_shown(picture: Picture) -> bool:
    return picture.layout.states_per_node > 1 and bool(picture.state) and not picture.heat


def corners(heading: int, count: int) -> list[Point]:
    """Return a wedge's corners, in a cell of side 1. The state with no heading is a diamond."""
    if heading == count:
        return [(0.5, 0.25), (0.75, 0.5), (0.5, 0.75), (0.25, 0.5)]
    points = [(0.5, 0.5)]
    for side in (-0.5, 0, 0.5):
        x, y = (turn((heading + side) * 2 * pi / count) for turn in (cos, sin))
        points.append((0.5 + x / max(abs(x), abs(y)) / 2, 0.5 - y / max(abs(x), abs(y)) / 2))
    return points


def colours(theme: Theme, mark: Mark) -> tuple[Colour, Colour]:
    """Return a wedge's fill and its rim. Only an open one has a rim that stands out."""
    fill = mark_colour(theme, mark)
    return fill, mix(fill, theme.accent, 0.6) if mark == Mark.OPEN else theme.card


def marked(picture: Picture, span: tuple[int, int, int, int]) -> Iterator[tuple[int, Mark, Flags]]:
    """Yield each heading and each mark within a span of cells, with the cells that have both."""
    assert picture.state is not None
    left, top, right, bottom = span
    width, slots = cast(GridLayout, picture.layout).grid.width, picture.layout.states_per_node
    marks: Bytes = picture.state.marks.reshape(-1, width, slots)[top:bottom, left:right]
    for mark in np.unique(marks[marks > 0]).tolist()[::-1]:
        for heading in range(slots):
            yield heading, Mark(mark), marks[:, :, heading] == mark


@lru_cache(maxsize=64)
def _sprite(heading: int, count: int, size: int, fill: Colour, rim: Colour) -> pygame.Surface:
    points = " ".join(f"{x * size:.1f},{y * size:.1f}" for x, y in corners(heading, count))
    inks = f'fill="{icons.hex_code(fill)}" stroke="{icons.hex_code(rim)}" stroke-linejoin="round"'
    return icons.svg(f'<polygon points="{points}" {inks}/>', size, size, f"0 0 {size} {size}")


def draw(paint: Painter, view: GridView, picture: Picture) -> None:
    count, size = picture.layout.states_per_node - 1, int(view.scale) - 1
    for heading, mark, cells in marked(picture, view.span):
        stamp(paint, view, _sprite(heading, count, size, *colours(paint.theme, mark)), cells)


def pointer(centre: Point, across: float, heading: float) -> list[Point]:
    """Return the corners of a small arrowhead beside a flag, which shows the way that it faces."""
    (x, y), turn = centre, radians(heading)
    polar = ((0.95, 0), (0.6, 0.45), (0.6, -0.45))
    return [(x + across * r * cos(turn + a), y - across * r * sin(turn + a)) for r, a in polar]
