"""Finding the rows and columns of a drawn maze, however thick its walls and corridors are."""

from dataclasses import dataclass

import numpy as np

from core.search.cost import Flags, Numbers
from core.spaces.grid.model import MAX_SIDE

LONGEST = 16 * MAX_SIDE
"""No maze is looked for in a picture with a longer side."""
RISES = (0.1, 0.03)
"""A wall's line must have this much more ink than a corridor's. Each is tried in turn."""


@dataclass(frozen=True)
class Lattice:
    walls: Flags
    rows: Numbers
    """Each row of cells begins at this pixel, and likewise each column."""
    columns: Numbers
    is_maze: bool = True
    dropped: int = 0
    """This counts the open cells that had some ink in them."""

    def cell_at(self, pixel: tuple[int, int]) -> tuple[int, int]:
        x = int(self.columns.searchsorted(pixel[0], "right"))
        y = int(self.rows.searchsorted(pixel[1], "right"))
        return max(x - 1, 0), max(y - 1, 0)


def extent(ink: Flags) -> tuple[slice, slice]:
    """Return the rows and the columns from the first ink to the last, or all if there is none."""
    rows, columns = (
        slice(int(used.argmax()), len(used) - int(used[::-1].argmax()))
        for used in map(np.atleast_1d, (ink.any(1), ink.any(0)))
    )
    return rows, columns


def any_in(ink: Flags, rows: Numbers, columns: Numbers) -> Flags:
    """Return whether there is ink in each block, given where the blocks begin."""
    found: Flags = np.logical_or.reduceat(np.logical_or.reduceat(ink, columns, 1), rows, 0)
    return found


def find(ink: Flags) -> Lattice:
    """Return a cell for each wall and corridor of a maze. Other pictures keep all their detail."""
    rows, columns = extent(ink)
    inked = ink[rows, columns]
    if max(ink.shape) > LONGEST:
        return Lattice(inked, np.array([rows.start]), np.array([columns.start]), False)
    tops, lefts = _changes(inked), _changes(inked.T)
    merged = inked[tops][:, lefts]
    exact = Lattice(merged, tops + rows.start, lefts + columns.start)
    if _is_maze(merged) and merged[::2, ::2].all():
        return exact
    for rise in RISES:
        if blurred := _blurred(ink, rise):
            return blurred
    if _is_maze(merged):
        return exact
    side = int(np.gcd.reduce([*tops, *lefts, *inked.shape]))
    if side > 1:  # A map of equal blocks, whose distances merging would spoil.
        tops, lefts = (np.arange(part.start, part.stop, side) for part in (rows, columns))
        return Lattice(inked[::side, ::side], tops, lefts, False)
    return Lattice(merged, exact.rows, exact.columns, False)


def _changes(ink: Flags) -> Numbers:
    """Return the index of each row that differs from the one before."""
    return np.flatnonzero(np.append(True, (ink[1:] != ink[:-1]).any(1)))


def _is_maze(walls: Flags) -> bool:
    """Return whether walls and corridors take turns both ways, with every crossing open."""
    odd = all(side % 2 and side > 3 for side in walls.shape)
    return odd and not walls[1::2, 1::2].any()


def _blurred(ink: Flags, rise: float) -> Lattice | None:
    """Find a maze whose lines have soft or ragged edges, leaving out any lettering round it."""
    rows, columns = (_frame(np.count_nonzero(ink, axis)) for axis in (1, 0))
    ink = ink[rows, columns]
    down, across = (_bands(ink.mean(axis), rise) for axis in (1, 0))
    down, across = _refined(ink.T, across, down, rise), _refined(ink, down, across, rise)
    if not (4 < len(down) <= MAX_SIDE and 4 < len(across) <= MAX_SIDE):
        return None
    share = _cores(_cores(ink, down).T, across).T
    walls = share > 0.4
    doubtful = (share > 0.15) & (share < 0.6)
    doubtful[::2, ::2], doubtful[1::2, 1::2] = False, share[1::2, 1::2] > 0.15
    spare = 2 * (min(np.median(np.diff(cuts)[1::2]) for cuts in (down, across)) > 5)
    if np.count_nonzero(doubtful) > spare + 0.01 * walls.size:
        return None
    walls[1::2, 1::2] = share[1::2, 1::2] > 0.9  # Less is a letter or an arrow.
    arms = np.pad(walls, 1)
    walls[::2, ::2] |= arms[:-2:2, 1::2] | arms[2::2, 1::2] | arms[1::2, :-2:2] | arms[1::2, 2::2]
    dropped = int(np.count_nonzero((share > 0.03) & ~walls))
    return Lattice(walls, down[:-1] + rows.start, across[:-1] + columns.start, dropped=dropped)


def _refined(ink: Flags, down: Numbers, across: Numbers, rise: float) -> Numbers:
    """Return the column bands measured along the corridors alone, where walls stand out more."""
    better = _bands(_cores(ink, down)[1::2].mean(0), rise) if len(down) else across
    return better if len(better) else across


def _frame(counts: Numbers) -> slice:
    """Return the span from the first long line to the last."""
    long = np.flatnonzero(counts >= 0.55 * counts.max())
    return slice(int(long[0]), int(long[-1]) + 1)


def _lines(profile: np.ndarray, rise: float) -> list[tuple[int, int]]:
    """Return where each wall begins and ends: half way down from a peak to the next valley."""
    turns, best, sign, levels = [], 0, 1, profile.tolist()
    for at, level in enumerate(levels):
        if sign * (level - levels[best]) > 0:
            best = at
        elif sign * (levels[best] - level) > rise:
            turns.append(best)
            best, sign = at, -sign
    if sign < 0:
        return []

    def foot(peak: int, valley: int) -> int:
        step, at = 1 if valley > peak else -1, peak
        while levels[at] > (levels[peak] + levels[valley]) / 2:
            at += step
        return at

    peaks, valleys = [*turns[::2], best], turns[1::2]
    begins = [0, *(foot(*pair) + 1 for pair in zip(peaks[1:], valleys, strict=True))]
    ends = [*(foot(*pair) for pair in zip(peaks, valleys, strict=False)), len(levels)]
    return list(zip(begins, ends, strict=True))


def _bands(profile: np.ndarray, rise: float) -> Numbers:
    """Return the edges of walls and corridors in turn, or none if they are unevenly spaced.

    A line of nothing but posts makes no peak, so it is put back where the spacing wants it.
    """
    lines = np.array(_lines(profile, rise))
    if len(lines) < 3:
        return np.zeros(0, np.int64)
    spaces = np.diff(lines.mean(1))
    pitch = np.sort(spaces)[len(spaces) // 3]
    counts = np.rint(spaces / pitch).astype(int)
    if counts.min() < 1 or np.abs(spaces - counts * pitch).max() > 0.2 * pitch + 1:
        return np.zeros(0, np.int64)
    known = np.append(0, counts.cumsum())
    every = [np.interp(np.arange(known[-1] + 1), known, side) for side in lines.T]
    edges: Numbers = np.rint(np.stack(every, 1)).astype(np.int64).reshape(-1)
    return edges if np.diff(edges).min() > 0 else edges[:0]


def _cores(values: np.ndarray, edges: Numbers) -> np.ndarray:
    """Return the mean of the middle half of each band of rows."""
    rims = (np.diff(edges) + 1) // 4
    bands = zip(edges[:-1] + rims, edges[1:] - rims, strict=True)
    return np.array([values[begin:end].mean(0, np.float32) for begin, end in bands])
