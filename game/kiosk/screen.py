"""The kiosk's screen, which switches between the show and a visitor. It offers no files."""

import ctypes
import gc
import sys
from collections.abc import Sequence
from functools import partial

import pygame

from core.layout import Layout
from core.play import levels
from core.play.level import Level
from core.replay import _blocks
from core.teaching.lesson import Lesson
from game.kiosk.challenge import Challenge
from game.kiosk.config import PLAYLIST
from game.kiosk.exhibits import Exhibit
from game.kiosk.menu import KioskMenu
from game.kiosk.scores import DayScores
from game.kiosk.show import Show
from game.kiosk.visit import Visit
from game.play.boards import NAME as FIELD
from game.shell.app import App
from game.shell.bindings import Actions
from game.shell.scene import Screen
from game.spaces.table import COMMANDS
from game.theme import SMALLEST
from game.widgets.keyboard import ARROWS, chord
from game.widgets.ui import Ui

QUIT = "Ctrl+Shift+Q"
TOUCHES = (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN)
SIGNS_OF_LIFE = (*TOUCHES, pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)
IGNORED = (pygame.QUIT, pygame.WINDOWCLOSE, pygame.DROPFILE)


def _release_memory() -> None:
    """Give freed memory back to the system. glibc would keep the most ever needed."""
    gc.collect()
    _blocks.release()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class Kiosk(Screen):
    commands = COMMANDS
    least_room = SMALLEST

    def __init__(
        self, app: App, playlist: Sequence[Exhibit], idle: float, first: Exhibit | None = None
    ) -> None:
        """`first` is what a touch opens. Without it, a touch starts a game."""
        self.app, self.idle, self.first = app, idle, first
        self.playlist = playlist
        self.scores = DayScores(app.folders.data / "kiosk-scores.json")
        own = [each.subject for each in playlist if isinstance(each.subject, Level)]
        self.games = own or [levels.shipped()[name] for name in PLAYLIST]
        self._offered = [first, *playlist] if first else list(playlist)
        self._resume, self._idle_seconds, self._release_is_due = 0, 0.0, False
        self.scene: Show | Visit | Challenge | KioskMenu
        self._to_show(0)

    def intercept(self, event: pygame.Event) -> bool:
        if event.type == pygame.KEYDOWN and chord(event) == QUIT:
            self.app.quit()
            return True
        if event.type == pygame.WINDOWMINIMIZED:
            self.app.window.restore()
        if event.type in SIGNS_OF_LIFE:
            self._idle_seconds = 0
        if not isinstance(self.scene, Show):
            arrow = event.type == pygame.KEYDOWN and event.key in ARROWS
            if arrow and isinstance(self.scene, Challenge):
                self.app.ui.focus = FIELD
            return event.type in IGNORED
        if event.type in TOUCHES:  # The touch that takes over does nothing else.
            self._resume = self.scene.index
            self._open(self.first.subject if self.first else self.scene.level or self.games[0])
        return True

    def _open(self, subject: Level | Layout | Lesson | None) -> None:
        self.app.ui.focus = None
        if isinstance(subject, Lesson):
            shown = (n for n, (each, _) in enumerate(self._pages) if each.subject is subject)
            self._to_show(next(shown, 0))
        elif isinstance(subject, Level):
            keys = [game.key for game in self.games]
            after = keys.index(subject.key) + 1 if subject.key in keys else 0
            onward = partial(self._open, self.games[after % len(keys)])
            self.scene = Challenge(subject, self.app.effects, self.scores, onward, self._to_menu)
        else:
            self.scene = Visit(self.app.effects, self._to_menu, subject)

    def _to_menu(self) -> None:
        offered = self._offered
        self.scene = KioskMenu(
            offered, lambda n: self._open(offered[n].subject), partial(self._open, None)
        )

    def _to_show(self, first: int) -> None:
        self.app.ui.let_go()
        self.app.notices.clear()
        self.scene = Show(self.playlist, self.app.effects, self.scores, first)
        self._pages = self.scene.pages

    def follow(self) -> None:
        """Keep the show silent, so that it can run all day, and update the scene."""
        effects, preferences = self.app.effects, self.app.preferences
        effects.audible = preferences.sound_in_play and isinstance(self.scene, Challenge)
        effects.moving = not preferences.reduce_motion
        self.scene.follow()

    def work(self) -> bool:
        return self.scene.work()

    def tick(self, seconds: float) -> bool:
        self._idle_seconds += seconds
        if not isinstance(self.scene, Show) and self._idle_seconds >= self.idle:
            self._to_show(self._resume)
            self._release_is_due = True
            return True
        scene = self.scene
        page = scene.index if isinstance(scene, Show) else 0
        changed = scene.tick(seconds)
        self._release_is_due |= isinstance(scene, Show) and scene.index < page  # It has gone round.
        return changed

    def actions(self, ui: Ui) -> Actions:
        preferences = self.app.preferences
        mute = partial(setattr, preferences, "sound_in_play", not preferences.sound_in_play)
        return {"mute": mute, **self.scene.actions(ui)}

    def recover(self) -> None:
        """Restart the show past the page that was on, in case that page is at fault."""
        self.app.ui.drag = None
        self._to_show(self.scene.index + 1 if isinstance(self.scene, Show) else 0)

    def draw(self, ui: Ui) -> None:
        if (
            self._release_is_due
        ):  # Until now, the last frame's controls have held on to the old scene.
            self._release_is_due = False
            _release_memory()
        self.scene.draw(ui)
