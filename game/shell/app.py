"""The one loop: take input, advance time in fixed steps, work for a while, draw."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pygame

from core.errors import EditError, LabError
from game.documents.preferences import Preferences
from game.documents.storage import Folders
from game.shell import log
from game.shell.bindings import command_for
from game.shell.effects import Effects
from game.shell.notices import Notices
from game.shell.redraw import Need, Redraw
from game.shell.scene import Screen
from game.shell.scheduler import BUSY_TURN, TICK, Scheduler
from game.theme import THEMES, scale_for
from game.widgets import keypad, lettering
from game.widgets.box import Point
from game.widgets.controls import focus_and_tip
from game.widgets.painter import Painter
from game.widgets.shapes import fill
from game.widgets.ui import Ui

MOST_LAG = 0.25
"""After a stall, no more than this many seconds are caught up."""
REST_SECONDS = 0.5
"""The loop pauses after an unexpected error, so that one which repeats cannot spin."""
IDLE_AFTER, IDLE_TICKS = 1.0, 4
"""After this many seconds with nothing drawn, the loop wakes on input or every few ticks."""
MOUSE_ACTIONS = (pygame.MOUSEWHEEL, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
"""On a board, these events change only parts of the window."""
AIMED_AT_CONTROLS = (*MOUSE_ACTIONS, pygame.MOUSEMOTION, pygame.KEYDOWN, pygame.TEXTINPUT)


def _wait_for_input(pacer: pygame.time.Clock) -> None:
    for _ in range(IDLE_TICKS):
        pacer.tick(1 / TICK)
        if pygame.event.peek():
            return


class App:
    screen: Screen

    def __init__(
        self,
        window: pygame.Window,
        folders: Folders,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        # Having once freed a block this large, glibc keeps smaller ones for reuse instead of
        # asking the system for fresh pages in every frame.
        np.empty(30_000_000, np.uint8)
        self.window = window
        self.folders = folders
        self.clock = clock
        self.preferences = Preferences.load(folders.data / "preferences.json")
        self.ui = Ui()
        self.effects = Effects()
        self.notices = Notices()
        self.redraw = Redraw()
        self.jobs = Scheduler(clock, self.redraw)
        self.running = True
        self.fullscreen = False
        self._last_frame_at = self._rest_until = clock()
        self._lag = 0.0
        self._held_key: int | None = None
        self._ringed: str | None = None

    def run(self) -> None:
        pacer = pygame.time.Clock()
        pygame.key.set_repeat(350, 40)
        try:
            while self.running:
                busy = self.frame()
                if not busy and self.clock() - self.redraw.drawn_at > IDLE_AFTER:
                    _wait_for_input(pacer)
                else:
                    pacer.tick(1 / (BUSY_TURN if busy else TICK))
        finally:
            self.effects.speaker.close()
            self.screen.close()

    def frame(self) -> bool:
        """Run one turn of the loop. Return whether work is left over."""
        for event in pygame.event.get():
            self._guarded(self.screen.autosave)
            self._guarded(self._handle, event)
        now = self.clock()
        self._lag, self._last_frame_at = min(self._lag + now - self._last_frame_at, MOST_LAG), now
        while self._lag >= TICK - 1e-9:
            self._lag -= TICK
            self._guarded(self._tick)
        if now < self._rest_until:
            return False
        self.redraw.ask(Need.WHOLE, when=self.ui.unsettled or self.notices.changed)
        if self.jobs.has_new_work:  # Its thread would hold up the drawing.
            self._show()
        busy = self._guarded(self.jobs.work, self.screen)
        self._show()
        # After drawing, which would otherwise share the interpreter with the writing thread.
        self._guarded(self.screen.autosave)
        return bool(busy)

    def _show(self) -> None:
        if self.redraw.need >= Need.PARTS:
            began, whole = self.clock(), self.redraw.need == Need.WHOLE
            self._guarded(self._draw)
            self.window.flip()
            self.redraw.took(whole, began, self.clock())

    def _guarded(self, step: Callable[..., object], *arguments: object) -> object:
        try:
            return step(*arguments)
        except EditError as error:
            self.notices.refuse(str(error))
        except LabError as error:
            self.notices.tell(str(error), problem=True)
        except Exception as error:
            log.write(self.folders.data, f"Unexpected error in {step.__name__}", error)
            self._rest_until = self.clock() + REST_SECONDS
            self.ui.layers.clear()
            self.jobs.tasks.clear()
            try:
                self.screen.recover()
            except Exception as again:
                log.write(self.folders.data, "Unexpected error while recovering", again)
        self.redraw.ask(Need.WHOLE)
        return None

    def _tick(self) -> None:
        self.effects.tick(TICK)
        self.redraw.ask(Need.WHOLE, when=self.ui.tick(TICK) | self.notices.tick(TICK))
        self.ui.calm = not self.effects.moving
        moved = [motion(TICK) for motion in self.ui.motions]
        self.redraw.ask(Need.PARTS, when=self.screen.tick(TICK) or any(moved))

    def _draw(self) -> None:
        surface, ui, theme = self.window.get_surface(), self.ui, THEMES[self.preferences.theme]
        ringed = (ui.focus and not ui.is_a_board(ui.focus)) or ui.focus != self._ringed
        covered = bool(ui.layers or ringed or ui.tipped or self.notices.text or self.jobs.tasks)
        over = self.redraw.begin(covered) and self.screen.in_parts and surface is ui.paint.surface
        surface.set_clip(None)
        if not (over or self.screen.is_opaque):
            fill(surface, theme.page, surface.get_rect())
        scale = scale_for(surface.size, self.preferences.text_size, self.screen.least_room)
        ui.begin(Painter(surface, scale, theme, over, scale / scale_for(surface.size)))
        self.screen.follow()
        self.screen.draw(ui)
        self.notices.draw(ui, self.jobs)
        ui.end(keypad.draw)
        focus_and_tip(ui)
        self._ringed = ui.focus
        lettering.pictures.trim(surface.width * surface.height // 3)

    def _point(self, position: tuple[int, int]) -> Point:
        """Convert a pointer position to points. On a dense screen it is not given in pixels."""
        across = self.ui.paint.box.w / self.window.size[0]
        return (position[0] + 0.5) * across, (position[1] + 0.5) * across

    def _handle(self, event: pygame.Event) -> None:
        ui, redraw = self.ui, self.redraw
        if event.type == pygame.KEYUP:  # This changes nothing that is drawn.
            ui.shift, self._held_key = bool(event.mod & pygame.KMOD_SHIFT), None
            return
        if event.type == pygame.TEXTINPUT and not ui.may_be_typing:  # Its key has been handled.
            return
        if redraw.controls_are_stale and event.type in AIMED_AT_CONTROLS:
            self._draw()
        redraw.ask(Need.PARTS)
        before = ui.hovered, ui.drag, ui.pressed
        if event.type == pygame.MOUSEMOTION:
            if not self.screen.intercept(event):
                ui.pointer_moved(self._point(event.pos), held=any(event.buttons))
            redraw.ask(Need.WHOLE, when=before != (ui.hovered, ui.drag, ui.pressed))
            return
        redraw.ask(Need.WHOLE, when=event.type not in (*MOUSE_ACTIONS, pygame.KEYDOWN))
        redraw.controls_are_stale = True
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            ui.touching = getattr(event, "touch", False)
        if self.screen.intercept(event):
            redraw.ask(Need.WHOLE)
            return
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN) and ui.hovered != "notice":
            self.notices.move_on()
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            ui.button_down(self._point(event.pos), event.button)
            redraw.ask(Need.WHOLE, when=not (ui.drag or ui.is_a_board(ui.hovered)))
            redraw.ask(Need.WHOLE, when=before != (ui.hovered, None, None))
        elif event.type == pygame.MOUSEBUTTONUP:
            ui.button_up(self._point(event.pos), event.button)
            redraw.ask(Need.WHOLE, when=not (before[1] or ui.is_a_board(ui.hovered)))
            redraw.ask(Need.WHOLE, when=before[0] != ui.hovered or before[2] is not None)
        elif event.type == pygame.MOUSEWHEEL:
            # pygame drops a touchpad's events until they add up to a notch, which `y` then has.
            ui.wheel(event.y)
        elif event.type == pygame.KEYDOWN:
            redraw.ask(self._key(event))
        elif event.type == pygame.TEXTINPUT:
            ui.typed(event.text)
        elif event.type == pygame.WINDOWFOCUSLOST:
            ui.let_go()
        elif event.type == pygame.WINDOWLEAVE and not ui.drag:
            ui.pointer_moved(None)
        elif event.type == pygame.DROPFILE:
            ui.dismiss_all()
            self.screen.dropped(Path(event.file))
        elif event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.quit()

    def _key(self, event: pygame.Event) -> Need:
        """Handle a key, and return how much it may have changed."""
        focus = self.ui.focus
        self.ui.shift = bool(event.mod & pygame.KMOD_SHIFT)
        repeated, self._held_key = self._held_key == event.key, event.key
        if command_for(event) != "quit" and self.ui.key(event):
            return (
                Need.PARTS if self.ui.is_a_board(focus) and self.ui.focus == focus else Need.WHOLE
            )
        if event.key == pygame.K_ESCAPE:
            self.notices.clear()
            self.jobs.cancel()
        actions = self.screen.actions(self.ui)
        offered = {name: each for name, each in self.screen.commands.items() if name in actions}
        action = actions.get((name := command_for(event, offered)) or "")
        if name and action and (offered[name].repeats or not repeated):
            self.ui.let_go()
            action()
            return Need.PARTS if offered[name].in_parts else Need.WHOLE
        return Need.WHOLE

    def quit(self) -> None:
        if self.screen.may_quit():
            self.stop_running()

    def stop_running(self) -> None:
        self.running = False

    def toggle(self, preference: str) -> None:
        setattr(self.preferences, preference, not getattr(self.preferences, preference))
        self.save_preferences()

    def toggle_fullscreen(self) -> None:
        self.fullscreen = not self.fullscreen
        if self.fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def save_preferences(self) -> None:
        self.preferences.save(self.folders.data / "preferences.json")
