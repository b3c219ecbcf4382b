"""Buttons, sliders and tabs."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

import pygame

from game.theme import BODY, CONTROL_RADIUS, LABEL, SMALL, Type, mix
from game.widgets.box import Box, Point
from game.widgets.ui import Control, Drag, Ui

Look = Literal["plain", "on", "primary", "bare"]


def button(
    ui: Ui,
    name: str,
    box: Box,
    label: str,
    tip: str,
    press: Callable[[], object] | None,
    look: Look = "plain",
    icon: str = "",
    style: Type = LABEL,
    radius: float = CONTROL_RADIUS,
) -> None:
    """Draw a button. With no `press` it is greyed out, but still shows its tip."""
    paint, theme = ui.paint, ui.paint.theme
    fill, line, ink = {
        "plain": (theme.card, theme.line, theme.ink),
        "on": (theme.selected, theme.accent, theme.accent),
        "primary": (theme.accent, None, theme.on_accent),
        "bare": (theme.card, None, theme.ink),
    }[look if press or look == "bare" else "plain"]
    if press is None:
        ink = mix(fill, theme.muted, 0.45)
    elif ui.hovered == name:
        fill = mix(fill, theme.ink, 0.12 if ui.pressed == name else 0.05)
    paint.fill(box, fill, radius, line)
    if icon:
        paint.icon(icon, box.cx, box.cy, min(box.w, box.h) * 0.62, ink)
    else:
        paint.text(label, box.inset(2), style.strong if look != "plain" else style, ink, "centre")
    ui.add(Control(name, box, tip, press, labelled=True))


def slider(
    ui: Ui,
    name: str,
    box: Box,
    tip: str,
    value: float,
    most: int,
    change: Callable[[int], object],
    done: Callable[[], object] = lambda: None,
) -> None:
    """Draw a slider for a whole number from 0 to `most`. Call `done` after each drag or key."""
    paint, theme = ui.paint, ui.paint.theme
    track = box.centred(box.w - 16, 5)
    reached = track.w * min(value / most, 1) if most else 0
    paint.fill(track, theme.line, 3)
    paint.fill(track._replace(w=reached), theme.accent, 3)
    paint.dot(track.x + reached, box.cy, 9 if ui.hovered == name else 8, theme.accent)

    def move(point: Point) -> None:
        change(round(most * min(max((point[0] - track.x) / track.w, 0), 1)))

    def grab(point: Point, _button: int) -> Drag:
        move(point)
        return Drag(move, done)

    def key(event: pygame.Event) -> bool:
        near = round(value)
        wanted = {
            pygame.K_LEFT: near - 1,
            pygame.K_RIGHT: near + 1,
            pygame.K_HOME: 0,
            pygame.K_END: most,
        }.get(event.key)
        if wanted is not None:
            change(min(max(wanted, 0), most))
            done()
        return wanted is not None

    ui.add(Control(name, box, tip, grab=grab, key=key))


def tabs(
    ui: Ui,
    group: str,
    box: Box,
    entries: Sequence[tuple[str, str, str]],
    current: str,
    choose: Callable[[str], object],
    style: Type = BODY,
) -> None:
    """Draw a row of tabs, each given as (key, label, tip)."""
    paint, theme = ui.paint, ui.paint.theme
    widths = [paint.width(label, style.strong) for _, label, _ in entries]
    for (key, label, tip), place in zip(entries, box.row_of(widths, 0, 16), strict=True):
        name = f"{group}.{key}"
        if key == current:
            width = paint.text(label, place, style.strong, theme.accent, "centre")
            paint.fill(place.cut_bottom(3)[0].centred(width + 10, 3), theme.accent)
        else:
            ink = theme.ink if ui.hovered == name else theme.muted
            paint.text(label, place, style, ink, "centre")
        ui.add(Control(name, place, tip, partial(choose, key)))


def focus_ring(ui: Ui, box: Box) -> None:
    paint = ui.paint
    paint.fill(box.inset(-2).within(paint.box), None, CONTROL_RADIUS + 2, paint.theme.accent, 2)


def focus_and_tip(ui: Ui) -> None:
    """Draw the focus ring and the tooltip, over everything else."""
    paint, theme = ui.paint, ui.paint.theme
    if ui.focused and not ui.focused.has_own_ring:
        focus_ring(ui, ui.focused.box)
    if (control := ui.tipped) and control.tip:
        lines = paint.wrap(control.tip, SMALL, 320)
        width = max(paint.width(line, SMALL) for line in lines) + 21
        box = beside(control.box, width, len(lines) * SMALL.leading + 12, paint.box)
        paint.fill(box, theme.ink, 6)
        for line, row in zip(lines, box.inset(10, 6).rows(len(lines)), strict=True):
            paint.text(line, row, SMALL, theme.card)


def beside(anchor: Box, w: float, h: float, window: Box) -> Box:
    """Return a box inside the window: under the anchor, or above it if there is no room."""
    y = anchor.bottom + 6
    if y + h > window.bottom - 6:
        y = max(anchor.y - h - 6, 6)
    return Box(max(6, min(anchor.x, window.right - w - 6)), y, w, h)
