"""A map that can be panned, zoomed and pointed at, with flags to move and roads to close."""

from functools import partial
from math import dist
from typing import cast

import numpy as np
import pygame

from core.spaces.choosing import method_of
from core.spaces.roads import town
from core.spaces.roads.layout import Closure, RoadLayout
from core.spaces.roads.problem import RoadProblem
from game.documents.editor import Editor
from game.shell.bindings import Actions, Command
from game.spaces.board import Legend, Spot
from game.spaces.camera import Camera, Framing
from game.spaces.flat import FlatBoard, FlatPane
from game.spaces.parts import Display, KioskControls, Opening, Samples, Thumbnail, Toolbar
from game.spaces.picture import Picture
from game.spaces.raster import Raster, compiled, palette_of
from game.spaces.roads import drawing, strokes
from game.spaces.roads.drawing import MapImage
from game.spaces.roads.streets import MapView, Streets, extent, framing
from game.spaces.roads.strokes import RoadCache, Stroke
from game.spaces.signs import FLAGS
from game.theme import TINY
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.menu import Item
from game.widgets.painter import Painter
from game.widgets.ui import ENTER_KEYS, Drag, Ui

REACH = 9
"""A road is pointed at from up to this many points away."""
COSTS = {
    "distance": ("Shortest", "The fewest metres"),
    "time": ("Quickest", "The fewest seconds, at each road's speed limit"),
}


def _rules(editor: Editor) -> list[Item]:
    layout = cast(RoadLayout, editor.layout)
    now = layout.settings.cost
    return [Item("Route")] + [
        Item(*COSTS[cost], partial(editor.search_with, cost=cost), cost == now)
        for cost in layout.roads.network.costs_offered
    ]


def _prepare(layout: RoadLayout) -> None:
    network = layout.roads.network
    Streets.of(network).nearest_node((0, 0))
    extent(network)
    network.scale(layout.settings.cost)
    for backward in (False, True):
        RoadProblem(layout, backward=backward).followed  # noqa: B018


def _thumbnail(layout: RoadLayout) -> Thumbnail:
    def draw(paint: Painter, box: Box) -> None:
        view = Camera().view(framing(box, layout.roads.network))
        if (key := (box.w, box.h, paint.scale)) not in made:
            made[key] = Raster(paint, view)
            every = *strokes.of_roads(view), *strokes.of_search(view, Picture(layout))
            for lines, tones, thickness in every:
                made[key].draw(lines, tones, min(thickness, max(thickness / 2, 0.7)))
        made[key].rect = paint.rect(box)
        made[key].show(paint, palette_of(strokes.colours(paint.theme, False)))
        if layout.roads.network.credit:
            paint.text("© OpenStreetMap", box.cut_bottom(13)[0], TINY, align="centre")

    made: dict[object, Raster] = {}
    _prepare(layout)
    return draw


def _random(aspect: float, seed: int) -> RoadLayout:
    return town.generate((min(max(round(38 * aspect), 30), 90), 38), seed)


