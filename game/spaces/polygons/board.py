"""Open ground that can be panned, zoomed, pointed at and built on."""

from functools import partial
from math import floor, log10

import numpy as np
import pygame

from core.errors import EditError
from core.search.cost import number
from core.spaces.polygons import boulders, edits
from core.spaces.polygons.funnel import FIX
from core.spaces.polygons.land import Land, Piece
from core.spaces.polygons.layout import PolygonLayout
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.spaces import steering
from game.spaces.board import ZOOM_STEP, Board, Key, Spot
from game.spaces.camera import Camera, Framing, View
from game.spaces.geometry import segments
from game.spaces.parts import Display, KioskControls, Opening, Samples, Thumbnail, Toolbar
from game.spaces.picture import Picture
from game.spaces.polygons import drawing, pointing, scene
from game.spaces.polygons.hand import Hand
from game.spaces.polygons.scene import Scene
from game.spaces.polygons.shapes import Shapes
from game.spaces.signs import FLAGS
from game.theme import FINGER, LABEL, SMALL, Colour, Theme
from game.widgets.box import Box, Point
from game.widgets.controls import slider
from game.widgets.figure import Figure
from game.widgets.keyboard import ARROWS
from game.widgets.painter import Painter
from game.widgets.ui import ENTER_KEYS, Control, Drag, Ui

TIP = "The ground. Arrow keys move the marker, finely with Shift. Enter picks up, and puts down"
NOTCHES = 50
HOW = {
    "box": "Drag from one corner of a box to the opposite one.",
    "corners": "Click each corner, and then the first again. Undo takes one back.",
    "erase": "Click an obstacle to remove it.",
}


def _framing(box: Box, layout: PolygonLayout) -> Framing[View]:
    shapes = Shapes.of(layout.land)
    return steering.framing(View, box, shapes.middle, shapes.size, 500_000 / shapes.size.max())


def _thumbnail(layout: PolygonLayout) -> Thumbnail:
    def draw(paint: Painter, box: Box) -> None:
        with paint.clipped(box):
            view = Camera().view(_framing(box, layout))
            drawing.ground(paint, view, Scene(Picture(layout), paint.theme))

    Shapes.of(layout.land)
    return draw


def _random(aspect: float, seed: int) -> PolygonLayout:
    return boulders.generate((min(max(round(60 * aspect), 50), 160), 60), seed)


def blank() -> PolygonLayout:
    return PolygonLayout(Land((100.0, 60.0)), (5.0, 30.0), (95.0, 30.0))


