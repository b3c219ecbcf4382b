"""The frame that the tiles slide in, and what can be said of a board without a search."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import factorial

from core.errors import LabError

Tiles = tuple[int, ...]
"""A board is the tile on each cell, in reading order."""
BLANK = 0
SHORTEST_SIDE, LONGEST_SIDE = 2, 4


def swapped(board: Tiles, one: int, other: int) -> Tiles:
    """Exchange what lies on two cells. If they are the blank and its neighbour, that is a move."""
    tiles = list(board)
    tiles[one], tiles[other] = tiles[other], tiles[one]
    return tuple(tiles)


def cells_of(board: Tiles) -> Tiles:
    """Return the cell that each tile lies on."""
    return tuple(sorted(range(len(board)), key=board.__getitem__))


def tile_slid(before: Tiles, after: Tiles) -> int:
    return after[before.index(BLANK)]


def sign_of(tile: int) -> str:
    return str(tile or "_")


@dataclass(frozen=True)
class Frame:
    width: int
    height: int

    def __post_init__(self) -> None:
        if not all(SHORTEST_SIDE <= side <= LONGEST_SIDE for side in (self.width, self.height)):
            raise LabError(f"boards run from 2 × 2 to 4 × 4, and this is {self}")

    def __str__(self) -> str:
        return f"{self.width} × {self.height}"

    @property
    def cells(self) -> int:
        return self.width * self.height

    @property
    def boards(self) -> int:
        """This many boards can reach any one goal: half of all that there are."""
        return factorial(self.cells) // 2

    @property
    def in_order(self) -> Tiles:
        return (*range(1, self.cells), BLANK)

    def distance(self, one: int, other: int) -> int:
        """Return the Manhattan distance between two cells."""
        across = abs(one % self.width - other % self.width)
        return across + abs(one // self.width - other // self.width)

    @cached_property
    def beside(self) -> tuple[tuple[int, ...], ...]:
        """This lists each cell's neighbours, in reading order."""
        cells = range(self.cells)
        return tuple(tuple(n for n in cells if self.distance(cell, n) == 1) for cell in cells)

    @cached_property
    def lines(self) -> tuple[range, ...]:
        """These are the cells of each row, and then of each column."""
        rows = (range(first, first + self.width) for first in range(0, self.cells, self.width))
        return (*rows, *(range(x, self.cells, self.width) for x in range(self.width)))

    def rows(self, board: Tiles) -> list[Tiles]:
        return [board[row.start : row.stop] for row in self.lines[: self.height]]

    def moves(self, board: Tiles) -> list[Tiles]:
        blank = board.index(BLANK)
        return [swapped(board, blank, cell) for cell in self.beside[blank]]

    def towards(self, cell: int, across: int, down: int) -> int | None:
        """Return the cell at an offset from another, or None beyond the edge."""
        x, y = cell % self.width + across, cell // self.width + down
        return y * self.width + x if 0 <= x < self.width and 0 <= y < self.height else None

    def pushed(self, board: Tiles, across: int, down: int) -> int | None:
        """Return the cell of the tile that can slide that way, if there is one."""
        return self.towards(board.index(BLANK), -across, -down)

    def slid(self, board: Tiles, tile: int) -> Tiles:
        if not 0 < tile < self.cells:
            raise LabError(f"there is no tile {tile}")
        if self.distance(board.index(tile), board.index(BLANK)) != 1:
            raise LabError(f"tile {tile} is not beside the blank")
        return swapped(board, board.index(tile), board.index(BLANK))

    def why_unsolvable(self, board: Tiles, goal: Tiles) -> str | None:
        """Explain by parity why a board cannot reach a goal, or return None if it can.

        A move along a row keeps the tiles' order. One up or down passes width − 1 of them.
        """
        homes = cells_of(goal)
        pairs = sum(a > b for a, b in combinations([homes[tile] for tile in board if tile], 2))
        rows = abs(board.index(BLANK) // self.width - homes[BLANK] // self.width)
        rows = 0 if self.width % 2 else rows
        if (pairs + rows) % 2 == 0:
            return None
        why = f"Pairs of tiles out of order: {pairs}."
        if self.width % 2:
            return f"{why} That is odd, every move keeps it odd, and the goal has 0."
        why += f" Rows from the blank to its place: {rows}."
        return f"{why} The sum is odd, every move keeps it odd, and the goal's is 0."
