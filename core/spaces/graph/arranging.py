"""Places for nodes that have none: apart from each other, and with few edges crossing.

Distances on the page are made to match the number of edges between nodes (stress majorization).
A small graph is tried from several beginnings, and then tidied one node at a time.
"""

from collections import deque
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.search.cost import Flags, Numbers
from core.spaces.dice import SIDES, Dice

Points = NDArray[np.float64]

SMALL, MEDIUM = 40, 600
BEGINNINGS, ROUNDS, PIVOTS = 10, 80, 6
APART, CLEAR = 0.7, 0.3
"""In edge lengths, nodes keep this far from each other, and try to keep this far from edges."""
LEFT, RIGHT = ("s", "start"), ("g", "goal", "t", "z")


def arrange(names: Sequence[str], edges: Numbers, fixed: Points) -> Points:
    """Place every node whose row of `fixed` is NaN. `edges` has rows of tail, head and both."""
    size, free = len(names), np.isnan(fixed[:, 0])
    ends = np.unique(np.sort(edges[:, :2]), axis=0)
    neighbours: list[list[int]] = [[] for _ in names]
    for one, other in ends.tolist():
        neighbours[one].append(other)
        neighbours[other].append(one)
    if size > MEDIUM:
        return _in_rows(_roughly(neighbours), fixed, free)
    hops = np.array([hops_from(neighbours, node) for node in range(size)], float)
    hops[hops < 0] = max(hops.max() * 0.6, 1) + 1
    dice = Dice(size)
    starts = [_principal(hops) + dice.rolls(size, 2) / SIDES / 100]
    if size <= SMALL:
        starts += [dice.rolls(size, 2) / SIDES * hops.max() for _ in range(BEGINNINGS)]
    tries = [_relaxed(points, hops, np.ones(size, bool)) for points in starts]
    points = min(tries, key=lambda each: faults(each, ends)) if size <= SMALL else tries[0]
    scale = 1.0
    if free.all():
        points = _upright(points, names, edges)
    else:
        points, scale = _fitted(points, fixed, free)
        points = _relaxed(points, hops, free)
    points = _apart(points, free)
    return (_tidied(points, ends, free) if size <= SMALL else points) * scale


def hops_from(neighbours: Sequence[Sequence[int]], node: int) -> list[int]:
    """Return the fewest edges from a node to each other, or −1 where there is no way."""
    hops, queue = [-1] * len(neighbours), deque([node])
    hops[node] = 0
    while queue:
        here = queue.popleft()
        for there in neighbours[here]:
            if hops[there] < 0:
                hops[there] = hops[here] + 1
                queue.append(there)
    return hops


def _principal(table: Points) -> Points:
    """Project each row onto the table's first two principal components."""
    centred = table - table.mean(axis=0)
    directions = np.linalg.eigh(centred.T @ centred)[1][:, ::-1][:, :2]
    flat = centred @ directions
    return np.asarray(np.pad(flat, ((0, 0), (0, 2 - flat.shape[1]))))


def _gaps(points: Points) -> Points:
    x, y = points.T
    return np.asarray(np.hypot(x[:, None] - x, y[:, None] - y))


def _relaxed(points: Points, hops: Points, free: Flags) -> Points:
    """Move each node to where the others would have it, the near ones counting most."""
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    total = np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
    for _ in range(ROUNDS):
        push = weights * hops / np.maximum(_gaps(points), 1e-9)
        wished = ((weights - push) @ points + push.sum(axis=1, keepdims=True) * points) / total
        points = np.where(free[:, None], points + 0.9 * (wished - points), points)
    return points


def _upright(points: Points, names: Sequence[str], edges: Numbers) -> Points:
    """Turn a drawing to be wide, and to run from left to right as exam figures do."""
    points = _principal(points)
    x, arrows = points[:, 0], edges[edges[:, 2] == 0]
    lean = np.sign(x[arrows[:, 1]] - x[arrows[:, 0]]).sum() - x[0] / 100
    for node, name in enumerate(names):
        lean += x[node] * 10 * ((name.lower() in RIGHT) - (name.lower() in LEFT))
    points *= (-1 if lean < 0 else 1), (-1 if points[0, 1] > 0 else 1)
    return np.asarray(points - points.min(axis=0))


