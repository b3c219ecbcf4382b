"""What the loop asks of whatever is on screen."""

from pathlib import Path

import pygame

from game.shell.bindings import Actions
from game.theme import TIGHTEST, Theme
from game.widgets.box import Box
from game.widgets.ui import Ui


class Scene:
    in_parts = False
    """Whether all that it draws is a card or a `Ui.part`, so that it can go over its last frame."""

    def follow(self) -> None:
        """Catch up with any change to the layout. Called before every use, so it is quick."""

    def work(self) -> bool:
        """Do one slice of searching. Returns whether there was any to do."""
        return False

    def waiting(self) -> bool:
        """Whether the search on show is unfinished. Its end is drawn without delay."""
        return False

    def tick(self, seconds: float) -> bool:
        """One fixed step of time. Returns whether the picture has changed."""
        return False

    def actions(self, ui: Ui) -> Actions:
        return {}


class PageScene(Scene):
    """A scene under the top bar."""

    own_layout = False
    """Whether it leaves the user's layout alone, so that the commands for that are hidden."""

    @property
    def has_board(self) -> bool:
        return True

    def fit(self) -> None:
        """Another layout has been opened: bring all of it into view."""

    def snapshot(self, theme: Theme) -> pygame.Surface:
        """What it shows now, for export. Asked only of a page on the user's layout."""
        raise NotImplementedError

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        raise NotImplementedError

    def project(self, ui: Ui, box: Box, actions: Actions) -> None:
        """Only the board, the caption and the transport."""
        raise NotImplementedError


class Screen(Scene):
    """A scene that has the whole window."""

    least_room = TIGHTEST

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def intercept(self, event: pygame.Event) -> bool:
        """Sees every event first. Returns whether to keep it from the controls."""
        return False

    def dropped(self, path: Path) -> None:
        """A file was dropped on the window."""

    def autosave(self) -> None:
        """Make unsaved work safe. Called after every frame, and before anything can replace it."""

    def recover(self) -> None:
        """Something unexpected was raised, and has been logged. Get back to a sound state."""

    def may_quit(self) -> bool:
        """If quitting would lose something, ask the user, and return False."""
        return True

    def close(self) -> None:
        """The loop has ended."""
