"""What is on a map, as lines with a tone and a thickness. The window and SVG both draw them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, cast

import numpy as np

from core.analysis.audit import LEVELS
from core.replay.marks import Mark
from core.search.cost import Bytes
from core.spaces.roads.layout import RoadLayout
from core.spaces.roads.network import on_the_globe
from game.spaces.colours import heat_colour, is_dark
from game.spaces.picture import Picture
from game.spaces.raster import Lines, Raster, compiled
from game.spaces.roads.streets import MapView, Streets, between
from game.theme import Colour, Theme, mix
from game.widgets.painter import Painter

RIVER, STREET, MAIN_ROAD, EARLIER, BACK, EXPANDED = range(1, 7)
HEAT, HEAT_TONES = EARLIER, 6
"""A heat map takes the place of the marks."""
OPEN_BACK, ALERT, OPEN, PATH, ACCENT, INK = range(10, 16)
WIDTHS = (1.0, 1.7, 2.6)
"""Each class of road is this many points wide, at the usual zoom."""
MOST_LEAPS = 20_000


class Stroke(NamedTuple):
    lines: Lines
    tones: Bytes | int
    thickness: float


def searched_colour(theme: Theme, colour: Colour) -> Colour:
    """Return a mark's colour, made stronger to show on a thin line."""
    if is_dark(theme):
        return mix(colour, (255, 200, 90) if colour == theme.expanded else theme.ink, 0.45)
    return mix(colour, theme.ink, 0.08)


@lru_cache(maxsize=8)
def colours(theme: Theme, heated: bool) -> tuple[Colour, ...]:
    ground = [mix(theme.card, theme.accent, 0.16)]
    ground += [mix(theme.card, theme.muted, share) for share in (0.3, 0.52)]
    searched = theme.earlier, theme.expanded_back, theme.expanded
    marks = [searched_colour(theme, each) for each in searched]
    levels = np.linspace(LEVELS / 6, LEVELS, HEAT_TONES).astype(int).tolist()
    middle = [mix(heat_colour(theme, n), theme.ink, 0.2) for n in levels] if heated else marks * 2
    open_back = mix(searched_colour(theme, theme.expanded_back), theme.ink, 0.55)
    tones = [theme.card, *ground, *middle, open_back, theme.warning]
    return (*tones, mix(theme.card, theme.accent, 0.72), theme.path, theme.accent, theme.ink)


@lru_cache(maxsize=8)
def _table(heated: bool) -> Bytes:
    """Return the tone of a segment for each pair of marks, or of heat levels, at its ends."""
    table, ends = np.zeros((16, 16), np.uint8), np.arange(16)
    if heated:
        table[1:, 1:] = np.minimum(HEAT - 1 + np.maximum.outer(ends, ends), ALERT)[1:, 1:]
        return table
    tones = {Mark.EARLIER: EARLIER, Mark.ASIDE: BACK, Mark.EXPANDED_BACK: BACK}
    for mark, tone in (tones | {Mark.EXPANDED: EXPANDED}).items():
        table[mark, Mark.EARLIER :] = table[Mark.EARLIER :, mark] = tone
    return table


def _heat(picture: Picture) -> Bytes | None:
    """Return each node's heat: 0 for none, and 15 where the audit finds h too high."""
    if not picture.heat:
        return None
    steps = np.ceil(np.arange(256) * HEAT_TONES / LEVELS).clip(0, HEAT_TONES).astype(np.uint8)
    levels = steps.take(picture.heat.levels)
    return np.maximum(levels, picture.audit.over * np.uint8(15)) if picture.audit else levels


def _line_scale(view: MapView) -> float:
    return float(np.clip((view.scale * 7) ** 0.4, 0.62, 2.6))


def colouring(picture: Picture) -> tuple[Bytes, Bytes] | None:
    """Return each node's mark, and the table of tones for pairs of marks, in which 0 is none."""
    highest = cast(RoadLayout, picture.layout).roads.network.turns.highest
    if (heat := _heat(picture)) is not None:
        return highest(heat), _table(True)
    if picture.state and not picture.overlay.leaps:
        return highest(picture.marks), _table(False)
    return None


def of_roads(view: MapView, picture: Picture | None = None) -> Iterator[Stroke]:
    coloured, kernel = picture and colouring(picture), compiled()
    for kind, roads in enumerate(Streets.of(view.network).classes):
        tones: Bytes | int = MAIN_ROAD if kind else STREET
        if coloured:
            marks, table = coloured[0], np.maximum(coloured[1], tones)
            if kernel:
                tones = np.empty(len(roads.tails), np.uint8)
                kernel.tint(tones, roads.tails, roads.heads, marks, table.reshape(-1))
            else:
                tones = table[marks.take(roads.tails), marks.take(roads.heads)]
        yield Stroke(roads.lines, tones, WIDTHS[kind] * _line_scale(view))


def of_search(view: MapView, picture: Picture) -> Iterator[Stroke]:
    """Yield the river, the routes, and whatever of the search does not lie along a road."""
    network = view.network
    if network.river is not None:
        banks = network.flattened(on_the_globe(network.river))
        yield Stroke(np.hstack([banks[:-1], banks[1:]]), RIVER, min(130 * view.scale, 90))
    if picture.state and not picture.audit:
        yield from _of_marks(view, picture)
    routes = (picture.path, PATH, 5), (picture.rival, ACCENT, 2.2), (picture.trail, INK, 1.8)
    for nodes, tone, thickness in routes:
        yield Stroke(between(network, nodes[:-1], nodes[1:]), tone, thickness)


def _of_marks(view: MapView, picture: Picture) -> Iterator[Stroke]:
    network, leaps, marks = view.network, picture.overlay.leaps, picture.marks
    if leaps or picture.show.arrows:
        nodes, parents = picture.parents(Mark.EARLIER, MOST_LEAPS)
        back = np.isin(marks[nodes], (Mark.OPEN_BACK, Mark.EXPANDED_BACK))
        tones = np.where(back, BACK, EXPANDED).astype(np.uint8)
        yield Stroke(between(network, parents, nodes), tones if leaps else INK, 1.4 if leaps else 1)
    if not picture.heat:
        nodes = np.flatnonzero(marks - np.uint8(Mark.OPEN_BACK) < 2)
        tones = np.where(marks[nodes] == Mark.OPEN, OPEN, OPEN_BACK).astype(np.uint8)
        across = 4.4 * min(_line_scale(view) ** 0.7, 1.6)
        yield Stroke(between(network, nodes, nodes), tones, across)


class RoadCache:
    """This rasterises a view's roads once, so that a search need only recolour their pixels."""

    def __init__(self, paint: Painter, view: MapView) -> None:
        raster, streets = Raster(paint, view), Streets.of(view.network)
        owners, first = np.empty(raster.pixels.shape, np.int32), 0
        for stroke in of_roads(view):
            raster.draw(*stroke, owners, first)
            first += len(stroke.lines)
        self._plain = raster.pixels.reshape(-1)
        rows = np.empty((np.count_nonzero(self._plain) + 1, 3), np.int32)
        compiled().inked(self._plain, owners.reshape(-1), streets.tails, streets.heads, rows)
        self._rows = rows[:-1]

    def draw(self, raster: Raster, picture: Picture) -> None:
        pixels = self._plain.copy()
        if (coloured := colouring(picture)) and len(self._rows):
            compiled().retint(pixels, self._plain, self._rows, coloured[0], coloured[1].ravel())
        raster.pixels = pixels.reshape(raster.pixels.shape)