def _fitted(points: Points, fixed: Points, free: Flags) -> tuple[Points, float]:
    """Turn a drawing onto the fixed nodes. Return it with edges about 1 long, and its scale."""
    ours, theirs = (each[~free] - each[~free].mean(axis=0) for each in (points, fixed))
    left, _, right = np.linalg.svd(ours.T @ theirs)
    sizes = np.linalg.norm(theirs), np.linalg.norm(ours)
    scale = float(sizes[0] / sizes[1]) if min(sizes) > 1e-9 else 1.0
    moved = (points - points[~free].mean(axis=0)) @ left @ right + fixed[~free].mean(axis=0) / scale
    return np.where(free[:, None], moved, fixed / scale), scale


def _apart(points: Points, free: Flags) -> Points:
    """Push apart any nodes that are too near each other."""
    points = points + free[:, None] * (Dice(0).rolls(len(points), 2) / SIDES - 0.5) / 1000
    matters = (free[:, None] | free) & ~np.eye(len(points), dtype=bool)
    for _ in range(4 * ROUNDS):
        gaps = np.maximum(_gaps(points), 1e-9)
        if not (near := matters & (gaps < APART)).any():
            break
        push = np.where(near, (1.1 * APART - gaps) / gaps, 0) / 2
        points += free[:, None] * (push.sum(axis=1, keepdims=True) * points - push @ points)
        if free.all():
            points *= 1.004
    return points


def _sides(points: Points, ends: Numbers) -> tuple[Points, Points]:
    """Return, for each edge and node, how far the node is to the edge's left, and along it."""
    begin, way = points[ends[:, 0]], points[ends[:, 1]] - points[ends[:, 0]]
    length = np.maximum(np.hypot(*way.T), 1e-9)[:, None]
    x, y = points[:, 0] - begin[:, :1], points[:, 1] - begin[:, 1:]
    return (way[:, :1] * y - way[:, 1:] * x) / length, (way[:, :1] * x + way[:, 1:] * y) / length**2


def crossings(points: Points, ends: Numbers) -> int:
    side = _sides(points, ends)[0]
    splits = side[:, ends[:, 0]] * side[:, ends[:, 1]] < -1e-12
    return int((splits & splits.T).sum()) // 2


def faults(points: Points, ends: Numbers) -> float:
    """Score a drawing by its crossings, its nodes on edges and, a little, its uneven edges."""
    side, along = _sides(points, ends)
    touching = np.maximum(CLEAR - np.abs(side), 0) * ((along > 1e-6) & (along < 1 - 1e-6))
    lengths = np.hypot(*(points[ends[:, 0]] - points[ends[:, 1]]).T)
    uneven = ((lengths - 1.1) ** 2).sum()
    return float(crossings(points, ends) + 3 * touching.sum() / CLEAR + 0.15 * uneven)


def _tidied(points: Points, ends: Numbers, free: Flags) -> Points:
    """Move one node at a time, wherever that leaves fewer faults."""
    turns = np.linspace(0, 2 * np.pi, 8, endpoint=False)
    ring = np.column_stack((np.cos(turns), np.sin(turns)))
    moves, best = np.concatenate([ring * reach for reach in (0.3, 0.8, 1.6)]), faults(points, ends)
    for node in [*np.flatnonzero(free)] * 2 if len(ends) <= 3 * SMALL else ():
        for place in points[node] + moves:
            tried = points.copy()
            tried[node] = place
            clear = np.sort(np.hypot(*(tried - place).T))[1:2] >= APART
            if clear.all() and (score := faults(tried, ends)) < best - 0.3:
                points, best = tried, score
    return points


def _roughly(neighbours: Sequence[Sequence[int]]) -> Points:
    """Place a large graph's nodes by their hops to a few pivots that are far apart."""
    columns, nearest = [], np.full(len(neighbours), np.inf)
    for _ in range(PIVOTS):
        hops = np.array(hops_from(neighbours, int(nearest.argmax())), float)
        hops[hops < 0] = hops.max() + 1
        columns.append(hops)
        nearest = np.minimum(nearest, hops)
    return _principal(np.column_stack(columns))


def _in_rows(points: Points, fixed: Points, free: Flags) -> Points:
    """Put the free nodes on a lattice, keeping their order each way, below any fixed ones."""
    x, y = points[free].T
    down = max(int(np.sqrt(len(x) / 1.6)), 1)
    column = np.argsort(np.argsort(x, kind="stable")) // down
    lattice = np.column_stack((column, np.argsort(np.lexsort((y, column))) % down))
    laid, placed = fixed.copy(), fixed[~free]
    if len(placed):
        gap = max(float(np.ptp(placed, axis=0).max()) / np.sqrt(len(fixed)), 1e-3)
        laid[free] = lattice * gap + (placed[:, 0].min(), placed[:, 1].max() + gap)
    else:
        laid[free] = lattice
    return laid
