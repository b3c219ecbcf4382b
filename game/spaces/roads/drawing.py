"""A whole picture of a map: its lines, and then its signs, its scale and its credit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import floor, log10
from typing import cast

import numpy as np

from core.methods.guides.moment import Moment
from core.search.cost import number
from core.spaces.roads.layout import RoadLayout
from game.spaces.picture import Picture
from game.spaces.raster import Raster, palette_of
from game.spaces.roads import strokes
from game.spaces.roads.streets import MapView, Streets
from game.spaces.roads.strokes import RoadCache
from game.spaces.signs import FLAGS, Pen, badge, flags, ruler
from game.theme import SMALL, TINY
from game.widgets import icons
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.painter import Painter

FLAG, SIGN = 26, 16
LONGEST_SCALE = 110
NOT_TO_SCALE = "Drawn from its costs, not to scale"
MOST_NUMBERS, NUMBERS_APART = 70, 46


@dataclass
class MapImage:
    """This is one picture of a map. Its lines are rasterised once, however often it is drawn."""

    paint: Painter
    view: MapView
    picture: Picture
    cache: RoadCache | None = None
    highlight: Sequence[strokes.Stroke] = ()

    @cached_property
    def _raster(self) -> Raster:
        raster, view, picture = Raster(self.paint, self.view), self.view, self.picture
        if self.cache:
            self.cache.draw(raster, picture)
        roads = () if self.cache else strokes.of_roads(view, picture)
        for stroke in (*roads, *strokes.of_search(view, picture), *self.highlight):
            raster.draw(*stroke)
        return raster

    def draw(self, paint: Painter, carried: dict[str, Point]) -> None:
        """`carried` has the pointer's position for a flag that is being dragged."""
        self._raster.show(paint, palette_of(strokes.colours(paint.theme, bool(self.picture.heat))))
        _signs(paint, self.view, self.picture, carried)


def closures(view: MapView, layout: RoadLayout) -> Iterator[tuple[tuple[int, int], Point]]:
    for pair in layout.roads.closures:
        x, y = view.points(view.network.points[list(pair)].mean(0)).tolist()
        yield pair, (x, y)


def _signs(paint: Painter, view: MapView, picture: Picture, carried: dict[str, Point]) -> None:
    layout, theme = cast(RoadLayout, picture.layout), paint.theme
    near, node = view.box.inset(-FLAG), layout.roads.node
    with paint.clipped(view.box):
        _numbers(paint, view, picture)
        for _, point in closures(view, layout):
            if near.holds(point):
                paint.dot(*point, SIGN / 2, theme.goal)
                paint.fill(Box(*point, 0, 0).centred(SIGN * 0.62, 3), theme.card)
        rings = [(node(place), colour) for place, colour in picture.rings]
        for at, name in rings + ([] if picture.current is None else [(picture.current, "ink")]):
            if near.holds(point := view.point(at)):
                ring = icons.disc(paint.pixels(13), None, getattr(theme, name), paint.pixels(2))
                paint.centre(ring, *point)
        for place in picture.landmarks:
            if near.holds(point := view.point(node(place))):
                badge(paint, point, paint.pixels(SIGN + 3), "landmark")
        points = (carried.get(flag) or view.point(node(getattr(layout, flag))) for flag in FLAGS)
        flags(paint, view.box, points, FLAG)
        _draw_scale(paint, view)


def _numbers(paint: Painter, view: MapView, picture: Picture) -> None:
    """Write the reached nodes' numbers, once the view is so close that few are in it."""
    name = picture.show.main_number
    if not (name and picture.state) or view.scale < 0.5:
        return
    far = view.place_at((view.box.right, view.box.bottom))
    nodes = Streets.of(view.network).nodes_between(view.corner, far)
    marks = view.network.turns.highest(picture.marks)
    if len(nodes := nodes[marks[nodes] > 1]) >= 4 * MOST_NUMBERS:
        return
    shown = map(Moment(picture.layout, picture.state).shown_node, nodes.tolist())
    points = view.points(view.network.points[nodes])
    values = picture.values(name, np.fromiter(shown, np.int64))
    taken: list[Point] = []
    for (x, y), value in zip(points.tolist(), values.tolist(), strict=True):
        if all(abs(x - a) > NUMBERS_APART or abs(y - b) > 18 for a, b in taken):
            taken.append((x, y))
            words = picture.written(name, value, 0)
            width = paint.width(words, TINY) + 6
            box = Box(min(x + 5, view.box.right - width), max(y - 20, view.box.y), width, 15)
            paint.fill(box, paint.theme.card, 3)
            paint.text(words, box, TINY, align="centre")


