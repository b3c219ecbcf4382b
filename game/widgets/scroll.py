"""Scrolling areas."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import pygame

from game.theme import Colour, Type, mix
from game.widgets.box import Box, Point
from game.widgets.ui import Control, Drag, Ui

NOTCH = 48


@contextmanager
def scrolling(ui: Ui, name: str, box: Box, height: float, tip: str = "") -> Iterator[Box]:
    """Yield the box in which to draw all of the content. Pass a tip if it holds no controls."""
    most = max(height - box.h, 0)
    offset = ui.scrolled[name] = min(max(ui.scrolled.get(name, 0), 0), most)

    def go(to: float) -> None:
        ui.scrolled[name] = min(max(to, 0), most)

    def key(event: pygame.Event) -> bool:
        steps = {pygame.K_UP: -NOTCH, pygame.K_DOWN: NOTCH}
        step = (steps | {pygame.K_PAGEUP: -box.h, pygame.K_PAGEDOWN: box.h}).get(event.key, 0)
        go(ui.scrolled[name] + step)
        return bool(step)

    def pull(begin: Point, button: int) -> Drag:
        return Drag(lambda point: go(offset + begin[1] - point[1]))

    def slide(begin: Point, button: int) -> Drag:
        return Drag(lambda point: go(offset + (point[1] - begin[1]) * height / box.h))

    def wheel(point: Point, amount: float) -> None:
        go(ui.scrolled[name] - amount * NOTCH)

    if most:
        ui.add(Control(name, box, tip, grab=pull, key=key, wheel=wheel, quiet=True, scrolls=True))
    with ui.paint.clipped(box):
        earlier = set(ui.controls)
        yield Box(box.x, box.y - offset, box.w, height)
    if not most:
        return
    focused = ui.controls.get(ui.focus or "")
    if ui.reveal and focused and focused.name not in earlier:
        # Its box has been clipped, so an edge on the window's edge means that some is hidden.
        if focused.box.y <= box.y:
            go(offset - NOTCH)
        elif focused.box.bottom >= box.bottom:
            go(offset + NOTCH)
        ui.unsettled |= ui.scrolled[name] != offset
    length = max(box.h * box.h / height, 24)
    thumb = Box(box.right - 6, box.y + (box.h - length) * offset / most, 4, length)
    ui.paint.fill(thumb, mix(ui.paint.theme.line, ui.paint.theme.muted, 0.5), 2)
    ui.add(Control(f"{name}.bar", box.cut_right(10)[0], grab=slide, wheel=wheel))


def paragraphs(
    ui: Ui, name: str, box: Box, parts: Sequence[tuple[str, Type, Colour]], tip: str, gap: float = 6
) -> None:
    paint, width = ui.paint, box.w - 20
    height = sum(paint.height(text, style, width) + gap for text, style, _ in parts)
    with scrolling(ui, name, box, height, tip) as area:
        rest = area.inset(6, 0)._replace(w=width)
        for text, style, colour in parts:
            rest = rest.cut_top(paint.paragraph(text, rest, style, colour), gap)[1]
