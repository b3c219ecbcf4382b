"""An on-screen keypad, shown when a number field has the focus and the last input was a touch."""

from functools import partial

import pygame

from game.theme import CONTROL_RADIUS, LARGE
from game.widgets.box import Box
from game.widgets.controls import beside, button
from game.widgets.ui import KEYPAD, Control, Ui

KEY, GAP = 36, 4


def draw(ui: Ui) -> None:
    field = ui.controls.get(ui.focus or "")
    if not (ui.touching and field and field.keypad):
        return
    rows = [*"12345", field.keypad, "Erase"], [*"67890", "", "Enter"]
    w, h, window = 8 * (KEY + GAP) + GAP, 2 * (KEY + GAP) + GAP, ui.paint.box
    box = Box(window.right - w - 20, window.bottom - h - 58, w, h)  # Clear of the question.
    if (shared := field.box.within(box)).w and shared.h:
        box = beside(field.box, w, h, window)
    ui.paint.fill(box, ui.paint.theme.card, CONTROL_RADIUS + 2, ui.paint.theme.accent)
    ui.add(Control(KEYPAD, box))
    for (*signs, word), row in zip(rows, box.inset(GAP).rows(2, GAP), strict=True):
        for sign in signs:
            place, row = row.cut_left(KEY, GAP)
            if sign.strip():
                press = partial(ui.typed, sign)
                button(ui, f"{KEYPAD}.{sign}", place, sign, "", press, style=LARGE)
        press = partial(_enter, ui, field) if word == "Enter" else partial(_erase, ui)
        button(ui, f"{KEYPAD}.{word}", row, word, "", press)


def _erase(ui: Ui) -> None:
    ui.key(pygame.Event(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=0))


def _enter(ui: Ui, field: Control) -> None:
    if field.press:
        field.press()
    else:
        ui.focus = None