def road_name(paint: Painter, view: MapView, way: int, point: Point) -> None:
    """Draw a road's name and speed limit above a point."""
    ways, box = view.network.ways, view.box
    speeds = ways.speeds, ways.speeds if ways.back_speeds is None else ways.back_speeds
    limits = " and ".join(dict.fromkeys(f"{each[way]:.0f}" for each in speeds))
    words = f"{ways.names[way] or 'No name'} · {limits} km/h" + " · one way" * (not ways.both[way])
    width = min(paint.width(words, SMALL.strong) + 16, box.w)
    left = min(max(point[0] - width / 2, box.x), box.right - width)
    pill = Box(left, max(point[1] - 40, box.y), width, 22)
    with paint.clipped(box):
        paint.fill(pill, paint.theme.card, 6, paint.theme.accent)
        paint.text(words, pill.inset(4, 0), SMALL.strong, align="centre")


def scale_bar(scale: float) -> tuple[float, str]:
    """Return the scale bar's length in points, and its label: 1, 2 or 5 times a power of ten."""
    most = LONGEST_SCALE / scale
    power = 10.0 ** floor(log10(most))
    metres = max(step * power for step in (1, 2, 5) if step * power <= most * 1.0001)
    words = f"{number(metres / 1000)} km" if metres >= 1000 else f"{number(metres)} m"
    return metres * scale, words


def _draw_scale(pen: Pen, view: MapView) -> None:
    """Draw the scale bar and the credit along the foot of the map."""
    theme, width, row = pen.theme, ruler(pen).width, view.box.cut_bottom(19)[0]
    if not view.network.is_to_scale:
        pen.fill(row := row.cut_left(width(NOT_TO_SCALE, SMALL) + 10)[0], theme.card)
        pen.text(NOT_TO_SCALE, row, SMALL, theme.ink, "centre")
        return
    (length, words), credit = scale_bar(view.scale), view.network.credit
    plate = row.cut_left(length + width(words, SMALL) + 16)[0]
    if credit:
        place = row.cut_right(min(width(credit, TINY) + 10, row.w))[0]
        plate = plate._replace(y=plate.y - 19 * (plate.right > place.x))
        pen.fill(place, theme.card)
        pen.text(credit, place, TINY, theme.muted, "centre")
    pen.fill(plate, theme.card)
    pen.text(words, plate.cut_left(length + 10)[1], SMALL, theme.ink)
    bar = Box(plate.x + 3, plate.y + 12, length, 1.5)
    for part in (bar, Box(bar.x, bar.y - 5, 1.5, 5), Box(bar.right - 1.5, bar.y - 5, 1.5, 5)):
        pen.fill(part, theme.ink)


def as_figure(figure: Figure, view: MapView, picture: Picture) -> None:
    layout, theme = cast(RoadLayout, picture.layout), figure.theme
    colours, box = strokes.colours(theme, bool(picture.heat)), view.box
    drawn, roads = [], strokes.of_roads(view, picture)
    for each, tones, thickness in (*roads, *strokes.of_search(view, picture)):
        ends = view.points(each.reshape(-1, 2, 2)).round(1)
        inside = ((ends >= box[:2]) & (ends <= (box.right, box.bottom))).all((1, 2))
        every = np.broadcast_to(tones, len(ends))
        drawn += [(tone, ends[inside & (every == tone)], thickness) for tone in np.unique(every)]
    for tone, ends, thickness in sorted(drawn, key=lambda each: each[0]):
        figure.lines(_chained(ends), colours[tone], thickness)
    for _, point in closures(view, layout):
        figure.fill(Box(*point, 0, 0).centred(SIGN, SIGN), theme.goal, SIGN / 2)
        figure.fill(Box(*point, 0, 0).centred(SIGN * 0.62, 3), theme.card)
    flags(figure, box, (view.point(layout.roads.node(getattr(layout, f))) for f in FLAGS), FLAG)
    _draw_scale(figure, view)


def _chained(ends: np.ndarray) -> Iterator[list[Point]]:
    """Join segments that continue one another into polylines."""
    chain: list[Point] = []
    for begin, end in ends.tolist():
        if chain and chain[-1] != begin:
            yield chain
            chain = []
        chain += [end] * (end != begin) if chain else [begin, end]
    yield from [chain] * bool(chain)
