"""Vehicles to test on, and checks that share no geometry and no search with the product."""

import math

import numpy as np
import pytest
import shapely
from scipy.sparse import coo_array

from core.spaces.vehicle import paths
from tests.support import ROOT

VEHICLES = ROOT.parent / "shared" / "vehicles"
needs_vehicles = pytest.mark.skipif(not VEHICLES.is_dir(), reason="Nav2's files are absent")


def lattice_graph(layout):
    """The lattice as a matrix for SciPy, with each move tried at every cell at once."""
    lattice, walls = paths.problem_of(layout).lattice, layout.passable.cells == 0
    (height, width), slots, pad = walls.shape, lattice.slots, 120
    padded, cells = np.pad(walls, pad, constant_values=True), np.arange(walls.size)
    rows, columns, costs, seen = [], [], [], {}
    for step in lattice.steps:
        blocked = np.zeros_like(walls)
        for y, left, right in [*step.spans, (step.dy, step.dx, step.dx)]:
            for x in range(left, right + 1):
                blocked |= padded[pad + y : pad + y + height, pad + x : pad + x + width]
        taken = seen.setdefault(step[:4], np.zeros_like(walls))  # SciPy would add up twins.
        free = cells[~(blocked | taken).ravel()].astype(np.int32)
        taken |= ~blocked
        rows.append(free * slots + step.begin)
        columns.append((free + step.dy * width + step.dx) * slots + step.end)
        costs.append(np.full(len(free), step.cost, float))
    ends = np.concatenate(rows), np.concatenate(columns)
    return coo_array((np.concatenate(costs), ends), (walls.size * slots,) * 2).tocsr()


def faults_of(layout, path):
    """What is wrong with a path of `[x, y, heading]`: a set of words, which should be empty."""
    own, found = layout.settings, set()
    x, y, heading = np.array(path, float).T
    heading, y = np.unwrap(np.radians(heading)), -y
    dx, dy, turns = np.diff(x), np.diff(y), np.diff(heading)
    lengths, middles = np.hypot(dx, dy), heading[:-1] + turns / 2
    moving = lengths > 1e-6
    if (lengths > 1.5).any():
        found.add("has a gap")
    if (abs(2 * np.sin(turns / 2))[moving] > lengths[moving] / own.controls.radius * 1.02).any():
        found.add("turns too sharply")
    if (abs(dy * np.cos(middles) - dx * np.sin(middles)) > 0.04 * lengths + 1e-4).any():
        found.add("skids")
    if own.reverse == math.inf and (dx * np.cos(middles) + dy * np.sin(middles) < -1e-6).any():
        found.add("backs up")
    cells = np.pad(layout.passable.cells, 1)
    rows, columns = np.nonzero(cells == 0)
    walls = shapely.STRtree(shapely.box(columns - 1.5, 0.5 - rows, columns - 0.5, 1.5 - rows))
    finely = np.linspace(0, len(x) - 1, 8 * len(x))
    x, y, heading = (np.interp(finely, np.arange(len(x)), each) for each in (x, y, heading))
    a, b = (max(side / 2 - 0.01, 0.001) for side in layout.body)
    corners = np.array([a + b * 1j, a - b * 1j, -a - b * 1j, -a + b * 1j])
    bodies = (x + y * 1j)[:, None] + corners * np.exp(1j * heading)[:, None]
    if walls.query(shapely.polygons(np.stack([bodies.real, bodies.imag], 2)), "intersects").size:
        found.add("hits a wall")
    return found


def control_set():
    """A control set as Nav2 writes them: four headings, a step ahead, and a bend to each side."""
    moves = []
    for begin in range(4):
        for side in (0, 1, -1):
            angles = np.linspace(0, math.pi / 2, 9)[1:] * abs(side)
            places = (np.sin(angles) + 1j * side * (1 - np.cos(angles))) if side else np.ones(1)
            places, turns = places * 0.1 * 1j**begin, (side * angles + begin * math.pi / 2)
            poses = [[it.real, it.imag, turn] for it, turn in zip(places, turns, strict=False)]
            ends = {"start_angle_index": begin, "end_angle_index": (begin + side) % 4}
            length = 0.1 * (math.pi / 2 if side else 1)
            moves.append(
                {**ends, "trajectory_length": length, "poses": np.round(poses, 5).tolist()}
            )
    angles = [n * math.pi / 2 for n in range(4)]
    lattice = {"grid_resolution": 0.1, "turning_radius": 0.1, "heading_angles": angles}
    return {"lattice_metadata": lattice, "primitives": moves}
