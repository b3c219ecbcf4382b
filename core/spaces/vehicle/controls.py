"""A control set: the headings of a lattice, and the moves that lead from each to the others."""

from dataclasses import dataclass
from functools import lru_cache
from math import atan2, ceil, tan, tau

import numpy as np

from core.spaces.vehicle.curves import Leg, Pose, Poses, along

WAYS = [
    (x * c - y * s, x * s + y * c)
    for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1))
    for x, y in ((1, 0), (2, 1), (1, 1), (1, 2))
]
"""Each of the 16 headings points at the cell so far right and up, where a straight move ends."""
SHARPEST = 2
"""One move turns through at most this many headings."""
LARGEST = 100
"""A turning radius, a move or a body can be at most this many cells."""


@dataclass(frozen=True, eq=False)
class Move:
    """A move forwards, or on the spot, from the middle of one cell to the middle of another."""

    begin: int
    end: int
    """These number its first heading and its last."""
    length: float
    poses: Poses
    """These run from the origin to its end. Between two of them it is taken to be straight."""

    @property
    def shift(self) -> tuple[int, int]:
        dx, dy = self.poses[-1, :2].round().astype(int).tolist()
        return dx, dy


@dataclass(frozen=True, eq=False)
class ControlSet:
    headings: tuple[float, ...]
    radius: float
    moves: tuple[Move, ...]
    is_symmetric: bool = False

    @property
    def unlike(self) -> list[Move]:
        """Every move is one of these, or one of them turned or mirrored."""
        eighth = len(self.headings) // 8
        return [move for move in self.moves if move.begin <= eighth or not self.is_symmetric]

    def nearest(self, heading: float) -> int:
        """Return the number of the heading that is nearest to an angle."""
        return int(np.cos(np.subtract(self.headings, heading)).argmax())


@lru_cache(maxsize=8)
def made_for(radius: float) -> ControlSet:
    """Return the shortest moves that go straight on, or turn a little, no tighter than a radius."""
    headings, moves = tuple(atan2(y, x) % tau for x, y in WAYS), []
    for begin, heading in enumerate(headings):
        for turn in range(-SHARPEST, SHARPEST + 1):
            end = (begin + turn) % len(WAYS)
            legs = _bend(begin, end, radius) if turn else [Leg(0, float(np.hypot(*WAYS[begin])))]
            poses = along(Pose(0, 0, heading), legs)
            poses[-1, :2] = poses[-1, :2].round()
            moves.append(Move(begin, end, sum(leg.length for leg in legs), poses))
    return ControlSet(headings, radius, tuple(moves), is_symmetric=True)


def _bend(begin: int, end: int, radius: float) -> list[Leg]:
    """Return the shortest arc and straight line that join two headings and end on a cell.

    The lines along the two headings meet at a corner. The widest arc that rounds it touches both
    lines as far from the corner as the nearer end is, and the rest is straight.
    """
    (ax, ay), (bx, by) = (np.divide(WAYS[each], np.hypot(*WAYS[each])) for each in (begin, end))
    sine = float(ax * by - ay * bx)
    angle = atan2(sine, ax * bx + ay * by)
    half = tan(abs(angle) / 2)
    reach = ceil(2 * radius * half) + 6
    x, y = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1)
    before, beyond = (x * by - y * bx) / sine, (y * ax - x * ay) / sine
    radii = np.minimum(before, beyond) / half
    lengths = np.where(radii >= radius - 1e-9, abs(before - beyond) + radii * abs(angle), np.inf)
    best = int(lengths.round(9).argmin())
    arc = Leg(float(np.sign(angle) / radii[best]), float(radii[best] * abs(angle)))
    straight = Leg(0, float(abs(before[best] - beyond[best])))
    return [straight, arc] if before[best] > beyond[best] else [arc, straight]
