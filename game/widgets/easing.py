"""Easing curves. Each takes an animation's progress, from 0 to 1, and ends at 1."""

from collections.abc import Sequence
from math import pi, sin

from game.widgets.box import Point


def ease(share: float) -> float:
    return 1 - (1 - min(max(share, 0), 1)) ** 3


def pop(share: float) -> float:
    """Return a scale that starts at a half, and overshoots a little before it settles."""
    return 1 if share >= 1 else 0.5 + 0.5 * ease(share) + 0.2 * sin(pi * max(share, 0))


def along(points: Sequence[Point], place: float) -> Point:
    """Return the point at a fractional index of a polyline."""
    index = int(place := min(max(place, 0), len(points) - 1))
    (x, y), (next_x, next_y) = points[index], points[min(index + 1, len(points) - 1)]
    return x + (next_x - x) * (place - index), y + (next_y - y) * (place - index)
