"""A grid that can be painted, zoomed and pointed at."""

from collections.abc import Callable
from functools import partial
from math import dist
from typing import ClassVar

import numpy as np
import pygame

from core.errors import EditError
from core.spaces.grid import edits
from core.spaces.grid.generators import generate
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import PLAIN, Cell
from core.spaces.grid.pieces import Piece
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.spaces.board import Board, Legend, Pane, Spot, Swatch, instruction
from game.spaces.camera import Camera, drag_or_click
from game.spaces.grid import controls, drawing, palette, robot, routes, rulers
from game.spaces.grid.brush import PAINTS, SHAPES, Brush, Marker, Stroke
from game.spaces.grid.cells import margin_colour, terrain_colour
from game.spaces.grid.details import ALL_NUMBERS_FROM, BOTH, numbers_shown
from game.spaces.grid.figure import GridFigure
from game.spaces.grid.preview import ImportPreview
from game.spaces.grid.view import WHOLE_FROM, GridView, framing
from game.spaces.parts import (
    Display,
    KioskControls,
    Opening,
    Palette,
    Samples,
    Toolbar,
    Widget,
    conversion_commands,
)
from game.spaces.picture import Picture
from game.spaces.signs import FLAGS
from game.widgets import clipboard
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.painter import Painter
from game.widgets.ui import ENTER_KEYS, Drag, Ui

TOUCH_HINT = "Draw walls with a finger, or drag a flag."
RANDOM_ROWS = 18
SHAPE_HINTS = {
    "line": "Drag from one end of the line to the other.",
    "rectangle": "Drag from one corner of the block to the other.",
    "outline": "Drag from one corner of the room to the other.",
    "fill": "Click to fill an area. It spreads through any gap.",
}


def _random(aspect: float, seed: int) -> GridLayout:
    return generate("scatter", (round(RANDOM_ROWS * aspect), RANDOM_ROWS), seed)


