"""The score, the stars that it earns, and the walls that are left."""

from math import inf

from core.play import debrief, scoring
from game.play import art
from game.play.round import Round
from game.theme import BODY, LARGE, SMALL, Type, mix
from game.widgets.box import Box
from game.widgets.easing import pop
from game.widgets.painter import Painter

MOST_PIPS = 12


def stars(paint: Painter, box: Box, won: int, size: float) -> None:
    for index, place in enumerate(box.centred(size * 3, size).columns(3)):
        paint.centre(art.star(paint.pixels(size), paint.theme, index < won), place.cx, place.cy)


def figure(paint: Painter, box: Box, round_: Round, aside: list[str]) -> None:
    """Draw the score, with a line or two of small print at the right."""
    theme, level = paint.theme, round_.level
    text = debrief.figure(round_.score)
    width = paint.text(text, box, Type(min(box.h * 0.85, 64, 170 / len(text)), True))
    rest = box.cut_left(width, 8)[1].cut_bottom(box.h * 0.62)[0]
    used = paint.text(debrief.unit(level, round_.score), rest, LARGE, theme.muted)
    lines = box.cut_bottom(len(aside) * 19 + box.h * 0.14)[0].cut_top(len(aside) * 19)[0]
    crowded = any(paint.width(words) > rest.w - used - 8 for words in aside)
    lines = lines._replace(y=box.y - 8) if crowded else lines
    for words, row in zip(aside, lines.rows(len(aside) or 1), strict=False):
        paint.text(words, row, SMALL if crowded else BODY, theme.muted, "right")


def _reached(round_: Round, marks: tuple[float, float, float]) -> float:
    """Return how far along the bar the score is. The stars stand at 1, 2 and 3."""
    won, edges = round_.stars, (round_.base, *marks)
    if won == 3 or not round_.level.rules.has_walls or edges[won + 1] <= edges[won]:
        return won
    return won + max(round_.score - edges[won], 0) / (edges[won + 1] - edges[won])


def bar(paint: Painter, box: Box, round_: Round) -> None:
    """Draw the bar of stars. A star lights once earned, and pops after the robot's turn."""
    theme, marks = paint.theme, scoring.thresholds(round_.level, round_.base)
    labels, upper = box.cut_bottom(18, 2)
    track = upper.cut_right(18)[1].centred(upper.w - 18, 11)
    paint.fill(track, mix(theme.card, theme.muted, 0.12), 6)
    is_secret = not round_.level.rules.has_walls and round_.phase != "result"
    won = 0 if is_secret else round_.stars
    if not is_secret:
        paint.fill(track._replace(w=track.w * _reached(round_, marks) / 3), theme.path, 6)
    for index, mark in enumerate(marks):
        x, landing = track.x + track.w * (index + 1) / 3, round_.landed - index
        size = min(upper.h, 40) * (pop(round(landing * 8) / 8) ** 2 if 0 < landing < 1 else 1)
        paint.centre(art.star(paint.pixels(size), theme, index < won), x, track.cy)
        words = "any way" if mark == inf else debrief.figure(mark)
        paint.text(words, labels._replace(x=x - 40, w=80), SMALL, theme.muted, "centre")


def walls_left(paint: Painter, box: Box, round_: Round) -> None:
    theme, count = paint.theme, round_.level.walls
    left = count - len(round_.walls)
    room = box.cut_left(paint.text("Walls left", box), 12)[1]
    if count > MOST_PIPS:
        paint.text(f"{left} of {count}", room, LARGE.strong, align="right")
        return
    side = min(box.h, room.w / count)
    for index, place in enumerate(room.cut_right(side * count)[0].columns(count)):
        if index < left:
            paint.centre(art.block(paint.pixels(side), theme.accent, True), place.cx, place.cy)
        else:
            paint.fill(place.centred(side - 4, side - 4), mix(theme.card, theme.muted, 0.12), 5)
