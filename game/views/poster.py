"""A search or a race with its caption, on a surface of its own, for a PNG or a frame of a GIF."""

import pygame

from core.methods.guides.guide import Caption
from game.activities.live_race import LiveRace
from game.spaces.board import Board, Pane
from game.spaces.picture import Layers, Picture
from game.theme import GAP, MARGIN, Theme
from game.views import legend, panes
from game.widgets.box import Box
from game.widgets.painter import Painter
from game.widgets.ui import Ui

LEGEND, CAPTION, CHART = 32, 44, 110


def draw(
    pane: Pane,
    picture: Picture,
    caption: Caption,
    theme: Theme,
    room: tuple[float, float],
    scale: float = 1,
) -> pygame.Surface:
    """Return a search with its legend and caption. `room` is the board's size, in points."""
    width, height = room[0] + 2 * MARGIN, room[1] + MARGIN + LEGEND + CAPTION + 6
    surface = pygame.Surface((round(width * scale), round(height * scale)), depth=32)
    surface.fill(theme.card)
    paint = Painter(surface, scale, theme)
    box = Box(MARGIN, MARGIN, *room)
    pane.paint(paint, box, picture)
    strip = Box(box.x, box.bottom, box.w, LEGEND)
    legend.draw(paint, strip, pane, picture)
    paint.caption(*caption[:2], Box(box.x, strip.bottom, box.w, CAPTION))
    return surface


def of_race(
    racing: LiveRace, board: Board, show: Layers, theme: Theme, size: tuple[float, float]
) -> pygame.Surface:
    """Return a race at two pixels to a point. `size` is the room for the panes, in points."""
    width, height = size[0] + 2 * MARGIN, size[1] + 2 * MARGIN + GAP + CHART
    surface = pygame.Surface((round(2 * width), round(2 * height)), depth=32)
    surface.fill(theme.page)
    ui = Ui()
    ui.begin(paint := Painter(surface, 2, theme))
    foot, rest = paint.box.inset(MARGIN).cut_bottom(CHART, GAP)
    chart, words = foot.cut_right(foot.w / 3, GAP)
    panes.draw(ui, rest, racing, board, show, live=False)
    panes.chart(paint, chart, racing.race, racing.playback.position)
    paint.card(words)
    paint.caption(*racing.caption[:2], words.inset(16, 8))
    return surface
