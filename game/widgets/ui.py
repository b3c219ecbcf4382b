"""Routing of the pointer and the keyboard to the controls that the last frame drew."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from typing import Protocol

import pygame

from game.widgets.box import Box, Point
from game.widgets.keyboard import ARROWS, COMMAND_KEY, chord
from game.widgets.painter import Painter

TIP_DELAY = 0.5
READING, LINGER = 1, 3
"""In seconds: a finger that stays this long presses nothing, and what it showed stays this long."""
SCROLL_THRESHOLD = 10
"""A press that moves this many points up or down a list scrolls the list instead."""
KEYPAD = "keypad"
"""Controls whose names begin with this leave the focus where it is."""
DEFAULT_BUTTON = "dialog.ok"
"""Enter presses the control of this name while nothing has the focus."""
ENTER_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER)


@dataclass(frozen=True)
class Drag:
    move: Callable[[Point], object]
    end: Callable[[], object] = lambda: None


@dataclass(slots=True)
class Control:
    """A part of the window that reacts. With a tip, it is also a stop for the Tab key."""

    name: str
    box: Box
    tip: str = ""
    press: Callable[[], object] | None = None
    """A click or Enter calls this."""
    grab: Callable[[Point, int], Drag | None] | None = None
    """A mouse button going down calls this, which may begin a drag."""
    key: Callable[[pygame.Event], bool] | None = None
    """This gets each key while the control has the focus, and returns whether it used it."""
    wheel: Callable[[Point, float], object] | None = None
    typed: Callable[[str], object] | None = None
    escape: Callable[[], object] | None = None
    """Escape calls this just before it takes the focus away."""
    quiet: bool = False
    """If true, hovering shows no tip, since it would be in the way. Focusing still does."""
    only: str = ""
    """If set, only these characters can be typed, and letters are left to commands."""
    labelled: bool = False
    """A control with a visible label is a stop for Tab even if it has no tip."""
    keypad: str = ""
    """If set, a touch shows the keypad, with this sign beside the digits. A space adds none."""
    scrolls: bool = False
    """If true, the control takes over a drag that began on a button inside it."""
    keeps_focus: bool = False
    """If true, only a click on another field takes the focus from this control."""
    current: bool = False
    """In a dialog, an arrow key gives this control the focus, if nothing has it."""
    has_own_ring: bool = False


class Layer(Protocol):
    """A layer is a menu or a dialog, drawn over the page."""

    def draw(self, ui: "Ui") -> None: ...

    def dismiss(self) -> None:
        """React to being closed with Escape or a click outside."""


class Ui:
    paint: Painter

    def __init__(self) -> None:
        self.controls: dict[str, Control] = {}
        self.layers: list[tuple[Layer, str | None]] = []
        """Each open layer is kept with the control that had the focus before it opened."""
        self.pointer: Point | None = None
        self.hovered: str | None = None
        self.pressed: str | None = None
        self.focus: str | None = None
        self.reveal = False
        """This is true just after the focus has moved, so that a list scrolls to it."""
        self.unsettled = False
        """This asks for a full redraw: a drag has ended, or drawing has moved something."""
        self.drag: Drag | None = None
        self.shift = False
        self.touching = False
        """This is true if the last press came from a finger, and not a key or a mouse."""
        self.calm = False
        self.motions: set[Callable[[float], bool]] = set()
        """Each of the last frame's animations takes a time step, and returns whether it moved."""
        self.hover_seconds = 0.0
        self.scrolled: dict[str, float] = {}
        self.scrolled_for: dict[str, object] = {}
        """This records what each list held when the program last scrolled it for the user."""
        self._button = 0
        self._lingers = inf
        """A lifted finger still points for this many seconds."""
        self._down_at: Point = (0, 0)
        self._grabbed: str | None = None
        """The part that holds the control being dragged is drawn in every frame."""
        self._on_board = False
        """A drag on a board changes only what parts list as facts, so it needs no full redraw."""
        self._just_pressed: str | None = None
        """The control just pressed shows no tip until the pointer leaves it."""
        self._tabbed_to: str | None = None
        """The focus shows a tip only from when the user moves it until they go on to use a key."""
        self._parts: dict[str, tuple[object, dict[str, Control]]] = {}
        self._pixels: dict[str, pygame.Surface] = {}

    news: Box | None = None
    """A page sets this in each frame to where a notice would hide nothing of its board."""

    def begin(self, paint: Painter) -> None:
        self.paint = paint
        self.controls, self.motions, self.news = {}, set(), None
        self.unsettled = False
        if not paint.over:
            self._parts.clear()

    def part(
        self, name: str, draw: Callable[[], object], facts: object = None, waits: bool = False
    ) -> None:
        """Draw a part of the window, unless the last frame has it and its `facts` are the same.

        Most input starts a blank frame, so facts are only what time or work on a board can change.
        A part that `waits` stays as it is for this frame, whatever its facts.
        """
        if waits and name in self._parts:
            facts = self._parts[name][0]
        if self._is_stale(name, facts):
            others, self.controls = self.controls, {}
            draw()
            self._parts[name], self.controls = (facts, self.controls), others
        self.controls.update(self._parts[name][1])

    def is_a_board(self, name: str | None) -> bool:
        """Return whether a control is a board, which every frame paints again with its card."""
        control = self.controls.get(name or "")
        is_kept = any(name in controls for _, controls in self._parts.values())
        return bool(control and control.quiet and control.grab and not (control.typed or is_kept))

    def patch(self, name: str, box: Box, draw: Callable[[], object], facts: object = None) -> None:
        """Draw a part that lies on a repainted card, restoring its pixels if it has not changed."""
        surface, rect = self.paint.surface, self.paint.rect(box).clip(self.paint.surface.get_clip())

        def afresh() -> None:
            draw()
            self._pixels[name] = surface.subsurface(rect).copy()

        if not self._is_stale(name, facts := (facts, rect)):
            surface.blit(self._pixels[name], rect)
        self.part(name, afresh, facts)

    def _is_stale(self, name: str, facts: object) -> bool:
        kept = self._parts.get(name)
        return not kept or kept[0] != facts or bool(self.drag and self._grabbed in kept[1])

    def add(self, control: Control) -> None:
        control.box = control.box.within(self.paint.visible)
        self.controls[control.name] = control

    def end(self, on_top: Callable[["Ui"], object] = lambda ui: None) -> None:
        """Draw the layers. Only the top one keeps its controls."""
        for layer, _ in self.layers:
            self.controls = {}
            layer.draw(self)
        on_top(self)
        self.reveal = self.unsettled
        before = self.focus, self.hovered
        if self.focus not in self.controls:
            self.focus = None
        if self.hovered and not self.drag:  # Controls may have moved under a still pointer.
            self._hover()
        self.unsettled |= before != (self.focus, self.hovered)

    def open(self, layer: Layer, focus: str | None = None) -> None:
        self.layers.append((layer, self.focus))
        self.focus = focus
        self.reveal = True

    def close(self, layer: Layer) -> None:
        index = next(i for i, (other, _) in enumerate(self.layers) if other is layer)
        _, self.focus = self.layers.pop(index)
        self.unsettled = True

    def closing(self, layer: Layer, action: Callable[[], object]) -> Callable[[], None]:
        """Return what closes a layer, and then does an action."""

        def press() -> None:
            self.close(layer)
            action()

        return press

    def dismiss(self) -> None:
        layer, _ = self.layers[-1]
        self.close(layer)
        layer.dismiss()

    def dismiss_all(self) -> None:
        self.let_go()
        while self.layers:
            self.dismiss()

    def at(self, point: Point) -> list[Control]:
        """Return the controls under a point, the topmost first."""
        return [control for control in reversed(self.controls.values()) if control.box.holds(point)]

    def tick(self, seconds: float) -> bool:
        """Advance the tooltip's timers. Return whether a tip is due to appear or to go."""
        before, self.hover_seconds = self.hover_seconds, self.hover_seconds + seconds
        self._lingers -= seconds
        if self._lingers <= 0:
            self.pointer_moved(None)
            return True
        if self.hovered != self._just_pressed and not self.drag:
            self._just_pressed = None
        return before < TIP_DELAY <= self.hover_seconds

    @property
    def focused(self) -> Control | None:
        return self.controls.get(self.focus or "")

    @property
    def may_be_typing(self) -> bool:
        """This is true if the focus is on a field, or on a control that has yet to be drawn."""
        return bool(self.focused.typed if self.focused else self.focus or self.layers)

    @property
    def tipped(self) -> Control | None:
        if self.hover_seconds < TIP_DELAY or self.drag or (self.pressed and not self.touching):
            return None
        hovered = self.controls.get(self.hovered or "")
        if hovered and hovered.tip and not hovered.quiet:
            return hovered if self.pressed or hovered.name != self._just_pressed else None
        focused = self.focused
        return focused if focused and not focused.typed and self.focus == self._tabbed_to else None

    def pointer_moved(self, point: Point | None, held: bool = False) -> None:
        if not held:  # The button may have come up where the window could not see it.
            self.let_go()
        self.pointer, self._lingers = point, inf
        self._hover()
        if self.pressed and point and abs(point[1] - self._down_at[1]) > SCROLL_THRESHOLD:
            self._scroll_instead()
        if self.drag and point:
            self.drag.move(point)

    def _scroll_instead(self) -> None:
        for control in self.at(self._down_at):
            if control.scrolls and control.grab:
                self.pressed, self._on_board = None, False
                self.drag = control.grab(self._down_at, self._button)
                return

    def _hover(self) -> None:
        under = self.at(self.pointer) if self.pointer else []
        name = under[0].name if under else None
        if name != self.hovered:
            self.hovered, self.hover_seconds = name, 0

    def button_down(self, point: Point, button: int) -> None:
        self.pointer_moved(point)
        control = self.controls.get(self.hovered or "")
        focused = self.focused
        if control and control.typed:
            self.focus = control.name
        elif not (
            (control and control.name.startswith(KEYPAD)) or (focused and focused.keeps_focus)
        ):
            self.focus = None
        self._button, self._just_pressed, self._down_at = button, self.hovered, point
        if self.touching:  # A finger cannot hover, so holding shows the tip.
            self.hover_seconds = 0
        if control and control.grab:
            self.drag, self._on_board = control.grab(point, button), control.quiet
            self._grabbed = control.name
        elif control and button == pygame.BUTTON_LEFT:
            self.pressed = control.name

    def button_up(self, point: Point, button: int) -> None:
        if button != self._button:
            return
        self.pointer_moved(point, held=True)
        control = self.controls.get(self.pressed or "")
        was_reading = self.touching and self.tipped and self.hover_seconds >= READING
        self._lingers = LINGER if self.touching else inf
        self.let_go(quietly=self._on_board)
        if control and control.press and control.name == self.hovered and not was_reading:
            self.hovered = None
            control.press()

    def let_go(self, quietly: bool = False) -> None:
        drag, self.drag, self.pressed = self.drag, None, None
        if drag:
            self.unsettled |= not quietly
            drag.end()

    def wheel(self, amount: float) -> None:
        if self.pointer:
            for control in self.at(self.pointer):
                if control.wheel:
                    control.wheel(self.pointer, amount)
                    return

    def typed(self, text: str) -> None:
        control = self.focused
        if control and control.typed:
            control.typed(text)

    def key(self, event: pygame.Event) -> bool:
        """Handle a key, and return whether it was used.

        An open layer uses every key, and a focused field uses every key that could be typed.
        """
        control = self.focused
        default = self.controls.get(DEFAULT_BUTTON) if not control else None
        tabbed_to, self._tabbed_to = self._tabbed_to, None
        if event.key == pygame.K_TAB:
            self.step_focus(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif control and control.key and control.key(event):
            self._tabbed_to = None if control.quiet else self._tabbed_to or tabbed_to
        elif control and control.press and event.key in ENTER_KEYS:
            control.press()
        elif default and default.press and event.key in ENTER_KEYS:
            default.press()
        elif event.key == pygame.K_ESCAPE and self.layers:
            self.dismiss()
        elif event.key == pygame.K_ESCAPE and control:
            if control.escape:
                control.escape()
            self.focus = None
        elif self.layers and event.key in ARROWS:
            current = next((name for name, each in self.controls.items() if each.current), None)
            if current and not control:
                self.move_focus(current)
            else:
                self.step_focus(sum(ARROWS[event.key]))
        else:
            typing = control and control.typed and not event.mod & COMMAND_KEY
            if control and control.only and chord(event).isalpha():
                typing = False
            return bool(self.layers or (typing and not pygame.K_F1 <= event.key <= pygame.K_F12))
        return True

    def step_focus(self, step: int) -> None:
        stops = [name for name, each in self.controls.items() if each.tip or each.labelled]
        if stops:
            index = stops.index(self.focus) + step if self.focus in stops else min(step, 0)
            self.move_focus(stops[index % len(stops)])

    def move_focus(self, name: str) -> None:
        """Move the focus at the user's wish, so that it is scrolled to and shows its tip."""
        self.focus = self._tabbed_to = name
        self.hovered, self.hover_seconds, self.reveal = None, 0, True
