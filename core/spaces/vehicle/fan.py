"""The curves that a search has tried, as a few points each, for drawing them."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from core.replay.state import State
from core.search.cost import Flags, Numbers
from core.spaces.grid.model import WALL
from core.spaces.vehicle.curves import Leg, Pose, Poses, along
from core.spaces.vehicle.hybrid import Steering
from core.spaces.vehicle.lattice import Lattice, LatticeProblem

POINTS = 8
Curves = NDArray[np.complex64]
"""Each row has `POINTS` evenly spaced places, as x + yi."""


def _thinned(poses: Poses) -> Curves:
    places = poses[:, 0] + 1j * poses[:, 1]
    gone = np.append(0, abs(np.diff(places)).cumsum())
    return np.asarray(np.interp(np.linspace(0, gone[-1], POINTS), gone, places), np.complex64)


@lru_cache(maxsize=4)
def _shapes(lattice: Lattice, width: int) -> tuple[Numbers, Curves, Flags]:
    """Return a sorted key for each step, its curve from the origin, and whether it backs up."""
    own = [(slot, step) for slot, steps in enumerate(lattice.from_slot) for step in steps]
    slots = lattice.slots
    keys = np.array([((it.dy * width + it.dx) * slots + it.end) * slots + slot for slot, it in own])
    order = keys.argsort(kind="stable")
    curves = np.array([_thinned(lattice.poses(step)) for _, step in own])
    return keys[order], curves[order], np.array([step.is_backward for _, step in own])[order]


@lru_cache(maxsize=4)
def _arcs(legs: tuple[Leg, ...]) -> tuple[Curves, Flags]:
    curves = np.array([_thinned(along(Pose(0, 0, 0), [leg])) for leg in legs])
    return curves, np.array([leg.length < 0 for leg in legs])


def tried(
    problem: LatticeProblem | Steering, state: State, events: Numbers, points: list[int]
) -> tuple[Curves, Flags]:
    """Return some points of the move to each event's pose, and whether it was backwards."""
    if isinstance(problem, Steering):
        moves, before = problem.log[events, 3:].astype(np.int64).T
        (x, y, heading), (shapes, is_backward) = problem.log[before, :3].T, _arcs((*problem.moves,))
        begins, turns = (
            it.astype(np.complex64)[:, None] for it in (x + 1j * y, np.exp(-1j * heading))
        )
        return begins + shapes[:, points].take(moves, 0) * turns, is_backward[moves]
    slots, width = problem.lattice.slots, problem.walls.width
    keys, shapes, is_backward = _shapes(problem.lattice, width)
    cells, headings = np.divmod(state.timeline.parent[events].astype(np.int64), slots)
    steps = keys.searchsorted((state.timeline.node[events] - cells * slots) * slots + headings)
    begins = (cells % width + 1j * (cells // width)).astype(np.complex64)
    return begins[:, None] + shapes[:, points].take(steps, 0), is_backward[steps]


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
    """Return the poses of an event's shot, and the first with a corner or a side in a wall."""
    poses = along(pose := problem.pose(event), problem.shot(pose)[1])
    (a, b), cells = problem.halves, np.pad(problem.layout.passable.cells, 1)
    rim = np.add.outer([-a, 0, a], [-b * 1j, 0, b * 1j]).ravel()
    places = (poses[:, 0] + 1j * poses[:, 1])[:, None] + np.outer(np.exp(-1j * poses[:, 2]), rim)
    xs, ys = (np.floor(each + 1.5).astype(int) for each in (places.real, places.imag))
    is_in_wall = cells[ys.clip(0, len(cells) - 1), xs.clip(0, cells.shape[1] - 1)] == WALL
    blocked = poses[is_in_wall.any(axis=1)]
    return poses, Pose(*blocked[0]) if len(blocked) else None
