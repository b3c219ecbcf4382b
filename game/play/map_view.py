"""The journey's map: five islands in the sea, each with its lesson and its levels."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import pairwise
from math import dist

import pygame

from core.play import levels
from core.play.journey import ISLANDS, STOPS, Island, Stop
from core.play.level import GAMES
from game.play import art, plates, scenery
from game.play.theme import BUTTON, FINE, LOOKS, PATCHES, SHALLOWS, SOIL, world_of
from game.theme import WHITE, Theme
from game.widgets.box import Box, Point
from game.widgets.easing import along
from game.widgets.ui import Ui

WIDTH, HEIGHT = 1366, 716
"""The map is designed at this size, and so are the figures below."""
ISLAND = 424, 265
MIDDLES = {
    "meadow": (214, 456),
    "marsh": (412, 168),
    "hills": (684, 456),
    "town": (944, 160),
    "depot": (1152, 452),
}
SIGHTS = {
    "meadow": [
        ("tree", -128, -36, 74),
        ("tree", -78, -62, 86),
        ("flood", 6, -58, 90),
        ("rock", 104, -56, 54),
    ],
    "marsh": [
        ("pine", -134, -40, 74),
        ("dash", 4, -72, 92),
        ("pine", 132, -46, 80),
        ("reeds", -96, -26, 110),
    ],
    "hills": [("mountain", -78, -68, 108), ("mountain", 78, -78, 94), ("star", 0, -52, 92)],
    "town": [
        ("house", -112, -46, 80),
        ("blue-house", -46, -68, 84),
        ("tree", 34, -68, 74),
        ("house", 108, -52, 80),
    ],
    "depot": [
        ("crate", -84, -60, 58),
        ("star", -6, -62, 90),
        ("barrel", 66, -70, 58),
        ("crate", 112, -48, 60),
    ],
}
"""Each sight is a sprite, its place from the middle of its island, and its size."""
STOP_SIZE = 46


class Chart:
    """Where things are on a map that fills a box."""

    def __init__(self, box: Box) -> None:
        self.box, self.scale = box, min(box.w / WIDTH, box.h / HEIGHT)

    def at(self, island: Island, x: float, y: float) -> Point:
        across, down = MIDDLES[island.key]
        left, top = (
            self.box.x + self.box.w * across / WIDTH,
            self.box.y + self.box.h * down / HEIGHT,
        )
        return left + x * self.scale, top + y * self.scale

    def stop(self, stop: Stop) -> Point:
        """The stops hang in a curve along the front of their island."""
        side = 2 * stop.number / (count := len(stop.island.levels)) - 1
        return self.at(stop.island, max(146, 24 * count) * side, 48 - 50 * side**2)


@lru_cache(maxsize=1)
def _islands(box: Box, scale: float, theme: Theme) -> pygame.Surface:
    paint = scenery.canvas(box, scale, theme)
    chart, world, usual = Chart(paint.box), world_of(theme), LOOKS["meadow"]
    scenery.waves(paint, paint.box)
    for island in ISLANDS:
        look = LOOKS[island.key]
        colours = {usual.chequer: look.chequer, usual.rim: look.rim}
        if world.outline:
            colours = dict.fromkeys((usual.chequer, SHALLOWS, *SOIL), WHITE)
            colours[usual.rim] = world.outline
        width, height = (paint.pixels(each * chart.scale) for each in ISLAND)
        paint.centre(art.picture("island", (width, height), colours), *chart.at(island, 0, 0))
        for kind, x, y, wide in (("water", -66, -52, 70), ("mud", 62, -44, 104)) * (
            island.key == "marsh"
        ):
            pool = Box(*chart.at(island, x, y), 0, 0).centred(wide * chart.scale, 32 * chart.scale)
            paint.fill(pool, PATCHES[kind].fill, pool.h / 2, PATCHES[kind].rim, 3)
        for name, x, y, size in SIGHTS[island.key]:
            art.stand(paint, name, chart.at(island, x, y), size * chart.scale)
    scenery.light(paint)
    for ends in pairwise(map(chart.stop, STOPS)):
        count = max(round(dist(*ends) / (15 * chart.scale)), 1)
        for n in range(count):
            paint.dot(*along(ends, n / count), 3 * chart.scale, world.trail)
    return paint.surface


def _tip(stop: Stop) -> str:
    if not stop.number:
        return f"A short lesson: {stop.island.idea}"
    level = levels.shipped()[stop.name]
    return f"{level.title} · {GAMES[level.game].title}"


def draw(
    ui: Ui, box: Box, stars: Callable[[Stop], int], due: Stop | None, go: Callable[[Stop], object]
) -> None:
    """Draw the map. The fox stands on the stop that is `due`."""
    paint, world, chart = ui.paint, world_of(ui.paint.theme), Chart(box)
    paint.surface.blit(_islands(box, paint.scale, paint.theme), paint.rect(box))
    size = max(STOP_SIZE * chart.scale, 31)
    for island in ISLANDS:
        width = max(paint.width(island.idea, FINE), paint.width(island.title, BUTTON)) + 36
        x, y = chart.at(island, 0, 108)
        plates.plate(paint, label := Box(x - width / 2, y, width, 50), radius=14)
        if all(stars(stop) for stop in STOPS if stop.island == island and stop.number):
            art.stand(paint, "flag", (label.right, label.y + 4), 56)
        upper, lower = label.inset(0, 4).rows(2)
        plates.centred_text(paint, island.title, upper, BUTTON)
        plates.centred_text(paint, island.idea, lower, FINE, world.muted)
    for stop in STOPS:
        disc, won = Box(*chart.stop(stop), 0, 0).inset(-size / 2), stars(stop)
        kind: plates.Kind = "main" if stop == due else "done" if won else "plain"
        name, number = f"stop.{stop.name}", str(stop.number or "")
        ink = plates.button(ui, name, disc, number, _tip(stop), partial(go, stop), kind, size / 2)
        if not stop.number:
            paint.centre(art.sign("book", paint.pixels(size * 0.66), ink), disc.cx, disc.cy)
        if won and stop.number:
            plates.stars(paint, disc._replace(y=disc.y + size * 0.62), won, size * 0.37)
        elif won:
            paint.centre(
                art.star(paint.pixels(size * 0.42), world, True), disc.cx, disc.cy + size * 0.62
            )
    if due:
        x, y = chart.stop(due)
        art.stand(paint, "fox", (x, y - size * 0.92), size * 1.5)
