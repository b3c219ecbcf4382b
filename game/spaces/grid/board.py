"""A grid that can be painted, zoomed and pointed at."""

from collections.abc import Callable
from functools import partial
from math import dist

import numpy as np
import pygame

from core.errors import EditError
from core.spaces.grid import edits
from core.spaces.grid.generators import generate
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import Cell
from core.spaces.grid.pieces import Piece
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.spaces.board import ZOOM_STEP, Board, Key, Spot, pixel_of
from game.spaces.camera import Camera
from game.spaces.grid import controls, drawing, palette, routes, rulers
from game.spaces.grid.brush import PAINTS, SHAPES, Brush, Stroke
from game.spaces.grid.details import ALL_NUMBERS_FROM, names_shown
from game.spaces.grid.figure import GridFigure
from game.spaces.grid.marker import Marker
from game.spaces.grid.preview import ImportPreview
from game.spaces.grid.view import GridView, framing
from game.spaces.parts import Display, KioskControls, Opening, Samples, Toolbar
from game.spaces.picture import Picture
from game.theme import FINGER, LABEL, Theme
from game.widgets import clipboard
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.painter import Painter
from game.widgets.ui import ENTER_KEYS, Control, Drag, Ui

TIP = "The grid. Arrow keys move the marker, and Enter uses the tool there"
RANDOM_ROWS = 18
SHAPE_HINTS = {
    "line": "Drag from one end of the line to the other.",
    "rectangle": "Drag from one corner of the block to the other.",
    "outline": "Drag from one corner of the room to the other.",
    "fill": "Click to fill an area. It spreads through any gap.",
}


def _random(aspect: float, seed: int) -> GridLayout:
    return generate("scatter", (round(RANDOM_ROWS * aspect), RANDOM_ROWS), seed)


