"""A map that can be panned, zoomed and pointed at, with flags to move and roads to close."""

from collections.abc import Callable
from functools import partial
from math import dist
from typing import cast

import numpy as np
import pygame

from core.errors import EditError
from core.spaces.choosing import method_of
from core.spaces.roads import town
from core.spaces.roads.layout import Closure, RoadLayout
from core.spaces.roads.problem import RoadProblem
from game.documents.editor import Editor
from game.shell.bindings import Actions
from game.spaces import steering
from game.spaces.board import ZOOM_STEP, Board, Key, Spot
from game.spaces.camera import Camera
from game.spaces.parts import Display, KioskControls, Opening, Samples, Thumbnail, Toolbar
from game.spaces.picture import Picture
from game.spaces.roads import drawing, strokes
from game.spaces.roads.streets import Streets
from game.spaces.roads.tinting import Still
from game.spaces.roads.view import MapView, extent, framing
from game.spaces.sheet import Sheet
from game.spaces.signs import FLAGS
from game.theme import FINGER, SMALL, TINY, Colour, Theme
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.keyboard import ARROWS
from game.widgets.menu import Item
from game.widgets.painter import Painter
from game.widgets.ui import ENTER_KEYS, Control, Drag, Ui

TIP = "The map. Arrow keys move the marker, finely with Shift, and Enter uses the tool there"
REACH = 9
"""In points: how near a road is pointed at."""
COSTS = {
    "distance": ("Shortest", "The fewest metres"),
    "time": ("Quickest", "The fewest seconds, at each road's speed limit"),
}


def _rules(editor: Editor) -> tuple[str, list[Item]]:
    layout = cast(RoadLayout, editor.layout)
    now = layout.settings.cost
    return COSTS[now][0], [Item("Route")] + [
        Item(*COSTS[cost], partial(editor.search_with, cost=cost), cost == now)
        for cost in layout.roads.network.costs_offered
    ]


def _prepare(layout: RoadLayout) -> None:
    network = layout.roads.network
    Streets.of(network).stop_near((0, 0))
    extent(network)
    network.scale(layout.settings.cost)
    for backward in (False, True):
        RoadProblem(layout, backward=backward).followed  # noqa: B018


def _thumbnail(layout: RoadLayout) -> Thumbnail:
    def draw(paint: Painter, box: Box) -> None:
        view = Camera().view(framing(box, layout.roads.network))
        if (key := (box.w, box.h, paint.scale)) not in made:
            made[key] = Sheet(paint, view)
            for lines, tones, thickness in strokes.of_everything(view, Picture(layout)):
                made[key].draw(lines, tones, min(thickness, max(thickness / 2, 0.7)))
        made[key].rect = paint.rect(box)
        made[key].show(paint, strokes.colours(paint.theme, False))
        if layout.roads.network.credit:
            paint.text("© OpenStreetMap", box.cut_bottom(13)[0], TINY, align="centre")

    made: dict[object, Sheet] = {}
    _prepare(layout)
    return draw


def _random(aspect: float, seed: int) -> RoadLayout:
    return town.generate((min(max(round(38 * aspect), 30), 90), 38), seed)


