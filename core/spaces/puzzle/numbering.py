"""Boards are too many to list, so a search numbers them as it finds them."""

from core import kernels
from core.search.numbering import Numbering
from core.spaces.puzzle.frame import Tiles

KERNEL = "core.spaces.puzzle._search"


class BoardNumbering(Numbering[Tiles]):
    def board(self, number: int) -> Tiles:
        return self.state(number)


def numbering(cells: int, room: int) -> BoardNumbering:
    """Return a numbering for fewer than `room` boards. The compiled one packs each in 8 bytes."""
    kernel = kernels.load(KERNEL)
    made: BoardNumbering = kernel.Numbering(cells, room) if kernel else BoardNumbering()
    return made
