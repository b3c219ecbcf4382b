"""Open ground that can be panned, zoomed, pointed at and built on."""

from functools import partial
from math import floor, log10

import numpy as np
import pygame

from core.search.cost import number
from core.spaces.polygons import boulders, edits
from core.spaces.polygons.funnel import FIX
from core.spaces.polygons.land import Land, Piece
from core.spaces.polygons.layout import PolygonLayout
from game.documents.editor import Editor
from game.shell.bindings import Actions, Command
from game.spaces.board import Legend, Spot, Swatch, instruction
from game.spaces.camera import Framing, View
from game.spaces.flat import FlatBoard, FlatPane
from game.spaces.geometry import segments
from game.spaces.parts import Display, KioskControls, Opening, Palette, Samples, Toolbar, Widget
from game.spaces.picture import Picture
from game.spaces.polygons import drawing, scene
from game.spaces.polygons.scene import MeshScene
from game.spaces.polygons.shapes import Shapes
from game.spaces.polygons.tools import REACH, PolygonTools
from game.theme import SMALL
from game.widgets.box import Box, Point
from game.widgets.controls import slider
from game.widgets.figure import Figure
from game.widgets.keyboard import ARROWS
from game.widgets.painter import Painter
from game.widgets.ui import ENTER_KEYS, Drag, Ui

TOUCH_HINT = "Drag a flag or an obstacle, or draw a box."
NOTCHES = 50
HOW = {
    "box": "Drag from one corner of a box to the opposite one.",
    "corners": "Click each corner, and then the first again. Undo takes one back.",
    "erase": "Click an obstacle to remove it.",
}


def _random(aspect: float, seed: int) -> PolygonLayout:
    return boulders.generate((min(max(round(60 * aspect), 50), 160), 60), seed)


def blank() -> PolygonLayout:
    return PolygonLayout(Land((100.0, 60.0)), (5.0, 30.0), (95.0, 30.0))


class PolygonPane(FlatPane):
    board: "PolygonBoard"
    layout: PolygonLayout
    tip = "The ground. Arrow keys move the marker, finely with Shift. Enter picks up, and puts down"

    def start_point(self) -> Point:
        return self.view.point_at(self.layout.start)

    def place(self, paint: Painter, box: Box, picture: Picture) -> None:
        super().place(paint, box, picture)
        self.scene = MeshScene(picture, paint.theme)

    def follow(self, ui: Ui, picture: Picture) -> None:
        super().follow(ui, picture)
        tools, self.pointed = self.board.tools, None
        if ui.focus not in self.board.panes:
            tools.put_down()
        tools.scale, self._is_dragging = self.view.scale, bool(ui.drag or tools.held)
        if self.point and not (self._is_dragging or self.board.is_shaping):
            self.pointed = self.scene.piece_at(self.view, self.point)

    def draw(self, paint: Painter, picture: Picture) -> None:
        drawing.draw(paint, self.view, self.scene)

    def draw_tool(self, paint: Painter) -> None:
        """Outline what is being shaped, or else the obstacle that a drag would change."""
        tools, pointer, theme = self.board.tools, self.board.pointer, paint.theme
        outline, closed, busy = tools.outline, True, self._is_dragging
        place = pointer[0].view.place_at(pointer[1]) if pointer else None
        if tools.corners:
            outline, closed = [*tools.corners, *([tools.snapped(place)] if place else [])], False
        elif place and not (busy or self.board.pick) and self.editor.tool in ("move", "erase"):
            found = tools.obstacle_at(place)
            outline = self.layout.land.obstacles[found[0]] if found else ()
        if outline:
            warns = (busy and tools.fault) or self.editor.tool == "erase"
            colour = theme.warning if warns else theme.accent
            points = self.view.points(np.array([*outline, *outline[:closed]]))
            with paint.clipped(self.box):
                paint.segments(segments(points), colour, 2, smooth=len(points) < 300)
                for x, y in filter(self.box.holds, points.tolist() if len(points) < 300 else ()):
                    paint.fill(Box(x, y, 0, 0).inset(-4), theme.card, 2, colour, 1.5)
        super().draw_tool(paint)

    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        self.place(figure.ruler, box, picture)
        drawing.as_figure(figure, self.view, self.scene)

    def legend(self, paint: Painter, picture: Picture) -> Legend:
        theme, fills, step = paint.theme, scene.colours(paint.theme), self.scene.funnel
        shown = {
            Swatch(fills[scene.CORRIDOR], "Corridor"): self.scene.corridor,
            Swatch(theme.accent, "Sides"): step,
            Swatch(theme.warning, "Crosses"): step and step.name == FIX,
            Swatch(fills[scene.MARGIN], "Too near"): self.layout.land.radius,
        }
        return Legend([*filter(shown.get, shown)], "", {theme.expanded: fills[scene.EXPANDED]})

    def spot(self, paint: Painter, place: Piece | Point) -> Spot | None:
        if isinstance(place, Piece) and place not in self.scene.land:
            return None
        at = self.scene.place_of(place.number) if isinstance(place, Piece) else place
        return self.spot_at(self.view.point_at(at), 8)

    def _begin(self, point: Point, tool: str) -> Drag | None:
        tools = self.board.tools
        tools.scale, tools.reach = self.view.scale, max(REACH, 0.8 * self.finger)
        return tools.begin(self.view.place_at(point), tool)

    def _pick_at(self, point: Point) -> None:
        if self.board.pick and (piece := self.scene.piece_at(self.view, point)):
            self.board.pick(piece)

    def grab(self, ui: Ui, point: Point, button: int) -> Drag | None:
        tools = {pygame.BUTTON_LEFT: self.editor.tool, pygame.BUTTON_RIGHT: "erase"}
        tool = None if self.board.pick else tools.get(button)
        self.board.tools.put_down()
        if tool and (drag := self._begin(point, tool)):
            return Drag(lambda to: drag.move(self.view.place_at(to)), drag.end)
        return None if tool in HOW else self.pan_or_click(point, partial(self._pick_at, point))

    def key(self, event: pygame.Event) -> bool:
        board, tools, used = self.board, self.board.tools, super().key(event)
        if event.key in ARROWS:
            if tools.held and board.marker:
                tools.held.move(board.marker)
        elif event.key in ENTER_KEYS and board.pick:
            self._pick_at(self.marker)
        elif event.key in ENTER_KEYS and not tools.held:
            tools.held = self._begin(self.marker, self.editor.tool)
        elif event.key not in (pygame.K_ESCAPE, pygame.K_LSHIFT, pygame.K_RSHIFT):
            tools.put_down()  # Any other key may be a command that changes the layout.
        return used

    def escape(self) -> None:
        self.board.tools.cancel()