class GridPane(Pane):
    board: "GridBoard"
    layout: GridLayout
    view: GridView
    tip = "The grid. Arrow keys move the marker, and Enter uses the tool there"
    has_rulers = True

    def _pixel(self, point: Point) -> Point:
        return point[0] * self._density, point[1] * self._density

    def place(self, paint: Painter, box: Box, picture: Picture) -> None:
        self.board.follow_resize()
        self.box = box if self.board.touch else rulers.inside(box)
        self.framing = framing(paint.rect(self.box), self.layout.grid)
        self.view = self.board.camera.view(self.framing)
        self._density, self._landmarks = paint.scale, picture.landmarks

    def follow(self, ui: Ui, picture: Picture) -> None:
        board, self.pointed = self.board, None
        board.marker.finish_unless(ui.focus in board.panes)
        if ui.focus == self.name:
            self.pointed = board.marker.cell
        elif ui.hovered == self.name and ui.pointer and not (ui.drag or board.touch):
            cell = self.view.cell_at(self._pixel(ui.pointer))
            self.pointed = cell if cell in self.view.grid and self.box.holds(ui.pointer) else None
        if self.pointed or ui.hovered not in board.panes:
            board.pointed = self.pointed

    def draw(self, paint: Painter, picture: Picture) -> None:
        if not self.board.touch:
            drawing.draw_rulers(paint, self.view)
        drawing.draw(paint, self.box, self.view, picture)

    def draw_tool(self, paint: Painter) -> None:
        brush, view, pick = self.board.brush, self.view, self.board.pick
        with paint.clipped(self.box.inset(-1)):
            if self.editor.tool in PAINTS and not pick:
                drawing.draw_axes(paint, view, brush.symmetry)
            if selected := brush.selection.area:
                drawing.draw_selected(paint, view, selected)
            if self.pointed:
                area = view.area(*edits.footprint(self.pointed, 1 if pick else brush.reach))
                if not view.grid[self.pointed]:  # In some themes the accent is as bright as a wall.
                    routes.outline(paint, area, paint.theme.card, 3.5)
                routes.outline(paint, area, paint.theme.accent, 1.5)

    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        GridFigure(figure, box, picture).draw()

    def legend(self, paint: Painter, picture: Picture) -> Legend:
        names, run = numbers_shown(paint, self.view, picture), picture.run
        footnote, informed = "In a cell: h." * bool(names), picture.is_informed
        if names == BOTH:
            footnote = "In a cell: g and h."
        elif names and run and not picture.audit:
            first = names[0] if names[0] != "f" else run.guide.f_name if informed else "g"
            under = " Under it: g and h." * (informed and len(names) > 1)
            footnote = f"In a cell: {first}.{under}"
        if self.layout.states_per_node > 1:
            footnote = "A wedge is a heading." + " Numbers: the latest." * bool(names)
        theme, cost = paint.theme, self.view.grid.steepest
        costly = Swatch(terrain_colour(theme, theme.card, cost), "Costly ground", disc=str(cost))
        margin = [Swatch(margin_colour(theme), "Too near")] * bool(self.layout.settings.radius)
        return Legend([*[costly] * (cost > PLAIN), Swatch(theme.wall, "Wall"), *margin], footnote)

    def spot(self, paint: Painter, place: Cell) -> Spot | None:
        (x, y), size = self.view.centre(place), self.view.scale / paint.scale
        spot = Spot((x / paint.scale, y / paint.scale), size / 2, size >= ALL_NUMBERS_FROM)
        return spot if self.view.rect.collidepoint(x, y) else None

    def grab(self, ui: Ui, point: Point, button: int) -> Drag | None:
        board, view, begin = self.board, self.view, self._pixel(point)
        cell, left = view.cell_at(begin), button == pygame.BUTTON_LEFT
        if board.pick and button != pygame.BUTTON_MIDDLE:
            if left and cell in view.grid:
                board.pick(cell)
            return None
        if button == pygame.BUTTON_MIDDLE or (left and self.editor.tool == "pan"):

            def pan(to: Point) -> None:
                moved = np.subtract(self._pixel(to), begin) / view.scale
                board.camera.look_at(self.framing, view.middle - moved)

            return Drag(pan)
        stroke = self._carrying(ui.paint, begin) if left else None
        stroke = stroke or board.brush.begin(cell, erase=not left, shift=ui.shift)

        def move(to: Point) -> None:
            (x, y), grid = self.view.cell_at(self._pixel(to)), self.view.grid
            left, top, right, bottom = self.view.span
            # Off the pane, the stroke must not go on painting cells that cannot be seen.
            if (left, top, right, bottom) != (0, 0, grid.width, grid.height):
                x, y = min(max(x, left - 1), right), min(max(y, top - 1), bottom)
            stroke((x, y))

        drag = Drag(move, self.editor.history.commit)
        return drag_or_click(point, drag, None, self.finger) if self.finger else drag

    def _carrying(self, paint: Painter, pixel: Point) -> Stroke | None:
        """Return the stroke that drags the flag or landmark at a pixel, if the tool allows that."""
        view, brush, landmarks = self.view, self.board.brush, self._landmarks
        reach = max(routes.badge_size(paint, view) / 2, paint.scale * self.finger)
        if self.editor.tool in (*FLAGS, "select"):
            return None
        things = [(cell, brush.carry(index)) for index, cell in enumerate(self.layout.flags)]
        things += [(cell, brush.carry_landmark(landmarks, cell)) for cell in landmarks]
        for cell, stroke in sorted(things, key=lambda thing: dist(view.centre(thing[0]), pixel)):
            if view.cell_at(pixel) == cell or dist(view.centre(cell), pixel) <= reach:
                return stroke
        return None

    def key(self, event: pygame.Event) -> bool:
        board, marker = self.board, self.board.marker
        if event.key in ENTER_KEYS and board.pick:
            board.pick(marker.cell)
        elif not marker.key(event):
            return False
        if not self.view.rect.collidepoint(self.view.centre(marker.cell)):
            board.camera.look_at(self.framing, np.add(marker.cell, 0.5))
        return True

    def zoom(self, point: Point | None, steps: float) -> None:
        super().zoom(self._pixel(point) if point else self.view.rect.center, steps)


