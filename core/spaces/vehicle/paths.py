"""A path as the poses that a vehicle passes through, for drawing it and for other programs."""

from collections.abc import Sequence
from itertools import pairwise
from math import degrees

import numpy as np

from core.spaces.grid.formats import text
from core.spaces.vehicle.body import walls_of
from core.spaces.vehicle.curves import Poses
from core.spaces.vehicle.hybrid import Drive
from core.spaces.vehicle.lattice import Estimate, LatticeProblem, lattice_for
from core.spaces.vehicle.layout import VehicleLayout

NO_POSES: Poses = np.zeros((0, 3))


def problem_of(layout: VehicleLayout, h: Estimate | None = None) -> LatticeProblem:
    """Return the problem of driving on a layout's lattice, by default with no heuristic."""
    own, start, goal = layout.settings, layout.node_of("start"), layout.node_of("goal")
    if layout.start == layout.goal and own.start_heading is None:
        start = goal
    goals = layout.copies(goal) if own.goal_heading is None else [goal]
    lattice = lattice_for(own.controls, layout.body, own.reverse)
    return LatticeProblem(lattice, walls_of(layout.passable), start, goals, h or Estimate())


def poses_along(layout: VehicleLayout, path: Sequence[int]) -> Poses:
    """Return the poses of a path of either search, with no jump of a whole turn between two."""
    if isinstance(path, Drive):
        return path.poses
    if not path:
        return NO_POSES
    problem, ground, pieces = problem_of(layout), layout.ground, list[Poses]()
    for here, there in pairwise(path):
        step = problem.step_between(here, there)
        poses = problem.lattice.poses(step) + (*ground.place(here)[:2], 0)
        pieces.append(poses[bool(pieces) :])
    if not pieces:
        flag = "goal" if problem.start == problem.goal else "start"
        pieces.append(np.array(layout.poses_of(flag)[:1], float))
    poses = np.concatenate(pieces)
    poses[:, 2] = np.unwrap(poses[:, 2])
    return poses


def as_json(layout: VehicleLayout, path: Sequence[int]) -> list[list[float]]:
    """Return each pose as x, y and a heading in degrees."""
    poses = poses_along(layout, path).tolist()
    rows = ((round(x, 6), round(y, 6), round(degrees(turn), 6) % 360) for x, y, turn in poses)
    return [[round(each, 6) if each % 1 else int(each) for each in row] for row in rows]


def printed(layout: VehicleLayout, path: Sequence[int]) -> str:
    shown = text.marks_of(layout.grid)
    x, y = np.floor(poses_along(layout, path)[:, :2] + 0.5).astype(int).T
    shown[y, x] = ord("*")
    for (x, y), letter in ((layout.goal, "G"), (layout.start, "S")):
        shown[y, x] = ord(letter)
    return text.as_lines(shown)