class PolygonBoard(FlatBoard):
    layout: PolygonLayout
    space = PolygonLayout.space
    pane_type = PolygonPane
    commands = {
        "Polygons": {
            "move": Command("Move", "Drag a flag, a corner or an obstacle", ("V",)),
            "box": Command("Box", "Drag out a box as an obstacle", ("U",)),
            "corners": Command("Corners", "Click each corner, and then the first again", ("L",)),
            "clear-obstacles": Command("Clear obstacles", "Remove every obstacle"),
        },
    }
    toolbar = Toolbar(
        hint="Drag a flag, an obstacle or one of its corners. The mesh and the path follow.",
        tools=("move", "box", "corners", "erase"),
        edits=("swap", "clear-obstacles"),
        edits_tip="Swap the flags, or clear the ground",
    )
    samples = Samples(drawing.thumbnail, _random, blank)
    display = Display(
        speed=lambda layout: 50 if layout.noun == "cell" else max(len(layout.land.mesh) / 20, 5),
        tabs=("code", "open", "flowchart", "about", "audit"),
        shows_shortest=True,
        numbers=("f while it searches", "In each reached polygon that has room"),
        one_number="{} where it fits",
        is_opaque=True,
    )
    opening = Opening(lambda layout: Shapes.of(layout.land))
    kiosk = KioskControls(("move", "box", "erase", "clear-obstacles"), TOUCH_HINT)
    ground_name = "ground"

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        super().__init__(editor, touch)
        self.tools = PolygonTools(editor)
        self.palette = Palette(132, self._draw_radius)
        self._dragged_radius: float | None = None

    def extent(self) -> tuple[float, float]:
        return tuple(Shapes.of(self.layout.land).size.tolist())

    def framing(self, box: Box) -> Framing[View]:
        return Shapes.of(self.layout.land).framing(box)

    def put_flag(self, flag: str, place: Point) -> None:
        self.tools.carry(flag, place)
        self.tools.end()

    def take(self, tool: str) -> None:
        super().take(tool)
        self.tools.corners, self.tools.fault = [], ""

    def fit(self) -> None:
        super().fit()
        self.marker, self.tools.held, self.tools.corners = None, None, []

    @property
    def is_shaping(self) -> bool:
        """This is true while a click would add or erase an obstacle."""
        return self.editor.tool in HOW and not self.pick

    def options(self) -> Widget | None:
        if self.tools.fault:
            return instruction("", self.tools.fault)
        return instruction(HOW[self.editor.tool]) if self.is_shaping else None

    def _draw_radius(self, ui: Ui, box: Box, actions: Actions) -> None:
        """Draw a slider that goes up to about a twentieth of the ground, in round steps."""
        most = min(self.extent()) / 20
        step = max(10.0 ** floor(log10(most / 5)), 1e-6)

        def change(notch: int) -> None:
            self._dragged_radius = notch * step
            self.tools.set_radius(notch * step)

        def done() -> None:
            self._dragged_radius = None
            self.tools.end()

        radius = self.layout.land.radius if self._dragged_radius is None else self._dragged_radius
        words, track = box.cut_left(ui.paint.width("Radius 8.88", SMALL), 4)
        ui.paint.text(f"Radius {number(radius, 2)}", words, SMALL, ui.paint.theme.muted, "right")
        tip = "The character's radius: how far it keeps from every obstacle"
        notches = min(round(most / step), NOTCHES)
        slider(ui, "radius", track, tip, radius / step, notches, change, done)

    def actions(self, ui: Ui) -> Actions:
        tools = self.tools
        clear = partial(tools.apply, edits.cleared) if self.layout.land.obstacles else None
        unclosed = {"deselect": tools.cancel, "undo": tools.undo_corner} if tools.corners else {}
        return {**super().actions(ui), "clear-obstacles": clear, **unclosed}
