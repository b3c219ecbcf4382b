"""What the loop asks of whatever is on screen."""

from pathlib import Path

import pygame

from game.shell.bindings import COMMANDS, Actions
from game.theme import TIGHTEST, Theme
from game.widgets.box import Box
from game.widgets.ui import Ui


class Scene:
    in_parts = False
    """A scene that draws only cards and `Ui.part`s can draw over its last frame."""

    def follow(self) -> None:
        """Catch up with any change to the layout. This runs before every use, so must be quick."""

    def work(self) -> bool:
        """Do one slice of searching. Return whether there was any to do."""
        return False

    def waiting(self) -> bool:
        """Return whether the search on show is unfinished, so that its end is drawn at once."""
        return False

    def tick(self, seconds: float) -> bool:
        """Advance by one fixed step of time. Return whether the picture has changed."""
        return False

    def actions(self, ui: Ui) -> Actions:
        return {}


class PageScene(Scene):
    """A scene under the top bar."""

    own_layout = False
    """A page with a layout of its own hides the commands for the user's layout."""

    @property
    def has_board(self) -> bool:
        return True

    @property
    def fills_window(self) -> bool:
        """This is true while the page hides the top bar."""
        return False

    def fit(self) -> None:
        """Bring all of a newly opened layout into view."""

    def snapshot(self, theme: Theme) -> pygame.Surface:
        """Return an image of the page for export. Only pages on the user's layout have one."""
        raise NotImplementedError

    def draw(self, ui: Ui, box: Box, actions: Actions) -> None:
        raise NotImplementedError

    def project(self, ui: Ui, box: Box, actions: Actions) -> None:
        """Draw only the board, the caption and the transport, for a projector."""
        raise NotImplementedError


class Screen(Scene):
    """A scene that has the whole window."""

    least_room = TIGHTEST
    commands = COMMANDS
    """Its actions are looked up here for their keys."""

    @property
    def is_opaque(self) -> bool:
        """This is true while it paints every pixel, so that the window need not be cleared."""
        return False

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def intercept(self, event: pygame.Event) -> bool:
        """See an event before the controls do. Return whether to keep it from them."""
        return False

    def dropped(self, path: Path) -> None:
        """Handle a file that was dropped on the window."""

    def autosave(self) -> None:
        """Keep unsaved work safe. This runs after every frame, and before any event or job."""

    def recover(self) -> None:
        """Get back to a sound state after an unexpected error, which has been logged."""

    def may_quit(self) -> bool:
        """If quitting would lose something, ask the user, and return False."""
        return True

    def close(self) -> None:
        """Clean up after the loop has ended."""
