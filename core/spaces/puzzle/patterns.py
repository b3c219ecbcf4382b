"""Additive pattern databases: the tiles in groups, and each group's exact cost on its own.

A table counts only the moves of its own group's tiles, so the groups' costs can be added. It has an
entry for each cell of the blank too. Keeping just the least of those would be smaller, but such an
estimate can fall by several in one move, and A* would then miss shortest paths.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from core.jobs import Job
from core.search.cost import Bytes
from core.spaces.puzzle import databases
from core.spaces.puzzle.frame import BLANK, Frame, Tiles, cells_of

SMALL = {(3, 3): "-aa baa bbb", (4, 4): "-aaa bbcc bbcc dddd"}
LARGE = {(4, 3): "-abb aabb aabb", (3, 4): "-aa aaa bbb bbb", (4, 4): "-abb aabb aabb accc"}
"""Each letter is the group of the tile whose home is that cell. The blank's home is first."""
MOST_IN_A_SMALL_GROUP, MOST_VIEWS = 4, 2


class Part(NamedTuple):
    tiles: Tiles
    cost: int


class Orientation(NamedTuple):
    """The board, turned or mirrored so that its goal is the one that the tables were made for."""

    cells: Tiles
    """This is what each cell becomes."""
    groups: tuple[Tiles, ...]
    """These are the tiles that each table then covers."""


@dataclass(frozen=True)
class Patterns:
    tables: Sequence[Bytes]
    views: Sequence[Orientation]

    @property
    def entries(self) -> int:
        return sum(map(len, self.tables))

    def parts(self, board: Tiles) -> list[Part]:
        """Return each group's cost, in the view with the larger sum. Neither can overestimate."""
        where = cells_of(board)

        def seen_in(view: Orientation) -> list[Part]:
            parts = []
            for table, tiles in zip(self.tables, view.groups, strict=True):
                cells = [view.cells[where[tile]] for tile in (*tiles, BLANK)]
                parts.append(Part(tiles, int(table[databases.index_of(cells, len(board))])))
            return parts

        return max(map(seen_in, self.views), key=lambda parts: sum(part.cost for part in parts))

    def estimate(self, board: Tiles) -> int:
        return sum(part.cost for part in self.parts(board))


def _symmetries(frame: Frame) -> list[Tiles]:
    """Return what each cell becomes, for each way of turning or mirroring the frame onto itself."""
    width, height, found = frame.width, frame.height, []
    for across, down, turn in product((False, True), repeat=3):
        xs, ys = range(width)[:: -1 if across else 1], range(height)[:: -1 if down else 1]
        if width == height or not turn:
            found.append(tuple(x * width + y if turn else y * width + x for y in ys for x in xs))
    return found


def _groups(frame: Frame, blank: int, large: bool) -> list[Tiles]:
    """Return the home cells of each group of tiles."""
    shape, others = (frame.width, frame.height), range(1, frame.cells)
    if plan := ((large and LARGE.get(shape)) or SMALL.get(shape, "")).replace(" ", ""):
        groups = [[cell for cell in others if plan[cell] == key] for key in sorted({*plan[1:]})]
    else:
        step = MOST_IN_A_SMALL_GROUP
        groups = [list(others[first : first + step]) for first in range(0, len(others), step)]
    return [tuple(0 if cell == blank else cell for cell in group) for group in groups]


def for_goal(frame: Frame, goal: Tiles, large: bool) -> Job[Patterns]:
    """Return a goal's databases. Goals with the blank in any corner share the same tables."""
    home = goal.index(BLANK)
    blank = min(cells[home] for cells in _symmetries(frame))
    groups = _groups(frame, blank, large and databases.is_compiled())
    views = [
        Orientation(
            cells, tuple(tuple(goal[cells.index(cell)] for cell in group) for group in groups)
        )
        for cells in _symmetries(frame)
        if cells[home] == blank
    ]
    tables = yield from databases.shared(frame, blank, tuple(groups)).wait()
    return Patterns(tables, views[:MOST_VIEWS])
