"""The board of a game on a grid. It draws a round, and passes the pointer and keys to it."""

from collections.abc import Callable
from math import dist

import pygame

from core.play.level import Level, check_size
from core.spaces.grid.model import Cell
from game.play import drawing
from game.play.chase import ChaseRound
from game.play.drawing import GridArea
from game.play.round import Round
from game.play.route import RouteRound
from game.play.slide_board import SlideBoard
from game.play.walls import WallRound
from game.shell.effects import Effects
from game.widgets.box import Box, Point
from game.widgets.keyboard import ARROWS
from game.widgets.ui import ENTER_KEYS, Control, Drag, Ui

ROUNDS: dict[str, Callable[[Level, Effects], Round]] = {
    "route": RouteRound,
    "longest": WallRound,
    "fool": WallRound,
    "chase": ChaseRound,
}
NAME = "field"
TIP = "The arrow keys move, and Enter acts on the cell"


def game_board_for(level: Level, effects: Effects) -> "CellBoard | SlideBoard":
    return SlideBoard(level, effects, NAME) if level.game == "slide" else CellBoard(level, effects)


class CellBoard:
    def __init__(self, level: Level, effects: Effects) -> None:
        check_size(level)
        self.round: Round = ROUNDS[level.game](level, effects)
        self.area: GridArea | None = None
        self.cursor: Cell = level.layout.start
        self.locked = False
        """A locked board can only be looked at."""
        self._pointed: Cell | None = None

    def _point(self, cell: Cell | None) -> None:
        if cell != self._pointed:
            self._pointed = cell
            self.round.point(cell)

    def _grab(self, point: Point, button: int) -> Drag | None:
        area, round_ = self.area, self.round
        if not area or button == pygame.BUTTON_MIDDLE:
            return None

        def move(to: Point) -> None:
            cell = area.cell_at(to)
            # A diagonal stroke clips the cells on either side, which are not meant.
            corner = dist(to, area.centre(cell)) > area.size * 0.48
            clipped = corner and round_.level.layout.settings.moves == 8
            if not (self.locked or clipped) and cell != self._pointed:
                self._pointed = cell
                round_.drag(cell)

        self._pointed = self.cursor = area.cell_at(point)
        round_.press(self.cursor)
        return Drag(move, round_.release)

    def _key(self, event: pygame.Event) -> bool:
        """Move the cursor, or press it. A route with no diagonals is drawn by the arrows alone."""
        round_, layout = self.round, self.round.level.layout
        if event.key in ARROWS:
            dx, dy = ARROWS[event.key]
            if isinstance(round_, RouteRound) and layout.settings.moves == 4:
                round_.drag((round_.path[-1][0] + dx, round_.path[-1][1] + dy))
                round_.release()
                self.cursor = round_.path[-1]
            elif (cell := (self.cursor[0] + dx, self.cursor[1] + dy)) in layout.grid:
                self.cursor = cell
        elif event.key in ENTER_KEYS:
            round_.press(self.cursor)
            round_.release()
        return event.key in (*ARROWS, *ENTER_KEYS)

    def draw(self, ui: Ui, box: Box) -> None:
        paint, grid = ui.paint, self.round.level.layout.grid
        self.area = area = GridArea(paint, box, grid)
        if ui.focus == NAME:
            self._point(self.cursor)
        elif not ui.drag and not self.locked:
            over = ui.pointer if ui.hovered == NAME and not ui.layers else None
            self._point(area.cell_at(over) if over else None)
        drawing.draw(paint, area, self.round)
        if ui.focus == NAME:
            paint.fill(area.square(self.cursor), None, 8, paint.theme.ink, 2.5)
        if not self.locked:
            ui.add(Control(NAME, area.box, TIP, grab=self._grab, key=self._key, quiet=True))