class RoadPane(FlatPane):
    board: "RoadBoard"
    layout: RoadLayout
    view: MapView
    tip = "The map. Arrow keys move the marker, finely with Shift, and Enter uses the tool there"
    _image: MapImage | None = None
    _way: int | None = None

    def _point_of(self, place: int) -> Point:
        return self.view.point(self.layout.roads.node(place))

    def start_point(self) -> Point:
        return self._point_of(self.layout.start)

    def place(self, paint: Painter, box: Box, picture: Picture) -> None:
        super().place(paint, box, picture)
        last, self._image = self._image, MapImage(paint, self.view, picture)
        if not last or (last.view, last.paint.scale) != (self.view, paint.scale):
            return
        if self.board.carried and picture.run and not picture.run.done:
            self._image = last  # The last whole route stays until the next is found.
        elif self.name and compiled():  # A view that is drawn twice is likely to stay.
            self._image.cache = last.cache or RoadCache(paint, self.view)

    def follow(self, ui: Ui, picture: Picture) -> None:
        super().follow(ui, picture)
        view, streets, under = self.view, Streets.of(self.view.network), None
        if self.point and not ui.drag:
            under = streets.segment_at(view.place_at(self.point), REACH / view.scale)
        self.pointed = self.layout.roads.place(under[1]) if under else None
        self._way = streets.ways[under[0]] if under and view.network.own_costs is None else None
        if under and self._image:  # Light up the segment that a click would close, or its road.
            whole = self._way is not None and self.editor.tool != "close-road"
            lit = np.flatnonzero(streets.ways == self._way) if whole else [under[0]]
            self._image.highlight = [Stroke(streets.lines[lit], strokes.ACCENT, 3 if whole else 6)]
        if not picture.run or picture.run.done:
            self.board.catch_up()

    def draw(self, paint: Painter, picture: Picture) -> None:
        if self._image:
            self._image.draw(paint, self.board.carried)

    def draw_tool(self, paint: Painter) -> None:
        super().draw_tool(paint)
        if self._way is not None and self.point:
            drawing.road_name(paint, self.view, self._way, self.point)

    def figure(self, figure: Figure, box: Box, picture: Picture) -> None:
        super().place(figure.ruler, box, picture)
        drawing.as_figure(figure, self.view, picture)

    def legend(self, paint: Painter, picture: Picture) -> Legend:
        theme, tones = paint.theme, strokes.colours(paint.theme, False)
        own = {theme.open: strokes.OPEN, theme.open_back: strokes.OPEN_BACK}
        own |= {theme.expanded: strokes.EXPANDED, theme.expanded_back: strokes.BACK}
        named = {"m": "metres", "s": "seconds"}.get(self.layout.unit_name)
        footnote = f"g, h and f are in {named}." if named else ""
        return Legend([], footnote, {usual: tones[tone] for usual, tone in own.items()})

    def spot(self, paint: Painter, place: int) -> Spot | None:
        return self.spot_at(self._point_of(place), 6)

    def _nearest_flag(self, point: Point) -> tuple[float, str]:
        away = [(dist(self._point_of(getattr(self.layout, flag)), point), flag) for flag in FLAGS]
        return min(away, key=lambda pair: pair[0])

    def grab(self, ui: Ui, point: Point, button: int) -> Drag | None:
        board, left = self.board, button == pygame.BUTTON_LEFT
        away, flag = self._nearest_flag(point)
        if left and not board.pick and away <= (self.finger or drawing.FLAG / 2 + 2):
            return Drag(lambda to: board.carry(flag, to, self.view.place_at(to)), board.put_down)
        uses = left and (board.pick or board.touch or self.editor.tool != "flags")
        return self.pan_or_click(point, lambda: self._use(point) if uses else None)

    def key(self, event: pygame.Event) -> bool:
        if event.key in ENTER_KEYS:
            self._use(self.marker)
        return super().key(event)

    def _use(self, point: Point) -> None:
        board, view, streets = self.board, self.view, Streets.of(self.view.network)
        reach = self.finger or REACH + 3
        under = streets.segment_at(view.place_at(point), reach / view.scale)
        if board.pick:
            if under:
                board.pick(self.layout.roads.place(under[1]))
        elif self.editor.tool == "flags":
            board.put_flag(self._nearest_flag(point)[1], view.place_at(point))
        elif self.editor.tool == "close-road":
            signs = drawing.closures(view, self.layout)
            hit = [pair for pair, at in signs if dist(at, point) <= max(reach, drawing.SIGN / 2)]
            if under and not hit:
                one, other = sorted((int(streets.tails[under[0]]), int(streets.heads[under[0]])))
                hit = [(one, other)]
            board.set_closures(self.layout.roads.closures.symmetric_difference(hit[:1]))


class RoadBoard(FlatBoard):
    layout: RoadLayout
    space = RoadLayout.space
    pane_type = RoadPane
    commands = {
        "Draw": {
            "flags": Command("Move flags", "On roads, drag a flag or the map", ("V",)),
            "close-road": Command("Close a road", "Close a road, or open it again", ("X",)),
            "reopen": Command("Open every road", "Take away every closure"),
            "prepare": Command("Prepare again", "Make a new hierarchy that knows of the closures"),
        },
    }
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
        is_opaque=True,
    )
    opening = Opening(_prepare)
    kiosk = KioskControls(
        (*toolbar.tools, "reopen"), "Drag a flag, or close a road and see the way round."
    )

    ground_name = "map"

    def __init__(self, editor: Editor, touch: bool = False) -> None:
        super().__init__(editor, touch)
        self._network = self.layout.roads.network
        self.carried: dict[str, Point] = {}
        self._pending: tuple[str, Point] | None = None

    def extent(self) -> tuple[float, float]:
        return tuple(extent(self.layout.roads.network)[1].tolist())

    def framing(self, box: Box) -> Framing[MapView]:
        if self.layout.roads.network is not self._network:
            self._network, self.marker = self.layout.roads.network, None
            self.fit()
        return framing(box, self._network)

    def carry(self, flag: str, point: Point, place: Point) -> None:
        """Show a flag at the pointer at once. The layout follows whenever its search has ended."""
        self.carried, self._pending = {flag: point}, (flag, place)

    def catch_up(self) -> None:
        """Move the flag that is being carried to the node nearest to it."""
        pending, self._pending, layout = self._pending, None, self.editor.layout
        if pending and isinstance(layout, RoadLayout):
            place = layout.roads.place(Streets.of(layout.roads.network).nearest_node(pending[1]))
            if place != getattr(layout, pending[0]):
                self.editor.history.show(layout.but(**{pending[0]: place}))

    def put_down(self) -> None:
        self.catch_up()
        self.carried = {}
        self.editor.history.commit()

    def put_flag(self, flag: str, place: Point) -> None:
        self._pending = flag, place
        self.put_down()

    def set_closures(self, closures: frozenset[Closure]) -> None:
        if closures != self.layout.roads.closures:
            roads = self.layout.roads.with_closures(closures)
            roads = roads.prepared_again() if self.touch else roads  # A kiosk has no Edit menu.
            self.editor.history.change(self.layout.on(roads))

    def actions(self, ui: Ui) -> Actions:
        roads = self.layout.roads
        again = partial(self.editor.change, lambda it: it.on(it.roads.prepared_again()))
        return {
            **super().actions(ui),
            "reopen": partial(self.set_closures, frozenset()) if roads.closures else None,
            "prepare": again if roads.closures != roads.prepared_for else None,
        }
