"""A sliding puzzle as a game: the tiles, the goal beside them, and the robot who highlights on."""

import pygame

from core.play.level import Level
from game.play.slide import SlideRound
from game.shell.effects import Effects
from game.spaces.puzzle import tiles
from game.spaces.puzzle.tiles import Highlights, Sliding, Tray
from game.theme import BODY, mix
from game.widgets import robot
from game.widgets.box import Box, Point
from game.widgets.keyboard import ARROWS
from game.widgets.ui import Control, Ui

TIP = "The arrow keys slide a tile into the gap"


class SlideBoard:
    def __init__(self, level: Level, effects: Effects, name: str) -> None:
        self.round, self.name = SlideRound(level, effects), name
        self.area: Tray | None = None
        self.locked = False
        self._shown = Sliding()

    def _use(self, cell: int | None) -> None:
        if cell is not None:
            y, x = divmod(cell, self.round.puzzle.frame.width)
            self.round.press((x, y))
            self.round.release()

    def _grab(self, point: Point, button: int) -> None:
        if self.area and button == pygame.BUTTON_LEFT:
            self._use(self.area.cell_at(point))

    def _key(self, event: pygame.Event) -> bool:
        if event.key in ARROWS:
            self._use(self.round.puzzle.frame.pushed(self.round.board, *ARROWS[event.key]))
        return event.key in ARROWS

    def draw(self, ui: Ui, box: Box) -> None:
        paint, round_, puzzle = ui.paint, self.round, self.round.puzzle
        side, room = box.cut_right(box.w * 0.24, 16)
        self.area = Tray.inside(room, puzzle.frame, 140)
        self._shown.show(round_.board, not ui.calm)
        ui.motions.add(self._shown.tick)
        homes = (tile for tile, due in zip(round_.board, puzzle.goal, strict=True) if tile == due)
        green = mix(paint.theme.card, paint.theme.path, 0.2)
        at_home = Highlights(fills=dict.fromkeys(homes, green))
        tiles.draw_large(paint, self.area, self._shown, at_home)
        upper, lower = side.centred(side.w - 16, min(side.h, 340)).rows(2, 16)
        label, place = upper.cut_top(24, 2)
        paint.text("Goal", label, BODY.strong, paint.theme.muted, "centre")
        goal = Tray.inside(place, puzzle.frame, 44)
        all_green = Highlights(fills=dict.fromkeys(puzzle.goal, green))
        tiles.draw_large(paint, goal, Sliding(puzzle.goal), all_green)
        robot.draw(paint, (lower.cx, lower.cy), min(lower.w, lower.h, 110), round_.pose)
        if not self.locked:
            ui.add(Control(self.name, self.area.box, TIP, None, self._grab, self._key, quiet=True))
