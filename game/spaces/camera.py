"""The camera that pans and zooms every board, and the view that it gives of a flat world."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from math import dist, inf
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from game.spaces.geometry import clamped
from game.widgets.box import Box, Point
from game.widgets.ui import Drag

SLIP = 4
"""A press that moves no more than this many points is still a click."""


@dataclass(frozen=True)
class View:
    """A view converts between places on the ground and points in a box on screen."""

    box: Box
    scale: float
    """One unit of the ground is this long on screen."""
    middle: Point
    """This place is at the centre of the box."""

    @cached_property
    def corner(self) -> Point:
        """This place is at the top left of the box."""
        x, y = (self.middle[i] - max(self.box[2 + i], 1) / 2 / self.scale for i in (0, 1))
        return x, y

    def points(self, places: np.ndarray) -> np.ndarray:
        return np.asarray((places - self.corner) * self.scale + self.box[:2])

    def point_at(self, place: ArrayLike) -> Point:
        x, y = self.points(np.asarray(place)).tolist()
        return x, y

    def place_at(self, point: Point) -> Point:
        x, y = ((point[i] - self.box[i]) / self.scale + self.corner[i] for i in (0, 1))
        return x, y


V = TypeVar("V", bound=View)


@dataclass(frozen=True)
class Framing(Generic[V]):
    """A framing says how a world fills a box before any pan or zoom, and how far those may go."""

    make_view: Callable[[Box, float, Point], V]
    box: Box
    scale: float
    middle: np.ndarray
    zooms: tuple[float, float]
    reach: np.ndarray | float = inf


class Camera:
    """The pan and zoom are relative to a framing, so they survive a resize and suit any pane."""

    def __init__(self) -> None:
        self.fit()

    def fit(self) -> None:
        self.zoom, self._shift = 1.0, np.zeros(2)

    def view(self, framing: Framing[V]) -> V:
        self._shift = self._shift.clip(-framing.reach, framing.reach)
        x, y = (framing.middle + self._shift).tolist()
        return framing.make_view(framing.box, framing.scale * self.zoom, (x, y))

    def look_at(self, framing: Framing[Any], place: ArrayLike) -> None:
        self._shift = np.subtract(place, framing.middle)

    def zoom_at(self, framing: Framing[Any], point: Point, factor: float) -> None:
        """Zoom so that whatever is under the point stays under it."""
        before, (least, most), box = self.view(framing), framing.zooms, framing.box
        self.zoom = max(min(self.zoom * factor, most), least)
        aside = np.subtract(point, (box.cx, box.cy)) / self.view(framing).scale
        self.look_at(framing, before.place_at(point) - aside)

    def bring_into(self, room: Box, view: View, point: Point) -> None:
        """Pan just far enough for a point to lie within part of the view's box."""
        self._shift -= (clamped(point, room) - point) / view.scale

    def panning(self, view: View, last: Point) -> Callable[[Point], None]:
        """Return a function that drags the ground from one point to each next one."""

        def move(to: Point) -> None:
            nonlocal last
            self._shift -= np.subtract(to, last) / view.scale
            last = to

        return move


def drag_or_click(
    start: Point, drag: Drag | None, click: Callable[[], object] | None, finger: float = 0
) -> Drag:
    """Return a gesture that becomes the drag once the pointer strays, and otherwise is a click."""
    moved, drag = False, drag or Drag(lambda to: None)

    def move(to: Point) -> None:
        nonlocal moved
        if moved := moved or dist(to, start) > max(SLIP, finger / 2):
            drag.move(to)

    return Drag(move, lambda: click() if click and not moved else drag.end())
