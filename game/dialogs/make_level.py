"""Choosing the game to play on the user's own layout."""

from collections.abc import Callable
from functools import partial

from core.errors import LabError
from core.layout import Layout
from core.play.level import GAMES, Level, foolable, level_on
from core.spaces.level_keys import wall_count
from core.spaces.table import DEFAULT_SPACE
from core.words import capitalised
from game.theme import CONTROL, LABEL
from game.widgets.controls import Look, button
from game.widgets.dialog import Dialog, labelled
from game.widgets.field import Field
from game.widgets.ui import Ui

ABOUT = (
    "The level is the layout that is in Explore. Its par is worked out for you, "
    "and saving the layout saves the level."
)

PLAYED_ON = dict.fromkeys(f"{game.space}s" for game in GAMES.values())


class MakeLevel(Dialog):
    def __init__(self, ui: Ui, layout: Layout, make: Callable[[Level], object]) -> None:
        super().__init__(ui)
        self.layout, self.make = layout, make
        suited = {key: game for key, game in GAMES.items() if game.space == layout.space}
        usual = {key: game for key, game in GAMES.items() if game.space == DEFAULT_SPACE.key}
        self.games = suited or usual
        if not suited:
            self.fault = f"Levels are made of {' and '.join(PLAYED_ON)}. Open one in Explore first."
        self.game = "longest" if "longest" in self.games else next(iter(self.games))
        self.walls, self.first_focus = Field("5", keypad=" "), f"game.{self.game}"

    def _level(self) -> Level:
        layout = self.layout
        walls = wall_count("The number of walls", self.walls.text) if self._has_walls else 0
        if self._has_walls and not walls:
            raise LabError("The player needs at least one wall.")
        return level_on(foolable(layout) if self.game == "fool" else layout, self.game, walls)

    @property
    def _has_walls(self) -> bool:
        return GAMES[self.game].has_walls

    def _make(self) -> None:
        try:
            self.make(self._level())
        except LabError as error:
            raise LabError(f"{capitalised(str(error)).rstrip('.')}.") from error

    def draw(self, ui: Ui) -> None:
        paint, make = ui.paint, partial(self.attempt, self._make)
        rest = self.frame(ui, paint.box.centred(580, 290), "Make a level")
        row, rest = rest.cut_top(CONTROL + 4, 6)
        places = row.columns(len(self.games), 6)
        for (key, game), place in zip(self.games.items(), places, strict=True):
            look: Look = "on" if key == self.game else "plain"
            choose = partial(setattr, self, "game", key)
            button(ui, f"game.{key}", place, game.title, "", choose, look)
        row, rest = rest.cut_top(CONTROL, 6)
        paint.text(GAMES[self.game].aim, row, LABEL)
        if self._has_walls:
            place, rest = labelled(ui, rest, "Walls")
            tip = "How many the player may place"
            self.walls.draw(ui, "walls", place.cut_left(90)[0], tip, make)
        row, rest = rest.cut_bottom(CONTROL, 6)
        self.show_fault(ui, rest, ABOUT)
        self.buttons(ui, row, ("Make", "Make the level, and play it", make))