class GridBoard(Board):
    space = GridLayout.space
    layout: GridLayout
    toolbar = Toolbar(
        hint="Drag on the grid to draw walls, or drag a flag. Press Play to watch the search.",
        tools=("wall", "erase", "terrain", "start", "goal"),
        other_tools=("pan", "select"),
        edits=("swap", "clear", "flatten", "resize", "to-mesh"),
        edits_tip="Clear it, resize it, or turn it into a mesh",
        rules=controls.rules,
    )
    samples = Samples(drawing.thumbnail, _random)
    display = Display(
        numbers=("g, h and f in large cells", "Zoom in, and every reached cell shows all three"),
        one_number="{} in small cells too",
    )
    opening = Opening(preview=lambda app, draft, accept: ImportPreview(app, draft, accept).open())
    kiosk = KioskControls(
        ("wall", "erase", "start", "goal", "clear"), "Draw walls with a finger, or drag a flag."
    )
    palette_width = 36

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        super().__init__(editor, touch)
        self.brush: Brush = editor.choices.setdefault("brush", Brush(editor))
        self.camera = Camera()
        self.views: dict[str, GridView] = {}
        self.marker = Marker(self.brush)
        self._pointed: Cell | None = None
        self._shape = self.layout.grid.cells.shape
        self._cell = 0.0
        """Its size in points of normal text, as it was last drawn."""
        self._landmarks: dict[str, tuple[Cell, ...]] = {}

    @staticmethod
    def extent(layout: GridLayout) -> tuple[float, float]:
        return layout.grid.width, layout.grid.height

    @staticmethod
    def room(layout: GridLayout, widest: int, tallest: int) -> tuple[int, int]:
        grid = layout.grid
        size = min(widest / grid.width, tallest / grid.height, 72)
        size = int(size) if size >= 6 else size
        width, height = (round(cells * size) + 1 for cells in (grid.width, grid.height))
        return max(width + rulers.LEFT, 600), height + rulers.TOP

    def paint(self, paint: Painter, box: Box, picture: Picture) -> None:
        self._show(paint, box, self._view(paint, box), picture)

    def _view(self, paint: Painter, box: Box) -> GridView:
        return self.camera.view(framing(paint.rect(self._inside(box)), self.layout.grid))

    def _inside(self, box: Box) -> Box:
        return box if self.touch else rulers.inside(box)

    def _show(self, paint: Painter, box: Box, view: GridView, picture: Picture) -> None:
        self._cell = view.scale / paint.scale * paint.enlarged
        if not self.touch:
            drawing.draw_rulers(paint, view)
        drawing.draw(paint, self._inside(box), view, picture)

    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        GridFigure(figure, box, picture).draw()

    def place(self, ui: Ui, box: Box, name: str) -> Cell | None:
        grid = self.layout.grid
        if grid.cells.shape != self._shape:
            self._shape, self.marker = grid.cells.shape, Marker(self.brush)
            self.camera.fit()
        view = self.views[name] = self._view(ui.paint, box)
        self.marker.settle(ui.focus in self.views)
        if ui.focus == name:
            return self.marker.cell
        if ui.hovered == name and ui.pointer and not (ui.drag or self.touch):
            cell = view.cell_at(pixel_of(ui, ui.pointer))
            return cell if cell in grid and self._inside(box).holds(ui.pointer) else None
        return None

    def draw(self, ui: Ui, box: Box, picture: Picture, name: str) -> None:
        pointed = self.place(ui, box, name)
        paint, view = ui.paint, self.views[name]
        self._show(paint, box, view, picture)
        self._landmarks[name] = picture.landmarks
        self._pointed = pointed or (self._pointed if ui.hovered in self.views else None)
        with paint.clipped(self._inside(box).inset(-1)):
            self._draw_hand(paint, view, pointed)

        def wheel(point: Point, amount: float) -> None:
            self.camera.zoom_at(
                framing(view.rect, view.grid), pixel_of(ui, point), ZOOM_STEP**amount
            )

        ui.add(
            Control(
                name,
                self._inside(box),
                "" if self.touch else TIP,
                grab=lambda point, button: self._grab(ui, name, point, button),
                key=lambda event: self._key(view, event),
                wheel=None if self.touch else wheel,
                quiet=True,
            )
        )

    def _draw_hand(self, paint: Painter, view: GridView, pointed: Cell | None) -> None:
        brush, accent = self.brush, paint.theme.accent
        if self.editor.tool in PAINTS and not self.pick:
            drawing.draw_axes(paint, view, brush.symmetry)
        if selected := brush.selection.area:
            drawing.draw_selected(paint, view, selected)
        if pointed:
            area = view.area(*edits.footprint(pointed, 1 if self.pick else brush.reach))
            if not view.grid[pointed]:  # In some themes the accent is as bright as a wall.
                routes.outline(paint, area, paint.theme.card, 3.5)
            routes.outline(paint, area, accent, 1.5)

    def spot(self, paint: Painter, name: str, place: Cell) -> Spot | None:
        view = self.views[name]
        (x, y), size = view.centre(place), view.scale / paint.scale
        spot = Spot((x / paint.scale, y / paint.scale), size / 2, size >= ALL_NUMBERS_FROM)
        return spot if view.rect.collidepoint(x, y) else None

    def _grab(self, ui: Ui, name: str, point: Point, button: int) -> Drag | None:
        view, editor, begin = self.views[name], self.editor, pixel_of(ui, point)
        left = button == pygame.BUTTON_LEFT
        cell = view.cell_at(begin)
        if self.pick and button != pygame.BUTTON_MIDDLE:
            if left and cell in view.grid:
                self.pick(cell)
            return None
        if button == pygame.BUTTON_MIDDLE or (left and editor.tool == "pan"):

            def pan(to: Point) -> None:
                moved = np.subtract(pixel_of(ui, to), begin) / view.scale
                self.camera.look_at(framing(view.rect, view.grid), view.middle - moved)

            return Drag(pan)
        stroke = self._flag_under(ui, name, begin) if left else None
        stroke = stroke or self.brush.begin(cell, erase=not left, straight=ui.shift)

        def move(to: Point) -> None:
            now = self.views[name]
            x, y = now.cell_at(pixel_of(ui, to))
            left, top, right, bottom = now.span
            # Off the pane, the stroke must not go on painting cells that cannot be seen.
            if (left, top, right, bottom) != (0, 0, now.grid.width, now.grid.height):
                x, y = min(max(x, left - 1), right), min(max(y, top - 1), bottom)
            stroke((x, y))

        return Drag(move, editor.history.commit)

    def _flag_under(self, ui: Ui, name: str, pixel: Point) -> Stroke | None:
        """Or a landmark. With a flag tool in hand, that flag is placed, even on top of another."""
        view, landmarks = self.views[name], self._landmarks.get(name, ())
        brush, reach = self.brush, routes.badge_size(ui.paint, view) / 2
        reach = max(reach, FINGER / 2) if self.touch else reach
        if self.editor.tool in ("start", "goal", "select"):
            return None
        things = [(cell, brush.carry_landmark(landmarks, cell)) for cell in landmarks]
        flags = [(getattr(brush.layout, flag), brush.carry(flag)) for flag in ("start", "goal")]
        for cell, stroke in sorted(flags + things, key=lambda t: dist(view.centre(t[0]), pixel)):
            if view.cell_at(pixel) == cell or dist(view.centre(cell), pixel) <= reach:
                return stroke
        return None

    def _key(self, view: GridView, event: pygame.Event) -> bool:
        if event.key in ENTER_KEYS and self.pick:
            self.pick(self.marker.cell)
        elif not self.marker.key(event):
            return False
        if not view.rect.collidepoint(view.centre(self.marker.cell)):
            self.camera.look_at(framing(view.rect, view.grid), np.add(self.marker.cell, 0.5))
        return True

    def fit(self) -> None:
        self.camera.fit()

    def zoom(self, factor: float) -> None:
        for view in list(self.views.values())[:1]:
            self.camera.zoom_at(framing(view.rect, view.grid), view.rect.center, factor)

    def keys(self, theme: Theme) -> list[Key]:
        return [Key(theme.wall, "Wall")]

    def footnote(self, picture: Picture) -> str:
        names, run = names_shown(self._cell, picture), picture.run
        if picture.audit or not (names and run):
            return "In a cell: h." * bool(names)
        informed = picture.is_informed
        first = names[0] if names[0] != "f" else run.guide.f_name if informed else "g"
        return f"In a cell: {first}." + " Under it: g and h." * (informed and len(names) > 1)

    def own_actions(self, ui: Ui) -> Actions:
        change = self.editor.change
        return {
            "brush": self.brush.next_size,
            "swap": self.swap_flags,
            "clear": partial(change, edits.clear_walls),
            "flatten": partial(change, edits.clear_terrain),
            "resize": lambda: controls.ResizeDialog(ui, self.editor).open(),
            **({} if self.touch else self._drawing_actions()),
        }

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
        """At the cell that is pointed at; failing that, beside the selection or in sight."""
        area, view = self.brush.selection.area, next(iter(self.views.values()), None)
        left, top = (area or (view.span if view else (0, 0)))[:2]
        return self.brush.selection.paste(words, self._pointed or (left + 1, top + 1))

    @property
    def has_options(self) -> bool:
        return self.editor.tool in ("terrain", "select") or self._instruction is not None

    @property
    def _instruction(self) -> str | None:
        """For a shape, which is used less often than freehand and so is less well known."""
        if self.marker.is_stretching:
            return "Move with the arrows. Enter finishes, and Esc takes it back."
        return SHAPE_HINTS.get(self.brush.shape) if self.editor.tool in PAINTS else None

    def draw_options(self, ui: Ui, box: Box) -> None:
        if (words := self._instruction) and (
            self.marker.is_stretching or self.editor.tool != "terrain"
        ):
            ui.paint.caption("", words, box, LABEL)
        elif self.editor.tool == "select":
            palette.draw_selection(ui, box, self._drawing_actions())
        else:
            controls.terrain_costs(ui, box, self.brush)

    def draw_palette(self, ui: Ui, box: Box, actions: Actions) -> None:
        palette.draw_button(ui, box, self.brush, actions)