class PolygonBoard(Board):
    layout: PolygonLayout
    space = PolygonLayout.space
    toolbar = Toolbar(
        hint="Drag a flag, an obstacle or one of its corners. The mesh and the path follow.",
        tools=("move", "box", "corners", "erase"),
        edits=("swap", "clear-obstacles"),
        edits_tip="Swap the flags, or clear the ground",
    )
    samples = Samples(_thumbnail, _random, blank)
    display = Display(
        speed=lambda layout: 50 if layout.noun == "cell" else max(len(layout.land.mesh) / 20, 5),
        tabs=("code", "open", "flowchart", "about", "audit"),
        shows_shortest=True,
        numbers=("f while it searches", "In each reached polygon that has room"),
        one_number="{} where it fits",
    )
    opening = Opening(lambda layout: Shapes.of(layout.land))
    kiosk = KioskControls(
        ("move", "box", "erase", "clear-obstacles"), "Drag a flag or an obstacle, or draw a box."
    )
    palette_width = 132

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        super().__init__(editor, touch)
        self.camera, self.hand = Camera(), Hand(editor)
        self.views: dict[str, View] = {}
        self._scenes: dict[str, Scene] = {}
        self._latest: Scene | None = None
        self._marker: Point | None = None
        """The keyboard's place on the ground."""
        self._held: Drag | None = None
        """What the keyboard has picked up."""
        self._pointer: tuple[View, Point] | None = None
        self._radius: float | None = None
        """The slider's, while it is dragged."""

    @staticmethod
    def extent(layout: PolygonLayout) -> tuple[float, float]:
        width, height = Shapes.of(layout.land).size.tolist()
        return width, height

    @staticmethod
    def room(layout: PolygonLayout, widest: int, tallest: int) -> tuple[int, int]:
        width, height = PolygonBoard.extent(layout)
        return widest, round(min(max(widest * height / width, 240), tallest))

    def _view(self, box: Box) -> View:
        return self.camera.view(_framing(box, self.layout))

    def paint(self, paint: Painter, box: Box, picture: Picture) -> None:
        self._latest = drawing.draw(paint, self._view(box), picture)

    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        drawing.as_figure(figure, self._view(box), picture)

    def place(self, ui: Ui, box: Box, name: str) -> Piece | None:
        view = self.views[name] = self._view(box)
        point = ui.pointer if ui.hovered == name and not self.touch else None
        point = view.point_at(self._marker or self.layout.start) if ui.focus == name else point
        if point or not {ui.focus, ui.hovered} & self.views.keys():
            self._pointer = (view, point) if point else None
        drawing_something = self.editor.tool in HOW and not self.pick
        if not point or ui.drag or self._held or drawing_something or name not in self._scenes:
            return None
        return pointing.piece_at(self._scenes[name], view, point)

    def spot(self, paint: Painter, name: str, place: Piece | Point) -> Spot | None:
        if isinstance(place, Piece) and place not in self._scenes[name].land:
            return None
        at = self._scenes[name].place_of(place.number) if isinstance(place, Piece) else place
        point = self.views[name].point_at(at)
        return Spot(point, 8, crowded=True) if self.views[name].box.holds(point) else None

    def draw(self, ui: Ui, box: Box, picture: Picture, name: str) -> None:
        if name not in self.views or self.views[name].box != box or self.touch:
            self.place(ui, box, name)
        if self._held and ui.focus not in self.views:
            self._put_down()
        paint, view = ui.paint, self.views[name]
        self._latest = self._scenes[name] = drawing.draw(paint, view, picture)
        with paint.clipped(box):
            self._draw_hand(paint, view, bool(ui.drag or self._held))
            if ui.focus == name and self._pointer:
                paint.icon("plus", *self._pointer[1], 34, paint.theme.accent)

        def wheel(point: Point, amount: float) -> None:
            self.camera.zoom_at(_framing(box, self.layout), point, ZOOM_STEP**amount)

        grab, key = partial(self._grab, name), partial(self._key, name)
        tip, zoom = ("", None) if self.touch else (TIP, wheel)
        ui.add(Control(name, box, tip, None, grab, key, zoom, escape=self._give_up, quiet=True))

    def _draw_hand(self, paint: Painter, view: View, busy: bool) -> None:
        """What is being shaped, or else the obstacle that could be."""
        hand, theme = self.hand, paint.theme
        outline, closed = hand.outline, True
        place = self._pointer[0].place_at(self._pointer[1]) if self._pointer else None
        hand.scale = view.scale
        if hand.corners:
            outline, closed = [*hand.corners, *([hand.snapped(place)] if place else [])], False
        elif place and not (busy or self.pick) and self.editor.tool in ("move", "erase"):
            found = hand.obstacle_at(place)
            outline = self.layout.land.obstacles[found[0]] if found else ()
        if outline:
            erasing = self.editor.tool == "erase"
            colour = theme.warning if (busy and hand.fault) or erasing else theme.accent
            points = view.points(np.array([*outline, *outline[:closed]]))
            paint.segments(segments(points), colour, 2, smooth=len(points) < 300)
            for x, y in filter(view.box.holds, points.tolist() if len(points) < 300 else ()):
                paint.fill(Box(x, y, 0, 0).inset(-4), theme.card, 2, colour, 1.5)

    def _begin(self, view: View, point: Point, tool: str) -> Drag | None:
        self.hand.scale, self.hand.reach = view.scale, FINGER / 2.5 if self.touch else 9
        return self.hand.begin(view.place_at(point), tool)

    def _pick_at(self, name: str, point: Point) -> None:
        if self.pick and (piece := pointing.piece_at(self._scenes[name], self.views[name], point)):
            self.pick(piece)

    def _grab(self, name: str, point: Point, button: int) -> Drag | None:
        view = self.views[name]
        tool = {pygame.BUTTON_LEFT: self.editor.tool, pygame.BUTTON_RIGHT: "erase"}.get(button)
        self._put_down()
        if tool and not self.pick and (drag := self._begin(view, point, tool)):
            return Drag(lambda to: drag.move(self.views[name].place_at(to)), drag.end)
        if tool in HOW and not self.pick:
            return None
        click = partial(self._pick_at, name, point)
        return steering.pan_or_click(None if self.touch else self.camera, view, point, click)

    def _key(self, name: str, event: pygame.Event) -> bool:
        view = self._view(self.views[name].box)
        point = view.point_at(self._marker or self.layout.start)
        if event.key in ARROWS:
            self._marker = steering.marker_moved(self.camera, view, point, event)
            if self._held:
                self._held.move(self._marker)
        elif event.key in ENTER_KEYS and self.pick:
            self._pick_at(name, point)
        elif event.key in ENTER_KEYS and not self._held:
            self._held = self._begin(view, point, self.editor.tool)
        elif event.key not in (pygame.K_ESCAPE, pygame.K_LSHIFT, pygame.K_RSHIFT):
            self._put_down()  # Any other key may be a command that changes the layout.
        return event.key in (*ARROWS, *ENTER_KEYS)

    def _put_down(self) -> None:
        held, self._held = self._held, None
        if held:
            held.end()

    def _give_up(self) -> None:
        self._held = None
        self.hand.cancel()

    def _take_back(self) -> None:
        del self.hand.corners[-1:]

    def take(self, tool: str) -> None:
        super().take(tool)
        self.hand.corners, self.hand.fault = [], ""

    def fit(self) -> None:
        self.camera.fit()
        self._marker, self._held, self.hand.corners = None, None, []

    def zoom(self, factor: float) -> None:
        for view in list(self.views.values())[:1]:
            view, at = self._pointer or (view, (view.box.cx, view.box.cy))
            self.camera.zoom_at(_framing(view.box, self.layout), at, factor)

    def key_colour(self, theme: Theme, key: Key) -> Colour:
        return scene.colours(theme)[scene.EXPANDED] if key.colour == theme.expanded else key.colour

    def keys(self, theme: Theme) -> list[Key]:
        fills, shown = scene.colours(theme), self._latest
        step = shown.funnel if shown else None
        wanted = {
            Key(fills[scene.CORRIDOR], "Corridor"): shown and shown.corridor,
            Key(theme.accent, "Sides"): step,
            Key(theme.warning, "Crosses"): step and step.name == FIX,
            Key(fills[scene.MARGIN], "Too near"): self.layout.land.radius,
        }
        return [key for key in wanted if wanted[key]]

    @property
    def has_options(self) -> bool:
        return bool(self.hand.fault) or (self.editor.tool in HOW and not self.pick)

    def draw_options(self, ui: Ui, box: Box) -> None:
        how = "" if self.hand.fault else HOW[self.editor.tool]
        ui.paint.caption(self.hand.fault, how, box, LABEL, ui.paint.theme.warning)

    def draw_palette(self, ui: Ui, box: Box, actions: Actions) -> None:
        """The slider goes up to about a twentieth of the ground, in round steps."""
        most = min(self.extent(self.layout)) / 20
        step = max(10.0 ** floor(log10(most / 5)), 1e-6)
        notches = min(round(most / step), NOTCHES)

        def change(notch: int) -> None:
            self._radius = notch * step
            self.hand.set_radius(self._radius)

        def done() -> None:
            self._radius = None
            self.hand.end()

        radius = self.layout.land.radius if self._radius is None else self._radius
        words, track = box.cut_left(ui.paint.width("Radius 8.88", SMALL), 4)
        ui.paint.text(f"Radius {number(radius, 2)}", words, SMALL, ui.paint.theme.muted, "right")
        tip = "The character's radius: how far it keeps from every obstacle"
        slider(ui, "radius", track, tip, radius / step, notches, change, done)

    def _plant(self, flag: str) -> None:
        if not self._pointer:
            raise EditError(f"Point at the ground first, to say where the {flag} goes.")
        self.hand.carry(flag, self._pointer[0].place_at(self._pointer[1]))
        self.hand.end()

    def own_actions(self, ui: Ui) -> Actions:
        clear = partial(self.hand.apply, edits.cleared) if self.layout.land.obstacles else None
        unclosed = {"deselect": self._give_up, "undo": self._take_back}
        return {
            **{flag: partial(self._plant, flag) for flag in FLAGS},
            "swap": self.swap_flags,
            "clear-obstacles": clear,
            **(unclosed if self.hand.corners else {}),
        }
