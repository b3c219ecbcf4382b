"""The plates, buttons and stars that stand over the world."""

from collections.abc import Callable
from typing import Literal

from game.play import art
from game.play.theme import BUTTON, MAIN_BUTTON, PLATE_LIP, PLATE_RADIUS, SPEECH, world_of
from game.theme import Colour, Type, mix
from game.widgets.box import Box
from game.widgets.painter import Painter
from game.widgets.ui import Control, Ui

Kind = Literal["plain", "quiet", "main", "done"]
Press = Callable[[], object] | None
PADDING = 20


def plate(
    paint: Painter,
    box: Box,
    colours: tuple[Colour, Colour] | None = None,
    radius: float = PLATE_RADIUS,
) -> None:
    """Draw a thick plate, given the colours of its face and of the lip under it."""
    world = world_of(paint.theme)
    face, lip = colours or (world.plate, world.lip)
    paint.fill(box._replace(y=box.y + PLATE_LIP), lip, radius)
    paint.fill(box, face, radius, world.outline, 2)


def fitted(paint: Painter, text: str, style: Type, room: float) -> Type:
    """Return a style, made up to a third smaller if the text is too wide."""
    share = min(room / max(paint.width(text, style), 1) * 0.97, 1)
    return style if share == 1 else style._replace(size=style.size * max(share, 0.66))


def centred_text(
    paint: Painter, text: str, box: Box, style: Type, colour: Colour | None = None
) -> None:
    ink = colour or world_of(paint.theme).ink
    paint.text(text, box, fitted(paint, text, style, box.w), ink, "centre")


def centred_lines(paint: Painter, text: str, box: Box, style: Type, colour: Colour) -> None:
    """Write wrapped lines in the middle of a box, in smaller letters if they need it."""
    for share in (1, 0.9, 0.8, 0.72):
        lines = paint.wrap(text[:600], small := style._replace(size=style.size * share), box.w)
        if len(lines) * small.size * 1.22 <= box.h:
            break
    else:
        paint.shortened.append(text)
        lines = lines[: max(int(box.h / small.size / 1.22), 1)]
    rows = box.centred(box.w, min(len(lines) * small.leading, box.h)).rows(len(lines))
    for line, row in zip(lines, rows, strict=True):
        paint.text(line, row, small, colour, "centre")


def width_for(paint: Painter, label: str) -> float:
    return paint.width(label, BUTTON) + PADDING * (2 if paint.box.w > 1000 else 1.1)


def button(
    ui: Ui,
    name: str,
    box: Box,
    label: str,
    tip: str,
    press: Press,
    kind: Kind = "plain",
    radius: float = PLATE_RADIUS,
) -> Colour:
    """Draw a thick button, which is dimmed if it has no `press`. Return the colour of its label."""
    paint, world = ui.paint, world_of(ui.paint.theme)
    face, lip, ink = {
        "plain": (world.plate, world.lip, world.ink),
        "quiet": (world.quiet, world.lip, world.ink),
        "main": (world.main, world.main_lip, world.on_main),
        "done": (
            world.done,
            world.done_lip,
            paint.theme.on_accent if world.outline else world.trail,
        ),
    }[kind if press else "quiet"]
    if press is None:
        ink = mix(face, ink, 0.42)
    elif ui.hovered == name:
        face = mix(face, ink, 0.14 if ui.pressed == name else 0.06)
    plate(paint, box, (face, lip), radius)
    style = MAIN_BUTTON if kind == "main" and box.w > 2 * box.h else BUTTON
    centred_text(paint, label, box.inset(min(8, box.w / 9), 0), style, ink)
    ui.add(Control(name, box._replace(h=box.h + PLATE_LIP), tip, press, labelled=True))
    return ink


def stars(paint: Painter, box: Box, won: int, size: float) -> None:
    """Draw a row of three stars in the middle of a box."""
    world = world_of(paint.theme)
    for index, place in enumerate(box.centred(size * 3, size).columns(3)):
        paint.centre(art.star(paint.pixels(size), world, index < won), place.cx, place.cy)


def speech(
    paint: Painter,
    box: Box,
    speaker: str,
    words: str,
    is_warning: bool = False,
    style: Type = SPEECH,
) -> None:
    """Draw a character and a bubble with its words, as narrow as they allow."""
    world, size = world_of(paint.theme), box.h * 1.45
    box = box.centred(min(paint.width(words, style) + size + 2 * PADDING, box.w), box.h)
    face, bubble = box.cut_left(size * 0.9)
    art.stand(paint, speaker, (face.cx - 6, face.cy + 3), size)
    plate(paint, bubble)
    tail = [
        (bubble.x + 2, bubble.cy - 9),
        (bubble.x - 12, bubble.cy),
        (bubble.x + 2, bubble.cy + 9),
    ]
    paint.polygon(tail, world.outline or world.plate, world.outline or world.plate)
    ink = world.warning if is_warning else world.ink
    centred_lines(paint, words, bubble.inset(10, 3), style, ink)
