"""Boards are too many to list, so a search numbers them as it finds them."""

from core import kernels
from core.search.numbering import Numbering
from core.spaces.puzzle.frame import Tiles

KERNEL = "core.spaces.puzzle._search"


def numbering(cells: int, room: int) -> Numbering[Tiles]:
    """Return a numbering for fewer than `room` boards. A compiled one packs each into 8 bytes."""
    kernel = kernels.load(KERNEL)
    return kernel.Numbering(cells, room) if kernel else Numbering()
