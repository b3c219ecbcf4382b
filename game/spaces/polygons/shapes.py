"""The ground as arrays to draw and to point at, in the layout's own units."""

from functools import cached_property
from itertools import chain
from math import tau

import numpy as np

from core.derived import cached
from core.spaces.polygons import edits
from core.spaces.polygons.land import Land
from core.spaces.polygons.mesh import WALL
from core.spaces.polygons.points import GRAIN, Point
from game.spaces.camera import Framing, View
from game.spaces.flat import framed
from game.spaces.raster import Lines
from game.widgets.box import Box

SLIVER = 0.006
"""A polygon is a sliver if its area is less than this share of its perimeter squared."""


class Shapes:
    def __init__(self, land: Land) -> None:
        self._obstacles, self.mesh = land.obstacles, land.mesh
        mesh, (low, high) = land.mesh, np.array(land.bounds)
        self.floor = np.array(edits.box(low, high), float)
        self.middle, self.size = (low + high) / 2, (high - low) * 1.04
        self.corners: np.ndarray = mesh.places[mesh.corners] / GRAIN
        ends = np.hstack([self.corners, mesh.places[mesh.onward] / GRAIN]).astype(np.float32)
        self.walls: Lines = ends[mesh.beyond == WALL]
        portals = (mesh.beyond != WALL) & (mesh.corners < mesh.onward)
        self._portals: Lines = ends[portals]
        self._curve_side = land.radius * tau / land.sides
        has_fans = land.radius and len(mesh)
        self._main_portals = ends[portals & ~self._between_slivers()] if has_fans else self._portals

    def portals(self, scale: float) -> Lines:
        """Return the edges between polygons that can be told apart at this many points to a unit.

        Those that fan out from the margin's curves would run together, and look like walls.
        """
        return self._portals if self._curve_side * scale >= 5 else self._main_portals

    def _between_slivers(self) -> np.ndarray:
        """Return, for each edge, whether the polygons on both sides of it are very thin."""
        mesh = self.mesh
        begins, ends = (mesh.places[each] @ [1, 1j] / GRAIN for each in (mesh.corners, mesh.onward))
        areas = np.add.reduceat((begins.conj() * ends).imag, mesh.firsts[:-1]) / 2
        thin = areas < SLIVER * np.add.reduceat(abs(ends - begins), mesh.firsts[:-1]) ** 2
        return np.asarray(np.repeat(thin, np.diff(mesh.firsts)) & thin[mesh.beyond])

    @staticmethod
    @cached
    def of(land: Land) -> "Shapes":
        return Shapes(land)

    def framing(self, box: Box) -> Framing[View]:
        return framed(View, box, self.middle, self.size, 500_000 / self.size.max())

    def polygon(self, number: int) -> np.ndarray:
        return self.corners[int(self.mesh.firsts[number]) : int(self.mesh.firsts[number + 1])]

    @cached_property
    def middles(self) -> np.ndarray:
        firsts = self.mesh.firsts
        return np.asarray(np.add.reduceat(self.corners, firsts[:-1]) / np.diff(firsts)[:, None])

    @cached_property
    def _handles(self) -> tuple[np.ndarray, np.ndarray]:
        """This has all the obstacles' corners in one array, and the index of each one's first."""
        corners = np.array([*chain.from_iterable(self._obstacles)], float).reshape(-1, 2)
        return corners, np.cumsum([0, *map(len, self._obstacles)])

    def corner_near(self, place: Point, reach: float) -> tuple[int, int] | None:
        """Return the obstacle that has a corner nearest to a place, and that corner's index."""
        corners, firsts = self._handles
        away = np.hypot(*(corners - place).T)[::-1]
        if not len(away) or away.min() > reach:
            return None
        index = len(away) - 1 - int(away.argmin())
        obstacle = int(np.searchsorted(firsts, index, "right")) - 1
        return obstacle, index - int(firsts[obstacle])

    def obstacle_at(self, place: Point) -> int | None:
        if not self._obstacles:
            return None
        corners, firsts = self._handles
        low, high = (each.reduceat(corners, firsts[:-1]) for each in (np.minimum, np.maximum))
        near = np.flatnonzero(((low <= place) & (place <= high)).all(1)).tolist()[::-1]
        return next((each for each in near if edits.contains(self._obstacles[each], place)), None)
