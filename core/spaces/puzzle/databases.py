"""A pattern database: for every way of placing some tiles and the blank, the moves to the goal.

It is filled by a breadth-first search backward from the goal. All other tiles look alike, and
sliding one of them costs nothing.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import perm
from typing import Any

import numpy as np

from core import cache, kernels
from core.jobs import Job, Shared
from core.search.cost import Bytes
from core.spaces.puzzle.frame import Frame, Tiles

VERSION = 1
"""This versions the cache's files. Raise it with anything that changes a table."""
KERNEL = "core.spaces.puzzle._databases"
UNKNOWN = 255
WORTH_KEEPING = 100_000
"""A table with fewer entries than this is made about as quickly as a file is read."""
BATCH, EFFORT, PIECE = 2048, 4000, 1 << 20
"""Between pauses come this many placings in Python, placings in the kernel, or bytes."""


def is_compiled() -> bool:
    return bool(kernels.load(KERNEL))


def index_of(places: Sequence[int] | np.ndarray, cells: int) -> Any:
    """Return the rank of a partial permutation of cells. Each place may be an array of cells."""
    index = 0
    for count, place in enumerate(places):
        index = index * (cells - count) + place - sum(before < place for before in places[:count])
    return index


def plain(frame: Frame, blank: int, homes: Tiles, table: Bytes) -> Job[None]:
    """Fill a table. A placing is the cell of each of the group's tiles, and then the blank's."""
    ways = np.array([[*beside, *[-1] * (4 - len(beside))] for beside in frame.beside])

    def new(placings: np.ndarray, cost: int) -> np.ndarray:
        """Give this cost to the placings that have none yet, and return them."""
        ranks: np.ndarray = index_of(placings.T, frame.cells)
        indexes, firsts = np.unique(ranks, return_index=True)
        fresh = table[indexes] == UNKNOWN
        table[indexes[fresh]] = cost
        return np.asarray(placings[firsts[fresh]])

    def moves(placings: np.ndarray, of_the_group: bool) -> np.ndarray:
        after, to = placings.repeat(4, axis=0), ways[placings[:, -1]].reshape(-1, 1)
        slid = after == to
        wanted = (to[:, 0] >= 0) & (slid.any(axis=1) == of_the_group)
        after = np.where(slid, after[:, -1:], after)
        after[:, -1:] = to
        return after.compress(wanted, axis=0)

    reached, cost, done = [new(np.array([[*homes, blank]]), 0)], 0, 0
    while reached:
        level = []
        while reached:  # All that the free moves lead to has the same cost.
            batch = reached.pop()
            if len(batch) > BATCH:
                reached.append(batch[BATCH:])
            level.append(batch := batch[:BATCH])
            if len(more := new(moves(batch, False), cost)):
                reached.append(more)
            yield (done := done + len(batch)) / len(table)
        cost += 1
        for batch in level:
            reached.append(new(moves(batch, True), cost))
            yield done / len(table)
        reached = [whole] if len(whole := np.concatenate(reached)) else []


def compiled(frame: Frame, blank: int, homes: Tiles, table: Bytes) -> Job[None]:
    search = kernels.load(KERNEL).Backward(frame.beside, blank, homes, table)
    while search.advance(EFFORT):
        yield search.done / len(table)


def load_or_fill(frame: Frame, blank: int, homes: Tiles) -> Job[Bytes]:
    """Return a table from the cache, or else fill it and store it there."""
    table = np.empty(perm(frame.cells, len(homes) + 1), np.uint8)
    pieces = {str(first): table[first : first + PIECE] for first in range(0, len(table), PIECE)}
    name = "-".join(map(str, ("patterns", VERSION, frame.width, frame.height, blank, *homes)))
    if len(table) >= WORTH_KEEPING and (yield from cache.loading_into(name, pieces)):
        return table
    for piece in pieces.values():
        piece.fill(UNKNOWN)
        yield 0.0
    yield from (compiled if is_compiled() else plain)(frame, blank, homes, table)
    if len(table) >= WORTH_KEEPING:
        yield from cache.storing(name, pieces)
    return table


@lru_cache(maxsize=4)
def shared(frame: Frame, blank: int, groups: tuple[Tiles, ...]) -> Shared[list[Bytes]]:
    """Return one job for all the tables, so that sliding a tile does not restart the work."""

    def job() -> Job[list[Bytes]]:
        sizes, share = [perm(frame.cells, len(homes) + 1) for homes in groups], 0.0
        tables: list[Bytes] = []
        for homes, size in zip(groups, sizes, strict=True):
            making, before = load_or_fill(frame, blank, homes), sum(map(len, tables))
            try:
                while True:
                    share = max(share, (before + size * (next(making) or 0)) / sum(sizes))
                    yield share
            except StopIteration as end:
                tables.append(end.value)
        return tables

    return Shared(job())
