"""The grid itself: its cells, walls and terrain."""

from functools import cached_property

import numpy as np

from core.errors import LabError
from core.search.cost import Bytes, Flags

Cell = tuple[int, int]

WALL = 0
PLAIN = 1
STEEPEST = 9
MAX_SIDE = 2048


def check_size(width: int, height: int) -> None:
    """Refuse a size before any memory is spent on it."""
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise LabError(
            f"a grid can be 1 to {MAX_SIDE} cells each way, and this one is {width} × {height}"
        )


class Grid:
    """A rectangle of cells that never changes: each is a wall, or costs 1 to 9 to enter.

    A search names cells by *node*, their number in reading order. The smaller node therefore has
    the smaller y, then the smaller x, which is the last rule for ties.
    """

    def __init__(self, cells: Bytes) -> None:
        self.cells: Bytes = np.ascontiguousarray(cells, dtype=np.uint8)
        self.cells.flags.writeable = False
        self.height: int = cells.shape[0]
        self.width: int = cells.shape[1]
        self.size = self.width * self.height

    @classmethod
    def empty(cls, width: int, height: int) -> "Grid":
        check_size(width, height)
        return cls(np.full((height, width), PLAIN, np.uint8))

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Grid)
            and self.open_count == other.open_count  # Settles most edits without another look.
            and np.array_equal(self.cells, other.cells)
        )

    def __hash__(self) -> int:
        return hash((self.width, self.height))

    def __repr__(self) -> str:
        return f"Grid({self.width} × {self.height})"

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height

    def __getitem__(self, cell: Cell) -> int:
        return int(self.cells[cell[1], cell[0]])

    def is_open(self, cell: Cell) -> bool:
        return cell in self and self[cell] != WALL

    def blocked(self) -> Flags:
        return np.equal(self.cells.reshape(-1), WALL)

    def rows_unlike(self, other: "Grid", margin: int) -> slice:
        """Return the rows from the first to the last that differ in another grid, plus a margin."""
        rows = np.flatnonzero((self.cells != other.cells).any(axis=1)).tolist()
        return slice(max(rows[0] - margin, 0), rows[-1] + 1 + margin) if rows else slice(0, 0)

    def node(self, cell: Cell) -> int:
        return cell[1] * self.width + cell[0]

    def cell(self, node: int) -> Cell:
        return node % self.width, node // self.width

    place = cell

    @cached_property
    def open_count(self) -> int:
        return int(np.count_nonzero(self.cells))

    @cached_property
    def steepest(self) -> int:
        return int(self.cells.max())

    @cached_property
    def is_level(self) -> bool:
        """This is true if every open cell costs the same to enter."""
        return int(np.count_nonzero(self.cells == self.steepest)) == self.open_count
