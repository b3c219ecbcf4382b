"""The board of a game on an island. It draws a round, and passes the pointer and keys to it."""

from collections.abc import Callable
from math import dist

import pygame

from core.layout import Place
from core.play.level import Level, check_size
from game.play import drawing, park_board, scenery, slide_board
from game.play.areas import Area, GridArea, square
from game.play.chase import ChaseRound
from game.play.park_board import ParkBoard
from game.play.round import Round
from game.play.route import RouteRound
from game.play.scout import ScoutRound
from game.play.slide_board import SlideBoard
from game.play.walls import WallRound
from game.shell.effects import Effects
from game.widgets.box import Box, Point
from game.widgets.keyboard import ARROWS
from game.widgets.ui import ENTER_KEYS, Control, Drag, Ui

ROUNDS: dict[str, Callable[[Level, Effects], Round]] = {
    "route": RouteRound,
    "scout": ScoutRound,
    "longest": WallRound,
    "fool": WallRound,
    "chase": ChaseRound,
}
NAME = "field"
TIP = "The arrow keys move, and Enter acts on the place"


class IslandBoard:
    area: Area

    def __init__(self, level: Level, effects: Effects) -> None:
        check_size(level)
        self.round: Round = ROUNDS[level.game](level, effects)
        self.cursor: Place = level.any_layout.start
        self.locked = False
        """A locked board can only be looked at."""
        self._pointed: Place | None = None
        self._backdrop = scenery.Backdrop()

    def _point(self, place: Place | None) -> None:
        if place != self._pointed:
            self._pointed = place
            self.round.point(place)

    def _grab(self, point: Point, button: int) -> Drag | None:
        area, round_ = self.area, self.round
        if round_.phase != "moves":
            round_.skip()
            return None

        def move(to: Point) -> None:
            place = area.place_at(to)
            # A diagonal stroke clips the cells on either side, which are not meant.
            if isinstance(area, GridArea) and round_.level.layout.settings.moves == 8:
                place = place if dist(to, area.centre(place)) <= area.size * 0.48 else None
            if round_.phase == "moves" and not self.locked and place not in (None, self._pointed):
                self._pointed = place
                round_.drag(place)

        if button != pygame.BUTTON_MIDDLE and (place := area.place_at(point)) is not None:
            self._pointed = self.cursor = place
            round_.press(place)
        return Drag(move)

    @property
    def _has_arrived(self) -> bool:
        """This is true if a way has been drawn to the flag, and the cursor is still there."""
        is_drawn = isinstance(self.round, RouteRound) and self.round.is_complete
        return is_drawn and self.cursor == self.round.level.any_layout.goal

    def _key(self, event: pygame.Event) -> bool:
        """Move the cursor, or press it. A route with no diagonals is drawn by the arrows alone."""
        round_, area = self.round, self.area
        if round_.phase != "moves":
            return False
        draws = isinstance(area, GridArea) and round_.level.layout.settings.moves == 4
        if event.key in ARROWS and draws and isinstance(round_, RouteRound):
            round_.drag(area.beside(round_.path[-1], ARROWS[event.key]))
            self.cursor = round_.path[-1]
        elif event.key in ARROWS:
            self.cursor = area.beside(self.cursor, ARROWS[event.key])
        elif event.key in ENTER_KEYS and self._has_arrived:
            round_.go()
        elif event.key in ENTER_KEYS:
            round_.press(self.cursor)
        return event.key in (*ARROWS, *ENTER_KEYS)

    def draw(self, ui: Ui, window: Box, room: Box) -> None:
        """Fill a box with the sea, and put the island in a room within it."""
        paint, level = ui.paint, self.round.level
        scenery.sea(paint, window, room.inset(room.w * 0.07, 0))
        self.area = area = self._backdrop.draw(
            paint, room, level.any_layout, scenery.look_of(level)
        )
        if ui.focus == NAME:
            self._point(self.cursor)
        elif not ui.drag and not self.locked:
            over = ui.pointer if ui.hovered == NAME and not ui.layers else None
            self._point(area.place_at(over) if over else None)
        drawing.draw(paint, area, self.round)
        if ui.focus == NAME and self.round.phase == "moves":
            drawing.cursor(paint, square(area, self.cursor))
        if not self.locked:
            ui.add(Control(NAME, area.box, TIP, grab=self._grab, key=self._key, quiet=True))


GameBoard = IslandBoard | SlideBoard | ParkBoard
THUMBNAILS = {"slide": slide_board.thumbnail, "park": park_board.thumbnail}
"""The games that have boards of their own draw their own small pictures too."""


def game_board_for(level: Level, effects: Effects) -> GameBoard:
    if level.game == "slide":
        return SlideBoard(level, effects, NAME)
    return ParkBoard(level, effects, NAME) if level.game == "park" else IslandBoard(level, effects)
