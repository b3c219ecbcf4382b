"""Poses, and the arcs and straight lines that a car drives between them.

As on a grid, y runs down. A heading is in radians here, anticlockwise from the right.
"""

from collections.abc import Iterable
from math import ceil, cos, sin, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Poses = NDArray[np.float64]
"""Each row has an x, a y and a heading."""
SPACING, SPACING_OF_HEADINGS = 0.5, 0.14
"""The poses that stand for a curve are at most this far apart, in cells and in radians."""


class Pose(NamedTuple):
    x: float
    y: float
    heading: float


class Leg(NamedTuple):
    """A stretch that is driven with the wheel held still."""

    curvature: float
    """This is 1 ÷ the radius to the left, its negative to the right, and 0 straight on."""
    length: float
    """A negative length is driven backwards."""


def after(pose: Pose, curvature: float, length: float) -> Pose:
    """Return where a car stands after one leg."""
    x, y, heading = pose
    if not curvature:
        return Pose(x + length * cos(heading), y - length * sin(heading), heading)
    new = heading + curvature * length
    return Pose(
        x + (sin(new) - sin(heading)) / curvature, y + (cos(new) - cos(heading)) / curvature, new
    )


def along(pose: Pose, legs: Iterable[Leg]) -> Poses:
    """Return closely spaced poses from one pose to the end of some legs."""
    pieces = [np.array([pose], float)]
    for curvature, length in legs:
        count = ceil(abs(length) * max(1 / SPACING, abs(curvature) / SPACING_OF_HEADINGS) - 1e-6)
        gone = np.arange(1, count + 1) * length / max(count, 1)
        # An arc's chord points halfway between its two headings.
        chords, ways = gone * np.sinc(gone * curvature / tau), pose.heading + gone * curvature / 2
        steps = chords * np.cos(ways), -chords * np.sin(ways), gone * curvature
        pieces.append(np.stack(steps, axis=1) + pose)
        pose = after(pose, curvature, length)
    return np.concatenate(pieces)


def progress(poses: Poses) -> NDArray[np.float64]:
    """Return the length of each step between poses, which is negative if it goes backwards."""
    (dx, dy), headings = np.diff(poses[:, :2], axis=0).T, poses[:-1, 2]
    return np.asarray(np.copysign(np.hypot(dx, dy), dx * np.cos(headings) - dy * np.sin(headings)))
