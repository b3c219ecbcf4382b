"""The lanes of a race, side by side, and the chart of their open sets."""

from collections.abc import Callable
from math import dist

import numpy as np

from core.analysis.comparison import excess
from core.analysis.race import Lane, Race
from core.search.cost import counted
from core.search.outcome import OverBudget, Refused, Unreachable
from game.activities.live_race import LiveRace
from game.spaces.board import Board, Pane
from game.spaces.picture import Layers, Picture, picture_of
from game.theme import LABEL, SMALL, TINY, Type
from game.views import stage
from game.widgets.box import Box, Point
from game.widgets.painter import Painter
from game.widgets.ui import Ui

GAP, KEY = 10, 14
SAMPLES = 90
LOPSIDED = 50
"""Once the clock has run this many times as long as a lane, the chart's time is logarithmic."""
ENDINGS: dict[type, str] = {Unreachable: "no path", OverBudget: "gave up", Refused: "cannot search"}


def arrange(box: Box, count: int, extent: tuple[float, float], chrome: float) -> list[Box]:
    """Return a box for each pane, in the rows and columns that show the layout largest."""

    def split(across: int) -> list[Box]:
        rows = box.rows(-(-count // across), GAP)
        return [pane for row in rows for pane in row.columns(across, GAP)][:count]

    def scale(panes: list[Box]) -> float:
        return min((panes[0].w - 16) / extent[0], (panes[0].h - chrome) / extent[1])

    options = [split(across) for across in range(1, count + 1)]
    return max((panes for panes in options if panes[0].w >= 300), key=scale)


def standing(lane: Lane, race: Race, tick: int) -> str:
    run = lane.run
    if not lane.finished(tick):
        return ""
    if not run.found:
        return next(words for kind, words in ENDINGS.items() if isinstance(run.outcome, kind))
    extra, shown = excess(run, race.shortest), run.layout.amount
    cost = shown(run.found.cost)
    cost = f"cost {cost}" if cost[-1].isdigit() else cost
    return cost + (f" · {shown(extra)} longer" if extra else "")


def draw(
    ui: Ui,
    box: Box,
    racing: LiveRace,
    board: Board,
    show: Layers,
    header: Callable[[int, Box], None] | None = None,
    style: Type = LABEL,
    live: bool = True,
) -> list[tuple[Pane, Picture]]:
    """Draw a pane for each lane, and return them. Unless they are `live`, they take no input.

    `header` draws a pane's title, where that is more than its name.
    """
    paint, theme = ui.paint, ui.paint.theme
    race, tick = racing.race, racing.playback.position
    small, drawn = Type(style.size * 0.88), []
    chrome = 2 * style.size + small.leading + 20
    for index, pane in enumerate(arrange(box, len(race.lanes), board.extent(), chrome)):
        lane = race.lanes[index]
        paint.card(pane)
        head, rest = pane.inset(8, 5).cut_top(2 * style.size, 5)
        foot, rest = rest.cut_bottom(small.leading, 4)
        key, head = head.cut_left(style.size + 6, 4)
        _key(paint, key.cx, key.cy, index, style.size * 0.65)
        if header:
            header(index, head)
        else:
            paint.text(lane.name, head, style.strong)
        picture = picture_of(lane.run, show)
        if picture.current is not None and (last := min(tick, len(lane.work_events))):
            picture.current = int(lane.nodes(slice(last - 1, last))[0])
        expanded, size = (
            lane.run.state.expanded + lane.unrecorded(tick),
            lane.sizes[min(tick, len(lane.sizes) - 1)] if lane.sizes else 0,
        )
        counts = f"Expanded {expanded:,} · open {size:,}"
        if lane.run.scanned and (scanned := min(tick, lane.work) - expanded):
            counts += f" · {counted(scanned, 'scan')}"
        if prepared := lane.run.preparation.work:
            counts += f" · {prepared:,} to prepare"
        ending = standing(lane, race, tick)
        good = lane.run.found and not excess(lane.run, race.shortest)
        place, foot = foot.cut_right(paint.width(ending, small.strong), 6)
        paint.text(ending, place, small.strong, theme.good if good else theme.warning)
        paint.caption("", counts, foot, small)
        if live:
            own = stage.draw(ui, rest, board, picture, f"board{index + 1}")
        else:
            (own := board.pane()).paint(paint, rest, picture)
        drawn.append((own, picture))
    return drawn


def _key(paint: Painter, x: float, y: float, index: int, radius: float) -> None:
    """Draw a lane's number on its colour, which ties its pane to its line in the chart."""
    paint.dot(x, y, radius, paint.theme.series[index])
    place = Box(x - radius, y - radius, 2 * radius, 2 * radius)
    paint.text(str(index + 1), place, Type(radius * 1.3, True), paint.theme.card, "centre")


def chart(paint: Painter, box: Box, race: Race, tick: int) -> None:
    theme = paint.theme
    paint.card(box)
    head, plot = box.inset(14, 6).cut_top(18, 6)
    most, ticks = max(1, *(lane.most_open for lane in race.lanes)), max(race.ticks, 1)
    squeezed = any(0 < lane.work * LOPSIDED < ticks for lane in race.lanes)
    along, back = (np.log1p, np.expm1) if squeezed else (np.positive, np.positive)
    axes = f"0 to {most:,}, over {counted(ticks, 'tick')}" + (" (log scale)" if squeezed else "")
    room = head.w - paint.text(axes, head, TINY, theme.muted, "right") - 6
    for title in ("Size of the open set", "Open set", "Open"):
        if paint.width(title, SMALL.strong) <= room:
            paint.text(title, head, SMALL.strong, theme.muted)
            break
    plot = plot.inset(4, 4)
    paint.rule(plot.x, plot.bottom, plot.w)
    ends: dict[int, Point] = {}
    for index, lane in enumerate(race.lanes):
        if (last := min(tick, len(lane.sizes) - 1)) < 0:
            continue
        evenly = np.linspace(0, along(last), 2 + int(SAMPLES * along(last) / along(ticks)))
        times = np.unique(back(evenly).round().astype(int))
        shares = zip(times.tolist(), (along(times) / along(ticks)).tolist(), strict=True)
        points = [
            (plot.x + plot.w * share, plot.bottom - plot.h * lane.sizes[t] / most)
            for t, share in shares
        ]
        paint.curve(points, theme.series[index])
        x, y = points[-1]
        while any(dist((x, y), other) < KEY for other in ends.values()):  # Lanes may run as one.
            x += KEY if points[-1][0] < plot.cx else -KEY
        ends[index] = x, y
    for index, end in ends.items():
        _key(paint, *end, index, KEY / 2)
