"""Which cells a vehicle's body covers, standing or moving, and whether any of them is a wall."""

from math import cos, floor, hypot, sin, sqrt
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.derived import cached
from core.search.cost import Numbers, number
from core.spaces.grid.model import WALL, Grid
from core.spaces.vehicle.curves import Pose, Poses, after

Values = NDArray[np.float64]
Span = tuple[int, int, int]
"""A span is a row, and the first and last of some cells in it."""
TOUCHING = 1e-6
"""A body is taken to be smaller by this much, so that it may touch a wall."""
GAP, BULGE = 0.035, 0.015
"""A turning body is taken to be larger by both: for where it is between two poses that are
looked at, and for how far an arc strays from its chord."""


class Body(NamedTuple):
    """A rectangle, centred on the pose."""

    length: float
    width: float

    def __str__(self) -> str:
        return f"{number(self.length, 6)}x{number(self.width, 6)}"

    @property
    def halves(self) -> tuple[float, float]:
        return self.length / 2 - TOUCHING, self.width / 2 - TOUCHING


POINT = Body(0.02, 0.02)
"""A point has some size, or it could slip between two walls that meet at a corner."""


def _rows(x: Any, y: Any, c: Any, s: Any, a: float, b: float) -> tuple[Numbers, ...]:
    """Return the row, the first cell and the last of each span that some rectangles cover.

    Each lies at x and y, along (c, s), and reaches `a` that way and `b` to the side.
    """
    x, y, c, s = (np.reshape(each, (-1, 1)) for each in (x, y, c, s))
    flip = c * s < 0  # A quarter turn gives the same shape, with both of c and s above 0.
    c, s = np.where(flip, abs(s), abs(c)), np.where(flip, abs(c), abs(s))
    long, wide = np.where(flip, b, a), np.where(flip, a, b)
    across, down = long * c + wide * s, long * s + wide * c
    first, last = np.floor(y - down + 0.5), np.floor(y + down + 0.5)
    rows = first + np.arange(int((last - first).max()) + 1)
    low, high = np.maximum(rows - 0.5 - y, -down), np.minimum(rows + 0.5 - y, down)

    def furthest_right(low: Values, high: Values) -> Values:
        dy = np.minimum(np.maximum(long * s - wide * c, low), high)
        ends, sides = (long - dy * s) / c.clip(1e-9), (wide + dy * c) / s.clip(1e-9)
        right: Values = np.where(np.minimum(c, s) < 1e-9, across, np.minimum(ends, sides))
        return right

    lefts, rights = x - furthest_right(-high, -low) + 0.5, x + furthest_right(low, high) + 0.5
    return tuple(np.floor(each[rows <= last]).astype(np.int64) for each in (rows, lefts, rights))


def swept(poses: Poses, body: Body) -> list[Span]:
    """Return the cells that a body covers anywhere along some poses."""
    (a, b), steps = body.halves, np.diff(poses, axis=0)
    (dx, dy, _), heading = poses[-1] - poses[0], float(poses[0, 2])
    aside = (poses[:, :2] - poses[0, :2]) @ np.array([sin(heading), cos(heading)])
    if np.ptp(poses[:, 2]) < 1e-6 and abs(aside).max() < 1e-3:
        looked_at, a = (poses[:1] + poses[-1:]) / 2, a + hypot(dx, dy) / 2
    else:
        travel = np.append(0, np.hypot(*steps[:, :2].T) + abs(steps[:, 2]) * hypot(a, b)).cumsum()
        evenly = np.linspace(0, travel[-1], int(travel[-1] / GAP / 2) + 2)
        looked_at = np.stack([np.interp(evenly, travel, each) for each in poses.T], axis=1)
        a, b = a + GAP + BULGE, b + GAP + BULGE
    x, y, headings = looked_at.T
    rows, lefts, rights = _rows(x, y, np.cos(headings), -np.sin(headings), a, b)
    top, left = int(rows.min()), int(lefts.min())
    edges = np.zeros((rows.max() - top + 1, rights.max() - left + 2), np.int64)
    np.add.at(edges, (rows - top, lefts - left), 1)
    np.add.at(edges, (rows - top, rights - left + 1), -1)
    ys, xs = np.nonzero(np.diff(edges.cumsum(axis=1) > 0, prepend=False))
    runs = zip(ys[::2].tolist(), xs[::2].tolist(), xs[1::2].tolist(), strict=True)
    return [(top + row, left + begin, left + end - 1) for row, begin, end in runs]


class Walls:
    """A grid's walls as a summed-area table, which counts those in any block in four look-ups."""

    def __init__(self, grid: Grid) -> None:
        self.width, self.height = grid.width, grid.height
        self.sums = np.zeros((grid.height + 1, grid.width + 1), np.int32)
        np.cumsum(grid.cells == WALL, 0, np.int32, self.sums[1:, 1:])
        self.sums.cumsum(1, np.int32, self.sums)

    def are_absent(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Return whether a block of cells, its ends included, is on the grid and has no wall."""
        if left < 0 or top < 0 or right >= self.width or bottom >= self.height:
            return False
        total = self.sums.item
        below = total(bottom + 1, right + 1) - total(bottom + 1, left)
        return bool(below == total(top, right + 1) - total(top, left))

    def allow(self, pose: Pose, a: float, b: float) -> bool:
        """Return whether a rectangle is clear, which reaches `a` ahead and `b` to the side."""
        x, y, c, s = pose.x, pose.y, cos(pose.heading), -sin(pose.heading)
        across, down = a * abs(c) + b * abs(s), a * abs(s) + b * abs(c)
        if self.are_absent(*(floor(n + 0.5) for n in (x - across, y - down, x + across, y + down))):
            return True
        spans = np.transpose(_rows(x, y, c, s, a, b)).tolist()
        return all(self.are_absent(left, row, right, row) for row, left, right in spans)

    def allow_leg(self, pose: Pose, curvature: float, length: float, a: float, b: float) -> bool:
        """Return whether a rectangle is clear all along a leg, halving an arc until it is sure."""
        middle = after(pose, curvature, length / 2)
        if not curvature:
            return self.allow(middle, a + abs(length) / 2, b)
        travel = abs(length) / 2 * (1 + abs(curvature) * sqrt(a * a + b * b))
        if self.allow(middle, a + travel, b + travel):
            return True
        if travel < GAP or not self.allow(middle, a, b):
            return False
        return all(self.allow_leg(it, curvature, length / 2, a, b) for it in (pose, middle))


@cached
def walls_of(grid: Grid) -> Walls:
    return Walls(grid)
