"""The connected regions of a grid, and places in them for the flags."""

import numpy as np

from core.errors import LabError
from core.search.cost import Bytes, Flags, Numbers
from core.spaces.components import connected_components
from core.spaces.grid.model import MAX_SIDE, WALL, Cell

SOLID = 0.7
"""At least this share of a solid border is wall."""


def label(cells: Bytes) -> Numbers:
    """Number the cells: 0 for a wall, and equal where 4-way moves join two cells.

    Each unbroken run of a row gets a number; runs that touch are then merged.
    """
    is_open = cells != WALL
    begins = is_open.copy()
    begins[:, 1:] &= ~is_open[:, :-1]
    run = np.cumsum(begins, dtype=np.int32).reshape(cells.shape) * is_open
    touch = is_open[1:] & is_open[:-1] & (begins[1:] | begins[:-1])
    labels: Numbers = connected_components(int(run.max()) + 1, run[:-1][touch], run[1:][touch])[run]
    return labels


def largest(cells: Bytes) -> Flags:
    """Return the cells of the largest open region."""
    labels = label(cells)
    sizes = np.bincount(labels.reshape(-1))
    if len(sizes) == 1:
        raise LabError("every cell is a wall, so there is nowhere to put the flags")
    region: Flags = labels == 1 + int(sizes[1:].argmax())
    return region


def extremes(region: Flags) -> tuple[Cell, Cell, Cell, Cell]:
    """Return a region's cells furthest to the bottom left, top right, top left and bottom right."""
    ys, xs = np.nonzero(region)
    rising, falling = xs - ys, xs + ys
    picks = (rising.argmin(), rising.argmax(), falling.argmin(), falling.argmax())
    a, b, c, d = ((int(xs[i]), int(ys[i])) for i in picks)
    return a, b, c, d


def far_apart(cells: Bytes) -> tuple[Cell, Cell]:
    """Return a start and a goal at opposite ends of the largest open region."""
    a, b, c, d = extremes(largest(cells))
    return max((a, b), (c, d), key=lambda p: abs(p[0][0] - p[1][0]) + abs(p[0][1] - p[1][1]))


def far_from(cells: Bytes, cell: Cell) -> Cell:
    """Return the far end of the region in which an open cell lies."""
    labels, (x, y) = label(cells), cell
    return max(extremes(labels == labels[y, x]), key=lambda end: abs(end[0] - x) + abs(end[1] - y))


def gaps(walls: Flags) -> list[Cell] | None:
    """Return the middle of each gap in the border, in reading order, or None if it is not solid."""
    height, width = walls.shape
    if min(height, width) < 3:
        return None
    across, down = np.arange(width - 1), np.arange(height - 1)
    xs = np.concatenate([across, 0 * down + width - 1, width - 1 - across, 0 * down])
    ys = np.concatenate([0 * across, down, 0 * across + height - 1, height - 1 - down])
    ring = walls[ys, xs]
    if ring.mean() < SOLID:
        return None
    turn = int(ring.argmax())  # So that no gap lies across the two ends.
    edges = np.flatnonzero(np.diff(np.roll(ring, -turn), append=True))
    middles = ((edges[::2] + 1 + edges[1::2]) // 2 + turn) % len(ring)
    found = sorted(zip(ys[middles].tolist(), xs[middles].tolist(), strict=True))
    return [(x, y) for y, x in found]


def doors(walls: Flags) -> dict[str, Cell]:
    """Return a start and a goal in the border's gaps, if it has just two."""
    found = gaps(walls) or []
    return {"start": found[0], "goal": found[1]} if len(found) == 2 else {}


def nearest(region: Flags, cell: Cell) -> Cell:
    """Return a region's cell that lies closest to a given one, as the crow flies."""
    (height, width), (x, y) = region.shape, cell
    across = np.abs(np.arange(width, dtype=np.int16) - np.int16(x))
    gaps = np.where(region, across, np.int16(2 * MAX_SIDE))
    row = int((gaps.min(axis=1).astype(np.int64) ** 2 + (np.arange(height) - y) ** 2).argmin())
    return int(gaps[row].argmin()), row
