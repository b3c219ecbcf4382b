"""A sliding puzzle as a game: the tiles, the goal beside them, and the two who look on."""

from functools import lru_cache

import pygame

from core.play.level import Level
from game.play import art, drawing, scenery
from game.play.areas import DEPTH, SHORE
from game.play.slide import SlideRound
from game.play.theme import NIGHT, Look
from game.shell.effects import Effects
from game.spaces.puzzle import tiles
from game.spaces.puzzle.tiles import Highlights, Sliding, Tray
from game.theme import Theme, mix
from game.widgets.box import Box, Point
from game.widgets.keyboard import ARROWS
from game.widgets.painter import Painter
from game.widgets.ui import Control, Ui

TIP = "The arrow keys slide a tile into the gap"
UNIT = 70
"""The island is as thick as one whose cells are this many points wide."""


@lru_cache(maxsize=1)
def _island(whole: Box, look: Look, scale: float, theme: Theme) -> pygame.Surface:
    paint = scenery.canvas(whole, scale, theme)
    ground = paint.box.cut_bottom(UNIT * DEPTH)[1].inset(UNIT * SHORE)
    scenery.slab(paint, ground, UNIT, look)
    scenery.light(paint)
    return paint.surface


class SlideBoard:
    def __init__(self, level: Level, effects: Effects, name: str) -> None:
        self.round, self.name = SlideRound(level, effects), name
        self.area: Tray | None = None
        self.locked = False
        self._shown = Sliding()

    def _use(self, cell: int | None) -> None:
        if self.round.phase != "moves":
            self.round.skip()
        elif cell is not None:
            self.round.press(divmod(cell, self.round.puzzle.frame.width)[::-1])

    def _grab(self, point: Point, button: int) -> None:
        if self.area and button == pygame.BUTTON_LEFT:
            self._use(self.area.cell_at(point))

    def _key(self, event: pygame.Event) -> bool:
        if event.key in ARROWS:
            self._use(self.round.puzzle.frame.pushed(self.round.board, *ARROWS[event.key]))
        return event.key in ARROWS

    def draw(self, ui: Ui, window: Box, room: Box) -> None:
        """Fill a box with the sea, and put the puzzle on an island in a room within it."""
        paint, round_, puzzle = ui.paint, self.round, self.round.puzzle
        ground = room.centred(min(room.w - 2 * UNIT, room.h * 1.7), room.h - 1.2 * UNIT)
        scenery.sea(paint, window, ground)
        whole = scenery.shore(ground, UNIT)
        look = scenery.look_of(round_.level)
        paint.surface.blit(_island(whole, look, paint.scale, paint.theme), paint.rect(whole))
        side, rest = ground.inset(10).cut_right(ground.w * 0.3, 16)
        self.area = Tray.inside(rest, puzzle.frame, 140)
        self._shown.show(round_.board, not ui.calm)
        ui.motions.add(self._shown.tick)
        homes = (tile for tile, due in zip(round_.board, puzzle.goal, strict=True) if tile == due)
        green = mix(paint.theme.card, paint.theme.path, 0.2)
        tiles.draw_large(paint, self.area, self._shown, Highlights(dict.fromkeys(homes, green)))
        lower, upper = side.cut_bottom(side.h * 0.34, 8)
        goal = Tray.inside(upper.cut_top(34)[1], puzzle.frame, 48)
        drawing.pill(paint, (goal.box.cx, goal.box.y - 20), 28, "Goal", NIGHT)
        all_green = Highlights(dict.fromkeys(puzzle.goal, green))
        tiles.draw_large(paint, goal, Sliding(puzzle.goal), all_green)
        cast = ("fox", round_.fox), (round_.character.name.lower(), round_.rival)
        for (name, actor), place in zip(cast, lower.columns(2), strict=True):
            size = min(place.w, place.h, 120)
            art.stand(paint, name, (place.cx, place.cy), size, actor.mood if actor else "calm")
        if not self.locked:
            ui.add(Control(self.name, self.area.box, TIP, None, self._grab, self._key, quiet=True))


def thumbnail(paint: Painter, box: Box, level: Level) -> None:
    puzzle = level.puzzle
    tiles.draw_large(paint, Tray.inside(box, puzzle.frame), Sliding(puzzle.start), Highlights())
