"""Heuristics from relaxed puzzles. With a rule taken away, no solution gets longer."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from core.spaces.puzzle.frame import BLANK, Frame, Tiles, cells_of


class Conflict(NamedTuple):
    """Tiles that are in their home row or column, but in the wrong order."""

    pairs: list[tuple[int, int]]
    leaving: int
    """At least this many must leave the line, at two more moves each."""


@cache
def must_leave(homes: tuple[int, ...]) -> int:
    """Return how many tiles must leave a line, so that those that stay are in order.

    This is not the number of pairs: 3 2 1 has three, yet only two tiles need leave.
    """
    sizes = range(len(homes) + 1)
    orderly = (size for size in sizes for s in combinations(homes, size) if list(s) == sorted(s))
    return len(homes) - max(orderly)


class Relaxation:
    """The heuristics for one goal. Each is the cost of a puzzle with easier rules."""

    def __init__(self, frame: Frame, goal: Tiles) -> None:
        self.frame, self.homes = frame, cells_of(goal)
        self.ways = [
            [frame.distance(cell, home) for cell in range(frame.cells)] for home in self.homes
        ]
        """`ways[tile][cell]` is how far a tile on that cell is from its home."""
        self.ways[BLANK] = [0] * frame.cells

    def none(self, board: Tiles) -> int:
        return 0

    def misplaced(self, board: Tiles) -> int:
        """Count the moves if a tile could jump to any cell."""
        return sum(self.ways[tile][cell] > 0 for cell, tile in enumerate(board))

    def manhattan(self, board: Tiles) -> int:
        """Count the moves if a tile could slide through the others."""
        return sum(self.ways[tile][cell] for cell, tile in enumerate(board))

    def conflict(self, board: Tiles) -> int:
        """Count the moves if a tile could pass all but those that share its home row or column."""
        leaving = sum(must_leave(self._homes_in(board, line)) for line in self.frame.lines)
        return self.manhattan(board) + 2 * leaving

    def _homes_in(self, board: Tiles, line: Sequence[int]) -> tuple[int, ...]:
        """Return the homes of the tiles in a line that belong in that line."""
        homes = (self.homes[board[cell]] for cell in line if board[cell] != BLANK)
        return tuple(home for home in homes if home in line)

    def conflicts(self, board: Tiles) -> list[Conflict]:
        """Return the conflict in each row or column that has one."""
        found = []
        for line in self.frame.lines:
            homes = self._homes_in(board, line)
            tiles = map(self.homes.index, homes)
            pairs = [(a, b) for a, b in combinations(tiles, 2) if self.homes[a] > self.homes[b]]
            if pairs:
                found.append(Conflict(pairs, must_leave(homes)))
        return found
