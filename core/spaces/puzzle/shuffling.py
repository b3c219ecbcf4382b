"""Boards from a seed."""

from functools import lru_cache

import numpy as np

from core.search.cost import counted
from core.spaces.dice import Dice
from core.spaces.puzzle.frame import BLANK, Frame, Tiles
from core.spaces.puzzle.layout import MOST_BOARDS, Boards, PuzzleLayout

DEEPEST = 100
USUAL_SIZE = (3, 3)
USUAL_DENSITY = 0.2


def usual_depth(frame: Frame) -> int:
    return {4: 5, 6: 12, 16: 34}.get(frame.cells, 20)


@lru_cache(maxsize=2)
def _by_depth(frame: Frame, goal: Tiles) -> list[np.ndarray]:
    """Return every board, packed four bits to a cell, grouped by the fewest moves that it needs."""
    levels = [np.zeros(0, np.int64), np.array([sum(t << 4 * c for c, t in enumerate(goal))])]
    while len(last := levels[-1]):
        after = []
        for blank, beside in enumerate(frame.beside):
            boards = last[last >> 4 * blank & 15 == BLANK]
            for cell in beside:
                tiles = boards >> 4 * cell & 15
                after.append(boards ^ tiles << 4 * cell ^ tiles << 4 * blank)
        found = np.sort(np.concatenate(after))
        found = found[np.diff(found, prepend=-1) > 0]
        levels.append(found[~np.isin(found, levels[-2], assume_unique=True)])
    return levels[1:-1]


def shuffled(layout: PuzzleLayout, seed: int, depth: int) -> PuzzleLayout:
    """Shuffle a board: to exactly this depth on up to nine cells, and else by a random walk."""
    frame, dice = layout.frame, Dice(seed)
    if frame.boards <= MOST_BOARDS:
        levels = _by_depth(frame, layout.goal)
        boards = levels[reached := min(depth, len(levels) - 1)]
        packed = int(boards[dice.between(0, len(boards) - 1)])
        board = tuple(packed >> 4 * cell & 15 for cell in range(frame.cells))
        note = f"Seed {seed}: exactly {counted(reached, 'move')} from the goal."
        note += " No board is further." if reached < depth else ""
    else:
        walk = [layout.goal]
        for _ in range(depth):
            ways = frame.moves(walk[-1])
            ways = [way for way in ways if way not in walk] or ways
            walk.append(ways[dice.between(0, len(ways) - 1)])
        board, note = walk[-1], f"Seed {seed}: at most {counted(depth, 'move')} from the goal."
    return layout.but(start=board, note=note)


def generate(size: tuple[int, int], seed: int, density: float | None = None) -> PuzzleLayout:
    frame = Frame(*size)
    solved = PuzzleLayout(Boards(frame), frame.in_order, frame.in_order, name=f"{frame} puzzle")
    return shuffled(solved, seed, round(DEEPEST * (USUAL_DENSITY if density is None else density)))
