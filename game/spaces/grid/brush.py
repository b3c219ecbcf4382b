"""What a stroke of each tool does to a grid, by pointer or by keyboard."""

from collections.abc import Callable
from functools import partial
from math import dist

import pygame

from core.spaces import goals
from core.spaces.grid import shapes
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import PLAIN, WALL, Cell
from core.spaces.grid.shapes import Symmetry
from game.documents.editor import Editor
from game.spaces.editing import Editing
from game.spaces.grid.selection import Selection
from game.widgets.keyboard import ARROWS
from game.widgets.ui import ENTER_KEYS

SIZES = (1, 2, 3, 5, 9, 17, 33)
PAINTS = ("wall", "erase", "terrain")
STRETCHED = {"line": shapes.line, "rectangle": shapes.rectangle, "outline": shapes.outline}
SHAPES = ("freehand", *STRETCHED, "fill")
SYMMETRIES = (Symmetry(), Symmetry(across=True), Symmetry(down=True), Symmetry(True, True))

Stroke = Callable[[Cell], None]
"""A stroke is called with each cell that the pointer reaches."""


class Brush(Editing):
    layout: GridLayout

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.size = 1
        self.terrain = 5
        self.shape = "freehand"
        self.symmetry = Symmetry()
        self.selection = Selection(editor)

    @property
    def stretches(self) -> bool:
        """This is true if the selected tool needs a second cell, as a line does."""
        tool = self.editor.tool
        return tool == "select" or (tool in PAINTS and self.shape in STRETCHED)

    @property
    def reach(self) -> int:
        """A click would cover a square of this many cells across."""
        wide = self.editor.tool in PAINTS and self.shape in ("freehand", "line")
        return self.size if wide else 1

    def next_size(self) -> None:
        self.size = SIZES[(SIZES.index(self.size) + 1) % len(SIZES)]

    def next_symmetry(self) -> None:
        self.symmetry = SYMMETRIES[(SYMMETRIES.index(self.symmetry) + 1) % len(SYMMETRIES)]

    def begin(self, cell: Cell, erase: bool = False, shift: bool = False) -> Stroke:
        """Start a stroke of the current tool. It becomes one undo step at `history.commit`."""
        tool = self.editor.tool
        shape = self.shape if tool in PAINTS else "freehand"
        shape = "line" if shift and shape == "freehand" else shape
        if tool == "goal" and shift and not erase:
            self.editor.history.show(goals.toggled(self.layout, cell))
            return lambda cell: None
        if tool in ("start", "goal") and not erase:
            nearest = min(self.layout.goals, key=partial(dist, cell))
            stroke = self.carry(0 if tool == "start" else 1 + self.layout.goals.index(nearest))
        elif tool == "select" and not erase:
            stroke = self.selection.begin(cell)
        else:
            undoes = shape == "freehand" and cell in self.layout.grid and not self.layout.grid[cell]
            if erase or tool == "erase" or (tool == "wall" and undoes):
                stroke = self._paint(cell, shape, PLAIN)
            else:
                stroke = self._paint(cell, shape, WALL if tool == "wall" else self.terrain, True)
        stroke(cell)
        return stroke

    def carry(self, index: int) -> Stroke:
        """Return a stroke that moves one of the layout's flags."""
        moved = goals.carrying(self.layout, index)
        return lambda cell: self.editor.history.show(moved(cell))

    def carry_landmark(self, landmarks: tuple[Cell, ...], moved: Cell) -> Stroke:
        """Return a stroke that moves one landmark, which fixes all of them in the layout."""

        def reach(cell: Cell) -> None:
            if self.layout.grid.is_open(cell) and (cell == moved or cell not in landmarks):
                now = tuple(cell if each == moved else each for each in landmarks)
                self.editor.history.show(self.layout.searched_with(landmarks=now))

        return reach

    def _paint(self, anchor: Cell, shape: str, value: int, adds: bool = False) -> Stroke:
        """Return a stroke that paints. Freehand adds up, and other shapes are redrawn."""
        before, last, filled = self.layout, None, None
        spare_walls, grid = adds and value != WALL, before.grid

        def reach(cell: Cell) -> None:
            nonlocal last, filled
            begin, last = last, cell
            if cell == begin:
                return
            if shape == "fill":
                if cell not in grid or (filled is not None and filled[cell[1], cell[0]]):
                    return
                seeds = shapes.mirrored([shapes.between(cell, cell)], grid, self.symmetry)
                filled = shapes.filled(grid, [seed[:2] for seed in seeds])
                painted = shapes.laid(before, [filled], value, spare_walls)
            else:
                free = shape == "freehand"
                begin = (begin or anchor) if free else anchor
                areas = STRETCHED.get(shape, shapes.line)(begin, cell, self.size)
                areas = shapes.mirrored(areas, grid, self.symmetry)
                painted = shapes.laid(self.layout if free else before, areas, value, spare_walls)
            self.editor.history.show(painted)

        return reach


class Marker:
    """The marker is the keyboard's cell. Enter uses the tool there, or at a shape's corners."""

    def __init__(self, brush: Brush) -> None:
        self.brush, self.history = brush, brush.editor.history
        self.cell: Cell = brush.layout.start
        self._stroke: Stroke | None = None
        self._since: tuple[object, ...] = ()

    @property
    def is_stretching(self) -> bool:
        return self._stroke is not None

    def _context(self) -> tuple[object, ...]:
        return id(self.history.committed), self.brush.editor.tool, self.brush.shape

    def finish_unless(self, focused: bool) -> None:
        """Finish the shape, unless the grid still has the focus and nothing else has changed."""
        if self._stroke and not (focused and self._since == self._context()):
            self._stroke = None
            self.history.commit()

    def key(self, event: pygame.Event) -> bool:
        selection = self.brush.selection
        if event.key in ARROWS:
            dx, dy = ARROWS[event.key]
            if (moved := (self.cell[0] + dx, self.cell[1] + dy)) in self.brush.layout.grid:
                self.cell = moved
            if self._stroke:
                self._stroke(self.cell)
            elif event.mod & pygame.KMOD_SHIFT:
                selection.nudge(dx, dy)
        elif event.key in ENTER_KEYS and self._stroke:
            self.finish_unless(focused=False)
        elif event.key in ENTER_KEYS and self.brush.editor.tool != "pan":
            toggles = self.brush.editor.tool == "goal" and bool(event.mod & pygame.KMOD_SHIFT)
            self._stroke, self._since = self.brush.begin(self.cell, shift=toggles), self._context()
            self.finish_unless(focused=self.brush.stretches)
        elif event.key == pygame.K_ESCAPE and (self._stroke or selection.area):
            self._stroke = None
            self.history.cancel()
            selection.drop()
        else:
            return event.key in ENTER_KEYS
        return True
