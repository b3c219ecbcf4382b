"""The caption, and the controls that move through a search."""

from functools import partial
from math import inf

from core.methods.guides.guide import Caption
from game.activities.playback import SPEEDS, Playback
from game.shell.bindings import COMMANDS, Actions
from game.shell.buttons import command_button
from game.theme import BODY, PAD, SMALL, TITLE, Type
from game.widgets.box import Box
from game.widgets.controls import button, slider
from game.widgets.ui import Ui

HEIGHT, PROJECTED = 102, 116


def draw(
    ui: Ui, box: Box, caption: Caption, playback: Playback, actions: Actions, unit: str = "event"
) -> None:
    paint, theme = ui.paint, ui.paint.theme
    row, words = box.inset(PAD, 8).cut_bottom(40, 4)
    ui.news = box.inset(5, 5)._replace(h=words.h + 4)
    style, tight = BODY if box.h <= HEIGHT else Type(TITLE.size), box.w < 560
    left, row = row.cut_left(180)
    right, row = row.cut_right(113 if tight else 199, 4)
    facts = id(playback), playback.playing, playback.speed, bool(actions["play"])

    def card() -> None:
        paint.card(box)
        paint.caption(*caption[:2], words, style, theme.warning if caption.warning else None)
        ui.patch("steps", left, partial(_steps, ui, left, playback, actions), facts)
        ui.patch("speed", right, partial(_speed, ui, right, playback, unit, tight), facts)
        tip = f"{unit.capitalize()} {playback.position:,} of {playback.length:,}. Drag to any other"
        seek = playback.seek if actions["play"] else lambda position: None
        slider(ui, "scrubber", row, tip, playback.position, playback.length, seek)

    ui.part("transport", card, (facts, box, caption, playback.position, playback.length))


def _steps(ui: Ui, row: Box, playback: Playback, actions: Actions) -> None:
    for name in ("first", "back", "play", "forward", "last"):
        place, row = row.cut_left(40 if name == "play" else 30, 4)
        if name == "play":
            icon, tip = "pause" if playback.playing else "play", COMMANDS[name].tip
            button(ui, name, place, "", tip, actions[name], "primary", icon, radius=20)
        else:
            command_button(ui, name, place.centred(30, 30), actions, "bare", name)


def _speed(ui: Ui, row: Box, playback: Playback, unit: str, tight: bool) -> None:
    place, row = row.cut_right(64 if tight else 104, 3)
    tip = f"Speed, from one {unit} a second to instant (+ and −)"
    slider(ui, "speed", place, tip, playback.speed, len(SPEEDS) - 1, playback.set_speed)
    speed = SPEEDS[playback.speed]
    rate = f"{speed / 1000:.0f}k" if 1000 <= speed < inf else str(speed)
    label = "Instant" if speed == inf else f"{'Speed ' * (not tight)}{rate}/s"
    ui.paint.text(label, row, SMALL, ui.paint.theme.muted, "right")
