"""Which steps can be taken from each cell."""

from collections import deque
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from core.search.cost import Bytes
from core.spaces.grid.cost import DIAGONAL, UNIT
from core.spaces.grid.model import WALL, Grid

DIRECTIONS = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
"""These are in reading order, which is the order in which a search looks at neighbours."""

LENGTHS = tuple(DIAGONAL if dx and dy else UNIT for dx, dy in DIRECTIONS)
KING_LENGTHS = (UNIT,) * len(DIRECTIONS)


_latest: deque[tuple[Grid, tuple[object, ...], Bytes]] = deque(maxlen=2)
"""This caches `exits`. An edited grid is much like the last, so few rows need another look."""


def exits(grid: Grid, moves: int, corners: str) -> Bytes:
    """Return a byte for each node, whose bit i is set if it allows the step DIRECTIONS[i]."""
    kind = grid.cells.shape, moves, corners
    alike = [(old, bits) for old, its_kind, bits in list(_latest) if its_kind == kind]
    for old, bits in alike:
        if old is grid:
            return bits.reshape(-1)
    if alike:
        rows, bits = grid.rows_unlike(alike[-1][0], 2), alike[-1][1].copy()
        # The outer rows of a cut cannot see their neighbours, and have not changed.
        inner = slice(1 if rows.start else 0, -1 if rows.stop < grid.height else None)
        bits[rows][inner] = _exits(grid.cells[rows], moves, corners)[inner]
    else:
        bits = _exits(grid.cells, moves, corners)
    _latest.append((grid, kind, bits))
    return bits.reshape(-1)


def _exits(cells: Bytes, moves: int, corners: str) -> Bytes:
    # With a border of walls, the cells laid end to end, and slid along, are their own neighbours.
    height, width = len(cells), cells.shape[1] + 2
    size, bordered = height * width, np.zeros((height + 3, width), bool)
    np.not_equal(cells, WALL, out=bordered[1:-2, 1:-1])

    def open_at(dx: int, dy: int) -> Bytes:
        return bordered.reshape(-1).view(np.uint8)[(1 + dy) * width + 1 + dx :][:size]

    bits, allowed = np.zeros(size, np.uint8), np.empty(size, np.uint8)
    for dx, dy in reversed(DIRECTIONS):
        bits += bits  # Moves the bits so far up by one.
        if not (dx and dy) or (moves == 8 and corners == "always"):
            bits |= open_at(dx, dy)
        elif moves == 8:
            both_or_one = np.bitwise_and if corners == "never" else np.bitwise_or
            both_or_one(open_at(dx, 0), open_at(0, dy), out=allowed)
            allowed &= open_at(dx, dy)
            bits |= allowed
    bits *= open_at(0, 0)
    return bits.reshape(height, width)[:, :-2].copy()


@lru_cache(maxsize=8)
def steps_by_exits(width: int, lengths: tuple[int, ...] = LENGTHS) -> list[list[tuple[int, int]]]:
    """Return, for each byte that `exits` can give, its steps as (change of node, length)."""
    steps = [(dy * width + dx, n) for (dx, dy), n in zip(DIRECTIONS, lengths, strict=True)]
    return [[step for bit, step in enumerate(steps) if byte >> bit & 1] for byte in range(256)]


def filled(corners: Sequence[int], width: int) -> list[int]:
    """Return every node of a route, given corners that straight or diagonal lines join."""
    nodes = list(corners[:1])
    for here, there in pairwise(corners):
        count = max(abs(there % width - here % width), abs(there // width - here // width))
        step = (there - here) // count
        nodes += range(here + step, there + step, step)
    return nodes