class RoadBoard(Board):
    layout: RoadLayout
    space = RoadLayout.space
    toolbar = Toolbar(
        hint="Drag a flag, and the route follows. Drag the map to look around.",
        tools=("flags", "close-road"),
        edits=("swap", "reopen", "prepare"),
        edits_tip="Open the closed roads, or prepare again",
        rules=_rules,
    )
    samples = Samples(_thumbnail, _random)
    display = Display(
        speed=lambda layout: 100 if method_of(layout).prepare else layout.roads.size / 20,
        numbers=("f when zoomed in", "Beside each reached node, once few are in sight"),
        one_number="{} when zoomed in",
    )
    opening = Opening(_prepare)
    kiosk = KioskControls(
        (*toolbar.tools, "reopen"), "Drag a flag, or close a road and see the way round."
    )

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        super().__init__(editor, touch)
        self.camera = Camera()
        self.views: dict[str, MapView] = {}
        self._network = self.layout.roads.network
        self._marker: Point | None = None
        """On the ground, in metres."""
        self._pointer: tuple[MapView, Point] | None = None
        self._under: tuple[int, int] | None = None
        self._carried: dict[str, Point] = {}
        self._owed: Callable[[], object] | None = None
        self._sheets: dict[str, tuple[Sheet, Picture]] = {}
        self._stills: dict[str, tuple[object, Still | None]] = {}

    @staticmethod
    def extent(layout: RoadLayout) -> tuple[float, float]:
        width, height = extent(layout.roads.network)[1].tolist()
        return width, height

    @staticmethod
    def room(layout: RoadLayout, widest: int, tallest: int) -> tuple[int, int]:
        width, height = RoadBoard.extent(layout)
        return widest, round(min(max(widest * height / width, 240), tallest))

    def _view(self, box: Box) -> MapView:
        if self.layout.roads.network is not self._network:
            self._network, self._marker, self._sheets = self.layout.roads.network, None, {}
            self.camera.fit()
        return self.camera.view(framing(box, self._network))

    def paint(self, paint: Painter, box: Box, picture: Picture) -> None:
        view = self._view(box)
        drawing.lines(paint, view, picture).show(paint, self._colours(paint.theme, picture))
        drawing.signs(paint, view, picture, {})

    @staticmethod
    def _colours(theme: Theme, picture: Picture) -> tuple[Colour, ...]:
        return strokes.colours(theme, bool(picture.heat))

    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        drawing.as_figure(figure, self._view(box), picture)

    def place(self, ui: Ui, box: Box, name: str) -> int | None:
        view = self.views[name] = self._view(box)
        point, self._under = None, None
        if ui.focus == name:
            point = self._marker_in(view)
        elif ui.hovered == name and not (ui.drag or self.touch):
            point = ui.pointer
        if point or not {ui.focus, ui.hovered} & self.views.keys():
            self._pointer = (view, point) if point else None
        if point:
            self._under = Streets.of(view.network).under(view.place_at(point), REACH / view.scale)
        return self.layout.roads.place(self._under[1]) if self._under else None

    def _marker_in(self, view: MapView) -> Point:
        start = view.network.points[self.layout.roads.node(self.layout.start)]
        x, y = view.points(np.array(self._marker or start)).tolist()
        return x, y

    def draw(self, ui: Ui, box: Box, picture: Picture, name: str) -> None:
        paint, view, run = ui.paint, self.views.get(name), picture.run
        if not view or view.box != box or self.touch:
            self.place(ui, box, name)
        view, searching = self.views[name], bool(run and not run.done)
        held = self._sheets.get(name) if self._carried and searching else None
        if held and held[0].view == view:  # The last whole route stays until the next is found.
            sheet, picture = held
        else:
            sheet = drawing.lines(paint, view, picture, self._still(paint, view, name))
            self._sheets[name] = sheet, picture
            self._light_up(sheet, view)
        sheet.show(paint, self._colours(paint.theme, picture))
        drawing.signs(paint, view, picture, self._carried)
        self._name_it(ui, view, name)
        if self._owed and not searching:
            self._pay()

        def wheel(point: Point, amount: float) -> None:
            self.camera.zoom_at(framing(box, self._network), point, ZOOM_STEP**amount)

        grab, key = partial(self._grab, name), partial(self._key, name)
        tip = "" if self.touch else TIP
        ui.add(Control(name, box, tip, None, grab, key, None if self.touch else wheel, quiet=True))

    def _still(self, paint: Painter, view: MapView, name: str) -> Still | None:
        """Once a view has been drawn twice, it is likely to stay."""
        seen, still = self._stills.get(name, (None, None))
        if seen != (view, paint.scale):
            still = None
        elif not still and Still.is_possible():
            still = Still(Sheet(paint, view), Streets.of(view.network), strokes.of_roads(view))
        self._stills[name] = (view, paint.scale), still
        return still

    def _light_up(self, sheet: Sheet, view: MapView) -> None:
        """The stretch that a click would close, or else all of the road."""
        if self._under:
            streets, line = Streets.of(view.network), self._under[0]
            whole = self.editor.tool != "close-road" and view.network.own_costs is None
            lit = np.flatnonzero(streets.ways == streets.ways[line]) if whole else [line]
            sheet.draw(streets.lines[lit], strokes.ACCENT, 3 if whole else 6)

    def _name_it(self, ui: Ui, view: MapView, name: str) -> None:
        paint, ways = ui.paint, view.network.ways
        with paint.clipped(view.box):
            if ui.focus == name:
                paint.icon("plus", *self._marker_in(view), 34, paint.theme.accent)
            if self._under and self._pointer and view.network.own_costs is None:
                way, (x, y) = Streets.of(view.network).ways[self._under[0]], self._pointer[1]
                speeds = ways.speeds, ways.speeds if ways.back_speeds is None else ways.back_speeds
                limits = " and ".join(dict.fromkeys(f"{each[way]:.0f}" for each in speeds))
                facts = [ways.names[way] or "No name", f"{limits} km/h"]
                words = " · ".join(facts + ["one way"] * (not ways.both[way]))
                width = min(paint.width(words, SMALL.strong) + 16, view.box.w)
                left = min(max(x - width / 2, view.box.x), view.box.right - width)
                pill = Box(left, max(y - 40, view.box.y), width, 22)
                paint.fill(pill, paint.theme.card, 6, paint.theme.accent)
                paint.text(words, pill.inset(4, 0), SMALL.strong, align="centre")

    def spot(self, paint: Painter, name: str, place: int) -> Spot | None:
        point = self.views[name].point(self.layout.roads.node(place))
        return Spot(point, 6, crowded=True) if self.views[name].box.holds(point) else None

    def _grab(self, name: str, point: Point, button: int) -> Drag | None:
        view = self.views[name]
        left, flag = button == pygame.BUTTON_LEFT, self._nearer_flag(view, point)
        near = dist(view.point(self.layout.roads.node(getattr(self.layout, flag))), point)
        if left and not self.pick and near <= (FINGER if self.touch else drawing.FLAG + 4) / 2:
            return Drag(partial(self._carry, name, flag), self._put_down)

        def click() -> None:
            if left and (self.pick or self.touch or self.editor.tool != "flags"):
                self._use(view, point)

        return steering.pan_or_click(None if self.touch else self.camera, view, point, click)

    def _nearer_flag(self, view: MapView, point: Point) -> str:
        node = self.layout.roads.node
        return min(FLAGS, key=lambda f: dist(view.point(node(getattr(self.layout, f))), point))

    def _carry(self, name: str, flag: str, point: Point) -> None:
        """The flag follows the pointer at once, and the layout whenever its search has ended."""
        self._carried, self._owed = (
            {flag: point},
            partial(self._move, flag, self.views[name], point),
        )

    def _pay(self) -> None:
        owed, self._owed = self._owed, None
        if owed and isinstance(self.editor.layout, RoadLayout):
            owed()

    def _put_down(self) -> None:
        self._pay()
        self._carried = {}
        self.editor.history.commit()

    def _move(self, flag: str, view: MapView, point: Point) -> None:
        layout = self.layout
        place = layout.roads.place(Streets.of(layout.roads.network).stop_near(view.place_at(point)))
        if place != getattr(layout, flag):
            self.editor.history.show(layout.but(**{flag: place}))

    def _use(self, view: MapView, point: Point) -> None:
        streets, reach = Streets.of(view.network), FINGER / 2 if self.touch else REACH + 3
        under = streets.under(view.place_at(point), reach / view.scale)
        if self.pick:
            if under:
                self.pick(self.layout.roads.place(under[1]))
        elif self.editor.tool == "flags":
            self._move(self._nearer_flag(view, point), view, point)
            self.editor.history.commit()
        elif self.editor.tool == "close-road":
            signs = drawing.closures(view, self.layout)
            hit = [pair for pair, at in signs if dist(at, point) <= max(reach, drawing.SIGN / 2)]
            if under and not hit:
                one, other = sorted((int(streets.tails[under[0]]), int(streets.heads[under[0]])))
                hit = [(one, other)]
            self._shut(self.layout.roads.shut.symmetric_difference(hit[:1]))

    def _shut(self, shut: frozenset[Closure]) -> None:
        if shut != self.layout.roads.shut:
            roads = self.layout.roads.with_shut(shut)
            roads = roads.prepared_again() if self.touch else roads  # A kiosk has no Edit menu.
            self.editor.history.change(self.layout.on(roads))

    def _key(self, name: str, event: pygame.Event) -> bool:
        view = self._view(self.views[name].box)
        point = self._marker_in(view)
        if event.key in ARROWS:
            self._marker = steering.marker_moved(self.camera, view, point, event)
        elif event.key in ENTER_KEYS:
            self._use(view, point)
        return event.key in (*ARROWS, *ENTER_KEYS)

    def _plant(self, flag: str) -> None:
        if not self._pointer:
            raise EditError(f"Point at the map first, to say where the {flag} goes.")
        self._move(flag, *self._pointer)
        self.editor.history.commit()

    def fit(self) -> None:
        self.camera.fit()

    def zoom(self, factor: float) -> None:
        for view in list(self.views.values())[:1]:
            at = self._pointer[1] if self._pointer else (view.box.cx, view.box.cy)
            self.camera.zoom_at(
                framing((self._pointer[0] if self._pointer else view).box, self._network),
                at,
                factor,
            )

    def key_colour(self, theme: Theme, key: Key) -> Colour:
        tones = strokes.colours(theme, False)
        own = {theme.open: strokes.OPEN, theme.open_back: strokes.OPEN_BACK}
        own |= {theme.expanded: strokes.EXPANDED, theme.expanded_back: strokes.BACK}
        return tones[own[key.colour]] if key.colour in own else key.colour

    def own_actions(self, ui: Ui) -> Actions:
        roads, change = self.layout.roads, self.editor.change
        again = partial(change, lambda it: it.on(it.roads.prepared_again()))
        return {
            **{flag: partial(self._plant, flag) for flag in FLAGS},
            "swap": self.swap_flags,
            "reopen": partial(self._shut, frozenset()) if roads.shut else None,
            "prepare": again if roads.shut != roads.prepared_for else None,
        }
