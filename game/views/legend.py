"""What the colours mean, with live counts."""

from core.teaching import readings
from game.spaces.board import Board, Key
from game.spaces.colours import alert_colour, mark_colour
from game.spaces.picture import Picture
from game.theme import SMALL, Theme, Type, mix
from game.widgets.box import Box
from game.widgets.painter import Painter


def entries(theme: Theme, board: Board, picture: Picture) -> list[Key]:
    found = []
    if heat := picture.heat:
        found += [Key(theme.heat_low, heat.lowest), Key(theme.heat_high, heat.highest)]
    elif picture.run:
        marks = readings.legend(picture.run)
        found += [Key(mark_colour(theme, mark), label) for mark, label in marks.items()]
    found = [key._replace(colour=board.key_colour(theme, key)) for key in found]
    if audit := picture.audit:
        found.append(Key(alert_colour(theme), f"Too high {audit.overestimated:,}", "high"))
        found.append(Key(theme.card, f"Inconsistent {audit.inconsistent:,}", "fall"))
    if len(picture.rival):
        found.append(Key(theme.accent, "Shortest" if picture.layout.best_bound == 1 else "Shorter"))
    return [*found, Key(theme.path, "Path"), *board.keys(theme)]


def draw(paint: Painter, box: Box, board: Board, picture: Picture, style: Type = SMALL) -> None:
    """Entries that do not fit are left out, so the most telling come first."""
    swatch, theme = style.size + 1, paint.theme
    for colour, label, sign in entries(theme, board, picture):
        width = paint.width(label, style)
        if swatch + 6 + width > box.w:
            return
        square, box = box.cut_left(swatch, 6)
        paint.fill(square.centred(swatch, swatch), colour, 3, mix(colour, theme.ink, 0.15))
        if sign:
            paint.icon(sign, square.cx, square.cy, swatch, theme.warning)
        words, box = box.cut_left(width, swatch)
        paint.text(label, words, style, theme.muted)
    if paint.width(footnote := board.footnote(picture), style) <= box.w:
        paint.text(footnote, box, style, theme.muted, "right")
