"""A rectangle of cells, lifted out of a grid to be moved, turned or copied."""

from dataclasses import dataclass, field

from core.search.cost import Bytes
from core.spaces.grid import shapes
from core.spaces.grid.formats import text
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import PLAIN, Cell, Grid
from core.spaces.grid.shapes import Area


@dataclass(frozen=True, eq=False)
class Piece:
    cells: Bytes
    flags: dict[int, Cell] = field(default_factory=dict)
    """Flags travel with the piece. Each is known by its index in the layout's `flags`."""

    @property
    def size(self) -> tuple[int, int]:
        return self.cells.shape[1], self.cells.shape[0]

    def mirrored(self) -> "Piece":
        flags = {flag: (self.size[0] - 1 - x, y) for flag, (x, y) in self.flags.items()}
        return Piece(self.cells[:, ::-1], flags)

    def flipped(self) -> "Piece":
        flags = {flag: (x, self.size[1] - 1 - y) for flag, (x, y) in self.flags.items()}
        return Piece(self.cells[::-1], flags)

    def rotated(self) -> "Piece":
        """Return the piece after a quarter turn clockwise."""
        flags = {flag: (y, x) for flag, (x, y) in self.flags.items()}
        return Piece(self.cells.T.copy(), flags).mirrored()

    def as_text(self) -> str:
        marks = text.marks_of(Grid(self.cells))
        for flag, (x, y) in self.flags.items():
            if self.cells[y, x] == PLAIN:
                marks[y, x] = ord("G" if flag else "S")
        return text.as_lines(marks)


def lift(layout: GridLayout, area: Area) -> tuple[GridLayout, Piece]:
    """Return the layout with plain ground in an area, and the piece that was there."""
    left, top, right, bottom = area
    flags = {
        flag: (x - left, y - top)
        for flag, (x, y) in enumerate(layout.flags)
        if left <= x < right and top <= y < bottom
    }
    return shapes.laid(layout, [area], PLAIN), Piece(layout.grid.cells[shapes.slices(area)], flags)


def put(layout: GridLayout, piece: Piece, corner: Cell) -> GridLayout:
    """Put a piece down, cropped to the grid. No flag is moved off the grid or onto a wall."""
    (left, top), (width, height) = corner, piece.size
    cells = layout.grid.cells.copy()
    under = cells[shapes.slices((left, top, left + width, top + height))]
    under[:] = piece.cells[max(-top, 0) :, max(-left, 0) :][: len(under), : under.shape[1]]
    flags = [*layout.flags]
    for flag, (x, y) in piece.flags.items():
        if (left + x, top + y) in layout.grid:
            flags[flag] = (left + x, top + y)
    for x, y in flags:
        cells[y, x] = cells[y, x] or layout.grid[x, y]
    return layout.with_goals(flags[1:], ground=Grid(cells), start=flags[0])


def as_whole(layout: GridLayout, piece: Piece) -> GridLayout:
    """Replace the whole grid by a piece, which may have another shape."""
    start, *goals = piece.flags.values()
    return layout.searched_with(landmarks=()).with_goals(
        goals, ground=Grid(piece.cells), start=start
    )
