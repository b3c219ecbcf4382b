"""The two tables of a vehicle's heuristics. Each is the exact answer to an easier problem."""

from functools import lru_cache
from heapq import heappop, heappush
from math import ceil, hypot, inf
from weakref import WeakKeyDictionary

import numpy as np

from core.derived import Latest
from core.jobs import Job
from core.search.cost import INFINITE, Numbers
from core.spaces.flood import flood
from core.spaces.grid.cost import UNIT
from core.spaces.grid.margin import within
from core.spaces.grid.model import Grid
from core.spaces.vehicle.body import POINT, Walls, swept, walls_of
from core.spaces.vehicle.controls import WAYS, ControlSet, Move
from core.spaces.vehicle.kernel import RECORD
from core.spaces.vehicle.lattice import Estimate, Lattice, LatticeProblem, Step
from core.spaces.vehicle.layout import VehicleLayout

RADII, LEAST_REACH, MOST_REACH = 5, 24, 64
"""`curves` is worked out for this many turning radii round the goal, within these limits."""
PAST_START = 6
"""`walls` is worked out to this many turning radii beyond the start, and rises no further."""
OFF_MIDDLE = 0.8
"""A pose is at most this far from the middle of a cell that a point on its move would touch."""
_BY_CELL = Latest[tuple[Numbers, int]](costs_only=True)
_NEAR_GOAL: WeakKeyDictionary[Lattice, dict[int, tuple[Numbers, int]]] = WeakKeyDictionary()


def _hops() -> list[tuple[int, int, list[tuple[int, int]]]]:
    """Return the hops of a point in 16 directions, each with any cell that it needs on the way."""
    hops = []
    for dx, dy in WAYS:
        if abs(dx) == 2:
            either = [(dx // 2, 0), (dx // 2, dy)]
        else:
            either = [(0, dy // 2), (dx, dy // 2)] if abs(dy) == 2 else [(dx, 0), (0, dy)]
        hops += [(dx, dy, [cell]) for cell in either] if dx and dy else [(dx, dy, [])]
    return hops


HOPS = _hops()


def _hopped(move: Move) -> float:
    """Return how far it is in hops from end to end of a move, over the cells that it crosses."""
    spans = swept(move.poses, POINT)
    cells = {(x, y) for y, left, right in spans for x in range(left, right + 1)}
    waiting, left = [(0.0, 0, 0)], set(cells)
    while waiting:
        length, x, y = heappop(waiting)
        if (x, y) == move.shift:
            return length
        if (x, y) in left:
            left.remove((x, y))
            for dx, dy, passed in HOPS:
                if (x + dx, y + dy) in left and all((x + a, y + b) in cells for a, b in passed):
                    heappush(waiting, (length + hypot(dx, dy), x + dx, y + dy))
    return inf


@lru_cache(maxsize=8)
def _hop_lattice(controls: ControlSet) -> Lattice:
    """Return hops that cost a little less than their length.

    Hops zigzag where a vehicle does not. They are made just cheap enough that no move costs less
    than the hops that follow it, and so the heuristic is consistent.
    """
    share = min((it.length / _hopped(it) for it in controls.unlike if it.length), default=1)
    unit = int(min(share, 1) * UNIT) - 1
    steps = (
        Step(0, dy, dx, 0, int(hypot(dx, dy) * unit), [(y, x, x) for x, y in passed])
        for dx, dy, passed in HOPS
    )
    return Lattice(steps, headings=1)


def _flooded(
    lattice: Lattice, walls: Walls, source: int, past: tuple[int, int] | None = None
) -> Job[tuple[Numbers, int]]:
    """Return the cost from one node to every other, and how many of them were expanded."""
    problem = LatticeProblem(lattice, walls, source, [source], Estimate())
    costs = yield from flood(problem, problem.size, RECORD, past)
    cap = INFINITE if past is None else min(int(costs[past[0]]) + past[1], INFINITE)
    return costs, int(np.count_nonzero(costs < cap))


def round_walls(layout: VehicleLayout) -> Job[tuple[Numbers, int]]:
    """Return each cell's cost to the goal if there is no steering, and the work that it took."""
    grid, controls, narrow = layout.passable, layout.settings.controls, min(layout.body) / 2
    if not (found := _BY_CELL.get(grid, key := (layout.start, layout.goal, controls, narrow))):
        room = within(grid, narrow - OFF_MIDDLE) if narrow > OFF_MIDDLE + 0.5 else grid
        past = grid.node(layout.start), int(max(PAST_START * controls.radius, LEAST_REACH) * UNIT)
        hops = _hop_lattice(controls)
        found = yield from _flooded(hops, walls_of(room), grid.node(layout.goal), past)
        _BY_CELL.put(grid, found, key)
    return found


def costs_to(lattice: Lattice, walls: Walls, goal: int, sweeps: bool) -> Job[tuple[Numbers, int]]:
    """Return each pose's cost to a goal, as a row for each cell, and how many can reach it."""
    costs, work = yield from _flooded(lattice.reversed(sweeps), walls, goal)
    rows, (cell, slot) = costs.reshape(-1, lattice.slots), divmod(goal, lattice.slots)
    rows[cell, : lattice.headings * (slot == lattice.headings)] = 0
    rows[:, -1] = rows[:, :-1].min(axis=1)
    return rows, work


def on_open_ground(lattice: Lattice, radius: float, slot: int) -> Job[tuple[Numbers, int]]:
    """Return the cost from each pose near a goal if there are no walls, and the work it took."""
    if slot not in (known := _NEAR_GOAL.setdefault(lattice, {})):
        reach = min(max(ceil(RADII * radius), LEAST_REACH), MOST_REACH)
        square = Grid.empty(side := 2 * reach + 1, side)
        goal = square.node((reach, reach)) * lattice.slots + slot
        costs, work = yield from costs_to(lattice, Walls(square), goal, sweeps=False)
        # A way that leaves the square may be cheaper, but it must get out and come back.
        from_goal = np.abs(np.arange(side) - reach)
        outside = (2 * reach + 2 - np.maximum.outer(from_goal, from_goal)) * int(lattice.per_cell)
        known[slot] = np.minimum(costs.reshape(side, side, -1), outside[:, :, None]), work
    return known[slot]
