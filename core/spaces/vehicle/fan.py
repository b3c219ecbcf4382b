"""The curves that a search has tried, as a few points each, for drawing them."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.replay.state import State
from core.search.cost import Flags, Numbers
from core.spaces.vehicle.curves import Leg, Pose, Poses, after, along
from core.spaces.vehicle.hybrid import Steering
from core.spaces.vehicle.lattice import Lattice, LatticeProblem

POINTS = 8
Curves = NDArray[np.complex128]
"""Each row has `POINTS` evenly spaced places, as x + yi."""


def _thinned(poses: Poses) -> Curves:
    places = poses[:, 0] + 1j * poses[:, 1]
    gone = np.append(0, abs(np.diff(places)).cumsum())
    return np.asarray(np.interp(np.linspace(0, gone[-1], POINTS), gone, places))


@lru_cache(maxsize=4)
def _shapes(lattice: Lattice, width: int) -> tuple[Numbers, Curves, Flags]:
    """Return a sorted key for each step, its curve from the origin, and whether it backs up."""
    own = [(slot, step) for slot, steps in enumerate(lattice.from_slot) for step in steps]
    slots = lattice.slots
    keys = np.array([((it.dy * width + it.dx) * slots + it.end) * slots + slot for slot, it in own])
    order = keys.argsort(kind="stable")
    curves = np.array([_thinned(lattice.poses(step)) for _, step in own])
    return keys[order], curves[order], np.array([step.is_backward for _, step in own])[order]


def tried(
    problem: LatticeProblem | Steering, state: State, events: Numbers
) -> tuple[Curves, Flags]:
    """Return the move that led to each event's pose, and whether it was driven backwards."""
    if isinstance(problem, Steering):
        moves, before = problem.log[events, 3:].astype(np.int64).T
        x, y, heading = problem.log[before, :3].T[:, :, None]
        shapes = np.array([_thinned(along(Pose(0, 0, 0), [leg])) for leg in problem.moves])
        is_backward = np.array([leg.length < 0 for leg in problem.moves])
        return x + 1j * y + shapes[moves] * np.exp(-1j * heading), is_backward[moves]
    slots, width = problem.lattice.slots, problem.walls.width
    keys, shapes, is_backward = _shapes(problem.lattice, width)
    cells, headings = np.divmod(state.timeline.parent[events].astype(np.int64), slots)
    steps = keys.searchsorted((state.timeline.node[events] - cells * slots) * slots + headings)
    return (cells % width + 1j * (cells // width))[:, None] + shapes[steps], is_backward[steps]


def moves_from(
    problem: LatticeProblem | Steering, state: State, node: int
) -> Iterator[tuple[Poses, bool]]:
    """Yield the poses of each move from a node, and whether that move is clear."""
    if isinstance(problem, LatticeProblem):
        y, x = divmod(node // problem.lattice.slots, problem.walls.width)
        for step, there in problem.options(node):
            yield problem.lattice.poses(step) + (x, y, 0), there is not None
    elif state.marks[node] or node == problem.start:
        pose = problem.pose(int(state.last[node])) if state.marks[node] else problem.starts[0]
        yield from ((along(pose, [leg]), clear) for leg, clear in problem.options(pose))


def shot(problem: Steering, event: int) -> tuple[Poses, Pose | None]:
    """Return the poses of the shot that an event tried, and the first that a wall blocks."""
    legs = problem.shot(pose := problem.pose(event))[1]
    poses = along(pose, legs)
    for curvature, length in legs:
        if not problem.is_clear(pose, [Leg(curvature, length)]):
            while abs(length) > 1:
                if problem.is_clear(pose, [Leg(curvature, length := length / 2)]):
                    pose = after(pose, curvature, length)
            return poses, after(pose, curvature, length)
        pose = after(pose, curvature, length)
    return poses, None