class GridBoard(Board):
    space = GridLayout.space
    layout: GridLayout
    pane_type: ClassVar[type[Pane]] = GridPane
    commands = palette.GROUPS
    toolbar = Toolbar(
        hint="Drag on the grid to draw walls, or drag a flag. Press Space to watch the search.",
        tools=("wall", "erase", "terrain", "start", "goal"),
        other_tools=("pan", "select"),
        edits=("swap", "clear", "flatten", "resize", *conversion_commands(space)),
        edits_tip="Change the whole grid at once",
        rules=controls.rules,
    )
    samples = Samples(drawing.thumbnail, _random)
    display = Display(
        numbers=("g, h and f in large cells", "Zoom in, and every reached cell shows all three"),
        one_number="{} in small cells too",
    )
    opening = Opening(preview=lambda app, draft, accept: ImportPreview(app, draft, accept).open())
    kiosk = KioskControls(("wall", "erase", "start", "goal", "clear"), TOUCH_HINT)

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        super().__init__(editor, touch)
        self.brush: Brush = editor.choices.setdefault("brush", Brush(editor))
        self.camera: Camera = Camera()
        self.palette = Palette(36, partial(palette.draw_button, self.brush))
        self.marker = Marker(self.brush)
        self.pointed: Cell | None = None
        self._size = self.extent()

    def extent(self) -> tuple[float, float]:
        return self.layout.grid.width, self.layout.grid.height

    def room(self, widest: int, tallest: int) -> tuple[int, int]:
        grid = self.layout.grid
        size = min(widest / grid.width, tallest / grid.height, 72)
        size = int(size) if size >= WHOLE_FROM else size
        width, height = (round(cells * size) + 1 for cells in self.extent())
        return max(width + rulers.LEFT, 600), height + rulers.TOP

    def follow_resize(self) -> None:
        if self.extent() != self._size:
            self._size, self.marker = self.extent(), Marker(self.brush)
            self.fit()

    def actions(self, ui: Ui) -> Actions:
        return {
            **super().actions(ui),
            "brush": self.brush.next_size,
            "swap": None if self.layout.other_goals else partial(self.editor.change, edits.swap),
            **(self._turning_actions() if self.has_headings else {}),
            "clear": partial(self.editor.change, edits.clear_walls),
            "flatten": partial(self.editor.change, edits.clear_terrain),
            "resize": lambda: controls.ResizeDialog(ui, self.editor).open(),
            **({} if self.touch else self._drawing_actions()),
        }

    @property
    def has_headings(self) -> bool:
        return bool(self.layout.settings.turn_cost)

    def turned(self, flag: str, way: int) -> GridLayout:
        """Return the layout with a flag turned one notch, anticlockwise for a `way` of 1."""
        return robot.turned(self.layout, flag, way)

    def flag_at(self, cell: Cell | None) -> str | None:
        return {self.layout.goal: "goal", self.layout.start: "start", None: None}.get(cell)

    def _turning_actions(self) -> Actions:
        def turn(way: int) -> None:
            flag = self.flag_at(self.pointed) or FLAGS[self.editor.tool == "goal"]
            if flag == "goal" and self.layout.other_goals:
                raise EditError("Only a single goal can have a heading.")
            self.editor.history.change(self.turned(flag, way))

        return {"turn-left": partial(turn, 1), "turn-right": partial(turn, -1)}

    def dials(self) -> list[robot.Dial]:
        return robot.dials(self.layout)

    def _drawing_actions(self) -> Actions:
        selection = self.brush.selection
        actions: dict[str, Callable[[], object]] = {
            **{shape: partial(self._take_shape, shape) for shape in SHAPES},
            "symmetry": self.brush.next_symmetry,
            "select-all": selection.select_all,
        }
        if self.editor.tool == "select":
            actions["paste-cells"] = self._paste_cells
        if selection.area:
            actions |= {
                "copy-cells": selection.copy,
                "cut-cells": selection.cut,
                "delete-cells": selection.delete,
                "deselect": selection.drop,
                "mirror": partial(selection.turn, Piece.mirrored),
                "flip": partial(selection.turn, Piece.flipped),
                "rotate": partial(selection.turn, Piece.rotated),
            }
        return actions

    def _take_shape(self, shape: str) -> None:
        self.brush.shape = shape
        self.take(self.editor.tool if self.editor.tool in PAINTS else "wall")

    def _paste_cells(self) -> None:
        if not self.paste(clipboard.paste()):
            raise EditError("The clipboard holds no cells. Select some, and copy them first.")

    def paste(self, words: str) -> bool:
        """Paste cells where the pointer is, or else beside the selection, or else in sight."""
        spans = (pane.view.span for pane in self.panes.values())
        left, top = (self.brush.selection.area or next(spans, (0, 0)))[:2]
        return self.brush.selection.paste(words, self.pointed or (left + 1, top + 1))

    def options(self) -> Widget | None:
        tool = self.editor.tool
        if self.marker.is_stretching:
            return instruction("Move with the arrows. Enter finishes, and Esc takes it back.")
        if tool == "select":
            return partial(palette.draw_selection, self._drawing_actions())
        if tool == "terrain":
            return partial(controls.terrain_costs, self.brush)
        words = SHAPE_HINTS.get(self.brush.shape)
        if words and tool in PAINTS:
            return instruction(words)
        dials = [] if self.touch else self.dials()
        return partial(robot.draw_dials, self.editor, dials) if dials else None
