"""A selected rectangle of a grid. It floats, so moving it again uncovers what it lay on."""

from collections.abc import Callable
from contextlib import suppress

from core.errors import LabError
from core.files import layout_text
from core.spaces.grid import pieces, shapes
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import Cell, Grid
from core.spaces.grid.pieces import Piece
from core.spaces.grid.shapes import Area
from game.documents.editor import Editor
from game.spaces.editing import Editing
from game.widgets import clipboard


class Selection(Editing):
    layout: GridLayout

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._area: Area | None = None
        self._lifted: tuple[GridLayout, Piece] | None = None
        """Once the selection has been used, this has the layout under it and its own cells."""
        self._for: GridLayout | None = None
        self._copied = ""

    @property
    def area(self) -> Area | None:
        """The selected area lasts until another tool is taken, or the grid changes otherwise."""
        now, was = self.editor.layout, self._for
        same = was and now.ground is was.grid and now.flags == was.flags
        if not (same and self.editor.tool == "select"):
            self.drop()
        return self._area

    def drop(self) -> None:
        self._area = self._lifted = self._for = None

    def select(self, area: Area) -> None:
        rows, columns = shapes.slices(area)
        grid, self.editor.tool = self.layout.grid, "select"
        right, bottom = min(columns.stop, grid.width), min(rows.stop, grid.height)
        self.drop()
        if columns.start < right and rows.start < bottom:
            self._area, self._for = (columns.start, rows.start, right, bottom), self.layout

    def select_all(self) -> None:
        self.select((0, 0, self.layout.grid.width, self.layout.grid.height))

    def begin(self, anchor: Cell) -> Callable[[Cell], None]:
        """Return a stroke that moves the selection if it begins inside it, or else selects anew."""
        area = self.area
        if not (area and area[0] <= anchor[0] < area[2] and area[1] <= anchor[1] < area[3]):
            return lambda cell: self.select(shapes.between(anchor, cell))

        def move(cell: Cell) -> None:
            corner = area[0] + cell[0] - anchor[0], area[1] + cell[1] - anchor[1]
            if (now := self.area) and corner != now[:2]:
                self._show(self._held()[1], corner)

        return move

    def nudge(self, across: int, down: int) -> None:
        if area := self.area:
            self._show(self._held()[1], (area[0] + across, area[1] + down))
            self.editor.history.commit()

    def turn(self, change: Callable[[Piece], Piece]) -> None:
        """Mirror or rotate the selection about its middle. A whole grid is reshaped instead."""
        piece, grid = change(self._held()[1]), self.layout.grid
        (left, top, right, bottom), (width, height) = self._at, piece.size
        if self._at == (0, 0, grid.width, grid.height) and len(piece.flags) == 2:
            self.editor.history.change(pieces.as_whole(self.layout, piece))
            self.select_all()
            return
        if (width, height) != (right - left, bottom - top):
            shift = int((height - width) / 2)
            left, top = self._inside((left + shift, top - shift), piece)
        self._show(piece, (left, top))
        self.editor.history.commit()

    def delete(self) -> None:
        self.editor.history.change(self._held()[0])
        self.drop()

    def copy(self) -> None:
        self._copied = self._held()[1].as_text()
        clipboard.copy(self._copied)

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self, words: str, corner: Cell) -> bool:
        """Paste cells that were copied here or, with the Select tool, any that lack flags."""
        ours = words.split() == self._copied.split()
        if words.strip() and (ours or self.editor.tool == "select"):
            with suppress(LabError):
                draft = layout_text.read(words)
                whole = {"start", "goal"} <= draft.keys.keys()
                if isinstance(draft.ground, Grid) and (ours or not whole):
                    self.editor.tool, piece = "select", Piece(draft.ground.cells)
                    self._lifted = self.layout, piece
                    self._show(piece, self._inside(corner, piece))
                    self.editor.history.commit()
                    return True
        return False

    @property
    def _at(self) -> Area:
        assert self._area
        return self._area

    def _held(self) -> tuple[GridLayout, Piece]:
        under, piece = self._lifted = self._lifted or pieces.lift(self.layout, self._at)
        return self.layout.with_goals(under.goals, ground=under.grid, start=under.start), piece

    def _inside(self, corner: Cell, piece: Piece) -> Cell:
        grid, (width, height) = self.layout.grid, piece.size
        x, y = min(corner[0], grid.width - width), min(corner[1], grid.height - height)
        return max(x, 0), max(y, 0)

    def _show(self, piece: Piece, corner: Cell) -> None:
        """Put the piece down with its top left at a cell, keeping some of it on the grid."""
        under, grid, (width, height) = self._held()[0], self.layout.grid, piece.size
        left = min(max(corner[0], 1 - width), grid.width - 1)
        top = min(max(corner[1], 1 - height), grid.height - 1)
        self._for = pieces.put(under, piece, (left, top))
        self._area, self._lifted = (left, top, left + width, top + height), (under, piece)
        self.editor.history.show(self._for)
