"""A one-line text field."""

from bisect import bisect
from collections.abc import Callable

import pygame

from core.words import is_writing
from game.theme import CONTROL_RADIUS, LABEL
from game.widgets import clipboard
from game.widgets.box import Box, Point
from game.widgets.keyboard import chord
from game.widgets.lettering import LONGEST
from game.widgets.ui import Control, Ui

NUMERIC = "0123456789.,+-*/"
"""A number field also takes signs, so that 2+3 is refused and not read as 23."""


class Field:
    """A field starts with all of its text selected, so that typing replaces it."""

    def __init__(
        self,
        text: str,
        changed: Callable[[], object] = lambda: None,
        only: str = "",
        keypad: str = "",
    ) -> None:
        """If `only` is given, no other characters can be typed."""
        self.changed, self.only, self.keypad = changed, only, keypad
        self.reset(text)

    def reset(self, text: str) -> None:
        self.text, self.caret, self.selected = text, len(text), True

    def _splice(self, begin: int, end: int, text: str) -> None:
        if self.selected:
            begin, end = 0, len(self.text)
        text = "".join(filter(is_writing, text[:LONGEST]))
        text = text[: max(LONGEST - len(self.text) + end - begin, 0)]
        self.text = self.text[:begin] + text + self.text[end:]
        self.caret, self.selected = begin + len(text), False
        self.changed()

    def _typed(self, text: str) -> None:
        if not self.only or set(text) <= set(self.only):
            self._splice(self.caret, self.caret, text)

    def _key(self, event: pygame.Event) -> bool:
        moves = {
            pygame.K_LEFT: self.caret - 1,
            pygame.K_RIGHT: self.caret + 1,
            pygame.K_HOME: 0,
            pygame.K_END: len(self.text),
        }
        if event.key in moves:
            self.caret, self.selected = min(max(moves[event.key], 0), len(self.text)), False
        elif event.key == pygame.K_BACKSPACE:
            self._splice(max(self.caret - 1, 0), self.caret, "")
        elif event.key == pygame.K_DELETE:
            self._splice(self.caret, self.caret + 1, "")
        elif chord(event) == "Ctrl+A":
            self.selected = True
        elif chord(event) == "Ctrl+V":
            self._typed(clipboard.paste().strip())
        else:
            return False
        return True

    def draw(
        self,
        ui: Ui,
        name: str,
        box: Box,
        tip: str,
        enter: Callable[[], object] | None = None,
        fault: int | None = None,
    ) -> None:
        """Draw the field. `fault` is the index of a character to underline as wrong."""
        paint, theme = ui.paint, ui.paint.theme
        paint.fill(box, theme.card, CONTROL_RADIUS, theme.muted if fault is None else theme.warning)
        inside, focused = box.inset(min(10, box.h / 4), (box.h - 20) / 2), ui.focus == name
        shown = self.text[:LONGEST]
        caret, width = paint.width(shown[: self.caret], LABEL), paint.width(shown, LABEL)
        left = inside.x - (max(caret - inside.w + 2, 0) if focused else 0)
        with paint.clipped(inside):
            if focused and self.selected:
                paint.fill(inside._replace(x=left, w=width), theme.selected)
            paint.text(shown, inside._replace(x=left, w=width), LABEL)
            if fault is not None:
                x = left + paint.width(shown[:fault], LABEL)
                wide = paint.width(shown[fault : fault + 1], LABEL)
                paint.fill(Box(x, inside.bottom - 2.5, max(wide, 7), 2.5), theme.warning)
            if focused:
                paint.fill(inside._replace(x=left + caret, w=1.5), theme.accent)

        def click(point: Point, button: int) -> None:
            gaps = range(len(shown) + 1)
            x = point[0] - left
            after = bisect(gaps, x, key=lambda gap: paint.width(shown[:gap], LABEL))
            near = gaps[max(after - 1, 0) : after + 1]
            self.caret = min(near, key=lambda gap: abs(paint.width(shown[:gap], LABEL) - x))
            self.selected = not focused

        control = Control(name, box, tip, enter, click, self._key, typed=self._typed, quiet=True)
        control.only, control.keypad = self.only, self.keypad
        ui.add(control)
