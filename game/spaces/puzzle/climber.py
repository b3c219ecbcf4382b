"""The pointer and the keyboard at work on a tree."""

from collections.abc import Callable
from functools import partial

import pygame

from core.spaces.puzzle.frame import Tiles
from game.spaces.picture import Picture
from game.spaces.puzzle.tree import Leaf, Tree
from game.widgets.box import Point
from game.widgets.keyboard import ARROWS
from game.widgets.ui import Control, Ui

TIP = "The tree. Arrow keys go from board to board, and along the route"


class Climber:
    def __init__(self, name: str) -> None:
        self.name = name
        self.scroll = 0
        self.moment: object = None
        """What was on show when it was scrolled."""
        self.leaf: Leaf | None = None
        self._tree: Tree | None = None
        self._row, self._aside = 0, 0
        """The keyboard's place: a row, and how many boards from the route."""

    def pointed(self, ui: Ui) -> Leaf | None:
        tree, point = self._tree, ui.pointer
        if not (tree and tree.rows):
            return None
        if ui.focus == self.name:
            self._row = min(self._row, len(tree.rows) - 1)
            row = tree.rows[self._row]
            middle = next((index for index, leaf in enumerate(row) if leaf.on_route), 0)
            self._aside = min(max(self._aside, -middle), len(row) - 1 - middle)
            return row[middle + self._aside]
        if ui.hovered != self.name or not point:
            return None
        return next((leaf for leaf in tree.leaves if leaf.tray.box.inset(-4).holds(point)), None)

    def scroll_for(self, picture: Picture) -> int:
        """Return the scroll in rows, which goes back to 0 whenever the search moves."""
        if self.moment != (moment := (id(picture.layout), picture.state and picture.state.cursor)):
            self.moment, self.scroll = moment, 0
        return self.scroll

    def follow(self, ui: Ui, tree: Tree) -> Tiles | None:
        """Take up this frame's tree, and return the board that is pointed at in it."""
        self._tree, self.scroll = tree, tree.scroll
        self.leaf = self.pointed(ui)
        return self.leaf.board if self.leaf else None

    def add_control(self, ui: Ui, pick: Callable[[Tiles], object] | None) -> None:
        if self._tree and self._tree.rows:
            press = partial(pick, self.leaf.board) if pick and self.leaf else None
            box = self._tree.box
            ui.add(Control(self.name, box, TIP, press, None, self._key, self._wheel, quiet=True))

    def _wheel(self, point: Point, amount: float) -> None:
        self.scroll -= round(amount)

    def _key(self, event: pygame.Event) -> bool:
        if event.key in ARROWS and self._tree:
            across, down = ARROWS[event.key]
            self._aside = 0 if down else self._aside + across
            if 0 <= self._row + down < len(self._tree.rows):
                self._row += down
            else:
                self.scroll += down
        return event.key in ARROWS
